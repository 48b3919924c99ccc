//! Small scripts, each with what is read from it.

mod anchors;
mod bml;
mod decoding;
mod diagnostics;
mod docx;
mod fdx;
mod fountain;
mod ids;
mod markdown;
mod pdf;
mod plain;
mod properties;
mod prose;
mod tei;

use std::fmt::Write;

use expect_test::Expect;
use footlights_script::{Diagnostic, Element, Part, Script, Speech, Voice};

fn read(text: &str) -> (Script, Vec<Diagnostic>) {
    footlights_script::read(text.as_bytes()).unwrap()
}

#[track_caller]
fn check(text: &str, expected: Expect) {
    expected.assert_eq(&outline(text.as_bytes()));
}

fn refusal(bytes: &[u8]) -> String {
    footlights_script::read(bytes).unwrap_err().to_string()
}

/// The line of each speech's cue.
fn cue_lines(bytes: &[u8]) -> Vec<u32> {
    let (script, _) = footlights_script::read(bytes).unwrap();
    let cues = script.scenes.iter().flat_map(|scene| &scene.elements).filter_map(|element| match element {
        Element::Speech(speech) => Some(script.source.line_of(speech.cue.start)),
        _ => None,
    });
    cues.collect()
}

/// A line for each thing that was read, then each diagnostic with its line and the words that it points at.
fn outline(bytes: &[u8]) -> String {
    let (script, diagnostics) = footlights_script::read(bytes).unwrap();
    let mut lines = vec![format!("{:?}", script.form)];
    lines.extend(script.title.iter().map(|title| format!("title: {title}")));
    lines.extend(script.author.iter().map(|author| format!("author: {author}")));
    for role in &script.roles {
        lines.extend(role.billing.iter().map(|billing| format!("{} is {}", role.name, billing.as_str())));
    }
    for scene in &script.scenes {
        lines.push(format!("{} == {}", scene.line, scene.heading).trim_end().to_owned());
        lines.extend(scene.setting.iter().map(|setting| format!("setting: {}", setting.as_str())));
        lines.extend(scene.elements.iter().map(|element| match element {
            Element::Speech(speech) => speech_line(speech),
            Element::Direction(direction) => format!("<{}>", direction.text.as_str()),
            Element::Transition(transition) => format!("transition: {}", transition.text.as_str()),
            Element::Title(card) => format!("card: {}", card.text.as_str()),
        }));
    }
    for Diagnostic { message, span, hint, .. } in diagnostics {
        let (line, words) = (script.source.line_of(span.start), &script.source.text()[span.range()]);
        lines.push(format!("! {line} `{words}` {message}; {}", hint.unwrap()));
    }
    lines.join("\n") + "\n"
}

fn speech_line(speech: &Speech) -> String {
    let mut line = speech.speakers.join(" + ");
    if speech.voice != Voice::OnStage {
        write!(line, " ({:?})", speech.voice).unwrap();
    }
    line += if speech.simultaneous { " at once:" } else { ":" };
    for part in &speech.parts {
        match part {
            Part::Words(words) if words.sung => write!(line, " ~{}~", words.text.as_str()),
            Part::Words(words) => write!(line, " {}", words.text.as_str()),
            Part::Direction(direction) => write!(line, " <{}>", direction.text.as_str()),
        }
        .unwrap();
    }
    line
}
