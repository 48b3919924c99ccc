//! Builds the graph of forces from the scene, and makes those of its moves that are worth making.

use std::cmp::Reverse;

use footlights_library::Library;
use footlights_world::{Cause, Origin, PersonId, Point, Shape, Time};

use super::forces::{Character, Edge, Graph};
use super::picture::BODY;
use super::spots::rings;
use super::throng::nearest;
use super::{Deed, Move, Speaking, rule};
use crate::boards::Boards;

/// Metres. Nobody is shuffled for less.
const LEAST_MOVE: f32 = 0.7;
/// How strongly people keep to where they are, and to a mark that they have just been given.
const INERTIA: f32 = 1.5;
const FRESH_MARK: f32 = 14.0;
/// The seconds of the story in which a mark, and the bond of having entered together, fade to about a third.
const MARK_LIFE: f32 = 30.0;
const TOLD_MARK_LIFE: f32 = 240.0;
const BOND_LIFE: f32 = 30.0;
/// How many speeches, back and ahead, make someone part of the conversation.
const SPEECHES_HEEDED: usize = 4;
/// More than this on the move at once is a muddle.
const MOST_MOVERS: usize = 3;

impl Boards {
    /// Lets those who are free find their balance again, under cover of the move that `mover` is making.
    pub fn regroup(&mut self, origin: Origin, time: Time, mover: Option<PersonId>, library: &Library) {
        let is_for_player =
            self.player.is_some_and(|player| self.stance(player).is_some()) && self.applies(rule::INCLUDE_PLAYER);
        let rule = if is_for_player { rule::INCLUDE_PLAYER } else { rule::REGROUP };
        if !self.applies(rule) {
            return;
        }
        let mut wanted = self.layout(|who| self.may_regroup(who, time));
        wanted.sort_by(|one, other| {
            other.1.distance(self.position(other.0)).total_cmp(&one.1.distance(self.position(one.0)))
        });
        for (who, point) in wanted.into_iter().take(if is_for_player { MOST_MOVERS * 2 } else { MOST_MOVERS }) {
            let Some(mut counter) = self.move_to_layout(who, point) else { continue };
            if let Some(mover) = mover.filter(|_| self.applies(rule::HOLD_FOCUS)) {
                counter.why += &format!(" It is done as {} moves, so as not to steal focus.", self.name(mover));
                counter.also = Some(rule::HOLD_FOCUS);
            }
            if let Deed::Go { to, .. } = counter.deed {
                counter.after = self.wait_to_be_seen(who, to.0, time);
            }
            self.make(counter, rule, origin, time, library);
        }
        // A player does not look to see whom they are covering.
        let player = self.player.filter(|&player| is_for_player && mover == Some(player));
        for who in player.into_iter().flat_map(|player| self.others(player)).map(|(who, _)| who).collect::<Vec<_>>() {
            if let Some(step) = self.step_out_of_line(who) {
                self.make(step, rule, origin, time, library);
            }
        }
    }

    /// Someone who is about to be moved by the script is left for that.
    fn may_regroup(&self, who: PersonId, time: Time) -> bool {
        let actor = &self.actors[who.0];
        // A player will not wait for anyone to have settled.
        let is_needed = self.player.is_some()
            && self.can_be_moved(who)
            && !actor.is_apart
            && actor.busy_until <= time + Time::millis(1500);
        (self.is_at_liberty(who, time) || is_needed) && actor.next_move.is_none_or(|(_, soon)| soon > 2)
    }

    /// Where the forces would have each of those who are free, if that is far enough from where they are.
    fn layout(&self, is_free: impl Fn(PersonId) -> bool) -> Vec<(PersonId, Point)> {
        let on_stage = (0..self.actors.len()).map(PersonId).filter(|&who| self.stance(who).is_some());
        let people: Vec<_> =
            on_stage.filter(|who| !self.actors[who.0].is_apart && !self.actors[who.0].is_in_crowd).collect();
        let focus = self.player.or(self.speaker).map_or(self.scene.set.places[0].centre, |who| self.position(who));
        let people = nearest(people, |&who| self.position(who).distance_squared(focus));
        if !people.iter().any(|&who| is_free(who)) {
            return Vec::new();
        }
        let settled = self.graph(&people, &is_free).settle();
        let least = LEAST_MOVE * self.roominess();
        people.into_iter().zip(settled).filter(|&(who, point)| point.distance(self.position(who)) > least).collect()
    }

