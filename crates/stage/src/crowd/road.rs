//! Troupes that keep their formation along a path.

use footlights_library::group::Formation;
use footlights_steering::steerings::along_wall;
use footlights_steering::{Solid, gap_among, line};
use footlights_world::{Facing, PersonId, Point};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::formation::Slot;
use super::gates::Passage;
use super::member::Aim;
use super::troupe::Bound;
use super::{Marshal, TICK, mean};
use crate::boards::cheapest;

/// How much road is kept laid ahead of a troupe that has no end to its journey.
const AHEAD: f32 = 4.0;
/// This far from the end of the road, people leave it for their places or their door.
const NEARLY: f32 = 1.5;

/// The path that a formation moves along. It runs straight on beyond either end.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Road {
    /// Each with how far along it is.
    points: Vec<(Point, f32)>,
    /// How far along the head of the formation is, and how far the formation trails behind that.
    pub gone: f32,
    depth: f32,
    /// How far the formation reaches to either side.
    reach: f32,
    /// Metres a second: at best, and at this tick.
    speed: f32,
    pub pace: f32,
}

impl Road {
    pub fn is_laid(&self) -> bool {
        !self.points.is_empty()
    }

    /// Whether the middle of the formation is near enough to the end to break ranks.
    pub fn is_travelled(&self) -> bool {
        self.gone - self.depth / 2.0 > self.end().1 - NEARLY
    }

    /// The ground that the formation has yet to clear.
    pub fn still_to_go(&self) -> impl Iterator<Item = Solid> {
        let legs = self.points.windows(2).filter(|leg| leg[1].1 > self.gone - self.depth);
        legs.map(|leg| Solid::line(leg[0].0, leg[1].0).grown(self.reach))
    }

    fn extend(&mut self, points: impl IntoIterator<Item = Point>) {
        for point in points {
            match self.points.last() {
                Some(&(last, _)) if last.distance(point) < 0.01 => {}
                last => self.points.push((point, last.map_or(0.0, |(last, along)| along + last.distance(point)))),
            }
        }
    }

    fn end(&self) -> (Point, f32) {
        self.points.last().copied().unwrap_or_default()
    }

    fn at(&self, along: f32) -> Point {
        if self.points.len() < 2 {
            return self.end().0 + Point::X * along;
        }
        let next = self.points.partition_point(|&(_, it)| it < along).clamp(1, self.points.len() - 1);
        let ((from, start), (to, end)) = (self.points[next - 1], self.points[next]);
        from.lerp(to, (along - start) / (end - start))
    }

    /// The way that it runs, taken over some paces so that ranks wheel at a corner.
    fn onward(&self, along: f32) -> Vec2 {
        (self.at(along + 1.2) - self.at(along - 1.2)).normalize_or(Vec2::X)
    }
}

