//! Builds a scene's set from what its script says and its set file pins.
//!
//! What the script describes is built first, and the place's own plan then fills in what that leaves open. Whatever
//! else the directions speak of claims a piece that is there or finds room for itself, so that one more mention leaves
//! the rest where it was.

mod clearance;
mod extent;
mod floor;
mod gazetteer;
mod hour;
mod house;
mod layout;
mod levels;
pub(crate) mod locale;
mod mentions;
mod moves;
mod piece;
mod pins;
mod plan;
mod planting;
mod props;
mod regions;
mod restraint;
mod scope;
mod siting;
#[cfg(test)]
mod tests;
mod ways_in;
mod wording;
mod workshop;

use footlights_library::{Library, place};
use footlights_world::{Dice, Mark, Place, SceneBrief, Set, Shape};
use glam::Vec2;

use crate::SetFile;
use layout::Layout;
use restraint::Restraint;
use workshop::Workshop;

/// `dice` should be the play's and not the scene's, so that a place looks the same each time that the play returns to it.
pub fn furnish(brief: &SceneBrief, period: &str, set_file: &SetFile, library: &Library, dice: Dice) -> Set {
    let (set_file, moves) = &scope::for_scene(set_file, &brief.heading, library);
    let locale = locale::choose(brief, period, set_file, library);
    let seed = dice.about("place").about(&locale.name).bits() as u32;
    let workshop = Workshop::new(library, &locale.kind, period, seed);
    let shape = set_file.stage.shape;
    let has_its_ways_in = shape != Shape::Proscenium || !set_file.entrances.is_empty();
    let least = levels::room_needed(set_file).max(regions::room_needed(set_file, library));

    let lay_out = |growth: usize| {
        let natural = extent::of(&workshop, house::proportions(shape), extent::crowd_of(brief), growth).max(least);
        let place = Place {
            name: locale.name.clone(),
            kind: locale.kind.clone(),
            centre: Vec2::ZERO,
            size: Vec2::new(set_file.stage.width.unwrap_or(natural.x), set_file.stage.depth.unwrap_or(natural.y)),
            walled: workshop.walled(),
            period: period.to_owned(),
            seed,
        };
        let (tracts, is_large) = (place.tracts(library), place::Place::is_large(place.size));
        let mut layout = Layout::new(&place, shape, levels::build(set_file, place.size / 2.0));
        layout.marks.extend(set_file.marks.iter().map(|mark| mark.name.clone()));
        layout.regions.extend(set_file.regions.iter().map(|pin| pin.mark.clone()));
        layout.kept.extend(layout.regions.iter().map(Mark::footprint));
        layout.regions.extend(regions::of(&place, &tracts, brief, set_file, library));
        layout.is_for_a_crowd = is_large && brief.crowd > 0;

        pins::place(&mut layout, set_file, &workshop);
        let as_described = mentions::build_described(&mut layout, brief, &workshop);
        ways_in::hang_doors(&mut layout, set_file, &workshop);
        if place.walled || !is_large || workshop.place.is_none_or(|kind| kind.large.is_empty()) {
            let restraint = Restraint::new(&layout, brief, locale.is_named);
            plan::furnish(&mut layout, has_its_ways_in, &restraint, &workshop);
        }
        planting::plant(&mut layout, &tracts, &workshop);
        let all_there = mentions::furnish(&mut layout, brief, &workshop);
        if layout.is_for_a_crowd {
            planting::make_room(&mut layout);
        }
        let all_seated = plan::seat(&mut layout, brief.seated, &workshop);
        (place, layout, as_described && all_there && all_seated)
    };
    let may_grow = set_file.stage.width.is_none() || set_file.stage.depth.is_none();
    let mut growth = extent::growth_for(brief.busiest);
    let (place, mut layout) = loop {
        let (place, layout, complete) = lay_out(growth);
        if complete || !may_grow || growth == extent::MOST_GROWTH {
            break (place, layout);
        }
        growth += 1;
    };
    props::place(&mut layout, brief, set_file, &workshop);
    moves::make(&mut layout, moves, library);

    let marks = set_file.marks.iter().filter_map(|pin| Some(Mark { name: pin.name.clone(), at: pin.at?, size: None }));
    let mut marks: Vec<_> = marks.chain(levels::marks(&layout.levels, brief)).collect();
    levels::raise(&mut layout);
    let things: Vec<_> = layout.pieces.into_iter().map(|piece| piece.thing).collect();
    marks.extend(layout.regions.into_iter().chain(regions::shelters(&things, library)));
    Set { places: vec![place], things, marks, hour: locale.hour, shape, levels: layout.levels, unit: set_file.unit }
}
