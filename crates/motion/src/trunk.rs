//! Places the spine, head and legs.

use footlights_figure::rig::{Bones, Joint, Leg, SIDES, Skeleton};
use glam::{FloatExt, Quat, Vec3};

use crate::bearing::{Bearing, rotation};
use crate::feet::Foot;
use crate::limb::Limb;
use crate::support::Support;

/// How far a head can turn on the chest, in degrees: back and to the right, then forward and to the left.
const NECK: [Vec3; 2] = [Vec3::new(-38.0, -72.0, -25.0), Vec3::new(40.0, 72.0, 25.0)];

/// Degrees that a collar bone moves in a full shrug.
const SHRUG: f32 = 17.0;

/// Every joint but those of the arms below the collar bones.
pub fn place(skeleton: &Skeleton, support: &Support, feet: &[Foot; 2], bearing: &Bearing) -> Bones<Joint> {
    let rest = &skeleton.joints;
    let hips = hips(skeleton, support, feet, bearing);
    let half_bend = rotation(bearing.trunk / 2.0);
    let spine = child(hips, rest.spine - rest.hips, half_bend);
    let chest = child(spine, rest.chest - rest.spine, half_bend);
    let turn = rotation(bearing.head.clamp(NECK[0], NECK[1]));
    let neck = child(chest, rest.neck - rest.chest, Quat::IDENTITY.slerp(turn, 0.4));
    let head = Joint { rotation: chest.rotation * turn, ..child(neck, rest.head - rest.neck, Quat::IDENTITY) };

    let mut bones = Bones { hips, spine, chest, neck, head, ..Bones::default() };
    for (index, side) in SIDES.into_iter().enumerate() {
        let [raised, rounded] = (bearing.shoulders * SHRUG * side).to_array().map(f32::to_radians);
        let shrug = Quat::from_rotation_y(-rounded) * Quat::from_rotation_z(raised);
        bones.arms[index].shoulder = child(chest, rest.arms[index].shoulder - rest.chest, shrug);
        let hip = child(hips, rest.legs[index].upper - rest.hips, Quat::IDENTITY).position;
        bones.legs[index] = leg(Limb::leg(skeleton), hip, &feet[index], support);
    }
    bones
}

/// The joint that is `offset` from `parent` at rest, and has turned by `turn` against it.
pub fn child(parent: Joint, offset: Vec3, turn: Quat) -> Joint {
    Joint { position: parent.position + parent.rotation * offset, rotation: parent.rotation * turn }
}

/// The hips sink as far as they must for both feet to stay where they are put.
fn hips(skeleton: &Skeleton, support: &Support, feet: &[Foot; 2], bearing: &Bearing) -> Joint {
    let length = Limb::leg(skeleton).length();
    let turned = support.rotation() * rotation(bearing.pelvis);
    let wanted = support.hips + support.heading * bearing.hips * length * support.standing;
    let mut height = wanted.y;
    for (foot, leg) in feet.iter().zip(skeleton.joints.legs) {
        let joint = turned * (leg.upper - skeleton.joints.hips);
        let aside = soft_min((wanted + joint - foot.ankle).with_y(0.0).length(), length * 0.7, length * 0.1);
        let highest = foot.ankle.y + (length * length - aside * aside).sqrt() - joint.y;
        height = soft_min(height, highest + 0.12 * length * foot.swinging, 0.035 * length);
    }
    Joint { position: wanted.with_y(wanted.y.lerp(height, support.standing.powi(2))), rotation: turned }
}

fn leg(limb: Limb, hip: Vec3, foot: &Foot, support: &Support) -> Leg<Joint> {
    // A knee that bears weight points the way of its foot. The hinge swings with a leg that goes out sideways.
    let across =
        (support.heading * Vec3::X).lerp(Quat::from_rotation_y(foot.yaw) * Vec3::X, 0.2 + 0.5 * support.standing);
    let way = foot.ankle - hip;
    // A foot in the air is drawn up short, so that the knee unfolds as it lands and not before.
    let way =
        way.clamp_length_max(soft_min(way.length(), limb.length(), limb.length() * (0.001 + 0.25 * foot.swinging)));
    let ahead_and_down = support.heading * Vec3::new(0.0, -1.0, 0.4).normalize();
    let bent = limb.bend(way, Quat::from_rotation_arc(ahead_and_down, way.normalize_or(ahead_and_down)) * across, 1.0);
    Leg {
        upper: Joint { position: hip, rotation: bent.upper },
        lower: Joint { position: hip + bent.middle, rotation: bent.lower },
        foot: Joint { position: hip + bent.end, rotation: foot.rotation },
    }
}

/// The lesser of two values, with the corner rounded where they are within `blend` of each other.
pub fn soft_min(one: f32, other: f32, blend: f32) -> f32 {
    one.min(other) - (blend - (one - other).abs()).max(0.0).powi(2) / (4.0 * blend)
}
