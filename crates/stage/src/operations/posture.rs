//! Sitting and rising.

use footlights_library::action::Need;
use footlights_steering::Solid;
use footlights_world::{
    Cause, Effect, Facing, Footprint, Manner, PersonId, Point, Posture, Relation, Seat, Stance, Target, Thing, ThingId,
    Time,
};

use crate::boards::{Boards, cheapest};
use crate::interpret::{Hitch, Job};

/// How far in front of a seat's edge someone stands to sit on it.
const CALF_ROOM: f32 = 0.13;

impl Boards {
    pub(super) fn sit(&mut self, skill: &str, goal: Option<Target>, job: &mut Job) -> Result<(), Hitch> {
        let who = job.actor;
        let named = goal.filter(|&goal| matches!(goal, Target::Thing(thing) if !self.thing(thing).seats.is_empty()));
        let named = named.filter(|_| matches!(job.relation, Relation::To | Relation::On | Relation::In));
        if let Some(Posture::Sitting { on, .. }) = self.stance(who).map(|stance| stance.posture)
            && named.is_none_or(|named| on.map(Target::Thing) == Some(named))
        {
            return Ok(());
        }
        if let Some(perch) =
            goal.filter(|&goal| named.is_none() && job.relation == Relation::On && !matches!(goal, Target::Person(_)))
        {
            return self.perch(skill, perch, job);
        }
        self.have_seat_given_up(named, job)?;
        let (thing, seat) = self.free_seat(named, goal, job)?;
        self.meet(Need::Standing, job)?;

        let furniture = self.thing(thing);
        self.go_for(before_seat(furniture, &seat), furniture.facing, thing, job)?;
        self.settle(skill, self.seated_on(who, thing, &seat), job)
    }

    pub fn seated_on(&self, who: PersonId, thing: ThingId, seat: &Seat) -> Stance {
        let furniture = self.thing(thing);
        let (facing, hips) = (furniture.facing, furniture.spot(seat.offset));
        // A short thigh sits further forward, so that the knee still clears the edge.
        let forward = (seat.depth + 0.08 - self.body(who).hip_height() * 0.45).max(0.0);
        let forward = if self.body(who).beast.is_some() { seat.depth * 0.25 } else { forward };
        let at = (hips.truncate() + facing.direction() * forward).extend(furniture.at.z);
        Stance { at, facing, posture: Posture::Sitting { on: Some(thing), height: seat.offset.z } }
    }

    /// Sits on what is no seat: on the edge of a thing of about the right height, or else on the ground there.
    fn perch(&mut self, skill: &str, on: Target, job: &mut Job) -> Result<(), Hitch> {
        self.meet(Need::Standing, job)?;
        let (who, extent) = (job.actor, self.extent(on).ok_or_else(|| self.absent(on))?);
        let thing = if let Target::Thing(thing) = on { Some(thing) } else { None };
        // An animal jumps or flies up.
        let highest = if self.body(who).beast.is_some() { 1.3 } else { self.body(who).hip_height() };
        let is_ledge = |thing: &Thing| thing.solid && (0.2..highest).contains(&thing.size.z);
        let ledge = thing.filter(|&thing| is_ledge(self.thing(thing)));
        let (point, seated) = match ledge.and_then(|thing| self.place_on_the_edge(who, thing)) {
            Some(found) => found,
            None => {
                let (near, posture) = (self.spot_near(who, extent.centre), Posture::Sitting { on: None, height: 0.0 });
                let seated = self.room_for(who, posture, near, &[self.facing_company(who, near)]);
                (seated.point(), seated)
            }
        };
        let mut walk = job.errand(who, format!("{} must go to {} first.", self.name(who), self.phrase(on)));
        self.walk_to("walk", point, seated.facing, Some(on), &mut walk)?;
        job.clock = walk.clock;
        self.settle(skill, seated, job)
    }