    fn graph(&self, people: &[PersonId], is_free: impl Fn(PersonId) -> bool) -> Graph {
        let recent = self.scene.lines.iter().rev().filter(|line| line.opens_speech).map(|line| line.speakers[0]);
        let talkers = recent
            .take(SPEECHES_HEEDED / 2)
            .chain(self.speaker)
            .chain(self.next_speakers.iter().copied().take(SPEECHES_HEEDED));
        let talkers: Vec<_> = talkers.collect();
        let player =
            people.iter().position(|&who| self.player == Some(who)).filter(|_| self.applies(rule::INCLUDE_PLAYER));
        let fade = |since: f32, life: f32| ((since - self.story_clock) / life).exp();
        let firmness = if player.is_some() { 0.08 } else { 1.0 } / self.strength(rule::REGROUP).max(0.25);

        let character = |&who: &PersonId| {
            let (at, actor, rank) = (self.position(who), &self.actors[who.0], self.scene.company[who.0].importance);
            let mark = actor.mark.map(|mark| {
                let life = if mark.is_told { TOLD_MARK_LIFE } else { MARK_LIFE };
                (mark.at, FRESH_MARK * fade(mark.since, life) * firmness)
            });
            let above = people.iter().filter(|other| self.scene.company[other.0].importance < rank).count();
            Character {
                at,
                is_fixed: !is_free(who),
                marks: mark.into_iter().chain([(at, INERTIA * firmness)]).collect(),
                depth: 0.38 + 0.24 * above as f32 / people.len() as f32,
                is_talking: talkers.contains(&who),
            }
        };
        let mut edges = Vec::new();
        for (one, other) in (0..people.len()).flat_map(|one| (0..one).map(move |other| (one, other))) {
            let (who, with) = (people[one], people[other]);
            let entrances = self.actors[who.0].entrance.zip(self.actors[with.0].entrance);
            let bond =
                entrances.filter(|(own, theirs)| own.0 == theirs.0).map_or(0.0, |(own, _)| fade(own.1, BOND_LIFE));
            let are_talking = talkers.contains(&who) && talkers.contains(&with);
            let (slack, pull) = if are_talking { (1.2 + talkers.len().min(6) as f32 * 0.15, 0.4) } else { (4.0, 0.05) };
            let talking = self.talking_distance(who, with);
            let far = talking * self.roominess() * (slack + (1.2 - slack) * bond);
            edges.push(Edge::Between {
                ends: [one, other],
                near: talking * 0.85,
                far,
                pull: f32::max(pull, bond * 0.5),
            });
        }
        for (from, player) in (0..people.len()).filter_map(|from| Some(from).zip(player.filter(|&it| it != from))) {
            let near = self.talking_distance(people[from], people[player]) * 0.8;
            edges.push(Edge::ToPlayer { from, player, near, pull: 2.0 * self.strength(rule::INCLUDE_PLAYER) });
        }
        Graph {
            characters: people.iter().map(character).collect(),
            edges,
            floor: self.scene.set.places[0].floor(),
            shape: self.scene.set.shape,
            spacing: Self::TALKING * self.formality * self.roominess(),
            downstage: 0.5 * self.strength(rule::IMPORTANCE_DOWNSTAGE),
            centring: 1.5 * self.strength(rule::FAVOUR_CENTRE),
            uncovering: self.strength(rule::COUNTER_CROSS),
        }
    }

