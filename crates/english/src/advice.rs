//! Tells the writer why a clause was not understood, and what would be.

use std::ops::Range;

use footlights_library::words::Class;
use footlights_script::{Diagnostic, Text};

use crate::UnknownWord;
use crate::meaning::Statement;
use crate::scene::Reader;
use crate::syntax::{Aspect, Link};
use crate::term::{Name, Term};
use crate::token::Shape;

/// In a shorter word, one wrong letter makes another word too often for a guess to help.
const SHORTEST_MISSPELLING: usize = 4;
const PLAIN_WORDS: &str = "to have it acted, say who does what, as in \"She crosses to the window and sits.\"";

impl Reader<'_> {
    pub(crate) fn explain(&self, statement: &Statement, text: &Text) -> Diagnostic {
        let clause = statement.clause;
        let words = |range: &Range<usize>| &text.as_str()[range.clone()];
        let note = |range: &Range<usize>, message: String| Diagnostic::note(text.span_of(range.clone()), message);

        let nouns = statement.subject.iter().chain(&statement.arguments).map(|noun| noun.phrase.head);
        for stranger in nouns.filter(|head| head.name == Some(Name::Unknown)) {
            if let Some(name) = nearest(&stranger.word, self.cast.names()) {
                let message = format!("nobody in the cast is called {}", words(&stranger.range));
                return Diagnostic::warning(text.span_of(stranger.range.clone()), message)
                    .with_hint(format!("did you mean {name}?"));
            }
        }
        let Some(verb) = clause.verb.as_ref().filter(|_| clause.link != Link::Remark) else {
            return note(&clause.range, "these words give nobody anything to do".to_owned()).with_hint(PLAIN_WORDS);
        };
        let written = words(&verb.term.range);
        if verb.term.is_unknown() {
            let near = self.nearest_word(verb.term);
            let hint = near.map_or(PLAIN_WORDS.to_owned(), |near| format!("did you mean \"{near}\"?"));
            return note(&verb.term.range, format!("\"{written}\" is not a verb that can be acted")).with_hint(hint);
        }
        if verb.aspect == Aspect::Passive {
            return note(&clause.range, "this is not acted, because it does not say who does it".to_owned())
                .with_hint(PLAIN_WORDS);
        }
        if verb.term.is_any(&[Class::Be, Class::Have]) {
            return note(&clause.range, "this is a description, which cannot be acted".to_owned())
                .with_hint(PLAIN_WORDS);
        }
        if statement.actors.is_empty() {
            let message = "this is not acted, because it is not about anyone in the cast".to_owned();
            let hint = "name someone in the cast, as their cue does";
            return note(&clause.range, message).with_hint(hint);
        }
        note(&clause.range, format!("\"{written}\" cannot be acted in this sense")).with_hint(PLAIN_WORDS)
    }

    /// Those of `terms` that are neither in the vocabulary nor in the cast.
    pub(crate) fn unknown_words<'t>(&self, terms: impl Iterator<Item = &'t Term<'t>>, text: &str) -> Vec<UnknownWord> {
        let is_unknown = |term: &&Term| {
            let is_word = term.shape != Shape::Number && !term.word.is_empty();
            is_word && (term.is_unknown() || term.name == Some(Name::Unknown))
        };
        let report = |term: &Term| UnknownWord {
            word: text[term.range.clone()].to_owned(),
            nearest: self.nearest_word(term).map(str::to_owned),
        };
        terms.filter(is_unknown).map(report).collect()
    }

    /// What `term` may be a misprint of: a name if it is written as one, or else a word of the same form if possible.
    fn nearest_word(&self, term: &Term) -> Option<&str> {
        let word = &term.word;
        let name = term.shape.is_capitalised().then(|| nearest(word, self.cast.names())).flatten();
        let is_alike = |known: &&str| self.lexicon.entry(known).verb.map(|(_, form)| form) == term.form();
        name.or_else(|| nearest(word, self.lexicon.spelt_like(word).filter(is_alike)))
            .or_else(|| nearest(word, self.lexicon.spelt_like(word)))
    }
}

/// The first of `known` that is one slip of the pen away from `word`.
pub(crate) fn nearest<'k>(word: &str, mut known: impl Iterator<Item = &'k str>) -> Option<&'k str> {
    let initial = word.bytes().next().filter(|_| word.len() >= SHORTEST_MISSPELLING)?;
    known.find(|other| {
        let could_be = other.len().abs_diff(word.len()) <= 1
            && other.as_bytes().first().is_some_and(|first| first.eq_ignore_ascii_case(&initial));
        could_be && strsim::osa_distance(word, &other.to_lowercase()) == 1
    })
}
