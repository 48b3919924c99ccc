//! Which parts of the floor a person can walk to.

use footlights_world::{Level, Point, Thing};
use glam::{IVec2, Vec2};

use super::levels::height_at;

/// Half the width that a person needs to pass.
const BERTH: f32 = 0.3;
/// The side of a cell in a small place, and the most cells along a side of a large one.
const CELL: f32 = 0.1;
const MOST_CELLS: f32 = 160.0;

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Blocked,
    Clear,
    Reached,
}

#[derive(Clone)]
pub struct Floor {
    /// The middle of the first cell, down right.
    corner: Point,
    cell: f32,
    count: IVec2,
    cells: Vec<Cell>,
}

impl Floor {
    /// The floor of a place that is twice `half` across and deep. Nobody walks near a drop of more than a step.
    pub fn bare(half: Vec2, levels: &[Level]) -> Self {
        let inner = (half - BERTH).max(Vec2::ZERO);
        let cell = CELL.max(2.0 * inner.max_element() / MOST_CELLS);
        let count = (2.0 * inner / cell).as_ivec2() + 1;
        let mut floor =
            Self { corner: -inner, cell, count, cells: vec![Cell::Clear; count.element_product() as usize] };
        for cell in floor.around(Point::ZERO, half.max_element()).filter(|_| !levels.is_empty()) {
            let (middle, index) = (floor.middle(cell), floor.index(cell));
            let height = height_at(levels, middle);
            let drops =
                |way: Vec2| (height_at(levels, middle + way * BERTH * 0.9) - height).abs() > Level::RISER * 1.01;
            if [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].into_iter().any(drops) {
                floor.cells[index] = Cell::Blocked;
            }
        }
        floor
    }

    /// A bare floor with things on it, as it is reached from down centre.
    pub fn with<'a>(&self, things: impl Iterator<Item = &'a Thing>) -> Self {
        let mut floor = self.clone();
        for body in things.filter(|thing| thing.solid).map(Thing::footprint) {
            let (front, half) = (body.facing.direction(), body.half);
            for cell in floor.around(body.centre, half.length() + BERTH) {
                let offset = floor.middle(cell) - body.centre;
                let beyond = Vec2::new(front.perp_dot(offset), front.dot(offset)).abs() - half;
                if beyond.max(Vec2::ZERO).length_squared() < BERTH * BERTH {
                    let index = floor.index(cell);
                    floor.cells[index] = Cell::Blocked;
                }
            }
        }
        floor.flood();
        floor
    }

    /// Whether someone can walk to within `distance` of `point`.
    pub fn reaches(&self, point: Point, distance: f32) -> bool {
        let distance = distance.max(self.cell);
        let serves =
            |cell| self.cells[self.index(cell)] == Cell::Reached && self.middle(cell).distance(point) <= distance;
        self.around(point, distance).any(serves)
    }

    fn flood(&mut self) {
        let front_row =
            (0..self.count.x).map(|x| IVec2::new(x, 0)).filter(|&cell| self.cells[self.index(cell)] == Cell::Clear);
        let mut frontier = Vec::from_iter(front_row.min_by_key(|cell| (cell.x - self.count.x / 2).abs()));
        while let Some(cell) = frontier.pop() {
            for next in [cell + IVec2::X, cell - IVec2::X, cell + IVec2::Y, cell - IVec2::Y] {
                let index = self.index(next);
                if next.min_element() >= 0 && next.cmplt(self.count).all() && self.cells[index] == Cell::Clear {
                    self.cells[index] = Cell::Reached;
                    frontier.push(next);
                }
            }
        }
    }

    /// The cells of the square that reaches `distance` from `point` each way.
    fn around(&self, point: Point, distance: f32) -> impl Iterator<Item = IVec2> + use<> {
        let low = ((point - distance - self.corner) / self.cell).ceil().as_ivec2().max(IVec2::ZERO);
        let high = ((point + distance - self.corner) / self.cell).floor().as_ivec2().min(self.count - 1);
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
    }

    fn middle(&self, cell: IVec2) -> Point {
        self.corner + cell.as_vec2() * self.cell
    }

    fn index(&self, cell: IVec2) -> usize {
        (cell.y * self.count.x + cell.x) as usize
    }
}
