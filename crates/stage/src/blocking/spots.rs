//! Chooses where to stand: each kind of move has its own wish, and all share one sense of a good stage picture.

use footlights_world::{Dice, Facing, Footprint, Hand, PersonId, Point, Posture, Relation, Shape, Target};

use super::picture::COVER;
use super::rule;
use crate::boards::Boards;

/// Anyone who stands between two who are talking should be this far upstage of them.
const ROOM_BEHIND: f32 = 1.0;
/// So many can stand on one curve. The second is this many metres behind it.
const FRONT_RANK: usize = 4;
const SECOND_RANK: f32 = 1.2;
/// Metres from middle to middle.
const REACH: f32 = 0.85;
/// Besides the length of an arm.
const TOUCH: f32 = 0.15;
const EMBRACE: f32 = 0.44;
const DUEL: f32 = 1.85;

/// How near two people come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Distance {
    Talking,
    Reach,
    Touch,
    Embrace,
    Duel,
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
                let point = self.best(who, rings(here, &[0.6, 1.0, 1.5]), |point| {
                    (extent.distance(point) - further).abs() * 2.0 + self.upstage_of(point, here).max(0.0)
                });
                return Some((point, Facing::along(point - extent.centre).lerp(self.facing_out(point), 0.6)));
            }
            (Relation::Towards, _) if extent.distance(here) > 2.5 => {
                self.spot_near(who, here.lerp(extent.centre, 0.55))
            }
            (_, Target::Person(other)) if other == who => here,
            (_, Target::Person(other)) => self.spot_with(who, other, relation, near),
            // A grave, a rug or a flight of steps can be stood in or on.
            (Relation::In | Relation::On, Target::Thing(thing))
                if !self.thing(thing).solid && self.thing(thing).grip.is_none() && self.thing(thing).at.z < 0.1 =>
            {
                self.spot_near(who, extent.centre)
            }
            (_, Target::Thing(thing)) => {
                let thing = self.thing(thing);
                let has_a_front = thing.grip.is_none() && (thing.size.z > 1.0 || thing.doorway.is_some());
                self.spot_at_thing(who, extent, relation, near, has_a_front && near != Distance::Talking)
            }
            (_, Target::Audience) => self.spot_near(who, here + self.facing_out(here).direction() * 100.0),
            (_, Target::Mark(_) | Target::Spot(_)) => self.spot_near(who, extent.centre),
        };
        let towards = Facing::along(extent.nearest(point) - point);
        let facing = match (target, near) {
            (Target::Person(_), Distance::Talking) => self.open_out(towards),
            (Target::Thing(_), Distance::Talking) => towards.lerp(self.facing_company(who, point), 0.5),
            (Target::Person(_) | Target::Thing(_), _) => towards,
            _ => self.facing_company(who, point),
        };
        Some((point, facing))
    }

    /// Where both are seen and neither is upstaged, which from the front means level.
    fn spot_with(&self, who: PersonId, other: PersonId, relation: Relation, near: Distance) -> Point {
        let (here, theirs) = (self.position(who), self.stance(other).unwrap_or_default());
        let girth = (self.body(who).radius() + self.body(other).radius() - 0.42).max(0.0);
        let distance = girth
            + match near {
                Distance::Talking => self.talking_distance(who, other),
                Distance::Reach => REACH.min((self.body(who).arm_length() + self.body(other).arm_length()) * 0.88),
                Distance::Touch => self.body(who).arm_length() + TOUCH,
                Distance::Embrace => EMBRACE,
                Distance::Duel => DUEL,
            };
        let shape = self.scene.set.shape;
        let distances = match near {
            Distance::Talking => vec![distance, distance - 0.2, distance + 0.25, distance + 0.6],
            Distance::Reach | Distance::Touch => vec![distance, distance + 0.15],
            Distance::Embrace | Distance::Duel => vec![distance],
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
                + match shape {
                    Shape::Proscenium | Shape::Traverse => (offset.y - wanted_depth).abs() * 1.6,
                    // On a diagonal, neither hides the other from a whole side.
                    Shape::Thrust | Shape::Round => (offset.x.abs() - offset.y.abs()).abs() * 1.2,
                }
                + behind_the_seat.max(0.0) * 3.0
                + (COVER.min(distance) - offset.x.abs()).max(0.0) * 6.0
                + point.distance(here) * 0.35
        })
    }

    /// A door or a piano is used `from_the_front`, whatever that does to the picture.
    fn spot_at_thing(
        &self,
        who: PersonId,
        extent: Footprint,
        relation: Relation,
        near: Distance,
        from_the_front: bool,
    ) -> Point {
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
                _ if from_the_front => 2.0 * (1.0 - way.dot(extent.facing.direction())),
                Relation::Behind => 1.0 - way.y,
                Relation::InFrontOf => 1.0 + way.y,
                // From downstage of a thing, the actor would have to turn their back on the audience to see it.
                _ => (-way.y).max(0.0) * 0.35 * self.scene.set.shape.frontality(),
            };
            (extent.distance(point) - wanted).abs() * insistence + side * 3.0 + point.distance(here) * 0.3
        })
    }

    pub fn spot_near(&self, who: PersonId, wanted: Point) -> Point {
        let floor = self.place_of(who).floor();
        let wanted = floor.shrunk(0.5).nearest(wanted);
        self.best(who, rings(wanted, &[0.3, 0.6, 0.9, 1.3]).chain([wanted]), |point| point.distance(wanted) * 3.0)
    }

    pub(super) fn has_room(&self, who: PersonId, point: Point) -> bool {
        let obstacles = self.obstacles(who);
        obstacles.gap(point) > obstacles.radius + 0.15
    }

    /// The nearest place with room to stand, whatever it does to the picture.
    pub fn spot_with_room(&self, who: PersonId, wanted: Point) -> Point {
        /// Metres of detour, beyond which a spot is taken to be walled in.
        const CUT_OFF: f32 = 12.0;
        let (obstacles, here) = (self.obstacles(who), self.stance(who).map(|stance| stance.point()));
        let is_in_reach = |&point: &Point| here.is_none_or(|here| obstacles.detour(here, point) < CUT_OFF);
        let spots = [wanted].into_iter().chain(rings(wanted, &[0.2, 0.4, 0.7, 1.0, 1.4, 2.0]));
        spots
            .filter(|&point| obstacles.gap(point) > obstacles.radius + 0.05)
            .find(is_in_reach)
            .unwrap_or(self.position(who))
    }

    /// How much weaker a point is than another for being further from the front.
    fn upstage_of(&self, point: Point, other: Point) -> f32 {
        (point.y - other.y) * self.scene.set.shape.frontality()
    }

    /// A place in the group that is on stage: in an arc open to the front, a staggered line, or in the round a ring.
    pub fn spot_in_company(&self, who: PersonId) -> (Point, Facing) {
        if let Some(point) = self.spot_in_throng(who) {
            return (point, self.facing_company(who, point));
        }
        let (here, floor, shape) = (self.position(who), self.place_of(who).floor(), self.scene.set.shape);
        let home = floor.centre - Point::Y * (floor.half.y * 0.2).min(0.6) * shape.frontality();
        let company = self.others(who).filter(|(other, _)| !self.actors[other.0].is_apart);
        let company: Vec<_> = company.map(|(_, stance)| stance.point()).collect();
        let pull_home = (0.5 + company.len() as f32 * 0.5) * self.strength(rule::FAVOUR_CENTRE) + 0.01;
        let middle = (company.iter().sum::<Point>() + home * pull_home) / (company.len() as f32 + pull_home);
        // A large group curls into a horseshoe, so that each has a clear line to every other.
        let cast = self.scene.company.iter().filter(|person| person.group.is_none());
        let is_large = cast.clone().count() > 4;
        let (middle, curl) = match shape {
            Shape::Round | Shape::Traverse => (middle, 0.0),
            _ if is_large => (middle.with_y(home.y + 0.5), 0.24 / self.roominess()),
            _ => (middle.with_y(middle.y.min(home.y + 0.2)), 0.1),
        };
        let partner = self.partner_of(who);
        let spread = partner.map_or(Self::TALKING, |partner| self.talking_distance(who, partner))
            * if is_large { 0.8 } else { 1.0 };
        let rank = self.scene.company[who.0].importance;
        let above = cast.clone().filter(|other| other.importance < rank).count() as f32;
        let depth = (above / cast.count().max(1) as f32 - 0.35) * self.strength(rule::IMPORTANCE_DOWNSTAGE);
        // More than a few on one curve are a line-up, so every other one stands back, at someone's shoulder.
        let stands_back = company.len() >= FRONT_RANK && (company.len() - FRONT_RANK).is_multiple_of(2);
        let (depth, spread, strictness) =
            if stands_back { (depth + SECOND_RANK, spread.max(SECOND_RANK), 5.0) } else { (depth, spread, 2.2) };
        let radius = 0.6 + company.len() as f32 * 0.2;

        let span = floor.half.min(Point::new(4.5, 2.5) + company.len() as f32 * 0.12);
        let grid =
            (-18..=18).flat_map(|x| (-8..=8).map(move |y| middle + span * Point::new(x as f32 / 18.0, y as f32 / 8.0)));
        let point = self.best(who, grid, |point| {
            let offset = point - middle;
            let nearest = company.iter().map(|other| other.distance(point)).reduce(f32::min);
            let out_of_line = match shape {
                Shape::Round => offset.length() - radius,
                Shape::Traverse => (offset.y.abs() - 0.4) * 0.6,
                Shape::Thrust => offset.y + offset.x * offset.x * (curl + 0.25) - depth - 0.5,
                Shape::Proscenium => offset.y + offset.x * offset.x * curl - depth,
            };
            nearest.map_or((offset.x + 0.6).abs(), |nearest| (nearest - spread).abs() * 2.0)
                + out_of_line.abs() * strictness
                + (point.x - home.x).abs() * 0.3 * self.strength(rule::FAVOUR_CENTRE)
                + partner.map_or(0.0, |partner| self.position(partner).distance(point) * 0.35)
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
        (point, self.open_out(Facing::along(pair[0].midpoint(pair[1]) - point)))
    }

    /// The shortest move that makes a better picture, which may be none.
    pub fn spot_in_view(&self, who: PersonId) -> (Point, Facing) {
        let here = self.position(who);
        let point =
            self.best(who, rings(here, &[0.45, 0.7, 1.0, 1.4, 1.9]).chain([here]), |point| point.distance(here) * 1.2);
        (point, self.facing_company(who, point))
    }

    /// Towards the others from a point, and open to the audience.
    pub fn facing_company(&self, who: PersonId, from: Point) -> Facing {
        let pull: Point = self.others(who).map(|(_, other)| (other.point() - from).normalize_or_zero()).sum();
        let partner = self.partner_of(who).map(|partner| (self.position(partner) - from).normalize_or_zero());
        self.open_out(Facing::along(pull + partner.unwrap_or_default() * 1.5))
    }

    pub fn can_reach(&self, who: PersonId, target: Target) -> bool {
        let Some(stance) = self.stance(who) else { return false };
        // A thing that is nowhere on stage can only be about the person who is to use it.
        let Some(extent) = self.extent(target) else { return matches!(target, Target::Thing(_)) };
        let keeper = self.keeper_of(target);
        let reach = match keeper {
            Some(keeper) if keeper == who => return true,
            Some(keeper) => self.body(who).arm_length() + self.body(keeper).arm_length() + 0.15,
            // A sitter leans across to a table sooner than get up for it.
            None if self.is_seated(who) => self.body(who).arm_length() + 0.24,
            None => self.body(who).arm_length() + 0.16 + 0.08 * (1.0 - self.strength(rule::WALK_TO_TAKE)),
        };
        let turn = stance.facing.turn_to(Facing::along(extent.nearest(stance.point()) - stance.point()));
        // A sitter can reach well round to the side, but not across their own body with a hand that is full.
        let is_across = self.holdings(who).any(|(_, hand)| (hand == Hand::Left) != (turn > 0.0));
        extent.distance(stance.point()) <= reach
            && turn.abs() < if self.is_standing(who) || is_across { 50.0 } else { 105.0 }
    }

    /// Someone who is sitting will stretch for it rather than get up.
    pub fn can_touch(&self, who: PersonId, target: Target) -> bool {
        let near = |extent: Footprint| extent.distance(self.position(who)) < self.body(who).arm_length() + TOUCH + 0.12;
        self.can_reach(who, target) && (!self.is_standing(who) || self.extent(target).is_some_and(near))
    }

    pub fn is_close(&self, who: PersonId, target: Target) -> bool {
        let near = |extent: Footprint| extent.distance(self.position(who)) < EMBRACE + 0.12;
        self.can_reach(who, target) && self.extent(target).is_some_and(near)
    }

    pub fn is_engaged(&self, who: PersonId, target: Target) -> bool {
        self.bearing(who, target).is_some_and(|turn| turn.abs() < 15.0)
            && self.extent(target).is_some_and(|extent| (extent.distance(self.position(who)) - DUEL).abs() < 0.25)
    }

    /// The person that a target is, or who has it.
    fn keeper_of(&self, target: Target) -> Option<PersonId> {
        match target {
            Target::Person(who) => Some(who),
            Target::Thing(thing) => self.now.things[thing.0].keeper(),
            _ => None,
        }
    }
}

/// How far upstage a point is of the line between two people. A point that is beyond either of them is out of the way.
pub(super) fn depth_behind([one, other]: [Point; 2], point: Point) -> f32 {
    let share = (point.x - one.x) / (other.x - one.x);
    if (0.0..=1.0).contains(&share) { point.y - one.lerp(other, share).y } else { f32::INFINITY }
}

/// Points all round a centre, at each of some distances.
pub(super) fn rings(centre: Point, distances: &[f32]) -> impl Iterator<Item = Point> + '_ {
    let ring =
        move |&distance: &f32| (0..24).map(move |turn| centre + Facing(turn as f32 * 15.0).direction() * distance);
    distances.iter().flat_map(ring)
}
