//! Hangs skirts and coat tails round the posed legs.
//!
//! At each level, cloth goes round both legs as a band goes round two posts, and stands off that outline by its
//! slack. So no stride can put a leg through it. Slack is taken up by a stride, and falls flat where the legs are level.

use footlights_mesh::Vertex;
use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec3};

use super::body::Physique;
use super::limbs::Limb;
use super::skinning::{Form, Tie};
use crate::curve::{mix, ramp};
use crate::rig::{Joint, Leg, Pose};

/// This much slack, in metres, is never taken up, even by the innermost layer.
const PADDING: f32 = 0.02;
/// The legs are measured at this many levels.
const HOOPS: usize = 100;

#[derive(Debug, Clone, Default)]
pub struct Drapery {
    points: Vec<Hung>,
    /// The levels that are in use, as shares of the leg.
    levels: Vec<f32>,
}

#[derive(Debug, Clone)]
struct Hung {
    vertex: usize,
    level: usize,
    /// Its direction from the middle of the hoop: to the left, and forwards.
    outwards: Vec2,
    /// How far the outline of the legs is in that direction at rest.
    snug: f32,
    /// How much further the cloth is: the part that it always keeps, and the part that can be taken up.
    padding: f32,
    spare: f32,
}

/// The outline of both legs at one level.
struct Hoop {
    centre: Vec3,
    turn: Quat,
    /// From the centre to the left leg, in the hoop's own axes.
    to_leg: Vec3,
    radius: f32,
    /// How much of its slack the cloth keeps.
    fullness: f32,
}

impl Drapery {
    pub fn new(form: &Form, physique: &Physique) -> Self {
        let mut drapery = Self::default();
        let to_leg = physique.skeleton.joints.legs[0].upper.with_y(0.0);
        for (vertex, tie) in form.ties.iter().enumerate() {
            let Tie::Draped(ease) = *tie else { continue };
            let position = form.mesh.vertices[vertex].position;
            let along = (-physique.level_at(position.y) * HOOPS as f32).round() / HOOPS as f32;
            let level = drapery.levels.iter().position(|&known| known == along).unwrap_or_else(|| {
                drapery.levels.push(along);
                drapery.levels.len() - 1
            });
            let outwards = position.xz().normalize_or(Vec2::Y);
            let radius = Limb::Leg.clothed_radius(physique, along) + toe_room(physique, along, outwards);
            let snug = outline(to_leg.xz(), radius, outwards);
            let slack = position.xz().length() - snug;
            let padding = slack.min(PADDING + f32::from(ease) * 1e-3);
            drapery.points.push(Hung { vertex, level, outwards, snug, padding, spare: slack - padding });
        }
        drapery
    }

    /// Moves the draped vertices, which must still be at rest, into `pose`.
    pub fn hang(&self, vertices: &mut [Vertex], physique: &Physique, pose: &Pose) {
        let hoops: Vec<_> = self.levels.iter().map(|&along| Hoop::at(along, physique, pose)).collect();
        let floor = floor(physique, pose);
        for point in &self.points {
            let (hoop, along) = (&hoops[point.level], self.levels[point.level]);
            let outwards = hoop.turn * vec3(point.outwards.x, 0.0, point.outwards.y);
            let snug =
                outline(hoop.to_leg.xz(), hoop.radius + toe_room(physique, along, point.outwards), point.outwards);

            let (padding, spare) = (point.padding, point.spare * hoop.fullness);
            let spare = spare * spare / (spare + 1.2 * (snug - point.snug).max(0.0) + 1e-5);
            let trail = pose.trail.clamp_length_max(0.16) * 0.7 * along * along;
            // Cloth that is blown against a leg stops there.
            let trail = trail + outwards * (-trail.dot(outwards) - spare).max(0.0);

            let towards_leg =
                (point.outwards * snug).dot(hoop.to_leg.xz()) / (hoop.to_leg.xz().length_squared() + 1e-4);
            let rise = hoop.turn * Vec3::Y * hoop.to_leg.y * towards_leg.clamp(-1.0, 1.0);
            let vertex = &mut vertices[point.vertex];
            vertex.position = hoop.centre + outwards * (snug + padding + spare) + rise + trail;
            vertex.position.y = vertex.position.y.max(floor + 0.3 * padding.max(0.0));
            vertex.normal = hoop.turn * vertex.normal;
        }
    }
}

