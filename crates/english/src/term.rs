//! Groups the tokens of a sentence into terms: names, set phrases and single words, each with its entry.

use std::ops::Range;

use footlights_library::words::{Class, Relation};
use footlights_world::Area;

use crate::cast::{Cast, LONGEST_NAME, RoleId};
use crate::lexicon::{Entry, Lexicon};
use crate::morphology::{self, Form};
use crate::token::{APOSTROPHE_S, Shape, Token};

#[derive(Debug, Clone)]
pub(crate) struct Term<'l> {
    /// Bytes of the text.
    pub range: Range<usize>,
    /// In lower case.
    pub word: String,
    pub shape: Shape,
    /// Empty for a name.
    pub entry: &'l Entry<'l>,
    pub name: Option<Name>,
    pub area: Option<Area>,
    pub usage: Usage,
}

/// How a word that could play several parts is to be taken, in one reading of its sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Usage {
    /// As its neighbours suggest.
    Likeliest,
    Noun,
    Verb,
    /// With no noun after it: "in" as a particle, or "her" as an object.
    Alone,
    /// A verb whose object comes after the next verb: "opens and reads the letter".
    Sharing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Name {
    Role(RoleId),
    /// Not in the cast, but known for a person by a title or a given name.
    Newcomer,
    /// Only written as a name is.
    Unknown,
}

const FUNCTION_WORDS: [Class; 25] = {
    use Class::*;
    [
        Determiner,
        Possessive,
        SubjectPronoun,
        ObjectPronoun,
        ThingPronoun,
        Reflexive,
        Reciprocal,
        Everyone,
        Others,
        Outsider,
        Preposition,
        Particle,
        And,
        Then,
        While,
        Meanwhile,
        When,
        After,
        Before,
        Who,
        Which,
        Remark,
        Be,
        Have,
        Do,
    ]
};

impl Term<'_> {
    pub fn is(&self, class: Class) -> bool {
        self.entry.is(class)
    }

    pub fn is_any(&self, classes: &[Class]) -> bool {
        classes.iter().any(|&class| self.is(class))
    }

    /// Its form, if it is a verb or is an unknown word that ends as one does.
    pub fn form(&self) -> Option<Form> {
        // "Left-handed" and "good-looking" only look like participles.
        let is_compound = self.word.contains('-') && !self.word.starts_with("re-");
        let apparent = || morphology::apparent_form(&self.word).filter(|_| self.is_unknown() && !is_compound);
        self.entry.verb.map(|(_, form)| form).or_else(apparent).filter(|_| self.usage != Usage::Noun)
    }

    pub fn is_unknown(&self) -> bool {
        !self.entry.is_known() && self.name.is_none()
    }

    pub fn is_adverb(&self) -> bool {
        self.entry.adverb || (self.is_unknown() && morphology::looks_like_adverb(&self.word))
    }

    /// Whether it could be a noun, or an adjective before one.
    pub fn is_content(&self) -> bool {
        let is_other = self.is_any(&FUNCTION_WORDS) || self.is_any(&[Class::Not, Class::Filler]) || self.is_adverb();
        !is_other && !self.shape.is_punctuation()
    }

    pub fn is_plural(&self) -> bool {
        self.entry.plural || (self.is_unknown() && self.form() == Some(Form::Present))
    }

    /// Its singular, taking it for a noun.
    pub fn noun(&self) -> &str {
        self.entry.noun.unwrap_or_else(|| morphology::apparent_singular(&self.word))
    }

    pub fn relation(&self) -> Option<Relation> {
        // "R. of the table" is beside it, and "upstage of the table" behind.
        let of_area = || {
            self.area.map(|area| match (area.across, area.up) {
                (None, Some(up)) if up > 0.0 => Relation::Behind,
                (None, Some(_)) => Relation::InFrontOf,
                _ => Relation::Beside,
            })
        };
        self.entry.as_a(Class::Preposition).or(self.entry.as_a(Class::Held)).map_or_else(of_area, |word| word.relation)
    }

    pub fn role(&self) -> Option<RoleId> {
        if let Some(Name::Role(role)) = self.name { Some(role) } else { None }
    }
}

