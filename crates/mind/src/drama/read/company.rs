//! Reads roles, places and things.

use footlights_world::{PersonId, Stirring, Time, same_name};
use glam::Vec2;

use super::Reader;
use super::fields::{SECONDS, SHARE, SIGNED};
use super::value::{Entry, Table};
use crate::affect::Personality;
use crate::drama::At;
use crate::drama::model::{Place, Role, Thing};

impl Reader<'_> {
    pub(super) fn role(&mut self, key: &str, table: &mut Table) -> Role {
        let mut feelings = vec![0.0; self.names.roles.len()];
        for Entry { key, at, value } in self.entries(table, "feeling") {
            if let Some((role, feeling)) = self.find(&key, at, |names| &names.roles).zip(self.as_number(value, SIGNED))
            {
                feelings[role] = feeling as f32;
            }
        }
        let tastes = self.entries(table, "tastes").into_iter().filter_map(|Entry { key, at, value }| {
            Some((self.find(&key, at, |names| &names.tags)?, self.as_number(value, -10.0..=10.0)? as f32))
        });
        Role {
            tastes: tastes.collect(),
            at: table.at,
            name: self.text(table, "name").unwrap_or_else(|| capitalised(key)),
            looks: self.text(table, "looks"),
            starts_in: self.name(table, "at", |names| &names.places),
            personality: self.table(table.take("personality"), Self::personality).unwrap_or_default(),
            feelings,
            goals: self.names(table, "goals", |names| &names.goals),
            called: self.bynames(table),
            stirrings: self.stirrings(table),
        }
    }

    pub(super) fn distinct_roles(&mut self) {
        for (index, role) in self.book.roles.iter().enumerate() {
            if self.book.roles[..index].iter().any(|earlier| same_name(&earlier.name, &role.name)) {
                self.mistakes.push(role.at.error(format!("another role is called {} too", role.name)));
            }
        }
    }

    fn personality(&mut self, table: &mut Table) -> Personality {
        let mut amount = |key| self.number(table, key, SIGNED).unwrap_or_default() as f32;
        Personality {
            openness: amount("openness"),
            conscientiousness: amount("conscientiousness"),
            extraversion: amount("extraversion"),
            agreeableness: amount("agreeableness"),
            neuroticism: amount("neuroticism"),
        }
    }

    fn stirrings(&mut self, table: &mut Table) -> Vec<Stirring> {
        let mut stirrings = Vec::new();
        for Entry { key, at, value } in self.entries(table, "body") {
            self.expect_emotion(&key, at, true);
            stirrings.extend(self.table(Some(value), |reader, table| {
                let intensity = reader.number(table, "level", SHARE).unwrap_or_default() as f32;
                let fading = reader.number(table, "rise", SIGNED).unwrap_or_default() as f32 / -60.0;
                reader.stirring(key, intensity, fading, table)
            }));
        }
        for memory in table.take_all("memories") {
            stirrings.extend(self.table(Some(memory), |reader, table| {
                let written = reader.required(table, "emotion").and_then(|it| Some((it.at, reader.as_text(it)?)));
                written.iter().for_each(|(at, emotion)| reader.expect_emotion(emotion, *at, false));
                let intensity = reader.number(table, "strength", SHARE).unwrap_or(0.5) as f32;
                let fading = intensity / reader.number(table, "lasts", SECONDS).unwrap_or(300.0).max(1.0) as f32;
                let towards = reader.name(table, "of", |names| &names.roles).map(PersonId);
                Stirring { towards, ..reader.stirring(written.unwrap_or_default().1, intensity, fading, table) }
            }));
        }
        stirrings
    }

    fn stirring(&mut self, emotion: String, intensity: f32, fading: f32, table: &mut Table) -> Stirring {
        let (topic, thoughts) = (self.sentences(table, "topic", &[]).pop(), self.sentences(table, "thoughts", &[]));
        Stirring { event: 0, emotion, intensity, fading, towards: None, topic, thoughts }
    }

    fn expect_emotion(&mut self, name: &str, at: At, is_bodily: bool) {
        let known = self.library.emotion.iter().filter(|(_, emotion)| emotion.bodily == is_bodily);
        let known: Vec<_> = known.map(|(name, _)| name.as_str()).collect();
        if !known.contains(&name) {
            self.mistakes.push(at.unknown(if is_bodily { "state of the body" } else { "emotion" }, name, &known));
        }
    }

    pub(super) fn place(&mut self, key: &str, table: &mut Table) -> Place {
        let words = key.replace(['-', '_'], " ");
        let size = table.take_all("size");
        self.mistakes
            .extend(size.first().filter(|_| size.len() != 2).map(|it| it.at.error("give a width and a depth")));
        let size: Vec<_> = size.into_iter().filter_map(|metres| self.as_number(metres, 3.0..=100.0)).collect();
        Place {
            name: self.text(table, "name").unwrap_or_else(|| format!("the {words}")),
            heading: self.text(table, "heading").unwrap_or_else(|| words.to_uppercase()),
            setting: table
                .take("setting")
                .and_then(|value| Some((value.at, self.as_text(value)?)))
                .map(|it| (it.1, it.0)),
            size: (size.len() == 2).then(|| Vec2::new(size[0] as f32, size[1] as f32)),
            travel: self.seconds(table, "travel").unwrap_or(Time::millis(10_000)),
            called: self.bynames(table),
        }
    }

    pub(super) fn thing(&mut self, key: &str, table: &mut Table) -> Thing {
        let has_a_start = table.entries.iter().filter(|entry| ["holder", "at"].contains(&&*entry.key)).count() == 1;
        self.mistakes.extend((!has_a_start).then(|| table.at.error("a thing needs either `holder` or `at`")));
        Thing {
            at: table.at,
            noun: key.replace(['-', '_'], " "),
            holder: self.name(table, "holder", |names| &names.roles).map(PersonId),
            lies_in: self.name(table, "at", |names| &names.places),
            called: self.bynames(table),
        }
    }
}

/// "old_tom" as "Old Tom".
pub(super) fn capitalised(key: &str) -> String {
    let word = |word: &str| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect();
    key.split(['_', '-']).map(word).collect::<Vec<String>>().join(" ")
}
