//! Matches the entries of a cast list with the people who speak.

use std::cmp::Reverse;

use unicode_normalization::UnicodeNormalization;

use super::roles::Speaker;
use crate::{MAX_ROLES, Role, Span, Text, name};

/// Words that show an entry to be a kind of person or a group, and not a name.
const NOT_NAMES: &[&str] =
    &["a", "an", "the", "and", "his", "her", "their", "two", "three", "four", "other", "several", "various", "etc"];

/// How many words of a name or its description are compared.
const COMPARED_WORDS: usize = 6;

/// The ways in which a cue may refer to an entry, the surest first.
const MATCHES: [fn(&[String], &Entry) -> bool; 5] = [
    |cue, entry| cue == entry.name,
    |cue, entry| cue.iter().all(|word| entry.name.contains(word)),
    |cue, entry| cue == entry.description,
    |cue, entry| abbreviates(cue, &entry.name),
    |cue, entry| entry.description.ends_with(cue) && entry.description.len() == cue.len() + 1,
];

struct Entry<'a> {
    text: &'a Text,
    printed_name: &'a str,
    name: Vec<String>,
    description: Vec<String>,
}

/// The speakers, then anyone else whom the list names. Fails at the entry that passes [`MAX_ROLES`].
pub fn bill(speakers: &[Speaker], cast_list: &[Text]) -> Result<Vec<Role>, Span> {
    if let Some(entry) = cast_list.get(MAX_ROLES) {
        return Err(entry.span());
    }
    let mut entries: Vec<Entry> = cast_list.iter().map(Entry::new).collect();
    let mut roles: Vec<Role> =
        speakers.iter().map(|speaker| Role { name: speaker.name.clone(), billing: None }).collect();

    // MISS FINCH chooses before FINCH, who would otherwise take her entry.
    let mut unbilled: Vec<_> = roles.iter_mut().map(|role| (folded(&role.name), role)).collect();
    unbilled.sort_by_key(|(cue, _)| Reverse(cue.len()));
    for matches in MATCHES {
        for (cue, role) in unbilled.iter_mut().filter(|(cue, role)| role.billing.is_none() && !cue.is_empty()) {
            let found = entries.iter().position(|entry| matches(cue, entry));
            role.billing = found.map(|index| entries.remove(index).text.clone());
        }
    }

    for entry in entries.iter().filter(|entry| entry.is_a_name()) {
        let name = entry.printed_name.to_uppercase();
        if roles.iter().any(|role| role.name == name) {
            continue;
        }
        if roles.len() == MAX_ROLES {
            return Err(entry.text.span());
        }
        roles.push(Role { name, billing: Some(entry.text.clone()) });
    }
    Ok(roles)
}

impl<'a> Entry<'a> {
    fn new(text: &'a Text) -> Self {
        let entry = text.as_str();
        let dividers = [",", "(", "[", ":", ";", "—", "–", "--", " - ", ".."];
        let (name, description) =
            entry.split_at(dividers.iter().filter_map(|mark| entry.find(mark)).min().unwrap_or(entry.len()));
        let printed_name = name.trim_end_matches([' ', '.', '*']);
        Self { text, printed_name, name: folded(name), description: folded(description) }
    }

    fn is_a_name(&self) -> bool {
        let mut words = name::words(self.printed_name);
        (1..COMPARED_WORDS).contains(&words.clone().count())
            && self.printed_name.len() <= name::LONGEST
            && words.all(|word| word.starts_with(char::is_uppercase) && !name::is_one_of(word, NOT_NAMES))
    }
}

/// The words in capitals, without accents or articles.
fn folded(text: &str) -> Vec<String> {
    let words = name::words(text).filter(|word| !name::is_one_of(word, &["a", "an", "the"]));
    words.take(COMPARED_WORDS).map(|word| name::key(&word.nfd().take(name::LONGEST).collect::<String>())).collect()
}

/// Whether the cue is the start of the name or of its last words: `LA FL` for La Flèche.
fn abbreviates(cue: &[String], name: &[String]) -> bool {
    let starts = |words: &[String]| words.iter().zip(cue).all(|(word, short)| word.starts_with(short));
    cue.iter().any(|short| short.len() > 1) && name.windows(cue.len()).any(starts)
}
