//! A person as a skinned and dressed figure.
//!
//! A figure is modelled once, at rest, with each vertex tied to the bones that move it. Posing only moves those
//! vertices and draws the face.

mod body;
mod curve;
mod drape;
mod eyes;
mod face;
mod garments;
mod hair;
mod hands;
mod hats;
mod head;
mod limbs;
mod mouth;
mod shoes;
mod skinning;
mod trimmings;
mod whiskers;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use footlights_library::Library;
use footlights_mesh::{Mesh, Model};
use footlights_world::Person;
use glam::Affine3A;

use crate::rig::{Pose, Skeleton};
use body::Physique;
use drape::Drapery;
use face::Likeness;
use garments::Outfit;
use head::{Head, Jaw};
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
}

impl Figure {
    pub fn new(person: &Person, library: &Library) -> Self {
        let mut physique = Physique::of(&person.body);
        let outfit = Outfit::of(person, library);
        physique.skeleton.flare = outfit.layers.last().map_or(0.0, |layer| layer.fit.flare) * physique.scale;
        let head = Head::of(person);
        let mut form = Form::default();

        let flesh = form.mesh.add_material(body::skin_in(body::FLESH, person.features.skin.rgb()));
        garments::dress(&mut form, &physique, &outfit, flesh, library);
        hands::model(&mut form, &physique.skeleton, flesh);

        let first = form.mesh.vertices.len();
        let mut jaw_bound = head.model(&mut form.mesh, person.features.skin.rgb());
        jaw_bound.extend(whiskers::beard(&mut form.mesh, &head, &person.hair));
        let jaw = Jaw::new(&form.mesh, jaw_bound, &head, physique.skeleton.head_radius);
        whiskers::moustache(&mut form.mesh, &head, &person.hair);
        hair::model(&mut form.mesh, &head, person, outfit.hat().map(|(hat, _)| hat), library);
        hats::model(&mut form.mesh, &head, &outfit);
        head::mount(&mut form, first, &physique.skeleton);

        let drapery = Drapery::new(&form, &physique);
        let (rest, skin) = form.finish();
        Self { name: person.name.clone(), physique, rest, skin, drapery, jaw, likeness: Likeness::of(person, &head) }
    }

    pub fn skeleton(&self) -> &Skeleton {
        &self.physique.skeleton
    }

    /// The figure in picture space, with its face as the model's drawing.
    pub fn pose(&self, pose: &Pose) -> Model {
        let mut mesh = self.rest.clone();
        self.jaw.open(&mut mesh.vertices, pose.face.expression.jaw);
        self.skin.deform(&mut mesh.vertices, self.skeleton(), pose);
        self.drapery.hang(&mut mesh.vertices, &self.physique, pose);
        Model {
            name: self.name.clone(),
            mesh: Arc::new(mesh),
            placement: Affine3A::IDENTITY,
            drawing: self.likeness.draw(&pose.face),
        }
    }
}
