//! Works out who is meant by "she said", and who speaks a quotation that names nobody.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::quotes::Marks;
use super::tag::{self, Subject};
use super::{sentences, utterances};
use crate::{Text, name};

const MALE: &[&str] = &["mr", "sir", "lord", "king", "uncle", "father", "brother", "man", "boy"];
const FEMALE: &[&str] = &["mrs", "ms", "miss", "lady", "queen", "aunt", "mother", "sister", "woman", "girl"];

/// How many of the people last mentioned a pronoun may mean.
const MEMORY: usize = 6;

#[derive(Default)]
pub struct Speakers {
    /// By the key of each name: how much more often the story calls the person "he" than "she".
    people: HashMap<String, i32>,
    /// Those who have lately acted or spoken, the latest last.
    mentioned: Vec<Text>,
    /// The last two to speak, the latest last.
    conversation: Vec<Text>,
}

pub fn are_one(one: &Text, other: &Text) -> bool {
    name::key(one.as_str()) == name::key(other.as_str())
}

impl Speakers {
    /// The people of a story are those whom a tag names, and names that start a sentence and are not common words.
    pub fn of<'a>(paragraphs: impl Iterator<Item = &'a Text> + Clone, marks: Marks) -> Self {
        let all_words = paragraphs.clone().flat_map(|paragraph| name::words(paragraph.as_str()));
        let common: HashSet<String> =
            all_words.filter(|word| word.starts_with(char::is_lowercase)).map(name::key).collect();
        let mut speakers = Self::default();
        for paragraph in paragraphs.map(Text::as_str) {
            let (mut at, mut actor) = (0, None);
            for utterance in utterances(paragraph, marks) {
                speakers.survey(paragraph[at..utterance.start()].trim_start(), &common, &mut actor);
                // A tag's pronoun teaches nothing: it may as well be someone who answers the last to act.
                if let Some(Subject::Named(range)) = utterance.tag().map(|tag| &tag.subject) {
                    actor = Some(speakers.enrol(&paragraph[range.clone()]));
                }
                at = utterance.end();
            }
            speakers.survey(paragraph[at..].trim_start(), &common, &mut actor);
        }
        speakers
    }

    /// Learns names from some narration, and the pronouns that go with them. `actor` is the key of the last subject.
    fn survey(&mut self, narration: &str, common: &HashSet<String>, actor: &mut Option<String>) {
        for sentence in sentences(narration) {
            let (key, evidence) = match tag::opening_subject(narration, sentence.clone()) {
                Some(Subject::Named(range)) => {
                    let (name, rest) = (&narration[range.clone()], &narration[range.end..sentence.end]);
                    if range.start == sentence.start && is_name(name, rest) && !common.contains(&name::key(name)) {
                        self.enrol(name);
                    }
                    *actor = Some(name::key(name));
                    (actor.clone(), name::words(rest).map(|word| lean(word, &["his", "himself"], &["herself"])).sum())
                }
                Some(pronoun @ (Subject::He | Subject::She)) => (actor.take(), sign(&pronoun)),
                _ => continue,
            };
            if let Some(sex) = key.and_then(|key| self.people.get_mut(&key)) {
                *sex += evidence;
            }
        }
    }

    /// Returns the key of the name.
    fn enrol(&mut self, name: &str) -> String {
        let key = name::key(name);
        self.people.entry(key.clone()).or_insert(by_title(name));
        key
    }

    /// Notes who acts in some narration, and returns the last of them.
    pub fn follow(&mut self, narration: &Text) -> Option<Text> {
        let mut actor = None;
        for sentence in sentences(narration.as_str()) {
            // Those who are only mentioned may be the next to speak: "Ada turned to Ben."
            let mut at = sentence.start;
            for piece in narration.as_str()[sentence.clone()].split(' ') {
                let word = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric());
                if word.starts_with(char::is_uppercase) && self.people.contains_key(&name::key(word)) {
                    self.mention(&narration.slice(at..at + word.len()));
                }
                at += piece.len() + 1;
            }
            actor = self.actor(narration, sentence, actor.as_ref()).or(actor);
            actor.iter().for_each(|actor| self.mention(actor));
        }
        actor
    }

    /// Who a subject is. `nearest` is whoever last spoke or acted in the same paragraph.
    pub fn resolve(&mut self, subject: &Subject, text: &Text, nearest: Option<&Text>) -> Option<Text> {
        let sign = match subject {
            Subject::Named(range) => return Some(text.slice(range.clone())),
            Subject::Narrator(range) => return Some(Text::implied("Narrator", text.span_of(range.clone()))),
            pronoun => sign(pronoun),
        };
        let fit = |person: &Text| self.people.get(&name::key(person.as_str())).map_or(0, |sex| sex.signum() * sign);
        let latest = self.conversation.last();
        let is_latest = |person: &&Text| latest.is_some_and(|latest| are_one(latest, person));
        // A new paragraph is usually a new speaker.
        let others = self.mentioned.iter().rev().filter(|person| !is_latest(person));
        let mut candidates = nearest.into_iter().chain(others).chain(latest);
        let sure = candidates.clone().take(3).find(|person| fit(person) > 0);
        let found = nearest.filter(|person| fit(person) >= 0).or(sure.filter(|person| !is_latest(person)));
        let found = found.or_else(|| candidates.find(|person| fit(person) >= 0)).cloned()?;
        if let Some(sex @ 0) = self.people.get_mut(&name::key(found.as_str())) {
            *sex = sign;
        }
        Some(found)
    }

    /// The speaker of a quotation with no tag: whoever acts in the narration `after` it, or else whose turn it is.
    pub fn untagged(&mut self, text: &Text, after: Range<usize>) -> Option<Text> {
        let narration = text.slice(after);
        let actor = sentences(narration.as_str()).next().and_then(|first| self.actor(&narration, first, None));
        actor.or_else(|| match &self.conversation[..] {
            [before, _] => Some(before.clone()),
            [only] => self.mentioned.iter().rfind(|person| !are_one(person, only)).cloned(),
            _ => self.mentioned.last().cloned(),
        })
    }

    pub fn speak(&mut self, speaker: &Text) {
        self.mention(speaker);
        bring_forward(&mut self.conversation, speaker, 2);
    }

    pub fn latest(&self) -> Option<Text> {
        self.conversation.last().cloned()
    }

    pub fn end_conversation(&mut self) {
        self.conversation.clear();
    }

    fn actor(&mut self, narration: &Text, sentence: Range<usize>, nearest: Option<&Text>) -> Option<Text> {
        let subject = tag::opening_subject(narration.as_str(), sentence)?;
        let nearest = nearest.or(self.mentioned.last()).cloned();
        let person = self.resolve(&subject, narration, nearest.as_ref())?;
        (matches!(subject, Subject::Narrator(_)) || self.people.contains_key(&name::key(person.as_str())))
            .then_some(person)
    }

    fn mention(&mut self, person: &Text) {
        bring_forward(&mut self.mentioned, person, MEMORY);
    }
}

