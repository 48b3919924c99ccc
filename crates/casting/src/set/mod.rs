//! Builds a scene's set from what its script says and its set file pins.
//!
//! What the script describes is built first, and the place's own plan then fills in what that leaves open. Whatever
//! else the directions speak of claims a piece that is there or finds room for itself, so that one more mention leaves
//! the rest where it was.

mod clearance;
mod floor;
mod house;
mod layout;
mod levels;
mod locale;
mod mentions;
mod piece;
mod pins;
mod plan;
mod props;
mod restraint;
mod siting;
#[cfg(test)]
mod tests;
mod ways_in;
mod workshop;

use footlights_library::Library;
use footlights_world::{Dice, Mark, Place, SceneBrief, Set, Shape};
use glam::Vec2;

use crate::SetFile;
use layout::Layout;
use restraint::Restraint;
use workshop::Workshop;

/// A place grows by this share for every five people beyond the first six, and when its things do not fit.
const GROWTH: f32 = 0.18;
/// Beyond this many steps a room would dwarf its people.
const MOST_GROWTH: usize = 5;

/// `dice` should be the play's and not the scene's, so that a place looks the same each time that the play returns to it.
pub fn furnish(brief: &SceneBrief, period: &str, set_file: &SetFile, library: &Library, dice: Dice) -> Set {
    let locale = locale::choose(brief, period, set_file, library);
    let seed = dice.about("place").about(&locale.name).bits() as u32;
    let workshop = Workshop::new(library, &locale.kind, period, seed);
    let shape = set_file.stage.shape;
    let has_its_ways_in = shape != Shape::Proscenium || !set_file.entrances.is_empty();

    let lay_out = |growth: usize| {
        let natural = workshop.natural_size() * house::proportions(shape) * (1.0 + GROWTH * growth as f32);
        let natural = natural.max(levels::room_needed(set_file));
        let size = Vec2::new(set_file.stage.width.unwrap_or(natural.x), set_file.stage.depth.unwrap_or(natural.y));
        let mut layout = Layout::new(size, workshop.walled(), shape, levels::build(set_file, size / 2.0));
        layout.marks.extend(set_file.marks.iter().map(|mark| mark.name.clone()));
        pins::place(&mut layout, set_file, &workshop);
        let as_described = mentions::build_described(&mut layout, brief, &workshop);
        ways_in::hang_doors(&mut layout, set_file, &workshop);
        let restraint = Restraint::new(&layout, brief, locale.is_named);
        plan::furnish(&mut layout, has_its_ways_in, &restraint, &workshop);
        let all_there = mentions::furnish(&mut layout, brief, &workshop);
        let all_seated = plan::seat(&mut layout, brief.seated, &workshop);
        (layout, as_described && all_there && all_seated)
    };
    let may_grow = set_file.stage.width.is_none() || set_file.stage.depth.is_none();
    let mut growth = (brief.busiest.saturating_sub(2) / 5).min(MOST_GROWTH);
    let mut layout = loop {
        let (layout, complete) = lay_out(growth);
        if complete || !may_grow || growth == MOST_GROWTH {
            break layout;
        }
        growth += 1;
    };
    props::place(&mut layout, brief, set_file, &workshop);

    let place = Place {
        name: locale.name,
        kind: locale.kind,
        centre: Vec2::ZERO,
        size: layout.half * 2.0,
        walled: layout.walled,
        period: period.to_owned(),
        seed,
    };
    let marks = set_file.marks.iter().filter_map(|pin| Some(Mark { name: pin.name.clone(), at: pin.at?, size: None }));
    let marks = marks.chain(levels::marks(&layout.levels, brief)).collect();
    levels::raise(&mut layout);
    let things = layout.pieces.into_iter().map(|piece| piece.thing).collect();
    Set { places: vec![place], things, marks, hour: locale.hour, shape, levels: layout.levels, unit: set_file.unit }
}
