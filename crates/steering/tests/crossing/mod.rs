//! Streams of people who cross each other on open ground, for the tests and the benchmark.

use std::sync::Arc;

use footlights_steering::steerings::approach;
use footlights_steering::{Ground, Mover, Terrain, Throng};
use footlights_world::{Dice, Facing, Footprint, Point, Set};

pub const TICK: f32 = 1.0 / 12.0;
/// Metres between neighbours as they start.
const SPACING: f32 = 1.5;

pub struct Crossing {
    pub throng: Throng,
    /// With the speed that each goes to theirs at.
    goals: Vec<(Point, f32)>,
    terrain: Terrain,
}

impl Crossing {
    /// Four square blocks of people on the four sides of a square, each bound for the place of the one opposite.
    pub fn of(count: usize) -> Self {
        let (across, mut dice) = ((count as f32 / 4.0).sqrt().ceil() as usize, Dice::new(6));
        let side = across as f32 * SPACING;
        let (mut movers, mut goals) = (Vec::new(), Vec::new());
        for person in 0..count {
            let (block, rank, file) = (person % 4, person / 4 / across, person / 4 % across);
            let within = Point::new(file as f32, rank as f32) * SPACING - side / 2.0;
            let within = within + Point::new(dice.between(-0.3, 0.3), dice.between(-0.3, 0.3));
            let (turn, journey) = (Facing(block as f32 * 90.0), Point::Y * (side + 2.0));
            movers.push(Mover::standing(turn.rotate(within - journey), dice.between(0.19, 0.26)));
            goals.push((turn.rotate(within + journey), dice.between(1.1, 1.5)));
        }
        let floor = Footprint { centre: Point::ZERO, half: Point::splat(side * 2.0 + 4.0), facing: Facing::FRONT };
        let terrain = Terrain::new(Arc::new(Ground::survey(floor, &Set::default())), []);
        Self { throng: Throng { movers }, goals, terrain }
    }

    pub fn step(&mut self) {
        for (mover, &(goal, speed)) in self.throng.movers.iter_mut().zip(&self.goals) {
            let distance = mover.at.distance(goal);
            mover.wish = if distance < 0.2 { Point::ZERO } else { approach(mover.at, goal, speed) };
            mover.stopping_in = distance / speed;
        }
        self.throng.step(TICK, &self.terrain);
    }

    /// How many are not at their goals.
    pub fn on_the_way(&self) -> usize {
        self.throng.movers.iter().zip(&self.goals).filter(|(mover, (goal, _))| mover.at.distance(*goal) > 0.5).count()
    }

    /// The seconds that the slowest would take with nobody in the way.
    pub fn unhindered(&self) -> f32 {
        let each =
            self.throng.movers.iter().zip(&self.goals).map(|(mover, (goal, speed))| mover.at.distance(*goal) / speed);
        each.fold(0.0, f32::max)
    }
}
