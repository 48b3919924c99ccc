//! Furnishes ground for a crowd: in rows and by scatter, with room to pass and room to gather.

use footlights_library::thing::Class;
use footlights_world::{Dice, Footprint, Point, Tract};
use glam::Vec2;

use super::clearance::{self, Clearance, LOW, nearer_than, overlap};
use super::house::SIGHTLINE;
use super::layout::Layout;
use super::levels;
use super::piece::{Claim, Piece};
use super::workshop::Workshop;

/// The least gap between solids that a crowd flows through.
pub const LANE: f32 = 1.2;
/// The clear ground round a thing that is spoken of, so that a group can stand by it or round it.
pub const ELBOW_ROOM: f32 = 3.0;
/// Beyond this many in one tract, things stand further apart, so that a large set is not slow to draw.
const MOST_IN_A_TRACT: usize = 110;
/// What covers more square metres than this is a building, which makes way for nothing.
const BUILDING: f32 = 10.0;
/// Nothing tall stands downstage of this share of the half-depth, where it would hide everyone.
const FOREGROUND: f32 = -0.45;
/// Nor does it stand downstage of centre within this distance of the centre line, where it would hide the leads.
const CENTRE: f32 = 2.4;
/// The share by which what is scattered may differ in size.
const VARIETY: f32 = 0.22;

/// Sets out the things of each tract, wherever there is room for them.
pub fn plant(layout: &mut Layout, tracts: &[Tract], workshop: &Workshop) {
    let first = layout.pieces.len();
    for tract in tracts.iter().filter(|tract| !tract.entry.things.is_empty()) {
        let row = layout.pieces.len();
        for (index, (at, dice)) in tract.spots(MOST_IN_A_TRACT).enumerate() {
            let group = group(tract, index, at, dice, workshop);
            // A row is spaced as it was designed to be, which may be with no gaps at all.
            let is_scattered = tract.entry.scatter > 0.0;
            let others = &layout.pieces[..if is_scattered { layout.pieces.len() } else { row }];
            let is_in_the_way = |piece: &Piece| {
                let reach = piece.thing.size.truncate().max_element() / 2.0;
                is_scattered && tracts.iter().any(|other| other.entry.clear && other.distance(piece.at()) < reach)
            };
            if group.iter().all(|piece| has_room(layout, piece, others) && !is_in_the_way(piece)) {
                let mut leader = None;
                for piece in group {
                    let index = layout.add(Piece { with: leader, ..piece });
                    leader.get_or_insert(layout.pieces[index].id);
                }
            }
        }
    }
    // "The tree" is the first that there is, which had better be where the action can be seen.
    let focus = Vec2::Y * layout.half * 0.2;
    layout.pieces[first..].sort_by(|one, other| one.at().distance(focus).total_cmp(&other.at().distance(focus)));
}

/// A thing of a tract, with its companions.
fn group(tract: &Tract, index: usize, at: Point, mut dice: Dice, workshop: &Workshop) -> Vec<Piece> {
    let (entry, workshop) = (tract.entry, workshop.with_dice(dice.about("colours")));
    let make = |kinds: &str| workshop.make(workshop.library.timely_thing(kinds.split(' '), workshop.period)?);
    let is_scattered = entry.scatter > 0.0;
    let kinds = if is_scattered { dice.pick(&entry.things) } else { entry.things.get(index % entry.things.len()) };
    let Some(mut leader) = kinds.and_then(|kinds| make(kinds)) else { return Vec::new() };
    let facing = tract.facing().turned(dice.between(-40.0, 40.0) * entry.scatter);
    leader.stand(at, facing);
    leader.resize(is_scattered.then(|| 1.0 + dice.between(-VARIETY, VARIETY) * entry.scatter));
    if leader.thing.solid && leader.thing.size.x * leader.thing.size.y > BUILDING {
        leader.claim = Claim::Need;
    }
    let companions = entry.with.iter().filter_map(|plot| {
        let mut piece = make(&plot.thing)?;
        piece.stand(at + facing.rotate(plot.at * Vec2::new(tract.hand, 1.0)), facing.turned(plot.facing * tract.hand));
        Some(piece)
    });
    [leader].into_iter().chain(companions).map(|piece| Piece { backed: false, planted: true, ..piece }).collect()
}

fn has_room(layout: &Layout, piece: &Piece, others: &[Piece]) -> bool {
    let (body, clearance) = (piece.thing.footprint(), Clearance::of(piece));
    let stage = Footprint { half: layout.half + 0.001, ..Footprint::default() };
    let crowds = |other: &Piece| match (piece.thing.solid, other.thing.solid) {
        (true, true) => nearer_than(&body, &other.thing.footprint(), LANE),
        _ if piece.class == Class::Covering || other.class == Class::Covering => {
            overlap(&body, &other.thing.footprint())
        }
        _ => clearance::approaches(other).iter().any(|approach| overlap(&body, approach)),
    };
    let height = piece.thing.size.z;
    let is_before_the_leads = piece.at().x.abs() < CENTRE && piece.at().y < 0.0;
    let is_in_front = is_before_the_leads || piece.at().y < FOREGROUND * layout.half.y;
    let hides = (height > LOW && is_in_front) || (height > SIGHTLINE && layout.is_in_sightlines(piece));
    clearance.is_within(&stage)
        && !hides
        && !others.iter().any(crowds)
        && !layout.reserved.iter().any(|&mark| clearance.crowds(mark))
        && !layout.is_on_a_region(piece)
        && levels::has_footing(&layout.levels, piece)
}

/// Takes away what only furnishes the place from round each thing that is spoken of, with whatever keeps it company.
pub fn make_room(layout: &mut Layout) {
    let party = |piece: &Piece| piece.with.unwrap_or(piece.id);
    let landmarks: Vec<_> = layout.pieces.iter().filter(|piece| piece.thing.named && piece.thing.solid).collect();
    let crowds_one = |piece: &&Piece| {
        let is_near = |landmark: &&Piece| {
            party(landmark) != party(piece)
                && nearer_than(&piece.thing.footprint(), &landmark.thing.footprint(), ELBOW_ROOM)
        };
        piece.thing.solid && !piece.backed && landmarks.iter().any(is_near)
    };
    let unwanted: Vec<_> = layout.pieces.iter().filter(crowds_one).map(party).collect();
    layout.pieces.retain(|piece| piece.claim != Claim::Plan || !unwanted.contains(&party(piece)));
}

/// Where one more thing would have the most ground to itself.
pub fn open_ground(layout: &Layout, piece: &Piece) -> Point {
    const SHARES: [(f32, f32); 7] =
        [(0.4, 0.0), (-0.4, 0.0), (0.0, 0.35), (0.55, 0.4), (-0.55, 0.4), (0.5, -0.4), (-0.5, -0.4)];
    let spots = SHARES.into_iter().filter(|&(_, up)| up >= 0.0 || piece.thing.size.z <= LOW);
    let room = |at: &Point| {
        let kept = layout.pieces.iter().filter(|other| other.thing.solid && other.claim != Claim::Plan);
        kept.map(|other| other.thing.footprint().distance(*at)).fold(2.2 * ELBOW_ROOM, f32::min)
    };
    let spots = spots.map(|shares| Vec2::from(shares) * layout.half);
    spots.reduce(|best, next| if room(&next) > room(&best) { next } else { best }).unwrap_or_default()
}
