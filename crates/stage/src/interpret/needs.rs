//! Brings about what an action cannot begin without.

use footlights_library::action::{Kind, Need, Party};
use footlights_world::{Facing, PersonId, Target, ThingId, Whereabouts};

use super::{Hitch, Job};
use crate::blocking::rule;
use crate::boards::Boards;

/// How far, in degrees, a target may be from straight ahead for someone to count as facing it.
const FACING_ARC: f32 = 65.0;
/// The metres that it takes, beyond an arm, for what is in the hand and for the other's body.
const CLEARANCE: f32 = 0.55;

impl Boards {
    /// Brings about a need, if it is not so already, by the library's remedy for it.
    pub fn meet(&mut self, need: Need, job: &mut Job) -> Result<(), Hitch> {
        let target = match need {
            Need::OnStage | Need::Standing => None,
            Need::FreeHand | Need::EmptyHands => self.first_to_go(job).map(Target::Thing),
            Need::Holding(party)
            | Need::Reaching(party)
            | Need::Touching(party)
            | Need::CloseTo(party)
            | Need::Facing(party)
            | Need::ClearOf(party)
            | Need::Engaging(party) => job.party(party),
        };
        if let (Need::CloseTo(_) | Need::Engaging(_), Some(Target::Person(other))) = (need, target) {
            self.have(other, Need::Standing, job)?;
        }
        // Someone who is sitting, or has their back to the wall, is given the room by the other.
        if let (Need::ClearOf(_), Some(Target::Person(other))) = (need, target)
            && self.ground_to_give(job.actor, target).is_none()
            && self.ground_to_give(other, Some(Target::Person(job.actor))).is_some()
        {
            return self.have(other, Need::ClearOf(Party::Goal), job);
        }
        if self.is_met(need, target, job) {
            return Ok(());
        }
        let remedy = job.library.remedy.get(need.name());
        let remedy = remedy.ok_or_else(|| Hitch::new(format!("the library has no remedy for \"{}\"", need.name())))?;
        let phrase = target.map(|target| self.phrase(target)).unwrap_or_default();
        let why = remedy.why.replace("{actor}", self.name(job.actor)).replace("{target}", &phrase);
        let mut errand = job.errand(job.actor, why);
        if matches!(need, Need::Reaching(_)) && job.kind == Kind::Take && self.applies(rule::WALK_TO_TAKE) {
            errand.rules.push(rule::WALK_TO_TAKE);
        }
        match need {
            Need::Holding(_) | Need::FreeHand | Need::EmptyHands => errand.object = target,
            _ => errand.goal = target,
        }
        // The better hand is wanted for the tool.
        if need == Need::Holding(Party::Object) && job.tool.is_some_and(|tool| Some(tool) != target) {
            errand.manner.hand = Some(self.hands(job.actor)[1]);
        }
        self.run(&remedy.action, &mut errand)?;
        job.clock = errand.clock;
        let other = self.first_to_go(job).map(Target::Thing);
        if need == Need::EmptyHands && other != target {
            self.meet(need, job)?;
        }
        Ok(())
    }

    /// What the actor will give up to free a hand: by choice, something that the job has no use for.
    fn first_to_go(&self, job: &Job) -> Option<ThingId> {
        let is_wanted = |&thing: &ThingId| [job.object, job.tool].contains(&Some(Target::Thing(thing)));
        self.holdings(job.actor).map(|(thing, _)| thing).min_by_key(is_wanted)
    }

    /// Has someone else meet a need, for the sake of this job.
    pub fn have(&mut self, who: PersonId, need: Need, job: &mut Job) -> Result<(), Hitch> {
        let mut theirs = job.errand(who, job.why.clone());
        (theirs.object, theirs.goal) = (job.object, job.party(Party::Actor));
        self.meet(need, &mut theirs)?;
        job.clock = theirs.clock;
        Ok(())
    }

    fn is_met(&self, need: Need, target: Option<Target>, job: &Job) -> bool {
        let actor = job.actor;
        let held = |thing: usize| matches!(self.now.things[thing], Whereabouts::Held { by, .. } if by == actor);
        match (need, target) {
            (Need::OnStage, _) => self.stance(actor).is_some(),
            (Need::Standing, _) => self.stance(actor).is_none() || self.is_standing(actor),
            (Need::FreeHand, _) => {
                self.free_hand(actor).is_some() || matches!(job.object, Some(Target::Thing(thing)) if held(thing.0))
            }
            (_, None) => true,
            (Need::EmptyHands, Some(_)) => false,
            (Need::Holding(_), Some(Target::Thing(thing))) => held(thing.0),
            (Need::Holding(_), Some(_)) => true,
            (Need::Reaching(_), Some(target)) => self.can_reach(actor, target),
            (Need::Touching(_), Some(target)) => self.can_touch(actor, target),
            (Need::CloseTo(_), Some(target)) => self.is_close(actor, target),
            (Need::Engaging(_), Some(target)) => self.is_engaged(actor, target),
            (Need::ClearOf(_), Some(Target::Person(other))) if other != actor => {
                let arm = self.body(actor).arm_length().max(self.body(other).arm_length());
                let is_near =
                    self.stance(other).is_some_and(|it| it.point().distance(self.position(actor)) < arm + CLEARANCE);
                !is_near || self.ground_to_give(actor, target).is_none()
            }
            (Need::ClearOf(_), Some(_)) => true,
            (Need::Facing(_), Some(target)) => self.bearing(actor, target).is_none_or(|turn| turn.abs() < FACING_ARC),
        }
    }

    /// The turn, in degrees, that would bring someone to face a target.
    pub fn bearing(&self, who: PersonId, target: Target) -> Option<f32> {
        let stance = self.stance(who)?;
        let towards = self.extent(target)?.centre - stance.point();
        (towards.length() > 0.05).then(|| stance.facing.turn_to(Facing::along(towards)))
    }
}
