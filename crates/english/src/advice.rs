//! Tells the writer why a clause was not understood, and what would be.

use std::ops::Range;

use footlights_library::words::Class;
use footlights_script::{Diagnostic, Text};

use crate::meaning::Statement;
use crate::scene::Reader;
use crate::syntax::{Aspect, Link};
use crate::term::Name;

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
            let near = nearest(&verb.term.word, self.lexicon.verb_forms());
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
}

/// The first of `known` that is one slip of the pen away from `word`.
fn nearest<'k>(word: &str, mut known: impl Iterator<Item = &'k str>) -> Option<&'k str> {
    let initial = word.bytes().next().filter(|_| word.len() >= SHORTEST_MISSPELLING)?;
    known.find(|other| {
        let could_be = other.len().abs_diff(word.len()) <= 1
            && other.as_bytes().first().is_some_and(|first| first.eq_ignore_ascii_case(&initial));
        could_be && strsim::osa_distance(word, &other.to_lowercase()) == 1
    })
}
