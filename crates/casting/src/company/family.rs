//! Finds who is related to whom, and which roles are one person at different ages.

use std::collections::BTreeSet;

use footlights_library::Library;
use footlights_library::people::plain_words;
use footlights_world::{Portrait, name_key};

use super::age;
use super::sketch::clauses;

const YOUNGER: [&str; 3] = ["young", "younger", "little"];
const AGE_WORDS: [&str; 5] = ["age", "at", "years", "teen", "child"];

/// The names that tie a role to others.
#[derive(Clone, Default)]
pub(super) struct Ties {
    /// The words by which others may speak of the role.
    pub known_as: Vec<String>,
    /// Its surname, and the names of its blood relations.
    pub kin: Vec<String>,
}

impl Ties {
    /// Whether two roles are of one family.
    pub fn joins(&self, other: &Self) -> bool {
        let names = |one: &Self, other: &Self| one.kin.iter().any(|name| other.known_as.contains(name));
        self.kin.iter().any(|name| other.kin.contains(name)) || names(self, other) || names(other, self)
    }
}

pub(super) fn ties(portrait: &Portrait, library: &Library) -> Ties {
    let is_name = |word: &String| {
        let describes = library.epithet.values().any(|epithet| epithet.words.has(word));
        word.len() > 2 && word != "the" && !describes && library.folk_called(word).is_none()
    };
    let own = library.own_words(&portrait.name);
    let mut ties = Ties { known_as: own.iter().filter(|word| is_name(word)).cloned().collect(), kin: Vec::new() };
    for text in [&portrait.name].into_iter().chain(&portrait.phrases) {
        for clause in clauses(text) {
            ties.kin.extend(relation(&clause, library));
        }
        // A cast list may give the whole of a name that the cues shorten.
        let name = library.own_words(text.split([',', '(']).next().unwrap_or_default());
        let is_own = name.len() <= 3 && name.iter().any(|word| ties.known_as.contains(word));
        if let [.., _, surname] = &name[..]
            && is_own
            && is_name(surname)
            && library.given(surname).is_none()
        {
            ties.kin.push(surname.clone());
        }
    }
    ties
}

/// Whose relation a clause speaks of: "Tom's mother", "elder sister of Tom".
fn relation(clause: &[String], library: &Library) -> Option<String> {
    let at = clause.iter().position(|word| library.folk_called(word).is_some_and(|folk| folk.kin))?;
    let owner = clause[..at].iter().rev().find_map(|word| word.strip_suffix("'s"));
    let named_after = match &clause[at + 1..] {
        [link, .., name] if link == "of" || link == "to" => Some(name.as_str()),
        _ => None,
    };
    owner.or(named_after).map(str::to_owned)
}

/// What "ANNA", "YOUNG ANNA", "ANNA (9)" and "ANNA (AGE 9)" have in common. "OLD GREY" and "YOUNG GREY" are two
/// people, unless the play has a plain "GREY" too: `billed` has the keys of all its names.
pub(super) fn identity(name: &str, billed: &BTreeSet<String>, library: &Library) -> String {
    let tells_age = |word: &str| {
        let epithet = library.epithet.values().find(|epithet| epithet.words.has(word));
        epithet.is_some_and(|epithet| epithet.age.is_some()) || YOUNGER.contains(&word) || AGE_WORDS.contains(&word)
    };
    let words = plain_words(name);
    // "GUARD (2)" is another guard.
    let is_bracketed_age = |clause: Vec<String>| age::stated(&clause, library).is_some_and(|[years, _]| years > 4.0);
    let has_age = words.iter().any(|word| tells_age(word)) || clauses(name).skip(1).any(is_bracketed_age);
    let is_figure = |word: &str| word.starts_with(|letter: char| letter.is_ascii_digit());
    let rest: Vec<_> = words.iter().map(String::as_str).filter(|word| !tells_age(word) && !is_figure(word)).collect();
    let key = name_key(&rest.concat());
    // An OLD MAN is not the MAN grown old.
    let is_billed = billed.contains(&key) && rest.iter().any(|word| library.folk_called(word).is_none());
    let is_given = rest.first().is_some_and(|first| library.is_given_name(first));
    if has_age && (is_given || is_billed) { key } else { name_key(&words.concat()) }
}

pub(super) fn is_younger_self(name: &str) -> bool {
    plain_words(name).first().is_some_and(|word| YOUNGER.contains(&word.as_str()))
}
