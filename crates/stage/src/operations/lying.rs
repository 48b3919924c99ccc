//! Kneeling, and lying on a bed or on the floor.

use footlights_library::action::Need;
use footlights_world::{Facing, PersonId, Point, Posture, Stance, Target, Thing, ThingId};

use super::posture::alongside;
use crate::boards::{Boards, cheapest};
use crate::interpret::{Hitch, Job};

/// Anything with a top that is lower and longer than this can be lain on.
const BED_HEIGHT: f32 = 0.62;
const BED_LENGTH: f32 = 1.4;
/// A bed as wide as this has room for two.
const DOUBLE_BED: f32 = 1.2;

impl Boards {
    pub(super) fn kneel(&mut self, skill: &str, job: &mut Job) -> Result<(), Hitch> {
        let Some(stance) = self.stance(job.actor) else { return Ok(()) };
        if stance.posture == Posture::Kneeling {
            return Ok(());
        }
        self.meet(Need::Standing, job)?;
        self.sink(skill, Posture::Kneeling, stance.point(), &[stance.facing], job)
    }

    pub(super) fn lie(&mut self, skill: &str, goal: Option<Target>, job: &mut Job) -> Result<(), Hitch> {
        let who = job.actor;
        let bed = goal.and_then(|goal| match goal {
            Target::Thing(thing) => Some((thing, berths(thing, self.thing(thing))?)),
            _ => None,
        });
        if let Some(Posture::Lying { on, .. }) = self.stance(who).map(|stance| stance.posture)
            && bed.as_ref().is_none_or(|&(bed, _)| on == Some(bed))
        {
            return Ok(());
        }
        self.meet(Need::Standing, job)?;
        let Some((bed, berths)) = bed else {
            // Across the stage if there is room, so that the audience sees the whole length.
            let facings = [75.0, 285.0, 105.0, 255.0, 40.0, 320.0, 0.0].map(Facing);
            let by = goal.and_then(|goal| self.extent(goal)).map(|extent| self.spot_near(who, extent.centre));
            let near = by.unwrap_or(self.position(who));
            return self.sink(skill, Posture::Lying { on: None, height: 0.0 }, near, &facings, job);
        };
        let lying = self.free_berth(bed, berths, job)?;
        let (point, facing) = self.bedside(who, bed, lying.point());
        self.go_for(point, facing, bed, job)?;
        self.settle(skill, lying, job)
    }

    /// Takes a posture on the floor, as near to a point as there is room for it.
    fn sink(
        &mut self,
        skill: &str,
        posture: Posture,
        near: Point,
        facings: &[Facing],
        job: &mut Job,
    ) -> Result<(), Hitch> {
        let down = self.room_for(job.actor, posture, near, facings);
        self.walk_to("walk", down.point(), down.facing, None, job)?;
        self.settle(skill, down, job)
    }

    /// A place on a bed where nobody is lying. Anyone who is sitting there gets up.
    fn free_berth(&mut self, bed: ThingId, berths: Vec<Stance>, job: &mut Job) -> Result<Stance, Hitch> {
        let (who, name) = (job.actor, self.thing(bed).name.clone());
        let is_free = |berth: &Stance| self.others(who).all(|(_, it)| (it.at, it.posture) != (berth.at, berth.posture));
        let berth = cheapest(berths.into_iter().filter(is_free), |berth| berth.point().distance(self.position(who)));
        let berth = berth.ok_or_else(|| {
            Hitch::new(format!("there is no room for {} on the {name}", self.name(who)))
                .with_hint("have whoever is lying there get up before this line")
        })?;
        let sits_there =
            |(_, it): &(PersonId, Stance)| matches!(it.posture, Posture::Sitting { on, .. } if on == Some(bed));
        for (sitter, _) in self.others(who).filter(sits_there).collect::<Vec<_>>() {
            let mut theirs =
                job.errand(sitter, format!("{} gives up the {name} to {}.", self.name(sitter), self.name(who)));
            self.run("stand", &mut theirs)?;
            job.clock = theirs.clock;
        }
        Ok(berth)
    }

    /// Where someone stands to get to a berth or from it, with their back to the bed.
    pub(super) fn bedside(&self, who: PersonId, bed: ThingId, berth: Point) -> (Point, Facing) {
        let (obstacles, footprint) = (self.obstacles(who), self.thing(bed).footprint());
        let cost = |&point: &Point| {
            let is_over_the_back = !self.thing(bed).seats.is_empty()
                && (point - footprint.centre).dot(footprint.facing.direction()) < -footprint.half.y;
            (obstacles.radius - obstacles.bare_gap(point)).max(0.0) * 40.0
                + (obstacles.radius - obstacles.gap(point)).max(0.0) * 2.0
                + point.distance(berth)
                + if is_over_the_back { 2.0 } else { 0.0 }
        };
        let point = cheapest(alongside(self.thing(bed), obstacles.radius + 0.1), cost).unwrap_or(berth);
        (point, Facing::along(point - self.thing(bed).footprint().nearest(point)))
    }
}

/// The ways to lie along a thing, if it is a bed or as good as one.
fn berths(id: ThingId, thing: &Thing) -> Option<Vec<Stance>> {
    let top = thing.surface.map(|surface| surface.offset).filter(|top| top.z < BED_HEIGHT);
    let seats = || {
        (!thing.seats.is_empty())
            .then(|| thing.seats.iter().map(|seat| seat.offset).sum::<glam::Vec3>() / thing.seats.len() as f32)
    };
    let middle = thing.spot(top.or_else(seats).filter(|_| thing.size.truncate().max_element() > BED_LENGTH)?);
    let facing = if thing.size.y >= thing.size.x { thing.facing } else { thing.facing.turned(90.0) };
    let (width, posture) =
        (thing.size.truncate().min_element(), Posture::Lying { on: Some(id), height: middle.z - thing.at.z });
    let sides: &[f32] = if width < DOUBLE_BED { &[0.0] } else { &[-0.23, 0.23] };
    let at = |side: f32| (middle.truncate() + facing.direction().perp() * width * side).extend(thing.at.z);
    Some(sides.iter().map(|&side| Stance { at: at(side), facing, posture }).collect())
}
