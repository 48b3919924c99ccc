//! The shapes that a group can take.
//!
//! Each is an endless run of places, best first, of which the first that are free are taken. So any formation flows
//! round a pillar or a wall. They are drawn here as facing the audience, with later ranks upstage.

use std::f32::consts::{PI, TAU};

use footlights_library::group::{Behaviour, Formation, Outlook};
use footlights_world::{Dice, Facing, Point, ThingId};
use serde::{Deserialize, Serialize};

/// The nearest that two can stand, from middle to middle.
pub(super) const CRUSH: f32 = 0.56;
/// Metres between the rims of two knots, and between two sides.
const KNOTS_APART: f32 = 1.5;
const SIDES_APART: f32 = 1.25;
/// A file that is longer than this doubles back.
const LONGEST_FILE: f32 = 11.0;
/// A smaller group than this has nobody to spare for looking on.
const FEWEST_WITH_ONLOOKERS: usize = 8;

/// One member's place.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Slot {
    pub at: Point,
    pub facing: Facing,
    /// Those of one knot talk or dance with each other, round its hub.
    pub knot: usize,
    pub hub: Point,
    /// It is for the second of two parties.
    pub is_opposite: bool,
    pub is_passive: bool,
    /// The seat that it is in front of: a thing, and an index among its seats.
    pub seat: Option<(ThingId, usize)>,
}

/// All that settles a formation's places but where it is.
#[derive(Debug, Clone, Copy)]
pub(super) struct Shape<'a> {
    pub behaviour: &'a Behaviour,
    pub formation: Formation,
    pub spacing: f32,
    pub count: usize,
    /// How many of them are of a second party.
    pub opposite: usize,
    /// The radius of what it is laid out round.
    pub inner: f32,
    /// Some may be spared to look on, as nobody else will.
    pub has_onlookers: bool,
    pub dice: Dice,
}