impl Marshal<'_> {
    /// Lays the road of a troupe that keeps its formation, and gives each their rank on it.
    pub(super) fn fall_in(&mut self, index: usize, here: Point, from: Option<Point>) {
        let (troupe, model) = (&self.crowd.troupes[index], self.order_of_march(index));
        let (head, tail) =
            model.iter().fold((0.0f32, 0.0f32), |(head, tail), slot| (head.min(slot.at.y), tail.max(slot.at.y)));
        let is_coming_on = self.middle_of(&troupe.members).is_none();
        let speeds = troupe.members.iter().map(|who| self.crowd.members[who.0].speed);
        let speed = speeds.clone().fold(f32::MAX, f32::min).midpoint(speeds.sum::<f32>() / troupe.members.len() as f32);

        let mut road = Road {
            gone: if is_coming_on { 0.0 } else { -head },
            depth: tail - head,
            reach: reach_across(&model),
            speed,
            ..Road::default()
        };
        let by_way_of = from.filter(|from| !is_coming_on && from.distance(here) > tail - head + 4.0);
        let end = match troupe.bound {
            Bound::Off(gate) => Some(self.crowd.gates[gate].mouth(here.y)),
            Bound::Places(_) => Some(troupe.centre),
            _ => None,
        };
        road.extend([here]);
        for stop in by_way_of.map(|from| self.standing_room(from)).into_iter().chain(end) {
            for stop in self.bend_round_others(index, road.end().0, stop, road.reach).into_iter().chain([stop]) {
                road.extend(self.terrain.way(road.end().0, stop, road.reach.clamp(0.5, 1.2)));
            }
        }
        self.crowd.troupes[index].road = road;
        self.lay_ahead(index);

        let road = &self.crowd.troupes[index].road;
        let station = |slot: &Slot| {
            let rank = Vec2::new(slot.at.x, slot.at.y - head);
            Slot {
                at: road.at(road.gone - rank.y) + road.onward(road.gone - rank.y).perp() * rank.x,
                hub: rank,
                ..*slot
            }
        };
        let stations: Vec<_> = model.iter().map(station).collect();
        self.assign(index, &stations, 0);
        for who in &self.crowd.troupes[index].members {
            let member = &mut self.crowd.members[who.0];
            member.rank = member.slot.hub;
        }
    }

    /// A troupe's formation on the road, as if it were facing the audience.
    fn order_of_march(&self, index: usize) -> Vec<Slot> {
        let shape = self.need(index, self.behaviour(index), 0).shape;
        // A crowd that is walking draws out along its way.
        let stretch = if shape.formation == Formation::Cluster { Vec2::new(0.8, 1.45) } else { Vec2::ONE };
        let slots = shape.lay(Point::ZERO, Facing::FRONT, |_| true).into_iter();
        slots.map(|slot| Slot { at: slot.at * stretch, ..slot }).collect()
    }

    /// The depth at which a troupe can cross the stage with least in its way.
    pub(super) fn free_lane(&self, index: usize) -> f32 {
        let (floor, reach) = (self.boards.scene.set.places[0].floor(), reach_across(&self.order_of_march(index)));
        let others = || self.crowd.troupes.iter().filter(|troupe| !troupe.members.is_empty());
        let taken: Vec<_> =
            others().filter_map(|it| it.claim).chain(others().flat_map(|it| it.road.still_to_go())).collect();
        let cost = |&depth: &f32| {
            let line = (-8..=8).map(|part| Point::new(floor.centre.x + floor.half.x * part as f32 / 9.0, depth));
            let hindrance = |at: Point| {
                (reach + 0.6 - gap_among(&taken, at)).max(0.0) * 3.0 + (reach.min(1.5) - self.terrain.gap(at)).max(0.0)
            };
            line.map(hindrance).sum::<f32>() + (depth - floor.centre.y).abs() * 0.1
        };
        let depths = (-6..=6).map(|part| floor.centre.y + (floor.half.y - reach - 0.5).max(0.0) * part as f32 / 6.0);
        cheapest(depths, cost).unwrap_or(floor.centre.y)
    }

    /// The points, in order, that take a road clear of other groups' ground, where there is room to pass that.
    fn bend_round_others(&self, index: usize, from: Point, to: Point, reach: f32) -> Vec<Point> {
        let others = self.crowd.troupes.iter().enumerate().filter(|&(other, _)| other != index);
        let claims = others.filter_map(|(_, troupe)| troupe.claim).chain(self.crowd.shunned.iter().copied());
        let beside = |claim: Solid| {
            let (berth, nearest) = (claim.circumradius() + reach + 0.4, line::nearest_on(from, to, claim.centre));
            let aside = (nearest - claim.centre).normalize_or((to - from).normalize_or_zero().perp()) * berth;
            let is_in_the_way =
                claim.distance(nearest) < reach && [from, to].iter().all(|end| end.distance(claim.centre) > berth);
            [claim.centre + aside, claim.centre - aside]
                .into_iter()
                .find(|&at| is_in_the_way && self.terrain.room(at) > 0.6)
        };
        let mut points: Vec<_> = claims.filter_map(beside).collect();
        points.sort_by(|one, other| one.distance(from).total_cmp(&other.distance(from)));
        points
    }

    /// Keeps some road ahead of a troupe that goes on and on.
    fn lay_ahead(&mut self, index: usize) {
        let troupe = &mut self.crowd.troupes[index];
        let ((end, length), dice) = (troupe.road.end(), troupe.dice.number(troupe.road.points.len() as u64));
        let behind = end - troupe.road.onward(length) * 3.0;
        let next = match troupe.bound {
            _ if length > troupe.road.gone + AHEAD => return,
            Bound::About(ground) => self.refuge(end, behind, &ground, dice),
            Bound::Round(beat) => {
                let mut points = (1..12).map(|on| along_wall(end, &beat, on as f32 * 1.5));
                points
                    .find(|&point| self.terrain.room(point) > 0.7)
                    .unwrap_or_else(|| self.refuge(end, behind, self.terrain.floor(), dice))
            }
            _ => return,
        };
        for stop in
            self.bend_round_others(index, end, next, self.crowd.troupes[index].road.reach).into_iter().chain([next])
        {
            let road = &mut self.crowd.troupes[index].road;
            road.extend(self.terrain.way(road.end().0, stop, 0.6));
        }
    }

    pub(super) fn march_on(&mut self, index: usize) {
        self.lay_ahead(index);
        let on =
            self.crowd.troupes[index].members.iter().filter(|who| self.crowd.members[who.0].passage == Passage::On);
        let lag = mean(on.map(|&who| self.station(index, who).distance(self.mover(who).at))).unwrap_or_default();
        let road = &mut self.crowd.troupes[index].road;
        // The head waits for stragglers, though never for good.
        let wanted = road.speed * (1.3 - lag / 1.6).clamp(0.2, 1.0);
        road.pace += (wanted - road.pace) * 0.2;
        road.gone += road.pace * TICK;
    }

    /// The aim of someone who is on a road, and has not come to where they leave it.
    pub(super) fn keep_rank(&self, index: usize, who: PersonId) -> Option<Aim> {
        let (road, member) = (&self.crowd.troupes[index].road, &self.crowd.members[who.0]);
        let along = road.gone - member.rank.y;
        (road.is_laid() && (member.exit.is_none() || along < road.end().1 - NEARLY)).then(|| {
            let aim = Aim::at(self.station(index, who), road.speed * 1.35, Some(Facing::along(road.onward(along))));
            Aim { drift: Some(road.onward(along) * road.pace), ..aim }
        })
    }

    /// Someone's place on their troupe's road. Ranks close up where the way is narrow.
    pub(super) fn station(&self, index: usize, who: PersonId) -> Point {
        let (road, rank) = (&self.crowd.troupes[index].road, self.crowd.members[who.0].rank);
        let (middle, left) = (road.at(road.gone - rank.y), road.onward(road.gone - rank.y).perp());
        let mut places = [1.0, 0.65, 0.3].into_iter().map(|share| middle + left * rank.x * share);
        places.find(|&place| self.terrain.gap(place) > 0.3).unwrap_or(middle)
    }
}

fn reach_across(formation: &[Slot]) -> f32 {
    formation.iter().map(|slot| slot.at.x.abs() + 0.3).fold(0.0, f32::max)
}
