//! What the set alone puts in a walker's way, worked out once for each place.

use std::sync::{Arc, OnceLock};

use footlights_world::{Footprint, Level, Point, Set};

use crate::line;
use crate::mesh::Mesh;
use crate::solid::Solid;

/// The ground of each place. It follows from the set, so copies of a stage share it and a saved stage leaves it out.
#[derive(Debug, Clone, Default)]
pub struct Grounds(OnceLock<Vec<Arc<Ground>>>);

impl Grounds {
    /// That of the place that is nearest to a point.
    pub fn under(&self, point: Point, set: &Set) -> Arc<Ground> {
        let survey = || set.places.iter().map(|place| Arc::new(Ground::survey(place.floor(), set))).collect();
        let grounds = self.0.get_or_init(survey);
        let distance = |ground: &Ground| ground.floor.distance(point);
        Arc::clone(grounds.iter().min_by(|one, other| distance(one).total_cmp(&distance(other))).unwrap_or(&grounds[0]))
    }
}

#[derive(Debug)]
pub struct Ground {
    pub floor: Solid,
    pub furniture: Vec<Solid>,
    /// Edges that are too high to step up or down.
    pub brinks: Vec<Solid>,
    /// Flights and low edges, which can be walked over but not stood on.
    pub steps: Vec<Solid>,
    pub mesh: Mesh,
}

impl Ground {
    pub fn survey(floor: Footprint, set: &Set) -> Self {
        let solid = set.things.iter().filter(|thing| thing.is_obstacle());
        let furniture: Vec<_> = solid.map(|thing| Solid::block(thing.footprint())).collect();

        let flights = set.levels.iter().flat_map(|level| level.steps.iter().map(|flight| level.footprint_of(flight)));
        let flights: Vec<_> = flights.filter(|flight| flight.half.y > 0.0).collect();
        let (mut brinks, mut steps) = (Vec::new(), flights.iter().copied().map(Solid::block).collect::<Vec<_>>());
        for corners in set.levels.iter().map(Level::footprint).chain(flights).map(|raised| raised.corners()) {
            for side in 0..4 {
                for (edge, stretch) in edges_along(corners[side], corners[(side + 1) % 4], floor, set) {
                    match edge {
                        Edge::Flush => {}
                        Edge::Step => steps.push(stretch),
                        Edge::Brink => brinks.push(stretch),
                    }
                }
            }
        }
        let mesh = Mesh::new(floor, furniture.iter().chain(&brinks));
        Self { floor: Solid::block(floor), furniture, brinks, steps, mesh }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Edge {
    Flush,
    Step,
    Brink,
}

/// The stretches of one side of a level or a flight. What lies beyond it may be the floor, steps or another level.
fn edges_along(from: Point, to: Point, floor: Footprint, set: &Set) -> Vec<(Edge, Solid)> {
    const GRAIN: f32 = 0.05;
    let across = (to - from).perp().normalize_or_zero() * GRAIN;
    let edge_at = |point: Point| match (set.height_at(point + across) - set.height_at(point - across)).abs() {
        _ if floor.distance(point) > -GRAIN / 2.0 => Edge::Flush,
        drop if drop > Level::RISER + 0.01 => Edge::Brink,
        drop if drop > 0.02 => Edge::Step,
        _ => Edge::Flush,
    };
    let points = line::divide(&[from, to], GRAIN);
    let parts: Vec<_> = points.windows(2).map(|part| (edge_at(part[0].midpoint(part[1])), part[0], part[1])).collect();
    let stretches = parts.chunk_by(|one, next| one.0 == next.0);
    stretches.map(|parts| (parts[0].0, Solid::line(parts[0].1, parts[parts.len() - 1].2))).collect()
}
