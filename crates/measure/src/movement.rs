//! How much people move of their own accord, and how long the stage stands still.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use footlights_world::{Cause, Effect, PersonId, PlayedScene, Stance, Step, Time, Tracks, Walk};
use serde::Serialize;

use crate::Mean;

/// Steps with less of a pause than this between them are one move: rising, crossing and sitting again.
const SAME_MOVE: Time = Time::millis(2000);

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Movement {
    /// Moves that stagecraft adds.
    pub motivated: usize,
    pub motivated_a_minute: Mean,
    /// The same, with those that overlap in time taken as one, as when a whole court regroups.
    pub occasions_a_minute: Mean,
    /// Motivated moves, by the rule that called for each.
    pub by_rule: BTreeMap<String, usize>,
    /// Moves that the script, a pin or a player asks for, or that those need.
    pub directed: usize,
    pub longest_stillness: Option<Stillness>,
}

/// A stretch in which someone is on stage and nobody makes a move of any kind.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Stillness {
    pub scene: usize,
    pub start: Time,
    pub end: Time,
    /// The first line that is spoken in it, or 0.
    pub line: u32,
}

struct Move<'a> {
    first: &'a Step,
    end: Time,
}

impl Movement {
    /// Times are on the scene's clock.
    pub fn of(scene: &PlayedScene) -> Self {
        let tracks = Tracks::new(scene);
        let mut moves: Vec<_> = (0..scene.company.len()).flat_map(|who| moves_of(PersonId(who), &tracks)).collect();
        moves.sort_by_key(|one| one.first.start);

        let mut movement = Self { longest_stillness: longest_stillness(&moves, &tracks), ..Self::default() };
        let (mut occasions, mut moving_until) = (0, None);
        // What a group does is one move, however many are in it.
        moves.retain(|one| one.first.cause != Cause::Group && scene.company[one.first.actor.0].group.is_none());
        for Move { first, end } in moves.iter().filter(|one| one.first.cause == Cause::Stagecraft) {
            movement.motivated += 1;
            *movement.by_rule.entry(first.rules.first().map_or("none", String::as_str).to_owned()).or_default() += 1;
            occasions += u32::from(moving_until < Some(first.start));
            moving_until = moving_until.max(Some(*end));
        }
        movement.directed = moves.len() - movement.motivated + scene.situations.len();
        let minutes = f64::from(scene.length) / 60.0;
        movement.motivated_a_minute.add_sum(movement.motivated as f64, minutes);
        movement.occasions_a_minute.add_sum(occasions.into(), minutes);
        movement
    }
}

fn moves_of<'a>(who: PersonId, tracks: &Tracks<'a>) -> Vec<Move<'a>> {
    let mut moves: Vec<Move> = Vec::new();
    for &(step, _) in tracks.moves(who).iter().filter(|&&(step, before)| is_a_move(step, before)) {
        let is_motivated = |step: &Step| step.cause == Cause::Stagecraft;
        match moves.last_mut() {
            Some(last) if step.start < last.end + SAME_MOVE && is_motivated(step) == is_motivated(last.first) => {
                last.end = step.end;
            }
            _ => moves.push(Move { first: step, end: step.end }),
        }
    }
    moves
}

/// A turn or a shuffle is not a move.
fn is_a_move(step: &Step, before: Option<Stance>) -> bool {
    match step.effect {
        Effect::Settle { to } => before.is_none_or(|before| before.posture != to.posture),
        _ => Walk::of(step, before).is_some_and(|walk| !walk.is_shuffle()),
    }
}

fn longest_stillness(moves: &[Move], tracks: &Tracks) -> Option<Stillness> {
    let scene = tracks.scene();
    let stirrings = moves.iter().map(|one| (one.first.start, one.end)).chain([(scene.length, scene.length)]);
    let lulls = stirrings.scan(Time::ZERO, |still_from, (start, end)| {
        Some((std::mem::replace(still_from, end.max(*still_from)), start))
    });
    let is_peopled = |time: Time| (0..scene.company.len()).any(|who| tracks.on_stage(PersonId(who), time));
    let (start, end) =
        lulls.filter(|&(start, end)| start < end && is_peopled(start)).min_by_key(|lull| lull.0 - lull.1)?;
    let line = scene.lines.iter().find(|line| line.end > start && line.start < end).map_or(0, |line| line.origin.line);
    Some(Stillness { scene: scene.number, start, end, line })
}

impl AddAssign<&Self> for Movement {
    fn add_assign(&mut self, other: &Self) {
        self.motivated += other.motivated;
        self.motivated_a_minute += other.motivated_a_minute;
        self.occasions_a_minute += other.occasions_a_minute;
        self.directed += other.directed;
        for (rule, count) in &other.by_rule {
            *self.by_rule.entry(rule.clone()).or_default() += count;
        }
        let both = self.longest_stillness.into_iter().chain(other.longest_stillness);
        self.longest_stillness = both.min_by_key(|stillness| stillness.start - stillness.end);
    }
}
