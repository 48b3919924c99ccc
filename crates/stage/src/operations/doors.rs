//! Opening and shutting.

use std::collections::BTreeMap;

use footlights_library::action::{Kind, Need, Party};
use footlights_world::{Effect, Facing, Hand, Step, Target, ThingId, Time};
use serde::{Deserialize, Serialize};

use crate::boards::Boards;
use crate::interpret::{Hitch, Job};

const SWING: Time = Time::millis(750);
/// A door starts to open this long before someone is at it, and to shut this long after.
const CLEARANCE: Time = Time::millis(1500);
/// Someone who pushes a door open as they go takes this long over it, and is through it this long after they begin.
const PUSH: Time = Time::millis(1500);
const THROUGH: Time = Time::millis(1050);
/// The share of a step for which the hand is on its way to the handle, and on its way back.
const REACHING: f32 = 0.27;

/// Anything with hinges.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Door {
    /// For each hinge that has been moved.
    open: BTreeMap<usize, bool>,
    still_from: Time,
    /// The step that will shut it, held back in case someone else comes through first.
    shutting: Option<Step>,
}

impl Door {
    pub fn swung(&mut self, hinge: usize, open: bool, end: Time) {
        self.open.insert(hinge, open);
        (self.still_from, self.shutting) = (end, None);
    }
}

impl Boards {
    /// Opens or shuts something because the script says so. It stays that way.
    pub(super) fn swing(&mut self, skill: &str, what: Option<Target>, open: bool, job: &mut Job) -> Result<(), Hitch> {
        let Some(Target::Thing(id)) = what else { return Err(Hitch::new("there is nothing here to open or shut")) };
        let thing = self.thing(id);
        let hinge = thing.hinge_called(job.noun).filter(|_| thing.doorway.is_none_or(|doorway| doorway.leaf));
        let Some(hinge) = hinge else {
            // A letter or a bottle opens, though nothing of it is seen to move.
            return match thing.grip {
                Some(_) => self.play(skill, what, job),
                None => Err(Hitch::beyond_us(format!("the {} has no moving parts", thing.name))),
            };
        };
        if thing.grip.is_none() {
            self.go_to_handle(id, hinge, job)?;
        }
        let length = self.begin(skill, job)?;
        let door = self.doors.entry(id).or_default();
        door.shutting = None;
        job.clock = job.clock.max(door.still_from);
        let swing = Effect::Swing { door: id, hinge, open, reach: length.scaled(REACHING) };
        let effect = if self.is_open(id, hinge) == open { Effect::None } else { swing };
        let holding = self.holdings(job.actor).find(|&(held, _)| held == id).map(|(_, hand)| hand);
        let hand = holding.or(if job.skill(skill)?.hands > 1 { Some(Hand::Both) } else { self.free_hand(job.actor) });
        self.look(job.actor, what, job.clock);
        let step = Step { hand, ..job.step(skill, what, length, effect) };
        self.record(step);
        Ok(())
    }

    fn is_open(&self, id: ThingId, hinge: usize) -> bool {
        let moved = self.doors.get(&id).and_then(|door| door.open.get(&hinge).copied());
        moved.unwrap_or_else(|| self.thing(id).hinges.get(hinge).is_some_and(|hinge| hinge.open))
    }

    /// Stands the actor in front of a handle, with room for it to come towards them.
    fn go_to_handle(&mut self, id: ThingId, hinge: usize, job: &mut Job) -> Result<(), Hitch> {
        let (who, thing) = (job.actor, self.thing(id));
        let (part, body, obstacles) = (&thing.hinges[hinge], self.body(who), self.obstacles(who));
        let [shut, open] = [0.0, 1.0].map(|openness| part.handle_at(openness));
        let across = if part.twin { 0.0 } else { shut.x * 0.55 };
        let edge = shut.y.min(open.y.max(shut.y - 0.2)).min(-thing.size.y / 2.0 + 0.05);
        let point = thing.spot(glam::Vec3::new(across, edge - body.radius() - 0.14, 0.0)).truncate();
        let facing = Facing::along(-thing.facing.direction());
        // A sitter can get at their own desk, and a window may have a sofa under it.
        let is_to_hand = !self.is_standing(who) && self.can_reach(who, Target::Thing(id));
        if is_to_hand || obstacles.bare_gap(point) < obstacles.radius * 0.7 {
            return self.meet(Need::Reaching(Party::Object), job);
        }
        self.meet(Need::Standing, job)?;
        self.go_for(point, facing, id, job)
    }

    /// Has a door open for someone who sets off at `start` and reaches it at `crossing`, and shut behind them.
    pub fn let_through(&mut self, id: ThingId, start: Time, crossing: Time, job: &Job) {
        if !self.has_leaf(id) {
            return;
        }
        // From the passage, the hand that opens it would not be seen.
        let hand = self.free_hand(job.actor).filter(|_| job.kind == Kind::Exit);
        let opening = (crossing - if hand.is_some() { THROUGH } else { CLEARANCE }).max(start);
        self.shut_doors(opening - CLEARANCE);
        let door = self.doors.entry(id).or_default().clone();
        let mut swing =
            job.errand(job.actor, format!("{} goes through the {}.", self.name(job.actor), self.thing(id).name));
        let mut step = |open: bool, at: Time| {
            (swing.kind, swing.clock) = (if open { Kind::Open } else { Kind::Close }, at);
            let hand = hand.filter(|_| open);
            let (skill, length, reach) =
                hand.map_or(("door", SWING, Time::ZERO), |_| ("push-through", PUSH, PUSH.scaled(REACHING)));
            Step {
                hand,
                ..swing.step(skill, Some(Target::Thing(id)), length, Effect::Swing { door: id, hinge: 0, open, reach })
            }
        };
        if !self.is_open(id, 0) {
            self.record(step(true, opening.max(door.still_from)));
        } else if door.shutting.is_none() {
            return;
        }
        let last_through = door.shutting.map_or(Time::ZERO, |step| step.start).max(crossing + CLEARANCE);
        let door = self.doors.entry(id).or_default();
        door.shutting = Some(step(false, last_through.max(door.still_from)));
    }

    /// Records the shutting of each door that nobody else has come through by `time`.
    pub fn shut_doors(&mut self, time: Time) {
        let due = self.doors.values_mut().filter_map(|door| door.shutting.take_if(|step| step.start < time));
        for step in due.collect::<Vec<_>>() {
            self.record(step);
        }
    }

    fn has_leaf(&self, thing: ThingId) -> bool {
        self.thing(thing).doorway.is_some_and(|doorway| doorway.leaf)
    }
}
