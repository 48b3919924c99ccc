//! Steers one walker among others whose moves are already planned, by velocity obstacles.

use footlights_world::Point;
use glam::Vec2;

/// Seconds. A meeting that is further off than this is not heeded yet.
const FORESIGHT: f32 = 2.5;
/// The turns that are tried, in degrees to the left. Of two that are as good, the right is taken, as on a pavement.
const TURNS: [f32; 15] = [0.0, -7.0, 7.0, -15.0, 15.0, -24.0, 24.0, -34.0, 34.0, -45.0, 45.0, -58.0, 58.0, -72.0, 72.0];
/// What a meeting that is a second off, and a change of course, count for against leaving the way that is wished.
const DREAD: f32 = 2.0;
const STEADINESS: f32 = 0.6;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Walker {
    pub at: Point,
    /// Metres a second.
    pub velocity: Vec2,
    /// With as much room as they like to keep.
    pub radius: f32,
}

impl Walker {
    /// The velocity that keeps nearest to `wish` without soon meeting any of `others`.
    ///
    /// `paces` are the shares of the wished speed that the walker may go at. `is_open` says whether the set leaves room
    /// for a velocity, and is asked about the best first. If it allows none there is no answer.
    pub fn steer(&self, wish: Vec2, paces: &[f32], others: &[Self], is_open: impl Fn(Vec2) -> bool) -> Option<Vec2> {
        let speed = wish.length().max(0.1);
        let cost = |velocity: Vec2| {
            let soonest = others.iter().map(|other| self.time_to_meet(velocity, other)).fold(FORESIGHT, f32::min);
            (velocity.distance(wish) + velocity.distance(self.velocity) * STEADINESS) / speed
                + DREAD * (1.0 / (soonest + 0.05) - 1.0 / (FORESIGHT + 0.05))
                + if soonest < FORESIGHT { 0.5 } else { 0.0 }
        };
        let turned = TURNS.map(|turn| Vec2::from_angle(turn.to_radians()).rotate(wish));
        let velocities = paces.iter().flat_map(|&pace| turned.map(|velocity| velocity * pace));
        let mut costed: Vec<_> = velocities.map(|velocity| (cost(velocity), velocity)).collect();
        costed.sort_by(|one, other| one.0.total_cmp(&other.0));
        costed.into_iter().map(|(_, velocity)| velocity).find(|&velocity| is_open(velocity))
    }

    /// The seconds until two would touch. Of two who already do, those who close in more slowly have longer.
    fn time_to_meet(&self, velocity: Vec2, other: &Self) -> f32 {
        let (apart, closing) = (other.at - self.at, velocity - other.velocity);
        let (approach, clearance) = (apart.dot(closing), apart.length_squared() - (self.radius + other.radius).powi(2));
        let discriminant = approach * approach - closing.length_squared() * clearance;
        match () {
            () if approach <= 0.0 || discriminant <= 0.0 => f32::INFINITY,
            () if clearance < 0.0 => 0.01 / (approach + 0.1),
            () => clearance / (approach + discriminant.sqrt()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Steps people who cross a ring to its far side, and gives the least room between two and how many arrive.
    fn cross_a_ring(count: usize, radius: f32) -> (f32, usize) {
        let goals: Vec<_> =
            (0..count).map(|at| Vec2::from_angle(at as f32 / count as f32 * std::f32::consts::TAU) * radius).collect();
        let mut crowd: Vec<_> =
            goals.iter().map(|&goal| Walker { at: -goal, velocity: Vec2::ZERO, radius: 0.3 }).collect();
        let mut nearest = f32::INFINITY;
        for _ in 0..(radius * 40.0) as usize {
            for (who, goal) in goals.iter().enumerate() {
                let others = [&crowd[..who], &crowd[who + 1..]].concat();
                let walker = &mut crowd[who];
                let wish = (*goal - walker.at).clamp_length_max(1.2);
                walker.velocity = walker.steer(wish, &[1.0, 0.5, 0.0], &others, |_| true).unwrap();
                walker.at += walker.velocity * 0.1;
                nearest = others.iter().map(|other| other.at.distance(walker.at)).fold(nearest, f32::min);
            }
        }
        (nearest, crowd.iter().zip(goals).filter(|(walker, goal)| walker.at.distance(*goal) < 0.3).count())
    }

    #[test]
    fn people_who_meet_head_on_or_all_at_once_get_past_each_other() {
        for (count, radius) in [(2, 3.0), (4, 3.0), (16, 6.0)] {
            let (nearest, arrived) = cross_a_ring(count, radius);
            assert!(nearest > 0.5 && arrived == count, "of {count}, {arrived} arrive and two come within {nearest}");
        }
    }

    #[test]
    fn someone_who_is_walled_in_has_no_velocity() {
        let walker = Walker { at: Point::ZERO, velocity: Vec2::ZERO, radius: 0.3 };
        assert_eq!(walker.steer(Vec2::X, &[1.0], &[], |_| true), Some(Vec2::X));
        assert_eq!(walker.steer(Vec2::X, &[1.0], &[], |_| false), None);
    }
}
