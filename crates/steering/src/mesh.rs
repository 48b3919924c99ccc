//! The navigation mesh: a constrained Delaunay triangulation of the floor, with the outlines of obstacles as its walls.
//!
//! Outlines are set with posts close together, so the length of an edge tells how much room there is to pass through
//! it. One mesh then serves walkers of every size, and a person is put into it as a post or a short row of them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use footlights_world::{Footprint, Point};
use spade::handles::{DirectedEdgeHandle, FixedDirectedEdgeHandle, FixedFaceHandle, InnerTag};
use spade::{CdtEdge, ConstrainedDelaunayTriangulation, HasPosition, Point2, PositionInTriangulation, Triangulation};

use crate::solid::Solid;

/// The most that is left between two posts of an outline. It is too little for anyone to pass.
const POSTS: f32 = 0.3;
/// Tolls are the metres that a walker would go to avoid something: having to go sideways, each metre of room that is
/// lacking, asking someone to step aside, and going through a wall.
const SQUEEZE: f32 = 1.5;
const SHORTFALL: f32 = 80.0;
const EXCUSE_ME: f32 = 7.0;
const WALL: f32 = 500.0;

#[derive(Debug, Clone)]
pub struct Mesh {
    triangles: ConstrainedDelaunayTriangulation<Post>,
    floor: Footprint,
}

#[derive(Debug, Clone, Copy)]
struct Post {
    at: Point,
    radius: f32,
    /// It is someone who would step aside.
    is_obliging: bool,
}

impl HasPosition for Post {
    type Scalar = f32;

    fn position(&self) -> Point2<f32> {
        Point2::new(self.at.x, self.at.y)
    }
}

type Edge<'a> = DirectedEdgeHandle<'a, Post, (), CdtEdge<()>, ()>;

/// The shortest line through a run of triangles.
pub struct Way {
    pub points: Vec<Point>,
    /// For the places on it where there is too little room.
    pub toll: f32,
}

/// How the search came into the triangle that is to the left of an edge.
#[derive(Clone, Copy)]
struct Crossing {
    before: Option<FixedDirectedEdgeHandle>,
    /// The part of the edge that there is room to cross, from the walker's left to their right.
    gate: [Point; 2],
    at: Point,
    gone: f32,
    toll: f32,
}

impl Mesh {
    pub fn new<'a>(floor: Footprint, solids: impl Iterator<Item = &'a Solid>) -> Self {
        let mut mesh = Self { triangles: ConstrainedDelaunayTriangulation::new(), floor };
        mesh.add_wall(&Solid::block(floor));
        solids.for_each(|solid| mesh.add_wall(solid));
        mesh
    }

    /// Where two outlines cross, a piece of one is left out, and the gap between its posts still bars the way.
    fn add_wall(&mut self, solid: &Solid) {
        let posts = solid.outline(POSTS).into_iter().map(|at| Post { at, radius: 0.0, is_obliging: false });
        let posts: Vec<_> = posts.filter_map(|post| self.triangles.insert(post).ok()).collect();
        for pair in posts.windows(2).filter(|pair| pair[0] != pair[1]) {
            self.triangles.try_add_constraint(pair[0], pair[1]);
        }
    }

    /// A copy with people in it, each with whether they would step aside.
    pub fn with_people<'a>(&self, people: impl Iterator<Item = (&'a Solid, bool)>) -> Self {
        let mut mesh = self.clone();
        for (person, is_obliging) in people {
            for at in person.outline(POSTS) {
                // Only a point that is not a number is refused, and nobody can walk into that.
                let _ = mesh.triangles.insert(Post { at, radius: person.radius, is_obliging });
            }
        }
        mesh
    }

    /// The best way for a walker of some radius, who likes to have `courtesy` more room than that.
    pub fn way(&self, from: Point, to: Point, radius: f32, courtesy: f32) -> Way {
        let found = self.search(from, to, radius, courtesy).unwrap_or_default();
        let gates: Vec<_> = found.iter().rev().map(|crossing| crossing.gate).chain([[to, to]]).collect();
        Way { points: funnel(from, &gates), toll: found.first().map_or(0.0, |last| last.toll) }
    }

    /// A* from edge to edge. It gives the crossings from the last to the first.
    fn search(&self, from: Point, to: Point, radius: f32, courtesy: f32) -> Option<Vec<Crossing>> {
        let (first, last) = (self.triangle_at(from)?, self.triangle_at(to)?);
        if first == last {
            return None;
        }
        let mut crossings: Vec<Option<Crossing>> = vec![None; self.triangles.num_directed_edges()];
        let mut is_settled = vec![false; crossings.len()];
        let mut frontier = BinaryHeap::new();
        let mut here = Crossing { before: None, gate: [from; 2], at: from, gone: 0.0, toll: 0.0 };
        let (mut entry, mut exits) = (None, self.triangles.face(first).adjacent_edges().to_vec());
        loop {
            for edge in exits.drain(..).map(|exit| exit.rev()) {
                if edge.face().is_outer() || is_settled[edge.index()] {
                    continue;
                }
                let (gate, toll) = gate_of(edge, radius, courtesy);
                let at = aim(gate, here.at, to);
                let (gone, toll) = (here.gone + here.at.distance(at), here.toll + toll);
                if crossings[edge.index()].is_none_or(|known| gone + toll < known.gone + known.toll) {
                    crossings[edge.index()] = Some(Crossing { before: entry, gate, at, gone, toll });
                    // The bits of positive numbers are in the same order as the numbers.
                    frontier.push(Reverse(((gone + toll + at.distance(to)).to_bits(), edge.fix())));
                }
            }
            let mut next = std::iter::from_fn(|| frontier.pop()).map(|Reverse((_, edge))| edge);
            let edge = self.triangles.directed_edge(next.find(|edge| !is_settled[edge.index()])?);
            is_settled[edge.index()] = true;
            (entry, here) = (Some(edge.fix()), crossings[edge.index()]?);
            if edge.face().fix().as_inner() == Some(last) {
                return Some(std::iter::successors(Some(here), |later| crossings[later.before?.index()]).collect());
            }
            exits.extend([edge.next(), edge.prev()]);
        }
    }

    /// The triangle at a point, or for one that is off the floor, the nearest that is on it.
    fn triangle_at(&self, point: Point) -> Option<FixedFaceHandle<InnerTag>> {
        let within = self.floor.shrunk(0.01).nearest(point);
        let inner = |edge: Edge| edge.face().fix().as_inner();
        // What the triangulation remembers of earlier questions must not change the answer, so it starts afresh.
        let start = self.triangles.fixed_vertices().next()?;
        match self.triangles.locate_with_hint(Point2::new(within.x, within.y), start) {
            PositionInTriangulation::OnFace(triangle) => Some(triangle),
            PositionInTriangulation::OnEdge(edge) => inner(self.triangles.directed_edge(edge)),
            PositionInTriangulation::OnVertex(post) => self.triangles.vertex(post).out_edges().find_map(inner),
            _ => None,
        }
    }
}

