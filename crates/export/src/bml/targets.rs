//! Gives an id to everyone and everything that a scene's behaviours speak of.

use std::collections::BTreeSet;
use std::io::{self, Write};

use footlights_world::{PersonId, PlayedScene, Spot, Target, Tracks};

use crate::xml::escape;

pub(super) struct Targets<'a> {
    scene: &'a PlayedScene,
    people: Vec<String>,
    /// Those that have been asked for, each with its id.
    used: Vec<(Target, String)>,
    /// Which of those are no mere spots.
    named: Vec<usize>,
    taken: BTreeSet<String>,
}

impl<'a> Targets<'a> {
    pub fn of(scene: &'a PlayedScene) -> Self {
        let mut targets =
            Self { scene, people: Vec::new(), used: Vec::new(), named: Vec::new(), taken: BTreeSet::new() };
        targets.people = scene.company.iter().map(|person| targets.new_id(&person.name)).collect();
        targets
    }

    pub fn person(&self, who: PersonId) -> &str {
        &self.people[who.0]
    }

    pub fn id(&mut self, target: Target) -> String {
        let known = match target {
            Target::Person(who) => Some(&self.people[who.0]),
            // Spots are many, and seldom used twice.
            Target::Spot(_) => None,
            _ => self.named.iter().map(|&at| &self.used[at]).find(|(used, _)| *used == target).map(|(_, id)| id),
        };
        known.cloned().unwrap_or_else(|| {
            let name = self.scene.name_of(target).map_or_else(|| format!("spot{}", self.used.len() + 1), str::to_owned);
            let id = self.new_id(&name);
            self.named.extend(self.scene.name_of(target).map(|_| self.used.len()));
            self.used.push((target, id.clone()));
            id
        })
    }

    /// Lists them, where they are as the scene opens.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        for ((person, stance), id) in self.scene.company.iter().zip(&self.scene.opening.people).zip(&self.people) {
            let place = stance.map(|stance| format!(r#"{} facing="{:.0}""#, coordinates(stance.at), stance.facing.0));
            writeln!(
                out,
                r#"    <character id="{id}" name="{}"{}/>"#,
                escape(&person.name),
                place.unwrap_or_default()
            )?;
        }
        let tracks = Tracks::new(self.scene);
        for (target, id) in &self.used {
            let name = self.scene.name_of(*target).map(|name| format!(r#" name="{}""#, escape(name)));
            let place = tracks.spot(*target, Default::default()).map(coordinates);
            writeln!(out, r#"    <target id="{id}"{}{}/>"#, name.unwrap_or_default(), place.unwrap_or_default())?;
        }
        Ok(())
    }

    /// BML's ids are plain letters, figures and underscores, and start with a letter.
    fn new_id(&mut self, name: &str) -> String {
        let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let stem = words.collect::<Vec<_>>().join("_").to_lowercase();
        let stem =
            if stem.starts_with(|letter: char| letter.is_ascii_alphabetic()) { stem } else { format!("id{stem}") };
        let mut ids = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
        ids.find(|id| self.taken.insert(id.clone())).unwrap_or_default()
    }
}

fn coordinates(Spot { x, y, z }: Spot) -> String {
    format!(r#" x="{x:.2}" y="{y:.2}" z="{z:.2}""#)
}
