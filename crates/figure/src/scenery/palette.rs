//! Turns the names of paints into materials, for one place at one hour.

use footlights_library::place::{Decor, Place as PlaceKind};
use footlights_library::{Library, thing};
use footlights_mesh::{Finish, Material};
use footlights_world::{Dice, Hour, Place};
use glam::Vec3;

use super::Glow;

/// The colour of a thing whose paint is unknown.
const PRIMER: Vec3 = Vec3::new(0.7, 0.64, 0.58);
/// The tint of the grey that cloud turns the sky to.
const RAIN_CLOUD: Vec3 = Vec3::new(0.92, 0.99, 1.08);
/// The warm white that colours are lightened with.
pub const WHITEWASH: Vec3 = Vec3::new(1.0, 0.98, 0.93);

#[derive(Clone, Copy)]
pub struct Palette<'a> {
    pub library: &'a Library,
    pub kind: Option<&'a PlaceKind>,
    pub decor: Option<&'a Decor>,
    pub period: &'a str,
    pub dice: Dice,
    /// Whether the lamp or the fire that is being built is alight.
    pub lit: bool,
    /// The share that each of [`Hour::ALL`] has in the light.
    pub hours: [f32; Hour::ALL.len()],
    /// How much of the sky is clouded over, from 0 to 1.
    pub overcast: f32,
}

impl<'a> Palette<'a> {
    pub fn new(library: &'a Library, place: Option<&'a Place>, glow: &Glow) -> Self {
        Self {
            library,
            kind: place.and_then(|place| library.place.get(&place.kind)),
            decor: place.and_then(|place| library.decor_of(&place.kind, &place.period, place.seed)),
            period: place.map_or("", |place| &place.period),
            dice: Dice::new(place.map_or(0, |place| place.seed.into())),
            lit: glow.decorations,
            hours: glow.hours,
            overcast: glow.overcast,
        }
    }

    /// The same, in the decor of a part of `place` that is another kind of place.
    pub fn of_district(&self, kind: &str, place: &Place) -> Self {
        Self { decor: self.library.decor_of(kind, &place.period, place.seed), ..*self }
    }

    /// The material for a paint as a part gives it, or none if it does not show at this hour.
    pub fn material(&self, paint: &str, main: Vec3) -> Option<Material> {
        let name = paint.trim_end_matches(['+', '-']);
        let entry = self.library.paint.get(name);
        let is_out = entry.is_some_and(|paint| paint.burns) && !self.lit;
        let colour = match name {
            "main" => main,
            _ if is_out => entry?.out?.rgb(),
            _ => self.colour(name)?,
        };
        let toned = paint[name.len()..].chars().fold(colour, |colour, tone| match tone {
            '+' => colour.lerp(WHITEWASH, 0.2),
            _ => colour * Vec3::new(0.87, 0.85, 0.87),
        });
        let mut material = match entry {
            Some(paint) if paint.glows && !is_out => {
                Material { casts_shadow: false, ..Material::new(toned, Finish::Glow) }
            }
            _ => Material::new(toned, Finish::Scenery),
        };
        if entry.is_some_and(|paint| paint.unlined) {
            material.ink.weight = 0.0;
        }
        Some(material)
    }

    /// Between two hours a paint is a mixture of the two. What shows at only one, as the moon does, comes half way.
    fn colour(&self, name: &str) -> Option<Vec3> {
        let redecorated = self.decor.and_then(|decor| decor.paints.get(name).copied());
        let at = |hour| {
            let own = self.library.paint.get(name).and_then(|paint| match hour {
                Hour::Day => None,
                Hour::Evening => paint.evening,
                Hour::Night => paint.night,
                Hour::Dawn => paint.dawn.or(paint.evening),
            });
            redecorated.or(own).or_else(|| self.library.colour_of(name, None))
        };
        let shown = Hour::ALL.into_iter().zip(self.hours).filter_map(|(hour, share)| Some((at(hour)?.rgb(), share)));
        let (sum, shares) =
            shown.fold((Vec3::ZERO, 0.0), |(sum, shares), (own, share)| (sum + own * share, shares + share));
        let colour = (shares > 0.5).then(|| sum / shares)?;
        match self.library.paint.get(name).and_then(|paint| paint.overcast) {
            None => Some(colour),
            Some(0.0) => (self.overcast < 0.5).then_some(colour),
            Some(brightness) => Some(colour.lerp(greyed(colour, brightness), self.overcast)),
        }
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

/// A colour of the sky as it is under cloud, so many times as bright.
pub fn greyed(colour: Vec3, brightness: f32) -> Vec3 {
    RAIN_CLOUD * colour.element_sum() / 3.0 * brightness
}
