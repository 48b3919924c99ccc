//! Finds the pin behind something on the timeline, and the word of the script that a moment can be pinned to.

use std::sync::Arc;

use footlights::Production;
use footlights::backstage::{self, Backstage, Moored};
use footlights_camera::Shot;
use footlights_casting::{Fix, LinePin};
use footlights_script::{Anchor, Concordance, LineId, Mooring, Span};
use footlights_world::{CameraCall, Cause, Line, Passage, PassageKind, Pin, PlayedScene, Step, Time, same_name};
use serde::Deserialize;
use ts_rs::TS;

use super::{Inspected, InspectedKind, among, shots};
use crate::Refusal;
use crate::correct::Correction;
use crate::counter::Request;
use crate::draft::Draft;
use crate::entry::Entry;
use crate::project::Kind;
use crate::studio::Studio;

/// One scene of a draft, with its pins.
pub struct Pinboard<'a> {
    pub draft: &'a Draft,
    pub index: usize,
    pub scene: &'a PlayedScene,
    pins: Vec<Moored<'a>>,
}

/// A pin for a person, and its place among the set file's.
#[derive(Clone, Copy)]
pub struct MovePin<'a> {
    pub entry: usize,
    pub pin: &'a Pin,
    pub anchor: &'a Anchor,
    pub mooring: &'a Mooring,
}

/// A word of the script that a pin can be tied to.
pub struct Peg {
    pub anchor: Anchor,
    pub line: LineId,
    /// How many letters and figures of the line come before it.
    pub letters: usize,
}

/// Removes the pin that a step, a line or a shot has.
#[derive(Deserialize, TS)]
pub struct UnpinInspected {
    scene: usize,
    revision: u64,
    of: Inspected,
}

impl Request for UnpinInspected {
    type Reply = Correction;

    fn answer(self, studio: &Arc<Studio>) -> Result<Correction, Refusal> {
        studio.correct("removing a pin", |draft, text| {
            let mut entries = Pinboard::to_change(draft, self.scene, self.revision)?.entries_behind(self.of)?;
            if entries.is_empty() {
                return Err(Refusal::new("that has no pin"));
            }
            entries.sort_unstable();
            entries.into_iter().try_rfold(text.to_owned(), |text, entry| Entry::at("pin", entry).removed(&text))
        })
    }
}

impl<'a> Pinboard<'a> {
    pub fn new(draft: &'a Draft, index: usize) -> Result<Self, Refusal> {
        Ok(Self { draft, index, scene: draft.scene(index)?, pins: backstage::moored_in(&draft.production, index) })
    }

    /// For a change that the page has asked for while it was showing `revision`.
    pub fn to_change(draft: &'a Draft, index: usize, revision: u64) -> Result<Self, Refusal> {
        draft.script_to_pin()?;
        if draft.papers.revision != revision {
            return Err(Refusal::stale("the scene has changed meanwhile").with_hint("try it again"));
        }
        Self::new(draft, index)
    }

    /// The places among the set file's pins of those that something has.
    pub fn entries_behind(&self, of: Inspected) -> Result<Vec<usize>, Refusal> {
        let pin = match of.kind {
            InspectedKind::Step => self.behind(among(&self.scene.steps, of.index)?),
            InspectedKind::Line => self.pause_before(among(&self.scene.lines, of.index)?),
            InspectedKind::Shot => {
                let pins = self.behind_shot(among(&shots::chosen(self)?, of.index)?);
                return Ok(pins.into_iter().map(|(entry, _)| entry).collect());
            }
            _ => None,
        };
        Ok(pin.into_iter().map(|it| it.entry).collect())
    }

    /// A shot that runs on over directions needs a pin on each, and those are changed together.
    pub fn behind_shot(&self, shot: &Shot) -> Vec<(usize, &'a LinePin)> {
        let Some(call) = shots::call_for(shot, self.scene).filter(|call| self.behind_call(call).is_some()) else {
            return Vec::new();
        };
        let mut runs = self.scene.camera_calls.chunk_by(|one, next| one.end == next.start && one.words == next.words);
        runs.find(|run| run.contains(call)).into_iter().flatten().filter_map(|call| self.behind_call(call)).collect()
    }

