//! Tables, which run on over as many pages as they need.

use super::pages::Pages;
use crate::drawing::{BLACK, Pen, RULE, Type};
use crate::wording::capitalised;

const CELL: Type = Type::regular(8.5);
const HEAD: Type = Type::bold(8.0);
const GUTTER: f32 = 7.0;
const PADDING: f32 = 2.5;

/// Every row has a cell for each column.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub(super) fn new<const N: usize>(columns: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> Self {
        Self { columns: columns.map(str::to_owned).into(), rows: rows.into_iter().map(Vec::from).collect() }
    }
}

impl Pages<'_> {
    /// `shares` gives the width of each column against the others. One with no share is left out.
    pub fn table(&mut self, table: &Table, shares: &[f32]) {
        let (fonts, body) = (self.canvas.fonts, self.body().size());
        let unit = body.x / shares.iter().sum::<f32>();
        let shown = shares.iter().enumerate().filter(|(_, share)| **share > 0.0);
        let columns: Vec<_> = shown.map(|(column, share)| (column, share * unit)).collect();
        let most_lines = (body.y / 2.0 / CELL.leading()) as usize;

        self.column_heads(table, &columns);
        for row in &table.rows {
            let cells: Vec<_> = columns.iter().map(|&(at, width)| fonts.wrap(&row[at], CELL, width - GUTTER)).collect();
            let lines = cells.iter().map(Vec::len).max().unwrap_or(0);
            for first in (0..lines).step_by(most_lines) {
                let count = most_lines.min(lines - first);
                let height = count as f32 * CELL.leading() + 2.0 * PADDING;
                if self.make_room(height) {
                    self.column_heads(table, &columns);
                }
                let mut left = self.body().min.x;
                for (cell, (_, width)) in cells.iter().zip(&columns) {
                    let part = cell.get(first..cell.len().min(first + count)).unwrap_or_default();
                    self.canvas.lines(part, left, self.y + PADDING + CELL.size, CELL);
                    left += width;
                }
                self.y += height;
            }
            self.underline(Pen::new(0.3, RULE));
        }
    }

    pub fn underline(&mut self, pen: Pen) {
        let body = self.body();
        self.canvas.rule(body.min.x, body.max.x, self.y, pen);
    }

    fn column_heads(&mut self, table: &Table, columns: &[(usize, f32)]) {
        let mut left = self.body().min.x;
        for &(at, width) in columns {
            self.canvas.text(&capitalised(&table.columns[at]).replace('_', " "), left, self.y + HEAD.size, HEAD);
            left += width;
        }
        self.y += HEAD.leading() + PADDING;
        self.underline(Pen::new(0.7, BLACK));
    }
}
