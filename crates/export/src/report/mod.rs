//! Each phase's result, as JSON for programs and as text for people.

mod audit;
mod comparison;
mod graph;
mod measures;
mod reading;
mod shots;
mod steps;
mod story;
mod table;

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

pub use audit::{Audit, Blemish};
pub use comparison::Compared;
pub use graph::Graphs;
pub use measures::Measured;
pub use reading::Read;
pub use shots::Shots;
pub use steps::Steps;
pub use story::Account;

pub fn json(report: &impl Serialize, mut out: impl Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut out, report)?;
    writeln!(out)
}

/// Leaves out control characters, by which a script's words could give orders to a terminal.
pub fn text(report: &impl Display, mut out: impl Write) -> io::Result<()> {
    out.write_all(report.to_string().replace(|letter: char| letter.is_control() && letter != '\n', "").as_bytes())
}

/// The line that opens a scene's part of a report.
fn banner(number: usize, heading: &str) -> String {
    if heading.is_empty() { format!("Scene {number}") } else { format!("Scene {number}: {heading}") }
}

/// The width of a column that holds all of `entries`, unless one is outlandish.
fn column(entries: impl Iterator<Item = impl AsRef<str>>) -> usize {
    entries.map(|entry| entry.as_ref().chars().count()).max().unwrap_or(0).min(36)
}
