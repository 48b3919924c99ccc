//! A ground plan in the making, and the search for where one more piece may stand on it.

use footlights_library::thing::Class;
use footlights_world::{Area, Facing, Footprint, Level, Mark, Place, Point, Shape};
use glam::Vec2;

use super::clearance::{self, Clearance, REACH};
use super::floor::Floor;
use super::house::SIDES;
use super::levels;
use super::piece::{Claim, Piece, SKIRTING};

/// The distance between the positions that are tried, in a small place.
const STEP: f32 = 0.1;
/// No more positions than this are tried along a side.
const MOST_STEPS: f32 = 100.0;
/// Taking a piece of the plan away is as bad as standing this many metres from the place that was wished.
const DISPLACEMENT: f32 = 0.9;
/// The same, for a piece that was asked for in just one place.
const INSISTENT_DISPLACEMENT: f32 = 0.12;
/// Checking that everything can still be walked to is slow, so a search gives up after this many failures.
const PATIENCE: usize = 30;

pub struct Layout {
    /// Half the width and half the depth of the place, whose centre is the origin.
    pub half: Vec2,
    pub walled: bool,
    /// -1 if the plan is reversed.
    pub hand: f32,
    /// Whether groups will gather round its things.
    pub is_for_a_crowd: bool,
    pub shape: Shape,
    pub levels: Vec<Level>,
    pub pieces: Vec<Piece>,
    /// Where the set file puts people and marks, so that no furniture may stand there.
    pub reserved: Vec<Point>,
    /// The names of the set file's marks.
    pub marks: Vec<String>,
    /// The director's regions, and then the place's own.
    pub regions: Vec<Mark>,
    /// The ground of the director's, which nothing stands on unasked.
    pub kept: Vec<Footprint>,
    /// The floor with nothing on it but the levels.
    bare: Floor,
    last_id: usize,
}

#[derive(Clone, Copy)]
pub struct Wish {
    pub at: Point,
    /// For a piece that stands free; by default it is angled in towards the acting area.
    pub facing: Option<Facing>,
    /// How far from there it may end up.
    pub roam: f32,
    /// Whether it was asked for just there, so that it may stand where a designer would not put it.
    pub insists: bool,
}

impl Wish {
    pub fn near(at: Point) -> Self {
        Self { at, facing: None, roam: f32::INFINITY, insists: false }
    }
}

impl Layout {
    pub fn new(place: &Place, shape: Shape, levels: Vec<Level>) -> Self {
        let (half, bare) = (place.size / 2.0, Floor::bare(place.size / 2.0, &levels));
        Self {
            half,
            walled: place.walled,
            hand: place.hand(),
            is_for_a_crowd: false,
            shape,
            levels,
            pieces: Vec::new(),
            reserved: Vec::new(),
            marks: Vec::new(),
            regions: Vec::new(),
            kept: Vec::new(),
            bare,
            last_id: 0,
        }
    }

    /// Where people can walk to as things stand.
    pub fn floor(&self) -> Floor {
        self.bare.with(self.pieces.iter().map(|piece| &piece.thing))
    }

    /// Adds a piece just where it is, and returns its index.
    pub fn add(&mut self, piece: Piece) -> usize {
        self.last_id += 1;
        self.pieces.push(Piece { id: self.last_id, ..piece });
        self.pieces.len() - 1
    }

    /// Adds a piece as near to `wish` as there is room, and returns its index.
    /// One that is wanted by more than the plan may take the place of those that are not.
    pub fn settle(&mut self, mut piece: Piece, wish: Wish) -> Option<usize> {
        let others: Vec<_> = self.pieces.iter().map(Clearance::of).collect();
        let mut best: Option<(f32, Piece, Vec<usize>)> = None;
        let mut failures = 0;
        let displacement = if wish.insists { INSISTENT_DISPLACEMENT } else { DISPLACEMENT };
        let mut low = piece.clone().lowered();
        let may_be_lowered = piece.can_be_lowered() || piece.claim != Claim::Plan;
        for (distance, at, facing) in self.positions(&piece, wish) {
            let to_beat = best.as_ref().map_or(f32::INFINITY, |best| best.0);
            if distance >= to_beat || failures == PATIENCE {
                break;
            }
            piece.stand(at, facing);
            let piece = match self.is_in_sightlines(&piece) {
                false => &piece,
                true if !may_be_lowered => continue,
                true => {
                    let deeper = if low.backed { low.standoff() - piece.standoff() } else { 0.0 };
                    low.stand(at + facing.direction() * deeper, facing);
                    &low
                }
            };
            let Some(displaced) = self.displaced_by(piece, wish.insists, &others) else { continue };
            let bulk = |other: &Piece| 1.0 + other.thing.seats.len() as f32 / 2.0;
            let in_the_way = self.pieces.iter().filter(|other| displaced.contains(&other.id));
            let cost = distance + displacement * in_the_way.map(bulk).sum::<f32>();
            if cost >= to_beat {
                continue;
            }
            if self.cuts_off(piece, &displaced) {
                failures += 1;
                continue;
            }
            best = Some((cost, piece.clone(), displaced));
        }
        let (_, piece, displaced) = best?;
        self.pieces.retain(|other| !displaced.contains(&other.id));
        Some(self.add(piece))
    }

