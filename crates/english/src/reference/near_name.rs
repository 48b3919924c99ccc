//! Takes a name that is not quite one in the cast for the likeliest that is: GUARD for GUARD2, ALGERNN for ALGERNON.

use footlights_library::words::Class;
use footlights_script::{Diagnostic, Form, Text};

use super::MOST_CANDIDATES;
use crate::advice::nearest;
use crate::cast::RoleId;
use crate::morphology;
use crate::scene::Reader;
use crate::term::{Name, Term};
use crate::token::Shape;

/// One wrong letter in a shorter name makes someone else's too often for it to be acted on.
const SHORTEST_MISPRINT: usize = 6;

impl Reader<'_> {
    pub(crate) fn settle_names<'t>(&mut self, mut terms: Vec<Term<'t>>, text: &Text) -> Vec<Term<'t>> {
        let mut last_named = None;
        if self.script.form == Form::Play {
            self.pass_over_allusions(&mut terms);
        }
        for term in &mut terms {
            let role = match term.name {
                // Which servant enters is settled by who speaks next.
                Some(Name::Role(role)) if !self.discourse.has_entrance => self.fellow_meant(role, term, last_named),
                Some(Name::Unknown) if self.script.form == Form::Play => self.misprinted(term, text),
                Some(Name::Newcomer) if self.script.form == Form::Play => self.cast.also_called(&term.word),
                _ => None,
            };
            term.name = role.map(Name::Role).or(term.name);
            last_named = term.role().or(last_named);
        }
        terms
    }

    /// A play's directions are in the present tense, so a new name in the past is of nobody who is there: "She was
    /// brought up on Milton." Nor is one that says what make a thing is: "in Shirley chintz".
    fn pass_over_allusions(&self, terms: &mut [Term]) {
        let is_past = |term: &Term| matches!(term.entry.verb, Some((_, morphology::Form::Past)));
        let is_told = |term: &Term| ["was", "were"].contains(&term.word.as_str());
        for at in 0..terms.len() {
            let has_object = terms.get(at + 2).is_some_and(|next| next.is(Class::Determiner));
            let has_done = has_object && (is_past(&terms[at + 1]) || terms[at + 1].word.ends_with("ed"));
            let is_noun = |next: &Term| {
                next.shape == Shape::Lower
                    && next.is_content()
                    && next.form().is_none()
                    && (next.is_unknown() || next.entry.is_thing())
            };
            let is_make = at > 0
                && terms[at - 1].is_any(&[Class::Definite, Class::Preposition])
                && terms.get(at + 1).is_some_and(is_noun);
            let is_new = terms[at].name == Some(Name::Newcomer) && terms[at].shape == Shape::Capital;
            if is_new
                && (has_done || is_make || terms[..at].iter().any(is_told))
                && self.cast.also_called(&terms[at].word).is_none()
            {
                terms[at].name = None;
            }
        }
    }

    /// Which of several alike is meant by their noun without its number: the one on stage who is most in mind.
    fn fellow_meant(&self, role: RoleId, term: &Term, last_named: Option<RoleId>) -> Option<RoleId> {
        if !self.cast.is_numbered(role) || term.word != self.cast.head_noun(role) {
            return None;
        }
        let fellows = self.cast.fellows_of(role);
        let mut in_mind = last_named.into_iter().chain(self.others(&[]));
        in_mind.find(|other| fellows.contains(other) && self.presence.is_on(*other))
    }

    fn misprinted(&mut self, term: &Term, text: &Text) -> Option<RoleId> {
        let is_name = term.word.len() >= SHORTEST_MISPRINT && !self.lexicon.entry(&term.word).is(Class::Person);
        let names = self.cast.speaking.iter().take(MOST_CANDIDATES).map(|&role| self.cast.name(role));
        let name = nearest(&term.word, names).filter(|_| is_name && !term.word.ends_with('s'))?;
        let message = format!("nobody in the cast is called {}", &text.as_str()[term.range.clone()]);
        let warning = Diagnostic::warning(text.span_of(term.range.clone()), message);
        self.reading.diagnostics.push(warning.with_hint(format!("it is taken for {name}")));
        self.cast.person(name)
    }
}
