//! Chooses the best of several readings of a sentence.
//!
//! Most verbs are nouns as well, and most particles are prepositions. The grammar takes each in its likeliest use. If
//! that leaves a clause with no meaning, its doubtful words are tried in their other uses, one at a time, and a use is
//! kept if more of the sentence can then be acted.

use std::ops::Range;

use footlights_library::words::Class;

use crate::direction::Passage;
use crate::grammar::parse;
use crate::meaning::Meaning;
use crate::morphology::Form;
use crate::scene::Reader;
use crate::subject::Thread;
use crate::syntax::Link;
use crate::term::{Term, Usage};

/// The bound keeps the time for a sentence in proportion to its length.
const MOST_READINGS: usize = 8;

/// How well one reading of a sentence is understood.
#[derive(Default)]
struct Merit {
    /// How many terms are in clauses that can be acted.
    acted: usize,
    /// The bytes of each clause that has no meaning.
    unread: Vec<Range<usize>>,
    /// A group does something in it, or something is done to one that must be seen.
    has_group: bool,
}

impl Merit {
    fn beats(&self, other: &Self) -> bool {
        let unread = |merit: &Self| merit.unread.iter().map(Range::len).sum::<usize>();
        self.acted > other.acted && unread(self) < unread(other)
    }

    fn doubts(&self, term: &Term) -> bool {
        self.unread.iter().any(|clause| clause.contains(&term.range.start))
    }
}

impl Reader<'_> {
    /// The best reading of `grouped`, which are the `plain` terms with names made of the phrases for groups. A play or
    /// a screenplay speaks of many people who are not there, so it is read so only if a group then has a part in it.
    pub(crate) fn best_reading<'t>(
        &mut self,
        plain: Vec<Term<'t>>,
        grouped: Option<Vec<Term<'t>>>,
        passage: &Passage,
    ) -> Vec<Term<'t>> {
        match grouped.map(|terms| self.best_uses(terms, passage)) {
            Some((terms, merit)) if merit.has_group || self.script.form == footlights_script::Form::Prose => terms,
            _ => self.best_uses(plain, passage).0,
        }
    }

    /// `terms`, with each in the use that makes most sense of them all.
    fn best_uses<'t>(&mut self, mut terms: Vec<Term<'t>>, passage: &Passage) -> (Vec<Term<'t>>, Merit) {
        let mut best = self.merit(&terms, passage);
        let doubtful = (0..terms.len()).filter(|&at| best.doubts(&terms[at]));
        let choices: Vec<_> = doubtful.flat_map(|at| other_uses(&terms, at)).take(MOST_READINGS).collect();
        for (at, usage) in choices {
            if !best.doubts(&terms[at]) {
                continue;
            }
            let before = std::mem::replace(&mut terms[at].usage, usage);
            match self.merit(&terms, passage) {
                merit if merit.beats(&best) => best = merit,
                _ => terms[at].usage = before,
            }
        }
        (terms, best)
    }

    /// Reads a sentence on trial: nothing is asked for, and what it speaks of is forgotten.
    fn merit(&mut self, terms: &[Term], passage: &Passage) -> Merit {
        let discourse = self.discourse.clone();
        let clauses = parse(terms);
        let (mut merit, mut thread) = (Merit::default(), Thread::default());
        for (index, clause) in clauses.iter().enumerate() {
            let statement = self.statement(&clauses, index, &mut thread, passage.text.as_str(), passage);
            match self.interpret(&statement) {
                // Almost any reading can be given some meaning by guessing.
                Meaning::Deeds(deeds) if deeds.iter().any(|deed| deed.is_guess) => {}
                Meaning::Deeds(deeds) => {
                    merit.acted += clause.terms.len();
                    merit.has_group |= deeds.iter().any(|deed| self.involves_group(deed));
                }
                Meaning::Event(_) => merit.acted += clause.terms.len(),
                Meaning::Unread => merit.unread.push(clause.range.clone()),
                // Nothing marks "the letter she wrote" as a comment, so that it is one is only a guess.
                Meaning::Unreal if clause.link == Link::Remark && clause.opener.is_none() => {
                    merit.unread.push(clause.range.clone());
                }
                _ => {}
            }
        }
        self.discourse = discourse;
        merit
    }
}

/// The uses that the term at `at` could have where it stands.
fn other_uses(terms: &[Term], at: usize) -> impl Iterator<Item = (usize, Usage)> {
    let term = &terms[at];
    let before = terms[..at].last().filter(|before| !before.shape.is_punctuation());
    let follows = |classes: &[Class]| before.is_some_and(|before| before.is_any(classes));
    let follows_article = follows(&[Class::Determiner, Class::Possessive]) && !follows(&[Class::ObjectPronoun]);
    let follows_subject = follows(&[Class::SubjectPronoun]) || before.is_some_and(|before| before.name.is_some());
    let opens_clause = before.is_none() || follows(&[Class::And, Class::Then]);
    let next = terms.get(at + 1);
    let leads_object = next.is_some_and(|next| next.is_any(&[Class::Determiner, Class::ObjectPronoun]));

    let can_share = term.entry.verb.is_some()
        && next.is_some_and(|next| next.is(Class::And))
        && terms.get(at + 2).is_some_and(|second| second.form() == term.form());
    let can_be_noun = term.form().is_some() && term.is_content() && !follows_subject && !leads_object && !opens_clause;
    let is_inflected = matches!(term.entry.verb, Some((_, Form::Present | Form::Gerund)));
    let can_be_verb = is_inflected && !follows_article && !follows(&[Class::Preposition]);
    let can_stand_alone = (term.is(Class::Particle) && term.is(Class::Preposition))
        || (term.is(Class::Possessive) && term.is(Class::ObjectPronoun));
    let uses = [
        (Usage::Sharing, can_share),
        (Usage::Verb, can_be_verb),
        (Usage::Alone, can_stand_alone),
        (Usage::Noun, can_be_noun),
    ];
    uses.into_iter().filter_map(move |(usage, is_possible)| is_possible.then_some((at, usage)))
}
