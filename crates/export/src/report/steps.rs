//! The refined timeline: every use of a motor skill.

use std::fmt;

use footlights_library::action::Kind;
use footlights_page::clock;
use footlights_world::{Cause, Hand, PlayedScene, Time};
use serde::Serialize;

use super::{banner, column};

#[derive(Debug, Serialize)]
pub struct Steps<'a> {
    steps: Vec<Row<'a>>,
    /// A reader is given these in place of the steps of each member.
    #[serde(skip)]
    situations: Vec<Row<'a>>,
}

#[derive(Debug, Serialize)]
struct Row<'a> {
    actor: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<&'a str>,
    kind: Kind,
    skill: &'a str,
    target: Option<&'a str>,
    hand: Option<Hand>,
    start: Time,
    end: Time,
    line: u32,
    why: String,
    cause: Cause,
    rules: &'a [String],
    scene: usize,
    #[serde(skip)]
    heading: &'a str,
}

impl<'a> Steps<'a> {
    /// `scenes` come with the times at which they open.
    pub fn of(scenes: &[(Time, &'a PlayedScene)]) -> Self {
        let rows = scenes.iter().flat_map(|&(opens, scene)| {
            scene.steps.iter().map(move |step| Row {
                actor: &scene.company[step.actor.0].name,
                group: scene.company[step.actor.0].group.as_deref(),
                kind: step.kind,
                skill: &step.skill,
                target: step.target.and_then(|target| scene.name_of(target)),
                hand: step.hand,
                start: opens + step.start,
                end: opens + (step.end + step.held).min(scene.length),
                line: step.origin.line,
                why: match &step.rules[..] {
                    [] => step.why.clone(),
                    rules => format!("{} [{}]", step.why, rules.join(", ")),
                },
                cause: step.cause,
                rules: &step.rules,
                scene: scene.number,
                heading: &scene.heading,
            })
        });
        let situations = scenes.iter().flat_map(|&(opens, scene)| {
            scene.situations.iter().map(move |situation| Row {
                actor: &situation.group,
                group: Some(&situation.group),
                kind: Kind::Move,
                skill: situation.doing.name(),
                target: situation.partner.as_deref().or(situation.to.as_deref()),
                hand: None,
                start: opens + situation.start,
                end: opens + situation.end.min(scene.length),
                line: situation.origin.line,
                why: situation.why.clone(),
                cause: Cause::Group,
                rules: &[],
                scene: scene.number,
                heading: &scene.heading,
            })
        });
        Self { steps: rows.collect(), situations: situations.collect() }
    }
}

impl Row<'_> {
    fn deed(&self) -> String {
        self.target.map_or_else(|| self.skill.to_owned(), |target| format!("{} > {target}", self.skill))
    }
}

impl fmt::Display for Steps<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut listed: Vec<_> =
            self.steps.iter().filter(|row| row.cause != Cause::Group).chain(&self.situations).collect();
        listed.sort_by_key(|row| (row.scene, row.start));
        if listed.is_empty() {
            return writeln!(out, "Nobody does anything.");
        }
        for (at, rows) in listed.chunk_by(|one, next| one.scene == next.scene).enumerate() {
            let (actors, deeds) = (column(rows.iter().map(|row| row.actor)), column(rows.iter().map(|row| row.deed())));
            writeln!(out, "{}{}", if at > 0 { "\n" } else { "" }, banner(rows[0].scene, rows[0].heading))?;
            for row in rows {
                let (start, seconds) = (clock(row.start), (row.end - row.start).seconds());
                let line = if row.line > 0 { format!(" (line {})", row.line) } else { String::new() };
                let Row { actor, why, .. } = row;
                writeln!(out, "{start:>10} {seconds:4.1} s  {actor:actors$}  {:deeds$}  {why}{line}", row.deed())?;
            }
        }
        Ok(())
    }
}
