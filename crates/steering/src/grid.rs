//! Finds what is near a point, in a time that does not grow with how much there is.

use footlights_world::Point;
use glam::{UVec2, Vec2};

/// No side has more cells than this, however far apart things are.
const MOST_CELLS: f32 = 256.0;

/// Indices, sorted into square cells.
#[derive(Debug, Clone, Default)]
pub(crate) struct Grid {
    corner: Point,
    cell: f32,
    cells: UVec2,
    /// Where each cell's run of `indices` starts, row by row, and then where the last ends.
    starts: Vec<u32>,
    indices: Vec<u32>,
}

impl Grid {
    /// Each index is put into every cell that its square touches. A square is its middle and half its side.
    pub fn of(squares: impl Iterator<Item = (usize, Point, f32)> + Clone, cell: f32) -> Self {
        let bounds = squares.clone().map(|(_, at, half)| (at - half, at + half));
        let (corner, far) = bounds.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1))).unwrap_or_default();
        let cell = cell.max((far - corner).max_element() / MOST_CELLS);
        let cells = ((far - corner) / cell).as_uvec2() + 1;
        let mut grid = Self { corner, cell, cells, starts: Vec::new(), indices: Vec::new() };

        let mut ends = vec![0; cells.element_product() as usize + 1];
        let entries = || {
            squares.clone().flat_map(|(index, at, half)| grid.rows(at, half).flatten().map(move |cell| (cell, index)))
        };
        entries().for_each(|(cell, _)| ends[cell] += 1);
        (1..ends.len()).for_each(|cell| ends[cell] += ends[cell - 1]);
        let mut indices = vec![0; ends[ends.len() - 1] as usize];
        for (cell, index) in entries() {
            ends[cell] -= 1;
            indices[ends[cell] as usize] = index as u32;
        }
        (grid.starts, grid.indices) = (ends, indices);
        grid
    }

    /// All that are within `range` of a point, and some that are a little further.
    pub fn near(&self, at: Point, range: f32) -> impl Iterator<Item = usize> {
        let runs = self.rows(at, range).map(|row| self.starts[row.start] as usize..self.starts[row.end] as usize);
        runs.flat_map(|run| &self.indices[run]).map(|&index| index as usize)
    }

    /// The cells that a square touches, as a run of them for each row.
    fn rows(&self, at: Point, half: f32) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
        let cell_of = |point: Vec2| ((point - self.corner) / self.cell).as_uvec2().min(self.cells - 1);
        let (first, last, across) = (cell_of(at - half), cell_of(at + half), self.cells.x);
        (first.y..=last.y).map(move |row| (row * across + first.x) as usize..(row * across + last.x + 1) as usize)
    }
}
