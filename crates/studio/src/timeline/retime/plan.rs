//! Chooses the pin that will move a step or a line, and the word to tie it to.

use footlights_casting::Setting;
use footlights_library::action::Kind;
use footlights_script::LineId;
use footlights_world::{Cause, Effect, Line, Origin, Pin, PlayedScene, Point, Step, Time, same_name};

use crate::Refusal;
use crate::entry::{Entry, with_pin};
use crate::timeline::pinning::{MovePin, Peg, Pinboard, letters_before, passage_at, spoken_words};
use crate::timeline::wording::is_walk;
use crate::timeline::{Inspected, InspectedKind};

const DELAY: &str = "delay";
const SECONDS: &str = "seconds";

/// A pin with one number still to be settled.
pub struct Plan<'a> {
    /// The pin that is to be changed, if there is one already.
    old: Option<MovePin<'a>>,
    peg: Peg,
    /// All else that it must say.
    keys: Vec<(&'static str, Setting)>,
    /// The key of the number, and a first guess at it.
    key: &'static str,
    pub seconds: f32,
    /// When its move is due, if that is a move of its own and not a direction's.
    own_move: Option<Time>,
}

impl<'a> Plan<'a> {
    pub fn for_line(board: &Pinboard<'a>, line: &Line, start: Time) -> Result<Self, Refusal> {
        let later = (start - line.start).seconds();
        if let Some(old) = board.pause_before(line) {
            return Ok(Self::changing(old, DELAY, old.pin.delay.seconds() + later));
        }
        // On a word where the speaker is pinned to move, a delay would hold back only the move.
        let name = &board.scene.company[line.speakers[0].0].name;
        let is_free = |letters: &usize| {
            !board.moves_at(line.origin.id).any(|it| it.mooring.letters == *letters && same_name(&it.pin.who, name))
        };
        let mut own = spoken_words(board.scene).filter(|(_, it, _)| it.origin == line.origin).map(|(.., it)| it);
        let letters = own.find(is_free).ok_or_else(|| Refusal::new("every word of that line has a pin already"))?;
        Ok(Self::adding(name, board.peg(line.origin.span, letters)?, DELAY, later))
    }

    /// The ways to try, best first.
    pub fn for_step(board: &Pinboard<'a>, step: &Step, start: Time) -> Result<Vec<Self>, Refusal> {
        if !is_directed(board, step) {
            return Ok(vec![Self::on_a_word(board, step, start)?]);
        }
        let waited = board.behind(step).map_or(0.0, |old| old.pin.delay.seconds());
        let mut plans = Self::on_its_direction(board, step, DELAY, waited + (start - step.start).seconds())?;
        // A cross can come before its direction, as a move during the speech before that.
        plans
            .extend((is_cross(step) && start < step.start).then(|| Self::on_a_word(board, step, start).ok()).flatten());
        Ok(plans)
    }

    pub fn for_walk(board: &Pinboard<'a>, step: &Step, end: Time) -> Result<Vec<Self>, Refusal> {
        let seconds = (end - step.start).seconds();
        match board.behind(step) {
            _ if !is_walk(step) => Err(Refusal::new("only a walk can be made longer or shorter")),
            _ if is_directed(board, step) => Self::on_its_direction(board, step, SECONDS, seconds),
            Some(old) => Ok(vec![Self { own_move: Some(step.start), ..Self::changing(old, SECONDS, seconds) }]),
            None => {
                let mut plan = Self::on_a_word(board, step, step.start)?;
                let delay = plan.within_bounds(plan.seconds);
                plan.keys.extend((delay > 0.0).then_some((DELAY, Setting::Number(delay))));
                Ok(vec![Self { key: SECONDS, seconds, ..plan }])
            }
        }
    }

    /// A pin on a whole direction takes over someone's last move in it, and one inside a clause takes that clause's.
    fn on_its_direction(
        board: &Pinboard<'a>,
        step: &Step,
        key: &'static str,
        seconds: f32,
    ) -> Result<Vec<Self>, Refusal> {
        if let Some(old) = board.behind(step) {
            return Ok(vec![Self::changing(old, key, seconds)]);
        }
        let (name, Origin { id, span, .. }) = (&board.scene.company[step.actor.0].name, step.origin);
        let own = board.scene.steps.iter().filter(|it| it.actor == step.actor && it.origin.id == id);
        let ends: Vec<_> = own.map(|it| it.origin.span.end).collect();
        let clause = passage_at(board.scene, span).and_then(|passage| {
            let from = ends.iter().copied().filter(|&end| end < span.end).fold(span.start, u32::max);
            letters_before(passage.words()).nth(passage.offsets.partition_point(|&word| word < from).max(1))
        });
        let whole = ends.iter().all(|&end| end <= span.end).then_some(0);
        let is_free = |letters: &usize| {
            !board.moves_at(id).any(|it| it.mooring.letters == *letters && same_name(&it.pin.who, name))
        };
        let places = whole.into_iter().chain(clause).filter(is_free);
        places.map(|letters| Ok(Self::adding(name, board.peg(span, letters)?, key, seconds))).collect()
    }

