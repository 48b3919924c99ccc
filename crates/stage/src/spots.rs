//! Chooses where to stand: each kind of move has its own wish, and all share one sense of a good stage picture.

use footlights_world::{Dice, Facing, Footprint, PersonId, Point, Posture, Relation, Target, Whereabouts};

use crate::boards::Boards;
use crate::operations::before_seat;

/// People less than this far apart, as the audience sees them, cover each other.
pub(crate) const COVER: f32 = 0.62;
/// Anyone who stands between two who are talking should be this far upstage of them.
const ROOM_BEHIND: f32 = 1.0;
/// The furthest that someone who is talking turns from the audience, in degrees.
const MOST_CLOSED: f32 = 62.0;
/// How many of the best spots are also judged by the walk to them.
const SHORTLIST: usize = 12;

/// How near two people come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Distance {
    Talking,
    Reach,
    Embrace,
}

impl Distance {
    /// From centre to centre.
    fn metres(self) -> f32 {
        match self {
            Self::Talking => 1.4,
            Self::Reach => 0.85,
            Self::Embrace => 0.44,
        }
    }
}

/// Cheats a facing towards the audience, as an actor does who is talking to someone alongside.
pub(crate) fn open_out(facing: Facing) -> Facing {
    let turn = Facing::FRONT.turn_to(facing);
    Facing::FRONT.turned((turn * 0.6).clamp(-MOST_CLOSED, MOST_CLOSED))
}

impl Boards {
    /// Where to stand in a relation to a target, if the target is there.
    pub fn spot_by(
        &self,
        who: PersonId,
        target: Target,
        relation: Relation,
        near: Distance,
    ) -> Option<(Point, Facing)> {
        let (here, extent) = (self.position(who), self.extent(target)?);
        let target = self.keeper_of(target).filter(|&keeper| keeper != who).map_or(target, Target::Person);
        let point = match (relation, target) {
            (Relation::AwayFrom, _) => {
                let further = extent.distance(here) + 1.2;
                let point = self
                    .best(who, rings(here, &[0.6, 1.0, 1.5]), |point| (extent.distance(point) - further).abs() * 2.0);
                return Some((point, Facing::along(point - extent.centre).lerp(Facing::FRONT, 0.6)));
            }
            (Relation::Towards, _) if extent.distance(here) > 2.5 => {
                self.spot_near(who, here.lerp(extent.centre, 0.55))
            }
            (_, Target::Person(other)) if other == who => here,
            (_, Target::Person(other)) => self.spot_with(who, other, relation, near),
            (_, Target::Thing(_)) => self.spot_at_thing(who, extent, relation, near),
            (_, Target::Audience) => self.spot_near(who, here.with_y(extent.centre.y)),
            (_, Target::Mark(_) | Target::Spot(_)) => self.spot_near(who, extent.centre),
        };
        let towards = Facing::along(extent.nearest(point) - point);
        let facing = match (target, near) {
            (Target::Person(_), Distance::Talking) => open_out(towards),
            (Target::Thing(_), Distance::Talking) => towards.lerp(self.facing_company(who, point), 0.5),
            (Target::Person(_) | Target::Thing(_), _) => towards,
            _ => self.facing_company(who, point),
        };
        Some((point, facing))
    }

