//! A bird that flies to a thing lands on it.

use footlights_world::{Cause, Facing, Posture, Relation, Stance, Target, Thing};

use crate::boards::Boards;
use crate::interpret::{Hitch, Job};

/// A bird that perched any higher would be out of most shots.
const HIGHEST: f32 = 2.0;
/// How far in from the edge it perches where there is room, and how near to anyone else it will.
const TOEHOLD: f32 = 0.15;
const ELBOW_ROOM: f32 = 0.4;

impl Boards {
    /// Has an actor who has just gone to a thing perch on it, if the actor has wings and the thing has a place.
    pub(super) fn alight(&mut self, on: Option<Target>, job: &mut Job) -> Result<(), Hitch> {
        let flies = self.body(job.actor).beast.is_some_and(|beast| beast.flies);
        let is_sent = job.cause == Cause::Direction && matches!(job.relation, Relation::To | Relation::On);
        let Some(Target::Thing(id)) = on.filter(|_| flies && is_sent) else { return Ok(()) };
        let thing = self.thing(id);
        let Some(height) = perch_height(thing, job) else { return Ok(()) };

        // On a ledge it faces into the room, and on anything else back the way that it came.
        let (front, middle) = (thing.facing.direction() * thing.size.y, thing.at.truncate());
        let from = if thing.solid { self.position(job.actor) } else { middle + front };
        let edge = thing.footprint().nearest(from);
        let point = edge.move_towards(middle, TOEHOLD.min(0.2 * thing.size.y));
        if self.others(job.actor).any(|(_, other)| other.point().distance(point) < ELBOW_ROOM) {
            return Ok(());
        }
        let (at, posture) = (point.extend(thing.at.z), Posture::Sitting { on: Some(id), height });
        self.settle("sit", Stance { at, facing: Facing::along(from - point), posture }, job)
    }
}

fn perch_height(thing: &Thing, job: &Job) -> Option<f32> {
    let ledge = job.library.thing.get(&thing.kind).and_then(|entry| entry.ledge);
    let top = thing.seats.first().map(|seat| seat.offset.z).or(thing.surface.map(|surface| surface.offset.z));
    ledge.or(top).or(thing.solid.then_some(thing.size.z)).filter(|&height| height <= HIGHEST && thing.grip.is_none())
}
