//! Reads Final Draft's FDX.

use crate::transcript::{self, Kind, Transcript};
use crate::xml::{self, Element};
use crate::{ReadError, decode, fountain};

const KIND: &str = "a Final Draft document";

pub fn transcribe(text: &str) -> Result<Transcript, ReadError> {
    let root = xml::parse(text, KIND)?;
    let mut transcript = Transcript::default();
    if let Some(page) = root.child("TitlePage").and_then(|page| page.child("Content")) {
        let lines: Vec<String> = page.all("Paragraph").map(words).collect();
        (transcript.title, transcript.author) = transcript::credits(lines.iter().flat_map(|line| line.lines()));
    }
    for content in root.all("Content") {
        paragraphs(content, &mut transcript);
    }
    transcript.unless_blank(KIND)
}

fn paragraphs(parent: &Element, transcript: &mut Transcript) {
    let mut has_cue = false;
    for element in parent.elements() {
        match element.name {
            "DualDialogue" => paragraphs(element, transcript),
            "Paragraph" => {
                let kind = kind(element);
                let is_second = kind == Kind::Cue && has_cue && parent.name == "DualDialogue";
                has_cue |= kind == Kind::Cue;
                transcript.start(if is_second { Kind::SimultaneousCue } else { kind });
                runs(element).for_each(|(run, line)| transcript.write(run, line));
                element.all("DualDialogue").for_each(|dual| paragraphs(dual, transcript));
            }
            _ => {}
        }
    }
}

fn kind(paragraph: &Element) -> Kind {
    match paragraph.attribute("Type").and_then(|style| Kind::of_style(&style)) {
        // Final Draft fills this in under each heading, with those who speak in the scene.
        Some(Kind::CastEntry) => Kind::Unplayed,
        Some(kind) => kind,
        None if fountain::is_slugline(&words(paragraph)) => Kind::Scene,
        None => Kind::Action,
    }
}

/// Each change of style or revision starts a new run, even within a word. Notes and summaries are not among them.
fn runs<'a>(paragraph: &'a Element) -> impl Iterator<Item = (&'a str, u32)> {
    paragraph.all("Text").flat_map(Element::texts)
}

fn words(paragraph: &Element) -> String {
    decode::tidy(&runs(paragraph).map(|(run, _)| run).collect::<String>())
}
