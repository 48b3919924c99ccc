//! The one sense of a good stage picture that every choice of a place to stand shares.

use footlights_world::{Facing, PersonId, Point, Posture, Screen, Shape, Stance};

use super::rule;
use crate::boards::Boards;
use crate::operations::before_seat;

/// People less than this far apart, as the audience sees them, cover each other.
pub(super) const COVER: f32 = 0.62;
/// The width of a body, as the audience sees it.
pub(super) const BODY: f32 = 0.52;
/// Nobody should stand this near to the spot just inside a door.
pub(super) const DOOR_ROOM: f32 = 1.1;
/// The furthest that someone who is talking turns from the audience, in degrees.
const MOST_CLOSED: f32 = 62.0;
/// How many of the best spots are also judged by their sightlines and by the walk to them.
const SHORTLIST: usize = 16;

impl Boards {
    /// Cheats a facing towards the audience, as an actor does who is talking to someone alongside.
    pub fn open_out(&self, facing: Facing) -> Facing {
        let strength = self.strength(rule::STAY_OPEN);
        let (side, share, most) = match self.scene.set.shape {
            // In the round, every way is towards someone.
            Shape::Round => return facing,
            Shape::Thrust => (Facing::FRONT, 0.2, MOST_CLOSED + 55.0),
            shape => (shape.nearest_side(facing), 0.4, MOST_CLOSED),
        };
        let most = most + (180.0 - most) * (1.0 - strength).max(0.0);
        side.turned((side.turn_to(facing) * (1.0 - share * strength)).clamp(-most, most))
    }

    /// The way out to the nearest seats.
    pub fn facing_out(&self, from: Point) -> Facing {
        let floor = self.scene.set.places[0].floor();
        self.scene.set.shape.nearest_side(Facing::along((from - floor.centre) / floor.half))
    }

    /// How much more room people take on a stage that is wider than a room.
    pub fn roominess(&self) -> f32 {
        (self.scene.set.places[0].size.x / 8.0).clamp(1.0, 2.2)
    }

    /// The share of the seats that would not see someone's face if they stood so.
    pub fn hidden_share(&self, who: PersonId, stance: &Stance) -> f32 {
        let others = self.neighbours(who, stance.point());
        let screens: Vec<_> = others.iter().map(|(other, stance)| Screen::of(stance, self.body(*other))).collect();
        self.house.hidden_share(stance.head(self.body(who)), &screens)
    }

    /// What it costs the audience if someone stands so: their own face, and those that they hide.
    pub fn harm_to_sightlines(&self, who: PersonId, stance: &Stance) -> f32 {
        let stake = |who: PersonId| {
            let speaks_soon = self.next_speakers.iter().take(4).any(|&next| next == who);
            if self.speaker == Some(who) {
                14.0
            } else if speaks_soon {
                6.0
            } else {
                2.0
            }
        };
        let screen = Screen::of(stance, self.body(who));
        let hides = self
            .neighbours(who, stance.point())
            .into_iter()
            .map(|(other, theirs)| self.house.share_hidden_by(theirs.head(self.body(other)), &screen) * stake(other));
        (self.hidden_share(who, stance) * stake(who) + hides.sum::<f32>()) * self.strength(rule::COUNTER_CROSS)
    }

    /// Someone standing at a point, on whatever level is there.
    pub fn standing_at(&self, point: Point) -> Stance {
        Stance { at: point.extend(self.scene.set.height_at(point)), facing: Facing::FRONT, posture: Posture::Standing }
    }

    /// The spot just inside each door, with the room that is to be left round it.
    pub fn thresholds(&self) -> impl Iterator<Item = (Point, f32)> {
        self.doorways().map(|spot| (spot, DOOR_ROOM))
    }

    /// The spot just inside each door.
    pub(super) fn doorways(&self) -> impl Iterator<Item = Point> {
        let doors = self.things().filter(|(_, thing)| thing.doorway.is_some());
        doors.map(|(_, door)| door.at.truncate() + door.facing.direction() * 0.5)
    }

