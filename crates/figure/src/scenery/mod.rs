//! Places, furniture and props.

mod auditorium;
mod cladding;
mod joinery;
mod leaf;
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
use footlights_world::{Dice, Facing, Hinge, Set, Shape, Spot, Thing, ThingId, to_picture};
use glam::{Affine3A, Quat, Vec3};

use leaf::Leaf;
use palette::{Palette, WHITEWASH};

/// The thing in the library that shows one that is not there.
const STAND_IN: &str = "parcel";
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

/// What is not fixed of a thing, with its origin at the middle of the thing's base and facing `+z`.
#[derive(Debug, Clone, Default)]
struct Moving {
    name: String,
    /// Where the thing was set.
    stands: Affine3A,
    /// Of a prop, all that does not open.
    body: Option<Arc<Mesh>>,
    cradle: Option<Arc<Mesh>>,
    leaves: Vec<Leaf>,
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

    /// The mesh of a thing that has a grip, with its origin at the middle of its base and facing `+z`. A book, a box
    /// or anything else with hinges is shut when `openness` is 0, and wide open at 1.
    pub fn prop(&self, thing: ThingId, openness: f32) -> Option<Arc<Mesh>> {
        let moving = self.moving.get(thing.0)?;
        let mut mesh = Arc::clone(moving.body.as_ref()?);
        for leaf in &moving.leaves {
            Arc::make_mut(&mut mesh).append(&leaf.mesh(openness), Affine3A::IDENTITY);
        }
        Some(mesh)
    }

    /// What stays behind when a prop is lifted from where it rested: the telephone under a receiver.
    pub fn cradle(&self, thing: ThingId, at: Spot, facing: Facing) -> Option<Model> {
        let moving = self.moving.get(thing.0)?;
        Some(moving.model(Arc::clone(moving.cradle.as_ref()?), placement(at, facing)))
    }

    /// The doors, drawers, lids and curtains of a thing that is not a prop. `openness` is asked about each of its
    /// hinges, by index, and answers from 0 for shut to 1 for wide open; `None` leaves it as the scene opened.
    pub fn leaves(&self, thing: ThingId, openness: impl Fn(usize) -> Option<f32>) -> Vec<Model> {
        let Some(moving) = self.moving.get(thing.0).filter(|moving| moving.body.is_none()) else { return Vec::new() };
        let model = |(index, leaf): (usize, &Leaf)| {
            moving.model(leaf.mesh(openness(index).unwrap_or(leaf.hinge.at_rest())), moving.stands)
        };
        moving.leaves.iter().enumerate().map(model).collect()
    }
}

impl Moving {
    fn model(&self, mesh: Arc<Mesh>, placement: Affine3A) -> Model {
        Model { name: self.name.clone(), mesh, placement, drawing: Drawing::default() }
    }
}

/// Adds to `fixed` what stays still of a thing, and returns the rest.
fn build_thing(fixed: &mut Mesh, thing: &Thing, palette: &Palette) -> Moving {
    let library = palette.library;
    let kind = library.thing_called(&thing.kind).unwrap_or(STAND_IN);
    let Some(entry) = library.thing.get(kind) else { return Moving::default() };
    // Keyed by its position, so that two pictures differ and neither changes when a third is hung.
    let dice = palette.dice.about(&thing.kind).number(thing.at.x.to_bits().into()).number(thing.at.y.to_bits().into());
    let (scale, is_prop) = (thing.size / entry.size, thing.grip.is_some());
    // A side wall lets the light through, so the shadow of what is on it would lie on the floor by itself.
    let shadowless = !is_prop && hangs(entry) && thing.facing != Facing::FRONT;
    let build = |parts: &[thing::Part]| {
        let mut mesh = joinery::build(parts, thing.colour.rgb(), palette, dice);
        mesh.transform(0..mesh.vertices.len(), Affine3A::from_scale(to_picture(scale).abs()));
        if is_prop {
            mesh.materials.iter_mut().for_each(paint_as_prop);
        }
        if shadowless { without_shadows(mesh) } else { mesh }
    };
    let leaf = |hinge: &thing::Hinge| {
        let mut shut = build(&hinge.parts);
        wash(&mut shut);
        Leaf::new(Hinge::new(hinge, scale), if is_prop { shut } else { without_shadows(shut) })
    };

    let stands = placement(thing.at, thing.facing);
    let is_bare = thing.doorway.is_some_and(|doorway| !doorway.leaf);
    let leaves = entry.hinges.iter().filter(|_| !is_bare).map(leaf).collect();
    let mut moving = Moving { name: thing.name.clone(), stands, leaves, ..Moving::default() };
    if is_prop {
        moving.body = Some(Arc::new(build(&entry.parts)));
        moving.cradle = (!entry.cradle.is_empty()).then(|| Arc::new(build(&entry.cradle)));
    } else {
        fixed.append(&build(&entry.parts), stands);
    }
    moving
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
    let body = joinery::build_whole(entry, palette.main_colour(entry, dice), palette, dice);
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
