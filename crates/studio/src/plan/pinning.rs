//! What has come of the pins of a scene: which steps are each one's, and for how long it keeps its person in place.

use std::ops::Range;

use footlights::backstage::{Backstage, Moored, moored_in};
use footlights_world::{Cause, Effect, PersonId, Pin, Step, Time, same_name};

use super::Subject;

/// A walk of fewer metres than this is a shift of weight.
const LEAST_CROSS: f32 = 0.3;

pub struct Tenure<'a> {
    /// The pin's place among those of the set file.
    pub index: usize,
    pub pin: &'a Pin,
    pub who: PersonId,
    /// The byte of the script at which its words start.
    pub offset: u32,
    /// The places among the scene's steps of those that it brings about, and of the first that goes anywhere.
    pub steps: Vec<usize>,
    pub first_cross: Option<usize>,
    /// When the last of those is over.
    pub arrival: Time,
    /// Until something else moves them on.
    pub during: Range<Time>,
}

impl<'a> Subject<'a> {
    /// In the order of the script.
    pub(super) fn tenures(self) -> Vec<Tenure<'a>> {
        let begun = moored_in(&self.draft.production, self.index).into_iter().filter_map(|moored| {
            let pin = moored.pin.as_move().filter(|pin| !pin.is_only_timing())?;
            let who = PersonId(self.scene.company.iter().position(|person| same_name(&person.name, &pin.who))?);
            Some((moored, pin, who, self.start_of(moored, who)))
        });
        let begun: Vec<_> = begun.collect();
        let tenure = |(at, &(moored, pin, who, start)): (usize, &(Moored, &'a Pin, PersonId, Time))| {
            let next = begun[at + 1..].iter().find(|it| it.2 == who).map_or(self.forever(), |it| it.3);
            let during = start..self.moved_on(who, start).min(next);
            let is_its =
                |(_, it): &(usize, &Step)| it.actor == who && it.cause == Cause::Pin && during.contains(&it.start);
            let own: Vec<_> = self.scene.steps.iter().enumerate().filter(is_its).collect();
            let moves = own.iter().filter(|(_, it)| matches!(it.effect, Effect::Walk { .. } | Effect::Settle { .. }));
            Tenure {
                index: moored.index,
                pin,
                who,
                offset: moored.mooring.span.start,
                steps: own.iter().map(|&(index, _)| index).collect(),
                first_cross: own.iter().find(|(_, step)| is_a_cross(step)).map(|&(index, _)| index),
                arrival: moves.map(|(_, step)| step.end).max().unwrap_or(start),
                during,
            }
        };
        begun.iter().enumerate().map(tenure).collect()
    }

    /// For how long someone stays where their `[[character]]` has them start, if it does.
    pub(super) fn starting_tenure(self, who: PersonId) -> Option<Range<Time>> {
        self.draft.production.script()?;
        let pin = self.draft.production.pinned().character(&self.scene.company[who.0].name)?;
        let leaves = self.scene.steps.iter().find(|step| step.actor == who && is_a_cross(step));
        (pin.at.is_some() || pin.facing.is_some()).then(|| Time::ZERO..leaves.map_or(self.forever(), |it| it.start))
    }

    /// When a pin takes effect.
    fn start_of(self, Moored { mooring, .. }: Moored, who: PersonId) -> Time {
        if let Some(line) = self.scene.lines.iter().find(|line| line.origin.id == mooring.line) {
            return line.time_of_letter(mooring.letters);
        }
        // Words that ask for nothing are reached when the next thing happens.
        let ahead = || self.scene.steps.iter().filter(|step| step.origin.span.end > mooring.span.start);
        let own = ahead().find(|it| it.actor == who && it.cause == Cause::Pin && it.origin.id == mooring.line);
        let is_prologue = !self.scene.lines.iter().any(|line| line.origin.span.start < mooring.span.start);
        let is_first = |next: &Step| self.scene.steps.iter().all(|it| it.origin.line == 0 || it.start >= next.start);
        let next = ahead().next().filter(|next| !is_prologue || !is_first(next));
        own.or(next).map_or(Time::ZERO, |step| step.start)
    }

    /// When someone next goes anywhere that no pin sends them, once a pin has had its turn.
    fn moved_on(self, who: PersonId, since: Time) -> Time {
        let mut theirs = self.scene.steps.iter().filter(|step| step.actor == who && step.start > since);
        theirs.find(|it| it.cause != Cause::Pin && is_a_cross(it)).map_or(self.forever(), |it| it.start)
    }

    fn forever(self) -> Time {
        self.scene.length + Time::millis(1000)
    }
}

pub fn is_a_cross(step: &Step) -> bool {
    let Effect::Walk { path, .. } = &step.effect else { return false };
    path.windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f32>() >= LEAST_CROSS
}
