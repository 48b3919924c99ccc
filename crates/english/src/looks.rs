//! Keeps what the directions say of how people look, for those who cast them.

use footlights_library::action::Kind;
use footlights_library::words::Class;
use footlights_script::Form;

use crate::cast::RoleId;
use crate::meaning::{Meaning, Statement, attribute};
use crate::scene::Reader;
use crate::syntax::{Clause, Link, NounPhrase};
use crate::term::Term;
use crate::token::Shape;

impl Reader<'_> {
    /// Keeps what a clause says of how people look: "her tall brother BEN", "ADA, 40", "she wears black".
    pub(crate) fn note_looks(&mut self, statement: &Statement, meaning: &Meaning) {
        let clause = statement.clause;
        for noun in statement.subject.iter().chain(&statement.arguments) {
            let is_adjective = |word: &&&Term| word.shape == Shape::Lower || word.word.contains('-');
            let first = noun.phrase.modifiers.first().filter(is_adjective);
            if let (Some(first), Some(role)) = (first, noun.phrase.head.role()) {
                self.describe(role, &statement.text[first.range.start..noun.phrase.head.range.start]);
            }
        }
        if let Some(noun) = attribute(statement) {
            let owner = statement.actors.first().copied().or_else(|| self.owners(noun.phrase, &[]).1);
            let words: Vec<_> = clause.qualities().chain([noun.phrase.head]).map(|term| &*term.word).collect();
            if let Some(role) = owner {
                self.describe(role, &words.join(" "));
                // Prose has no cast list, so whoever is described is in the scene.
                if self.script.form == Form::Prose {
                    self.presence.discover(role);
                }
            }
        } else if let (Meaning::Portrayal, [role]) = (meaning, &statement.actors[..]) {
            let copula = clause.verb.as_ref().filter(|verb| verb.term.is(Class::Be)).map(|verb| verb.term.range.end);
            let verb = clause.verb.as_ref().map(|verb| verb.term.range.start);
            let phrase = statement.text[copula.or(verb).unwrap_or(clause.range.start)..clause.range.end].trim();
            // The grammar may lose track of whom an aside is about, in a sentence that it could not follow.
            if clause.link != Link::Apposition || !self.cast.introduces_another(*role, phrase) {
                self.describe(*role, phrase);
            }
        }
    }

    /// Casts an animal that is seen to come, go, sit or lie. One that is only heard, or is elsewhere, stays out of it.
    pub(crate) fn welcome_animal(&mut self, phrase: &NounPhrase, clause: &Clause) -> Option<RoleId> {
        self.lexicon.library.animal_called(&phrase.head.word)?;
        let senses = self.lexicon.patterns(clause.verb.as_ref()?.lemma).iter().map(|pattern| pattern.sense);
        let mut kinds = senses.filter_map(|sense| Some(self.lexicon.action_of(sense)?.kind));
        let is_seen = kinds.any(|kind| matches!(kind, Kind::Enter | Kind::Move | Kind::Sit | Kind::Lie));
        let mut words = clause.qualities().chain(clause.particles());
        let is_elsewhere = words.any(|word| word.entry.is_off_stage());
        let role = (is_seen && !is_elsewhere).then(|| self.cast.join(&phrase.head.word))??;
        let words: Vec<_> = phrase.modifiers.iter().chain([&phrase.head]).map(|term| &*term.word).collect();
        self.describe(role, &words.join(" "));
        Some(role)
    }

    pub(crate) fn describe(&mut self, role: RoleId, phrase: &str) {
        if role.is_group() {
            return self.describe_group(role, phrase);
        }
        self.cast.infer_gender(role, phrase);
        // Casting believes the first that is said, but prose is written a sentence at a time, with second thoughts.
        let looks = self.looks.entry(role).or_default();
        looks.insert(if self.script.form == Form::Prose { 0 } else { looks.len() }, phrase.trim().to_owned());
    }
}
