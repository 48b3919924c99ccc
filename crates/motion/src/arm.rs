//! Fits arm poses to a body, blends them, and keeps the result clear of the trunk and head.
//!
//! The work is done in *arm space*: that of the chest, mirrored for the right arm so that every arm is a left one.

use std::f32::consts::{PI, TAU};

use footlights_figure::rig::{Arm, Bones, HandShape, Joint, SIDES, Skeleton};
use footlights_library::Library;
use footlights_library::skill::{ArmPose, Landmark, PartialPose};
use glam::{FloatExt, Quat, Vec2, Vec3, Vec3Swizzles};

use crate::aim::Aim;
use crate::limb::{Bent, Limb};
use crate::timeline::{ease, ramp};
use crate::trunk::{child, soft_min};

/// From the wrist of a hand at rest to the hollow of its palm, where things are held.
pub fn palm_offset(skeleton: &Skeleton, side: f32) -> Vec3 {
    Vec3::new(-0.2 * side, -0.55, 0.0) * skeleton.hand_length
}

/// The arm pose that `pose`, or the pose that it is like, names for the leading hand or for the other.
pub fn arm_named_by<'p>(pose: &'p PartialPose, leading: bool, library: &'p Library) -> Option<&'p str> {
    pose.arm(leading).or_else(|| library.pose.get(pose.like.as_ref()?)?.arm(leading))
}

/// An arm pose as fitted to one body. Any blend of two is a pose that an arm can take.
#[derive(Debug, Clone, Copy, Default)]
pub struct Fitted {
    /// Where the wrist is: radians round the trunk from the front, distance from its axis, and height. So a hand goes
    /// round the body from one pose to another, and in an arc.
    orbit: Vec3,
    /// Radians that the elbow is swung out.
    elbow: f32,
    /// The hand against the forearm: a bend about `x` and `z`, and a twist about `y`, in radians.
    wrist: Vec3,
    pub fingers: HandShape,
    /// How a thing in the hand is turned, in degrees: its tip, tilt and swing.
    pub bearing: Vec3,
}

impl Fitted {
    pub fn lerp(&self, other: &Self, share: f32) -> Self {
        let curl = std::array::from_fn(|finger| self.fingers.curl[finger].lerp(other.fingers.curl[finger], share));
        Self {
            orbit: self.orbit.lerp(other.orbit, share),
            elbow: self.elbow.lerp(other.elbow, share),
            wrist: self.wrist.lerp(other.wrist, share),
            fingers: HandShape { curl, spread: self.fingers.spread.lerp(other.fingers.spread, share) },
            bearing: self.bearing.lerp(other.bearing, share),
        }
    }

    /// On the way to `other`, with the arm leading and the hand following through.
    pub fn towards(&self, other: &Self, share: f32) -> Self {
        let arm = self.lerp(other, share);
        // A hand that is raised or lowered far goes by way of the front, elbow down, and not through the armpit.
        let detour = 4.0 * share * (1.0 - share) * ramp((other.orbit.z - self.orbit.z).abs(), 0.25, 0.6);
        let orbit = arm.orbit * Vec3::new(1.0 - 0.4 * detour, 1.0 + 0.5 * detour, 1.0);
        Self { orbit, elbow: arm.elbow * (1.0 - 0.7 * detour), ..self.lerp(other, share.lerp(share * share, 0.6)) }
    }
}

/// One arm of a body whose trunk and legs are in place.
pub struct Fitter<'a> {
    skeleton: &'a Skeleton,
    library: &'a Library,
    bones: &'a Bones<Joint>,
    /// The way that the body faces, without its lean.
    upright: Quat,
    index: usize,
    limb: Limb,
    /// In arm space.
    shoulder: Vec3,
    /// The palm of the other hand, and the turn of a thing in it, once that arm is in place.
    pub held: Option<(Vec3, Quat)>,
}