    /// A move of its own to where the step goes, on the last word to be spoken by `start`.
    fn on_a_word(board: &Pinboard<'a>, step: &Step, start: Time) -> Result<Self, Refusal> {
        let (name, old) = (&board.scene.company[step.actor.0].name, board.behind(step));
        let mut keys = Vec::new();
        if old.is_none_or(|old| old.pin.at.is_none() && is_directed(board, step)) {
            keys.push(("at", Setting::Point(board.draft.point_in_own_units(destination(step)?))));
        }
        // A rule would make its own move first, unless the pin has taken hold of them by then.
        let by = if old.is_some() { start } else { start.min(step.start) };
        let word = spoken_words(board.scene).filter(|&(time, ..)| time <= by).max_by_key(|&(time, ..)| time);
        let (said, line, letters) = word.ok_or_else(|| {
            Refusal::new("nothing has been said by then that the move could be pinned to")
                .with_hint("write it as a direction where you want it")
        })?;
        let is_jumped = |other: &Step| {
            let is_asked = other.actor == step.actor && matches!(other.cause, Cause::Direction | Cause::Pin);
            is_asked
                && other.origin != step.origin
                && other.effect != Effect::None
                && (said..step.start).contains(&other.start)
        };
        if board.scene.steps.iter().any(is_jumped) {
            return Err(Refusal::new("it can be no earlier, as they have another move to make first"));
        }
        let peg = board.peg(line.origin.span, letters)?;
        let seconds = (start - line.time_of_letter(peg.letters)).seconds();
        let mut plan = Self { old, own_move: Some(start), ..Self::adding(name, peg, DELAY, seconds) };
        plan.keys.extend(keys);
        Ok(plan)
    }

    fn adding(name: &str, peg: Peg, key: &'static str, seconds: f32) -> Self {
        Self { old: None, peg, keys: vec![("who", Setting::Name(name.to_owned()))], key, seconds, own_move: None }
    }

    fn changing(old: MovePin<'a>, key: &'static str, seconds: f32) -> Self {
        let peg = Peg { anchor: old.anchor.clone(), line: old.mooring.line, letters: old.mooring.letters };
        Self { old: Some(old), peg, keys: Vec::new(), key, seconds, own_move: None }
    }

    /// When the words that it is tied to are reached.
    pub fn due(&self, board: &Pinboard) -> Option<Time> {
        let word = self.own_move.and(board.line_with(self.peg.line)).map(|it| it.time_of_letter(self.peg.letters));
        word.or_else(|| board.scene.beats.iter().find(|beat| beat.id == self.peg.line).map(|beat| beat.start))
    }

    /// As a set file allows it, and no finer than anyone would notice.
    pub fn within_bounds(&self, seconds: f32) -> f32 {
        ((seconds * 10.0).round() / 10.0).clamp(if self.key == DELAY { 0.0 } else { 0.5 }, 600.0)
    }

    /// The set file with the pin in it. A delay of nothing is left out, and so is a pin that has nothing else.
    pub fn written(&self, text: &str, seconds: f32) -> Result<String, Refusal> {
        let (entry, mut keys) = (self.old.map(|old| old.entry), self.keys.clone());
        if seconds > 0.0 {
            keys.push((self.key, Setting::Number(seconds)));
            return with_pin(text, entry, &self.peg.anchor, &keys);
        }
        let pin = Entry { list: "pin", index: entry };
        let fixes_more = |pin: &Pin| !pin.is_only_timing() || pin.length.is_some();
        if self.own_move.is_none() && !self.old.is_some_and(|old| fixes_more(old.pin)) {
            return pin.removed(text);
        }
        Ok(pin.without_key(&with_pin(text, entry, &self.peg.anchor, &keys)?, DELAY))
    }

    /// What a step or a line of one playing of the scene has become in another, which has the pin.
    pub fn find(&self, of: Inspected, before: &PlayedScene, after: &PlayedScene) -> Option<Inspected> {
        if of.kind == InspectedKind::Line {
            let id = before.lines[of.index].origin.id;
            return after.lines.iter().position(|line| line.origin.id == id).map(|index| of.kind.at(index));
        }
        let step = &before.steps[of.index];
        let is_like = |other: &Step, line: LineId| {
            let is_same_skill = if is_walk(step) { is_walk(other) } else { other.skill == step.skill };
            other.actor == step.actor && other.origin.id == line && is_same_skill
        };
        let alike = after.steps.iter().enumerate().filter(|(_, other)| is_like(other, self.peg.line));
        let found = match self.own_move {
            Some(due) => {
                let pinned = alike.filter(|(_, other)| other.cause == Cause::Pin);
                pinned.min_by_key(|(_, other)| other.start.max(due) - other.start.min(due))
            }
            None => {
                let earlier = before.steps[..of.index].iter().filter(|other| is_like(other, step.origin.id));
                alike.take(earlier.count() + 1).last()
            }
        };
        found.map(|(index, _)| of.kind.at(index))
    }
}

/// Whether a direction asks for it, so that a pin there would take it over.
fn is_directed(board: &Pinboard, step: &Step) -> bool {
    matches!(step.cause, Cause::Direction | Cause::Need | Cause::Pin) && board.line_with(step.origin.id).is_none()
}

fn is_cross(step: &Step) -> bool {
    is_walk(step) && !matches!(step.kind, Kind::Enter | Kind::Exit)
}

fn destination(step: &Step) -> Result<Point, Refusal> {
    match &step.effect {
        Effect::Walk { path, .. } if let (true, Some(end)) = (is_cross(step), path.last()) => Ok(end.truncate()),
        _ => Err(Refusal::new("no direction asks for that, and only a cross can be pinned without one")
            .with_hint("write it as a direction where you want it")),
    }
}
