//! Turns the names of paints into materials, for one place at one hour.

use footlights_library::place::{Decor, Place as PlaceKind};
use footlights_library::{Library, thing};
use footlights_mesh::{Finish, Material};
use footlights_world::{Dice, Hour, Place};
use glam::Vec3;

/// The colour of a thing whose paint is unknown.
const PRIMER: Vec3 = Vec3::new(0.7, 0.64, 0.58);
/// The warm white that colours are lightened with.
pub const WHITEWASH: Vec3 = Vec3::new(1.0, 0.98, 0.93);

pub struct Palette<'a> {
    pub library: &'a Library,
    pub kind: Option<&'a PlaceKind>,
    pub decor: Option<&'a Decor>,
    pub period: &'a str,
    pub dice: Dice,
    hour: Hour,
}

impl<'a> Palette<'a> {
    pub fn new(library: &'a Library, place: Option<&'a Place>, hour: Hour) -> Self {
        Self {
            library,
            kind: place.and_then(|place| library.place.get(&place.kind)),
            decor: place.and_then(|place| library.decor_of(&place.kind, &place.period, place.seed)),
            period: place.map_or("", |place| &place.period),
            dice: Dice::new(place.map_or(0, |place| place.seed.into())),
            hour,
        }
    }

    /// The material for a paint as a part gives it, or none if it does not show at this hour.
    pub fn material(&self, paint: &str, main: Vec3) -> Option<Material> {
        let name = paint.trim_end_matches(['+', '-']);
        let entry = self.library.paint.get(name);
        let at_this_hour = entry.and_then(|paint| match self.hour {
            Hour::Day => None,
            Hour::Evening => paint.evening,
            Hour::Night => paint.night,
        });
        let redecorated = self.decor.and_then(|decor| decor.paints.get(name).copied());
        let colour = match name {
            "main" => main,
            _ => redecorated.or(at_this_hour).or_else(|| self.library.colour_of(name, None))?.rgb(),
        };
        let toned = paint[name.len()..].chars().fold(colour, |colour, tone| match tone {
            '+' => colour.lerp(WHITEWASH, 0.2),
            _ => colour * Vec3::new(0.87, 0.85, 0.87),
        });
        let mut material = match entry {
            Some(paint) if paint.glows => Material { casts_shadow: false, ..Material::new(toned, Finish::Glow) },
            _ => Material::new(toned, Finish::Scenery),
        };
        if entry.is_some_and(|paint| paint.unlined) {
            material.ink.weight = 0.0;
        }
        Some(material)
    }

    /// A material for the building itself, which lets the light through.
    pub fn fabric(&self, paint: &str) -> Material {
        let material = self.material(paint, PRIMER).unwrap_or(Material::new(PRIMER, Finish::Scenery));
        Material { casts_shadow: false, ..material }
    }

    pub fn main_colour(&self, thing: &thing::Thing, mut dice: Dice) -> Vec3 {
        dice.pick(&thing.colours).map_or(PRIMER, |paint| self.fabric(paint).colour)
    }
}
