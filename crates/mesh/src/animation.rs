//! A whole stretch of time as a tree of things that move, which is how other programs take it.

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3, Vec4};

use crate::{Curve, Drawing, Mesh};

#[derive(Debug, Clone, Default)]
pub struct Node {
    pub name: String,
    /// Within its parent.
    pub travel: Travel,
    pub role: Role,
    pub children: Vec<Node>,
}

#[derive(Debug, Clone, Default)]
pub enum Role {
    #[default]
    Holder,
    /// The bones under it move the tied forms under it.
    Rig,
    /// At `rest` it is not turned.
    Bone { index: u8, rest: Vec3 },
    /// There is a weight, from -1 to 1, for each of the form's targets.
    Model { form: Arc<Form>, weights: Curve<Vec<f32>> },
    /// It has a [`Lens`](crate::Lens)'s axes and field, and is `live` for the seconds that a film is seen through it.
    Camera { field: Curve<f32>, aspect: f32, live: Range<f32> },
}

/// A mesh, and the ways in which it can change. Each list is empty, or has an entry for each vertex.
#[derive(Debug, Clone, Default)]
pub struct Form {
    pub mesh: Mesh,
    pub drawing: Drawing,
    /// Colours and opacities, which take the place of the materials'. Later triangles are painted over earlier ones.
    pub tints: Vec<Vec4>,
    /// Different bones, with shares that add up to 1.
    pub ties: Vec<[(u8, f32); 4]>,
    pub targets: Vec<Target>,
}

/// What is added to the vertices of a form at a weight of 1.
#[derive(Debug, Clone, Default)]
pub struct Target {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
}

/// Where something is through time. A curve with no keys leaves it be.
#[derive(Debug, Clone, Default)]
pub struct Travel {
    pub position: Curve<Vec3>,
    pub rotation: Curve<Quat>,
    pub scale: Curve<Vec3>,
    is_hidden: bool,
}

impl Node {
    pub fn new(name: impl Into<String>, travel: Travel, role: Role) -> Self {
        Self { name: name.into(), travel: travel.thinned(1.0), role, children: Vec::new() }
    }
}

impl Role {
    /// A mesh that keeps its shape.
    pub fn rigid(mesh: Mesh) -> Self {
        Self::Model { form: Arc::new(Form { mesh, ..Form::default() }), weights: Curve::default() }
    }
}

impl Travel {
    /// The scale of what is not to be seen. Nothing else hides it in every program, and some divide by it.
    const HIDDEN: Vec3 = Vec3::splat(1e-4);
    /// How far keys may be out: in metres, radians and shares.
    const TOLERANCES: [f32; 3] = [0.0005, 0.004, 0.005];

    /// Goes smoothly to a placement, or else at once if it was hidden.
    pub fn go(&mut self, time: f32, placement: Affine3A) {
        if self.is_hidden {
            return self.cut(time, placement);
        }
        let (scale, rotation, position) = self.parts_of(placement);
        self.position.push(time, position);
        self.rotation.push(time, rotation);
        self.scale.push(time, scale);
    }

    pub fn cut(&mut self, time: f32, placement: Affine3A) {
        let (scale, rotation, position) = self.parts_of(placement);
        self.position.jump(time, position);
        self.rotation.jump(time, rotation);
        self.scale.jump(time, scale);
        self.is_hidden = false;
    }

    pub fn hide(&mut self, time: f32) {
        if !std::mem::replace(&mut self.is_hidden, true) {
            self.scale.jump(time, Self::HIDDEN);
        }
    }

    /// Of the two quaternions for its turn, it has the one that is nearer to the last.
    fn parts_of(&self, placement: Affine3A) -> (Vec3, Quat, Vec3) {
        let (scale, rotation, position) = placement.to_scale_rotation_translation();
        let is_flipped = self.rotation.keys().last().is_some_and(|(_, last)| last.dot(rotation) < 0.0);
        (scale, if is_flipped { -rotation } else { rotation }.normalize(), position)
    }

    /// Without the keys that can be spared, if it may be out by `roughness` times as much as usual.
    pub fn thinned(self, roughness: f32) -> Self {
        let [metres, radians, share] = Self::TOLERANCES.map(|tolerance| tolerance * roughness);
        let (position, rotation) = (self.position.thinned(metres), self.rotation.thinned(radians));
        Self { position, rotation, scale: self.scale.thinned(share), ..self }
    }
}

/// From its placement at each time, or `None` while it is not to be seen.
impl FromIterator<(f32, Option<Affine3A>)> for Travel {
    fn from_iter<I: IntoIterator<Item = (f32, Option<Affine3A>)>>(placements: I) -> Self {
        let mut travel = Self::default();
        for (time, placement) in placements {
            match placement {
                Some(placement) => travel.go(time, placement),
                None => travel.hide(time),
            }
        }
        travel
    }
}