    /// The move to near where the forces want someone, unless it would be a shuffle, a swap or a going back.
    fn move_to_layout(&self, who: PersonId, wanted: Point) -> Option<Move> {
        let spots = rings(wanted, &[0.3, 0.6, 1.0, 1.4, 1.9]).chain([wanted]);
        let in_line = |point| if self.in_line_with(who, point).is_some() { 10.0 } else { 0.0 };
        let (here, point) =
            (self.position(who), self.best(who, spots, |point| point.distance(wanted) * 2.0 + in_line(point)));
        let is_sided = self.scene.set.shape != Shape::Round;
        let swaps = self.others(who).any(|(_, other)| {
            let (before, after) = (here - other.point(), point - other.point());
            before.dot(after) < 0.0 || (is_sided && before.x * after.x < 0.0 && before.x.abs() > 0.3)
        });
        let was_placed = self.last_move(who).is_some_and(|step| step.cause == Cause::Stagecraft);
        let goes_back = was_placed && self.place_left(who).is_some_and(|left| left.distance(point) < LEAST_MOVE);
        if point.distance(here) < LEAST_MOVE || self.strays(who, point) || swaps || goes_back || in_line(point) > 0.0 {
            return None;
        }
        let nearer = |other: PersonId| self.position(other).distance(here) - self.position(other).distance(point);
        let player = self.player.filter(|&player| self.stance(player).is_some() && nearer(player) > 0.0);
        let reason = match (player, self.partner_of(who)) {
            (Some(player), _) => format!("goes to include {}", self.name(player)),
            _ if self.actors[who.0].mark.is_some_and(|mark| mark.at.distance(point) + 0.5 < mark.at.distance(here)) => {
                "goes back towards the place that the script gave".to_owned()
            }
            (_, Some(partner)) if nearer(partner) > 0.5 => format!("draws in to the talk with {}", self.name(partner)),
            _ => "counters, to balance the stage".to_owned(),
        };
        Some(Move::new(who, (point, self.facing_company(who, point)), format!("{} {reason}.", self.name(who))))
    }

    /// The one step that clears someone who is in line with another.
    fn step_out_of_line(&self, who: PersonId) -> Option<Move> {
        let here = self.position(who);
        let other = self.in_line_with(who, here).filter(|_| self.can_be_moved(who) && !self.actors[who.0].is_apart)?;
        let is_clear = |point: &Point| self.in_line_with(who, *point).is_none() && self.has_room(who, *point);
        let near: Vec<_> = rings(here, &[0.45, 0.7, 1.0, 1.4]).filter(is_clear).collect();
        // In a crowd there may be no gap in reach.
        let gaps = if near.is_empty() { rings(here, &[1.8, 2.3]).filter(is_clear).collect() } else { near };
        gaps.first()?;
        let point = self.best(who, gaps.into_iter(), |point| point.distance(here) * 2.0);
        let why = format!("{} steps out of line with {}, so that both are seen.", self.name(who), self.name(other));
        Some(Move::new(who, (point, self.facing_company(who, point)), why))
    }

    /// Anyone who would be in line with someone at a point, on a stage where everyone sees that alike.
    fn in_line_with(&self, who: PersonId, point: Point) -> Option<PersonId> {
        let is_sided = matches!(self.scene.set.shape, Shape::Proscenium | Shape::Traverse);
        self.others(who)
            .find(|(_, other)| is_sided && (other.at.x - point.x).abs() < BODY * 0.96)
            .map(|(other, _)| other)
    }

    /// Where someone stood before their last move.
    pub(super) fn place_left(&self, who: PersonId) -> Option<Point> {
        let mut before = self.actors[who.0].moves.iter().rev().take(8).filter_map(|&(_, before)| before);
        before.find(|before| before.point().distance(self.position(who)) > 0.1).map(|before| before.point())
    }
}

/// A speaker has the focus, and so may take up their place in the layout as they speak.
pub(super) fn on_own_line(boards: &Boards, speaking: &Speaking, _: &[PersonId]) -> Option<Move> {
    let speaker = speaking.speaker();
    let has_time = speaking.say.opens_speech && speaking.length() > Time::millis(1500);
    let layout = boards.layout(|who| who == speaker && has_time && boards.may_regroup(who, speaking.line.start));
    layout.first().and_then(|&(who, point)| boards.move_to_layout(who, point))
}

/// As a line starts, anyone who has been left in line with another takes the one step that clears them both.
pub(super) fn dress_the_stage(boards: &Boards, speaking: &Speaking, moved: &[PersonId]) -> Option<Move> {
    if moved.len() >= MOST_MOVERS {
        return None;
    }
    let mut people: Vec<_> = boards.heeded_listeners(speaking.line).into_iter().chain([speaking.speaker()]).collect();
    people.sort_by_key(|who| Reverse(boards.scene.company[who.0].importance));
    let is_free = |&who: &PersonId| !moved.contains(&who) && boards.actors[who.0].busy_until <= speaking.line.start;
    people.into_iter().filter(is_free).find_map(|who| boards.step_out_of_line(who))
}