impl Shape<'_> {
    /// The places of the formation about `centre`, which are too few if too little of the ground is free.
    pub fn lay(&self, centre: Point, front: Facing, is_free: impl Fn(Point) -> bool) -> Vec<Slot> {
        let place = |slot: Slot| Slot {
            at: centre + front.rotate(slot.at),
            hub: centre + front.rotate(slot.hub),
            facing: slot.facing.turned(front.0),
            ..slot
        };
        let has_room = |slot: &Slot| is_free(place(*slot).at);
        let has_onlookers = self.has_onlookers && self.count >= FEWEST_WITH_ONLOOKERS;
        let passive = if has_onlookers { (self.count as f32 * self.behaviour.passive.share) as usize } else { 0 };
        let mut slots = Self { count: self.count - passive.min(self.count - 1), ..*self }.active(&has_room);

        let inner = slots.iter().map(|slot| slot.at.length()).fold(0.0, f32::max) + 1.1;
        let onlookers = Self { formation: Formation::Horseshoe, spacing: 0.9, count: passive, inner, ..*self };
        let onlookers = onlookers.first_free(onlookers.arcs(150.0), passive, &has_room);
        slots.extend(onlookers.into_iter().map(|slot| Slot { is_passive: true, ..slot }));
        slots.into_iter().map(place).collect()
    }

    fn active(&self, has_room: &impl Fn(&Slot) -> bool) -> Vec<Slot> {
        let Self { count, spacing, .. } = *self;
        let square = |breadth: f32| (count as f32 * breadth).sqrt().ceil().min(count as f32) as usize;
        let places: Box<dyn Iterator<Item = Slot>> = match self.formation {
            Formation::Knots => return self.knots(has_room),
            Formation::Sides => return self.sides(has_room),
            Formation::Cluster => Box::new(spiral(spacing, self.inner).map(|at| Slot { at, ..Slot::default() })),
            Formation::Huddle => Box::new(spiral(spacing, self.inner.max(spacing * 0.6)).map(facing_in)),
            Formation::Ring => Box::new(self.arcs(360.0)),
            Formation::Horseshoe => Box::new(self.arcs(250.0)),
            Formation::Arc => Box::new(Self { inner: self.inner + 1.6, ..*self }.arcs(85.0)),
            Formation::Rows => Box::new(ranks(count, spacing, move |_| count.div_ceil(count.div_ceil(square(3.0))))),
            Formation::Column => {
                let files = self.behaviour.knot.max(square(0.12)).clamp(1, count.div_ceil(2));
                Box::new(ranks(count, spacing, move |_| files))
            }
            Formation::Wedge => Box::new(ranks(count, spacing, |rank| rank + 1)),
            Formation::File => Box::new(self.file()),
            Formation::Flanks => Box::new(self.flanks()),
        };
        self.first_free(places, count, has_room)
    }

    fn first_free(
        &self,
        places: impl Iterator<Item = Slot>,
        count: usize,
        has_room: &impl Fn(&Slot) -> bool,
    ) -> Vec<Slot> {
        let places = places.zip(0..patience(count) as u64).map(|(slot, index)| self.loosened(slot, index));
        places.filter(has_room).take(count).collect()
    }

    /// Nobody stands exactly where a drill sergeant would put them.
    fn loosened(&self, slot: Slot, index: u64) -> Slot {
        let mut dice = self.dice.number(index);
        let stray = (self.behaviour.slack * self.spacing).min((self.spacing - CRUSH).max(0.0) / 2.0);
        let at = slot.at + Point::from_angle(dice.between(0.0, TAU)) * stray * dice.share().sqrt();
        let facing = match self.behaviour.facing {
            _ if slot.is_passive || self.formation != self.behaviour.formation => slot.facing,
            Outlook::Any => Facing::FRONT.turned(dice.between(-125.0, 125.0)),
            Outlook::Outward => Facing::along(at),
            Outlook::Formation | Outlook::Focus => slot.facing.turned(dice.between(-60.0, 60.0) * self.behaviour.slack),
        };
        Slot { at, facing, ..slot }
    }

    /// Arcs of so many degrees, one behind another, centred upstage. Those on the first are spread evenly along it.
    fn arcs(&self, degrees: f32) -> impl Iterator<Item = Slot> + use<> {
        const MOST_IN_FRONT: usize = 22;
        let (span, spacing, mut left) = (degrees.to_radians(), self.spacing, self.count);
        let first = (self.count.min(MOST_IN_FRONT) as f32 * spacing / TAU).max(self.inner).max(spacing * 0.6);
        (0..).flat_map(move |tier: usize| {
            let radius = first + tier as f32 * spacing.min(0.85);
            let room = ((radius * span / spacing + 0.01) as usize).max(1);
            let count = if left == 0 { room } else { room.min(left) };
            left = left.saturating_sub(count);
            // Those behind look between those in front.
            let stagger = if tier % 2 == 1 { 0.25 } else { 0.5 };
            (0..count).map(move |place| {
                let round = span * ((place as f32 + stagger) / count as f32 - 0.5);
                facing_in(Point::from_angle(round).rotate(Point::Y) * radius)
            })
        })
    }

    fn file(&self) -> impl Iterator<Item = Slot> + use<> {
        let (spacing, lane_length) = (self.spacing, ((LONGEST_FILE / self.spacing) as usize).max(2));
        let front = -(self.count.min(lane_length) as f32 - 1.0) / 2.0 * spacing;
        (0..).map(move |place: usize| {
            let (lane, along) = (place / lane_length, place % lane_length);
            let (along, facing) = if lane % 2 == 0 { (along, 0.0) } else { (lane_length - 1 - along, 180.0) };
            Slot {
                at: Point::new(lane as f32 * 1.1, front + along as f32 * spacing),
                facing: Facing(facing),
                ..Slot::default()
            }
        })
    }

    fn flanks(&self) -> impl Iterator<Item = Slot> + use<> {
        let (spacing, inner) = (self.spacing, self.inner.max(1.2));
        let length = (self.count as f32 * 1.6).sqrt().ceil().min(self.count.div_ceil(2) as f32) as usize;
        let lines = (0..).flat_map(move |line: usize| (0..length).map(move |place| (line, place)));
        lines.flat_map(move |(line, place)| {
            let along = (place as f32 - (length - 1) as f32 / 2.0) * spacing;
            [-1.0, 1.0].map(|side| {
                // The lines open out towards the audience, so that faces are seen.
                let at = Point::new(side * (inner + line as f32 * spacing + (-along * 0.2).max(-0.1)), along);
                Slot { facing: facing_in(at.with_y(along * 0.4)).facing, at, ..Slot::default() }
            })
        })
    }

    /// As few knots as will hold everyone, as near to one size as can be.
    fn knots(&self, has_room: &impl Fn(&Slot) -> bool) -> Vec<Slot> {
        let most = self.behaviour.knot.max(1);
        // One too many is let in, sooner than have a small knot, unless they go in couples.
        let knots = if most > 2 { (self.count + most - 2) / most } else { self.count.div_ceil(most) }.max(1);
        let radius_of = |size: usize| if size < 2 { 0.0 } else { self.spacing / 2.0 / (PI / opened(size)).sin() };
        let pitch = radius_of(self.count.div_ceil(knots)) * 2.0 + KNOTS_APART;
        let hubs = spiral(pitch, self.inner).zip(0..patience(knots) as u64);
        let first = (knots == 1 && self.inner == 0.0).then_some((Point::ZERO, u64::MAX));

        let (mut slots, mut knot) = (Vec::new(), 0);
        for (hub, index) in first.into_iter().chain(hubs) {
            let size = (self.count - slots.len()).div_ceil(knots - knot);
            let turn = self.dice.about("knot").number(index).between(-0.3, 0.3) * if size > 2 { 1.0 } else { 2.0 };
            let places = (0..size).map(|place| {
                let round = turn + TAU * (place as f32 + 0.5 + (opened(size) - size as f32) / 2.0) / opened(size);
                let slot = facing_in(Point::from_angle(round).rotate(Point::NEG_Y) * radius_of(size));
                let slot = Slot { at: hub + slot.at, hub, knot, is_opposite: place % 2 == 1, ..slot };
                self.loosened(slot, index.wrapping_mul(64).wrapping_add(place as u64))
            });
            if places.clone().all(|slot| has_room(&slot)) {
                slots.extend(places);
                knot += 1;
            }
            if knot == knots {
                break;
            }
        }
        slots
    }

    fn sides(&self, has_room: &impl Fn(&Slot) -> bool) -> Vec<Slot> {
        /// Metres of the front line in which one voice has the floor.
        const EARSHOT: f32 = 2.6;
        let opposite = if self.opposite > 0 { self.opposite } else { self.count / 2 };
        let side = |(count, is_opposite): (usize, bool)| {
            let (across, way) =
                ((count as f32 * 3.0).sqrt().ceil().min(count as f32) as usize, if is_opposite { 1.0 } else { -1.0 });
            let places = ranks(1, self.spacing, move |_| across.max(1)).map(move |Slot { at, .. }| Slot {
                at: Point::new(way * (SIDES_APART / 2.0 + at.y + (-at.x * 0.16).max(-0.15)), at.x),
                facing: Facing::FRONT.turned(-way * 78.0),
                knot: (at.x.abs() / EARSHOT) as usize * 2 + usize::from(at.x < -EARSHOT),
                is_opposite,
                ..Slot::default()
            });
            self.first_free(places, count, has_room)
        };
        [(self.count - opposite, false), (opposite, true)].into_iter().flat_map(side).collect()
    }
}

