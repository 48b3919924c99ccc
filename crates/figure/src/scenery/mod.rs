//! Places, furniture and props.

mod auditorium;
mod cladding;
mod ground;
mod joinery;
mod leaf;
mod levels;
mod lighting;
mod outdoors;
mod palette;
mod room;
mod shapes;
mod spectacle;
mod spray;
mod stand_in;
mod stock;
#[cfg(test)]
mod tests;
mod wall;

use std::collections::BTreeMap;
use std::sync::Arc;

use footlights_library::{Library, thing};
use footlights_mesh::{Drawing, Finish, Lighting, Material, Mesh, Model, Pattern};
use footlights_world::{
    Dice, Facing, Hinge, Hour, Incident, Lights, Set, Shape, Spot, Thing, ThingId, Time, to_picture,
};
use glam::{Affine3A, Quat, Vec3};

use leaf::Leaf;
pub use lighting::{Glow, light};
use palette::{Palette, WHITEWASH};
use spectacle::Spectacle;
pub use spectacle::add_glare;
use spray::Sprays;
use stock::Stock;

/// The share of white in the colours of the set.
const WASH: f32 = 0.09;
/// A prop is seen in people's hands, so its line is nearly as heavy as theirs.
const PROP_INK: f32 = 0.75;

/// The meshes of a set.
#[derive(Debug, Clone)]
pub struct Scenery {
    fixed: Arc<Mesh>,
    /// One for each thing of the set.
    moving: Vec<Moving>,
    /// By the names of their events.
    spectacles: BTreeMap<String, Spectacle>,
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
    sprays: Sprays,
}

/// A flame, a puff of smoke or a carriage.
#[derive(Debug, Clone, Copy)]
pub struct Piece<'a> {
    /// Tells it from the others at any time.
    pub key: (usize, usize),
    pub name: &'a str,
    pub mesh: &'a Mesh,
    pub placement: Affine3A,
}

impl Scenery {
    /// The set at its own hour, with no lamp touched.
    pub fn new(set: &Set, library: &Library) -> Self {
        Self::glowing(set, &Glow::new(set, &Lights::steady(set.hour), library), |_| true, library)
    }

    /// A door or a drawer costs time in every frame, so it is built to move only if its thing `is_opened` at all.
    pub fn glowing(set: &Set, glow: &Glow, is_opened: impl Fn(ThingId) -> bool, library: &Library) -> Self {
        let mut fixed = Mesh::default();
        for place in &set.places {
            let palette = Palette::new(library, Some(place), glow);
            let build = match (set.shape, place.walled) {
                (Shape::Proscenium, true) => room::build,
                (Shape::Proscenium, false) => outdoors::build,
                _ => auditorium::build,
            };
            build(&mut fixed, place, set, &palette);
        }
        let palette = Palette::new(library, set.places.first(), glow);
        levels::build(&mut fixed, set, &palette);
        let things = set.things.iter().zip(&glow.burning).enumerate();
        let mut stock = Stock::default();
        let moving = things
            .map(|(index, (thing, &lit))| {
                build_thing(&mut fixed, &mut stock, thing, lit, is_opened(ThingId(index)), &palette)
            })
            .collect();
        wash(&mut fixed);
        Self { fixed: Arc::new(fixed), moving, spectacles: BTreeMap::new() }
    }

    /// The same, ready to show some incidents.
    pub fn befallen(mut self, incidents: &[Incident], set: &Set, glow: &Glow, library: &Library) -> Self {
        let palette = Palette::new(library, set.places.first(), glow);
        for (name, event) in incidents.iter().filter_map(|incident| library.event.get_key_value(&incident.event)) {
            self.spectacles.entry(name.clone()).or_insert_with(|| Spectacle::new(event, set, &palette));
        }
        self
    }

    /// What moves by itself: the flames and the water of the set, and all that is seen of the incidents.
    pub fn stirring(&self, incidents: &[Incident], time: Time) -> Vec<Model> {
        let own = self.moving.iter().filter_map(|it| Some(it.model(Arc::new(it.sprays.at(time, 1.0)?), it.stands)));
        let events = incidents.iter().filter_map(|it| Some(self.spectacles.get(&it.event)?.models(it, time)));
        own.chain(events.flatten()).collect()
    }

    /// The same in pieces that keep their shapes.
    pub fn pieces<'a>(&'a self, incidents: &'a [Incident], time: Time) -> Vec<Piece<'a>> {
        let own = self.moving.iter().map(|it| (&it.name, it.sprays.placed(time, 1.0, it.stands)));
        let events =
            incidents.iter().filter_map(|it| Some((&it.event, self.spectacles.get(&it.event)?.pieces(it, time))));
        let pieces = own.chain(events).enumerate().flat_map(|(source, (name, pieces))| {
            let piece = move |(at, piece): (usize, Option<_>)| {
                piece.map(|(mesh, placement)| Piece { key: (source, at), name, mesh, placement })
            };
            pieces.into_iter().enumerate().filter_map(piece)
        });
        pieces.collect()
    }

