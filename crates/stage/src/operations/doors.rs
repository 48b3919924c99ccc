//! Opening and shutting.

use footlights_library::action::Kind;
use footlights_world::{Effect, Step, Target, ThingId, Time};
use serde::{Deserialize, Serialize};

use crate::boards::Boards;
use crate::interpret::{Hitch, Job};

const SWING: Time = Time::millis(750);
/// A door starts to open this long before someone is at it, and to shut this long after.
const CLEARANCE: Time = Time::millis(1500);

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Door {
    open: bool,
    still_from: Time,
    /// The step that will shut it, held back in case someone else comes through first.
    shutting: Option<Step>,
}

impl Door {
    pub fn swung(&mut self, open: bool, end: Time) {
        *self = Self { open, still_from: end, shutting: None };
    }
}

impl Boards {
    /// Opens or shuts something because the script says so. It stays that way.
    pub(super) fn swing(&mut self, skill: &str, what: Option<Target>, open: bool, job: &mut Job) -> Result<(), Hitch> {
        let Some(Target::Thing(thing)) = what else { return Err(Hitch::new("there is nothing here to open or shut")) };
        if !self.has_leaf(thing) {
            return Err(Hitch::beyond_us(format!("the {} has no moving parts", self.thing(thing).name)));
        }
        let length = self.begin(skill, job)?;
        let door = self.doors.entry(thing).or_default();
        door.shutting = None;
        job.clock = job.clock.max(door.still_from);
        let effect = if door.open == open { Effect::None } else { Effect::Swing { door: thing, open } };
        self.look(job.actor, what, job.clock);
        let step = Step { hand: self.free_hand(job.actor), ..job.step(skill, what, length, effect) };
        self.record(step);
        Ok(())
    }

    /// Has a door open for someone who sets off at `start` and reaches it at `crossing`, and shut behind them.
    pub(super) fn let_through(&mut self, id: ThingId, start: Time, crossing: Time, job: &Job) {
        if !self.has_leaf(id) {
            return;
        }
        let opening = (crossing - CLEARANCE).max(start);
        self.shut_doors(opening - CLEARANCE);
        let door = self.doors.entry(id).or_default().clone();
        let mut swing =
            job.errand(job.actor, format!("{} goes through the {}.", self.name(job.actor), self.thing(id).name));
        let mut step = |open: bool, at: Time| {
            (swing.kind, swing.clock) = (if open { Kind::Open } else { Kind::Close }, at);
            swing.step("door", Some(Target::Thing(id)), SWING, Effect::Swing { door: id, open })
        };
        if !door.open {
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
