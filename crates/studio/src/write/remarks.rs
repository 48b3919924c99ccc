//! All that there is to tell the writer, each at its place in a document.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use footlights::backstage::Backstage;
use footlights::{Diagnostic, Drama, Severity};
use footlights_english::{DirectionReport, UnknownWord};
use footlights_script::{Source, Span};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::fixes::misprints;
use crate::Refusal;
use crate::counter::Request;
use crate::draft::Draft;
use crate::locator::{Caret, Stretch};
use crate::project::{Document, Kind};
use crate::studio::Studio;

/// A file that is no script can have a remark on every line.
const MOST_REMARKS: usize = 2000;

#[derive(Deserialize, TS)]
pub struct AskRemarks {}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Remarks {
    /// The warnings first.
    remarks: Vec<Remark>,
    /// Whether every scene has been played, so that no more are to come.
    is_complete: bool,
    directions: usize,
    /// How many of the directions were understood in full.
    understood: usize,
    pins: Vec<PinInMargin>,
    /// That of the script which was read.
    hash: Option<String>,
}

#[derive(Serialize, TS)]
struct Remark {
    gravity: Gravity,
    message: String,
    hint: Option<String>,
    /// The words that it is about.
    quotation: String,
    /// It has none if it is about a file that is not open.
    place: Option<RemarkPlace>,
    fixes: Vec<Respelling>,
}

#[derive(Clone, Copy, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
enum Gravity {
    Note,
    Warning,
    Error,
}

#[derive(Serialize, TS)]
struct RemarkPlace {
    document: String,
    /// That of the text which was read.
    hash: String,
    words: Stretch,
    /// For a place in the script.
    scene: Option<usize>,
}

#[derive(Serialize, TS)]
struct Respelling {
    words: Stretch,
    wrong: String,
    right: String,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct PinInMargin {
    line: usize,
    set_file_line: usize,
    /// Whom it moves, or the shot that it asks for.
    subject: String,
}

impl Request for AskRemarks {
    type Reply = Remarks;

    fn answer(self, studio: &Arc<Studio>) -> Result<Remarks, Refusal> {
        let draft = studio.draft()?;
        let (production, is_complete) = (&draft.production, studio.status.borrow().checked == draft.papers.revision);
        let mut all: Vec<_> = draft.drama.iter().flat_map(Drama::diagnostics).chain(production.diagnostics()).collect();
        all.sort_by_key(|it| Reverse(it.severity));
        let pins = production.pins().into_iter().filter_map(|pin| {
            let subject = pin.shot.unwrap_or(pin.who);
            Some(PinInMargin { line: pin.script_line?, set_file_line: pin.set_file_line, subject })
        });
        let comprehension = production.comprehension();
        Ok(Remarks {
            remarks: all.into_iter().take(MOST_REMARKS).map(|it| Remark::new(it, &draft)).collect(),
            is_complete,
            directions: comprehension.directions,
            understood: comprehension.understood,
            pins: pins.collect(),
            hash: draft.papers.first(Kind::Script).map(|script| script.hash.clone()),
        })
    }
}

impl Remark {
    fn new(diagnostic: Diagnostic, draft: &Draft) -> Self {
        let quotation = diagnostic.excerpt.get(diagnostic.highlight.clone()).unwrap_or_default().to_owned();
        let (mut place, mut fixes) = (None, Vec::new());
        if let Some(document) = document_of(&diagnostic, draft) {
            let line = diagnostic.line as u32;
            let scene = (document.kind == Kind::Script).then(|| draft.locator().scene_at(line));
            let locate = |bytes| locate(&diagnostic, bytes, document, draft);
            let unknown = scene.map_or(&[][..], |scene| unknown_words(draft, scene, line));
            for (bytes, right) in misprints(&diagnostic.message, diagnostic.hint.as_deref(), &quotation, unknown) {
                fixes.push(Respelling { wrong: quotation[bytes.clone()].to_owned(), words: locate(bytes), right });
            }
            let words = locate(0..quotation.len());
            place = Some(RemarkPlace { document: document.name.clone(), hash: document.hash.clone(), words, scene });
        }
        let gravity = match diagnostic.severity {
            Severity::Note => Gravity::Note,
            Severity::Warning => Gravity::Warning,
            _ => Gravity::Error,
        };
        Self { gravity, message: diagnostic.message, hint: diagnostic.hint, quotation, place, fixes }
    }
}

fn document_of<'d>(diagnostic: &Diagnostic, draft: &'d Draft) -> Option<&'d Document> {
    let papers = &draft.papers;
    match (diagnostic.document, &diagnostic.file) {
        (footlights::Document::SetFile, _) => papers.first(Kind::Set),
        (_, Some(file)) => papers.name_of(file).and_then(|name| papers.documents.iter().find(|it| it.name == name)),
        (footlights::Document::Script, None) => draft.production.script().and(papers.first(Kind::Script)),
        _ => None,
    }
}

/// Where some bytes of the words that a diagnostic is about are shown.
fn locate(diagnostic: &Diagnostic, bytes: Range<usize>, document: &Document, draft: &Draft) -> Stretch {
    let span_in = |source: &Source| {
        // The excerpt of a very long line starts part of the way along it.
        let (line, opening) = (diagnostic.line as u32, diagnostic.excerpt.lines().next().unwrap_or_default());
        let excerpt = source.line_span(line).start as usize + source.line(line).find(opening).unwrap_or(0);
        let [start, end] = [bytes.start, bytes.end].map(|byte| (excerpt + diagnostic.highlight.start + byte) as u32);
        Span { start, end }
    };
    if let Some(script) = draft.production.script().filter(|_| document.kind == Kind::Script) {
        return draft.locator().stretch(span_in(&script.source));
    }
    let source = Source::new(document.text.to_string());
    let caret = |offset: u32| {
        let line = source.line_of(offset);
        Caret::at_byte(&source, line, offset.saturating_sub(source.line_span(line).start) as usize)
    };
    let span = span_in(&source);
    Stretch { from: caret(span.start), to: caret(span.end) }
}

fn unknown_words(draft: &Draft, scene: usize, line: u32) -> &[UnknownWord] {
    let directions = draft.production.understanding().map_or(&[][..], |it| &it.scenes[scene].directions);
    let is_it = |it: &&DirectionReport| (it.line..=it.end_line).contains(&line);
    directions.iter().filter(is_it).find(|it| !it.unknown.is_empty()).map_or(&[], |it| &it.unknown)
}
