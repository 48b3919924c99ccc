//! Ties vertices to bones, and moves them with a pose.
//!
//! Bones are blended as dual quaternions, so that elbows and twisted forearms keep their volume. That is dear, but
//! a figure has only a few hundred different blends: each is worked out once, and a vertex costs one matrix.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::ops::Range;

use footlights_mesh::{Mesh, Vertex};
use glam::{Affine3A, Quat, Vec3};

use super::hands;
use crate::rig::{Bones, Joint, Pose, Skeleton};

/// A side is 0 for the left and 1 for the right.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bone {
    Hips,
    Spine,
    Chest,
    Neck,
    Head,
    Shoulder(usize),
    UpperArm(usize),
    Forearm(usize),
    /// The forearm, turned about its length as far as the hand is.
    Wrist(usize),
    Hand(usize),
    Finger {
        side: usize,
        digit: usize,
        joint: usize,
    },
    Thigh(usize),
    Shin(usize),
    Foot(usize),
}

/// What moves a vertex.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tie {
    /// Two bones, and the share of the second in [`Tie::WHOLE`]ths.
    Bones(Bone, Bone, u8),
    /// It hangs round the legs, and [`Drapery`](super::drape::Drapery) places it.
    /// It keeps this many millimetres of its slack, to stay outside the layers beneath.
    Draped(u8),
}

impl Tie {
    pub const WHOLE: u8 = 48;

    pub fn to(bone: Bone) -> Self {
        Self::Bones(bone, bone, 0)
    }

    pub fn between(from: Bone, to: Bone, share: f32) -> Self {
        match (share * f32::from(Self::WHOLE)).round() as u8 {
            0 => Self::to(from),
            Self::WHOLE.. => Self::to(to),
            share => Self::Bones(from, to, share),
        }
    }
}

/// A figure at rest, while it is being modelled.
#[derive(Debug, Default)]
pub struct Form {
    pub mesh: Mesh,
    pub ties: Vec<Tie>,
}

impl Form {
    /// Ties each of `vertices` according to where it is.
    pub fn tie(&mut self, vertices: Range<usize>, tie: impl Fn(Vec3) -> Tie) {
        self.ties.resize(self.mesh.vertices.len(), Tie::to(Bone::Hips));
        for index in vertices {
            self.ties[index] = tie(self.mesh.vertices[index].position);
        }
    }

    /// Removes those triangles from `first_triangle` on that have no corner to be seen. `unseen` starts at `first_vertex`.
    pub fn drop_unseen(&mut self, first_triangle: usize, first_vertex: usize, unseen: &[bool]) {
        let mut triangles = self.mesh.triangles.split_off(first_triangle);
        triangles.retain(|triangle| !triangle.corners.iter().all(|&corner| unseen[corner as usize - first_vertex]));
        self.mesh.triangles.extend(triangles);
    }

    pub fn finish(self) -> (Mesh, Skin) {
        let mut skin = Skin::default();
        let mut known = BTreeMap::new();
        for tie in self.ties {
            let index = *known.entry(tie).or_insert_with(|| {
                skin.ties.push(tie);
                skin.ties.len() as u16 - 1
            });
            skin.tie_of_vertex.push(index);
        }
        (self.mesh, skin)
    }
}

#[derive(Debug, Clone, Default)]
pub struct Skin {
    ties: Vec<Tie>,
    tie_of_vertex: Vec<u16>,
}

impl Skin {
    pub fn tie_of(&self, vertex: usize) -> Tie {
        self.ties[usize::from(self.tie_of_vertex[vertex])]
    }

