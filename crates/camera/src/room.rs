//! Where a camera can stand, and which wall has to come out for it to stand further off.

use footlights_library::Library;
use footlights_world::{Doorway, Facing, Footprint, Point, Set, Shape, Spot, Struck};
use glam::{Vec2, Vec3};

/// How far in front of the acting area the set is built, and so how far back a camera may go.
pub(crate) const HOUSE: f32 = 7.5;
/// A camera keeps this far from a wall. In front of the acting area the walls are lined with furniture.
const CLEARANCE: f32 = 0.4;
const LINING: f32 = 1.1;
/// The back of an open place has buildings, which stand out from it.
const FRONTAGE: f32 = 2.0;
/// How far a camera may go through a wall that has been taken away.
const BEYOND: f32 = 2.6;

pub(crate) struct Room {
    pub floor: Footprint,
    pub ceiling: f32,
    has_wild_walls: bool,
    is_open: bool,
}

/// Where a camera is.
pub(crate) enum Standing {
    Inside,
    /// Behind the wall that one sees when facing this way.
    Behind(Facing),
    Nowhere,
}

impl Room {
    pub fn of(set: &Set, library: &Library) -> Self {
        let place = &set.places[0];
        let is_open = !place.walled && set.shape == Shape::Proscenium;
        let floors = set.places.iter().flat_map(|place| place.floor().corners());
        let (least, most) = floors.fold((Vec2::MAX, Vec2::MIN), |(least, most), at| (least.min(at), most.max(at)));
        Self {
            floor: Footprint { centre: least.midpoint(most), half: (most - least) / 2.0, facing: Facing::FRONT },
            ceiling: if is_open { f32::MAX } else { set.ceiling_of(place, library) },
            has_wild_walls: place.walled && set.shape == Shape::Proscenium && set.places.len() == 1,
            is_open,
        }
    }

    /// The middle of the stalls, at the height of a raked seat.
    pub fn seat(&self) -> Spot {
        (self.floor.centre - Point::Y * (self.floor.half.y + HOUSE - 0.5)).extend(self.ceiling.min(2.6) - 0.4)
    }

    pub fn standing(&self, eye: Spot) -> Standing {
        let (at, half) = (eye.truncate() - self.floor.centre, self.floor.half);
        let house = if self.is_open { HOUSE.max(half.x * 2.0) } else { HOUSE };
        let margin = if at.y < -half.y && !self.is_open { LINING } else { CLEARANCE };
        let (aside, upstage) =
            (at.x.abs() - half.x + margin, at.y - half.y + if self.is_open { FRONTAGE } else { CLEARANCE });
        match (aside > 0.0, upstage > 0.0) {
            _ if eye.z > self.ceiling - 0.3 || at.y < -half.y - house => Standing::Nowhere,
            (false, false) => Standing::Inside,
            (true, false) if self.has_wild_walls && aside < BEYOND => Standing::Behind(Facing(90.0 * at.x.signum())),
            (false, true) if self.has_wild_walls && upstage < BEYOND => Standing::Behind(Facing(180.0)),
            _ => Standing::Nowhere,
        }
    }

    /// Whether the lack of a wall could be seen, along any of the rays through the corners of the picture.
    pub fn shows_the_gap(&self, wall: Facing, eye: Spot, corners: [Vec3; 4]) -> bool {
        let outward = wall.direction();
        let through = (eye.truncate() - self.floor.centre).dot(outward) - self.floor.half.dot(outward.abs());
        corners.into_iter().any(|ray| {
            let inward = -ray.truncate().dot(outward);
            let within = eye + ray * (through.max(0.0) + CLEARANCE) / inward.max(1e-3);
            let along = (within.truncate() - self.floor.centre).dot(outward.perp());
            let is_past_the_corner = along.abs() > self.floor.half.dot(outward.perp().abs())
                && (outward.y > 0.5 || within.y > self.floor.centre.y);
            inward < 0.15 || within.z < 0.0 || within.z > self.ceiling || is_past_the_corner
        })
    }

    /// All that goes with a wall: what hangs on it, the passage behind it, and the furniture that lines it.
    pub fn strike(&self, wall: Facing) -> Vec<Struck> {
        let Footprint { centre, half, .. } = self.floor;
        let (outward, far) = (wall.direction().round(), Doorway::PASSAGE + 1.0);
        let slab = |name: &str, inset: f32, shift: Vec2, length: f32| Struck {
            name: name.to_owned(),
            ground: Footprint {
                centre: centre + shift + outward * (half.dot(outward.abs()) + (far - inset) / 2.0),
                half: outward.abs() * (far + inset) / 2.0 + outward.perp().abs() * length,
                facing: Facing::FRONT,
            },
            heights: -0.02..self.ceiling * 10.0,
        };
        let length = half.max_element() * 4.0 + HOUSE * 2.0;
        let name = ["stage-right wall", "back wall", "stage-left wall"][(outward.x + 1.0) as usize];
        let lining = (outward.x != 0.0).then(|| slab(name, LINING, Vec2::NEG_Y * (half.y + length), length));
        [slab(name, CLEARANCE, Vec2::ZERO, length)].into_iter().chain(lining).collect()
    }
}
