//! Sets the props: on surfaces within reach, on the floor, or about the people who bring them on.

use footlights_library::scenery::Side;
use footlights_library::thing::{Class, Purpose, Stands};
use footlights_world::{
    Facing, Footprint, Level, Mention, Placing, Point, SceneBrief, Spot, Surface, Thing, same_name,
};
use glam::{Vec2, Vec3};

use super::clearance::{self, REACH, nearer_than, overlap};
use super::floor::Floor;
use super::layout::{Layout, Wish};
use super::piece::{Claim, Piece};
use super::workshop::Workshop;
use super::{levels, mentions, pins, siting};
use crate::SetFile;

/// The distance between the positions that are tried on a surface, and the least gap between props.
const STEP: f32 = 0.06;
const GAP: f32 = 0.03;
/// The height of a table. The further a surface is from it, the less it is used.
const HANDY: f32 = 0.68;
/// A prop that is longer than this stands on the floor when it is beside furniture.
const BULKY: f32 = 0.3;
/// How far someone can lean over a large table, for a prop that is said to be on it.
const STRETCH: f32 = 0.8;

pub fn place(layout: &mut Layout, brief: &SceneBrief, set_file: &SetFile, workshop: &Workshop) {
    let floor = layout.floor();
    let mut setter = Setter { layout, floor, workshop };
    let unplaced = setter.pin(set_file);
    setter.dress();
    for piece in unplaced {
        setter.put(piece, None, None);
    }
    // What is placed on another prop, such as a letter on a tray, comes after it.
    let is_prop = |mention: &Mention| {
        let kind = mention.description.kind.as_ref();
        kind.and_then(|kind| workshop.library.thing.get(kind)).is_some_and(|thing| thing.is_prop())
    };
    let by_a_prop = |&index: &usize| brief.things[index].landmarks().filter_map(|at| brief.things.get(at)).any(is_prop);
    let (later, sooner): (Vec<_>, Vec<_>) = (0..brief.things.len()).partition(by_a_prop);
    for index in sooner.into_iter().chain(later) {
        setter.provide(brief, index);
    }
}

struct Setter<'a> {
    layout: &'a mut Layout,
    floor: Floor,
    workshop: &'a Workshop<'a>,
}