    /// Where to stand, and then to sit, on a free part of the edge of a thing, by choice one that faces the audience.
    fn place_on_the_edge(&self, who: PersonId, id: ThingId) -> Option<(Point, Stance)> {
        let (thing, obstacles) = (self.thing(id), self.obstacles(who));
        let seated = |point: Point| {
            let edge = thing.footprint().nearest(point);
            let facing = Facing::along(point - edge);
            let at = (edge - facing.direction() * 0.08).extend(thing.at.z);
            (point, Stance { at, facing, posture: Posture::Sitting { on: Some(id), height: thing.size.z } })
        };
        let free = alongside(thing, obstacles.radius + 0.1).into_iter().map(seated).filter(|(point, stance)| {
            obstacles.bare_gap(*point) > obstacles.radius * 0.8
                && [*point, stance.point()].iter().all(|&it| !self.is_barred(who, it, 1.0))
        });
        cheapest(free, |(point, stance)| {
            stance.facing.turn_to(self.scene.set.shape.nearest_side(stance.facing)).abs() / 30.0
                + (obstacles.radius - obstacles.gap(*point)).max(0.0) * 10.0
                + stance.point().distance(thing.at.truncate())
                + point.distance(self.position(who)) * 0.3
        })
    }

    /// Whoever has only sat by choice gets up for someone whom the script seats, if they are in the way of that. So
    /// does anyone who is in the one chair that will do.
    fn have_seat_given_up(&mut self, named: Option<Target>, job: &mut Job) -> Result<(), Hitch> {
        let found = self.free_seat(named, None, job).ok().map(|(thing, _)| thing);
        let (name, asked) = (self.name(job.actor), named.and_then(|named| named.thing()));
        let is_wanted = |on: Option<ThingId>| on.is_some() && on == asked && found != asked;
        let will_do = |found: ThingId, asked: ThingId| {
            !job.particular && self.thing(found).kind.ends_with(&self.thing(asked).kind)
        };
        let is_the_only = asked.is_some_and(|asked| !found.is_some_and(|found| will_do(found, asked)));
        let others = self.others(job.actor).filter(|_| job.cause == Cause::Direction);
        let in_the_way = { others }.find(|&(other, stance)| match stance.posture {
            Posture::Sitting { on, .. } if self.sits_by_choice(other) => found.is_none() || is_wanted(on),
            Posture::Sitting { on: Some(on), .. } => {
                let is_free_to = self.actors[other.0].hold.is_none() && self.player != Some(other);
                is_wanted(Some(on)) && is_the_only && self.thing(on).seats.len() == 1 && is_free_to
            }
            Posture::Lying { on, .. } => is_wanted(on) && is_the_only,
            _ => false,
        });
        let Some((sitter, stance)) = in_the_way else { return Ok(()) };
        let theirs = self.name(sitter);
        if let Posture::Lying { on: Some(on), .. } = stance.posture {
            let hitch = format!("{name} cannot sit on the {}, because {theirs} is lying on it", self.thing(on).name);
            return Err(Hitch::new(hitch).with_hint(format!("have {theirs} get up before this line")));
        }
        let mut theirs = job.errand(sitter, format!("{theirs} gives up the seat to {name}, who waits for it."));
        theirs.manner = Manner::default();
        self.run("stand", &mut theirs)?;
        job.clock = theirs.clock;
        Ok(())
    }

    /// An empty seat near both of two people, from which the one could talk to the other and be seen.
    pub fn seat_for_a_talk(&self, who: PersonId, listener: PersonId) -> Option<ThingId> {
        let is_taken = |id| self.others(who).any(|(_, other)| other.posture.support() == Some(id));
        let (here, theirs) = (self.position(who), self.position(listener));
        let seats = self.things().filter(|&(id, thing)| {
            thing.seats.first().is_some_and(|seat| {
                let standing = before_seat(thing, seat);
                !is_taken(id)
                    && standing.distance(here) < 3.5
                    && (1.0..3.2).contains(&standing.distance(theirs))
                    && thing.facing.turn_to(Facing::along(theirs - standing)).abs() < 95.0
                    && self.unseemliness(who, id, seat) < 1.6
            })
        });
        cheapest(seats, |(_, thing)| thing.at.truncate().distance(here)).map(|(id, _)| id)
    }