pub(crate) fn terms<'l>(tokens: &[Token], lexicon: &'l Lexicon<'l>, cast: &Cast) -> Vec<Term<'l>> {
    let mut terms: Vec<Term> = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let rest = &tokens[at..];
        let phrase = phrase_length(rest, terms.last(), lexicon);
        let role = cast.named_by(rest).map(|(role, length)| (Name::Role(role), length));
        let follows_article = terms.last().is_some_and(|term| term.is(Class::Determiner));
        // "The Canon" is more likely someone in the cast by another name than someone new.
        let is_known_already = terms.last().is_some_and(|term| term.is(Class::Definite));
        let is_name = |&(name, length): &(Name, usize)| {
            length >= phrase
                && match name {
                    Name::Role(_) => true,
                    Name::Newcomer => !is_known_already || length > 1,
                    Name::Unknown => !follows_article,
                }
        };
        let name = role.or_else(|| stranger(rest, at == 0, lexicon)).filter(is_name);
        let length = name.map_or(phrase, |(_, length)| length);

        let word = joined(&rest[..length]);
        let entry = lexicon.entry(if name.is_some() { "" } else { &word });
        // "US" is upstage, but "us" is not.
        let area =
            entry.as_a(Class::Area).filter(|_| !entry.is(Class::Outsider) || rest[0].shape == Shape::AllCapitals);
        let area = area.map(|area| Area { across: area.across, up: area.up });
        let range = rest[0].range.start..rest[length - 1].range.end;
        let name = name.map(|(name, _)| name);
        let term = Term { range, word, shape: rest[0].shape, entry, name, area, usage: Usage::Likeliest };
        match (terms.last_mut(), area) {
            // "Up" and "left" make one area.
            (Some(last), Some(Area { across: Some(across), up: None })) if is_depth(last) => {
                let area = last.area.map(|depth| Area { across: Some(across), ..depth });
                *last = Term { range: last.range.start..term.range.end, area, ..term };
            }
            _ => terms.push(term),
        }
        at += length;
    }
    terms
}

fn is_depth(term: &Term) -> bool {
    term.area.is_some_and(|area| area.across.is_none())
}

fn joined(tokens: &[Token]) -> String {
    tokens.iter().map(|token| token.word.as_str()).collect::<Vec<_>>().join(" ")
}

/// How many of `tokens` make up the phrase that they start with; 1 for a word on its own.
fn phrase_length(tokens: &[Token], before: Option<&Term>, lexicon: &Lexicon) -> usize {
    let longest = lexicon.entry(&tokens[0].word).longest_phrase.min(tokens.len());
    let is_phrase = |&length: &usize| {
        let entry = lexicon.entry(&joined(&tokens[..length]));
        if entry.noun.is_some() {
            // "Ada opens the door" may have been listed as a thing's name, but a verb after a subject is a verb.
            return !before.is_some_and(|term| term.name.is_some() || term.is(Class::SubjectPronoun));
        }
        // Neither "his back to the fire" nor "gets up to leave" has a preposition of two words.
        let follows_article = before.is_some_and(|term| {
            term.is_any(&[Class::Possessive, Class::Determiner])
                && !term.is_any(&[Class::ObjectPronoun, Class::ThingPronoun])
        });
        let next = tokens.get(length).map(|token| lexicon.entry(&token.word));
        let leads_verb = next.is_some_and(|next| matches!(next.verb, Some((_, Form::Base))) && !next.is_thing());
        // Nor has "a moment's thought" a filler.
        let is_owner = entry.is(Class::Filler) && tokens.get(length).is_some_and(|next| next.word == APOSTROPHE_S);
        entry.is_known() && !is_owner && !(entry.is(Class::Preposition) && (follows_article || leads_verb))
    };
    (2..=longest).rev().find(is_phrase).unwrap_or(1)
}

/// The name of someone who is not in the cast, if `tokens` start with one, and how many of them it takes.
fn stranger(tokens: &[Token], opens_sentence: bool, lexicon: &Lexicon) -> Option<(Name, usize)> {
    let entry = |token: &Token| lexicon.entry(&token.word);
    let is_personal = |token: &Token| {
        let entry = entry(token);
        (entry.is(Class::Title) || entry.is(Class::Person)) && !entry.plural
    };
    let is_part = |token: &&Token| token.shape.is_capitalised() && (is_personal(token) || !entry(token).is_known());
    let name = match &tokens[..tokens.iter().take(LONGEST_NAME).take_while(is_part).count()] {
        // A screenplay writes noises in capitals too: "MR FINCH SNORES".
        [name @ .., last]
            if name.len() > 1
                && last.shape == Shape::AllCapitals
                && last.word.ends_with('s')
                && !entry(&name[name.len() - 1]).is_known() =>
        {
            name
        }
        name => name,
    };
    // DR alone is down right.
    let (first, last) = (name.first()?, name.last().filter(|last| !entry(last).is(Class::Area))?);
    let next = tokens.get(name.len()).map(entry);
    let leads_verb = next.is_some_and(|next| matches!(next.verb, Some((_, Form::Present | Form::Past))));

    let has_gender = lexicon.tells_gender(joined(name));
    let is_titled = entry(first).is(Class::Abbreviation) && name.len() > 1;
    // The first word of a sentence has its capital whatever it is.
    let is_marked = !opens_sentence || first.shape == Shape::AllCapitals || leads_verb;
    if is_titled || (has_gender && !is_personal(last)) || (is_marked && (has_gender || entry(last).is(Class::Person))) {
        return Some((Name::Newcomer, name.len()));
    }
    let is_adjective = next.is_some_and(|next| next.is_thing() || next.is(Class::Person)) && !leads_verb;
    let is_shouted = first.shape == Shape::AllCapitals && morphology::apparent_form(&last.word).is_some();
    let is_name = is_marked && !is_adjective && !is_shouted && !morphology::looks_like_adverb(&last.word);
    is_name.then_some((Name::Unknown, name.len()))
}
