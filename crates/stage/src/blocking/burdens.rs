//! Frees the hands of someone whom the script has given a thing and then forgotten.

use footlights_library::action::Kind;
use footlights_world::{Cause, Effect, PersonId, Target, ThingId, Time};

use super::{Speaking, rule};
use crate::boards::Boards;
use crate::interpret::Job;

/// How long a thing stays in the hand after anything was last done with it.
const FORGOTTEN: Time = Time::millis(50_000);
/// What is longer than this is not put in a pocket; and what is longer than that is a stick or a sword, and is kept.
const POCKET_SIZED: f32 = 0.3;
const UNWIELDY: f32 = 0.7;

impl Boards {
    /// Has a speaker put down, or put away, what they have long had no use for.
    pub(super) fn free_the_hands(&mut self, speaking: &Speaking) {
        let (who, &Speaking { line, library, .. }) = (speaking.speaker(), speaking);
        let actor = &self.actors[who.0];
        let is_idle = self.takes_direction(who) && actor.busy_until <= line.start && !actor.claims.is_holding();
        if !self.applies(rule::FREE_HANDS) || !is_idle || actor.is_improvising {
            return;
        }
        let is_done_with = |&thing: &ThingId| {
            let gives_light = library.thing.get(&self.thing(thing).kind).is_some_and(|entry| entry.light.is_some());
            !gives_light && self.is_forgotten(thing, who, line.start) && !self.will_use(who, thing, library)
        };
        let Some(thing) = self.holdings(who).map(|(thing, _)| thing).find(is_done_with) else { return };
        let Some(goal) = self.stowage(thing, who) else { return };
        let why = format!("{} has done with the {}.", self.name(who), self.thing(thing).name);
        let mut job = Job::new(who, line.origin, why, line.start, library);
        (job.cause, job.rules) = (Cause::Stagecraft, vec![rule::FREE_HANDS]);
        (job.object, job.goal) = (Some(Target::Thing(thing)), Some(goal));
        // Nothing is lost if it cannot be done.
        _ = self.run("put", &mut job);
    }

    /// What was in the hand as the scene opened, and has not been touched since, is part of the picture.
    fn is_forgotten(&self, thing: ThingId, who: PersonId, now: Time) -> bool {
        let last = self.scene.steps.iter().rfind(|step| {
            let is_handled = matches!(step.effect, Effect::Handle { thing: handled, .. } if handled == thing);
            is_handled || (step.actor == who && step.kind != Kind::Look && step.target == Some(Target::Thing(thing)))
        });
        let wanted = self.wanted_at.get(&thing).copied().unwrap_or_default();
        last.is_some_and(|step| step.end.max(wanted) + FORGOTTEN < now)
    }

    /// A table that is at hand; or else the pocket, or a table that is a few steps off.
    fn stowage(&self, thing: ThingId, who: PersonId) -> Option<Target> {
        let length = Some(self.thing(thing).size.max_element()).filter(|&length| length < UNWIELDY)?;
        let table = self.handy_surface(who);
        let is_at_hand =
            |&table: &ThingId| self.thing(table).footprint().distance(self.position(who)) < self.body(who).arm_length();
        let pocket = (length < POCKET_SIZED).then_some(Target::Person(who));
        let further = table.filter(|_| self.is_standing(who) && self.actors[who.0].next_move.is_none_or(|it| it.1 > 2));
        table.filter(is_at_hand).map(Target::Thing).or(pocket).or(further.map(Target::Thing))
    }
}