    /// Moves the piece with this index as `wish` asks, if there is room. Its index may change, but not its id.
    pub fn shift(&mut self, index: usize, wish: Wish) {
        let piece = self.pieces.remove(index);
        match self.settle(Piece { with: piece.with.or(Some(piece.id)), ..piece.clone() }, wish) {
            Some(moved) => (self.pieces[moved].id, self.pieces[moved].with) = (piece.id, piece.with),
            None => self.pieces.insert(index, piece),
        }
    }

    /// The point that an area stands for. What it leaves open is taken from `otherwise`.
    pub fn point_in(&self, area: Area, otherwise: Point) -> Point {
        let along = |share: Option<f32>, half: f32, otherwise| share.map_or(otherwise, |share| share * half);
        Vec2::new(along(area.across, self.half.x, otherwise.x), along(area.up, self.half.y, otherwise.y))
    }

    /// The nearest position to `point` for a piece with its back to a wall, however crowded that is.
    pub fn against_wall(&self, piece: &Piece, point: Point) -> Option<(Point, Facing)> {
        self.along_walls(piece, point).into_iter().min_by(|a, b| a.0.distance(point).total_cmp(&b.0.distance(point)))
    }

    /// The positions to try, each with its distance from the wish, nearest first.
    fn positions(&self, piece: &Piece, wish: Wish) -> Vec<(f32, Point, Facing)> {
        let mut positions: Vec<_> = if piece.backed {
            let measured = |(at, facing): (Point, Facing)| {
                ((at - facing.direction() * piece.standoff()).distance(wish.at), at, facing)
            };
            self.along_walls(piece, wish.at).into_iter().map(measured).collect()
        } else {
            let near = |centre: f32, half: f32| steps(centre, half).filter(move |at| (at - centre).abs() <= wish.roam);
            let row = |y| near(wish.at.x, self.half.x).map(move |x| Vec2::new(x, y));
            let measured = |at: Point| (at.distance(wish.at), at, wish.facing.unwrap_or_else(|| self.angled_in(at)));
            near(wish.at.y, self.half.y).flat_map(row).map(measured).collect()
        };
        positions.retain(|position| position.0 <= wish.roam);
        positions.sort_by(|a, b| a.0.total_cmp(&b.0));
        positions
    }

    /// On an open stage things also line the sides that have seats, but a door is in a wall if there is one.
    fn along_walls(&self, piece: &Piece, through: Point) -> Vec<(Point, Facing)> {
        let has_walls = self.walled && SIDES.into_iter().any(|side| self.has_wall(side));
        let keeps_to_walls = piece.class == Class::Doorway && piece.claim != Claim::SetFile && has_walls;
        let sides = SIDES.into_iter().filter(|&side| self.has_wall(side) || (self.is_open() && !keeps_to_walls));
        let inner = self.half - piece.standoff();
        let span = self.half - piece.thing.size.x / 2.0 - SKIRTING;
        let along_side = |side: Facing| {
            let (out, along) = (side.direction().round(), side.direction().round().perp().abs());
            steps(through.dot(along), span.dot(along)).map(move |at| (out * inner + along * at, side.turned(180.0)))
        };
        sides.flat_map(along_side).collect()
    }

    /// The ids of the pieces that would have to go for `piece` to stand where it is, if it may stand there at all.
    fn displaced_by(&self, piece: &Piece, insists: bool, others: &[Clearance]) -> Option<Vec<usize>> {
        let clearance = Clearance::of(piece);
        let stage = Footprint { centre: Vec2::ZERO, half: self.half, facing: Facing::FRONT };
        let covers_a_mark = piece.thing.solid && self.reserved.iter().any(|&mark| clearance.crowds(mark));
        let spoils_the_view = || !insists && clearance::spoils_the_view(piece, self.shape, self.half);
        if !clearance.is_within(&stage)
            || covers_a_mark
            || (piece.claim == Claim::Plan && !piece.backed && self.is_on_a_region(piece))
            || spoils_the_view()
            || !levels::has_footing(&self.levels, piece)
        {
            return None;
        }
        let yields = |other: &Piece| piece.claim != Claim::Plan && other.claim == Claim::Plan;
        let clashing = self.pieces.iter().zip(others).filter(|(_, other)| clearance.clashes(other));
        clashing.map(|(other, _)| (yields(other) && piece.with != Some(other.id)).then_some(other.id)).collect()
    }

    /// Whether adding `piece` would leave a seat or a doorway that nobody can walk to, or a prop out of reach.
    fn cuts_off(&self, piece: &Piece, displaced: &[usize]) -> bool {
        if !piece.thing.solid && piece.thing.doorway.is_none() {
            return false;
        }
        let all = || self.pieces.iter().filter(|other| !displaced.contains(&other.id)).chain([piece]);
        let floor = self.bare.with(all().map(|piece| &piece.thing));
        let mut approaches =
            all().filter(|piece| piece.claim != Claim::SetFile && !piece.planted).flat_map(clearance::approaches);
        let mut props = all().filter(|piece| piece.class == Class::Prop && piece.with.is_some());
        approaches.any(|approach| !floor.reaches(approach.centre, 0.2))
            || props.any(|prop| !floor.reaches(prop.at(), REACH))
    }
}

/// Evenly spaced values from `-half` to `half`, one of which is as near to `through` as may be.
fn steps(through: f32, half: f32) -> impl Iterator<Item = f32> {
    let step = STEP.max(2.0 * half / MOST_STEPS);
    let through = through.min(half).max(-half);
    let (below, above) = (((through + half) / step).floor() as i32, ((half - through) / step).floor() as i32);
    (-below..=above).map(move |count| through + count as f32 * step)
}
