//! An animal as a figure.
//!
//! Its head is modelled once. The rest is a few tubes, which are cheaper to model afresh in each pose than to skin.
//! Everything is in the spaces of [`footlights_library::animal`] until the whole is scaled and placed.

mod eyes;
mod head;
mod legs;

use std::sync::Arc;

use footlights_library::Library;
use footlights_library::animal::{Animal, Carriage};
use footlights_library::wardrobe::{Lobe, Paint};
use footlights_mesh::{Drawing, Material, MaterialId, Mesh, Model};
use footlights_world::Person;
use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

use crate::curve::{mix, spline};
use crate::dye::Dye;
use crate::mask::{Fitting, Mask};
use crate::rig::{Face, SIDES};
use crate::{ghost, lobe};
use head::Head;

/// The ink group of all that runs together with no line.
const HIDE: u8 = 1;

/// An animal at one moment.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct AnimalPose {
    /// From the floor under its middle to picture space, with no scale.
    pub placement: Affine3A,
    pub carriage: Carriage,
    /// How far the head is from where the carriage has it, in shares of the height, and how it is turned.
    pub crane: Vec3,
    pub head: Quat,
    /// Where the soles are in picture space: fore left, fore right, hind left and hind right.
    pub feet: [Vec3; 4],
    /// From -1, laid flat, to 1, pricked.
    pub ears: f32,
    /// How far the tail is swung to the left and lifted, in radians.
    pub tail: Vec2,
    /// From 0, folded, to 1, spread; and how far they are raised, in radians.
    pub wings: Vec2,
    pub face: Face,
}

#[derive(Debug, Clone)]
pub struct Creature<'a> {
    animal: &'a Animal,
    name: String,
    height: f32,
    coat: Dye,
    eyes: Vec3,
    is_ghost: bool,
    head: Head,
}

impl<'a> Creature<'a> {
    /// `None` unless the person is an animal that the library has.
    pub fn new(person: &Person, library: &'a Library) -> Option<Self> {
        let animal = library.animal.get(person.animal.as_ref()?)?;
        let coat = Dye { main: person.hair.colour.rgb(), trim: person.features.skin.rgb() };
        Some(Self {
            animal,
            name: person.name.clone(),
            height: person.body.height,
            coat,
            eyes: person.features.eyes.rgb(),
            is_ghost: person.ghost,
            head: Head::new(animal, coat),
        })
    }