    /// Level with another person, so that both are seen in profile and neither is upstaged.
    fn spot_with(&self, who: PersonId, other: PersonId, relation: Relation, near: Distance) -> Point {
        let (here, theirs) = (self.position(who), self.stance(other).unwrap_or_default());
        let girth = (self.body(who).radius() + self.body(other).radius() - 0.42).max(0.0);
        let distance = near.metres() + girth;
        let distances = match near {
            Distance::Talking => vec![distance, distance - 0.2, distance + 0.25, distance + 0.6],
            Distance::Reach => vec![distance, distance + 0.15],
            Distance::Embrace => vec![distance],
        };
        self.best_ignoring(who, Some(other), rings(theirs.point(), &distances), |point| {
            let offset = point - theirs.point();
            let wanted_depth = if relation == Relation::Behind { 0.6 } else { 0.0 };
            let behind_the_seat = match theirs.posture {
                Posture::Sitting { .. } if relation != Relation::Behind => {
                    0.45 - offset.normalize_or_zero().dot(theirs.facing.direction())
                }
                _ => 0.0,
            };
            (offset.length() - distance).abs() * 2.0
                + (offset.y - wanted_depth).abs() * 1.6
                + behind_the_seat.max(0.0) * 3.0
                + (COVER.min(distance) - offset.x.abs()).max(0.0) * 6.0
                + point.distance(here) * 0.35
        })
    }

    fn spot_at_thing(&self, who: PersonId, extent: Footprint, relation: Relation, near: Distance) -> Point {
        let (here, radius) = (self.position(who), self.body(who).radius());
        let (wanted, insistence) = if near == Distance::Talking { (radius + 0.25, 3.0) } else { (radius + 0.14, 14.0) };
        let around = (0..32).flat_map(|turn| {
            let way = Facing(turn as f32 * 11.25).direction();
            let edge = extent.nearest(extent.centre + way * extent.half.length());
            [0.0, 0.12, 0.25, 0.45, 0.8].map(|extra| edge + way * (wanted + extra))
        });
        self.best(who, around, |point| {
            let way = (point - extent.centre).normalize_or_zero();
            let side = match relation {
                Relation::Behind => 1.0 - way.y,
                Relation::InFrontOf => 1.0 + way.y,
                // From downstage of a thing, the actor would have to turn their back on the audience to see it.
                _ => (-way.y).max(0.0) * 0.35,
            };
            (extent.distance(point) - wanted).abs() * insistence + side * 3.0 + point.distance(here) * 0.3
        })
    }

    fn spot_near(&self, who: PersonId, wanted: Point) -> Point {
        let floor = self.place_of(who).floor();
        let wanted = Footprint { half: (floor.half - 0.5).max(Point::ZERO), ..floor }.nearest(wanted);
        self.best(who, rings(wanted, &[0.3, 0.6, 0.9, 1.3]).chain([wanted]), |point| point.distance(wanted) * 3.0)
    }

    /// A place in the group that is on stage, which is drawn up in a shallow arc open to the audience.
    pub fn spot_in_company(&self, who: PersonId) -> (Point, Facing) {
        let (here, floor) = (self.position(who), self.place_of(who).floor());
        let home = floor.centre - Point::Y * (floor.half.y * 0.2).min(0.6);
        let company: Vec<_> = self.others(who).map(|(_, stance)| stance.point()).collect();
        let pull_home = 0.5 + company.len() as f32 * 0.5;
        let middle = (company.iter().sum::<Point>() + home * pull_home) / (company.len() as f32 + pull_home);
        // A large group curls into a horseshoe, so that each has a clear line to every other.
        let (middle, curl) = if self.scene.company.len() > 4 {
            (middle.with_y(home.y + 0.5), 0.24)
        } else {
            (middle.with_y(middle.y.min(home.y + 0.2)), 0.1)
        };
        let partner = self.partner_of(who).map(|partner| self.position(partner));
        let spread = if self.scene.company.len() > 4 { 1.1 } else { Distance::Talking.metres() };

        let span = floor.half.min(Point::new(4.5 + company.len() as f32 * 0.15, 2.5));
        let grid =
            (-18..=18).flat_map(|x| (-8..=8).map(move |y| middle + span * Point::new(x as f32 / 18.0, y as f32 / 8.0)));
        let point = self.best(who, grid, |point| {
            let offset = point - middle;
            let nearest = company.iter().map(|other| other.distance(point)).reduce(f32::min);
            nearest.map_or((offset.x + 0.6).abs(), |nearest| (nearest - spread).abs() * 2.0)
                + (offset.y + offset.x * offset.x * curl).abs() * 2.2
                + (point.x - home.x).abs() * 0.3
                + partner.map_or(0.0, |partner| partner.distance(point) * 0.35)
                + point.distance(here) * 0.35
        });
        (point, self.facing_company(who, point))
    }

