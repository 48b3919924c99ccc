//! Fits the patterns of a verb to the rest of its clause.

use footlights_library::thing::Thing;
use footlights_library::words::{Class, Relation, Sense, Slot};

use super::Statement;
use crate::lexicon::{Choice, Pattern};
use crate::reference::{Argument, Referent};
use crate::scene::Reader;
use crate::term::Term;

/// A word in a pattern says more than a slot does, and one's own body is meant before another's.
const WORD_SCORE: u32 = 4;
const SLOT_SCORE: u32 = 3;
const LOOSE_SLOT_SCORE: u32 = 2;

pub(crate) struct Fit<'l> {
    pub sense: &'l Sense,
    pub score: u32,
    /// The arguments that the pattern accounts for.
    pub named: Vec<usize>,
    /// Those of them that it has the very word for.
    pub spelt: Vec<usize>,
    /// The particles that it accounts for, by where they stand in the text. What the grammar took for a preposition
    /// may be one, as in "picks up the key".
    pub particles: Vec<usize>,
}

impl Fit<'_> {
    pub fn is_object(&self, argument: &Argument) -> bool {
        argument.preposition.is_none_or(|word| self.particles.contains(&word.range.start))
    }
}

impl<'l> Reader<'l> {
    pub(crate) fn fit(&self, pattern: &Pattern<'l>, statement: &Statement) -> Option<Fit<'l>> {
        let mut fit =
            Fit { sense: pattern.sense, score: 0, named: Vec::new(), spelt: Vec::new(), particles: Vec::new() };
        let mut steps = &pattern.steps[..];
        while let [step, rest @ ..] = steps {
            steps = rest;
            match rest {
                _ if !self.is_link(step) => self.fit_noun(&mut fit, None, step, statement)?,
                [noun, rest @ ..] if !self.is_link(noun) => {
                    self.fit_noun(&mut fit, Some(step), noun, statement)?;
                    steps = rest;
                }
                _ => self.fit_particle(&mut fit, step, statement)?,
            }
        }
        Some(fit)
    }

    /// Whether a step is for a particle or a preposition, and not for a noun.
    fn is_link(&self, step: &[Choice]) -> bool {
        let Some(Choice::Word(word)) = step.first() else { return false };
        let entry = self.lexicon.entry(word);
        entry.is(Class::Particle) || entry.is(Class::Preposition)
    }

    fn fit_noun(&self, fit: &mut Fit, link: Option<&[Choice]>, noun: &[Choice], statement: &Statement) -> Option<()> {
        let is_feeling = |word: &Term| word.entry.feeling().is_some();
        let wants_feeling = noun.contains(&Choice::Slot(Slot::Feeling));
        let is_meant = |word: &Term| (wants_feeling && is_feeling(word) && !word.is_adverb()) || is_any_of(word, noun);
        // "A step" and "a few steps" add nothing to "advances", but they are all there is to "takes".
        let is_noun =
            |word: &str| self.lexicon.entry(word).noun.is_some_and(|it| noun.contains(&Choice::Word(it.into())));
        let is_filled =
            |term: &Term| term.is(Class::Filler) && term.word.rsplit_once(' ').is_some_and(|(_, last)| is_noun(last));
        if statement.clause.qualities().any(is_meant)
            || (link.is_none() && statement.clause.terms.iter().any(is_filled))
        {
            fit.score += SLOT_SCORE;
            return Some(());
        }
        // "Goes to bed" is an idiom, but "goes to the bed" is not.
        let is_literal = |argument: &Argument| {
            let phrase = argument.phrase;
            fit.sense.action.is_none()
                && !fit.sense.is_for_groups()
                && link.is_some()
                && argument.item().is_some()
                && phrase.range != phrase.head.range
                && noun.iter().all(|choice| matches!(choice, Choice::Word(_)))
        };
        let is_linked = |argument: &Argument| match (link, argument.preposition) {
            (Some(link), Some(preposition)) => is_any_of(preposition, link),
            (link, preposition) => link.is_none() && preposition.is_none(),
        };
        let mut free = statement.arguments.iter().enumerate().filter(|(index, _)| !fit.named.contains(index));
        let (index, score) = free.find_map(|(index, argument)| {
            let scores = noun.iter().filter_map(|choice| self.score(choice, argument, fit.sense));
            Some((index, scores.max().filter(|_| is_linked(argument) && !is_literal(argument))?))
        })?;
        fit.named.push(index);
        fit.spelt.extend((score == WORD_SCORE).then_some(index));
        fit.score += score + link.map_or(0, |_| WORD_SCORE);
        Some(())
    }

    fn fit_particle(&self, fit: &mut Fit, step: &[Choice], statement: &Statement) -> Option<()> {
        fit.score += WORD_SCORE;
        if let Some(particle) = statement.clause.particles().find(|word| is_any_of(word, step)) {
            fit.particles.push(particle.range.start);
            return Some(());
        }
        let (index, first) = statement.arguments.iter().enumerate().find(|(index, _)| !fit.named.contains(index))?;
        match first.preposition {
            // The "back" of "turns his back" is a noun.
            None if is_any_of(first.phrase.head, step) => fit.named.push(index),
            Some(word) if is_any_of(word, step) && fit.sense.object.is_some() => fit.particles.push(word.range.start),
            Some(word) if is_any_of(word, step) && self.is_kind(first, Thing::is_doorway) => {}
            _ => return None,
        }
        Some(())
    }

    fn score(&self, choice: &Choice, argument: &Argument, sense: &Sense) -> Option<u32> {
        let head = argument.phrase.head;
        let slot = match choice {
            Choice::Word(word) => {
                let is_anothers = matches!(argument.referent, Referent::Body { own: false, .. });
                return (head.noun() == word && !is_anothers).then_some(WORD_SCORE);
            }
            Choice::Slot(slot) => *slot,
        };
        let is_particular = slot == Slot::Theirs && !sense.parts.is_empty();
        if is_particular && !sense.parts.iter().any(|part| part == head.noun()) {
            return None;
        }
        let fits = match (slot, &argument.referent) {
            (Slot::Someone, Referent::People(_) | Referent::EachOther)
            | (Slot::Oneself, Referent::Oneself)
            | (Slot::Place, Referent::Place) => true,
            (Slot::Body, Referent::Body { own, .. }) => *own,
            // Between two women, "her hand" is likelier the other's, and "her knee" one's own.
            (Slot::Theirs, Referent::Body { own, other }) => other.is_some() && (!own || head.is(Class::Touched)),
            (Slot::Theirs, Referent::EachOther) => true,
            (Slot::Anything, Referent::Thing(_) | Referent::Other) => true,
            (Slot::Something, Referent::Thing(item)) => self.is_solid(item),
            (Slot::Furniture, Referent::Thing(item)) => item.is_fixed,
            (Slot::Seat, _) => self.is_kind(argument, Thing::has_seats),
            (Slot::Doorway, _) => self.is_kind(argument, Thing::is_doorway),
            (Slot::Clothing, _) => head.is(Class::Clothing),
            (Slot::Somewhere, referent) => self.is_somewhere(argument) && *referent != Referent::Place,
            _ => false,
        };
        let is_loose = matches!(slot, Slot::Theirs | Slot::Something | Slot::Somewhere | Slot::Anything);
        fits.then_some(if is_loose && !is_particular { LOOSE_SLOT_SCORE } else { SLOT_SCORE })
    }
}

/// "Over to" and "back to" will do for "to".
fn is_any_of(term: &Term, choices: &[Choice]) -> bool {
    let last = term.word.rsplit(' ').next().filter(|_| term.relation() == Some(Relation::To));
    choices.iter().any(|choice| matches!(choice, Choice::Word(word) if *word == term.word || Some(&**word) == last))
}