    pub fn animal(&self) -> &'a Animal {
        self.animal
    }

    /// From the head's own space to picture space.
    pub fn head_in(&self, pose: &AnimalPose) -> Affine3A {
        pose.placement * Affine3A::from_scale(Vec3::splat(self.height)) * self.mounting(pose)
    }

    /// The figure in picture space, with its eyes as the model's drawing.
    pub fn pose(&self, pose: &AnimalPose) -> Model {
        let to_picture = pose.placement * Affine3A::from_scale(Vec3::splat(self.height));
        let mut mesh = self.head.pose(pose, self.mounting(pose));
        self.body(&mut mesh, pose);

        let chest = pose.carriage.chest.y;
        if self.is_ghost {
            ghost::blanch(&mut mesh, chest);
        }
        mesh.transform(0..mesh.vertices.len(), to_picture);
        let drawing = self.drawing(&pose.face);
        let mut model = Model { name: self.name.clone(), mesh: Arc::new(mesh), placement: Affine3A::IDENTITY, drawing };
        if self.is_ghost {
            ghost::veil(&mut model, to_picture.translation.into(), to_picture.transform_point3(Vec3::Y * chest));
        }
        model
    }

    /// The head in its own space. It has the same triangles in every pose.
    pub fn head_alone(&self, pose: &AnimalPose) -> Mesh {
        self.haunted(self.head.pose(pose, Affine3A::IDENTITY))
    }

    /// The same for all the rest, before it is placed.
    pub fn body_alone(&self, pose: &AnimalPose) -> Mesh {
        let mut mesh = Mesh::default();
        self.body(&mut mesh, pose);
        mesh.transform(0..mesh.vertices.len(), Affine3A::from_scale(Vec3::splat(self.height)));
        self.haunted(mesh)
    }

    /// The means to put eyes on [`Creature::head_alone`].
    pub fn mask(&self, pose: &AnimalPose) -> Mask<'_> {
        let fitting = Fitting { lift: 0.05, gap: 0.028, midline: f32::MIN };
        Mask::new(|face| self.drawing(face), [&self.head_alone(pose); 2], fitting)
    }

    pub fn drawing(&self, face: &Face) -> Drawing {
        let mut drawing = eyes::draw(&self.animal.eye, self.coat.main, self.eyes, face);
        if self.is_ghost {
            ghost::blanch_drawing(&mut drawing);
        }
        drawing
    }

    fn haunted(&self, mut part: Mesh) -> Mesh {
        if self.is_ghost {
            ghost::blanch(&mut part, 1.0);
            part.veil = Some(ghost::EVEN_VEIL);
        }
        part
    }

    fn body(&self, mesh: &mut Mesh, pose: &AnimalPose) {
        self.trunk(mesh, pose);
        self.neck(mesh, pose);
        self.tail(mesh, pose);
        let to_own = (pose.placement * Affine3A::from_scale(Vec3::splat(self.height))).inverse();
        legs::model(mesh, self.animal, self.coat, &pose.carriage, pose.feet.map(|foot| to_own.transform_point3(foot)));
    }

    fn mounting(&self, pose: &AnimalPose) -> Affine3A {
        let scale = Vec3::splat(self.animal.head_radius);
        Affine3A::from_scale_rotation_translation(scale, pose.head, on_midline(pose.carriage.head) + pose.crane)
    }

    fn trunk(&self, mesh: &mut Mesh, pose: &AnimalPose) {
        let Animal { girth, standing, markings, wings, .. } = self.animal;
        let (rump, chest) = (on_midline(pose.carriage.rump), on_midline(pose.carriage.chest));
        let along = (chest - rump).normalize_or(Vec3::Z);
        let hide = mesh.add_material(fur(self.coat, Paint::Main, false));
        let path = [rump - along * girth[0], chest + along * girth[2]];
        let shares = [girth[0], girth[0], girth[1], girth[2], girth[2]];
        lobe::tube(mesh, &path, |share| vec2(1.0, 0.92) * spline(&shares, share), Vec3::X, 22, hide);

        let first = mesh.vertices.len();
        for marking in markings {
            let material = paint(mesh, self.coat, marking);
            lobe::model(mesh, marking, lobe::FINEST, material);
        }
        if let Some(wings) = wings {
            self.wings(mesh, wings, pose.wings);
        }
        let turn = Quat::from_rotation_arc(on_midline(standing.chest - standing.rump).normalize_or(Vec3::Z), along);
        let from_standing = Affine3A::from_translation(-on_midline(standing.chest));
        mesh.transform(first..mesh.vertices.len(), Affine3A::from_rotation_translation(turn, chest) * from_standing);
    }

    fn wings(&self, mesh: &mut Mesh, [folded, spread]: &[Lobe; 2], beat: Vec2) {
        let Some(&shoulder) = spread.path.first() else { return };
        let raise = Quat::from_rotation_z(beat.y);
        let point = |(&shut, &open): (&Vec3, &Vec3)| mix(shut, shoulder + raise * (open - shoulder), beat.x);
        let wing = Lobe {
            path: folded.path.iter().zip(&spread.path).map(point).collect(),
            girth: mix(folded.girth, spread.girth, beat.x),
            flat: Some(mix(folded.flat.unwrap_or(Vec3::X), raise * spread.flat.unwrap_or(Vec3::Y), beat.x)),
            ..folded.clone()
        };
        let material = paint(mesh, self.coat, &wing);
        for side in SIDES {
            lobe::on_side(mesh, &wing, side, material);
        }
    }

    fn neck(&self, mesh: &mut Mesh, pose: &AnimalPose) {
        let Animal { neck: [low, high], mane, collar, .. } = *self.animal;
        let (chest, head) = (on_midline(pose.carriage.chest), Vec3::from(self.mounting(pose).translation));
        let along = (head - chest).normalize_or(Vec3::Y);
        let hide = mesh.add_material(fur(self.coat, Paint::Main, false));
        let path = [chest - along * low, head + along * high];
        lobe::tube(mesh, &path, |share| Vec2::splat(mix(low, high, share)) * vec2(1.0, 0.9), Vec3::X, 16, hide);

        if mane > 0.0 {
            let back = along.cross(Vec3::X).normalize_or(Vec3::Y);
            let crest =
                [chest + back * low, chest.midpoint(head) + back * (low + high) * 0.6, head + (back + along) * high];
            let hair = mesh.add_material(fur(self.coat, Paint::Dark, true));
            lobe::tube(mesh, &crest, |share| vec2(1.0, 0.6) * mane * mix(0.7, 1.1, share), Vec3::X, 10, hair);
        }
        if let Some(collar) = collar {
            let leather = mesh.add_material(fur(self.coat, collar, true));
            let radius = mix(low, high, 0.5) * 1.06;
            let profile = [(0.9, -0.17), (1.03, -0.15), (1.0, 0.15), (0.85, 0.17)].map(|at| Vec2::from(at) * radius);
            let added = mesh.lathe(Vec3::ZERO, &profile, 16, leather);
            let (turn, at) = (Quat::from_rotation_arc(Vec3::Y, along), head - along * self.animal.head_radius * 1.02);
            mesh.transform(added, Affine3A::from_rotation_translation(turn, at));
        }
    }

    fn tail(&self, mesh: &mut Mesh, pose: &AnimalPose) {
        let root = pose.carriage.tail[0];
        let swung = |(index, &point): (usize, &Vec3)| {
            // The tip goes furthest, and nothing goes through the floor.
            let Vec2 { x: swing, y: lift } = pose.tail * (0.4 + 0.2 * index as f32);
            let axis = vec3(0.0, 1.0, 0.6).normalize();
            let point = root + Quat::from_axis_angle(axis, -swing) * Quat::from_rotation_x(lift) * (point - root);
            point.with_y(point.y.max(self.animal.tail.girth.x))
        };
        let tail =
            Lobe { path: pose.carriage.tail.iter().enumerate().map(swung).collect(), ..self.animal.tail.clone() };
        let material = paint(mesh, self.coat, &tail);
        lobe::model(mesh, &tail, lobe::FINEST, material);
    }
}

/// The point that is so far ahead and so high.
fn on_midline(place: Vec2) -> Vec3 {
    vec3(0.0, place.y, place.x)
}

fn fur(coat: Dye, paint: Paint, line: bool) -> Material {
    let mut material = Material { two_sided: false, ..coat.material(paint) };
    material.ink.colour = coat.material(Paint::Main).ink.colour;
    material.ink.group = if line { 0 } else { HIDE };
    material
}

fn paint(mesh: &mut Mesh, coat: Dye, lobe: &Lobe) -> MaterialId {
    let mut material = fur(coat, lobe.paint, lobe.line);
    // A whisker is a line already.
    if lobe.path.len() > 1 && lobe.girth.max_element() < 0.025 {
        material.ink.weight = 0.0;
    }
    mesh.add_material(material)
}