    /// Somewhere else, for a move that has no goal.
    pub fn spot_elsewhere(&self, who: PersonId, dice: Dice) -> (Point, Facing) {
        let (here, centre) = (self.position(who), self.place_of(who).centre);
        let whim = here + Facing(dice.number(self.actors[who.0].moves.len() as u64).between(0.0, 360.0)).direction();
        let point = self.best(who, rings(here, &[1.4, 1.9, 2.4]), |point| {
            point.distance(centre) * 0.6 + (point.y - here.y).abs() * 0.7 + point.distance(whim) * 0.2
        });
        (point, self.facing_company(who, point))
    }

    /// The shortest move that leaves `room` metres round a point.
    pub fn spot_clear_of(&self, who: PersonId, wanted: Point, room: f32) -> (Point, Facing) {
        let here = self.position(who);
        let point = self.best(who, rings(here, &[0.35, 0.55, 0.8, 1.2, 1.6]), |point| {
            (room - point.distance(wanted)).max(0.0) * 10.0 + point.distance(here) * 2.0
        });
        (point, self.facing_company(who, point))
    }

    /// The shortest move that leaves two people a clear line to each other and to the audience.
    pub fn spot_behind(&self, who: PersonId, pair: [Point; 2]) -> (Point, Facing) {
        let here = self.position(who);
        let point = self.best(who, rings(here, &[0.6, 0.9, 1.3, 1.8, 2.4]), |point| {
            (ROOM_BEHIND - depth_behind(pair, point)).clamp(0.0, 0.6) * 14.0 + point.distance(here)
        });
        (point, open_out(Facing::along(pair[0].midpoint(pair[1]) - point)))
    }

    /// The shortest move that makes a better picture, which may be none.
    pub fn spot_in_view(&self, who: PersonId) -> (Point, Facing) {
        let here = self.position(who);
        let point =
            self.best(who, rings(here, &[0.4, 0.6, 0.9, 1.3]).chain([here]), |point| point.distance(here) * 1.2);
        (point, self.facing_company(who, point))
    }

    /// Towards the others from a point, and open to the audience.
    pub fn facing_company(&self, who: PersonId, from: Point) -> Facing {
        let pull: Point = self.others(who).map(|(_, other)| (other.point() - from).normalize_or_zero()).sum();
        let partner = self.partner_of(who).map(|partner| (self.position(partner) - from).normalize_or_zero());
        open_out(Facing::along(pull + partner.unwrap_or_default() * 1.5))
    }

    pub fn can_reach(&self, who: PersonId, target: Target) -> bool {
        let Some(stance) = self.stance(who) else { return false };
        // A thing that is nowhere on stage can only be about the person who is to use it.
        let Some(extent) = self.extent(target) else { return matches!(target, Target::Thing(_)) };
        let keeper = self.keeper_of(target);
        let reach = match keeper {
            Some(keeper) if keeper == who => return true,
            Some(keeper) => self.body(who).arm_length() + self.body(keeper).arm_length() + 0.15,
            None => self.body(who).arm_length() + 0.16,
        };
        let turn = stance.facing.turn_to(Facing::along(extent.nearest(stance.point()) - stance.point())).abs();
        extent.distance(stance.point()) <= reach && turn < if self.is_standing(who) { 50.0 } else { 105.0 }
    }

    pub fn is_close(&self, who: PersonId, target: Target) -> bool {
        let near = |extent: Footprint| extent.distance(self.position(who)) < Distance::Embrace.metres() + 0.12;
        self.can_reach(who, target) && self.extent(target).is_some_and(near)
    }

