//! The named stretches of ground: the director's, and those that a place brings with it.

use footlights_library::Library;
use footlights_world::{Footprint, Mark, Place, SceneBrief, Thing, Tract, same_name};
use glam::Vec2;

use super::clearance::overlap;
use super::layout::Layout;
use super::locale;
use super::piece::Piece;
use crate::SetFile;

/// Of what runs on to the horizon behind the floor, as the sea does, a region has this many metres.
const HINTERLAND: f32 = 6.0;

/// The least width and depth of a stage that holds the director's regions. One that an event runs along stays outside.
pub fn room_needed(set_file: &SetFile, library: &Library) -> Vec2 {
    let is_walked_on = |region: &&Mark| {
        let routes = library.event.values().filter(|event| event.look.train.is_some()).flat_map(|event| &event.at);
        !routes.into_iter().any(|route| same_name(route, &region.name))
    };
    let reaches =
        set_file.regions.iter().map(|pin| &pin.mark).filter(is_walked_on).map(|it| it.at.abs() + it.footprint().half);
    (2.0 * reaches.fold(Vec2::ZERO, Vec2::max)).min(Vec2::splat(SetFile::WIDEST))
}

/// The regions of a place, but for those whose names the director has used; and other names for the director's.
pub fn of(place: &Place, tracts: &[Tract], brief: &SceneBrief, set_file: &SetFile, library: &Library) -> Vec<Mark> {
    let is_spoken_of = |name: &&String| brief.things.iter().any(|it| same_name(&it.description.noun, name));
    let words_for =
        |kind: &str| library.place.get(kind).into_iter().flat_map(|it| it.words.iter().chain(&it.crowd_words));
    let region = |name: &String, ground: Footprint| Mark {
        name: name.clone(),
        at: ground.centre,
        size: Some(2.0 * ground.half),
    };

    let near_home = |tract: &Tract| {
        let (Footprint { centre, half, facing }, back) = (tract.home, Vec2::Y * HINTERLAND / 2.0);
        tract.within(&Footprint { centre: centre + back, half: half + back, facing }).map(|it| it.ground)
    };
    let mut regions = Vec::new();
    for (entry, ground) in tracts.iter().filter_map(|tract| Some((tract.entry, near_home(tract)?))) {
        let others = entry.names.iter().skip(1).chain(entry.district.iter().flat_map(|district| words_for(district)));
        let mut names: Vec<_> = entry.names.first().into_iter().chain(others.filter(is_spoken_of)).collect();
        names.dedup();
        regions.extend(names.into_iter().map(|name| region(name, ground)));
    }
    // A group may be said to be in the place itself.
    for name in words_for(&place.kind).filter(|_| brief.crowd > 0) {
        let is_thing = library.thing_called(name).is_some();
        let is_used = is_spoken_of(&name) || locale::is_told(brief, name);
        if is_used && !is_thing && !regions.iter().any(|other| other.name == *name) {
            regions.push(region(name, place.floor()));
        }
    }
    let pinned = set_file.marks.iter().chain(&set_file.entrances).map(|pin| &pin.name);
    let pinned = pinned.chain(set_file.regions.iter().map(|pin| &pin.mark.name));
    let pinned: Vec<_> = pinned.chain(set_file.levels.iter().map(|pin| &pin.level.name)).collect();
    regions.retain(|own| !pinned.iter().any(|name| same_name(name, &own.name)));
    // The director's "cafe terrace" may be called the cafe or the terrace.
    for description in brief.things.iter().map(|mention| &mention.description).filter(|it| it.kind.is_none()) {
        let is_it = |name: &str| same_name(name, &description.noun);
        let is_known = pinned.iter().any(|name| is_it(name)) || regions.iter().any(|own| is_it(&own.name));
        let longer = set_file
            .regions
            .iter()
            .map(|pin| &pin.mark)
            .find(|region| !is_known && region.name.split_whitespace().any(is_it));
        regions.extend(longer.map(|longer| region(&description.noun, longer.footprint())));
    }
    regions
}

/// The ground that things keep the rain off.
pub fn shelters(things: &[Thing], library: &Library) -> impl Iterator<Item = Mark> {
    things.iter().filter_map(|thing| {
        let entry = library.thing.get(&thing.kind).filter(|entry| thing.size.z > entry.size.z / 2.0)?;
        let size = entry.cover? * (thing.size / entry.size).truncate();
        let is_sideways = thing.facing.direction().x.abs() > thing.facing.direction().y.abs();
        let size = if is_sideways { Vec2::new(size.y, size.x) } else { size };
        Some(Mark { name: Mark::SHELTER.to_owned(), at: thing.at.truncate(), size: Some(size) })
    })
}

impl Layout {
    /// Whether a piece would be in the way on ground that the director has named.
    pub fn is_on_a_region(&self, piece: &Piece) -> bool {
        piece.thing.solid && self.kept.iter().any(|region| overlap(region, &piece.thing.footprint()))
    }
}
