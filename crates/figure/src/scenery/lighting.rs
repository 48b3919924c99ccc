//! The light of a set at its hour.

use footlights_library::Library;
use footlights_library::place::Shelter;
use footlights_mesh::{Lamp, Lighting};
use footlights_world::{Doorway, Set, Thing, to_picture};
use glam::{Vec2, Vec3};

/// The distance at which a lamp's glow has half its strength.
const LAMP_REACH: f32 = 0.85;
/// Each lamp costs time in every pixel, so only those nearest to the middle of the back wall are lit.
const MOST_LAMPS: usize = 8;
/// Lamps that are this far apart each count half against the other.
const CROWD: f32 = 1.1;
const SPILL_HEIGHT: f32 = 1.0;

pub fn light(set: &Set, library: &Library) -> Lighting {
    let (Some(place), Some(hour)) = (set.places.first(), library.hour.get(set.hour.name())) else {
        return Lighting::default();
    };
    let outdoors = library.place.get(&place.kind).is_some_and(|kind| kind.shelter == Shelter::Outdoors);
    let light = if outdoors { hour.outdoors } else { hour.indoors };

    let source = |thing: &Thing| {
        let in_the_passage = thing.doorway.map(|_| Vec3::new(0.0, Doorway::PASSAGE * 0.7, 1.7));
        let offset = in_the_passage.or_else(|| library.thing.get(&thing.kind)?.light)?;
        (thing.carried_by.is_none() && hour.lamps != Vec3::ZERO).then(|| thing.spot(offset))
    };
    let mut sources: Vec<_> = set.things.iter().filter_map(source).collect();
    let up_centre = (place.centre + place.size * Vec2::Y / 2.0).extend(1.0);
    sources.sort_by(|a, b| a.distance(up_centre).total_cmp(&b.distance(up_centre)));
    sources.truncate(MOST_LAMPS);
    // Lamps that stand together share their strength, or the wall behind them would burn out.
    let crowding = |spot: Vec3| {
        sources.iter().map(|other| 1.0 / (1.0 + spot.distance_squared(*other) / CROWD.powi(2))).sum::<f32>()
    };
    let lamp =
        |&spot: &Vec3| Lamp { position: to_picture(spot), colour: hour.lamps / crowding(spot), reach: LAMP_REACH };
    let overhead = to_picture(place.centre.extend(SPILL_HEIGHT));
    let spill = Lamp { position: overhead, colour: light.spill, reach: place.size.min_element() / 2.0 };
    let spill = (light.spill != Vec3::ZERO).then_some(spill);

    Lighting {
        sun: to_picture(hour.sun).normalize_or(Vec3::Y),
        scenery: light.scenery,
        people: light.people,
        air: light.air.rgb(),
        pool: (to_picture(place.centre.extend(1.0)), place.size.max_element() * if outdoors { 1.0 } else { 0.36 }),
        lamps: sources.iter().map(lamp).chain(spill).collect(),
    }
}
