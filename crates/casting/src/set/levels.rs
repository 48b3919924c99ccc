//! Builds the director's levels, gives them steps, and stands things on them.

use footlights_library::scenery::Side;
use footlights_library::thing::Class;
use footlights_world::{
    Description, Doorway, Facing, Flight, Footprint, Level, Mark, Mention, Placing, Point, SceneBrief, same_name,
};
use glam::Vec2;

use super::clearance::{self, STANDING_ROOM, overlap};
use super::layout::Layout;
use super::piece::Piece;
use crate::SetFile;
use crate::set_file::flight_on;

/// The thing in the library that a script's stairs or dais is drawn as when there is no level to be it.
const FLAT_STEPS: &str = "steps";
/// Something may overhang a level, or touch it, by this much.
const PLAY: f32 = 0.05;
/// The floor behind a doorway that people walk on, to each side of its middle.
const LANDING: f32 = 1.6;

/// The least width and depth of a stage that holds the levels, with room to come down their steps.
pub fn room_needed(set_file: &SetFile) -> Vec2 {
    let parts = set_file.levels.iter().flat_map(|pin| {
        let feet = pin.level.steps.iter().map(|flight| way_up(&pin.level, flight));
        feet.chain([pin.level.footprint()])
    });
    parts.flat_map(|part| part.corners()).fold(Vec2::ZERO, |most, corner| most.max(2.0 * corner.abs()))
}

/// The levels, each with steps if it needs them, for a stage that is twice `half` across and deep.
pub fn build(set_file: &SetFile, half: Vec2) -> Vec<Level> {
    let with_steps = |mut level: Level| {
        if level.steps.is_empty() && level.treads() > 0 {
            level.steps.extend(likeliest_flight(&level, set_file, half));
        }
        level
    };
    set_file.levels.iter().map(|pin| with_steps(pin.level.clone())).collect()
}

/// On the side towards centre stage, or failing that on one where there is room.
fn likeliest_flight(level: &Level, set_file: &SetFile, half: Vec2) -> Option<Flight> {
    let faults = |flight: &Flight| {
        let way = way_up(level, flight);
        let others = set_file.levels.iter().map(|pin| &pin.level).filter(|other| other.name != level.name);
        let is_off_stage = way.corners().iter().any(|corner| corner.abs().cmpgt(half + PLAY).any());
        let levels = others.filter(|other| overlap(&way, &other.footprint())).map(|other| other.height / level.height);
        let marks = set_file.marks.iter().filter_map(|mark| mark.at).filter(|&at| way.distance(at) < Level::TREAD);
        let towards_centre = flight.facing.direction().dot(-flight.head) / half.length();
        100.0 * f32::from(is_off_stage) + 10.0 * levels.sum::<f32>() + 3.0 * marks.count() as f32 - towards_centre
    };
    // The front comes first, so that it is taken when the level is in the middle.
    let flights = [0.0, 90.0, 270.0, 180.0].map(|side| flight_on(level, Facing(side), None, None));
    flights.into_iter().reduce(|best, next| if faults(&next) < faults(&best) - PLAY { next } else { best })
}

/// A flight, with the room to stand at its head and at its foot.
fn way_up(level: &Level, flight: &Flight) -> Footprint {
    let steps = level.footprint_of(flight);
    Footprint { half: steps.half + Vec2::Y * STANDING_ROOM, ..steps }
}

pub fn height_at(levels: &[Level], point: Point) -> f32 {
    levels.iter().map(|level| level.height_at(point)).fold(0.0, f32::max)
}

