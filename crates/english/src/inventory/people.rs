//! Finds people by what has been said of them: "the man in the green shirt", "the angry woman".

use footlights_library::people::plain_words;
use footlights_library::words::Class;
use footlights_world::Request;

use crate::cast::RoleId;
use crate::scene::Reader;
use crate::term::{Name, Term};

/// The most adjectives before a noun.
const MOST_ADJECTIVES: usize = 3;
/// How many people, phrases of each and intents are looked through.
const MOST_RECALLED: usize = 64;

/// What a noun phrase says of someone.
struct Likeness<'a, 'l> {
    adjectives: &'a [Term<'l>],
    noun: &'a Term<'l>,
    /// What comes after "in" or "with": "green shirt", "beard".
    detail: Vec<&'a str>,
    /// How many terms it all takes.
    length: usize,
}

impl<'l> Reader<'l> {
    /// Makes a name of each description that fits only one of the company.
    pub(crate) fn recognise_people(&self, mut terms: Vec<Term<'l>>) -> Vec<Term<'l>> {
        let mut at = 0;
        while at < terms.len() {
            let found = self.likeness(&terms[at..]).and_then(|it| Some((self.only_one_like(&it)?, it.length)));
            if let Some((role, length)) = found {
                let end = terms.drain(at + 1..at + length).next_back().map_or(0, |last| last.range.end);
                let term = &mut terms[at];
                (term.range.end, term.name, term.entry) = (end, Some(Name::Role(role)), self.lexicon.entry(""));
            }
            at += 1;
        }
        terms
    }

    fn likeness<'a>(&self, terms: &'a [Term<'l>]) -> Option<Likeness<'a, 'l>> {
        let rest = terms.split_first().filter(|(article, _)| article.is(Class::Definite))?.1;
        let is_noun = |term: &Term| term.is(Class::Person) && !term.is_plural();
        let head = rest.iter().take(MOST_ADJECTIVES + 1).take_while(|term| term.is_content()).position(is_noun)?;
        let after = &rest[head + 1..];

        let library = self.lexicon.library;
        let is_worn = |term: &Term| {
            term.is_any(&[Class::Clothing, Class::Body]) || library.attire.values().any(|it| it.words.has(&term.word))
        };
        let leads = after.first().is_some_and(|term| ["in", "with"].contains(&&*term.word) || term.is(Class::Wearing));
        let detail = after.get(1..).filter(|_| leads).unwrap_or_default();
        let last =
            detail.iter().take(MOST_ADJECTIVES + 2).take_while(|term| !term.shape.is_punctuation()).position(is_worn);
        let last = last.or(detail.first().filter(|term| term.is(Class::Colour)).map(|_| 0));
        let words = last.map_or(&[][..], |last| &detail[..=last]).iter().filter(|term| !term.is(Class::Determiner));
        let likeness = Likeness {
            adjectives: &rest[..head],
            noun: &rest[head],
            detail: words.map(|term| term.word.as_str()).collect(),
            length: head + 2 + last.map_or(0, |last| last + 2),
        };
        (head > 0 || last.is_some()).then_some(likeness)
    }

    fn only_one_like(&self, likeness: &Likeness) -> Option<RoleId> {
        let noun = likeness.noun.noun();
        let gender = self.lexicon.library.gender_of(noun);
        let fits = |&&role: &&RoleId| {
            let is_such = gender.map_or_else(|| self.cast.is_called(role, noun), |_| self.cast.gender(role) == gender);
            is_such
                && likeness.adjectives.iter().all(|adjective| self.is_so(role, adjective))
                && (likeness.detail.is_empty() || self.is_described_as(role, &likeness.detail.join(" ")))
        };
        let known = self.presence.company().iter().take(MOST_RECALLED).chain(self.looks.keys().take(MOST_RECALLED));
        let mut like = known.filter(fits);
        like.next().copied().filter(|&first| like.all(|&other| other == first))
    }

    /// Whether an adjective holds of someone's looks, mood or posture.
    fn is_so(&self, role: RoleId, adjective: &Term) -> bool {
        let feeling = adjective.entry.feeling().map(String::as_str);
        match adjective.word.as_str() {
            "seated" | "sitting" => self.presence.is_seated(role),
            "standing" => !self.presence.is_seated(role),
            word => (feeling.is_some() && feeling == self.mood_of(role)) || self.is_described_as(role, word),
        }
    }

    fn mood_of(&self, role: RoleId) -> Option<&str> {
        self.reading.intents.iter().rev().take(MOST_RECALLED).find_map(|intent| match &intent.request {
            Request::Act(act) if act.actor.as_deref() == Some(self.cast.name(role)) => act.manner.feeling.as_deref(),
            _ => None,
        })
    }

    /// Whether some one thing that the scene says of a role has all the words of `description`.
    fn is_described_as(&self, role: RoleId, description: &str) -> bool {
        // "Red-haired" is said of someone with red hair.
        let stems = |phrase: &str| -> Vec<String> {
            plain_words(phrase)
                .iter()
                .map(|word| word.strip_suffix("ed").filter(|it| it.len() > 2).unwrap_or(word).to_owned())
                .collect()
        };
        let wanted = stems(description);
        let mut phrases = self.looks.get(&role).into_iter().flatten().take(MOST_RECALLED).map(|phrase| stems(phrase));
        phrases.any(|said| wanted.iter().all(|word| said.contains(word))) || self.cast.is_called(role, description)
    }
}
