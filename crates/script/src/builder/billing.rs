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

/// A leading part has at least so many speeches, and a tenth of them all.
const LEAD_SPEECHES: usize = 10;

/// The ways in which a cue may refer to an entry, the surest first.
const MATCHES: [fn(&[String], &Entry) -> bool; 6] = [
    |cue, entry| cue == entry.name,
    |cue, entry| cue.iter().all(|word| entry.capitalised.contains(word)),
    |cue, entry| cue == entry.description,
    |cue, entry| abbreviates(cue, &entry.name),
    |cue, entry| entry.description.strip_prefix(cue).is_some_and(|rest| rest.first().is_some_and(|word| word == "OF")),
    |cue, entry| [&entry.name, &entry.description].iter().any(|words| words.get(1..) == Some(cue)),
];

struct Entry<'a> {
    text: &'a Text,
    printed_name: &'a str,
    name: Vec<String>,
    /// The words of the name that are not mere description, as "the late king" is in "Ghost of the late king".
    capitalised: Vec<String>,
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
    let mut unbilled: Vec<_> = roles.iter_mut().map(|role| (folded(name::words(&role.name)), role)).collect();
    unbilled.sort_by_key(|(cue, _)| Reverse(cue.len()));
    for matches in MATCHES {
        for (cue, role) in unbilled.iter_mut().filter(|(cue, role)| role.billing.is_none() && !cue.is_empty()) {
            let found = entries.iter().position(|entry| matches(cue, entry));
            role.billing = found.map(|index| entries.remove(index).text.clone());
        }
    }

    entries.retain(Entry::is_a_name);
    if let ([entry], Some(lead)) = (&entries[..], only_unbilled_lead(speakers, &roles)) {
        roles[lead].billing = Some(entry.text.clone());
        entries.clear();
    }
    for entry in &entries {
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

/// No cast list leaves out a leading part, so one name left over is theirs: the list's Margaret is the cues' PEG.
fn only_unbilled_lead(speakers: &[Speaker], roles: &[Role]) -> Option<usize> {
    let speeches: usize = speakers.iter().map(|speaker| speaker.speeches).sum();
    let is_lead = |speaker: &Speaker| speaker.speeches >= LEAD_SPEECHES.max(speeches / 10);
    let mut leads = (0..speakers.len()).filter(|&index| roles[index].billing.is_none() && is_lead(&speakers[index]));
    leads.next().filter(|_| leads.next().is_none())
}

impl<'a> Entry<'a> {
    fn new(text: &'a Text) -> Self {
        let entry = text.as_str();
        let dividers = [",", "(", "[", ":", ";", "—", "–", "--", " - ", ".."];
        let (name, description) =
            entry.split_at(dividers.iter().filter_map(|mark| entry.find(mark)).min().unwrap_or(entry.len()));
        let printed_name = name.trim_end_matches([' ', '.', '*']);
        let capitalised = folded(name::words(name).filter(|word| !word.starts_with(char::is_lowercase)));
        Self {
            text,
            printed_name,
            name: folded(name::words(name)),
            capitalised,
            description: folded(name::words(description)),
        }
    }

    fn is_a_name(&self) -> bool {
        let mut words = name::words(self.printed_name);
        (1..COMPARED_WORDS).contains(&words.clone().count())
            && self.printed_name.len() <= name::LONGEST
            && words.all(|word| word.starts_with(char::is_uppercase) && !name::is_one_of(word, NOT_NAMES))
    }
}

/// The words in capitals, without accents or articles.
fn folded<'a>(words: impl Iterator<Item = &'a str>) -> Vec<String> {
    let words = words.filter(|word| !name::is_one_of(word, &["a", "an", "the"]));
    words.take(COMPARED_WORDS).map(|word| name::key(&word.nfd().take(name::LONGEST).collect::<String>())).collect()
}

/// Whether the cue is the start of the name or of its last words: `LA FL` for La Flèche.
fn abbreviates(cue: &[String], name: &[String]) -> bool {
    let starts = |words: &[String]| words.iter().zip(cue).all(|(word, short)| word.starts_with(short));
    cue.iter().any(|short| short.len() > 1) && name.windows(cue.len()).any(starts)
}