impl<'a> Fitter<'a> {
    /// Radians that a wrist can bend, and can twist the palm back and forward.
    const MOST_BEND: f32 = 1.15;
    const TWIST: [f32; 2] = [-2.9, 1.9];
    /// The length of an arm for two who must agree on it, in metres.
    const ANY_ARM: f32 = 0.55;

    pub fn new(
        skeleton: &'a Skeleton,
        library: &'a Library,
        bones: &'a Bones<Joint>,
        upright: Quat,
        index: usize,
    ) -> Self {
        let limb = Limb::arm(skeleton);
        let mut fitter = Self { skeleton, library, bones, upright, index, limb, shoulder: Vec3::ZERO, held: None };
        fitter.shoulder = fitter.local(fitter.shoulder_joint());
        fitter
    }

    /// The arm pose called `name`, with the hand moved from its place by `nudge` metres. There is none if the library
    /// lacks it, or if it needs a target and has none.
    pub fn fit(&self, name: &str, aim: Option<&Aim>, nudge: Vec3) -> Option<Fitted> {
        self.fit_pose(self.library.arm.get(name)?, aim, nudge)
    }

    /// The arm that a key has for the leading hand or for the other, as [`Fitter::fit`] gives it.
    pub fn fit_key(&self, key: &PartialPose, leading: bool, aim: Option<&Aim>, nudge: Vec3) -> Option<Fitted> {
        let pose = self.library.arm.get(arm_named_by(key, leading, self.library)?)?;
        let (.., unit) = self.landmark(pose.from, aim)?;
        self.fit_pose(pose, aim, nudge + key.nudge_of(leading) * unit)
    }

    fn fit_pose(&self, pose: &ArmPose, aim: Option<&Aim>, nudge: Vec3) -> Option<Fitted> {
        let (origin, turned, unit) = self.landmark(pose.from, aim)?;
        let direction = |way: Vec3| self.mirror(self.bones.chest.rotation.inverse() * turned * self.mirror(way));
        let palm = self.local(origin) + direction(pose.at * unit + nudge);
        // A hand that is sent far beyond its reach would get as far as it can all at once.
        let palm = self.shoulder + (palm - self.shoulder).clamp_length_max(1.35 * self.limb.length());
        let (wrist_at, wrist) = self.reach(pose, palm, direction(pose.palm), pose.along.map(direction));

        // The cut in the angle is behind the other shoulder, where no hand goes.
        let round = (wrist_at.x.atan2(wrist_at.z) + 0.65 * PI).rem_euclid(TAU) - 0.65 * PI;
        let fingers = self.library.fingers.get(&pose.fingers);
        Some(Fitted {
            orbit: Vec3::new(round, wrist_at.xz().length(), wrist_at.y),
            elbow: pose.elbow.to_radians(),
            wrist,
            fingers: fingers.map(|shape| HandShape { curl: shape.curl, spread: shape.spread }).unwrap_or_default(),
            bearing: Vec3::new(pose.tip, pose.tilt, pose.swing),
        })
    }

    /// The joints of the arm.
    pub fn place(&self, fitted: &Fitted) -> Arm<Joint> {
        let [round, distance, height] = fitted.orbit.to_array();
        let wrist = self.clear(Vec3::new(round.sin() * distance, height, round.cos() * distance));
        let hand = self.bend(self.limb, wrist, fitted.elbow).lower * wrist_rotation(fitted.wrist);
        let palm = wrist + hand * palm_offset(self.skeleton, 1.0).with_x(0.0);
        let bent = self.bend(self.limb, wrist + self.clear(palm) - palm, fitted.elbow);

        let (chest, side) = (self.bones.chest, SIDES[self.index]);
        let joint = |offset: Vec3, turn: Quat| {
            child(
                chest,
                self.mirror(self.shoulder + offset),
                Quat::from_xyzw(turn.x, turn.y * side, turn.z * side, turn.w),
            )
        };
        Arm {
            shoulder: self.bones.arms[self.index].shoulder,
            upper: joint(Vec3::ZERO, bent.upper),
            lower: joint(bent.middle, bent.lower),
            hand: joint(bent.end, bent.lower * wrist_rotation(fitted.wrist)),
        }
    }

