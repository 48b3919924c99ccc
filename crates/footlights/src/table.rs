//! Reads the tables in CSV that users bring, with errors that give the line and the column.

use std::ops::RangeInclusive;

use csv::{Position, ReaderBuilder, StringRecord, Trim};
use footlights_world::Point;

use crate::Error;

/// Metres from centre stage.
const FURTHEST: f64 = 500.0;
/// Seconds: a day.
const LATEST: f64 = 86_400.0;
const MOST_TITLE_ROWS: usize = 20;

pub(crate) struct Row<'a> {
    headings: &'a StringRecord,
    cells: &'a StringRecord,
    /// The columns that the table must have, in words.
    needed: &'a str,
}

/// Gives `read` each row under the headings. `needed` lists the columns that it cannot do without.
pub(crate) fn each_row(
    table: &[u8],
    needed: &str,
    mut read: impl FnMut(Row) -> Result<(), Error>,
) -> Result<(), Error> {
    let unreadable = |error: csv::Error| Error::Unreadable(format!("this is not a table in CSV: {error}"));
    let table = table.strip_prefix(b"\xef\xbb\xbf").unwrap_or(table);
    let rows = |delimiter| {
        ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .trim(Trim::All)
            .delimiter(delimiter)
            .from_reader(table)
            .into_records()
    };
    // A spreadsheet may part its cells in any of these ways, and have a title above the headings.
    let is_headings = |row: &StringRecord| row.iter().any(|cell| cell.eq_ignore_ascii_case("time"));
    let found = b",;\t".iter().find_map(|&delimiter| {
        Some((delimiter, rows(delimiter).take(MOST_TITLE_ROWS).position(|row| row.is_ok_and(|row| is_headings(&row)))?))
    });
    let (delimiter, title_rows) = found.unwrap_or((b',', 0));
    let mut rows = rows(delimiter).skip(title_rows).map(|row| row.map_err(unreadable));
    let headings = rows.next().transpose()?.unwrap_or_default();
    for cells in rows.filter(|row| !row.as_ref().is_ok_and(|row| row.iter().all(str::is_empty))) {
        read(Row { headings: &headings, cells: &cells?, needed })?;
    }
    Ok(())
}

impl Row<'_> {
    pub fn get(&self, column: &str) -> Option<&str> {
        let at = self.headings.iter().position(|heading| heading.eq_ignore_ascii_case(column))?;
        Some(self.cells.get(at).unwrap_or_default())
    }

    pub fn text(&self, column: &str) -> Result<&str, Error> {
        self.get(column).ok_or_else(|| {
            let needed = self.needed;
            Error::Unreadable(format!("there is no column \"{column}\": the first row must name {needed}"))
        })
    }

    pub fn number(&self, column: &str, range: RangeInclusive<f64>) -> Result<f64, Error> {
        let text = self.text(column)?;
        text.replace(',', ".").replace('−', "-").parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (line, (least, most)) = (self.cells.position().map_or(0, Position::line), range.into_inner());
            Error::Unreadable(format!(
                "line {line}: {column} is \"{text}\", and must be a number from {least} to {most}"
            ))
        })
    }

    /// The same, for a column that may be left out.
    pub fn number_or(&self, otherwise: f64, column: &str, range: RangeInclusive<f64>) -> Result<f64, Error> {
        self.get(column).map_or(Ok(otherwise), |_| self.number(column, range))
    }

    pub fn seconds(&self) -> Result<f64, Error> {
        self.number("time", 0.0..=LATEST)
    }

    pub fn point(&self) -> Result<Point, Error> {
        Ok(Point::new(self.number("x", -FURTHEST..=FURTHEST)? as f32, self.number("y", -FURTHEST..=FURTHEST)? as f32))
    }
}
