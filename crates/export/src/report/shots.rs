//! The shot list.

use std::fmt;

use footlights_camera::Shot;
use footlights_page::clock;
use footlights_world::{CameraMove, PlayedScene, Time};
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
    situation: String,
    /// In millimetres, on 35 mm film.
    lens: u32,
    angles: Vec<&'static str>,
    movement: Option<CameraMove>,
    /// What is taken away for it.
    cheated: Vec<String>,
    picture: Option<String>,
    #[serde(skip)]
    heading: &'a str,
}

impl<'a> Shots<'a> {
    /// Adds the shots of the next scene, which `opens` at that time.
    pub fn add(&mut self, opens: Time, scene: &'a PlayedScene, shots: Vec<Shot>, aspect: f32) {
        self.shots.extend(shots.into_iter().map(|shot| Row {
            start: opens + shot.start,
            end: opens + shot.end,
            subjects: shot.names(scene).map(str::to_owned).collect(),
            lens: shot.focal_length(aspect).round() as u32,
            cheated: cheated(&shot, scene),
            size: shot.size,
            situation: shot.situation,
            angles: shot.angles,
            movement: shot.movement,
            picture: shot.picture,
            why: shot.why,
            scene: scene.number,
            heading: &scene.heading,
        }));
    }
}

fn cheated(shot: &Shot, scene: &PlayedScene) -> Vec<String> {
    let people = shot.cleared.iter().map(|who| &scene.company[who.0]).filter(|person| person.group.is_none());
    let mut names: Vec<_> =
        shot.struck.iter().map(|part| &part.name).chain(people.map(|it| &it.name)).cloned().collect();
    names.dedup();
    names
}

impl Row<'_> {
    /// "close, 65 mm, low, push in".
    fn set_up(&self) -> String {
        let movement = self.movement.map(CameraMove::name);
        let rest = self.angles.iter().copied().chain(movement).flat_map(|word| [", ", word]);
        format!("{}, {} mm{}", self.size, self.lens, rest.collect::<String>())
    }
}

impl fmt::Display for Shots<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (at, rows) in self.shots.chunk_by(|one, next| one.scene == next.scene).enumerate() {
            let sizes = column(rows.iter().map(Row::set_up));
            let names = column(rows.iter().map(|row| row.subjects.join(", ")));
            writeln!(out, "{}{}", if at > 0 { "\n" } else { "" }, banner(rows[0].scene, rows[0].heading))?;
            for row @ Row { start, end, subjects, why, cheated, .. } in rows {
                let (size, without) = (row.set_up(), cheated.join(", "));
                let why = if cheated.is_empty() { why.clone() } else { format!("{why} Taken out: {without}.") };
                let (seconds, subjects) = ((*end - *start).seconds(), subjects.join(", "));
                writeln!(out, "{:>10} {seconds:4.1} s  {size:sizes$}  {subjects:names$}  {why}", clock(*start))?;
            }
        }
        Ok(())
    }
}