    /// How badly someone would be seen on a seat.
    fn unseemliness(&self, who: PersonId, id: ThingId, seat: &Seat) -> f32 {
        let (facing, hips) = (self.thing(id).facing, self.thing(id).spot(seat.offset));
        let posture = Posture::Sitting { on: Some(id), height: seat.offset.z };
        let stance = Stance { at: hips.with_z(self.thing(id).at.z), facing, posture };
        facing.turn_to(self.scene.set.shape.nearest_side(facing)).abs() / 60.0
            + self.harm_to_sightlines(who, &stance) * 0.5
    }

    /// A seat on the thing `named` if there is one, or else the best that is `near` a target or the actor.
    fn free_seat(&self, named: Option<Target>, near: Option<Target>, job: &Job) -> Result<(ThingId, Seat), Hitch> {
        let who = job.actor;
        let seats = self.things().flat_map(|(id, thing)| thing.seats.iter().map(move |&seat| (id, thing, seat)));
        let free = seats.filter(|&(id, thing, seat)| {
            let takes = |(_, other): (PersonId, Stance)| match other.posture {
                Posture::Lying { on, .. } => on == Some(id),
                _ => other.point().distance(thing.spot(seat.offset).truncate()) < 0.45,
            };
            let is_the_crowds = self.crowd_ground.contains(&before_seat(thing, &seat));
            !is_the_crowds && !self.others(who).any(takes) && !self.is_barred(who, before_seat(thing, &seat), 0.4)
        });
        let here = self.position(who);
        let near = near.filter(|_| named.is_none()).and_then(|near| self.extent(near)).map(|extent| extent.centre);
        let company = self.partner_of(who).map(|partner| self.position(partner));
        let spoken_for = self.seats_spoken_for(job);
        let cost = |&(id, thing, seat): &(ThingId, &Thing, Seat)| {
            let standing = before_seat(thing, &seat);
            let unasked = named.map_or(0.0, |named| match named {
                Target::Thing(asked) if asked == id => 0.0,
                // An armchair will do for "a chair".
                Target::Thing(asked) if thing.kind.ends_with(&self.thing(asked).kind) => {
                    if job.particular {
                        30.0
                    } else {
                        0.5
                    }
                }
                _ => 60.0,
            });
            let in_the_way = self.others(who).filter(|(_, other)| other.point().distance(standing) < 0.5).count();
            let elbow_room = self.others(who).filter(|(_, other)| other.point().distance(standing) < 0.9).count();
            let pinned = self.actors[who.0].course.as_ref().and_then(|course| course.seat);
            let is_anothers =
                thing.seats.len() == 1 && spoken_for.contains(&Target::Thing(id)) && named != Some(Target::Thing(id));
            unasked
                + if is_anothers { 8.0 } else { 0.0 }
                + pinned.map_or(0.0, |pinned| thing.spot(seat.offset).truncate().distance(pinned) * 100.0)
                + near.map_or(standing.distance(here) * 0.5, |near| standing.distance(near) * 2.0)
                + company.map_or(0.0, |company| standing.distance(company) * 0.5)
                + self.unseemliness(who, id, &seat)
                + in_the_way as f32 * 5.0
                + elbow_room as f32 * 0.8
        };
        cheapest(free, cost).map(|(id, _, seat)| (id, seat)).ok_or_else(|| {
            Hitch::new(format!("there is no free seat for {}", self.name(who)))
                .with_hint("have someone stand before this line, or add a [[mark]] called \"chair\" to the set file")
        })
    }

