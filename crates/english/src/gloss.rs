//! Notes what the words of a direction were taken for, so that an editor can show it. Nothing is decided from this.

use std::ops::Range;

use footlights_library::words::Class;
use footlights_script::{Span, Text};

use crate::meaning::{Meaning, Statement};
use crate::reference::{Argument, Referent};
use crate::scene::Reader;
use crate::syntax::Complement;
use crate::token::Token;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Gloss {
    pub span: Span,
    pub taken_for: Glossed,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Glossed {
    Sentence,
    /// A name or a pronoun, with the name of its role unless it is for several.
    People(Option<String>),
    /// A verb that asks for something, or its particle.
    Action,
    /// A thing or a place.
    Thing,
}

impl Reader<'_> {
    pub(crate) fn gloss_sentence(&mut self, tokens: &[Token], text: &Text) {
        if let Some((first, last)) = tokens.first().zip(tokens.last()) {
            self.gloss(first.range.start..last.range.end, Glossed::Sentence, text);
        }
    }

    /// For a sentence that only describes the set, and so is not parsed.
    pub(crate) fn gloss_scenery(&mut self, tokens: &[Token], text: &Text) {
        for token in tokens {
            if self.lexicon.entry(&token.word).is_thing() {
                self.gloss(token.range.clone(), Glossed::Thing, text);
            }
        }
    }

    pub(crate) fn gloss_clause(&mut self, statement: &Statement, meaning: &Meaning, text: &Text) {
        let is_acted = matches!(meaning, Meaning::Deeds(_) | Meaning::Event(_));
        for noun in statement.subject.iter().chain(&statement.arguments) {
            if let Some(taken_for) = self.taken_for(noun, is_acted) {
                self.gloss(noun.phrase.head.range.clone(), taken_for, text);
            }
        }
        if !is_acted {
            return;
        }
        let verb = statement.clause.verb.iter().map(|verb| verb.term);
        for term in verb.filter(|term| !term.is_any(&[Class::Be, Class::Have])) {
            self.gloss(term.range.clone(), Glossed::Action, text);
        }
        for complement in &statement.clause.complements {
            match complement {
                Complement::Particle(term) => self.gloss(term.range.clone(), Glossed::Action, text),
                Complement::Area(term) => self.gloss(term.range.clone(), Glossed::Thing, text),
                Complement::Nouns { .. } | Complement::Quality(_) => {}
            }
        }
    }

    fn taken_for(&self, noun: &Argument, is_acted: bool) -> Option<Glossed> {
        match &noun.referent {
            Referent::People(people) => match people[..] {
                [] => None,
                [role] if !role.is_group() => Some(Glossed::People(Some(self.cast.name(role).to_owned()))),
                _ => Some(Glossed::People(None)),
            },
            // Any noun that is not known may be a thing, and is one only if something is done with it.
            Referent::Thing(item) => (item.is_known || is_acted).then_some(Glossed::Thing),
            Referent::Spot(_) | Referent::Place => Some(Glossed::Thing),
            Referent::Oneself | Referent::EachOther | Referent::Body { .. } | Referent::Other => None,
        }
    }

    fn gloss(&mut self, range: Range<usize>, taken_for: Glossed, text: &Text) {
        self.reading.glosses.push(Gloss { span: text.span_of(range), taken_for });
    }
}
