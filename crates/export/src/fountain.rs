//! What was played, as a screenplay in Fountain 1.1.
//!
//! A line is forced only where it could be taken for something else, so that the file is pleasant to edit.

use std::io::{self, Write};

use footlights_script::is_slugline;
use footlights_world::{Passage, PassageKind, Performance};

use crate::prose::single_line;

pub fn fountain(performance: &Performance, mut out: impl Write) -> io::Result<()> {
    let mut paragraphs = vec![title_page(performance)];
    for (at, scene) in performance.scenes.iter().enumerate() {
        paragraphs.extend(heading(&scene.heading, scene.number, at == 0));
        paragraphs.extend(body(&scene.script));
    }
    paragraphs.extend(ending(performance));
    writeln!(out, "{}", paragraphs.join("\n\n"))
}

fn title_page(Performance { title, author, seed, chronicle, .. }: &Performance) -> String {
    let mut lines = vec![format!("Title: {}", literal(title.as_deref().unwrap_or("Untitled")))];
    lines.extend(author.iter().map(|author| format!("Author: {}", literal(author))));
    lines.extend(chronicle.iter().map(|_| format!("Notes: Improvised in Footlights, with seed {seed}.")));
    lines.join("\n")
}

/// Only the first scene can do without one.
pub(crate) fn heading(words: &str, number: usize, is_first: bool) -> Option<String> {
    match literal(words.trim_start_matches(|letter: char| !letter.is_alphanumeric())) {
        heading if is_slugline(&heading) => Some(heading),
        heading if !heading.is_empty() => Some(format!(".{heading}")),
        _ => (!is_first).then(|| format!(".SCENE {number}")),
    }
}

/// A card with the ending's title, if the last scene of the story is here.
fn ending(performance: &Performance) -> Option<String> {
    let chronicle = performance.chronicle.as_ref()?;
    let title = literal(&chronicle.ending.as_ref()?.title);
    let is_reached = chronicle.visits.last()?.scene == performance.scenes.last()?.number;
    is_reached.then(|| format!("> {title} <"))
}

fn body(script: &[Passage]) -> impl Iterator<Item = String> {
    let is_in_speech = |passage: &Passage| matches!(passage.kind, PassageKind::Words | PassageKind::Parenthetical);
    let opens_speech = |passage: &Passage| passage.kind == PassageKind::Speaker;
    script.chunk_by(move |one, next| (opens_speech(one) || is_in_speech(one)) && is_in_speech(next)).map(|passages| {
        let lines = passages.iter().map(|Passage { kind, text, .. }| match kind {
            PassageKind::Direction => action(text),
            PassageKind::Transition => transition(text),
            PassageKind::Speaker => cue(text),
            PassageKind::Words => dialogue(text),
            PassageKind::Parenthetical => parenthetical(text),
        });
        lines.collect::<Vec<_>>().join("\n")
    })
}

pub(crate) fn parenthetical(text: &str) -> String {
    format!("({})", in_square_brackets(&literal(text)))
}

pub(crate) fn action(text: &str) -> String {
    let text = literal(text);
    if is_ordinary(&text) { text } else { format!("!{text}") }
}

pub(crate) fn transition(text: &str) -> String {
    let text = literal(text);
    let is_evident = text.ends_with(" TO:") && is_in_plain_capitals(text.trim_end_matches(':'));
    if is_evident { text } else { format!("> {}", text.trim_end_matches('<')) }
}

/// From the prompt copy's "ADA & BEN (off) (at the same time)".
pub(crate) fn cue(text: &str) -> String {
    fn without<'a>(text: &'a str, note: &str, mark: &'static str) -> (&'a str, &'static str) {
        text.strip_suffix(note).map_or((text, ""), |rest| (rest, mark))
    }
    let (text, dual) = without(text, " (at the same time)", " ^");
    let (text, off) = without(text, " (off)", " (O.S.)");
    let (text, over) = without(text, " (voice-over)", " (V.O.)");
    // In brackets, the number of a namesake would be read as a direction.
    let name = literal(&text.replace(['(', ')'], ""));
    format!("{}{name}{off}{over}{dual}", if is_in_plain_capitals(&name) { "" } else { "@" })
}

/// Verse keeps its lines, except one that would look like a cue or a parenthetical, which runs on from the one before.
pub(crate) fn dialogue(text: &str) -> String {
    let mut speech = String::new();
    for line in text.lines().map(literal).filter(|line| !line.is_empty()) {
        speech.extend((!speech.is_empty()).then_some(if is_ordinary(&line) { '\n' } else { ' ' }));
        speech.push_str(&line);
    }
    if speech.starts_with('(') { in_square_brackets(&speech) } else { speech }
}

/// Fountain has no escape for a round bracket.
fn in_square_brackets(text: &str) -> String {
    literal_brackets(&text.replace('(', "[").replace(')', "]"))
}

/// Whether a line can only be action, or the words of a speech.
fn is_ordinary(line: &str) -> bool {
    line.contains(char::is_lowercase)
        && !line.starts_with(['.', '!', '@', '#', '=', '>', '~', '('])
        && !is_slugline(line)
}

fn is_in_plain_capitals(name: &str) -> bool {
    let is_plain = |letter: char| letter.is_uppercase() || letter.is_ascii_digit() || " .&'-".contains(letter);
    name.starts_with(char::is_uppercase) && name.chars().all(is_plain) && !is_slugline(name)
}

/// The words on one line, with nothing in them that would be taken for emphasis, a note or the boneyard.
pub(crate) fn literal(text: &str) -> String {
    literal_brackets(&single_line(text).replace('\\', r"\\").replace('*', r"\*").replace('_', r"\_"))
}

fn literal_brackets(text: &str) -> String {
    text.replace("[[", r"\[\[")
}