    /// Moves vertices from rest into `pose`. Draped ones stay as they are.
    pub fn deform(&self, vertices: &mut [Vertex], skeleton: &Skeleton, pose: &Pose) {
        let motion = motions(skeleton, pose);
        let matrix = |tie: &Tie| match *tie {
            Tie::Bones(bone, _, 0) => motion(bone).matrix(),
            Tie::Bones(from, to, share) => {
                motion(from).blend(motion(to), f32::from(share) / f32::from(Tie::WHOLE)).matrix()
            }
            Tie::Draped(_) => Affine3A::IDENTITY,
        };
        let matrices: Vec<_> = self.ties.iter().map(matrix).collect();
        for (vertex, &tie) in vertices.iter_mut().zip(&self.tie_of_vertex) {
            let matrix = &matrices[usize::from(tie)];
            vertex.position = matrix.transform_point3(vertex.position);
            vertex.normal = matrix.transform_vector3(vertex.normal);
        }
    }
}

/// How each bone has moved from rest.
pub fn motions(skeleton: &Skeleton, pose: &Pose) -> impl Fn(Bone) -> Motion {
    // Not every figure has fingers.
    let digits = LazyCell::new(|| [0, 1].map(|side| hands::bend(skeleton, side, &pose.hands[side])));
    move |bone| match bone {
        Bone::Finger { side, digit, joint } => {
            motion_of(bone, &skeleton.joints, &pose.joints).after(digits[side][digit][joint])
        }
        _ => motion_of(bone, &skeleton.joints, &pose.joints),
    }
}

/// A finger has only that of its hand.
fn motion_of(bone: Bone, rest: &Bones<Vec3>, posed: &Bones<Joint>) -> Motion {
    let moved =
        |rest: Vec3, joint: Joint| Motion { turn: joint.rotation, shift: joint.position - joint.rotation * rest };
    match bone {
        Bone::Hips => moved(rest.hips, posed.hips),
        Bone::Spine => moved(rest.spine, posed.spine),
        Bone::Chest => moved(rest.chest, posed.chest),
        Bone::Neck => moved(rest.neck, posed.neck),
        Bone::Head => moved(rest.head, posed.head),
        Bone::Shoulder(side) => moved(rest.arms[side].shoulder, posed.arms[side].shoulder),
        Bone::UpperArm(side) => moved(rest.arms[side].upper, posed.arms[side].upper),
        Bone::Forearm(side) => moved(rest.arms[side].lower, posed.arms[side].lower),
        Bone::Wrist(side) => {
            let (forearm, hand) = (posed.arms[side].lower, posed.arms[side].hand);
            let bend = forearm.rotation.inverse() * hand.rotation;
            let twist = Quat::from_rotation_y(2.0 * bend.y.atan2(bend.w));
            moved(rest.arms[side].lower, Joint { rotation: forearm.rotation * twist, ..forearm })
        }
        Bone::Hand(side) | Bone::Finger { side, .. } => moved(rest.arms[side].hand, posed.arms[side].hand),
        Bone::Thigh(side) => moved(rest.legs[side].upper, posed.legs[side].upper),
        Bone::Shin(side) => moved(rest.legs[side].lower, posed.legs[side].lower),
        Bone::Foot(side) => moved(rest.legs[side].foot, posed.legs[side].foot),
    }
}

/// A turn about the origin, and then a shift.
#[derive(Debug, Clone, Copy, Default)]
pub struct Motion {
    turn: Quat,
    shift: Vec3,
}

impl Motion {
    pub fn about(pivot: Vec3, turn: Quat) -> Self {
        Self { turn, shift: pivot - turn * pivot }
    }

    pub fn after(self, first: Self) -> Self {
        Self { turn: self.turn * first.turn, shift: self.turn * first.shift + self.shift }
    }

    fn blend(self, other: Self, share: f32) -> Self {
        let dual = |motion: Self| Quat::from_vec4(motion.shift.extend(0.0)) * motion.turn;
        let (own, others) = (1.0 - share, share.copysign(self.turn.dot(other.turn)));
        let real = self.turn * own + other.turn * others;
        let shift = ((dual(self) * own + dual(other) * others) * real.conjugate()).xyz() / real.length_squared();
        Self { turn: real.normalize(), shift }
    }

    pub fn matrix(self) -> Affine3A {
        Affine3A::from_rotation_translation(self.turn, self.shift)
    }
}
