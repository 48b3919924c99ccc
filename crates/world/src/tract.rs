//! The tracts of a kind of place, measured out on the ground of one such place.

use footlights_library::Library;
use footlights_library::place::{self, Outline};
use footlights_library::thing::suits;
use glam::Vec2;

use crate::{Dice, Facing, Footprint, Place, Point};

/// How far beyond a small place the sky comes down to the ground.
const HORIZON: f32 = 70.0;
/// The length of one bend of what winds and the next, and how far it strays to each side.
const MEANDER: (f32, f32) = (17.0, 0.6);
/// No more copies than this are made along one side of a tract.
const MOST_IN_A_ROW: f32 = 200.0;

#[derive(Debug, Clone, Copy)]
pub struct Tract<'l> {
    pub entry: &'l place::Tract,
    /// The place in the library that it belongs to, which in a town is its district.
    pub kind: &'l str,
    pub ground: Footprint,
    /// The floor of that place or district.
    pub home: Footprint,
    pub dice: Dice,
    /// -1 in a place whose plan is reversed.
    pub hand: f32,
}

impl Place {
    /// From its middle to where the sky comes down. A lens that takes in the whole of it is well within that.
    pub fn horizon(&self) -> f32 {
        horizon(self.size)
    }

    /// How many times further off and larger its hills and clouds are than those of a place for a few people.
    pub fn remoteness(&self) -> f32 {
        (self.horizon() / horizon(place::Place::LARGE)).max(1.0)
    }

    /// Half of all places have their plan reversed, so that two of a kind differ. Theirs is -1.
    pub fn hand(&self) -> f32 {
        if Dice::new(self.seed.into()).about("hand").chance(0.5) { -1.0 } else { 1.0 }
    }

    /// Its tracts in order, each district followed by its own.
    pub fn tracts<'l>(&self, library: &'l Library) -> Vec<Tract<'l>> {
        let world = Footprint { half: Vec2::splat(self.horizon()), ..self.floor() };
        let back = |ground: &Footprint| ground.centre.y + ground.half.y;
        let mut tracts = Vec::new();
        for tract in self.measure_out(&self.kind, self.floor(), library) {
            tracts.extend(tract.within(&world));
            let Some(district) = &tract.entry.district else { continue };
            // What lies behind a district, as a track does, is there only if no other district is.
            let is_at_the_back = back(&tract.ground) >= back(&self.floor()) - 0.01;
            let cut = |own: Tract<'l>| {
                let is_behind = is_at_the_back && own.entry.up.within(tract.ground.half.y)[0] >= tract.ground.half.y;
                own.within(if is_behind { &world } else { &tract.ground })
            };
            tracts.extend(self.measure_out(district, tract.ground, library).filter_map(cut));
        }
        tracts
    }

    fn measure_out<'l>(&self, kind: &str, floor: Footprint, library: &'l Library) -> impl Iterator<Item = Tract<'l>> {
        let (hand, far) = (self.hand(), self.horizon() + self.size.max_element());
        library.place.get_key_value(kind).into_iter().flat_map(move |(kind, place)| {
            let sized = if place::Place::is_large(2.0 * floor.half) { &place.large } else { &place.small };
            let is_wanted = move |(_, entry): &(usize, &place::Tract)| {
                2.0 * floor.half.x >= entry.least && suits(&entry.periods, &self.period)
            };
            place.tracts.iter().chain(sized).enumerate().filter(is_wanted).map(move |(index, entry)| {
                let (across, up) = (entry.across.within(floor.half.x), entry.up.within(floor.half.y));
                let [low, high] =
                    [0, 1].map(|end| Vec2::new(across[end], up[end]).clamp(Vec2::splat(-far), Vec2::splat(far)));
                let centre = floor.centre + low.midpoint(high) * Vec2::new(hand, 1.0);
                let ground = Footprint { centre, half: ((high - low) / 2.0).max(Vec2::ZERO), facing: Facing::FRONT };
                Tract {
                    entry,
                    kind,
                    ground,
                    home: floor,
                    dice: Dice::new(self.seed.into()).about(kind).number(index as u64),
                    hand,
                }
            })
        })
    }
}

impl Tract<'_> {
    /// As much of it as is within `bounds`, which face the front.
    pub fn within(self, bounds: &Footprint) -> Option<Self> {
        let low = (self.ground.centre - self.ground.half).max(bounds.centre - bounds.half);
        let high = (self.ground.centre + self.ground.half).min(bounds.centre + bounds.half);
        let half = (high - low) / 2.0;
        // What only touches the bounds is outside them, unless it is a line.
        let is_left = half.cmpgt(Vec2::splat(0.001)) | (half.cmpge(Vec2::ZERO) & self.ground.half.cmpeq(Vec2::ZERO));
        is_left.all().then_some(Self { ground: Footprint { centre: low + half, half, ..self.ground }, ..self })
    }

    /// The way that what stands on it faces.
    pub fn facing(&self) -> Facing {
        Facing::FRONT.turned(self.entry.facing * self.hand)
    }

    /// Where the copies of its things or its scenery stand, row by row, each with its own chance. The pitch is
    /// stretched rather than have many more than `most`.
    pub fn spots(&self, most: usize) -> impl Iterator<Item = (Point, Dice)> {
        let counts = |pitch: Vec2| {
            let gaps = (2.0 * self.ground.half / pitch + 0.01).floor().min(Vec2::splat(MOST_IN_A_ROW));
            Vec2::select(pitch.cmpgt(Vec2::ZERO), gaps + 1.0, Vec2::ONE)
        };
        let pitch = self.entry.pitch * (counts(self.entry.pitch).element_product() / most as f32).sqrt().max(1.0);
        let counts = counts(pitch);
        (0..counts.element_product() as u64).map(move |index| {
            let mut dice = self.dice.number(index);
            let cell = Vec2::new((index % counts.x as u64) as f32, (index / counts.x as u64) as f32);
            let stray = Vec2::new(dice.between(-0.5, 0.5), dice.between(-0.5, 0.5)) * self.entry.scatter;
            let offset = (cell - (counts - 1.0) / 2.0 + stray) * pitch;
            (self.ground.centre + offset * Vec2::new(self.hand, 1.0), dice)
        })
    }

    /// The direction of its longer sides.
    pub fn length_way(&self) -> Vec2 {
        if self.ground.half.x >= self.ground.half.y { Vec2::X } else { Vec2::Y }
    }

    /// How far it has wound to one side by a point. All the tracts of a place wind in step.
    pub fn sway(&self, point: Point) -> Vec2 {
        let (along, (length, reach)) = (self.length_way(), MEANDER);
        let turns = point.dot(along) * self.hand / length * std::f32::consts::TAU;
        let bend = 0.75 * (turns + 1.0).sin() + 0.25 * (2.3 * turns).sin();
        along.perp() * bend * reach * f32::from(self.entry.outline == Outline::Winding)
    }

    /// About how far a point is outside it; negative inside.
    pub fn distance(&self, point: Point) -> f32 {
        match self.entry.outline {
            Outline::Square | Outline::Winding => self.ground.distance(point - self.sway(point)),
            Outline::Round => {
                let half = self.ground.half.max(Vec2::splat(0.01));
                (((point - self.ground.centre) / half).length() - 1.0) * half.min_element()
            }
        }
    }
}

fn horizon(size: Vec2) -> f32 {
    HORIZON + 1.5 * size.length()
}
