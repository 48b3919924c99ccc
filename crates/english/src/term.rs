//! Groups the tokens of a sentence into terms: names, set phrases and single words, each with its entry.

use std::ops::{Range, RangeInclusive};

use footlights_library::words::{Class, Relation};
use footlights_world::Area;

use crate::cast::{Cast, RoleId};
use crate::lexicon::{Entry, Lexicon};
use crate::morphology::{self, Form};
use crate::stranger::stranger;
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
    /// A noun phrase for several people, with the role that stands for them.
    Group(RoleId),
    /// Not in the cast, but known for a person by a title or a given name.
    Newcomer,
    /// Only written as a name is.
    Unknown,
}

/// A word that names an area and is nothing else, whose entry will do for any other such.
const ANY_AREA: &str = "upstage";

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
        self.entry.is_any(classes)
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
        self.entry.plural || self.is_group() || (self.is_unknown() && self.form() == Some(Form::Present))
    }

    pub fn is_group(&self) -> bool {
        matches!(self.name, Some(Name::Group(_)))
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

    /// The role that it names, with the title that it gives them.
    pub fn styling(&self) -> Option<(RoleId, &str)> {
        Some((self.role()?, self.word.split_once(' ')?.0))
    }

    pub fn role(&self) -> Option<RoleId> {
        if let Some(Name::Role(role)) = self.name { Some(role) } else { None }
    }
}

pub(crate) fn terms<'l>(tokens: &[Token], lexicon: &'l Lexicon<'l>, cast: &Cast) -> Vec<Term<'l>> {
    terms_by(tokens, lexicon, |at| cast.named_by(&tokens[at..]))
}

/// The same, given the role whose name starts at each token, with the name's length.
pub(crate) fn terms_by<'l>(
    tokens: &[Token],
    lexicon: &'l Lexicon<'l>,
    mut named_at: impl FnMut(usize) -> Option<(RoleId, usize)>,
) -> Vec<Term<'l>> {
    let mut terms: Vec<Term> = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let rest = &tokens[at..];
        let phrase = phrase_length(rest, terms.last(), lexicon);
        let role = named_at(at).map(|(role, length)| (Name::Role(role), length));
        let follows_article = terms.last().is_some_and(|term| term.is(Class::Determiner));
        // "The Canon" is more likely someone in the cast by another name than someone new.
        let is_known_already = terms.last().is_some_and(|term| term.is(Class::Definite));
        let is_name = |&(name, length): &(Name, usize)| {
            length >= phrase
                && match name {
                    Name::Role(_) | Name::Group(_) => true,
                    Name::Newcomer => !is_known_already || length > 1,
                    Name::Unknown => !follows_article,
                }
        };
        let is_unknown = phrase == 1 && role.is_none() && !lexicon.entry(&rest[0].word).is_known();
        let fused = is_unknown.then(|| fused_area(&rest[0].word, lexicon)).flatten();
        let name = role.or_else(|| stranger(rest, terms.last(), lexicon)).filter(|it| fused.is_none() && is_name(it));
        let length = name.map_or(phrase, |(_, length)| length);

        let word = joined(&rest[..length]);
        let entry = lexicon.entry(if name.is_some() { "" } else { fused.map_or(&word, |_| ANY_AREA) });
        // "US" is upstage, but "us" is not.
        let area = entry.area().filter(|_| !entry.is(Class::Outsider) || rest[0].shape == Shape::AllCapitals);
        let area = fused.or(area);
        let is_a_role = |offset| named_at(at + length + offset).is_some();
        let length =
            length + role.and(name).and_then(|_| style_length(&rest[length..], is_a_role, lexicon)).unwrap_or(0);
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

pub(crate) fn joined(tokens: &[Token]) -> String {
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

/// How many of the tokens after a name give its style, which is nobody else: ", King of Shadows", "the Duke of York".
fn style_length(tokens: &[Token], mut is_a_role: impl FnMut(usize) -> bool, lexicon: &Lexicon) -> Option<usize> {
    let past = |at: usize, word: &str| at + usize::from(tokens.get(at).is_some_and(|token| token.word == word));
    let title = past(usize::from(tokens.first()?.shape == Shape::Comma), "the");
    let [own, of] = tokens.get(title..)?.first_chunk()?;
    let realm = past(title + 2, "the");
    let end = realm + tokens[realm..].iter().take_while(|token| token.shape.is_capitalised()).count();
    let is_style =
        title > 0 && own.shape.is_capitalised() && lexicon.entry(&own.word).is(Class::Title) && of.word == "of";
    (is_style && end > realm && !(0..end).any(&mut is_a_role)).then_some(end)
}

/// The part of the stage that words run together name: "centerright", "downstageleft".
fn fused_area(word: &str, lexicon: &Lexicon) -> Option<Area> {
    /// Shorter words for areas, such as "op" and "us", turn up inside any word.
    const PART_LENGTHS: RangeInclusive<usize> = 4..=11;
    const MOST_PARTS: usize = 3;
    let (mut area, mut rest) = (Area::default(), word);
    for parts in 1..=MOST_PARTS {
        let part_of = |length| Some((lexicon.entry(rest.get(..length)?).as_a(Class::Area)?, length));
        let (part, length) = PART_LENGTHS.rev().chain(rest.starts_with("up").then_some(2)).find_map(part_of)?;
        // "Centre right" is halfway to the right.
        area.across = area.across.zip(part.across).map(|(a, b)| (a + b) / 2.0).or(area.across).or(part.across);
        area.up = area.up.or(part.up);
        rest = rest[length..].trim_start_matches('-');
        rest = rest.strip_prefix("stage").unwrap_or(rest);
        if rest.is_empty() {
            return (parts > 1).then_some(area);
        }
    }
    None
}
