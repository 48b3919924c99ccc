//! Finds the cues that are one person's: abbreviated, titled, misprinted, or changed once a name is known.
//!
//! Casting two people as one does more harm than the reverse, so cues that ever answer each other stay apart.

use super::billing::{Entry, folded};
use super::roles::Speaker;
use super::usage::Usage;
use super::{Draft, abbreviation, misspelling};
use crate::{Diagnostic, Part, Speech, name};

/// Titles that a cue may have or lack and still be the same person's.
const RANKS: &[&str] = &[
    "mr",
    "dr",
    "doctor",
    "sir",
    "judge",
    "captain",
    "capt",
    "major",
    "colonel",
    "col",
    "general",
    "lieutenant",
    "sergeant",
    "inspector",
    "professor",
    "prof",
    "pastor",
    "rev",
    "reverend",
    "canon",
    "senator",
    "aunt",
    "uncle",
    "monsieur",
    "herr",
    "don",
];

/// Words that make a name somebody else's: his wife's, his son's, the next servant's.
const DISTINCTIONS: &[&str] = &[
    "mrs", "miss", "ms", "lady", "madame", "mme", "mlle", "frau", "young", "younger", "old", "elder", "little",
    "junior", "jr", "senior", "first", "second", "third", "fourth", "fifth", "other", "another", "s", "of", "voice",
    "ghost", "player",
];

/// A name in full is a cue no more often than this, at someone's first speeches.
const INTRODUCTORY_CUES: usize = 3;

/// Within how many speeches of telling their name someone's cue changes to it.
const RENAMING_DELAY: usize = 8;

/// How many words at the start of a speech, or after "I am", may hold the name.
const NAME_REACH: usize = 4;

struct Cues<'a> {
    speakers: Vec<Speaker>,
    /// The bare words of each cue.
    words: Vec<Vec<String>>,
    usage: Usage<'a>,
    entries: &'a [Entry<'a>],
    /// For each cue, the one that its person goes by.
    usual: Vec<usize>,
}

/// One speaker for each person, in order of first speech, with their other cues as aliases.
pub fn unite(speakers: Vec<Speaker>, play: &[Draft], entries: &[Entry], remarks: &mut Vec<Diagnostic>) -> Vec<Speaker> {
    let (usage, usual) = (Usage::of(&speakers, play), (0..speakers.len()).collect());
    let mut cues = Cues { words: Vec::new(), speakers, usage, entries, usual };
    cues.write_out_abbreviations();
    cues.join_longer_and_shorter();
    cues.join_other_names();
    cues.join_misprints(remarks);
    cues.join_renamed(remarks);
    cues.people()
}