    pub(super) fn best(&self, who: PersonId, spots: impl Iterator<Item = Point>, wish: impl Fn(Point) -> f32) -> Point {
        self.best_ignoring(who, None, spots, wish)
    }

    /// The spot that best meets a wish and the picture. The wish itself settles how near to come to a `partner`.
    pub(super) fn best_ignoring(
        &self,
        who: PersonId,
        partner: Option<PersonId>,
        spots: impl Iterator<Item = Point>,
        wish: impl Fn(Point) -> f32,
    ) -> Point {
        let (obstacles, floor, shape) = (self.obstacles(who), self.place_of(who).floor(), self.scene.set.shape);
        let spots: Vec<_> = spots.collect();
        let others = self.neighbours(who, spots.iter().sum::<Point>() / spots.len().max(1) as f32);
        let others = others.into_iter().filter(|&(other, _)| Some(other) != partner);
        let others: Vec<_> = others.map(|(other, at)| (at.point(), self.personal_space(who, other) * 0.85)).collect();
        let seats = self.things().flat_map(|(_, thing)| thing.seats.iter().map(|seat| (before_seat(thing, seat), 0.5)));
        let doors = self.thresholds().filter(|_| self.applies(rule::CLEAR_DOORS));
        let keep_clear: Vec<_> = seats.chain(doors).collect();
        let [covering, centring] = [rule::COUNTER_CROSS, rule::FAVOUR_CENTRE].map(|rule| self.strength(rule));
        let views: Vec<_> = shape.sides().iter().map(|side| side.direction()).collect();

        // Each person who is passed on the way is covered for a moment, or covers.
        let here = self.stance(who).map(|stance| stance.point());
        let is_passed = |other: f32, there: f32| here.is_some_and(|here| (other - here.x) * (other - there) < 0.0);
        let passing = 0.8 * covering * shape.frontality();

        let short_of = |room: f32, distance: f32| (room - distance).max(0.0);
        let awkwardness = |point: Point| {
            let crowding = |&(other, room): &(Point, f32)| {
                let cover = |view: &Point| {
                    let weight = if (other - point).dot(*view).abs() < 1.5 { 5.0 } else { 2.5 };
                    let across = (other - point).perp_dot(*view).abs();
                    short_of(COVER + 0.15, across) * weight + short_of(BODY, across) * 8.0
                };
                short_of(room, other.distance(point)) * 8.0
                    + views.iter().map(cover).sum::<f32>() / views.len() as f32 * covering
            };
            let masked = |ahead: f32| short_of(0.15, obstacles.furniture_gap(point - Point::Y * ahead).max(0.0));
            short_of(obstacles.radius + 0.02, obstacles.gap(point)) * 200.0
                + short_of(obstacles.radius + 0.25, obstacles.furniture_gap(point)) * 3.0
                + [0.6, 1.1, 1.6].map(masked).iter().sum::<f32>() * 8.0 * shape.frontality()
                + short_of(1.3, floor.half.x - (point.x - floor.centre.x).abs()) * 1.5 * centring
                + others.iter().filter(|(other, _)| is_passed(other.x, point.x)).count() as f32 * passing
                + others.iter().map(crowding).sum::<f32>()
                + keep_clear.iter().map(|&(spot, room)| short_of(room, spot.distance(point)) * 3.0).sum::<f32>()
        };
        let mut costed: Vec<_> = spots.into_iter().map(|point| (wish(point) + awkwardness(point), point)).collect();
        costed.sort_by(|one, other| one.0.total_cmp(&other.0));

        // Sightlines are dear and paths dearer, so they are found only for spots that could still win.
        costed.truncate(SHORTLIST);
        costed.iter_mut().for_each(|(cost, point)| *cost += self.harm_to_sightlines(who, &self.standing_at(*point)));
        costed.sort_by(|one, other| one.0.total_cmp(&other.0));
        let mut best = (f32::INFINITY, self.position(who));
        for (cost, point) in costed {
            if cost + 0.1 < best.0 {
                let cost = cost + here.map_or(0.0, |here| obstacles.detour(here, point) * 0.7);
                best = if cost < best.0 { (cost, point) } else { best };
            }
        }
        best.1
    }
}
