//! Matches the entries of a cast list with the people who speak.

use std::cmp::Reverse;

use super::roles::Speaker;
use crate::{Role, Text, name};

/// Words that show an entry to be a kind of person or a group, and not a name.
const NOT_NAMES: &[&str] = &[
    "a", "an", "the", "and", "his", "her", "their", "two", "three", "four", "other", "several", "various", "etc",
    "men", "women",
];

/// The words that lead to someone's other name: "a jester, called Pip".
const NAMINGS: &[&str] =
    &[" named ", " called ", " alias ", " otherwise ", " known as ", " disguised as ", " name of "];

const PEERS: &[&str] = &["duke", "duchess", "earl", "count", "countess", "marquis", "marquess", "king", "prince"];

/// How many words of a name or its description are compared.
const COMPARED_WORDS: usize = 6;

/// A leading part has at least so many speeches, and a tenth of them all.
const LEAD_SPEECHES: usize = 10;

/// The ways in which a cue may refer to an entry, the surest first.
const MATCHES: [fn(&[String], &Entry) -> bool; 10] = [
    |cue, entry| cue == entry.name,
    |cue, entry| cue.iter().all(|word| entry.capitalised.contains(word)),
    |cue, entry| cue == entry.description,
    |cue, entry| matches!((cue, &entry.name[..]), ([mr, cue @ ..], [m, name @ ..]) if mr == "MR" && m == "M" && cue == name),
    // LADY FINCH is the list's "Ada, Countess of Finch".
    |cue, entry| matches!(&entry.description[..], [rank, _, seat] if name::is_one_of(rank, PEERS) && cue.last() == Some(seat)),
    |cue, entry| abbreviates(cue, &entry.name),
    |cue, entry| entry.description.strip_prefix(cue).is_some_and(|rest| rest.first().is_some_and(|word| word == "OF")),
    |cue, entry| [&entry.name, &entry.description].iter().any(|words| words.get(1..) == Some(cue)),
    // The MASTER of the cues is the list's Shipmaster.
    |cue, entry| matches!((cue, &entry.name[..]), ([cue], [name]) if cue.len() > 4 && name.ends_with(cue)),
    // FINCH is the list's "Zeno, otherwise Tom Finch".
    |cue, entry| entry.other_names().any(|other| folded(name::words(&other)).ends_with(cue)),
];

/// One person in a cast list.
pub struct Entry<'a> {
    text: &'a Text,
    printed_name: &'a str,
    name: Vec<String>,
    /// The words of the name that are not mere description, as "the late king" is in "Ghost of the late king".
    capitalised: Vec<String>,
    description: Vec<String>,
}

/// The speakers of one play, then anyone else whom its list names.
pub fn bill(speakers: &[Speaker], mut entries: Vec<Entry>, play: usize) -> Vec<Role> {
    let role = |name: &str, aliases: &[String]| Role {
        name: name.to_owned(),
        cue: name.to_owned(),
        aliases: aliases.to_vec(),
        unison: name::unison(name),
        play,
        billing: None,
    };
    let mut roles: Vec<Role> = speakers.iter().map(|speaker| role(&speaker.name, &speaker.aliases)).collect();

    // MISS FINCH chooses before FINCH, who would otherwise take her entry.
    let mut unbilled: Vec<_> = roles.iter_mut().map(|role| (folded(name::words(&role.name)), role)).collect();
    unbilled.sort_by_key(|(cue, _)| Reverse(cue.len()));
    for matches in MATCHES {
        for (cue, role) in unbilled.iter_mut().filter(|(cue, role)| role.billing.is_none() && !cue.is_empty()) {
            if let Some(index) = entries.iter().position(|entry| role.unison.is_none() && matches(cue, entry)) {
                entries.remove(index).describe(role);
            }
        }
    }

    entries.retain(Entry::is_a_name);
    if let ([entry], Some(lead)) = (&entries[..], only_unbilled_lead(speakers, &roles)) {
        entry.describe(&mut roles[lead]);
        entries.clear();
    }
    for entry in &entries {
        let name = entry.printed_name.to_uppercase();
        if !roles.iter().any(|role| role.name == name || role.aliases.contains(&name)) {
            let mut silent = role(&name, &[]);
            entry.describe(&mut silent);
            roles.push(silent);
        }
    }
    roles
}

