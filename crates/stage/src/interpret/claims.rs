//! Which parts of a body are spoken for, and the poses that are kept until they are wanted for something else.

use footlights_library::skill::{Part, Skill};
use footlights_world::{Effect, Hand, PersonId, Step, Time};
use serde::{Deserialize, Serialize};

use crate::boards::Boards;

/// A pose is let go this long after the next thing has begun, so that the one flows into the other.
const FOLLOW_ON: Time = Time::millis(450);

/// Until when each part has a hard claim on it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Claims {
    head: Time,
    legs: Time,
    /// Left, then right.
    hands: [Time; 2],
    kept: Option<Kept>,
}

/// A step whose length is still to be chosen, since that depends on what the actor does next.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Kept {
    step: usize,
    longest: Time,
    /// Nobody can speak without letting it go.
    is_dumb: bool,
}

impl Claims {
    /// When a skill can begin, in this hand.
    pub fn free_for(&self, skill: &Skill, hand: Option<Hand>) -> Time {
        let parts = skill.claims.iter().map(|part| if *part == Part::Head { self.head } else { self.legs });
        parts.chain(hand.into_iter().flat_map(sides).map(|&side| self.hands[side])).max().unwrap_or_default()
    }

    /// Claims what any step with its hand and its effect must.
    pub fn stake(&mut self, step: &Step) {
        for &side in step.hand.into_iter().flat_map(sides) {
            self.hands[side] = self.hands[side].max(step.end);
        }
        match step.effect {
            Effect::Walk { .. } => self.legs = self.legs.max(step.end),
            Effect::Settle { .. } | Effect::Handle { .. } => self.stake_all(step.end),
            _ => {}
        }
    }

    pub fn stake_all(&mut self, until: Time) {
        let [left, right] = &mut self.hands;
        [&mut self.head, &mut self.legs, left, right].into_iter().for_each(|part| *part = until.max(*part));
    }

    pub fn is_holding(&self) -> bool {
        self.kept.is_some()
    }
}

fn sides(hand: Hand) -> &'static [usize] {
    match hand {
        Hand::Left => &[0],
        Hand::Right => &[1],
        Hand::Both => &[0, 1],
    }
}

impl Boards {
    /// Records a step of `skill`, with all that the skill claims, and keeps any pose that it holds.
    pub fn record_claiming(&mut self, step: Step, skill: &Skill) {
        let (who, end, index) = (step.actor, step.end, self.scene.steps.len());
        let is_dumb = skill.claims.contains(&Part::Head);
        if skill.hold.is_some() || skill.claims.contains(&Part::Legs) {
            self.let_go(who, step.start);
        }
        self.record(step);
        let actor = &mut self.actors[who.0];
        for part in &skill.claims {
            let until = if *part == Part::Head { &mut actor.claims.head } else { &mut actor.claims.legs };
            *until = end.max(*until);
        }
        actor.busy_until = actor.busy_until.max(end);
        if let Some(hold) = skill.hold {
            self.actors[who.0].claims.kept =
                Some(Kept { step: index, longest: Time::from_seconds(hold.seconds), is_dumb });
        }
    }

    /// Ends the pose that someone is keeping, now that they have something else to do at `time`.
    pub fn let_go(&mut self, who: PersonId, time: Time) {
        if let Some(Kept { step, longest, .. }) = self.actors[who.0].claims.kept.take() {
            let step = &mut self.scene.steps[step];
            step.held = (time + FOLLOW_ON - step.end).min(longest).max(Time::ZERO);
        }
    }

    pub fn let_go_to_speak(&mut self, who: PersonId, time: Time) {
        if self.actors[who.0].claims.kept.is_some_and(|kept| kept.is_dumb) {
            self.let_go(who, time);
        }
    }

    /// Has someone keep their pose until `time`, however soon they would have tired of it.
    pub(super) fn keep_until(&mut self, who: PersonId, time: Time) {
        if let Some(kept) = &mut self.actors[who.0].claims.kept {
            kept.longest = kept.longest.max(time - self.scene.steps[kept.step].end);
        }
    }
}
