//! Places, furniture and props.

mod auditorium;
mod cladding;
mod joinery;
mod levels;
mod lighting;
mod outdoors;
mod palette;
mod room;
mod shapes;
#[cfg(test)]
mod tests;
mod wall;

use std::sync::Arc;

use footlights_library::{Library, thing};
use footlights_mesh::{Drawing, Finish, Lighting, Material, Mesh, Model, Pattern};
use footlights_world::{Dice, Facing, Set, Shape, Spot, Thing, ThingId, to_picture};
use glam::{Affine3A, Quat, Vec3};

use palette::{Palette, WHITEWASH};

/// The thing in the library that shows one that is not there.
const STAND_IN: &str = "parcel";
/// How far a door swings, in degrees.
const SWING: f32 = 92.0;
/// The share of white in the colours of the set.
const WASH: f32 = 0.09;
/// A prop is seen in people's hands, so its line is nearly as heavy as theirs.
const PROP_INK: f32 = 0.75;

/// The meshes and the light of a set.
#[derive(Debug, Clone)]
pub struct Scenery {
    fixed: Arc<Mesh>,
    lighting: Lighting,
    /// One for each thing of the set.
    moving: Vec<Moving>,
}

#[derive(Debug, Clone)]
enum Moving {
    Nothing,
    Prop(Arc<Mesh>),
    /// As it is when shut.
    Door(Model),
}

impl Scenery {
    pub fn new(set: &Set, library: &Library) -> Self {
        let mut fixed = Mesh::default();
        for place in &set.places {
            let palette = Palette::new(library, Some(place), set.hour);
            let build = match (set.shape, place.walled) {
                (Shape::Proscenium, true) => room::build,
                (Shape::Proscenium, false) => outdoors::build,
                _ => auditorium::build,
            };
            build(&mut fixed, place, set, &palette);
        }
        let palette = Palette::new(library, set.places.first(), set.hour);
        levels::build(&mut fixed, set, &palette);
        let moving = set.things.iter().map(|thing| build_thing(&mut fixed, thing, &palette)).collect();
        wash(&mut fixed);
        Self { fixed: Arc::new(fixed), lighting: lighting::light(set, library), moving }
    }

    /// Everything that never moves.
    pub fn fixed(&self) -> Arc<Mesh> {
        Arc::clone(&self.fixed)
    }

    pub fn lighting(&self) -> Lighting {
        self.lighting.clone()
    }

    /// The mesh of a thing that has a grip, with its origin at the middle of its base and facing `+z`.
    pub fn prop(&self, thing: ThingId) -> Option<Arc<Mesh>> {
        let Moving::Prop(mesh) = self.moving.get(thing.0)? else { return None };
        Some(Arc::clone(mesh))
    }

    /// The leaf of a doorway that has one: shut when `openness` is 0, and wide open at 1.
    pub fn door(&self, thing: ThingId, openness: f32) -> Option<Model> {
        let Moving::Door(shut) = self.moving.get(thing.0)? else { return None };
        let swing = Affine3A::from_rotation_y((SWING * openness.clamp(0.0, 1.0)).to_radians());
        Some(Model { placement: shut.placement * swing, ..shut.clone() })
    }
}

/// Adds to `fixed` what stays still of a thing, and returns the rest.
fn build_thing(fixed: &mut Mesh, thing: &Thing, palette: &Palette) -> Moving {
    let things = &palette.library.thing;
    let Some(entry) = things.get(&thing.kind).or_else(|| things.get(STAND_IN)) else { return Moving::Nothing };
    // Keyed by its position, so that two pictures differ and neither changes when a third is hung.
    let dice = palette.dice.about(&thing.kind).number(thing.at.x.to_bits().into()).number(thing.at.y.to_bits().into());
    let mut body = joinery::build(&entry.parts, thing.colour.rgb(), palette, dice);
    let fitted = Affine3A::from_scale(to_picture(thing.size / entry.size).abs());
    if thing.grip.is_some() {
        body.transform(0..body.vertices.len(), fitted);
        body.materials.iter_mut().for_each(paint_as_prop);
        return Moving::Prop(Arc::new(body));
    }

    // A side wall lets the light through, so the shadow of what is on it would lie on the floor by itself.
    let shadowless = hangs(entry) && thing.facing != Facing::FRONT;
    let stands = placement(thing.at, thing.facing);
    fixed.append(&if shadowless { without_shadows(body) } else { body }, stands * fitted);
    let Some(opening) = entry.opening.filter(|_| thing.doorway.is_some_and(|doorway| doorway.leaf)) else {
        return Moving::Nothing;
    };
    let mut leaf = without_shadows(joinery::build(&entry.leaf, thing.colour.rgb(), palette, dice));
    wash(&mut leaf);
    Moving::Door(Model {
        name: thing.name.clone(),
        mesh: Arc::new(leaf),
        placement: stands * Affine3A::from_translation(Vec3::NEG_X * opening.x / 2.0),
        drawing: Drawing::default(),
    })
}

/// Props are lit and inked as the people are who hold them.
fn paint_as_prop(material: &mut Material) {
    if material.finish != Finish::Scenery {
        return;
    }
    material.finish = Finish::Cloth;
    if material.ink.weight > 0.0 {
        material.ink.colour = Material::new(material.colour, Finish::Cloth).ink.colour;
        material.ink.weight = PROP_INK;
    }
}

/// Adds a thing that is only there to be seen, standing on the origin of `stands`, or hanging above it.
fn decorate(mesh: &mut Mesh, entry: &thing::Thing, stands: Affine3A, palette: &Palette, dice: Dice) {
    let body = joinery::build(&entry.parts, palette.main_colour(entry, dice), palette, dice);
    let standoff = if hangs(entry) { 0.0 } else { entry.size.y / 2.0 + 0.04 };
    mesh.append(&without_shadows(body), stands * Affine3A::from_translation(Vec3::new(0.0, entry.hangs, standoff)));
}

/// Whether a thing is on the line of a wall.
fn hangs(entry: &thing::Thing) -> bool {
    matches!(entry.class, thing::Class::Fixture | thing::Class::Doorway)
}

/// Takes something that faces `+z` at the origin of picture space to a spot on the stage.
fn placement(at: Spot, facing: Facing) -> Affine3A {
    Affine3A::from_rotation_translation(Quat::from_rotation_y(facing.radians()), to_picture(at))
}

/// Pales the darker colours, so that people stand out against them.
fn wash(mesh: &mut Mesh) {
    for material in mesh.materials.iter_mut().filter(|material| material.finish == Finish::Scenery) {
        material.colour = material.colour.lerp(WHITEWASH, WASH);
        if let Pattern::Stripes { colour, .. } | Pattern::Checks { colour, .. } | Pattern::Dots { colour, .. } =
            &mut material.pattern
        {
            *colour = colour.lerp(WHITEWASH, WASH);
        }
    }
}

fn without_shadows(mut mesh: Mesh) -> Mesh {
    mesh.materials.iter_mut().for_each(|material| material.casts_shadow = false);
    mesh
}