    /// Where a landmark is, how it has turned, and the length that offsets from it are measured in.
    fn landmark(&self, landmark: Landmark, aim: Option<&Aim>) -> Option<(Vec3, Quat, f32)> {
        let (skeleton, bones, side) = (self.skeleton, self.bones, SIDES[self.index]);
        let length = self.limb.length() - palm_offset(skeleton, side).y;
        let on =
            |bone: Joint, offset: Vec3| (bone.position + bone.rotation * self.mirror(offset), bone.rotation, length);
        let facing = |spot: Vec3| {
            let way = spot - bones.hips.position;
            Quat::from_rotation_y(way.x.atan2(way.z))
        };
        Some(match landmark {
            Landmark::Plumb => (self.shoulder_joint(), self.upright, length),
            Landmark::Shoulder => (self.shoulder_joint(), bones.chest.rotation, length),
            Landmark::Breast => on(bones.chest, Vec3::new(0.0, 0.1 * length, skeleton.chest_girth.y)),
            Landmark::Belly => on(bones.spine, Vec3::Z * skeleton.waist_girth.y.max(skeleton.hip_girth.y)),
            Landmark::Hip => on(bones.hips, Vec3::X * skeleton.hip_girth.x.max(skeleton.waist_girth.x)),
            Landmark::Back => on(bones.hips, Vec3::NEG_Z * skeleton.hip_girth.y),
            Landmark::Thigh => {
                let leg = bones.legs[self.index];
                let top = leg.upper.rotation * Vec3::Z * skeleton.hip_girth.x * 0.52;
                (leg.upper.position.midpoint(leg.lower.position) + top, self.upright, length)
            }
            Landmark::Face => {
                let (centre, turned, _) = on(bones.head, skeleton.head_centre - skeleton.joints.head);
                (centre, turned, skeleton.head_radius)
            }
            Landmark::Held => (self.held?.0, self.held?.1, length),
            Landmark::Aim => {
                let way = aim?.within_sweep(self.shoulder_joint(), self.upright, side);
                (self.shoulder_joint(), self.upright * way, length)
            }
            Landmark::Target => (aim?.spot, facing(aim?.spot), length),
            Landmark::Between => (aim?.between, facing(aim?.centre), Self::ANY_ARM),
            Landmark::Cheek => (aim?.cheek, facing(aim?.centre), skeleton.head_radius),
            Landmark::Partner => (aim?.centre, facing(aim?.centre), length),
        })
    }

    /// Where the wrist must be, and how it must turn, for the palm to be at `palm`.
    fn reach(&self, pose: &ArmPose, palm: Vec3, facing: Vec3, along: Option<Vec3>) -> (Vec3, Vec3) {
        let (offset, elbow) = (palm_offset(self.skeleton, 1.0), pose.elbow.to_radians());
        // With a straight wrist, forearm and hand are one bone. That is close enough to start from.
        let with_hand = Limb { lower: self.limb.lower - offset.y, ..self.limb };
        let mut forearm = self.bend(with_hand, palm + facing.normalize_or_zero() * offset.x, elbow).lower;
        let mut solve = || {
            let wrist = Self::wrist(forearm.inverse() * facing, along.map(|along| forearm.inverse() * along));
            let at = palm - forearm * wrist_rotation(wrist) * offset;
            forearm = self.bend(self.limb, at, elbow).lower;
            (at, wrist)
        };
        if along.is_some() {
            solve();
            solve();
        }
        solve()
    }