impl Hoop {
    fn at(along: f32, physique: &Physique, pose: &Pose) -> Self {
        let point = |leg: &Leg<Joint>| {
            if along < 0.5 {
                return mix(leg.upper.position, leg.lower.position, along * 2.0);
            }
            mix(leg.lower.position, leg.foot.position, along * 2.0 - 1.0)
        };
        let [left, right] = &pose.joints.legs;
        let thighs = left.upper.rotation.slerp(right.upper.rotation, 0.5);
        let shins = left.lower.rotation.slerp(right.lower.rotation, 0.5);
        let past_knee = ramp(0.4, 0.6, along);
        let turn = pose.joints.hips.rotation.slerp(thighs, ramp(-0.02, 0.16, along)).slerp(shins, past_knee);
        // Cloth hangs plumb until the legs are well out of the upright.
        let leg_axis = |leg: &Leg<Joint>| leg.upper.rotation.slerp(leg.lower.rotation, past_knee) * Vec3::Y;
        let plumb = ramp(0.0, 0.3, along) * ramp(0.25, 0.8, leg_axis(left).y.min(leg_axis(right).y));
        let turn = Quat::IDENTITY.slerp(Quat::from_rotation_arc((turn * Vec3::Y).normalize(), Vec3::Y), plumb) * turn;

        // A leg that goes through the hoop at a slant needs a wider hole.
        let squareness = |leg: &Leg<Joint>| leg_axis(leg).dot(turn * Vec3::Y).max(0.7);
        let widening = mix(1.0, 1.0 / squareness(left).min(squareness(right)), ramp(0.0, 0.2, along));

        let upright = |turn: Quat| ramp(0.25, 0.9, (turn * Vec3::Y).y);
        let above_knee = upright(thighs) * (1.0 - pose.seated.clamp(0.0, 1.0));
        let below_knee = upright(shins) * mix(above_knee, 1.0, 0.6 * ramp(0.45, 1.0, along));
        Self {
            centre: (point(left) + point(right)) / 2.0,
            turn,
            to_leg: turn.inverse() * (point(left) - point(right)) / 2.0,
            radius: Limb::Leg.clothed_radius(physique, along) * widening,
            fullness: mix(0.16, 1.0, mix(above_knee, below_knee, past_knee)),
        }
    }
}

/// Near the ankles, cloth must clear the feet too.
fn toe_room(physique: &Physique, along: f32, outwards: Vec2) -> f32 {
    0.9 * physique.skeleton.toe * ramp(0.6, 1.05, along) * outwards.y.max(0.0)
}

/// How far it is, in a direction, to a band round two posts of `radius` at `post` and `-post`.
fn outline(post: Vec2, radius: f32, direction: Vec2) -> f32 {
    let (along, across) = (post.dot(direction).abs(), post.perp_dot(direction).abs());
    if radius * along >= across * post.length() {
        return along + (radius * radius - across * across).max(0.0).sqrt();
    }
    radius * post.length() / across
}

/// The height of whatever the figure stands, kneels or lies on.
fn floor(physique: &Physique, pose: &Pose) -> f32 {
    let ankle = physique.skeleton.joints.legs[0].foot.y;
    let lowest = |leg: &Leg<Joint>| (leg.foot.position.y - ankle).min(leg.lower.position.y - physique.knee_radius);
    let seat = pose.joints.hips.position.y - physique.skeleton.hip_girth.y;
    pose.joints.legs.iter().map(lowest).fold(seat, f32::min).max(0.0)
}