    /// Everything that never moves.
    pub fn fixed(&self) -> Arc<Mesh> {
        Arc::clone(&self.fixed)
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
fn build_thing(
    fixed: &mut Mesh,
    stock: &mut Stock,
    thing: &Thing,
    lit: bool,
    is_opened: bool,
    palette: &Palette,
) -> Moving {
    let Some(entry) = entry_for(thing, palette.library) else { return build_stand_in(fixed, thing) };
    let palette = &Palette { lit: lit || entry.light.is_none(), ..*palette };
    // Keyed by its position, so that two pictures differ and neither changes when a third is hung.
    let dice = palette.dice.about(&thing.kind).number(thing.at.x.to_bits().into()).number(thing.at.y.to_bits().into());
    let (scale, is_prop) = (thing.size / entry.size, thing.grip.is_some());
    // A side wall lets the light through, so the shadow of what is on it would lie on the floor by itself.
    let shadowless = !is_prop && entry.is_on_a_wall() && thing.facing != Facing::FRONT;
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
    let (hinged, still): (Vec<_>, Vec<_>) =
        entry.hinges.iter().filter(|_| !is_bare).partition(|_| is_opened || is_prop);
    for entry in still {
        let (shut, hinge) = (build(&entry.parts), Hinge::new(entry, scale));
        fixed.append(&without_shadows(leaf::opened(&shut, &hinge, hinge.at_rest())), stands);
    }
    let leaves = hinged.into_iter().map(leaf).collect();
    let mut moving = Moving { name: thing.name.clone(), stands, leaves, ..Moving::default() };
    if is_prop {
        moving.body = Some(Arc::new(build(&entry.parts)));
        moving.cradle = (!entry.cradle.is_empty()).then(|| Arc::new(build(&entry.cradle)));
    } else if entry.is_on_a_wall() {
        fixed.append(&build(&entry.parts), stands);
    } else {
        let stands = stands * Affine3A::from_scale(to_picture(scale).abs());
        let build = |dice| joinery::build(&entry.parts, thing.colour.rgb(), palette, dice);
        stock.batch_for(thing, entry, lit).add(fixed, stands, entry.class != thing::Class::Covering, dice, build);
        moving.sprays = Sprays::new(&entry.sprays, thing.colour.rgb(), palette, dice).scaled(scale);
    }
    moving
}

/// What the library has for a thing, which for one that has been cut down is another and lower thing.
fn entry_for<'a>(thing: &Thing, library: &'a Library) -> Option<&'a thing::Thing> {
    let entry = library.thing.get(library.thing_called(&thing.kind)?)?;
    let low = entry.cut_down.as_ref().and_then(|low| library.thing.get(low));
    low.filter(|low| thing.size.z <= low.size.z && thing.grip.is_none()).or(Some(entry))
}

fn build_stand_in(fixed: &mut Mesh, thing: &Thing) -> Moving {
    let mut block = stand_in::build(&thing.name, to_picture(thing.size).abs(), thing.colour.rgb());
    if thing.grip.is_none() {
        fixed.append(&block, placement(thing.at, thing.facing));
        return Moving::default();
    }
    block.materials.iter_mut().for_each(paint_as_prop);
    Moving { name: thing.name.clone(), body: Some(Arc::new(block)), ..Moving::default() }
}

/// A plain floor, and a thing of the library standing or hanging at the origin of it, lit if it is a lamp. Its hinges
/// are all a share of the way open, or else as they usually stand.
pub fn specimen(entry: &thing::Thing, openness: Option<f32>, library: &Library) -> (Mesh, Mesh) {
    const REACH: f32 = 12.0;
    let glow = Glow { hours: Lights::steady(Hour::Day).hours, burning: Vec::new(), decorations: true, overcast: 0.0 };
    let period = entry.periods.first().map_or("victorian", String::as_str);
    let palette = Palette { period, ..Palette::new(library, None, &glow) };
    let mut body =
        joinery::build_whole(entry, openness, palette.main_colour(entry, palette.dice), &palette, palette.dice);
    let sprays = Sprays::new(&entry.sprays, Vec3::ONE, &palette, palette.dice).at(Time::ZERO, 1.0);
    body.append(&sprays.unwrap_or_default(), Affine3A::IDENTITY);
    body.transform(0..body.vertices.len(), Affine3A::from_translation(Vec3::Y * entry.hangs));
    if entry.is_prop() {
        body.materials.iter_mut().for_each(paint_as_prop);
    }
    let mut floor = Mesh::default();
    let mut paint = Material::new(Lighting::default().air, Finish::Scenery);
    paint.ink.weight = 0.0;
    let paint = floor.add_material(paint);
    floor.face(&[(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)].map(|(x, z)| Vec3::new(x, 0.0, z) * REACH), paint);
    (floor, body)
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
    let palette = &Palette { lit: palette.lit || entry.burns_by_day, ..*palette };
    let body = joinery::build_whole(entry, None, palette.main_colour(entry, dice), palette, dice);
    let standoff = if entry.is_on_a_wall() { 0.0 } else { entry.size.y / 2.0 + 0.04 };
    mesh.append(&without_shadows(body), stands * Affine3A::from_translation(Vec3::new(0.0, entry.hangs, standoff)));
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
