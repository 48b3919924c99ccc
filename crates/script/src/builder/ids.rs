//! Gives every scene, speech and direction an id that comes from what it says.

use std::collections::{HashMap, HashSet};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Draft;
use crate::{Direction, Element, LineId, Part, Scene, Speech};

/// JSON numbers are doubles, which hold 53 bits.
const ID_MASK: u64 = (1 << 53) - 1;

pub fn identify(drafts: Vec<Draft>) -> Vec<Scene> {
    let mut ids = Ids::default();
    drafts.into_iter().map(|draft| ids.scene(draft)).collect()
}

/// A hash of words that ignores their case, their spacing and the style of their quotation marks.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Content(u64);

impl Content {
    fn and(self, words: &str) -> Self {
        let letters = words.chars().filter(|letter| !letter.is_whitespace()).map(|letter| match letter {
            '‘' | '’' => '\'',
            '“' | '”' => '"',
            _ => letter,
        });
        Self(xxh3_64_with_seed(letters.collect::<String>().to_lowercase().as_bytes(), self.0))
    }
}

#[derive(Default)]
struct Ids {
    occurrences: HashMap<Content, u64>,
    taken: HashSet<u64>,
}

impl Ids {
    fn scene(&mut self, Draft { mut scene, place }: Draft) -> Scene {
        // Where the heading is only a number, the first sentence of the setting names the place.
        let described = scene.setting.first().and_then(|setting| setting.as_str().split('.').next());
        let place = if place.is_empty() { described.unwrap_or_default() } else { &place };
        let here = Content::default().and(place);

        // Scenes in one place are told apart by how they open, so that adding one does not rename the later ones.
        let is_ambiguous = place.is_empty() || self.occurrences.contains_key(&here);
        scene.id = self.next(if is_ambiguous { here.and(opening_words(&scene)) } else { here });

        for element in &mut scene.elements {
            match element {
                Element::Speech(speech) => self.speech(speech, here),
                Element::Direction(direction) => self.direction(direction, here.and("direction")),
                Element::Transition(direction) => self.direction(direction, here.and("transition")),
                Element::Title(direction) => self.direction(direction, here.and("title")),
            }
        }
        scene
    }

    fn speech(&mut self, speech: &mut Speech, here: Content) {
        let speaker = speech.speakers.iter().fold(here.and("speech"), |content, name| content.and(name));
        let mut all_words = String::new();
        for part in &mut speech.parts {
            match part {
                Part::Direction(direction) => self.direction(direction, speaker.and("direction")),
                Part::Words(words) => {
                    all_words.push_str(words.text.as_str());
                    words.id = self.next(speaker.and("words").and(words.text.as_str()));
                }
            }
        }
        speech.id = self.next(speaker.and(&all_words));
    }

    fn direction(&mut self, direction: &mut Direction, context: Content) {
        direction.id = self.next(context.and(direction.text.as_str()));
    }

    fn next(&mut self, content: Content) -> LineId {
        let occurrence = self.occurrences.entry(content).or_default();
        loop {
            let id = xxh3_64_with_seed(&occurrence.to_le_bytes(), content.0) & ID_MASK;
            *occurrence += 1;
            if self.taken.insert(id) {
                return LineId(id);
            }
        }
    }
}

fn opening_words(scene: &Scene) -> &str {
    match scene.elements.first() {
        Some(Element::Speech(speech)) => match speech.parts.first() {
            Some(Part::Words(words)) => words.text.as_str(),
            Some(Part::Direction(direction)) => direction.text.as_str(),
            None => "",
        },
        Some(Element::Direction(first) | Element::Transition(first) | Element::Title(first)) => first.text.as_str(),
        None => "",
    }
}
