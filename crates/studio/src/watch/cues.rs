//! Which words go with which moment.

use std::sync::Arc;

use footlights_script::Span;
use footlights_world::{Cause, Line, Passage, PassageKind, PlayedScene, Time};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Refusal;
use crate::counter::Request;
use crate::locator::{Caret, Locator, Stretch};
use crate::studio::Studio;

#[derive(Deserialize, TS)]
pub struct AskCueSheet {
    scene: usize,
}

#[derive(Serialize, TS)]
pub struct CueSheet {
    scene: usize,
    /// In seconds, as are all times that the page is given.
    length: f64,
    /// In order of starting. A speech has one for each of its lines.
    cues: Vec<Cue>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Cue {
    words: Stretch,
    start: f64,
    end: f64,
    is_spoken: bool,
}

/// Asks when the words at a caret are played.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Locate {
    caret: Caret,
    /// For a writer, who wants to see what their last words did: the word being said, or the direction carried out.
    /// Otherwise it is the start of the line.
    for_outcome: bool,
}

#[derive(Serialize, TS)]
pub struct Moment {
    scene: usize,
    time: f64,
    /// That of the draft in which it was found.
    revision: u64,
}

/// A passage, and when it is played.
struct Timed<'a> {
    passage: &'a Passage,
    start: Time,
    end: Time,
    line: Option<&'a Line>,
}

impl Request for AskCueSheet {
    type Reply = CueSheet;

    fn answer(self, studio: &Arc<Studio>) -> Result<CueSheet, Refusal> {
        let draft = studio.draft()?;
        let scene = draft.scene(self.scene)?;
        let mut cues: Vec<_> = timed(scene).flat_map(|timed| timed.cues(draft.locator())).collect();
        cues.sort_by(|one, other| one.start.total_cmp(&other.start));
        Ok(CueSheet { scene: self.scene, length: scene.length.into(), cues })
    }
}

impl Request for Locate {
    type Reply = Moment;

    fn answer(self, studio: &Arc<Studio>) -> Result<Moment, Refusal> {
        /// A subtitle has come on by this long after its first word starts.
        const LEGIBLE: Time = Time::millis(120);
        let draft = studio.fresh_draft().or_else(|_| studio.draft())?;
        let (locator, caret) = (draft.locator(), self.caret);
        let index = locator.scene_at(caret.line);
        let (scene, offset) = (draft.scene(index)?, locator.offset(caret));
        let all: Vec<_> = timed(scene).collect();
        let begun = all.iter().rfind(|it| it.passage.origin.span.start <= offset);
        let is_on_its_line = |it: &&Timed| locator.caret(it.passage.origin.span.end).line >= caret.line;
        let next = all.iter().find(|it| it.passage.origin.span.start > offset);
        let time = match (begun, self.for_outcome) {
            (Some(it), true) if it.line.is_some() => it.time_at(caret, locator, 1) + LEGIBLE,
            (Some(it), true) => it.end,
            (None, true) => Time::ZERO,
            (_, false) => match begun.filter(is_on_its_line) {
                Some(it) => it.time_at(Caret { column: 0, ..caret }, locator, 0),
                None if begun.is_none() && caret.line <= locator.opening_of(index) => Time::ZERO,
                None => next.map_or(scene.length, |next| next.start),
            },
        };
        Ok(Moment { scene: index, time: time.min(scene.length).into(), revision: draft.papers.revision })
    }
}

/// The passages that take any time, in the order of the script.
fn timed(scene: &PlayedScene) -> impl Iterator<Item = Timed<'_>> {
    let asked_for = scene.steps.iter().filter(|step| !matches!(step.cause, Cause::Stagecraft | Cause::Character));
    let mut doings: Vec<_> = (asked_for.map(|it| (it.origin.span, it.start, it.end, None)))
        .chain(scene.lines.iter().map(|it| (it.origin.span, it.start, it.end, Some(it))))
        .chain(scene.captions.iter().map(|it| (it.origin.span, it.start, it.start.towards(it.end, 0.8), None)))
        .chain(scene.cues.iter().map(|it| (it.origin.span, it.start, it.start, None)))
        .chain(scene.camera_calls.iter().map(|it| (it.origin.span, it.start, it.start, None)))
        .collect();
    doings.sort_by_key(|&(span, start, ..)| (span.start, start));
    scene.script.iter().filter(|passage| passage.kind != PassageKind::Speaker).filter_map(move |passage| {
        let Span { start, end } = passage.origin.span;
        let own =
            &doings[doings.partition_point(|it| it.0.start < start)..doings.partition_point(|it| it.0.start < end)];
        match own.iter().find_map(|it| it.3).filter(|_| passage.kind == PassageKind::Words) {
            Some(line) => Some(Timed { passage, start: line.start, end: line.end, line: Some(line) }),
            None => {
                let (start, end) = (own.iter().map(|it| it.1).min()?, own.iter().map(|it| it.2).max()?);
                Some(Timed { passage, start, end, line: None })
            }
        }
    })
}

impl Timed<'_> {
    fn cues(&self, locator: &Locator) -> Vec<Cue> {
        let words = locator.stretch(self.passage.origin.span);
        if self.line.is_none() {
            return vec![Cue { words, start: self.start.into(), end: self.end.into(), is_spoken: false }];
        }
        let cue = |line: u32| {
            let (from, next) = (Caret { line, column: 0 }.max(words.from), Caret { line: line + 1, column: 0 });
            let end = if line == words.to.line { self.end } else { self.time_at(next, locator, 0) };
            let words = Stretch { from, to: Caret { line, column: u32::MAX }.min(words.to) };
            Cue { words, start: self.time_at(from, locator, 0).into(), end: end.into(), is_spoken: true }
        };
        (words.from.line..=words.to.line).map(cue).collect()
    }

    /// When the word starts that has the letter so many `back` from a caret.
    fn time_at(&self, caret: Caret, locator: &Locator, back: usize) -> Time {
        let Some(line) = self.line else { return self.start };
        let said = locator.between(locator.caret(self.passage.origin.span.start), caret);
        let letters = |text: &str| text.chars().filter(|letter| letter.is_alphanumeric()).count();
        let all: usize = line.words.iter().map(|word| letters(&word.text)).sum();
        line.time_of_letter(letters(said).saturating_sub(back).min(all.saturating_sub(1)))
    }
}