/// No cast list leaves out a leading part, so one name left over is theirs: the list's Margaret is the cues' PEG.
fn only_unbilled_lead(speakers: &[Speaker], roles: &[Role]) -> Option<usize> {
    let speeches: usize = speakers.iter().map(|speaker| speaker.speeches).sum();
    let is_lead = |speaker: &Speaker| speaker.speeches >= LEAD_SPEECHES.max(speeches / 10);
    let mut leads = (0..speakers.len()).filter(|&index| roles[index].billing.is_none() && is_lead(&speakers[index]));
    leads.next().filter(|_| leads.next().is_none())
}

impl<'a> Entry<'a> {
    /// The people in one line of the list, which may name several: "Ada and Ben, twins".
    pub fn all_in(text: &'a Text) -> Vec<Self> {
        let entry = text.as_str();
        let dividers = [",", "(", "[", ":", ";", "—", "–", "--", " - ", "..", "}"];
        let (names, description) =
            entry.split_at(dividers.iter().filter_map(|mark| entry.find(mark)).min().unwrap_or(entry.len()));
        let couple =
            names.split_once(" and ").map(|(one, other)| [one, other].map(|name| Self::new(text, name, description)));
        match couple {
            Some(couple) if couple.iter().all(Self::is_a_name) => couple.into(),
            _ => vec![Self::new(text, names, description)],
        }
    }

    /// Whether the name has all of these bare words.
    pub fn has_words(&self, words: &[String]) -> bool {
        words.iter().all(|word| self.capitalised.contains(word))
    }

    pub fn is_named(&self, words: &[String]) -> bool {
        self.name == words
    }

    /// The words of the name as printed, without any that only describe.
    pub fn name_words(&self) -> impl Iterator<Item = &'a str> {
        let is_name = |word: &&str| !word.starts_with(char::is_lowercase) && !name::is_one_of(word, NOT_NAMES);
        name::words(self.printed_name).filter(is_name).take(COMPARED_WORDS)
    }

    /// The names that follow "called", "otherwise" and the like.
    pub fn other_names(&self) -> impl Iterator<Item = String> {
        NAMINGS.iter().filter_map(|naming| self.text.as_str().split_once(naming)).map(|(_, rest)| {
            let name = rest.split([',', ';', '(', ')']).next().unwrap_or_default();
            let words = name::words(name).take(COMPARED_WORDS).take_while(|word| word.starts_with(char::is_uppercase));
            words.collect::<Vec<_>>().join(" ")
        })
    }

    fn describe(&self, role: &mut Role) {
        role.billing = Some(self.text.clone());
        let listed = self.is_a_name().then(|| self.printed_name.to_owned());
        for name in listed.into_iter().chain(self.other_names()).map(|name| name.to_uppercase()) {
            if !name.is_empty() && name != role.cue && !role.aliases.contains(&name) {
                role.aliases.push(name);
            }
        }
    }

    fn new(text: &'a Text, name: &'a str, description: &str) -> Self {
        let printed_name = name.trim_matches([' ', '.', '*', '"', '“', '”']);
        let capitalised = folded(name::words(name).filter(|word| !word.starts_with(char::is_lowercase)));
        Self {
            text,
            printed_name,
            name: folded(name::words(name)),
            capitalised,
            description: folded(
                description
                    .split([',', ';'])
                    .map(name::words)
                    .find(|words| words.clone().next().is_some())
                    .into_iter()
                    .flatten(),
            ),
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
pub fn folded<'a>(words: impl Iterator<Item = &'a str>) -> Vec<String> {
    let words = words.filter(|word| !name::is_one_of(word, &["a", "an", "the"]));
    words.take(COMPARED_WORDS).map(name::bare_key).collect()
}

/// Whether the cue is the start of the name or of its last words: `LA FL` for La Flèche.
fn abbreviates(cue: &[String], name: &[String]) -> bool {
    let starts = |words: &[String]| words.iter().zip(cue).all(|(word, short)| word.starts_with(short));
    cue.iter().any(|short| short.len() > 1) && name.windows(cue.len()).any(starts)
}