    /// The person that a target is, or who has it.
    fn keeper_of(&self, target: Target) -> Option<PersonId> {
        match target {
            Target::Person(who) => Some(who),
            Target::Thing(thing) => match self.now.things[thing.0] {
                Whereabouts::Held { by, .. } | Whereabouts::Carried { by } => Some(by),
                _ => None,
            },
            _ => None,
        }
    }

    fn best(&self, who: PersonId, spots: impl Iterator<Item = Point>, wish: impl Fn(Point) -> f32) -> Point {
        self.best_ignoring(who, None, spots, wish)
    }

    /// The spot that best meets a wish and the picture. The wish itself settles how near to come to a `partner`.
    fn best_ignoring(
        &self,
        who: PersonId,
        partner: Option<PersonId>,
        spots: impl Iterator<Item = Point>,
        wish: impl Fn(Point) -> f32,
    ) -> Point {
        let (obstacles, floor) = (self.obstacles(who), self.place_of(who).floor());
        let others: Vec<_> =
            self.others(who).filter(|&(other, _)| Some(other) != partner).map(|(_, at)| at.point()).collect();
        let mut keep_clear = Vec::new();
        for (_, thing) in self.things() {
            keep_clear.extend(thing.seats.iter().map(|seat| (before_seat(thing, seat), 0.5)));
            keep_clear.extend(thing.doorway.map(|_| (thing.at.truncate() + thing.facing.direction() * 0.5, 1.1)));
        }
        let awkwardness = |point: Point| {
            let short_of = |room: f32, distance: f32| (room - distance).max(0.0);
            let crowding = |other: &Point| {
                short_of(0.85, other.distance(point)) * 8.0
                    + short_of(COVER + 0.15, (other.x - point.x).abs())
                        * if (other.y - point.y).abs() < 1.5 { 5.0 } else { 2.5 }
            };
            short_of(obstacles.radius + 0.02, obstacles.gap(point)) * 200.0
                + short_of(obstacles.radius + 0.25, obstacles.furniture_gap(point)) * 3.0
                + [0.6, 1.1, 1.6]
                    .map(|ahead| short_of(0.15, obstacles.furniture_gap(point - Point::Y * ahead).max(0.0)))
                    .iter()
                    .sum::<f32>()
                    * 8.0
                + short_of(1.3, floor.half.x - (point.x - floor.centre.x).abs()) * 1.5
                + others.iter().map(crowding).sum::<f32>()
                + keep_clear.iter().map(|&(spot, room)| short_of(room, spot.distance(point)) * 3.0).sum::<f32>()
        };
        let mut costed: Vec<_> = spots.map(|point| (wish(point) + awkwardness(point), point)).collect();
        costed.sort_by(|one, other| one.0.total_cmp(&other.0));
        // Paths are dear, so they are found only for spots that could still win.
        let (here, mut best) = (self.stance(who).map(|stance| stance.point()), (f32::INFINITY, self.position(who)));
        for (cost, point) in costed.into_iter().take(SHORTLIST) {
            if cost + 0.1 < best.0 {
                let cost = cost + here.map_or(0.0, |here| obstacles.detour(here, point) * 0.7);
                best = if cost < best.0 { (cost, point) } else { best };
            }
        }
        best.1
    }
}

/// How far upstage a point is of the line between two people. A point that is beyond either of them is out of the way.
pub(crate) fn depth_behind([one, other]: [Point; 2], point: Point) -> f32 {
    let share = (point.x - one.x) / (other.x - one.x);
    if (0.0..=1.0).contains(&share) { point.y - one.lerp(other, share).y } else { f32::INFINITY }
}

/// Points all round a centre, at each of some distances.
fn rings(centre: Point, distances: &[f32]) -> impl Iterator<Item = Point> + '_ {
    let ring =
        move |&distance: &f32| (0..24).map(move |turn| centre + Facing(turn as f32 * 15.0).direction() * distance);
    distances.iter().flat_map(ring)
}
