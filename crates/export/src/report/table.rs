//! Figures in columns.

use std::fmt;

use footlights_measure::Mean;

use super::column;

/// Rows of cells, the first of which is a label.
pub(super) struct Table(pub Vec<Vec<String>>);

impl Table {
    pub fn headed(headings: &[&str]) -> Self {
        Self(vec![headings.iter().map(|&heading| heading.to_owned()).collect()])
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let columns = 0..self.0.first().map_or(0, Vec::len);
        let widths: Vec<_> = columns.map(|at| column(self.0.iter().filter_map(|row| row.get(at)))).collect();
        for row in &self.0 {
            for (at, (cell, &width)) in row.iter().zip(&widths).enumerate() {
                if at == 0 { write!(out, "{cell:width$}") } else { write!(out, "  {cell:>width$}") }?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

/// A mean to so many decimal places, or a dash for a mean of nothing.
pub(super) fn figure(mean: Mean, places: usize) -> String {
    mean.value().map_or_else(|| "-".to_owned(), |value| format!("{value:.places$}"))
}
