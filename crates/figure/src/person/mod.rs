//! A person as a skinned and dressed figure.
//!
//! A figure is modelled once, at rest, with each vertex tied to the bones that move it. Posing only moves those
//! vertices and draws the face.

mod body;
mod detail;
mod drape;
mod dresser;
mod eyes;
mod face;
mod garments;
mod glimpse;
mod hair;
mod hands;
mod hats;
mod head;
mod hood;
mod limbs;
mod mouth;
mod puppet;
mod shoes;
mod skinning;
mod spectacles;
mod trimmings;
mod whiskers;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use footlights_library::Library;
use footlights_mesh::{Drawing, Mesh, Model};
use footlights_world::Person;
use glam::Affine3A;

use crate::ghost;
use crate::rig::{Face, Pose, Skeleton};
use body::Physique;
pub use detail::Detail;
use drape::Drapery;
pub use dresser::Dresser;
use face::Likeness;
use garments::Outfit;
use head::{Head, Jaw};
pub use puppet::{Puppet, Skirts, Strut};
use skinning::{Form, Skin};

#[derive(Debug, Clone)]
pub struct Figure {
    name: String,
    physique: Physique,
    rest: Mesh,
    skin: Skin,
    drapery: Drapery,
    jaw: Jaw,
    likeness: Likeness,
    is_ghost: bool,
}

impl Figure {
    pub fn new(person: &Person, detail: Detail, library: &Library) -> Self {
        let outfit = Outfit::of(person, detail, library);
        let (physique, head) = (outfit.physique(&person.body), Head::of(person, detail));
        let mut form = Form::default();

        let flesh = form.mesh.add_material(body::skin_in(body::FLESH, person.features.skin.rgb()));
        garments::dress(&mut form, &physique, &outfit, flesh, library);
        let gloves = outfit.gloves().map(|gloves| form.mesh.add_material(gloves));
        hands::model(&mut form, &physique, gloves.unwrap_or(flesh));

        let first = form.mesh.vertices.len();
        let mut jaw_bound = head.model(&mut form.mesh, person.features.skin.rgb());
        if !outfit.is_hooded() {
            head.model_ears(&mut form.mesh, person.features.skin.rgb());
        }
        jaw_bound.extend(whiskers::beard(&mut form.mesh, &head, &person.hair, library));
        let jaw = Jaw::new(&form.mesh, jaw_bound, &head, physique.skeleton.head_radius);
        whiskers::moustache(&mut form.mesh, &head, &person.hair, library);
        hair::model(&mut form.mesh, &head, person, &outfit, library);
        hats::model(&mut form.mesh, &head, &outfit);
        head::mount(&mut form, first, &physique.skeleton);

        let drapery = Drapery::new(&form, &physique);
        let (mut rest, skin) = form.finish();
        if detail == Detail::Far {
            // Seams would blacken a figure whose limbs are two pixels wide.
            rest.materials.iter_mut().for_each(|material| material.ink.group = body::FLESH);
        }
        if person.ghost {
            ghost::blanch(&mut rest, physique.skeleton.joints.hips.y);
        }
        Self {
            name: person.name.clone(),
            physique,
            rest,
            skin,
            drapery,
            jaw,
            likeness: Likeness::of(person, &head),
            is_ghost: person.ghost,
        }
    }

    /// The skeleton that a figure of `person` would have, at a small part of the cost of modelling one.
    pub fn skeleton_of(person: &Person, library: &Library) -> Skeleton {
        Outfit::of(person, Detail::Full, library).physique(&person.body).skeleton
    }

    pub fn skeleton(&self) -> &Skeleton {
        &self.physique.skeleton
    }

    /// The figure in picture space, with its face as the model's drawing.
    pub fn pose(&self, pose: &Pose) -> Model {
        let (mesh, drawing) = (Arc::new(self.mesh_in(pose)), self.drawing(&pose.face));
        let mut model = Model { name: self.name.clone(), mesh, placement: Affine3A::IDENTITY, drawing };
        if self.is_ghost {
            let [left, right] = pose.joints.legs.map(|leg| leg.foot.position);
            ghost::veil(&mut model, left.midpoint(right), pose.joints.spine.position);
        }
        model
    }

    fn mesh_in(&self, pose: &Pose) -> Mesh {
        let mut mesh = self.rest.clone();
        self.jaw.open(&mut mesh.vertices, pose.face.expression.jaw);
        self.skin.deform(&mut mesh.vertices, self.skeleton(), pose);
        self.drapery.hang(&mut mesh.vertices, &self.physique, pose);
        mesh
    }

    fn drawing(&self, face: &Face) -> Drawing {
        let mut drawing = match self.physique.detail.is_rough() {
            true => glimpse::draw(&self.likeness, face),
            false => self.likeness.draw(face),
        };
        if self.is_ghost {
            ghost::blanch_drawing(&mut drawing);
        }
        drawing
    }
}
