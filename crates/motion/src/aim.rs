//! What a step is aimed at, and the stoop that brings it within reach.

use footlights_figure::rig::Skeleton;
use footlights_world::{Effect, PersonId, Step, Target, ThingId, Time, Tracks, Whereabouts, to_picture};
use glam::{Quat, Vec3, Vec3Swizzles};

use crate::arm::palm_offset;
use crate::bearing::{Bearing, rotation};
use crate::course::Course;
use crate::limb::Limb;
use crate::support::Support;
use crate::timeline::ramp;

/// What a step is aimed at. Only a person and a handle are followed as they move.
#[derive(Debug, Clone, Copy)]
pub enum Object {
    Spot(Vec3),
    Person(PersonId),
    /// That of one of a thing's hinges.
    Handle(ThingId, usize),
}

impl Object {
    pub fn of(step: &Step, course: Course) -> Option<Self> {
        if let Effect::Handle { at, .. } = step.effect {
            return Some(Self::Spot(to_picture(at)));
        }
        if let Effect::Swing { door, hinge, .. } = step.effect
            && course.tracks.scene().set.things[door.0].grip.is_none()
        {
            return Some(Self::Handle(door, hinge));
        }
        let (tracks, time) = (course.tracks, step.start.towards(step.end, 0.5));
        let spot = match step.target? {
            Target::Person(other) => return (other != course.who).then_some(Self::Person(other)),
            // A hand goes to the near side of a table or a door, and not to its middle.
            Target::Thing(id) if matches!(tracks.whereabouts(id, time), Whereabouts::Resting { .. }) => {
                let (thing, middle) = (&tracks.scene().set.things[id.0], tracks.spot(Target::Thing(id), time)?);
                let near = thing.footprint().nearest(course.stance(time).point());
                // The top of a table, or the height of a keyboard on anything taller.
                let height = thing.at.z + if thing.size.z < 1.0 { thing.size.z } else { (0.75 - thing.at.z).max(0.0) };
                if thing.grip.is_some() { middle } else { near.extend(height) }
            }
            target => tracks.spot(target, time)?,
        };
        Some(Self::Spot(to_picture(spot)))
    }
}

/// An object at one moment, for one hand.
#[derive(Debug, Clone, Copy)]
pub struct Aim {
    /// Where the eyes go.
    pub sight: Vec3,
    /// Where the hand goes.
    pub spot: Vec3,
    pub centre: Vec3,
    pub cheek: Vec3,
    /// Where this person's hand and the other's would meet.
    pub between: Vec3,
}

impl Aim {
    pub fn at(object: Object, course: Course, side: f32, time: Time) -> Self {
        let other = match object {
            Object::Spot(spot) => return Self::spot(spot),
            Object::Handle(id, index) => {
                let thing = &course.tracks.scene().set.things[id.0];
                let Some(hinge) = thing.hinges.get(index) else { return Self::spot(to_picture(thing.at)) };
                let handle = hinge.handle_at(course.tracks.openness(id, index, time));
                // Of a pair, each hand has the one on its own side.
                let [own, middle] =
                    [-side * handle.x.abs(), 0.0].map(|x| if hinge.twin { handle.with_x(x) } else { handle });
                return Self { spot: to_picture(thing.spot(own)), ..Self::spot(to_picture(thing.spot(middle))) };
            }
            Object::Person(other) => other,
        };
        let (own, centre) = (chest(course.tracks, course.who, time), chest(course.tracks, other, time));
        let body = &course.tracks.scene().company[other.0].body;
        let onward = (centre - own).with_y(0.0).normalize_or_zero();
        let shoulder = (Vec3::Y.cross(onward) * side * 0.95 - onward * 0.3 + Vec3::Y * 0.55) * body.radius();
        let between = own.midpoint(centre);
        // A child makes do with as high as it can reach.
        let (sight, highest) = (Course { who: other, ..course }.head(time), course.head(time).y);
        let within_reach = |spot: Vec3, above: f32| spot.with_y(spot.y.min(highest + above));
        Self {
            sight,
            spot: within_reach(centre + shoulder, -0.05),
            centre: within_reach(centre, -0.1),
            cheek: within_reach(sight, 0.16),
            between: between.with_y((between.y - 0.14).min(own.y.min(centre.y) - 0.02)),
        }
    }

    fn spot(spot: Vec3) -> Self {
        Self { sight: spot, spot, centre: spot, cheek: spot, between: spot }
    }

