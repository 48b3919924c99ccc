//! What each stretch of some lines was taken for.

use std::sync::Arc;

use footlights::backstage::Backstage;
use footlights_english::{Glossed, Reading};
use footlights_script::{Element, Form, Part, Scene, Source, Span};
use footlights_world::{PassageKind, PlayedScene, same_name};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{overlap, place_in};
use crate::Refusal;
use crate::counter::Request;
use crate::locator::{Caret, Locator, Stretch};
use crate::project::Kind;
use crate::studio::Studio;

/// For the lines from one to another, both included.
#[derive(Deserialize, TS)]
pub struct AskMarkup {
    from: u32,
    to: u32,
}

#[derive(Serialize, TS)]
pub struct Markup {
    /// That of the text which was read. A transcript has none.
    hash: Option<String>,
    form: WrittenForm,
    marks: Vec<WordMark>,
}

/// Each is set out in its own way.
#[derive(Serialize, TS)]
#[serde(rename_all = "kebab-case")]
enum WrittenForm {
    Screenplay,
    Play,
    Prose,
}

#[derive(Serialize, TS)]
struct WordMark {
    words: Stretch,
    kind: WordKind,
    /// Whose name it is, by their place in the scene's company.
    person: Option<usize>,
}

#[derive(Clone, Copy, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
enum WordKind {
    Heading,
    Cue,
    Speech,
    Parenthetical,
    Direction,
    Transition,
    Title,
    // These are within directions.
    Person,
    Action,
    Thing,
    Camera,
}

impl Request for AskMarkup {
    type Reply = Markup;

    fn answer(self, studio: &Arc<Studio>) -> Result<Markup, Refusal> {
        let draft = studio.draft()?;
        let (production, locator) = (&draft.production, draft.locator());
        let study = production.script().zip(production.understanding());
        let mut marks = Vec::new();
        for scene in locator.scene_at(self.from)..=locator.scene_at(self.to) {
            let Some((script, understanding)) = study else {
                marks.extend(of_transcript(draft.scene(scene)?, locator.opening_of(scene), locator));
                continue;
            };
            let lines = [self.from, self.to].map(|line| script.source.line_span(line));
            let wanted = Span { start: lines[0].start, end: lines[1].end };
            let all = of_script(&script.scenes[scene], &understanding.scenes[scene], &script.source);
            let mark = |(span, kind, person)| WordMark { words: locator.stretch(span), kind, person };
            marks.extend(all.into_iter().filter(|&(span, ..)| overlap(span, wanted)).map(mark));
        }
        marks.retain(|mark| mark.words.to.line >= self.from && mark.words.from.line <= self.to);
        Ok(Markup {
            hash: study.and(draft.papers.first(Kind::Script)).map(|script| script.hash.clone()),
            form: match study.map(|(script, _)| script.form) {
                Some(Form::Screenplay) | None => WrittenForm::Screenplay,
                Some(Form::Play) => WrittenForm::Play,
                Some(Form::Prose) => WrittenForm::Prose,
            },
            marks,
        })
    }
}

fn of_script(scene: &Scene, reading: &Reading, source: &Source) -> Vec<(Span, WordKind, Option<usize>)> {
    let mut marks = Vec::new();
    marks.extend((!scene.heading.is_empty()).then(|| (source.line_span(scene.line), WordKind::Heading, None)));
    marks.extend(scene.setting.iter().map(|text| (text.span(), WordKind::Direction, None)));
    for element in &scene.elements {
        match element {
            Element::Speech(speech) => {
                marks.push((speech.cue, WordKind::Cue, place_in(reading, &speech.speakers[0])));
                marks.extend(speech.parts.iter().map(|part| match part {
                    Part::Words(words) => (words.text.span(), WordKind::Speech, None),
                    Part::Direction(direction) => (direction.text.span(), WordKind::Parenthetical, None),
                }));
            }
            Element::Direction(it) => marks.push((it.text.span(), WordKind::Direction, None)),
            Element::Transition(it) => marks.push((it.text.span(), WordKind::Transition, None)),
            Element::Title(it) => marks.push((it.text.span(), WordKind::Title, None)),
        }
    }
    marks.extend(reading.camera.iter().map(|cue| (cue.origin.span, WordKind::Camera, None)));
    marks.extend(reading.glosses.iter().filter_map(|gloss| match &gloss.taken_for {
        Glossed::Sentence => None,
        Glossed::People(name) => {
            Some((gloss.span, WordKind::Person, name.as_ref().and_then(|it| place_in(reading, it))))
        }
        Glossed::Action => Some((gloss.span, WordKind::Action, None)),
        Glossed::Thing => Some((gloss.span, WordKind::Thing, None)),
    }));
    marks
}

/// In a transcript each passage has lines of its own, and only blank lines come between.
fn of_transcript(scene: &PlayedScene, opening: u32, locator: &Locator) -> Vec<WordMark> {
    let lines = |from, to| Stretch { from: Caret { line: from, column: 0 }, to: Caret { line: to, column: u32::MAX } };
    let mut marks = vec![WordMark { words: lines(opening, opening), kind: WordKind::Heading, person: None }];
    let mut last = opening;
    for passage in &scene.script {
        let next = lines(last + 1, last + 1);
        let first = last + 1 + u32::from(locator.between(next.from, next.to).is_empty());
        last = first + passage.text.matches('\n').count() as u32;
        let kind = match passage.kind {
            PassageKind::Direction => WordKind::Direction,
            PassageKind::Transition => WordKind::Transition,
            PassageKind::Speaker => WordKind::Cue,
            PassageKind::Words => WordKind::Speech,
            PassageKind::Parenthetical => WordKind::Parenthetical,
        };
        let speaker = || scene.company.iter().position(|person| same_name(&person.name, &passage.text));
        let person = (passage.kind == PassageKind::Speaker).then(speaker).flatten();
        marks.push(WordMark { words: lines(first, last), kind, person });
    }
    marks
}
