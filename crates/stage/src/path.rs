//! Finds a way across the floor that keeps clear of furniture, people and the brinks of levels.
//!
//! The navigation mesh settles which side of each thing to pass, and the line is then eased into a curve.

use std::cell::OnceCell;
use std::sync::Arc;

use footlights_steering::{Ground, Mesh, Solid, ease, gap_among, line};
use footlights_world::{PersonId, Point};

use crate::boards::Boards;

/// The room, beyond that of the body, that a walker likes to leave.
const COURTESY: f32 = 0.14;

/// How far a sleeve or a skirt gives, as it passes the furniture.
const GIVE: f32 = 0.04;

/// Only so many of a crowd are walked round. The rest will make way.
const MOST_OF_A_CROWD: usize = 120;

/// What one person has to walk round.
pub(crate) struct Obstacles {
    ground: Arc<Ground>,
    /// Where everyone else will be when they have done all that is planned.
    people: Vec<Solid>,
    /// For each of them, whether they would step aside if there were no other way.
    obliging: Vec<bool>,
    /// The ground's mesh with the people in it. Most paths are straight, and never need it.
    mesh: OnceCell<Mesh>,
    /// The radius of the walker.
    pub radius: f32,
}

impl Boards {
    pub fn obstacles(&self, walker: PersonId) -> Obstacles {
        self.obstacles_but(walker, walker)
    }

    /// The same without one person, who will not be staying where they are.
    pub fn obstacles_but(&self, walker: PersonId, ignored: PersonId) -> Obstacles {
        let others = self.others(walker).filter(|&(other, _)| other != ignored);
        let mut crowd = self.crowd_ground.clone();
        crowd.sort_by_key(|at| at.distance(self.position(walker)).to_bits());
        let crowd = crowd.into_iter().take(MOST_OF_A_CROWD).map(|at| (Solid::disc(at, 0.25), true));
        let (people, obliging) = others
            .map(|(other, stance)| (Solid::person(&stance, self.body(other)), self.would_make_way(other)))
            .chain(crowd)
            .unzip();
        Obstacles { people, obliging, radius: self.body(walker).radius(), ..self.scenery_at(self.position(walker)) }
    }

    /// What is in the way in the place that is nearest to a point, with nobody on stage.
    pub fn scenery_at(&self, point: Point) -> Obstacles {
        let ground = self.grounds.under(point, &self.scene.set);
        Obstacles { ground, people: Vec::new(), obliging: Vec::new(), mesh: OnceCell::new(), radius: 0.0 }
    }
}

impl Obstacles {
    /// How far a point is from the nearest piece of furniture; negative inside it.
    pub fn furniture_gap(&self, point: Point) -> f32 {
        gap_among(&self.ground.furniture, point)
    }

    /// The room that there is to stand at a point: how far it is from any obstacle, step or edge.
    pub fn gap(&self, point: Point) -> f32 {
        self.passing_gap(point).min(gap_among(&self.ground.steps, point))
    }

    /// The room that there is to walk through a point, which steps do not lessen.
    pub fn passing_gap(&self, point: Point) -> f32 {
        self.set_gap(point).min(gap_among(&self.people, point))
    }

    /// The room that there would be to stand at a point if nobody else were on stage.
    pub fn bare_gap(&self, point: Point) -> f32 {
        self.set_gap(point).min(gap_among(&self.ground.steps, point))
    }

    /// The room that there is to walk through a point on the way to the wings, where the floor has no edge.
    pub fn open_gap(&self, point: Point) -> f32 {
        self.solids().map(|solid| solid.distance(point)).fold(f32::INFINITY, f32::min)
    }

    fn set_gap(&self, point: Point) -> f32 {
        self.furniture_gap(point).min(gap_among(&self.ground.brinks, point)).min(-self.ground.floor.distance(point))
    }

    /// There is always a path: where there is no room, it squeezes through where that does least harm.
    pub fn path(&self, from: Point, to: Point) -> Vec<Point> {
        if self.is_plain(from, to) {
            return vec![from, to];
        }
        ease::ease(&self.taut(from, to), self.solids(), self.radius + COURTESY)
    }

    /// A path that takes in each of some points on its way.
    pub fn path_through(&self, from: Point, by: &[Point], to: Point) -> Vec<Point> {
        self.path_by_way_of(Vec::new(), &[&[from], by, &[to]].concat(), Vec::new())
    }

    /// A path from stop to stop that has fixed points before and after it, such as the way through a door.
    pub fn path_by_way_of(&self, mut points: Vec<Point>, stops: &[Point], after: Vec<Point>) -> Vec<Point> {
        points.extend(stops.windows(2).flat_map(|leg| self.path(leg[0], leg[1])).chain(after));
        points.dedup();
        line::round_corners(&points)
    }

    /// A path that gives the furniture more room, unless it would then come nearer to anything than a walker may.
    pub fn widened(&self, path: &[Point], by: f32) -> Vec<Point> {
        let wide = ease::ease(path, self.ground.furniture.iter(), self.radius + COURTESY + by);
        let least = |path: &[Point], gap: &dyn Fn(Point) -> f32| {
            line::divide(path, 0.2).into_iter().map(gap).fold(self.radius + COURTESY, f32::min)
        };
        let is_safe = |gap: &dyn Fn(Point) -> f32| least(&wide, gap) > least(path, gap) - 0.04;
        if is_safe(&|point| self.open_gap(point)) && is_safe(&|point| self.passing_gap(point)) {
            wide
        } else {
            path.to_vec()
        }
    }

    /// Whether a path takes the walker's body into the furniture.
    pub fn is_a_squeeze(&self, path: &[Point]) -> bool {
        ease::shortfall(path, self.ground.furniture.iter(), self.radius) > GIVE
    }

    /// Eases a path again if it is a squeeze, and whoever crowded it against the furniture has since gone.
    pub fn relieve(&self, path: &mut Vec<Point>) {
        if self.is_a_squeeze(path) {
            let eased = ease::ease(path, self.solids(), self.radius + COURTESY);
            let lacks = |path: &[Point]| ease::shortfall(path, self.solids(), self.radius);
            if lacks(&eased) < lacks(path) {
                *path = eased;
            }
        }
    }

    /// How much longer the way is than a straight line, counting a squeeze as the distance that would be gone to avoid it.
    pub fn detour(&self, from: Point, to: Point) -> f32 {
        if self.is_plain(from, to) {
            return 0.0;
        }
        let way = self.mesh().way(from, to, self.radius, COURTESY);
        line::length(&way.points) + way.toll - from.distance(to)
    }

    fn is_plain(&self, from: Point, to: Point) -> bool {
        self.solids().all(|solid| ease::passes_clear(from, to, solid, self.radius + COURTESY))
    }

    fn taut(&self, from: Point, to: Point) -> Vec<Point> {
        self.mesh().way(from, to, self.radius, COURTESY).points
    }

    fn mesh(&self) -> &Mesh {
        self.mesh.get_or_init(|| self.ground.mesh.with_people(self.people.iter().zip(self.obliging.iter().copied())))
    }

    fn solids(&self) -> impl Iterator<Item = &Solid> {
        self.people.iter().chain(&self.ground.furniture).chain(&self.ground.brinks)
    }
}
