//! The shot list.

use std::fmt;

use footlights_camera::Shot;
use footlights_page::clock;
use footlights_world::{PlayedScene, Time};
use serde::Serialize;

use super::{banner, column};

#[derive(Debug, Default, Serialize)]
pub struct Shots<'a> {
    shots: Vec<Row<'a>>,
}

#[derive(Debug, Serialize)]
struct Row<'a> {
    start: Time,
    end: Time,
    size: String,
    subjects: Vec<String>,
    why: String,
    scene: usize,
    #[serde(skip)]
    heading: &'a str,
}

impl<'a> Shots<'a> {
    /// Adds the shots of the next scene, which `opens` at that time.
    pub fn add(&mut self, opens: Time, scene: &'a PlayedScene, shots: Vec<Shot>) {
        self.shots.extend(shots.into_iter().map(|shot| Row {
            start: opens + shot.start,
            end: opens + shot.end,
            subjects: shot.names(scene).map(str::to_owned).collect(),
            size: shot.size,
            why: shot.why,
            scene: scene.number,
            heading: &scene.heading,
        }));
    }
}

impl fmt::Display for Shots<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (at, rows) in self.shots.chunk_by(|one, next| one.scene == next.scene).enumerate() {
            let sizes = column(rows.iter().map(|row| &row.size));
            let names = column(rows.iter().map(|row| row.subjects.join(", ")));
            writeln!(out, "{}{}", if at > 0 { "\n" } else { "" }, banner(rows[0].scene, rows[0].heading))?;
            for Row { start, end, size, subjects, why, .. } in rows {
                let (seconds, subjects) = ((*end - *start).seconds(), subjects.join(", "));
                writeln!(out, "{:>10} {seconds:4.1} s  {size:sizes$}  {subjects:names$}  {why}", clock(*start))?;
            }
        }
        Ok(())
    }
}
