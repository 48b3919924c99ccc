//! What a spoken line comes to, apart from who says it and when.
//!
//! This is most of the work of reading a play, and few lines change from one draft to the next. So a [`Repertoire`] can
//! keep it. What the cast's names had to do with it is noted, and asked again, so it makes no difference to a reading.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use footlights_library::words::Class;
use footlights_world::{Prompted, Word};

use crate::cast::{Cast, RoleId};
use crate::lexicon::Lexicon;
use crate::prosody::time_words;
use crate::term::{Term, terms_by};
use crate::token::{Token, tokenize};

/// Room for "my most dear".
const MOST_ENDEARMENTS: usize = 3;
/// Whoever troubles to say that they are of age has not been so for long.
const COMING_OF_AGE: u32 = 21;

pub(crate) struct Recital {
    pub words: Vec<Word>,
    pub promptings: Vec<Prompted>,
    pub calls: Vec<Calling>,
    /// Each word for a thing in the library, with its singular.
    pub things: Vec<(String, String)>,
    /// The titles that it puts before people's names.
    pub stylings: Vec<(RoleId, String)>,
    /// What the speaker says their age is, as a phrase for casting.
    pub own_age: Option<String>,
    /// It has a "mamma" or a "daddy".
    pub calls_on_parent: bool,
    tokens: Vec<Token>,
    /// The tokens at which a name was looked for, with the role and the length of any that was found.
    namings: Vec<(usize, Option<(RoleId, usize)>)>,
}

/// A name or a title that someone is called by.
pub(crate) struct Calling {
    pub word: String,
    pub is_name: bool,
    pub role: Option<RoleId>,
}

/// The lines of the script that is being read, and of the one before.
#[derive(Default)]
pub(crate) struct Repertoire(Mutex<[HashMap<String, Arc<Recital>>; 2]>);

impl Recital {
    pub fn of(line: &str, lexicon: &Lexicon, cast: &Cast) -> Arc<Self> {
        let Some(repertoire) = &lexicon.repertoire else { return Self::new(line, lexicon, cast).into() };
        let [now, before] = &mut *repertoire.lines();
        let known = before.remove_entry(line).filter(|(_, recital)| recital.holds_for(cast));
        let (line, recital) = known.unwrap_or_else(|| (line.to_owned(), Self::new(line, lexicon, cast).into()));
        now.insert(line, recital.clone());
        recital
    }

    fn new(line: &str, lexicon: &Lexicon, cast: &Cast) -> Self {
        let (tokens, words, mut namings) = (tokenize(line, lexicon), time_words(line, lexicon), Vec::new());
        let terms = terms_by(&tokens, lexicon, |at| {
            let named = cast.named_by(&tokens[at..]);
            namings.push((at, named));
            named
        });
        let calling =
            |term: &Term| Calling { word: term.word.clone(), is_name: term.name.is_some(), role: term.role() };
        let things = terms.iter().filter(|term| term.entry.kind.is_some());
        Self {
            promptings: lexicon.promptings.find(&words, lexicon),
            calls: (0..terms.len()).filter(|&at| is_vocative(&terms, at)).map(|at| calling(&terms[at])).collect(),
            things: things.map(|term| (term.word.clone(), term.noun().to_owned())).collect(),
            stylings: terms.iter().filter_map(Term::styling).map(|(role, title)| (role, title.to_owned())).collect(),
            own_age: (0..tokens.len()).find_map(|at| own_age(&tokens, at, lexicon)),
            calls_on_parent: tokens.windows(3).any(|it| is_childs_call(it, lexicon)),
            words,
            tokens,
            namings,
        }
    }

    fn holds_for(&self, cast: &Cast) -> bool {
        self.namings.iter().all(|&(at, named)| cast.named_by(&self.tokens[at..]) == named)
    }
}

impl Repertoire {
    /// Forgets the lines that the last script did not have.
    pub fn turn_over(&self) {
        let [now, before] = &mut *self.lines();
        *before = std::mem::take(now);
    }

    fn lines(&self) -> MutexGuard<'_, [HashMap<String, Arc<Recital>>; 2]> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Whether three tokens are a child's word for a parent, set off by punctuation.
fn is_childs_call(tokens: &[Token], lexicon: &Lexicon) -> bool {
    matches!(tokens, [before, word, after] if before.shape.is_punctuation() && after.shape.is_punctuation()
        && lexicon.library.signposts("childs-calls").any(|call| call == word.word))
}

/// The age in "I am only eighteen" or "I'm a man of forty", if that starts at `at`.
fn own_age(tokens: &[Token], at: usize, lexicon: &Lexicon) -> Option<String> {
    let rest = match &tokens[at..] {
        [i, rest @ ..] if i.word == "i'm" => rest,
        [i, am, rest @ ..] if i.word == "i" && am.word == "am" => rest,
        _ => return None,
    };
    let library = lexicon.library;
    let is_among = |token: &Token, list: &str| library.signposts(list).any(|word| word == token.word);
    if tokens[..at].last().is_some_and(|before| is_among(before, "not-yet")) {
        return None;
    }
    let rest = match &rest[rest.iter().take_while(|token| is_among(token, "roughly-aged")).count()..] {
        [a, noun, of, rest @ ..] if a.word == "a" && of.word == "of" && library.folk_called(&noun.word).is_some() => {
            rest
        }
        [of, age, ..] if of.word == "of" && age.word == "age" => return Some(format!("aged {COMING_OF_AGE}")),
        rest => rest,
    };
    let (number, after) = rest.split_first()?;
    let parts = number.word.split('-').filter(|&part| part != "and");
    let years: u32 = parts
        .map(|part| library.years.get(part).copied().or_else(|| part.parse::<u8>().ok().map(u32::from)))
        .sum::<Option<_>>()?;
    let is_age = match after {
        [years, old, ..] if years.word == "years" => old.word == "old" || old.word == "of",
        _ => years > 12 && after.first().is_none_or(|next| next.shape.is_punctuation()),
    };
    is_age.then(|| format!("aged {years}"))
}

/// Whether the term at `at` is set off by punctuation, as a name is when it is called: "Yes, dear Ada, I do."
fn is_vocative(terms: &[Term], at: usize) -> bool {
    let mut lead = terms[..at].iter().rev().take(MOST_ENDEARMENTS + 1).take_while(|term| !term.shape.is_punctuation());
    (terms[at].name.is_some() || terms[at].is_any(&[Class::Honorific, Class::Title, Class::Person]))
        && terms.get(at + 1).is_none_or(|next| next.shape.is_punctuation())
        && lead.all(|term| term.is(Class::Endearment))
}