    pub(super) fn rise(&mut self, skill: &str, job: &mut Job) -> Result<(), Hitch> {
        let Some(stance) = self.stance(job.actor) else { return Ok(()) };
        let up = match stance.posture {
            Posture::Standing => return Ok(()),
            Posture::Sitting { on: Some(on), .. } => {
                let thing = self.thing(on);
                let seat = cheapest(&thing.seats, |seat| thing.spot(seat.offset).truncate().distance(stance.point()));
                let off_the_edge = stance.point() + stance.facing.direction() * (self.body(job.actor).radius() + 0.2);
                let point = self.footing_near(job.actor, seat.map_or(off_the_edge, |seat| before_seat(thing, seat)));
                Stance { facing: stance.facing, ..self.standing_at(point) }
            }
            Posture::Lying { on: Some(on), .. } => {
                let (point, facing) = self.bedside(job.actor, on, stance.point());
                Stance { facing, ..self.standing_at(point) }
            }
            _ => Stance { posture: Posture::Standing, ..stance },
        };
        if let Some(on) = stance.posture.support() {
            self.clear_floor(up.point(), on, job)?;
        }
        self.settle(skill, up, job)
    }

    /// Walks to where the actor can settle on a thing.
    pub(super) fn go_for(&mut self, point: Point, facing: Facing, thing: ThingId, job: &mut Job) -> Result<(), Hitch> {
        self.clear_floor(point, thing, job)?;
        let target = Target::Thing(thing);
        let mut walk =
            job.errand(job.actor, format!("{} must go to {} first.", self.name(job.actor), self.phrase(target)));
        self.look(job.actor, None, job.clock);
        self.walk_to("walk", point, facing, Some(target), &mut walk)?;
        self.look(job.actor, self.partner_of(job.actor).map(Target::Person), walk.clock);
        job.clock = walk.clock;
        Ok(())
    }

    /// Has anyone who is standing on a point make room.
    fn clear_floor(&mut self, point: Point, by: ThingId, job: &mut Job) -> Result<(), Hitch> {
        let in_the_way = self.others(job.actor).filter(|&(other, stance)| {
            self.would_make_way(other) && stance.point().distance(point) < self.body(other).radius() + 0.65
        });
        for (other, _) in in_the_way.collect::<Vec<_>>() {
            let why =
                format!("{} makes room for {} at the {}.", self.name(other), self.name(job.actor), self.thing(by).name);
            let mut aside = job.errand(other, why);
            let (to, facing) = self.spot_clear_of(other, point, 1.15);
            self.walk_to("walk", to, facing, None, &mut aside)?;
            job.clock = job.clock.max(aside.clock - Time::millis(600));
        }
        Ok(())
    }

    pub(super) fn settle(&mut self, skill: &str, to: Stance, job: &mut Job) -> Result<(), Hitch> {
        let from = self.position(job.actor);
        self.have_way_made(&[from, to.point()], job)?;
        if matches!(to.posture, Posture::Lying { on: None, .. }) {
            self.have_way_made(&Solid::person(&to, self.body(job.actor)).outline(f32::MAX), job)?;
        }
        let length = self.begin(skill, job)?;
        job.clock = self.floor_is_free(job.actor, &to, job.clock);
        let target = to.posture.support().map(Target::Thing);
        let step = job.step(skill, target, length, Effect::Settle { to });
        self.record(step);
        Ok(())
    }
}

/// Where someone stands to sit on a seat.
pub(crate) fn before_seat(thing: &Thing, seat: &Seat) -> Point {
    thing.spot(seat.offset).truncate() + thing.facing.direction() * (seat.depth + CALF_ROOM)
}

/// Points all round a thing, some way from its sides.
pub(super) fn alongside(thing: &Thing, gap: f32) -> Vec<Point> {
    Solid::block(Footprint { half: thing.footprint().half + gap, ..thing.footprint() }).outline(0.2)
}
