//! Nouns with their articles, adjectives and owners, and lists of them.

use footlights_library::words::{Class, Relation};

use super::{Parser, is_name};
use crate::morphology::Form;
use crate::syntax::NounPhrase;
use crate::term::{Term, Usage};
use crate::token::{APOSTROPHE_S, Shape};

/// Where in its clause a noun phrase is, which tells whether a verb can follow it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Position {
    Subject,
    Object,
}

const PRONOUNS: [Class; 8] = {
    use Class::*;
    [SubjectPronoun, ObjectPronoun, ThingPronoun, Reflexive, Reciprocal, Everyone, Others, Outsider]
};
/// How many times "of" is followed from one noun to the next.
const DEEPEST_OF: usize = 3;

impl<'t> Parser<'t> {
    /// One noun phrase, or a list: "Ada, Ben and the maid".
    pub(super) fn noun_phrases(&mut self, position: Position) -> Option<Vec<NounPhrase<'t>>> {
        let mut first = self.noun_phrase(position)?;
        if first.head.is(Class::Everyone) && self.peek().is_some_and(|term| term.is(Class::Except)) {
            self.at += 1;
            first.except = self.noun_phrase(position).map(|first| self.list_from(first, position)).unwrap_or_default();
        }
        let list = self.list_from(first, position);
        // The "both" of "Ada and Ben both smile" adds nothing.
        if position == Position::Subject && list.len() > 1 && self.ahead(1).starts_finite_verb(true) {
            self.skip(|term| term.is(Class::Determiner) && term.is_any(&[Class::Everyone, Class::SubjectPronoun]));
        }
        Some(list)
    }

    fn list_from(&mut self, first: NounPhrase<'t>, position: Position) -> Vec<NounPhrase<'t>> {
        let of_names = is_name(first.head);
        let mut list = vec![first];
        // Commas alone make a list of names, but one of things needs its "and".
        let (mut settled, mut after) = (1, *self);
        loop {
            let has_comma = after.skip(|term| term.shape == Shape::Comma);
            let has_and = after.skip(|term| term.is(Class::And));
            let next = (has_comma || has_and).then(|| after.list_item(position, has_comma)).flatten();
            let Some(next) = next.filter(|next| is_name(next.head) == of_names || !has_comma) else { break };
            list.push(next);
            if has_and || of_names {
                (settled, *self) = (list.len(), after);
            }
        }
        list.truncate(settled);
        list
    }

    /// The next noun phrase, unless a new clause starts here.
    fn list_item(&mut self, position: Position, after_comma: bool) -> Option<NounPhrase<'t>> {
        let term = self.peek()?;
        let ends_here = self.ahead(1).peek().is_none_or(|next| next.shape.is_punctuation());
        // The "watch" of "and watch him" is no thing.
        let is_bare = term.form() == Some(Form::Base) && !self.ahead(1).starts_object();
        let is_plain_noun = term.entry.is_thing() && (ends_here || is_bare);
        let is_verb = term.form().is_some() && !is_plain_noun;
        let is_adjective = term.is_any(&[Class::Quality, Class::Degree, Class::Area]);
        let has_own_verb = (position == Position::Object || after_comma) && self.starts_subject();
        let continues_subject = position == Position::Subject && is_name(term) && self.is_last_of_subjects();
        if is_verb || is_adjective || (has_own_verb && !continues_subject) {
            return None;
        }
        self.noun_phrase(position)
    }

    /// Whether the names that come next, with those before, share a plural verb.
    fn is_last_of_subjects(&self) -> bool {
        let mut after = *self;
        after.noun_phrase(Position::Subject).is_some() && (after.skip_partner() || after.starts_finite_verb(true))
    }

    pub(super) fn noun_phrase(&mut self, position: Position) -> Option<NounPhrase<'t>> {
        let mut after = *self;
        let phrase = after.with_of(position, DEEPEST_OF)?;
        *self = after;
        Some(phrase)
    }

    fn with_of(&mut self, position: Position, depth: usize) -> Option<NounPhrase<'t>> {
        let mut phrase = self.pronoun().or_else(|| self.owned_noun(position))?;
        let mut after = self.ahead(1);
        if depth > 0
            && self.peek().is_some_and(|term| term.relation() == Some(Relation::Of))
            && let Some(of) = after.with_of(position, depth - 1)
        {
            phrase.range.end = of.range.end;
            phrase.of = Some(Box::new(of));
            *self = after;
        }
        Some(phrase)
    }

    fn pronoun(&mut self) -> Option<NounPhrase<'t>> {
        let term = self.peek().filter(|term| term.is_any(&PRONOUNS))?;
        let can_lead_noun = (term.is_any(&[Class::Possessive, Class::Determiner]) || term.word.contains(' '))
            && term.usage != Usage::Alone;
        let is_noun = |next: &Term| {
            let is_verb = next.form().is_some() && next.entry.noun.is_none() && !next.is_unknown();
            let is_plural_verb =
                term.is_any(&[Class::Everyone, Class::SubjectPronoun]) && next.form() == Some(Form::Base);
            let is_subject =
                term.is(Class::Everyone) && !term.is(Class::Determiner) && next.form() == Some(Form::Present);
            (next.is_content() || next.is(Class::Body)) && !is_verb && !is_plural_verb && !is_subject
        };
        // "All the books", "both his hands", "some more tea".
        let leads_article = term.is(Class::Determiner)
            && term.is_any(&[Class::Everyone, Class::SubjectPronoun])
            && self.ahead(1).peek().is_some_and(|next| next.is_any(&[Class::Determiner, Class::Possessive]));
        let mut after = self.ahead(1);
        after.skip(|next| next.is(Class::Filler) && term.is(Class::Determiner));
        if leads_article || (can_lead_noun && after.peek().is_some_and(is_noun)) {
            return None;
        }
        self.at += 1;
        // The second word of "they both" adds nothing, and nor does the end of "each other's hands".
        if term.is(Class::SubjectPronoun) {
            self.skip(|next| next.is(Class::SubjectPronoun) && next.is(Class::Determiner));
        } else if term.is(Class::Reciprocal) && self.skip(|next| next.word == APOSTROPHE_S) {
            self.skip(|next| next.is(Class::Body));
        }
        Some(NounPhrase::of_one(term))
    }

    /// A noun with its article and its chain of owners: "the old man's daughter's hat".
    fn owned_noun(&mut self, position: Position) -> Option<NounPhrase<'t>> {
        let first = self.peek()?;
        let mut has_article = false;
        while self.skip(|term| term.is(Class::Determiner) || (term.word.contains(' ') && term.is_any(&PRONOUNS))) {
            has_article = true;
        }
        let mut owner = self.peek().filter(|term| term.is(Class::Possessive)).map(NounPhrase::of_one);
        self.at += usize::from(owner.is_some());
        loop {
            let mut phrase = self.noun(position, has_article || owner.is_some())?;
            phrase.range.start = first.range.start;
            phrase.owner = owner.map(Box::new);
            if !self.is_possessive_s() {
                return Some(phrase);
            }
            self.at += 1;
            owner = Some(phrase);
        }
    }

    /// Tells "Ada's hat" from "Ada's sitting".
    fn is_possessive_s(&self) -> bool {
        let is_noun = |term: &Term| {
            let is_predicate = matches!(term.form(), Some(Form::Gerund | Form::Past)) || term.is(Class::Quality);
            term.entry.noun.is_some() || (term.is_content() && !is_predicate)
        };
        // An adjective needs its noun: "Ada's red hat", but "the chair's red".
        let mut rest = self.terms.iter().skip(self.at + 1);
        self.peek().is_some_and(|term| term.word == APOSTROPHE_S)
            && rest.find(|term| !is_adjective(term)).is_some_and(is_noun)
    }

    /// Adjectives and nouns, of which the last is the head, and any area after them.
    fn noun(&mut self, position: Position, has_article: bool) -> Option<NounPhrase<'t>> {
        let mut words: Vec<&Term> = Vec::new();
        let is_introduced = has_article || self.follows_preposition();
        while let Some(term) = self.peek().filter(|_| self.extends(words.last().copied(), position, has_article)) {
            words.push(term);
            self.at += 1;
            if is_introduced && term.entry.noun.is_none() && !is_name(term) && self.joins_adjectives() {
                self.at += 1;
            }
        }
        let head = words.pop()?;
        let area = words.iter().find_map(|word| word.area);
        let mut phrase = NounPhrase { modifiers: words, area, ..NounPhrase::of_one(head) };
        let is_place = |term: &&Term| term.area.is_some() && !term.is(Class::Particle) && term.entry.noun.is_none();
        // "The chair R. of the table" and "the chair left by Ben" are in no area.
        let has_own_noun = self.ahead(1).peek().is_some_and(|next| next.word == "of" || next.word == "by");
        let can_be_placed = (head.entry.is_thing() || head.is(Class::Place)) && !has_own_noun;
        if let Some(place) = self.peek().filter(is_place).filter(|_| can_be_placed) {
            (phrase.area, phrase.range.end) = (place.area, place.range.end);
            self.at += 1;
        }
        Some(phrase)
    }

    /// Whether the next term is the comma of "a low, soft voice", or the "and" of "a low and soft voice".
    fn joins_adjectives(&self) -> bool {
        let [joint, adjective, next, ..] = &self.terms[self.at..] else { return false };
        let is_verb = matches!(adjective.form(), Some(Form::Present | Form::Gerund)) && !adjective.is(Class::Quality);
        let is_plain = |term: &Term| term.is_content() && !is_name(term);
        let goes_on = is_plain(next) || (next.shape == Shape::Comma && self.ahead(3).peek().is_some_and(is_plain));
        (joint.shape == Shape::Comma || joint.is(Class::And))
            && is_plain(adjective)
            && !is_verb
            && !adjective.entry.is_thing()
            && goes_on
    }

    fn follows_preposition(&self) -> bool {
        self.terms[..self.at].last().is_some_and(|term| term.is(Class::Preposition))
    }

    /// Whether the next term belongs to the noun phrase whose last word so far is `last`.
    fn extends(&self, last: Option<&Term>, position: Position, has_article: bool) -> bool {
        let Some(term) = self.peek() else { return false };
        if matches!(term.usage, Usage::Noun | Usage::Verb) {
            return term.usage == Usage::Noun && !last.is_some_and(is_name);
        }
        let next = self.ahead(1).peek();
        let leads_noun =
            next.is_some_and(|next| next.is_content() && (next.form().is_none() || next.entry.noun.is_some()));
        // "The opposite side" and "an almost empty glass"; but nothing in "a sigh of relief" is a modifier.
        let is_first_modifier = last.is_none() && term.is_any(&[Class::Preposition, Class::Not]) && term.word != "of";
        // "With feeling", "a burst of firing".
        let is_verbal_noun = last.is_none() && self.follows_preposition() && !self.ahead(1).starts_object();
        let Some(last) = last.filter(|last| !is_adjective(last)) else {
            let is_modifier = term.is_any(&[Class::Particle, Class::Filler]) || term.is_adverb() || is_first_modifier;
            let is_noun = term.entry.noun.is_some() || term.area.is_some() || (term.is(Class::Not) && !leads_noun);
            return match term.form() {
                _ if !term.is_content() => {
                    (has_article && is_modifier && leads_noun) || (is_noun && (has_article || term.area.is_some()))
                }
                Some(Form::Gerund) if is_verbal_noun => true,
                Some(Form::Gerund | Form::Past) => has_article || leads_noun || is_noun,
                _ => true,
            };
        };
        if is_name(last) || !term.is_content() || (term.area.is_some() && !leads_noun) {
            return false;
        }
        let is_complete = last.entry.noun.is_some();
        if is_complete && last.is(Class::Person) && term.form() == Some(Form::Present) && position == Position::Subject
        {
            return false;
        }
        match term.form() {
            _ if is_name(term) => !is_complete || last.is(Class::Person) || last.is(Class::Title),
            None => !is_complete || !term.is_any(&[Class::Quality, Class::Degree]),
            Some(Form::Gerund | Form::Past) => !is_complete && (leads_noun || term.is(Class::Cue)),
            // "Makes her husband stand", "lets her head sink".
            Some(Form::Base) if last.is_any(&[Class::Person, Class::Body]) && !last.entry.is_thing() => false,
            Some(_) if position == Position::Object => !is_complete || term.entry.noun.is_some(),
            Some(Form::Base) => !last.is_plural() && !last.is(Class::Person),
            Some(Form::Present) => next.is_some_and(|next| next.is_any(&[Class::Be, Class::Have])),
        }
    }
}

fn is_adjective(term: &Term) -> bool {
    term.entry.noun.is_none() && (term.is_any(&[Class::Quality, Class::Colour, Class::Degree]) || term.is_adverb())
}
