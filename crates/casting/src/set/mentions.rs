//! Makes sure of the furniture and fixtures that a script speaks of.

use footlights_library::scenery::Side;
use footlights_library::thing::{Class, Stands};
use footlights_world::{Description, Facing, Mention, Placing, SceneBrief, same_name};
use glam::Vec2;

use super::layout::{Layout, Wish};
use super::piece::{Claim, Piece};
use super::workshop::Workshop;
use super::{levels, plan, planting, siting, ways_in};

/// A piece is beside another if it is this near to where it would have been put.
const BESIDE: f32 = 0.8;
/// How far a piece may shift in order to face the way that it is said to.
const TURNING_ROOM: f32 = 0.7;

/// Builds what descriptions of the set put there, and tells whether there was room for it all.
pub fn build_described(layout: &mut Layout, brief: &SceneBrief, workshop: &Workshop) -> bool {
    let order = order(brief, true);
    let complete = order.iter().fold(true, |complete, &index| provide(layout, brief, index, workshop) & complete);
    // What a piece faces may have been placed after it.
    for index in order {
        let Some(at) = made_for(layout, index).filter(|&at| !layout.pieces[at].backed) else { continue };
        let piece = &layout.pieces[at];
        let facing = siting::facing(layout, &brief.things[index], piece.at());
        if facing.is_some_and(|facing| facing.turn_to(piece.thing.facing).abs() > 5.0) {
            layout.shift(at, Wish { at: piece.at(), facing, roam: TURNING_ROOM, insists: true });
        }
    }
    complete
}

/// Finds or brings in what the directions speak of, and tells whether there was room for it all.
pub fn furnish(layout: &mut Layout, brief: &SceneBrief, workshop: &Workshop) -> bool {
    let order = order(brief, false);
    // Whatever is spoken of must not be cleared away for something that is spoken of sooner.
    for description in order.iter().map(|&index| &brief.things[index].description).filter(|it| it.area.is_none()) {
        if let Some(index) = find(layout, description).filter(|&index| layout.pieces[index].claim == Claim::Plan) {
            layout.pieces[index].claim = Claim::Need;
        }
    }
    order.into_iter().fold(true, |complete, index| provide(layout, brief, index, workshop) & complete)
}

/// The more exactly a thing is placed, the sooner it needs its room; but first comes what it is placed by.
fn order(brief: &SceneBrief, described: bool) -> Vec<usize> {
    let things = &brief.things;
    let mut is_landmark = vec![false; things.len()];
    let is_sought = |index: &usize| things.get(*index).is_some_and(|mention| mention.described == described);
    things.iter().flat_map(Mention::landmarks).filter(is_sought).for_each(|index| is_landmark[index] = true);

    let mut waiting: Vec<_> = (0..things.len()).filter(is_sought).collect();
    waiting.sort_by_key(|&index| {
        let mention = &things[index];
        (mention.description.area.is_none(), mention.placed.is_none() && !is_landmark[index])
    });
    waiting.reverse();
    let (mut order, mut is_opened, mut is_done) = (Vec::new(), vec![false; things.len()], vec![false; things.len()]);
    while let Some(index) = waiting.pop() {
        if !std::mem::replace(&mut is_opened[index], true) {
            waiting.push(index);
            waiting.extend(things[index].landmarks().filter(|other| is_sought(other) && !is_opened[*other]));
        } else if !std::mem::replace(&mut is_done[index], true) {
            order.push(index);
        }
    }
    order
}

/// The index of the piece that stands for the mention with this index.
pub fn piece_for(layout: &Layout, brief: &SceneBrief, mention: usize) -> Option<usize> {
    made_for(layout, mention).or_else(|| find(layout, &brief.things.get(mention)?.description))
}

pub fn made_for(layout: &Layout, mention: usize) -> Option<usize> {
    layout.pieces.iter().position(|piece| piece.thing.mention == Some(mention))
}

/// The index of the piece that best answers to a description, wherever it is.
fn find(layout: &Layout, description: &Description) -> Option<usize> {
    let fit = |piece: &Piece| {
        let astray = description.area.is_some_and(|area| !siting::is_in(layout, piece, area));
        let miscoloured = description.colour.is_some_and(|colour| colour != piece.thing.colour);
        (astray, miscoloured, !same_name(&piece.thing.name, &description.noun), piece.claim == Claim::Plan)
    };
    let named = layout.pieces.iter().enumerate().filter(|(_, piece)| answers(piece, description));
    named.min_by_key(|(_, piece)| fit(piece)).map(|(index, _)| index)
}

/// Whether a piece is the sort of thing described.
pub fn answers(piece: &Piece, description: &Description) -> bool {
    description.names(&piece.thing.name, &piece.thing.kind)
        || (piece.thing.named && description.names_part_of(&piece.thing))
        || (piece.serves_as.is_some() && piece.serves_as == description.kind)
}

/// Whether a mention could be of a thing that has been spoken of as `earlier`.
pub fn could_be(mention: &Mention, earlier: &Description) -> bool {
    fn open_or_equal<T: PartialEq>(one: &Option<T>, other: &Option<T>) -> bool {
        one.is_none() || other.is_none() || one == other
    }
    let own = &mention.description;
    let is_apart = mention.described || own.other;
    let looks_alike = open_or_equal(&own.colour, &earlier.colour) && open_or_equal(&own.size, &earlier.size);
    !is_apart && looks_alike && open_or_equal(&own.owner, &earlier.owner)
}

