//! Tells which sentences describe the set: "At the back, a door to the right; between the windows stands a piano".
//!
//! Such sentences are lists of things and places in any order, with few verbs or none, so they are read apart from the
//! grammar of actions. What is said of people is left to that.

use footlights_library::scenery::{Article, Locution};
use footlights_library::words::Class;
use footlights_script::{Diagnostic, Form, Text};

use super::phrase::{Noun, Phrase, phrases};
use super::survey::{SOME, is_place};
use super::word::{Word, Work};
use crate::direction::Standing;
use crate::scene::Reader;
use crate::stranger::opens_with_newcomer;
use crate::token::{Shape, Token};

impl Reader<'_> {
    /// Notes what a sentence says of the set. Returns `true` if it says nothing else.
    pub(crate) fn describe_set(&mut self, tokens: &[Token], text: &Text, standing: Standing) -> bool {
        self.inventory.is_surveyed = false;
        let just_described = std::mem::take(&mut self.inventory.just_described);
        let is_of_someone = |word: Word| matches!(word.work, Work::Person(_));
        if standing == Standing::InSpeech || self.words(tokens).next().is_none_or(is_of_someone) {
            return false;
        }
        if self.script.form == Form::Prose && opens_with_newcomer(tokens, self.lexicon) {
            return false;
        }
        let words: Vec<_> = self.words(tokens).collect();
        let is_opening = self.reading.speeches.is_empty() && self.delivery.is_none();
        let is_narrated = is_opening || self.script.form == Form::Prose;
        // "A garden, with a bench" names the place and goes on to furnish it.
        let (place, rest) = words.split_at(words.iter().position(|word| word.text == "with").unwrap_or(words.len()));
        let is_place_named = is_narrated && self.names_the_place(place);
        let phrases = phrases(if is_place_named { rest.get(1..).unwrap_or_default() } else { &words });
        if !(is_place_named && rest.is_empty())
            && is_about_people(&phrases, if is_narrated { just_described } else { 0 })
        {
            return false;
        }
        if is_place_named {
            let sentence = place.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
            self.inventory.setting.extend((standing != Standing::Setting).then_some(sentence));
            if rest.is_empty() {
                return true;
            }
        }
        let is_whole = self.is_all_scenery(&phrases, is_narrated);
        // The opening of an act is worth reading for whatever can be made of it.
        if is_whole || (is_opening && self.script.form == Form::Play) {
            let before_people = phrases.split(|phrase| matches!(phrase, Phrase::Person)).next().unwrap_or_default();
            self.survey(before_people);
            if before_people.len() == phrases.len() && phrases.iter().any(is_place) {
                self.note_undrawn(tokens, text);
            }
            self.inventory.is_surveyed = before_people.len() == phrases.len();
        }
        is_whole
    }

    /// Tells the writer of each "a ..." in a description whose noun the library has no shape for.
    fn note_undrawn(&mut self, tokens: &[Token], text: &Text) {
        let entry = |token: &Token| self.lexicon.entry(&token.word);
        let is_article = |token: &Token| ["a", "an"].contains(&&*token.word);
        let is_in_phrase = |token: &&Token| {
            let is_link = entry(token).is_any(&[Class::Preposition, Class::And, Class::Be, Class::Which]);
            let is_verb = entry(token).verb.is_some_and(|(verb, _)| verb != token.word);
            token.shape == Shape::Lower && !is_link && !is_verb && !is_article(token)
        };
        for at in (0..tokens.len()).filter(|&at| is_article(&tokens[at])) {
            let phrase: Vec<&Token> = tokens[at + 1..].iter().take_while(is_in_phrase).collect();
            let is_drawn = phrase.iter().any(|token| entry(token).kind.is_some());
            // An adjective is followed by a comma or a participle as often as by its noun.
            let is_whole = tokens.get(at + 1 + phrase.len()).is_none_or(|next| {
                matches!(next.shape, Shape::Stop | Shape::Semicolon)
                    || self
                        .lexicon
                        .phrasebook
                        .get(&next.word)
                        .is_some_and(|it| matches!(it, Locution::Stands | Locution::Side(_)))
            });
            let is_subject = tokens[..at].last().is_none_or(|before| !entry(before).is(Class::Preposition));
            let noun = phrase
                .last()
                .filter(|noun| !entry(noun).is_known() && self.lexicon.phrasebook.get(&noun.word).is_none());
            if let Some(noun) = noun.filter(|_| is_whole && is_subject && !is_drawn) {
                let message =
                    format!("\"{}\" is not a thing that can be drawn, so it is left out of the set", noun.word);
                let note = Diagnostic::note(text.span_of(noun.range.clone()), message);
                self.reading.diagnostics.push(note.with_hint("call it by the name of something like it"));
            }
        }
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

    fn is_all_scenery(&self, phrases: &[Phrase], is_narrated: bool) -> bool {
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
        // Once the play is under way, "Bell at back" is a cue and "At the door, a tray in hand" is about someone.
        let has_verb = phrases.iter().any(|phrase| matches!(phrase, Phrase::Stands | Phrase::There));
        let is_cue =
            matches!(phrases.first(), Some(Phrase::Thing(noun)) if noun.is_cue && noun.article == Article::Bare);
        let may_be_fragment = is_narrated && !is_cue;
        things > 0 && self.inventory.has_room_for(things) && (has_verb || (may_be_fragment && (is_told || is_drawn)))
    }

    fn is_worn(&self, noun: &Noun) -> bool {
        noun.article == Article::Known && self.lexicon.entry(&noun.description.noun).is(Class::Clothing)
    }
}

/// Whether a sentence leaves its subject to be understood as a person: "Stands by the door", "They are at the table".
fn is_about_people(phrases: &[Phrase], just_described: usize) -> bool {
    let mut rest = phrases.iter().filter(|phrase| !matches!(phrase, Phrase::Place(_) | Phrase::Comma | Phrase::And));
    match rest.next() {
        Some(Phrase::With) => true,
        Some(Phrase::Stands) => {
            !phrases.first().is_some_and(is_place) || !matches!(rest.next(), Some(Phrase::Thing(_) | Phrase::Stranger))
        }
        Some(Phrase::Thing(noun)) if noun.description.noun.is_empty() => match noun.article {
            Article::They => just_described < 2,
            Article::Another | Article::Other => just_described == 0,
            _ => false,
        },
        _ => false,
    }
}