    /// The turn of a wrist that comes nearest to directions given in the space of its forearm.
    fn wrist(facing: Vec3, along: Option<Vec3>) -> Vec3 {
        let bend = along.and_then(Vec3::try_normalize).map_or(Vec3::ZERO, |along| {
            Quat::from_rotation_arc(Vec3::NEG_Y, along).to_scaled_axis().clamp_length_max(Self::MOST_BEND)
        });
        let facing = Quat::from_scaled_axis(-bend) * facing;
        let cut = (Self::TWIST[0] + TAU + Self::TWIST[1]) / 2.0;
        let twist = cut - (cut - facing.z.atan2(-facing.x)).rem_euclid(TAU);
        bend.with_y(twist.clamp(Self::TWIST[0], Self::TWIST[1]))
    }

    /// The elbow hangs down and back, and swings out further than `elbow` if it would be in the trunk.
    fn bend(&self, limb: Limb, goal: Vec3, elbow: f32) -> Bent {
        let way = goal - self.shoulder;
        let along = way.normalize_or(Vec3::NEG_Y);
        // An arm that runs out of reach slows before it stops.
        let way = along * soft_min(way.length(), limb.length(), limb.length() * 0.06);
        let hinge = Quat::from_rotation_arc(Vec3::new(0.0, -0.6, 0.8), along) * Vec3::X;
        let swung = |elbow: f32| limb.bend(way, Quat::from_axis_angle(along, elbow) * hinge, -1.0);
        let middle = self.shoulder + swung(elbow).middle;
        let sunk = self.outside_trunk(middle, self.skeleton.arm_radius * 0.7).distance(middle);
        swung(elbow + 1.2 * ease(sunk / (0.5 * limb.upper)))
    }

    fn clear(&self, point: Vec3) -> Vec3 {
        let skeleton = self.skeleton;
        let point = self.outside_trunk(point, skeleton.hand_length * 0.16);
        let head =
            self.local(child(self.bones.head, skeleton.head_centre - skeleton.joints.head, Quat::IDENTITY).position);
        let from_head = point - head;
        head + from_head.normalize_or(Vec3::Z) * from_head.length().max(skeleton.head_radius * 1.04)
    }

    /// The trunk is taken as a stack of ellipses, which dwindle above the shoulders and below the hips.
    fn outside_trunk(&self, point: Vec3, margin: f32) -> Vec3 {
        let skeleton = self.skeleton;
        let (hips, waist) = (self.local(self.bones.hips.position), self.local(self.bones.spine.position));
        let (low, high) = (ramp(point.y, waist.y, hips.y), ramp(point.y, waist.y, 0.0));
        let centre = waist.lerp(hips, low).lerp(Vec3::ZERO, high).xz();
        let girth = skeleton.waist_girth.lerp(skeleton.hip_girth, low).lerp(skeleton.chest_girth, high);
        let beyond = (point.y - self.shoulder.y).max(hips.y - 0.3 * self.limb.length() - point.y);
        // A skirt springs from the hips, and spreads as it falls.
        let skirt = skeleton.flare * (0.1 * low + 1.4 * (hips.y - point.y).max(0.0) / skeleton.joints.hips.y);
        let girth = (girth + margin + skirt) * (1.0 - ease(beyond / (0.5 * self.limb.length())));
        let depth = ((point.xz() - centre) / girth.max(Vec2::splat(1e-4))).length();
        let outside = centre + (point.xz() - centre) / depth.clamp(0.2, 1.0);
        Vec3::new(outside.x, point.y, outside.y)
    }

    fn shoulder_joint(&self) -> Vec3 {
        let rest = self.skeleton.joints.arms[self.index];
        child(self.bones.arms[self.index].shoulder, rest.upper - rest.shoulder, Quat::IDENTITY).position
    }

    fn local(&self, point: Vec3) -> Vec3 {
        self.mirror(self.bones.chest.rotation.inverse() * (point - self.bones.chest.position))
    }

    fn mirror(&self, way: Vec3) -> Vec3 {
        way.with_x(way.x * SIDES[self.index])
    }
}

fn wrist_rotation(wrist: Vec3) -> Quat {
    Quat::from_scaled_axis(wrist.with_y(0.0)) * Quat::from_rotation_y(wrist.y)
}