impl Setter<'_> {
    /// Sets the props of the set file, and returns those that it gives no place.
    fn pin(&mut self, set_file: &SetFile) -> Vec<Piece> {
        let workshop = self.workshop;
        let is_prop = |kind: &str| workshop.library.thing.get(kind).is_some_and(|thing| thing.is_prop());
        let marks = set_file.marks.iter().filter(|pin| pins::kind(pin, workshop).is_some_and(is_prop));
        let holdings =
            || set_file.characters.iter().flat_map(|role| role.holding.iter().map(|name| (name, &role.name)));

        let mut unplaced = Vec::new();
        for pin in set_file.props.iter().chain(marks) {
            let Some(piece) = workshop.make_prop(&pin.name, pins::kind(pin, workshop), Purpose::Handled) else {
                continue;
            };
            let mut piece = pins::pinned(piece, pin);
            let holder = holdings().find(|(name, _)| same_name(name, &pin.name));
            match (pin.at, holder) {
                (Some(at), _) => {
                    (piece.thing.at, piece.thing.facing) = (
                        at.extend(bearer_at(self.layout, at).map_or(0.0, |(height, _)| height)),
                        pin.facing.unwrap_or_default(),
                    );
                    self.layout.add(piece);
                }
                (None, Some((_, role))) => self.give(piece, role),
                (None, None) => unplaced.push(piece),
            }
        }
        for (name, role) in holdings().filter(|(name, _)| set_file.prop(name).is_none()) {
            if let Some(piece) = workshop.make_prop(name, workshop.kind_named(name), Purpose::Handled) {
                self.give(Piece { claim: Claim::SetFile, ..piece }, role);
            }
        }
        unplaced
    }

    /// Puts on the furniture what the place's plan says.
    fn dress(&mut self) {
        let workshop = self.workshop;
        for index in 0..self.layout.pieces.len() {
            for kinds in self.layout.pieces[index].dressing.clone() {
                let kind = workshop.library.timely_thing(kinds.split(' '), workshop.period);
                if let Some(piece) = kind.and_then(|kind| workshop.make(kind)).and_then(|piece| self.on(piece, index)) {
                    self.layout.add(piece);
                }
            }
        }
    }

    fn provide(&mut self, brief: &SceneBrief, index: usize) {
        let mention = &brief.things[index];
        let description = &mention.description;
        let kind = self.workshop.kind_for(mention);
        let entry = kind.and_then(|kind| self.workshop.library.thing.get(kind));
        if !entry.map_or(mention.handled || mention.carried_by.is_some(), |entry| entry.is_prop()) {
            return;
        }
        let already = |piece: &Piece| match &piece.claim {
            Claim::SetFile => mentions::answers(piece, description),
            Claim::Script(earlier) => {
                let same_hands = mention.carried_by.is_none() || mention.carried_by == piece.thing.carried_by;
                earlier.noun == description.noun && mentions::could_be(mention, earlier) && same_hands
            }
            Claim::Plan | Claim::Need => false,
        };
        let is_furniture = |piece: &Piece| {
            entry.is_none() && piece.class != Class::Prop && same_name(&piece.thing.name, &description.noun)
        };
        if self.layout.pieces.iter().any(|piece| already(piece) || is_furniture(piece)) {
            return;
        }
        let purpose = if mention.carried_by.is_some() { Purpose::Pocketed } else { Purpose::Handled };
        let piece = self.workshop.make_prop(&description.noun, kind, purpose);
        let Some(mut piece) = piece.filter(|_| !self.workshop.is_out_of_its_time(mention)) else { return };
        piece.resize(description.size);
        mentions::claim(&mut piece, description, index);

        let personal = entry.is_some_and(|entry| entry.personal) && mention.placed.is_none();
        let carrier = mention.carried_by.as_ref().or(description.owner.as_ref().filter(|_| personal));
        let anywhere = carrier.is_none() && mention.placed.is_none() && description.area.is_none();
        let spare = |other: &Piece| other.claim == Claim::Plan && other.thing.kind == piece.thing.kind;
        if let Some(other) = self.layout.pieces.iter().position(spare).filter(|_| anywhere) {
            return mentions::claim(&mut self.layout.pieces[other], description, index);
        }
        // One of a kind that only dressed the set would be mistaken for the one that the script means.
        self.layout.pieces.retain(|other| !spare(other));
        if let Some(role) = carrier {
            return self.give(piece, role);
        }
        let landmark = match mention.placed {
            Some(Placing::By(side, other)) => mentions::piece_for(self.layout, brief, other).map(|other| (side, other)),
            Some(Placing::Between(one, _)) => {
                mentions::piece_for(self.layout, brief, one).map(|one| (Side::Beside, one))
            }
            Some(Placing::Floor) | None => None,
        };
        if matches!(mention.placed, Some(Placing::Floor | Placing::By(Side::Under, _))) {
            piece.stands = Stands::Floor;
        }
        let level = levels::under(&self.layout.levels, brief, mention).map(|level| level.centre);
        if level.is_some() {
            piece.stands = Stands::Floor;
        }
        let near = level.or(description.area.map(|area| self.layout.point_in(area, Vec2::ZERO) * 0.7));
        self.put(piece, landmark, near);
    }

    fn give(&mut self, mut piece: Piece, role: &str) {
        piece.thing.carried_by = Some(role.to_owned());
        self.layout.add(piece);
    }

    /// Sets a prop by a landmark (an index into the pieces), or else on the handiest surface near a point.
    fn put(&mut self, mut piece: Piece, landmark: Option<(Side, usize)>, mut near: Option<Point>) {
        if let Some((side, index)) = landmark {
            let other = &self.layout.pieces[index];
            let holder = self
                .layout
                .pieces
                .iter()
                .position(|holder| other.class == Class::Prop && other.with == Some(holder.id));
            let upon = matches!(side, Side::On | Side::In);
            near = Some(siting::next_to(&piece, side, other, 0));
            if let Some(holder) = holder.or(upon.then_some(index)) {
                let id = self.layout.pieces[holder].id;
                if let Some(piece) = [REACH, STRETCH].into_iter().find_map(|reach| self.make_room_on(&piece, id, reach))
                {
                    self.layout.add(piece);
                    return;
                }
            } else if other.thing.solid && piece.thing.size.max_element() > BULKY {
                piece.stands = Stands::Floor;
            }
        }

        let pieces = &self.layout.pieces;
        let awkwardness = |holder: &Piece| {
            let height = holder.thing.surface.map_or(0.0, |top| top.offset.z);
            // A bed is for people; and if a desk that is brought in drew the props to it, they would all have moved.
            let last_resort = !holder.thing.seats.is_empty() || (holder.brought_in && near.is_none());
            holder.at().distance(near.unwrap_or_default()) + 4.0 * (height - HANDY).abs() + 4.0 * f32::from(last_resort)
        };
        let mut surfaces: Vec<_> = (0..pieces.len()).filter(|&index| pieces[index].thing.surface.is_some()).collect();
        surfaces.retain(|&index| piece.stands != Stands::Floor && pieces[index].class != Class::Prop);
        surfaces.sort_by(|&a, &b| awkwardness(&pieces[a]).total_cmp(&awkwardness(&pieces[b])));
        let placed = surfaces.iter().find_map(|&index| self.on(piece.clone(), index));
        let ids: Vec<_> = surfaces.iter().map(|&index| pieces[index].id).collect();
        let placed = placed.or_else(|| self.on_a_spare_table(&piece));
        let placed = placed.or_else(|| ids.into_iter().find_map(|id| self.make_room_on(&piece, id, REACH)));
        let placed = placed.unwrap_or_else(|| self.on_the_floor(piece, near));
        self.layout.add(placed);
    }

    /// The prop on a table that is brought in for it, if it belongs on one and there is room.
    fn on_a_spare_table(&mut self, piece: &Piece) -> Option<Piece> {
        let kinds = self.workshop.place.filter(|_| piece.stands != Stands::Floor)?.spare_tables.iter();
        let up_centre = Wish::near(Vec2::Y * self.layout.half);
        let mut tables = kinds.filter_map(|kind| self.workshop.make(kind));
        let index = tables
            .find_map(|table| self.layout.settle(Piece { backed: true, brought_in: true, ..table }, up_centre))?;
        self.floor = self.layout.floor();
        self.on(piece.clone(), index)
    }

    /// The prop on the piece with that id, from which the dressing is cleared if that is what it takes.
    fn make_room_on(&mut self, piece: &Piece, id: usize, reach: f32) -> Option<Piece> {
        let on_it = |setter: &Self| {
            setter.on_within(piece.clone(), setter.layout.pieces.iter().position(|other| other.id == id)?, reach)
        };
        on_it(self).or_else(|| {
            self.layout
                .pieces
                .retain(|other| other.class != Class::Prop || other.claim != Claim::Plan || other.with != Some(id));
            on_it(self)
        })
    }

    /// The prop on the surface or the seat of a piece, wherever is free and within reach.
    fn on(&self, piece: Piece, holder: usize) -> Option<Piece> {
        self.on_within(piece, holder, REACH)
    }

    fn on_within(&self, mut piece: Piece, holder: usize, reach: f32) -> Option<Piece> {
        let Piece { thing: holder, id, .. } = &self.layout.pieces[holder];
        let seat = holder.seats.last().map(|seat| Surface { offset: seat.offset, size: Vec2::splat(0.4) });
        let top = holder.surface.or(seat)?;
        let steps = ((top.size - piece.thing.size.truncate()).max(Vec2::ZERO) / 2.0 / STEP).as_ivec2();
        let row = |y| (-steps.x..=steps.x).map(move |x| Vec3::new(x as f32, y as f32, 0.0) * STEP);
        let mut offsets: Vec<_> = (-steps.y..=steps.y).flat_map(row).collect();
        // Dressing and bulky things look best in the middle. The rest is set in rows, which leaves most room for more.
        if piece.claim == Claim::Plan || piece.thing.size.z > BULKY {
            offsets.sort_by(|a, b| a.length().total_cmp(&b.length()));
        }

        (piece.with, piece.thing.facing) = (Some(*id), holder.facing);
        let spots = offsets.into_iter().map(|offset| holder.spot(top.offset + offset));
        piece.thing.at =
            spots.filter(|spot| self.floor.reaches(spot.truncate(), reach)).find(|&spot| self.is_free(&piece, spot))?;
        Some(piece)
    }

    /// The prop on the floor: near a point, and out of everybody's way.
    fn on_the_floor(&self, mut piece: Piece, near: Option<Point>) -> Piece {
        const RINGS: usize = 40;
        const SPOKES: usize = 16;
        let near = near.unwrap_or(Vec2::new(0.35, 0.45) * self.layout.half);
        let around = |ring: usize| {
            (0..SPOKES)
                .map(move |spoke| near + Facing((spoke * 360 / SPOKES) as f32).direction() * ring as f32 * 2.0 * STEP)
        };
        let furniture =
            self.layout.pieces.iter().filter(|other| other.thing.solid).map(|other| other.thing.footprint());
        let taken: Vec<_> = furniture.chain(self.layout.pieces.iter().flat_map(clearance::approaches)).collect();
        let suits = |&at: &Point| {
            let body = Footprint { centre: at, ..piece.thing.footprint() };
            let on_stage = (at.abs() + body.half).cmplt(self.layout.half).all();
            let is_on_steps =
                |level: &Level| level.steps.iter().any(|flight| overlap(&body, &level.footprint_of(flight)));
            let clear = on_stage
                && !taken.iter().any(|other| overlap(&body, other))
                && !self.layout.levels.iter().any(is_on_steps);
            clear && self.floor.reaches(at, REACH / 2.0) && self.is_free(&piece, at.extend(0.0))
        };
        piece.thing.at = (0..RINGS).flat_map(around).find(suits).unwrap_or(near).extend(0.0);
        piece
    }

    /// Whether no other prop is where `piece` would be at `spot`.
    fn is_free(&self, piece: &Piece, spot: Spot) -> bool {
        let body = Footprint { centre: spot.truncate(), ..piece.thing.footprint() };
        let mut props = self.layout.pieces.iter().map(|other| &other.thing).filter(|other| other.grip.is_some());
        !props.any(|other| {
            other.carried_by.is_none()
                && (other.at.z - spot.z).abs() < GAP
                && nearer_than(&body, &other.footprint(), GAP)
        })
    }
}

/// The height and the id of whatever a prop at `point` would rest on.
pub fn bearer_at(layout: &Layout, point: Point) -> Option<(f32, usize)> {
    let under = layout.pieces.iter().filter(|piece| piece.thing.solid && piece.thing.footprint().distance(point) < 0.0);
    let top = |thing: &Thing| thing.surface.map(|top| top.offset.z).or(thing.seats.first().map(|seat| seat.offset.z));
    under.filter_map(|piece| Some((top(&piece.thing)?, piece.id))).max_by(|one, other| one.0.total_cmp(&other.0))
}
