//! The light of a set: its hour, and the lamps that burn in it.

use footlights_library::Library;
use footlights_library::place::{self, Shelter};
use footlights_mesh::{Lamp, Lighting};
use footlights_world::{Doorway, Hour, Lights, Set, Spot, Thing, ThingId, to_picture};
use glam::{Vec2, Vec3};

/// The distance at which a lamp's glow has half its strength.
const LAMP_REACH: f32 = 0.85;
/// Each lamp costs time in every pixel, so only those that the script speaks of, and those nearest to the middle of the
/// back wall, are lit.
const MOST_LAMPS: usize = 8;
/// Lamps that are this far apart each count half against the other.
const CROWD: f32 = 1.1;
const SPILL_HEIGHT: f32 = 1.0;
/// The meshes are painted afresh this many times as one hour turns to the next.
const SHADES: f32 = 24.0;
/// The same, as the sky clouds over.
const GREYS: f32 = 10.0;

/// As much of the light as is painted on the meshes: the sky, and which flames and lampshades glow.
#[derive(Debug, Clone, PartialEq)]
pub struct Glow {
    /// The share that each of [`Hour::ALL`] has.
    pub(super) hours: [f32; Hour::ALL.len()],
    /// For each thing of the set.
    pub(super) burning: Vec<bool>,
    /// Whether the lamps are lit that are no things of the set, but only decorate it.
    pub(super) decorations: bool,
    /// How much of the sky is clouded over, from 0 to 1.
    pub(super) overcast: f32,
}

impl Glow {
    pub fn new(set: &Set, lights: &Lights, library: &Library) -> Self {
        let lamps = Lamps { set, lights, library };
        let steps = lights.hours.map(|share| (share * SHADES).round());
        Self {
            hours: steps.map(|step| step / steps.iter().sum::<f32>()),
            burning: (0..set.things.len()).map(|index| lamps.brightness(ThingId(index)) >= 0.5).collect(),
            decorations: set.hour != Hour::Day && !lamps.are_worked(),
            overcast: 0.0,
        }
    }

    /// The same, with a share of the sky clouded over.
    pub fn clouded(self, overcast: f32) -> Self {
        Self { overcast: (overcast * GREYS).round() / GREYS, ..self }
    }
}

struct Source {
    at: Spot,
    brightness: f32,
    reach: f32,
    is_named: bool,
}

struct Lamps<'a> {
    set: &'a Set,
    lights: &'a Lights,
    library: &'a Library,
}

impl Lamps<'_> {
    /// From 0 to 1. Where actors work the lamps, those that only furnish the place are out, or it would never be dark.
    fn brightness(&self, id: ThingId) -> f32 {
        let thing = &self.set.things[id.0];
        let is_wanted = self.set.hour != Hour::Day && (thing.named || !self.are_worked());
        self.lights.lamp(id).unwrap_or(f32::from(is_wanted || self.is_fire(id)))
    }

    /// How well a room is lit by them all, from 0 to 1.
    fn together(&self) -> f32 {
        if !self.are_worked() {
            return f32::from(self.set.hour != Hour::Day);
        }
        let lamps =
            (0..self.set.things.len()).map(ThingId).filter(|&id| self.source(id).is_some() && !self.is_fire(id));
        lamps.map(|id| self.brightness(id) * self.power(id)).fold(0.0, f32::max).min(1.0)
    }

    /// How much light a thing gives when it is lit, where 1 is enough for a room.
    fn power(&self, id: ThingId) -> f32 {
        self.library.thing.get(&self.set.things[id.0].kind).map_or(1.0, |entry| entry.brightness)
    }

    fn are_worked(&self) -> bool {
        self.lights.lamps.iter().any(|&(id, _)| !self.is_fire(id))
    }

    fn is_fire(&self, id: ThingId) -> bool {
        self.library.thing.get(&self.set.things[id.0].kind).is_some_and(|entry| entry.burns_by_day)
    }

    /// The offset that a thing gives light from.
    fn source(&self, id: ThingId) -> Option<Vec3> {
        let thing = &self.set.things[id.0];
        let entry = self.library.thing.get(&thing.kind)?;
        Some(entry.light? * thing.size / entry.size)
    }
}