    pub fn moves_at(&self, line: LineId) -> impl Iterator<Item = MovePin<'a>> {
        self.pins.iter().filter(move |it| it.mooring.line == line).filter_map(|&Moored { index, pin, mooring }| {
            Some(MovePin { entry: index, pin: pin.as_move()?, anchor: &pin.anchor, mooring })
        })
    }

    /// The pin that holds back a line.
    pub fn pause_before(&self, line: &Line) -> Option<MovePin<'a>> {
        self.moves_at(line.origin.id).filter(|it| it.pin.is_only_timing()).max_by_key(|it| it.pin.delay)
    }

    pub fn behind(&self, step: &Step) -> Option<MovePin<'a>> {
        let (name, line) = (&self.scene.company[step.actor.0].name, self.line_with(step.origin.id));
        let own = self.moves_at(step.origin.id).filter(|it| step.cause == Cause::Pin && same_name(&it.pin.who, name));
        let Some(line) = line else {
            let is_in_its_clause = |it: &MovePin| step.origin.span.range().contains(&it.mooring.span.range().start);
            return own.max_by_key(|it| (is_in_its_clause(it), is_in_its_clause(it) == (it.mooring.letters > 0)));
        };
        let due = |it: &MovePin| line.time_of_letter(it.mooring.letters) + it.pin.delay;
        own.filter(|it| !it.pin.is_only_timing()).min_by_key(|it| (due(it) > step.start, step.start - due(it)))
    }

    pub fn behind_call(&self, call: &CameraCall) -> Option<(usize, &'a LinePin)> {
        self.shot_pins().rfind(|it| it.mooring.span == call.origin.span).map(|it| (it.index, it.pin))
    }

    pub fn shot_on(&self, peg: &Peg) -> Option<usize> {
        self.shot_pins().rfind(|it| (it.mooring.line, it.mooring.letters) == (peg.line, peg.letters)).map(|it| it.index)
    }

    fn shot_pins(&self) -> impl DoubleEndedIterator<Item = &Moored<'a>> {
        self.pins.iter().filter(|it| matches!(it.pin.fix, Fix::Shot { .. }))
    }

    pub fn line_with(&self, id: LineId) -> Option<&'a Line> {
        self.scene.lines.iter().find(|line| line.origin.id == id)
    }

    /// The word that has so many letters before it in the passage at `span`, or the nearest before that will hold a pin.
    pub fn peg(&self, span: Span, letters: usize) -> Result<Peg, Refusal> {
        const QUOTED: usize = 10;
        let found = || {
            let (script, passage) = (self.draft.production.script()?, passage_at(self.scene, span)?);
            let (concordance, words) = (Concordance::of(script), passage.words().collect::<Vec<_>>());
            let starts = letters_before(words.iter().copied()).enumerate().take_while(|&(_, start)| start <= letters);
            starts.collect::<Vec<_>>().into_iter().rev().find_map(|(at, start)| {
                let quoted = words[at..words.len().min(at + QUOTED)].join(" ");
                let anchor = concordance.anchor_at(script.source.line_of(passage.origin.span.start), Some(&quoted))?;
                let mooring = concordance.moor(&anchor).filter(|it| it.scene == self.index && it.letters == start)?;
                Some(Peg { anchor, line: mooring.line, letters: start })
            })
        };
        found().ok_or_else(|| Refusal::new("the script has no words there to tie a pin to"))
    }

    /// The play as it would be with another text of the set file.
    pub fn try_out(&self, text: &str) -> Result<Production, Refusal> {
        let papers = &self.draft.papers;
        let documents = papers.first(Kind::Script).zip(papers.first(Kind::Set));
        let (script, set) = documents.ok_or_else(|| Refusal::new("only a script can be corrected"))?;
        let set_file = backstage::read_set_file(text, &papers.folder_of(set))?;
        Ok(backstage::restaged(&self.draft.production, &script.text, set_file)?)
    }
}

pub fn passage_at(scene: &PlayedScene, span: Span) -> Option<&Passage> {
    let mut passages = scene.script.iter().filter(|passage| passage.kind != PassageKind::Speaker);
    passages.find(|Passage { origin, .. }| origin.span.start < span.end && span.start < origin.span.end)
}

/// Each word that is spoken in a scene: when it starts, its line, and the letters of that before it.
pub fn spoken_words(scene: &PlayedScene) -> impl Iterator<Item = (Time, &Line, usize)> {
    scene.lines.iter().flat_map(|line| {
        let starts = letters_before(line.words.iter().map(|word| word.text.as_str()));
        line.words.iter().zip(starts).map(move |(word, letters)| (line.start + word.start, line, letters))
    })
}

pub fn letters_before<'w>(words: impl Iterator<Item = &'w str>) -> impl Iterator<Item = usize> {
    let letters = words.map(|word| word.chars().filter(|letter| letter.is_alphanumeric()).count());
    letters.scan(0, |sum, own| Some(std::mem::replace(sum, *sum + own)))
}