impl Cues<'_> {
    fn write_out_abbreviations(&mut self) {
        let written = abbreviation::write_out(&self.speakers, self.entries, &self.usage);
        for (speaker, full) in self.speakers.iter_mut().zip(written) {
            speaker.aliases.extend(full.map(|full| std::mem::replace(&mut speaker.name, full)));
        }
        self.words = self.speakers.iter().map(|speaker| folded(name::words(&speaker.name))).collect();
        // Two roles cannot have one name, whatever else is known of them.
        for index in 0..self.speakers.len() {
            let first = self.speakers.iter().position(|other| other.name == self.speakers[index].name);
            self.usual[index] = first.unwrap_or(index);
        }
    }

    /// `THE NURSE` and `NURSE`; `JUDGE FINCH` and `FINCH`; `ADA FINCH` and `ADA`.
    fn join_longer_and_shorter(&mut self) {
        let all = 0..self.speakers.len();
        for short in all.clone() {
            let longer: Vec<usize> =
                all.clone().filter(|&long| long != short && self.is_fuller_form(long, short)).take(3).collect();
            // With a CAPTAIN FINCH and a DR FINCH, plain FINCH could be either.
            if longer.iter().filter(|&&long| self.words[long] != self.words[short]).count() > 1 {
                continue;
            }
            for long in longer {
                let is_commoner = self.speakers[long].speeches > self.speakers[short].speeches;
                _ = if is_commoner { self.join(short, long) } else { self.join(long, short) };
            }
        }
    }

    /// `ZENO` and `FINCH`, where the list has "Zeno, otherwise Tom Finch".
    fn join_other_names(&mut self) {
        for entry in self.entries {
            let Some(listed) = self.words.iter().position(|words| entry.is_named(words)) else { continue };
            for other in entry.other_names().map(|other| folded(name::words(&other))) {
                // Someone may be disguised as another of the cast.
                let is_it = |words: &Vec<String>| {
                    !words.is_empty() && other.ends_with(words) && !self.entries.iter().any(|it| it.has_words(words))
                };
                if let Some(cue) = self.words.iter().position(is_it) {
                    let is_commoner = self.speakers[listed].speeches > self.speakers[cue].speeches;
                    _ = if is_commoner { self.join(cue, listed) } else { self.join(listed, cue) };
                }
            }
        }
    }

    fn is_fuller_form(&self, long: usize, short: usize) -> bool {
        let (full, part) = (&self.words[long], &self.words[short]);
        if part.is_empty() || full == part {
            return !part.is_empty() && self.speakers[long].name.len() >= self.speakers[short].name.len();
        }
        let Some(extra) = full.strip_suffix(&part[..]).or(full.strip_prefix(&part[..])) else { return false };
        let is_distinction = |word: &String| {
            name::is_one_of(word, DISTINCTIONS)
                || word.chars().all(|letter| letter.is_numeric() || "IVX".contains(letter))
        };
        let listed = || self.entries.iter().filter(|entry| entry.has_words(part));
        let is_listed = |words: &[String]| listed().any(|entry| entry.is_named(words));
        if extra.iter().any(|word| is_distinction(word) || word.len() == 1) || is_listed(part) && is_listed(full) {
            return false;
        }
        let (fuller, plain) = (&self.speakers[long], &self.speakers[short]);
        let is_rank = full.ends_with(part) && extra.iter().all(|word| name::is_one_of(word, RANKS));
        let is_introduction = fuller.speeches <= INTRODUCTORY_CUES
            && fuller.first_cue < plain.first_cue
            && plain.speeches > fuller.speeches * INTRODUCTORY_CUES
            && !fuller.name.starts_with("THE ")
            && !fuller.name.starts_with("A ");
        is_rank || is_introduction || listed().count() == 1 && listed().all(|entry| entry.has_words(full))
    }

    fn join_misprints(&mut self, remarks: &mut Vec<Diagnostic>) {
        for (rare, common) in misspelling::slips(&self.speakers) {
            let words = &self.words[rare];
            let is_real = self.usage.is_mentioned(words) || self.entries.iter().any(|entry| entry.has_words(words));
            if !is_real && self.speaks_near(rare, common) && self.join(rare, common) {
                let (rare, common) = (&self.speakers[rare], &self.speakers[common]);
                let message = format!("{} is read as a misspelling of {}", rare.name, common.name);
                let hint = "mend the cue, or name them in a direction if they are someone else";
                remarks.push(Diagnostic::warning(rare.first_cue, message).with_hint(hint));
            }
        }
    }

    /// Whether `other` has a speech within a few of the first of `one`.
    fn speaks_near(&self, one: usize, other: usize) -> bool {
        let (turns, first) = (&self.usage.turns, self.first_turn(one));
        turns[first.saturating_sub(RENAMING_DELAY)..].iter().take(2 * RENAMING_DELAY).any(|turn| turn.0 == other)
    }

    fn first_turn(&self, speaker: usize) -> usize {
        self.usage.turns.partition_point(|(_, speech)| speech.cue < self.speakers[speaker].first_cue)
    }

    /// `THE STRANGER` says "I am Ben Finch", and from then on the cue is `FINCH`.
    fn join_renamed(&mut self, remarks: &mut Vec<Diagnostic>) {
        let mut last_turns = vec![0; self.speakers.len()];
        self.usage.turns.iter().enumerate().for_each(|(turn, &(speaker, _))| last_turns[speaker] = turn);
        for named in 0..self.speakers.len() {
            let (first, Some(name)) = (self.first_turn(named), self.words[named].last()) else { continue };
            let mut near = first.saturating_sub(RENAMING_DELAY)..self.usage.turns.len().min(first + RENAMING_DELAY);
            let introduction = near.find(|&turn| {
                let (speaker, speech) = self.usage.turns[turn];
                let before = turn.checked_sub(1).map(|before| self.usage.turns[before].1);
                speaker != named && last_turns[speaker] < first + RENAMING_DELAY && tells_name(speech, before, name)
            });
            let Some(stranger) = introduction.map(|turn| self.usage.turns[turn].0) else { continue };
            if self.join(stranger, named) {
                let (old, new) = (&self.speakers[stranger], &self.speakers[named]);
                let note = Diagnostic::note(new.first_cue, format!("{} is taken to be {}", new.name, old.name));
                remarks.push(note.with_hint("if they are two people, give the first a line in answer to the second"));
            }
        }
    }

    /// Gives the cue `one` to the person who has `other`, unless they are known to be two.
    fn join(&mut self, one: usize, other: usize) -> bool {
        let (from, to) = (self.usual[one], self.usual[other]);
        let is_unison = |cue: usize| name::unison(&self.speakers[cue].name).is_some();
        let are_two = [(one, other), (from, to)].iter().any(|&(one, other)| self.usage.converse(one, other));
        if from == to || are_two || is_unison(one) || is_unison(other) {
            return false;
        }
        self.usual.iter_mut().filter(|usual| **usual == from).for_each(|usual| *usual = to);
        true
    }

    fn people(self) -> Vec<Speaker> {
        let mut people: Vec<Option<Speaker>> = vec![None; self.speakers.len()];
        for (cue, &usual) in self.speakers.iter().zip(&self.usual) {
            let name = self.speakers[usual].name.clone();
            let person = people[usual].get_or_insert(Speaker { name, aliases: Vec::new(), speeches: 0, ..*cue });
            person.speeches += cue.speeches;
            person.aliases.extend(cue.aliases.iter().chain([&cue.name]).filter(|&cue| *cue != person.name).cloned());
        }
        let mut people: Vec<Speaker> = people.into_iter().flatten().collect();
        people.sort_by_key(|person| person.first_cue);
        people
    }
}

/// Whether a speech gives `name` as the speaker's own, unasked or in answer to the speech `before`.
fn tells_name(speech: &Speech, before: Option<&Speech>, name: &str) -> bool {
    const TELLING: [&str; 4] = ["I am ", "I'm ", "I’m ", "y name is "];
    const ASKING: [&str; 2] = ["your name?", "ho are you?"];
    let starts_with_name = |words: &str| {
        let phrase = words.split([',', ';', '!', '?']).next().unwrap_or_default();
        let capitalised = phrase.split(' ').take(NAME_REACH).take_while(|word| word.starts_with(char::is_uppercase));
        capitalised.map(name::bare_key).any(|word| word == name)
    };
    let is_asked = before.into_iter().flat_map(spoken).any(|words| ASKING.iter().any(|asks| words.contains(asks)));
    spoken(speech).any(|words| {
        let mut told = TELLING.iter().filter_map(|telling| words.split_once(telling));
        is_asked && starts_with_name(words) || told.any(|(_, rest)| starts_with_name(rest))
    })
}

fn spoken(speech: &Speech) -> impl Iterator<Item = &str> {
    speech.parts.iter().filter_map(|part| if let Part::Words(words) = part { Some(words.text.as_str()) } else { None })
}
