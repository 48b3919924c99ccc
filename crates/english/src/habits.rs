//! What holds for a whole script, and changes how each of its directions is read.

use std::collections::BTreeSet;

use footlights_library::words::Class;
use footlights_script::{Diagnostic, Element, Form, Part, Scene, Script, Text};

use crate::lexicon::Lexicon;
use crate::traffic;

/// How many words of the speeches, and of the directions, are enough to tell the language by.
const SAMPLE: usize = 1000;
/// Fewer words than this tell nothing.
const FEWEST_WORDS: usize = 8;
/// Fewer scenes than this show no habit.
const FEWEST_SCENES: usize = 3;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Habits {
    /// The directions are not in English.
    pub is_foreign: bool,
    /// Scenes open on an empty stage, and everyone is given an entrance, as in Shakespeare.
    pub opens_bare: bool,
}

impl Habits {
    pub fn of(script: &Script, lexicon: &Lexicon) -> Self {
        let bare = script.scenes.iter().filter(|scene| opens_with_entrance(scene)).count();
        Self {
            is_foreign: script.form != Form::Prose && is_foreign(script, lexicon),
            opens_bare: script.form == Form::Play && bare >= FEWEST_SCENES && bare * 3 >= script.scenes.len() * 2,
        }
    }

    /// The one note that stands for all the directions of a script in another language.
    pub fn note(self, script: &Script) -> Option<Diagnostic> {
        let (first, _) = script.scenes.iter().flat_map(texts).find(|&(_, is_spoken)| self.is_foreign && !is_spoken)?;
        let note = Diagnostic::note(first.span(), "the directions are not in English, so they are shown as captions");
        Some(note.with_hint("the speeches are staged as they are; write the directions in English to have them acted"))
    }
}

fn opens_with_entrance(scene: &Scene) -> bool {
    let opening = texts(scene).take_while(|&(_, is_spoken)| !is_spoken);
    opening.flat_map(|(text, _)| words(text)).any(|word| word == traffic::ENTER)
}

/// Nearly half of any English is small words such as "the", and most of its directions' words are known.
fn is_foreign(script: &Script, lexicon: &Lexicon) -> bool {
    let names: BTreeSet<String> = script.roles.iter().map(|role| role.cue.to_lowercase()).collect();
    let sample = |spoken: bool| -> Vec<String> {
        let texts = script.scenes.iter().flat_map(texts).filter(|&(_, is_spoken)| is_spoken == spoken);
        texts.flat_map(|(text, _)| words(text)).take(SAMPLE).filter(|word| !names.contains(word)).collect()
    };
    let (speeches, directions) = (sample(true), sample(false));
    let all = speeches.len() + directions.len();
    let small = speeches.iter().chain(&directions).filter(|word| lexicon.entry(word).is(Class::Weak)).count();
    let known = directions.iter().filter(|word| lexicon.entry(word).is_known()).count();
    let has_other_letters = directions.iter().any(|word| !word.is_ascii());
    (all >= FEWEST_WORDS || has_other_letters) && small * 6 < all && known * 5 < directions.len() * 2
}

/// The words and directions of a scene in order, each with whether it is spoken.
fn texts(scene: &Scene) -> impl Iterator<Item = (&Text, bool)> {
    let elements = scene.elements.iter().flat_map(|element| {
        let (alone, parts) = match element {
            Element::Direction(direction) => (Some((&direction.text, false)), &[][..]),
            Element::Speech(speech) => (None, &speech.parts[..]),
            Element::Transition(_) | Element::Title(_) => (None, &[][..]),
        };
        alone.into_iter().chain(parts.iter().map(|part| match part {
            Part::Words(words) => (&words.text, true),
            Part::Direction(direction) => (&direction.text, false),
        }))
    });
    scene.setting.iter().map(|text| (text, false)).chain(elements)
}

fn words(text: &Text) -> impl Iterator<Item = String> {
    text.as_str().split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}
