//! What was read and understood.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Range;

use footlights_english::{ActionReport, DirectionReport, SpeechReport, Understanding};
use footlights_script::Script;
use footlights_world::{PersonId, PlayedScene, Tracks};
use serde::Serialize;

use super::banner;

#[derive(Debug, Default, Serialize)]
pub struct Read<'a> {
    title: Option<&'a str>,
    author: Option<&'a str>,
    cast: Vec<Member<'a>>,
    scenes: Vec<Heading<'a>>,
    speeches: Vec<SpeechReport>,
    directions: Vec<&'a DirectionReport>,
}

#[derive(Debug, PartialEq, Serialize)]
struct Member<'a> {
    name: &'a str,
    /// For someone who is only one of a number, the group that they were first in.
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<&'a str>,
}

#[derive(Debug, Serialize)]
struct Heading<'a> {
    number: usize,
    heading: &'a str,
    line: u32,
    /// How many of the report's speeches and directions are this scene's.
    #[serde(skip)]
    counts: (usize, usize),
}

impl<'a> Read<'a> {
    /// What was made of some `scenes` of a script. The cast is cut down only if scenes are left out.
    pub fn of_script(script: &'a Script, understanding: &'a Understanding, scenes: Range<usize>) -> Self {
        let readings = &understanding.scenes[scenes.clone()];
        let cast = match readings {
            [only] if script.scenes.len() > 1 => &only.brief.company,
            _ => &understanding.portraits,
        };
        let extras = readings.iter().flat_map(|reading| &reading.brief.company).filter(|it| it.group.is_some());
        let mut listed = BTreeSet::new();
        let cast = cast.iter().chain(extras).filter(|portrait| listed.insert(&portrait.name));
        let headings = scenes.zip(readings).map(|(at, reading)| Heading {
            number: at + 1,
            heading: &script.scenes[at].heading,
            line: script.scenes[at].line,
            counts: (reading.speeches.len(), reading.directions.len()),
        });
        Self {
            title: script.title.as_deref(),
            author: script.author.as_deref(),
            cast: cast.map(|portrait| Member { name: &portrait.name, group: portrait.group.as_deref() }).collect(),
            scenes: headings.collect(),
            speeches: readings.iter().flat_map(|reading| reading.speeches.iter().cloned()).collect(),
            directions: readings.iter().flat_map(|reading| &reading.directions).collect(),
        }
    }

    /// As much as a performance remembers of its script, which is not the directions.
    pub fn of_performance(title: Option<&'a str>, author: Option<&'a str>, scenes: &'a [PlayedScene]) -> Self {
        let mut read = Self { title, author, ..Self::default() };
        let mut listed = BTreeSet::new();
        for scene in scenes {
            let newcomers = scene.company.iter().filter(|person| listed.insert(&person.name));
            read.cast.extend(newcomers.map(|person| Member { name: &person.name, group: person.group.as_deref() }));
            let speeches = speeches_of(scene);
            let line = speeches.first().map_or(0, |speech| speech.line);
            read.scenes.push(Heading {
                number: scene.number,
                heading: &scene.heading,
                line,
                counts: (speeches.len(), 0),
            });
            read.speeches.extend(speeches);
        }
        read
    }
}

fn speeches_of(scene: &PlayedScene) -> Vec<SpeechReport> {
    let tracks = Tracks::new(scene);
    let speeches = scene.lines.chunk_by(|_, next| !next.opens_speech).map(|lines| {
        let present =
            scene.company.iter().enumerate().filter(|&(who, _)| tracks.on_stage(PersonId(who), lines[0].start));
        SpeechReport {
            speaker: scene.company[lines[0].speakers[0].0].name.clone(),
            line: lines[0].origin.line,
            offset: lines[0].origin.span.start,
            text: lines.iter().map(|line| line.text()).collect::<Vec<_>>().join(" "),
            present: present.map(|(_, person)| person.name.clone()).collect(),
        }
    });
    speeches.collect()
}

impl fmt::Display for Read<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(title) = self.title {
            writeln!(out, "{title}{}\n", self.author.map_or(String::new(), |author| format!(", by {author}")))?;
        }
        let names: Vec<&str> = self.cast.iter().filter(|it| it.group.is_none()).map(|it| it.name).collect();
        let groups: BTreeMap<&str, &str> = self.cast.iter().filter_map(|it| Some((it.name, it.group?))).collect();
        let bands = self.cast.chunk_by(|one, other| one.group == other.group);
        let bands: Vec<_> = bands.filter_map(|band| Some(format!("{} ({})", band[0].group?, band.len()))).collect();
        let names: Vec<&str> = names.into_iter().chain(bands.iter().map(String::as_str)).collect();
        writeln!(out, "Cast: {}", if names.is_empty() { "nobody".to_owned() } else { names.join(", ") })?;
        let (mut speeches, mut directions) = (self.speeches.iter(), self.directions.iter());
        for scene in &self.scenes {
            writeln!(out, "\n{}", banner(scene.number, scene.heading))?;
            let spoken =
                speeches.by_ref().take(scene.counts.0).map(|speech| (speech.offset, speech.line, speech_text(speech)));
            let acted = directions
                .by_ref()
                .take(scene.counts.1)
                .map(|one| (one.offset, one.line, direction_text(one, &groups)));
            let mut entries: Vec<_> = spoken.chain(acted).collect();
            entries.sort_by_key(|&(offset, ..)| offset);
            entries.iter().try_for_each(|(_, line, entry)| writeln!(out, "{line:>6}  {entry}"))?;
        }
        Ok(())
    }
}

fn speech_text(speech: &SpeechReport) -> String {
    const LETTERS_SHOWN: usize = 72;
    match speech.text.char_indices().nth(LETTERS_SHOWN) {
        Some((cut, _)) => format!("{}: {}…", speech.speaker, speech.text[..cut].trim_end()),
        None => format!("{}: {}", speech.speaker, speech.text),
    }
}

/// What several members of a group do is told once. `groups` has the group of each such member.
fn direction_text(direction: &DirectionReport, groups: &BTreeMap<&str, &str>) -> String {
    let group = |action: &ActionReport| groups.get(action.actor.as_deref()?).copied();
    let runs = direction.actions.chunk_by(|one, other| {
        group(one).is_some() && (group(one), one.kind, &one.target) == (group(other), other.kind, &other.target)
    });
    let actions = runs.map(|run| {
        let actor = group(&run[0]).filter(|_| run.len() > 1).map(|group| format!("{} of {group}", run.len()));
        let action = ActionReport { actor: actor.or(run[0].actor.clone()), ..run[0].clone() };
        format!("\n          + {}", action_text(&action))
    });
    let camera = direction.camera.iter().map(|call| format!("\n          + camera: {call}"));
    let unread = direction.unread.iter().map(|words| format!("\n          ? not understood: {words}"));
    format!("[{}]{}", direction.text, camera.chain(actions).chain(unread).collect::<String>())
}

fn action_text(action: &ActionReport) -> String {
    let kind = format!("{:?}", action.kind).to_lowercase();
    let words = [
        action.actor.as_deref(),
        Some(&kind),
        action.away.then_some(if action.target.is_some() { "away from" } else { "away" }),
        action.target.as_deref(),
        action.to.as_ref().map(|_| ">"),
        action.to.as_deref(),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
