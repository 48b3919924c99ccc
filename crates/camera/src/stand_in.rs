//! Gerber's blocking geometry: a person as a few simple solids.

use footlights_figure::rig::{Joint, Pose, Skeleton};
use footlights_world::{PersonId, Posture, Spot, Time, Tracks, to_stage};
use glam::Vec3;

/// A person at one moment: a ball for the head and hair, and a few rods for the rest.
#[derive(Debug, Clone, Copy)]
pub(crate) struct StandIn {
    pub who: PersonId,
    pub head: Spot,
    pub head_radius: f32,
    /// The way that the face is turned.
    pub looking: Spot,
    /// The floor under the feet.
    pub feet: Spot,
    /// How tall they would be, standing.
    pub height: f32,
    pub radius: f32,
    /// That of all that is on the head, with any hat.
    pub brim: f32,
    /// Left, then right.
    pub hands: [Spot; 2],
    /// What they hold that stands up from the hand, such as a sword.
    pub blade: Option<[Spot; 2]>,
    /// The trunk, the legs, the arms and the forearms, each with its radius.
    rods: [([Spot; 2], f32); 6],
}

impl StandIn {
    /// From where they stand and look alone. `None` for someone who is off stage.
    pub fn of(who: PersonId, tracks: &Tracks, time: Time) -> Option<Self> {
        let (stance, body) = (tracks.stance(who, time)?, &tracks.scene().company[who.0].body);
        let reach = match stance.posture {
            _ if body.beast.is_some() => -body.overhang() - body.radius(),
            Posture::Lying { .. } => body.hip_height(),
            Posture::Sitting { .. } => body.hip_height() / 2.0,
            Posture::Standing | Posture::Kneeling => 0.0,
        };
        let perched = body.beast.map_or(0.0, |_| stance.posture.height());
        // A head takes only part of a turn; the eyes do the rest.
        let looking = stance.facing.lerp(tracks.looking(who, time)?, 0.5);
        let (head, feet) = (tracks.head(who, time)?, stance.at + (stance.facing.direction() * reach).extend(perched));
        let radius = body.radius() * 1.25;
        Some(Self {
            who,
            head,
            // Hair adds a little to a head, and ears and a muzzle add more.
            head_radius: body.head_radius() * if body.beast.is_some() { 2.2 } else { 1.25 },
            looking: looking.direction().extend(0.0),
            feet,
            // An animal's head is large for its height, and is given as much room as a person's.
            height: body.beast.map_or(body.height, |_| body.height.max(body.head_radius() * 11.0)),
            radius,
            brim: body.head_radius() * 1.25,
            blade: None,
            hands: [head.lerp(feet, 0.4); 2],
            rods: [([head.lerp(feet, 0.28), head.lerp(feet, 0.8)], radius); 6],
        })
    }

    pub fn in_a_hat(self) -> Self {
        Self { brim: self.head_radius * 1.4, ..self }
    }

    pub fn posed(self, pose: &Pose, skeleton: &Skeleton) -> Self {
        let (bones, at) = (&pose.joints, |joint: Joint| to_stage(joint.position));
        let head = to_stage(bones.head.position + bones.head.rotation * (skeleton.head_centre - skeleton.joints.head));
        let ankles = at(bones.legs[0].foot).midpoint(at(bones.legs[1].foot));
        let tips = bones.arms.map(|arm| to_stage(arm.hand.position - arm.hand.rotation * Vec3::Y * 0.1));
        let ([left, right], limb) = (bones.arms, skeleton.arm_radius * 1.4);
        let rods = [
            ([at(bones.chest), at(bones.hips)], skeleton.chest_girth.x * 1.3),
            ([at(bones.hips), ankles], skeleton.hip_girth.x * 1.35),
            ([at(left.upper), at(left.lower)], limb),
            ([at(right.upper), at(right.lower)], limb),
            ([at(left.lower), tips[0]], limb),
            ([at(right.lower), tips[1]], limb),
        ];
        Self { head, looking: to_stage(bones.head.rotation * Vec3::Z), hands: tips, rods, ..self }
    }

    /// From 0 to 1, how much of a ball at `spot` this person hides from `eye`.
    pub fn hides(&self, eye: Spot, spot: Spot, radius: f32) -> f32 {
        let middle = self.head.midpoint(self.feet);
        if nearest_to_origin([eye - middle, spot - middle]).1.length() > self.height * 0.8 + radius {
            return 0.0;
        }
        let solids = self.rods.into_iter().chain([self.head_rod()]);
        solids.map(|rod| hidden_by(rod, eye, spot, radius)).fold(self.bars(eye, spot, radius), f32::max)
    }

    /// The same for what they hold, which can hide their own face.
    pub fn bars(&self, eye: Spot, spot: Spot, radius: f32) -> f32 {
        self.blade.map_or(0.0, |blade| hidden_by((blade, 0.04), eye, spot, radius))
    }

    /// The same for their head and trunk, which are all that can hide what they hold.
    pub fn masks(&self, eye: Spot, spot: Spot, radius: f32) -> f32 {
        let solids = [self.rods[0], self.head_rod()];
        solids.map(|rod| hidden_by(rod, eye, spot, radius)).into_iter().fold(0.0, f32::max)
    }

    /// How far a spot is from them.
    pub fn distance(&self, spot: Spot) -> f32 {
        let solids = self.rods.into_iter().chain([self.head_rod()]);
        solids
            .map(|(ends, radius)| nearest_to_origin(ends.map(|end| end - spot)).1.length() - radius)
            .fold(f32::MAX, f32::min)
    }

    /// The head with all that is on it, as a rod of no length.
    fn head_rod(&self) -> ([Spot; 2], f32) {
        ([self.head; 2], self.brim.max(self.head_radius))
    }
}

fn hidden_by((ends, thickness): ([Spot; 2], f32), eye: Spot, spot: Spot, radius: f32) -> f32 {
    let (along, length) = (spot - eye).normalize_and_length();
    let depths = ends.map(|end| (end - eye).dot(along));
    let (share, aside) = nearest_to_origin([0, 1].map(|end| ends[end] - eye - along * depths[end]));
    let depth = depths[0] + (depths[1] - depths[0]) * share;
    if depth < 0.0 || depth > length {
        return 0.0;
    }
    let cone = radius * depth / length;
    ((thickness + cone - aside.length()) / (2.0 * cone + 1e-3)).clamp(0.0, 1.0)
}

/// The point of a rod that is nearest to the origin, with how far along it that is.
fn nearest_to_origin([from, to]: [Vec3; 2]) -> (f32, Vec3) {
    let share = (-from.dot(to - from) / from.distance_squared(to).max(1e-9)).clamp(0.0, 1.0);
    (share, from.lerp(to, share))
}
