//! How large a place must be for its company and its crowd.

use footlights_library::place::Place;
use footlights_world::SceneBrief;
use glam::Vec2;

use super::workshop::Workshop;

/// A place grows by this share for every five people beyond the first six, and when its things do not fit.
const GROWTH: f32 = 0.18;
/// Beyond this many steps a room would dwarf its people.
pub const MOST_GROWTH: usize = 5;
/// As many named characters as those steps make room for.
const GREAT_COMPANY: usize = 40;
/// The square metres that the named characters need.
const ACTING_AREA: f32 = 45.0;
/// Each of a great crowd needs this many, and each of a few groups this many more, since groups stand well apart.
const A_HEAD: (f32, f32) = (3.0, 3.8);
/// That extra is so many times as much out of doors.
const OPEN_AIR: f32 = 2.2;
/// The number at which half of that extra is needed.
const MANY: f32 = 120.0;
/// A crowd of this many has ground that is laid out for one.
const A_CROWD: usize = 8;
/// The square metres of the largest room.
const LARGEST_ROOM: f32 = 1200.0;

/// The steps of growth that a company starts from.
pub fn growth_for(busiest: usize) -> usize {
    (busiest.saturating_sub(2) / 5).min(MOST_GROWTH)
}

/// How many need ground beyond what growth gives: the groups, and the rest of a great company.
pub fn crowd_of(brief: &SceneBrief) -> usize {
    brief.crowd + brief.busiest.saturating_sub(GREAT_COMPANY)
}

/// The width and depth of a place whose usual ones are multiplied by `proportions`.
pub fn of(workshop: &Workshop, proportions: Vec2, crowd: usize, growth: usize) -> Vec2 {
    let natural = workshop.natural_size() * proportions;
    // A town has room for any company as it is.
    let grown = if Place::is_large(natural) { natural } else { natural * (1.0 + GROWTH * growth as f32) };
    if crowd == 0 {
        return grown;
    }
    let heads = crowd as f32;
    let extra = A_HEAD.1 * if workshop.walled() { 1.0 } else { OPEN_AIR };
    let area = ACTING_AREA * (1.0 + GROWTH * growth as f32).powi(2) + heads * (A_HEAD.0 + extra / (1.0 + heads / MANY));
    let area = if workshop.walled() { area.min(LARGEST_ROOM) } else { area };
    let size = grown.max(natural * (area / natural.element_product()).sqrt());
    if crowd >= A_CROWD && !workshop.walled() { size.max(Place::LARGE) } else { size }
}