fn bring_forward(people: &mut Vec<Text>, person: &Text, most: usize) {
    people.retain(|other| !are_one(other, person));
    people.push(person.clone());
    people.drain(..people.len().saturating_sub(most));
}

/// Whether capitalised words that start a sentence are someone's name, to judge by the `rest`: a verb must follow.
fn is_name(name: &str, rest: &str) -> bool {
    let is_verb = |word: &str| {
        word.ends_with("ed")
            || word.ends_with('s') && !name::is_one_of(word, &["was", "is", "his", "as"])
            || name::is_one_of(word, &["sat", "stood", "came", "took", "shook", "rose", "put", "ran", "went", "held"])
    };
    let is_word = ["ly", "ing", "thing", "body", "one"].iter().any(|ending| name.ends_with(ending) && name.len() > 5);
    rest.starts_with(' ') && !is_word && name::words(rest).next().is_some_and(is_verb)
}

fn by_title(name: &str) -> i32 {
    name::words(name).map(|word| 100 * lean(word, MALE, FEMALE)).sum()
}

fn lean(word: &str, male: &[&str], female: &[&str]) -> i32 {
    i32::from(name::is_one_of(word, male)) - i32::from(name::is_one_of(word, female))
}

fn sign(pronoun: &Subject) -> i32 {
    if matches!(pronoun, Subject::He) { 1 } else { -1 }
}
