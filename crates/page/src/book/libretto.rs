//! The script of a scene with the time of each phrase, to be followed as the scene plays.

use footlights_world::{Passage, PassageKind, PlayedScene, Time};

use super::text::{Anchor, Script};
use crate::wording::heading_of;

#[derive(Debug, Clone, PartialEq)]
pub struct Libretto {
    pub heading: String,
    pub passages: Vec<TimedPassage>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct TimedPassage {
    pub kind: PassageKind,
    /// The sentences or lines of verse of a speech, or the whole of anything else. There is at least one.
    pub phrases: Vec<Phrase>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Phrase {
    /// From the opening of the scene.
    pub start: Time,
    /// With the space or the line feed that follows it.
    pub text: String,
}

impl Libretto {
    pub fn of(scene: &PlayedScene) -> Self {
        let script = Script::of(scene);
        let written = script.passages.iter().enumerate().take(script.end().passage).skip(1);
        let timed = |(at, passage): (usize, &Passage)| {
            let mut word = 0;
            let phrase = |text: &str| {
                let start = script.time_of(Anchor { passage: at, word });
                word += text.split_whitespace().count();
                Phrase { start, text: text.to_owned() }
            };
            TimedPassage { kind: passage.kind, phrases: phrases(passage).into_iter().map(phrase).collect() }
        };
        Self { heading: heading_of(scene), passages: written.map(timed).collect() }
    }
}

fn phrases(passage: &Passage) -> Vec<&str> {
    /// What is shorter than this is more likely to be "Mr." than a sentence.
    const LETTERS: usize = 5;
    let text = passage.text.as_str();
    let (mut phrases, mut start, mut end) = (Vec::new(), 0, 0);
    for word in text.split_inclusive([' ', '\n']).filter(|_| passage.kind == PassageKind::Words) {
        end += word.len();
        let bare = word.trim_end_matches([' ', '"', '\'', '”', '’']);
        let is_title = bare.len() < LETTERS && bare.starts_with(char::is_uppercase);
        let ends_sentence = bare.ends_with(['!', '?']) || bare.ends_with('.') && !is_title;
        if end < text.len() && if text.contains('\n') { word.ends_with('\n') } else { ends_sentence } {
            phrases.push(&text[start..end]);
            start = end;
        }
    }
    phrases.push(&text[start..]);
    phrases
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_is_followed_by_the_sentence_and_verse_by_the_line() {
        let check = |text: &str| {
            let (kind, text, origin) = (PassageKind::Words, text.to_owned(), Default::default());
            phrases(&Passage { kind, text, origin, offsets: Vec::new() }).join("|")
        };
        assert_eq!(check("Ask Mrs. Finch. Well? Go on."), "Ask Mrs. Finch. |Well? |Go on.");
        assert_eq!(
            check("The tide is out. The boats\nLie on their sides."),
            "The tide is out. The boats\n|Lie on their sides."
        );
    }
}