/// The part of an edge that there is room to cross, and the toll if there is not enough.
fn gate_of(edge: Edge, radius: f32, courtesy: f32) -> ([Point; 2], f32) {
    let (left, right) = (*edge.from().data(), *edge.to().data());
    let length = left.at.distance(right.at);
    let room = (length - left.radius - right.radius) / 2.0;
    let berth = room.min(radius + courtesy);
    let from_left = |distance: f32| left.at.lerp(right.at, (distance / length).clamp(0.0, 1.0));
    let squeeze = SQUEEZE + (radius - room) * SHORTFALL;
    let toll = match () {
        () if edge.is_constraint_edge() => WALL,
        () if room >= radius => radius + courtesy - berth,
        () if left.is_obliging || right.is_obliging => squeeze.min(EXCUSE_ME),
        () => squeeze,
    };
    ([from_left(left.radius + berth), from_left(length - right.radius - berth)], toll)
}

/// The point of a gate that makes the shortest way from one point to another.
fn aim([left, right]: [Point; 2], from: Point, to: Point) -> Point {
    let along = right - left;
    let (before, after) = (along.perp_dot(from - left).abs(), along.perp_dot(to - left).abs());
    crate::line::nearest_on(left, right, from.lerp(to, before / (before + after).max(1e-9)))
}

/// Pulls a string from a point through some gates, the last of which is a point too.
fn funnel(from: Point, gates: &[[Point; 2]]) -> Vec<Point> {
    let (mut points, mut apex, mut next) = (vec![from], from, 0);
    // The left and right of what can be seen from the apex, each with the gate that it belongs to.
    let mut sides = [(from, 0); 2];
    'gates: while let Some(gate) = gates.get(next) {
        for (side, inwards) in [(0, -1.0), (1, 1.0)] {
            let turn = |(limit, _): (Point, usize)| (limit - apex).perp_dot(gate[side] - apex) * inwards;
            if turn(sides[side]) < 0.0 {
                continue;
            }
            if turn(sides[1 - side]) > 0.0 {
                (apex, next) = (sides[1 - side].0, sides[1 - side].1 + 1);
                sides = [(apex, next); 2];
                points.push(apex);
                continue 'gates;
            }
            sides[side] = (gate[side], next);
        }
        next += 1;
    }
    points.extend(gates.last().map(|gate| gate[0]));
    points
}