/// Gives a piece the name and the colour that a mention does, unless it has them from the set file.
pub fn claim(piece: &mut Piece, description: &Description, mention: usize) {
    piece.thing.mention.get_or_insert(mention);
    if piece.claim == Claim::SetFile {
        return;
    }
    piece.thing.colour = description.colour.unwrap_or(piece.thing.colour);
    if let Claim::Script(earlier) = &mut piece.claim {
        earlier.colour = earlier.colour.or(description.colour);
        return;
    }
    piece.thing.name.clone_from(&description.noun);
    (piece.claim, piece.thing.named) = (Claim::Script(description.clone()), true);
}

fn provide(layout: &mut Layout, brief: &SceneBrief, index: usize, workshop: &Workshop) -> bool {
    let mention = &brief.things[index];
    let description = &mention.description;
    let stand_in = || workshop.make_stand_in(&description.noun, mention.purpose.filter(|_| !mention.handled)?);
    let known = workshop.kind_for(mention).and_then(|kind| workshop.make(kind));
    // The set file may have a mark of that name, which is all that is needed.
    let is_marked = || layout.marks.iter().any(|mark| same_name(mark, &description.noun));
    let Some(mut piece) = known.or_else(|| stand_in().filter(|_| !is_marked())) else { return true };
    let is_a_region = layout.regions.iter().any(|region| same_name(&region.name, &description.noun));
    if is_a_region || levels::meant_by(&layout.levels, description).is_some() {
        return true;
    }
    // A tree that is spoken of in a room is outside its window.
    let is_outside = layout.walled && piece.stands == Stands::Outdoors;
    if piece.class == Class::Prop || is_outside || workshop.is_out_of_its_time(mention) {
        return true;
    }
    // What is on a table is not the furniture that shares its name, as organ pipes are no organ.
    if let Some(Placing::By(Side::On, under)) = mention.placed.filter(|_| mention.described && piece.thing.solid)
        && made_for(layout, under).is_some_and(|under| layout.pieces[under].thing.surface.is_some())
    {
        return true;
    }
    piece.resize(description.size);
    let wish = siting::wish(layout, brief, index, &mut piece);

    let is_free = |other: &Piece| match &other.claim {
        Claim::Script(earlier) => could_be(mention, earlier),
        Claim::SetFile => !mention.described || other.thing.mention.is_none(),
        Claim::Plan | Claim::Need => true,
    };
    let is_in_place = |other: &Piece| match (description.area, wish) {
        _ if other.claim == Claim::SetFile => true,
        (Some(area), _) => siting::is_in(layout, other, area),
        (None, Some(wish)) => {
            (other.with.is_some() && other.with == piece.with) || other.at().distance(wish.at) < BESIDE
        }
        (None, None) => true,
    };
    let serves = |other: &Piece| answers(other, description) && is_free(other) && is_in_place(other);
    let aisle = || ways_in::aisle_for(layout, &piece, wish);
    let likeliest = find(layout, description).filter(|&other| serves(&layout.pieces[other]));
    if let Some(other) = likeliest.or_else(|| layout.pieces.iter().position(serves)).or_else(aisle) {
        claim(&mut layout.pieces[other], description, index);
        return true;
    }

    // "A sofa L." moves the room's sofa, but "a door L." is one more door.
    let misplaced = |other: &Piece| other.thing.kind == piece.thing.kind && other.claim == Claim::Plan;
    if let Some(other) = layout.pieces.iter().position(misplaced).filter(|_| piece.thing.solid) {
        piece.dressing = layout.pieces.remove(other).dressing;
    }
    piece.brought_in = !mention.described;
    // A fence or a statue that is put nowhere in particular is better at the back than among the actors.
    piece.backed |=
        mention.described && wish.is_none() && piece.thing.solid && !piece.is_used() && !layout.is_for_a_crowd;
    claim(&mut piece, description, index);
    let is_built = match wish {
        Some(wish) => layout.settle(piece.clone(), wish).is_some(),
        None if layout.is_for_a_crowd && piece.thing.solid && !piece.backed => {
            let at = planting::open_ground(layout, &piece);
            layout.settle(piece.clone(), Wish { facing: Some(Facing::FRONT), ..Wish::near(at) }).is_some()
        }
        None => {
            (mention.described && plan::set_as_usual(layout, &piece, workshop))
                || fit_in(layout, piece.clone(), workshop)
        }
    };
    // A larger room would not be worth it for one more picture, or for a rug on a rug.
    let is_trifle = piece.thing.at.z > 0.0 || piece.class == Class::Covering;
    is_built || (mention.described && is_trifle)
}

/// Finds room for a piece that may be anywhere: on open floor or against a wall, and only then in another's place.
fn fit_in(layout: &mut Layout, piece: Piece, workshop: &Workshop) -> bool {
    let like = layout.pieces.iter().filter(|other| other.thing.named && other.thing.kind == piece.thing.kind).count();
    let side = if like % 2 == 0 { 1.0 } else { -1.0 };
    let across = side * workshop.dice.about("side").about(&piece.thing.kind).between(-1.0, 1.0);
    let against_a_wall = Piece { backed: piece.backed || piece.thing.solid, ..piece.clone() };
    // The walls are dressed from end to end, so the only bare stretch is likely to be one that is out of the action.
    let hangs = piece.class == Class::Fixture;
    let across = if hangs { across / 2.0 } else { across };
    [(&piece, hangs), (&against_a_wall, false), (&against_a_wall, true), (&piece, true)].into_iter().any(
        |(tried, may_displace)| {
            let shares = if tried.backed { Vec2::new(across, 1.0) } else { Vec2::new(across.signum() * 0.6, 0.0) };
            let claim = if may_displace { piece.claim.clone() } else { Claim::Plan };
            let settled = layout.settle(Piece { claim, ..tried.clone() }, Wish::near(shares * layout.half));
            settled.map(|index| layout.pieces[index].claim = piece.claim.clone()).is_some()
        },
    )
}