/// `carried` tells where an offset within a prop is by now, or `None` if the prop is out of sight.
pub fn light(
    set: &Set,
    lights: &Lights,
    library: &Library,
    carried: impl Fn(ThingId, Vec3) -> Option<Spot>,
) -> Lighting {
    let Some(place) = set.places.first() else { return Lighting::default() };
    let outdoors = library.place.get(&place.kind).is_some_and(|kind| kind.shelter == Shelter::Outdoors);
    let lamps = Lamps { set, lights, library };
    let by_hour = |measure: &dyn Fn(&place::Hour) -> Vec3| -> Vec3 {
        let hours = Hour::ALL.iter().map(|hour| library.hour.get(hour.name()));
        hours.zip(lights.hours).filter_map(|(hour, share)| Some(measure(hour?) * share)).sum()
    };
    let lamplight = lamps.together();
    let tint = |measure: fn(&place::Light) -> Vec3| {
        by_hour(&|hour| match hour.unlit {
            _ if outdoors => measure(&hour.outdoors),
            Some(unlit) => measure(&unlit).lerp(measure(&hour.indoors), lamplight),
            None => measure(&hour.indoors),
        })
    };

    let source = |(index, thing): (usize, &Thing)| {
        if thing.doorway.is_some() {
            let at = thing.spot(Vec3::new(0.0, Doorway::PASSAGE * 0.7, 1.7));
            return Some(Source { at, brightness: lamplight, reach: LAMP_REACH, is_named: false });
        }
        let (id, offset) = (ThingId(index), lamps.source(ThingId(index))?);
        let at = if thing.grip.is_some() { carried(id, offset)? } else { thing.spot(offset) };
        // A candle lights less of the room than a lamp does, but what is beside it just as well.
        Some(Source {
            at,
            brightness: lamps.brightness(id),
            reach: LAMP_REACH * lamps.power(id).max(1.0),
            is_named: thing.named,
        })
    };
    let colour = by_hour(&|hour| hour.lamps);
    let mut sources: Vec<_> = set.things.iter().enumerate().filter_map(source).collect();
    sources.retain(|source| colour * source.brightness != Vec3::ZERO);
    let up_centre = (place.centre + place.size * Vec2::Y / 2.0).extend(1.0);
    sources.sort_by(|a, b| {
        b.is_named.cmp(&a.is_named).then(a.at.distance(up_centre).total_cmp(&b.at.distance(up_centre)))
    });
    sources.truncate(MOST_LAMPS);
    // Lamps that stand together share their strength, or the wall behind them would burn out.
    let crowding = |at: Spot| {
        let share = |other: &Source| other.brightness / (1.0 + at.distance_squared(other.at) / CROWD.powi(2));
        sources.iter().map(share).sum::<f32>().max(1.0)
    };
    let lamp = |&Source { at, brightness, reach, .. }: &Source| Lamp {
        position: to_picture(at),
        colour: colour * brightness / crowding(at),
        reach,
    };
    let overhead = to_picture(place.centre.extend(SPILL_HEIGHT));
    let spill = Lamp { position: overhead, colour: tint(|light| light.spill), reach: place.size.min_element() / 2.0 };

    Lighting {
        sun: to_picture(by_hour(&|hour| hour.sun)).normalize_or(Vec3::Y),
        scenery: tint(|light| light.scenery),
        people: tint(|light| light.people),
        air: tint(|light| light.air.rgb()),
        pool: (to_picture(place.centre.extend(1.0)), place.size.max_element() * if outdoors { 1.0 } else { 0.36 }),
        lamps: sources.iter().map(lamp).chain((spill.colour != Vec3::ZERO).then_some(spill)).collect(),
    }
}
