//! What holds for any input.

use std::collections::HashSet;

use footlights_script::{Element, Part, Script, Text};

use crate::ids::all_ids;

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "\n", "\n", "\n\n", "\n\n", "\n\n", "\r", " ", "  ", "\t", "\u{A0}", "ADA", "\n\nADA. ", "\n\nBEN: ", "\n\nZOË\n", "Ben",
    "Mrs. ", " AND ", "é", "e\u{301}", "ß", "美咲", "：", "—", "’", "🎭", "words", "Enter ", "I", "1", "(", ")", "[", "]",
    "[[", "]]", "/*", "*/", "*", "**", "_", "\\", "@", "^", "~", "!", ">", "<", "#", "=", ".", ". ", ",", ":", "-", "--",
    "&", "(V.O.)", "INT. ", "CUT TO:", "ACT I", "SCENE 2", "SCENE", "PROLOGUE", "CAST", "THE END", "NOTES", "by ",
    "Title: ", "* * *", "*** START OF PROJECT GUTENBERG", "a line that is long enough to have been wrapped by a printer",
];

/// A linear congruential generator, with Knuth's constants.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }
}

#[test]
fn any_jumble_of_marks_is_read_soundly() {
    let mut dice = Dice(1);
    for _ in 0..20_000 {
        let text: String = (0..dice.below(50)).map(|_| FRAGMENTS[dice.below(FRAGMENTS.len())]).collect();
        let outcome = std::panic::catch_unwind(|| assert_eq!(is_read(text.as_bytes()), !text.trim().is_empty()));
        assert!(outcome.is_ok(), "{text:?}");
    }
}

#[test]
fn any_bytes_are_read_soundly_or_refused() {
    let mut dice = Dice(2);
    let mut noise = || (0..dice.below(40)).map(|_| dice.below(256) as u8).collect::<Vec<u8>>();
    assert!((0..5_000).filter(|_| is_read(&noise())).count() > 0);
}

/// Each of these would take hours if any step were quadratic.
#[test]
fn long_runs_of_one_mark_are_read() {
    for opening in ["ADA. Yes.\n\nBEN. ", "INT. SHED\n\nADA\n"] {
        for mark in
            ["(", "[", "[[", "/*", "(a)", "(]", " *a", "_", "A. ", "(\n", "(\n\n", "\n  \na", "ADA\n", "ACT I\n"]
        {
            let text = format!("{opening}{}", mark.repeat(100_000));
            let (_, diagnostics) = footlights_script::read(text.as_bytes()).unwrap();
            assert!(diagnostics.len() <= 101, "{mark:?}");
        }
    }
}

#[test]
fn spans_lead_back_through_markup() {
    let (script, _) = crate::read("ADA. [_She takes_   the\r\n  *café’s* key.] So.");
    let text = texts(&script)[0];
    let at = text.as_str().find("the café").unwrap();
    assert_eq!(&script.source.text()[text.span_of(at..at + "the café".len()).range()], "the\n  *café");
}

/// Whether the bytes yield a script, which is then checked.
fn is_read(bytes: &[u8]) -> bool {
    let Ok((script, diagnostics)) = footlights_script::read(bytes) else { return false };
    let source = script.source.text();
    assert!(!script.scenes.is_empty());
    assert!(diagnostics.iter().all(|diagnostic| source.get(diagnostic.span.range()).is_some()));
    for text in texts(&script) {
        assert!(source.get(text.span().range()).is_some_and(|words| !words.is_empty()));
        for (at, letter) in text.as_str().char_indices() {
            let original = &source[text.span_of(at..at + letter.len_utf8()).range()];
            assert!(if letter == ' ' { original.trim().is_empty() } else { original == letter.to_string() });
        }
    }
    for element in script.scenes.iter().flat_map(|scene| &scene.elements) {
        let Element::Speech(speech) = element else { continue };
        assert!(source.get(speech.cue.range()).is_some() && !speech.speakers.is_empty() && !speech.parts.is_empty());
        assert!(speech.speakers.iter().all(|name| script.roles.iter().any(|role| role.name == *name)));
    }
    let ids = all_ids(&script);
    assert!(ids.iter().all(|id| id.0 < 1 << 53));
    assert_eq!(ids.iter().collect::<HashSet<_>>().len(), ids.len());
    true
}

fn texts(script: &Script) -> Vec<&Text> {
    let mut texts: Vec<&Text> = script.roles.iter().flat_map(|role| &role.billing).collect();
    for scene in &script.scenes {
        texts.extend(&scene.setting);
        for element in &scene.elements {
            match element {
                Element::Speech(speech) => texts.extend(speech.parts.iter().map(|part| match part {
                    Part::Words(words) => &words.text,
                    Part::Direction(direction) => &direction.text,
                })),
                Element::Direction(other) | Element::Transition(other) | Element::Title(other) => {
                    texts.push(&other.text)
                }
            }
        }
    }
    texts
}