    /// The turn from straight ahead to the object, within what the arm on `side` can point at.
    pub fn within_sweep(&self, shoulder: Vec3, upright: Quat, side: f32) -> Quat {
        let way = upright.inverse() * (self.centre - shoulder);
        let out = ahead_of(way.x.atan2(way.z).to_degrees() * side).clamp(-50.0, 105.0);
        rotation(Vec3::new((-way.y).atan2(way.xz().length()).to_degrees().clamp(-60.0, 70.0), out * side, 0.0))
    }

    /// Turns towards `spot`, bends the knees if it is low, and then bends the back as far as the arm needs.
    pub fn stoop(spot: Vec3, skeleton: &Skeleton, support: &Support, side: f32) -> Bearing {
        let (leg, shoulder) = (Limb::leg(skeleton).length(), skeleton.joints.arms[0].upper - skeleton.joints.hips);
        let reach = (Limb::arm(skeleton).length() - palm_offset(skeleton, side).y) * 0.9;
        let way = support.heading.inverse() * (spot - support.hips);
        let turn = (ahead_of(way.x.atan2(way.z).to_degrees()) * 0.55 - 9.0 * side).clamp(-45.0, 45.0);

        let crouch = (-way.y / leg - 0.22).clamp(0.0, 0.75) * 0.8;
        let lunge = (way.xz().length() - reach).clamp(0.0, 0.16 * leg) / leg * (1.0 - crouch);
        let hips = way.with_y(0.0).normalize_or_zero() * lunge - Vec3::new(0.0, crouch, 0.25 * crouch);
        let way = way - hips * leg * support.standing - rotation(Vec3::Y * turn) * Vec3::X * shoulder.x * side;

        // Hips, shoulder and hand make a triangle.
        let (back, distance) = (shoulder.y, way.length().max(0.01));
        let cosine = (back * back + distance * distance - reach * reach) / (2.0 * back * distance);
        let bend = (way.angle_between(Vec3::Y) - cosine.clamp(-1.0, 0.9).acos()).to_degrees();
        let bend = bend.clamp(0.0, 78.0).max(45.0 * crouch);
        let lean = way.xz().normalize_or_zero() * bend * (1.0 - support.lying);
        Bearing {
            hips,
            pelvis: Vec3::new(lean.y * 0.72, 0.0, lean.x * 0.4),
            trunk: Vec3::new(lean.y * 0.42, turn, lean.x * 0.8),
            ..Bearing::default()
        }
    }

    /// Brings the head half of the way to the other's: the taller bends to it, and the shorter rises on their toes.
    pub fn level(&self, head: Vec3, skeleton: &Skeleton, support: &Support) -> Bearing {
        const ON_TIPTOE: f32 = 0.07;
        let (leg, back) = (Limb::leg(skeleton).length(), skeleton.head_centre.y - skeleton.joints.hips.y);
        let (gap, taller_by) = ((self.sight - head).xz().length(), head.y - self.sight.y);
        let forward = (gap / 2.0 - skeleton.head_radius * 0.92).max(0.0);
        let rise = (-taller_by).clamp(0.0, ON_TIPTOE) * support.standing;
        // Much of a great difference is made up by bending over, with the hips set back, and the rest by the knees.
        let down = (taller_by - ON_TIPTOE).max(0.0);
        let bend = (1.0 - (0.3 * down / back).min(0.5)).acos().max((forward / back).min(0.8).asin());
        let sunk = down - back * (1.0 - bend.cos());
        let hips = Vec3::new(0.0, rise - sunk.clamp(0.0, 0.55 * leg), forward - back * bend.sin()) / leg;
        let bend = bend.to_degrees();
        Bearing {
            hips,
            pelvis: Vec3::X * bend * 0.8,
            trunk: Vec3::X * bend * 0.3,
            head: Vec3::X * (-bend * 0.8 + (taller_by * 45.0).clamp(-16.0, 6.0)),
            tiptoe: 30.0 * rise / ON_TIPTOE,
            ..Bearing::default()
        }
    }
}

/// An angle round from straight ahead, brought smoothly back to 0 as it nears straight behind, where the shorter way
/// round changes sides.
pub fn ahead_of(degrees: f32) -> f32 {
    degrees * (1.0 - ramp(degrees.abs(), 115.0, 180.0))
}

fn chest(tracks: &Tracks, who: PersonId, time: Time) -> Vec3 {
    let (course, body) = (Course { tracks, who }, &tracks.scene().company[who.0].body);
    let (head, hips) = (course.head(time), to_picture(course.stance(time).at));
    let trunk = body.head_height() - body.hip_height();
    let below_head = body.head_height() - body.collar_height() * 0.84;
    // Someone who is lying has their head to one side of their hips.
    let along = (hips - head).with_y(0.0) / trunk;
    head + (along - Vec3::Y * (1.0 - along.length()).max(0.0)) * below_head
}
