//! Reads a sentence of the writer's as far as a storyteller needs to: what shape it has, whom it names, and what in it
//! belongs only to a script.

use std::ops::Range;

use footlights_library::people::{Gender, plain_words};
use footlights_library::words::Class;
use footlights_world::PersonId;

use super::naming::{Case, Roll};
use crate::lexicon::{Entry, Lexicon};
use crate::morphology::{Form, apparent_form, looks_like_adverb};
use crate::token::{APOSTROPHE_S, Shape, Token, tokenize};
use crate::wording::proper;

#[derive(Debug, Clone, Default)]
pub(super) struct Written {
    /// Without its final stop.
    pub pieces: Vec<Piece>,
    /// The marks that end it.
    pub stop: String,
    pub build: Build,
    /// Its words in lower case, but for the names of people.
    pub words: Vec<String>,
    /// Of the "he" or "she" that it opens with, which is its first piece.
    pub opening_pronoun: Option<Gender>,
    /// It speaks of the stage or the camera, or is all in capitals.
    pub is_technical: bool,
    /// It ended by sending someone to a part of the stage, which has been cut.
    pub is_aimless: bool,
    /// Bytes of its passage.
    pub range: Range<usize>,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Piece {
    Words(String),
    Person(PersonId, Case),
    /// A noun, with the "the" before it.
    Thing(String),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Build {
    /// "Ada sits down."
    Sentence,
    /// "Sits down."
    Predicate,
    /// "Enter Ada."
    Summons,
    /// "Sitting down", "sadly", "A pause."
    #[default]
    Fragment,
}

/// Those of a passage, in order.
pub(super) fn sentences(text: &str, roll: &Roll, lexicon: &Lexicon) -> Vec<Written> {
    let tokens = tokenize(text, lexicon);
    // A sentence goes on after "..." if the next word has no capital.
    let runs = tokens.chunk_by(|before, after| {
        let trails_off = after.shape == Shape::Lower && text[..before.range.end].ends_with("..");
        before.shape != Shape::Stop || after.shape == Shape::Stop || trails_off
    });
    runs.filter_map(|tokens| Reader { text, tokens, roll, lexicon }.read()).collect()
}

impl Written {
    pub fn people(&self) -> impl Iterator<Item = PersonId> {
        self.pieces.iter().filter_map(|piece| if let &Piece::Person(who, _) = piece { Some(who) } else { None })
    }

    /// Whom it opens with.
    pub fn subject(&self) -> Option<PersonId> {
        if let Some(&Piece::Person(who, _)) = self.pieces.first() { Some(who) } else { None }
    }

    /// Whom it describes, if it is like "Ada is a tall woman".
    pub fn portrays(&self) -> Option<PersonId> {
        let is_kind =
            matches!(&self.words[..], [verb, article, ..] if verb == "is" && ["a", "an"].contains(&&**article));
        self.subject().filter(|_| is_kind)
    }

    /// Whether it has any of the phrases in a list of the library's.
    pub fn has_any(&self, list: &str, lexicon: &Lexicon) -> bool {
        let mut phrases = lexicon.library.narration_word.get(list).into_iter().flat_map(|list| list.iter());
        phrases.any(|phrase| {
            let length = phrase.split(' ').count();
            self.words.windows(length).any(|run| run.iter().map(String::as_str).eq(phrase.split(' ')))
        })
    }

    /// Takes the capital from its first word, which is to follow others.
    pub fn lower(&mut self, roll: &Roll) {
        if let Some(Piece::Words(words)) = self.pieces.first_mut()
            && plain_words(words).first().is_some_and(|first| !roll.proper.contains(first) && first != "i")
        {
            *words = words.chars().take(1).flat_map(char::to_lowercase).chain(words.chars().skip(1)).collect();
        }
    }
}

struct Reader<'a, 'l> {
    text: &'a str,
    tokens: &'a [Token],
    roll: &'a Roll,
    lexicon: &'a Lexicon<'l>,
}

impl<'a, 'l> Reader<'a, 'l> {
    fn read(&self) -> Option<Written> {
        let first = self.tokens.iter().position(|token| !token.shape.is_punctuation())?;
        let mut last = self.tokens.iter().rposition(|token| !token.shape.is_punctuation())?;
        let is_closing = |token: &Token| matches!(&self.text[token.range.clone()], ")" | "]");
        last += self.tokens[last + 1..].iter().take_while(|&token| is_closing(token)).count();
        let end = self.tokens[self.tokens.len() - 1].range.end;
        let mut written = Written {
            stop: self.text[self.tokens[last].range.end..end].trim().to_owned(),
            range: self.tokens[0].range.start..end,
            ..Written::default()
        };
        let body = Reader { tokens: &self.tokens[first..=last], ..*self };
        body.divide(&mut written);
        written.build = body.build(&written);
        let is_shouted = |token: &Token| !self.text[token.range.clone()].contains(char::is_lowercase);
        let has_case = self.text[written.range.clone()].contains(char::is_uppercase);
        written.is_technical |=
            has_case && body.tokens.iter().all(is_shouted) || written.has_any("technical", self.lexicon);
        (!written.pieces.is_empty()).then_some(written)
    }

    fn entry(&self, at: usize) -> &'a Entry<'l> {
        self.lexicon.entry(self.word(at))
    }

    fn word(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| &token.word)
    }

    fn divide(&self, written: &mut Written) {
        let (mut at, mut copied) = (0, self.tokens[0].range.start);
        let mut words = String::new();
        while let Some(token) = self.tokens.get(at) {
            let gap = &self.text[copied.min(token.range.start)..token.range.start];
            let gap = if written.pieces.is_empty() && words.is_empty() { "" } else { gap };
            let length = if let Some(length) = self.stage_position(at) {
                words.truncate(words.trim_end_matches([',', ' ']).len());
                written.is_aimless = at + length == self.tokens.len() && self.is_finite(at.saturating_sub(1));
                // Nothing is left of "Ada is at stage right".
                written.is_technical |= written.is_aimless && self.entry(at.saturating_sub(1)).is(Class::Be);
                // Nor is the comma needed in "a bench upstage, and a tree".
                let is_comma = self.tokens.get(at + length).is_some_and(|next| next.shape == Shape::Comma);
                length + usize::from(is_comma && self.word(at + length + 1) == "and")
            } else if let Some((length, piece)) = self.person(at).or_else(|| self.thing(at)) {
                words.push_str(gap);
                written.pieces.extend((!words.is_empty()).then(|| Piece::Words(std::mem::take(&mut words))));
                if matches!(piece, Piece::Thing(_)) {
                    written.words.extend((at..at + length).map(|at| self.word(at).to_owned()));
                }
                written.pieces.push(piece);
                length
            } else {
                words.extend([gap, &self.spelt(at)]);
                written.words.extend((!token.word.is_empty()).then(|| token.word.clone()));
                let pronoun = self.entry(at).as_a(Class::SubjectPronoun).and_then(|it| it.gender);
                if at == 0 && pronoun.is_some() && self.word(1) != "and" && !self.word(1).starts_with('\'') {
                    written.opening_pronoun = pronoun;
                    written.pieces.push(Piece::Words(std::mem::take(&mut words)));
                }
                1
            };
            at += length;
            copied = self.tokens[at - 1].range.end;
        }
        written.pieces.extend((!words.is_empty()).then_some(Piece::Words(words)));
    }

    /// How many tokens there are in "up L.C." or "to stage right", if such a thing starts here.
    fn stage_position(&self, at: usize) -> Option<usize> {
        let is_initials = |at: usize| {
            self.tokens.get(at).is_some_and(|it| it.shape == Shape::AllCapitals && it.word.len() <= 3)
                && self.entry(at).is(Class::Area)
                && !["us", "up"].contains(&self.word(at))
        };
        let leads = |at: usize| ["to", "at", "up", "down", "from", "towards"].contains(&self.word(at));
        let lead = (at..at + 2).take_while(|&at| leads(at)).count();
        let initials = (at + lead..).take_while(|&at| is_initials(at)).count();
        // "Back" and "left" mean other things too, unless the stage is named with them.
        let is_staged = |at: usize| ["stage", "upstage", "downstage"].contains(&self.word(at));
        let area = |from: usize| (from..).take_while(|&at| is_staged(at) || self.entry(at).is(Class::Area)).count();
        if [self.word(at), self.word(at + 1)] == ["in", "the"] && is_staged(at + 2) {
            return Some(2 + area(at + 2) + usize::from(self.word(at + 2 + area(at + 2)) == "corner"));
        }
        let words = area(at + lead);
        let is_area = at > 0 && self.word(at - 1) != "the" && (at + lead..at + lead + words).any(is_staged);
        let is_wing = at > 0 && self.word(at - 1) == "off" && at + words == self.tokens.len();
        let length = if is_area || is_wing { words } else { initials };
        (length > 0).then_some(lead + length)
    }

    /// A token as prose would print it. A script puts names, and much else, in capitals.
    fn spelt(&self, at: usize) -> String {
        let (token, entry) = (&self.tokens[at], self.entry(at));
        let text = &self.text[token.range.clone()];
        if token.word == APOSTROPHE_S {
            return text.to_lowercase();
        } else if token.shape != Shape::AllCapitals || token.word.len() < 2 {
            return text.to_owned();
        }
        let is_name = |word: &str| self.roll.proper.contains(word);
        let is_by_name = is_name(self.word(at + 1)) || at > 0 && is_name(self.word(at - 1));
        let is_given = || !entry.is_known() && (is_by_name || self.lexicon.library.is_given_name(&token.word));
        match () {
            _ if is_name(&token.word) || is_given() || entry.is(Class::Title) && is_by_name => proper(text),
            // It is likelier to be initials than a word.
            _ if token.word.len() <= 3 && !entry.is_known() && !token.word.contains(['a', 'e', 'o', 'u']) => {
                text.to_owned()
            }
            _ => text.to_lowercase(),
        }
    }

    fn person(&self, start: usize) -> Option<(usize, Piece)> {
        let first = start + usize::from(self.word(start) == "the");
        let plain = |at: usize| plain_words(self.word(at)).concat();
        let spells = |words: &[String]| words.iter().enumerate().all(|(at, word)| plain(first + at) == *word);
        let (words, who) = self.roll.people.get(&plain(first))?.iter().find(|(words, _)| spells(words))?;
        let (has_article, mut end) = (self.roll.names[who.0].starts_with("the "), first + words.len());
        let is_capitalised = |at: usize| self.tokens.get(at).is_some_and(|token| token.shape.is_capitalised());
        let before = start.checked_sub(1).map(|at| (at, self.entry(at)));
        // "Miss Ada Grey", "poor Ada" and "a soldier" are left as they are.
        let is_modified = before.is_some_and(|(at, entry)| {
            let is_link = self.word(at).is_empty() || entry.verb.is_some() || entry.adverb || is_function_word(entry);
            !is_link || entry.is(Class::Determiner) || entry.is(Class::Title) || entry.is(Class::Possessive)
        });
        let is_named = if first > start { has_article } else { is_capitalised(first) };
        if !is_named || is_modified && first == start || is_capitalised(end) && !self.entry(end).is_known() {
            return None;
        }
        let is_joined = [self.word(end), before.map_or("", |(at, _)| self.word(at))].contains(&"and");
        let is_explained =
            self.tokens.get(end).is_some_and(|it| it.shape == Shape::Comma) || self.entry(end).is(Class::Who);
        let is_governed = before.is_some_and(|(_, entry)| {
            entry.as_a(Class::Preposition).is_some_and(|it| it.relation.is_some())
                || entry.is(Class::Particle)
                || entry.verb.is_some() && !entry.is(Class::Be)
        });
        let case = match () {
            _ if self.word(end) == APOSTROPHE_S && self.entry(end + 1).noun.is_some() => {
                end += 1;
                Case::Possessive
            }
            _ if is_joined || is_explained || self.word(end) == APOSTROPHE_S => Case::Name,
            _ if self.is_finite(end + usize::from(self.entry(end).adverb)) => Case::Subject,
            _ if is_governed && start > 0 => Case::Object,
            _ => Case::Name,
        };
        Some((end - start, Piece::Person(*who, case)))
    }

    fn thing(&self, at: usize) -> Option<(usize, Piece)> {
        const LONGEST: usize = 3;
        let noun = |length| (at + 1..=at + length).map(|at| self.word(at)).collect::<Vec<_>>().join(" ");
        let length =
            (1..=LONGEST).rev().filter(|_| self.word(at) == "the").find(|&it| self.roll.things.contains(&noun(it)))?;
        // In "the table lamp" and "the door of the shed" there is more to the name.
        let next = at + length + 1;
        let is_whole = self.word(next).is_empty() || is_function_word(self.entry(next)) && self.word(next) != "of";
        is_whole.then(|| (length + 1, Piece::Thing(noun(length))))
    }

    /// Whether a word is a verb that one person could be the subject of.
    fn is_finite(&self, at: usize) -> bool {
        let (word, entry) = (self.word(at), self.entry(at));
        let is_auxiliary = entry.is_any(&[Class::Be, Class::Have, Class::Do]);
        let is_present = match entry.verb {
            Some((_, form)) => form == Form::Present,
            None => !entry.is_known() && apparent_form(word) == Some(Form::Present),
        };
        is_present || is_auxiliary && !word.ends_with("ing") && word != APOSTROPHE_S
    }

    fn build(&self, written: &Written) -> Build {
        let is_adverb = |&at: &usize| {
            let entry = self.entry(at);
            let is_light = entry.adverb || entry.is(Class::Then) || entry.is(Class::Filler) && self.word(at) != "there";
            is_light || looks_like_adverb(self.word(at)) || self.tokens[at].shape == Shape::Comma
        };
        let head = (0..self.tokens.len()).take_while(is_adverb).count();
        let entry = self.entry(head);
        let names_first = written.subject().is_some() || self.roll.proper.contains(self.word(head));
        let is_summons = entry.is(Class::Summons) && entry.verb.is_none_or(|(_, form)| form == Form::Base);
        // In "Lights fade" and "Steps are heard" the first word is no verb.
        let next = self.entry(head + 1);
        let is_bare =
            next.verb.is_some_and(|(_, form)| form == Form::Base) && next.noun.is_none() && !is_function_word(next);
        let is_noun = entry.noun.is_some() && (is_bare || next.is(Class::Be) || self.word(head + 1) == "of")
            || entry.is(Class::Cue) && entry.verb.is_none();
        let is_subject = entry.is_any(&[Class::SubjectPronoun, Class::Everyone]);
        // "With his hands" has no verb, though "hands" can be one.
        let is_determined = |at: usize| {
            let before = self.entry(at - 1);
            before.is(Class::Determiner) || before.is(Class::Possessive) || before.is(Class::Preposition)
        };
        let is_phrase = entry.is(Class::Preposition)
            || entry.verb.is_some() && entry.noun.is_none()
            || self.word(head).ends_with("ing");
        let has_clause =
            |at: usize| self.tokens[at - 1].shape == Shape::Comma && self.entry(at).is(Class::SubjectPronoun);
        let has_verb = || {
            (head + 1..self.tokens.len())
                .any(|at| if is_phrase { has_clause(at) } else { self.is_finite(at) && !is_determined(at) })
        };
        match () {
            _ if is_summons && !names_first => Build::Summons,
            _ if self.is_finite(head) && !names_first && !is_noun => Build::Predicate,
            _ if is_subject || (names_first || is_noun) && self.tokens.len() > 1 || has_verb() => Build::Sentence,
            _ => Build::Fragment,
        }
    }
}

/// Whether a word only links others.
fn is_function_word(entry: &Entry) -> bool {
    use Class::*;
    entry.is_any(&[Preposition, Particle, And, Then, While, When, Remark, Be, Filler])
}