/// How many places are tried in finding some number.
fn patience(count: usize) -> usize {
    count * 8 + 40
}

/// The number of places round a knot. Part of one is left empty, towards the audience.
fn opened(size: usize) -> f32 {
    size as f32 + if size > 2 { 0.3 + size as f32 * 0.16 } else { 0.0 }
}

fn facing_in(at: Point) -> Slot {
    Slot { at, facing: Facing::along(-at), ..Slot::default() }
}

/// Points that are about `spacing` apart, as the seeds of a sunflower are, outwards from a radius.
pub(super) fn spiral(spacing: f32, inner: f32) -> impl Iterator<Item = Point> {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    (0..).map(move |seed: u32| {
        let area = spacing * spacing * 1.15 * (seed as f32 + if inner > 0.0 { 0.0 } else { 0.4 });
        Point::from_angle(seed as f32 * GOLDEN_ANGLE) * (inner * inner + area / PI).sqrt()
    })
}

/// Ranks of any widths, placed so that the first `count` are about centred.
fn ranks(count: usize, spacing: f32, width: impl Fn(usize) -> usize + Copy) -> impl Iterator<Item = Slot> {
    let filled = (0..).scan(0, |so_far, rank| Some(std::mem::replace(so_far, *so_far + width(rank))));
    let front = -(filled.take_while(|&before| before < count).count() as f32 - 1.0) / 2.0;
    (0..).flat_map(move |rank| {
        let middle = (width(rank) - 1) as f32 / 2.0;
        let at = move |file: usize| Point::new(file as f32 - middle, front + rank as f32) * spacing;
        // From the middle outwards, so that a short last rank is centred.
        let files =
            (0..width(rank)).rev().map(move |nth| if nth % 2 == 0 { nth / 2 } else { width(rank) - 1 - nth / 2 });
        files.map(move |file| Slot { at: at(file), ..Slot::default() })
    })
}
