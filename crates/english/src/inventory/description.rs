//! Tells which sentences describe the set: "At the back, a door to the right; between the windows stands a piano".
//!
//! Such sentences are lists of things and places in any order, with few verbs or none, so they are read apart from the
//! grammar of actions. What is said of people is left to that.

use footlights_library::scenery::{Article, Locution};
use footlights_library::words::Class;
use footlights_script::Form;

use super::phrase::{Noun, Phrase, phrases};
use super::survey::{SOME, is_place};
use super::word::{Word, Work};
use crate::direction::Standing;
use crate::scene::Reader;
use crate::token::Token;

impl Reader<'_> {
    /// Notes what a sentence says of the set. Returns `true` if it says nothing else.
    pub(crate) fn describe_set(&mut self, tokens: &[Token], standing: Standing) -> bool {
        self.inventory.is_surveyed = false;
        let is_of_someone = |word: Word| matches!(word.work, Work::Person(_));
        if standing == Standing::InSpeech || self.words(tokens).next().is_none_or(is_of_someone) {
            return false;
        }
        let words: Vec<_> = self.words(tokens).collect();
        let is_opening = self.reading.speeches.is_empty() && self.delivery.is_none();
        if (is_opening || self.script.form == Form::Prose) && self.names_the_place(&words) {
            let sentence = words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
            self.inventory.setting.extend((standing != Standing::Setting).then_some(sentence));
            return true;
        }
        let phrases = phrases(&words);
        let is_whole = self.is_all_scenery(&phrases, is_opening);
        // The opening of an act is worth reading for whatever can be made of it.
        if is_whole || (is_opening && self.script.form == Form::Play) {
            let before_people = phrases.split(|phrase| matches!(phrase, Phrase::Person)).next().unwrap_or_default();
            self.survey(before_people);
            self.inventory.is_surveyed = before_people.len() == phrases.len();
        }
        is_whole
    }

    /// "The scene is a kitchen", "They are in the garden", "It is night".
    fn names_the_place(&self, words: &[Word]) -> bool {
        let is_idle = |word: &&Word| {
            use Locution::*;
            matches!(word.work, Work::Mark(_) | Work::Locution(Article(_) | Scene | Stands | Side(_) | Size(_)))
        };
        let rest: Vec<_> = words.iter().filter(|word| !is_idle(word)).collect();
        let is_adjective =
            |word: &&Word| matches!(word.work, Work::Other | Work::Colour(_)) && word.entry.verb.is_none();
        let library = self.lexicon.library;
        let places = library.place.values().flat_map(|place| place.words.iter().chain(&place.hints));
        let names = places.chain(library.hour.values().flat_map(|hour| &hour.words));
        let starts = (0..rest.len()).take_while(|&start| rest[..start].iter().all(is_adjective)).take(3);
        starts.filter(|&start| rest.len() - start <= 2).any(|start| {
            let name = rest[start..].iter().map(|word| word.text.replace('-', " ")).collect::<Vec<_>>().join(" ");
            rest[start].work != Work::Noun && names.clone().any(|known| *known == name)
        })
    }

    fn is_all_scenery(&self, phrases: &[Phrase], is_opening: bool) -> bool {
        let (mut things, mut is_told, mut is_drawn) = (0, false, true);
        for phrase in phrases {
            match phrase {
                Phrase::Person | Phrase::Stranger | Phrase::Unknown => return false,
                Phrase::Thing(noun)
                    if noun.description.noun.is_empty() && self.inventory.recent().count() + things == 0 =>
                {
                    return false;
                }
                // "John's shirt is green" is said of John.
                Phrase::Thing(noun) if self.is_worn(noun) && !phrases.iter().any(is_place) => return false,
                Phrase::Thing(noun) => {
                    things += noun.count.unwrap_or(SOME);
                    is_drawn &= noun.description.kind.is_some() && !noun.is_cue;
                }
                Phrase::And | Phrase::Comma | Phrase::Semicolon | Phrase::Which | Phrase::Room => {}
                _ => is_told = true,
            }
        }
        let is_list = is_drawn && (is_opening || self.script.form == Form::Prose);
        things > 0 && self.inventory.has_room_for(things) && (is_told || is_list)
    }

    fn is_worn(&self, noun: &Noun) -> bool {
        noun.article == Article::Known && self.lexicon.entry(&noun.description.noun).is(Class::Clothing)
    }
}