/// Whether a piece, with the floor that it is used from, is all on one level and clear of every flight.
pub fn has_footing(levels: &[Level], piece: &Piece) -> bool {
    let parts = || clearance::approaches(piece).into_iter().chain([ground_under(piece)]);
    levels.iter().all(|level| {
        let top = level.footprint();
        let is_on = |part: Footprint| part.corners().iter().all(|&corner| top.distance(corner) < PLAY);
        let is_off = |part: Footprint| !overlap(&part, &top);
        let is_in_the_way = |flight: &Flight| {
            (piece.thing.solid && overlap(&ground_under(piece), &way_up(level, flight)))
                || parts().any(|part| overlap(&part, &level.footprint_of(flight)))
        };
        // A door on a level needs a landing behind it, which is for the director to ask for.
        let may_be_on = piece.class != Class::Doorway;
        (parts().all(is_off) || (may_be_on && parts().all(is_on))) && !level.steps.iter().any(is_in_the_way)
    })
}

/// The floor that a piece stands on, or hangs over.
fn ground_under(piece: &Piece) -> Footprint {
    let body = piece.thing.footprint();
    match piece.class {
        Class::Fixture | Class::Doorway => {
            Footprint { centre: body.centre + body.facing.direction() * Level::TREAD, ..body }
        }
        _ => body,
    }
}

/// The level that a script's words mean, if any.
pub fn meant_by<'a>(levels: &'a [Level], description: &Description) -> Option<&'a Level> {
    let named = levels.iter().find(|level| is_called(level, &description.noun));
    named.or(levels.first().filter(|_| description.kind.as_deref() == Some(FLAT_STEPS)))
}

/// The level that a mention puts its thing on, if any.
pub fn under<'a>(levels: &'a [Level], brief: &SceneBrief, mention: &Mention) -> Option<&'a Level> {
    let Some(Placing::By(Side::On | Side::In, other)) = mention.placed else { return None };
    meant_by(levels, &brief.things.get(other)?.description)
}

fn is_called(level: &Level, noun: &str) -> bool {
    let last_word = level.name.rsplit(' ').next().unwrap_or_default();
    same_name(&level.name, noun) || same_name(last_word, noun)
}

/// A mark for each level by its own name, and by any other that the script has for it.
pub fn marks(levels: &[Level], brief: &SceneBrief) -> Vec<Mark> {
    let mut marks: Vec<_> =
        levels.iter().map(|level| Mark { name: level.name.clone(), at: level.centre, size: None }).collect();
    for description in brief.things.iter().map(|mention| &mention.description) {
        let Some(level) = meant_by(levels, description) else { continue };
        // Whoever goes to "the stairs" goes up them.
        let top = level.steps.first().map(|flight| flight.head - flight.facing.direction() * Level::TREAD);
        let at = top.filter(|_| !is_called(level, &description.noun)).unwrap_or(level.centre);
        if !marks.iter().any(|mark| same_name(&mark.name, &description.noun)) {
            marks.push(Mark { name: description.noun.clone(), at, size: None });
        }
    }
    marks
}

/// Lifts everything to the height of the floor under it. Until now all heights have been from that floor.
pub fn raise(layout: &mut Layout) {
    let Layout { pieces, levels, .. } = layout;
    if levels.is_empty() {
        return;
    }
    let floor_under = |piece: &Piece| {
        let holder = pieces.iter().find(|other| piece.class == Class::Prop && piece.with == Some(other.id));
        height_at(levels, ground_under(holder.unwrap_or(piece)).centre)
    };
    let heights: Vec<_> = pieces.iter().map(floor_under).collect();
    for (piece, height) in pieces.iter_mut().zip(heights).filter(|(piece, _)| piece.thing.carried_by.is_none()) {
        piece.thing.at.z += height;
        if piece.class == Class::Doorway && height > 0.0 {
            levels.push(landing(piece, height));
        }
    }
}

/// The floor off stage behind a doorway that is on a level.
fn landing(doorway: &Piece, height: f32) -> Level {
    let facing = doorway.thing.facing;
    Level {
        name: format!("{} landing", doorway.thing.name),
        centre: doorway.at() - facing.direction() * Doorway::PASSAGE / 2.0,
        size: facing.rotate(Vec2::new(2.0 * LANDING, Doorway::PASSAGE)).abs(),
        height,
        steps: Vec::new(),
    }
}
