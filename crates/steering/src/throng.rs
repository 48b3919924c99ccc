//! Moves a crowd on by one tick: people avoidance, obstacle avoidance, and the rule that no two share a spot.
//!
//! People swerve by how soon they would meet, after Karamouzas and others. That looks natural but promises nothing, so
//! any who still touch are then pushed apart. Unlike velocity obstacles, this lets some give more way than others,
//! and lets a jam squeeze itself loose.

use footlights_world::Point;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::Terrain;
use crate::grid::Grid;

/// Seconds. A meeting that is further off than this is not heeded yet, nor is anyone who is further than `NOTICE`.
const FORESIGHT: f32 = 2.5;
const NOTICE: f32 = 3.0;
/// Someone who is standing makes way only when a walker is this nearly upon them.
const LAST_MOMENT: f32 = 0.8;
/// The room that people like to pass each other with, and the least that they put up with.
const COMFORT: f32 = 0.16;
const SKIN: f32 = 0.035;
/// How hard people swerve, and the most that they can, in metres a second in each second.
const SWERVE: f32 = 0.55;
const HARDEST: f32 = 5.0;
/// The seconds that it takes to come round to the velocity that is wished for.
const RESPONSE: f32 = 0.35;
/// Metres a second: anyone will step aside this fast, and slower than `REST` is standing still.
const SIDESTEP: f32 = 0.9;
const REST: f32 = 0.04;
/// Someone who is standing is this much less ready to give way than they would be on the move.
const INERTIA: f32 = 0.4;
const ROUNDS: usize = 6;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Mover {
    pub is_present: bool,
    pub at: Point,
    /// Metres a second.
    pub velocity: Vec2,
    pub wish: Vec2,
    pub radius: f32,
    /// How readily they give way, where 1 is ordinary. With 0 they are not moved at all, and others go round.
    pub deference: f32,
    /// The seconds until they mean to stop. Nobody swerves for what lies beyond that.
    pub stopping_in: f32,
    /// Those of one party mean to be close, and do not swerve for each other.
    pub party: Option<u32>,
    /// They are on a way that the terrain knows nothing of, and it does not stop them.
    pub is_unbounded: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Throng {
    pub movers: Vec<Mover>,
}

impl Throng {
    pub fn step(&mut self, seconds: f32, terrain: &Terrain) {
        let (swerves, close) = self.foresee();
        let before: Vec<_> = self.movers.iter().map(|mover| mover.at).collect();
        for (mover, swerve) in self.movers.iter_mut().zip(swerves).filter(|(mover, _)| mover.is_free()) {
            mover.accelerate(swerve, seconds, terrain);
            mover.at += mover.velocity * seconds;
        }
        for _ in 0..ROUNDS {
            let pushed = close.iter().filter(|&&pair| self.part(pair)).count();
            for (mover, &before) in
                self.movers.iter_mut().zip(&before).filter(|(it, before)| it.at != **before && !it.is_unbounded)
            {
                mover.keep_out_of(terrain, before);
            }
            if pushed == 0 {
                break;
            }
        }
        for (mover, before) in self.movers.iter_mut().zip(before).filter(|(mover, _)| mover.is_free()) {
            mover.velocity = mover.velocity.midpoint((mover.at - before) / seconds);
        }
    }

    /// Each two who are nearer than their bodies allow.
    pub fn overlaps(&self) -> Vec<[usize; 2]> {
        let grid = self.grid();
        let pairs = self.present().flat_map(|(one, mover)| grid.near(mover.at, 1.0).map(move |other| [one, other]));
        pairs.filter(|&[one, other]| one < other && self.movers[one].gap_to(&self.movers[other]) < 0.0).collect()
    }

    fn present(&self) -> impl Iterator<Item = (usize, &Mover)> + Clone {
        self.movers.iter().enumerate().filter(|(_, mover)| mover.is_present)
    }

    fn grid(&self) -> Grid {
        Grid::of(self.present().map(|(index, mover)| (index, mover.at, 0.0)), NOTICE / 2.0)
    }

    /// How each would swerve, and each two who may touch within the tick. Only those on the move need look.
    fn foresee(&self) -> (Vec<Vec2>, Vec<[usize; 2]>) {
        let (grid, mut swerves, mut close) = (self.grid(), vec![Vec2::ZERO; self.movers.len()], Vec::new());
        for (one, mover) in self.present().filter(|(_, mover)| mover.is_moving()) {
            let horizon = FORESIGHT.min(mover.stopping_in);
            for other in grid.near(mover.at, NOTICE).filter(|&other| other != one) {
                let them = &self.movers[other];
                let touching = mover.radius + them.radius + 0.6;
                if mover.at.distance_squared(them.at) < touching * touching && (one < other || !them.is_moving()) {
                    close.push([one, other]);
                }
                let Some((seconds, escape)) = mover.meeting(them).filter(|&(seconds, _)| seconds < horizon) else {
                    continue;
                };
                let urge = escape * (2.0 * SWERVE * (horizon - seconds) / (seconds + 0.25));
                let share = mover.share_with(them);
                swerves[one] += urge * share;
                if !them.is_moving() && seconds < LAST_MOMENT {
                    swerves[other] -= urge * (1.0 - share);
                }
            }
        }
        (swerves, close)
    }

    /// Pushes two apart, and says whether it had to.
    fn part(&mut self, [one, other]: [usize; 2]) -> bool {
        let (mover, them) = (self.movers[one], self.movers[other]);
        let shortfall = SKIN - mover.gap_to(&them);
        if shortfall < 0.004 || !(mover.is_free() || them.is_free()) {
            return false;
        }
        let (push, share) = ((mover.at - them.at).normalize_or(Vec2::X) * shortfall, mover.share_with(&them));
        self.movers[one].at += push * share;
        self.movers[other].at -= push * (1.0 - share);
        true
    }
}

impl Mover {
    /// Someone ordinary, who is standing at a point.
    pub fn standing(at: Point, radius: f32) -> Self {
        Self { is_present: true, at, radius, deference: 1.0, stopping_in: FORESIGHT, ..Self::default() }
    }

    pub fn is_moving(&self) -> bool {
        self.wish != Vec2::ZERO || self.velocity != Vec2::ZERO
    }

    fn is_free(&self) -> bool {
        self.is_present && self.deference > 0.0
    }

    fn gap_to(&self, other: &Self) -> f32 {
        self.at.distance(other.at) - self.radius - other.radius
    }

    /// How much of the giving way is this one's to do.
    fn share_with(&self, other: &Self) -> f32 {
        let readiness = |mover: &Self| mover.deference * if mover.wish == Vec2::ZERO { INERTIA } else { 1.0 };
        readiness(self) / (readiness(self) + readiness(other)).max(1e-6)
    }

    /// The seconds until two would come too close, and the way for this one to escape that.
    fn meeting(&self, other: &Self) -> Option<(f32, Vec2)> {
        let (apart, closing) = (other.at - self.at, self.velocity.midpoint(self.wish) - other.velocity);
        let approach = apart.dot(closing);
        if approach <= 0.0 || (self.party.is_some() && self.party == other.party) {
            return None;
        }
        let clearance = apart.length_squared() - (self.radius + other.radius + COMFORT).powi(2);
        let discriminant = approach * approach - closing.length_squared() * clearance;
        if discriminant <= 0.0 {
            return None;
        }
        let seconds = clearance.max(0.0) / (approach + discriminant.sqrt());
        // Two who meet head on both keep to the right, as on a pavement.
        let left = closing.normalize().perp();
        let aside = if left.dot(apart) > -0.05 { -left } else { left };
        let back = (closing * seconds - apart).normalize_or_zero();
        Some((seconds, (aside + back * 0.6) * (closing.length() * 0.8).min(1.0)))
    }

    fn accelerate(&mut self, swerve: Vec2, seconds: f32, terrain: &Terrain) {
        if !self.is_moving() && swerve == Vec2::ZERO {
            return;
        }
        let fastest = (self.wish.length() * 1.15).max(SIDESTEP).max(self.velocity.length());
        let wish = if self.is_unbounded { self.wish } else { self.clear_of(terrain) };
        let pull = (wish - self.velocity) / RESPONSE + swerve.clamp_length_max(HARDEST);
        self.velocity = (self.velocity + pull * seconds).clamp_length_max(fastest);
        if self.wish == Vec2::ZERO && self.velocity.length() < REST {
            self.velocity = Vec2::ZERO;
        }
    }

    /// The wish, turned to run along whatever it would soon run into.
    fn clear_of(&self, terrain: &Terrain) -> Vec2 {
        let speed = self.wish.length();
        let range = (speed * self.stopping_in.min(0.6)).min(Terrain::SIGHT - self.radius);
        terrain.near(self.at).fold(self.wish, |wish, solid| {
            let nearness = 1.0 - (solid.distance(self.at) - self.radius) / range.max(1e-3);
            if nearness <= 0.0 {
                return wish;
            }
            let away = solid.away(self.at);
            let turned = wish - away * wish.dot(away).min(0.0) * nearness.min(1.0);
            turned.normalize_or_zero() * speed.min(turned.length() * 1.6)
        })
    }

    fn keep_out_of(&mut self, terrain: &Terrain, before: Point) {
        // A wall has no thickness, so nobody may be pushed by so much in one tick that they come out beyond it.
        if terrain.gap(before) < before.distance(self.at) && !terrain.is_clear(before, self.at, self.radius * 0.4) {
            self.at = before.move_towards(self.at, self.radius * 0.5);
        }
        for solid in terrain.near(self.at) {
            let shortfall = self.radius - solid.distance(self.at);
            if shortfall > 0.0 {
                self.at += solid.away(self.at) * shortfall.min(self.radius);
            }
        }
    }
}
