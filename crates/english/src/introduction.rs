//! Finds the words with which a play introduces each of its people, before any direction is parsed.
//!
//! They are the longest and loosest sentences that a dramatist writes, and the grammar gives up on many. Only whom a
//! sentence describes is settled here. Casting makes what it can of the words.

use std::collections::BTreeSet;

use footlights_library::people::{Gender, plain_words};
use footlights_library::words::Class;
use footlights_script::{Element, Form, Part, Script, Text};

use crate::cast::{Cast, RoleId};
use crate::lexicon::Lexicon;
use crate::morphology;
use crate::term::{Name, Term, terms};
use crate::token::{APOSTROPHE_S, Shape, sentences, tokenize};

/// Someone who is described before they are named speaks within this many speeches.
const SPEECHES_TO_FIRST_CUE: usize = 3;
/// How many terms may come between an article and its noun, or a name and its verb.
const REACH: usize = 14;
/// How many terms into a predicate "dressed" may be: "is nicely but simply dressed".
const DRESS_REACH: usize = 5;
/// How many directions are searched for the name of someone who is about to speak.
const MOST_AHEAD: usize = 6;
const MOST_TERMS: usize = 120;

struct Survey<'a, 'l> {
    lexicon: &'l Lexicon<'l>,
    cast: &'a mut Cast<'l>,
    form: Form,
    /// Those whom a cue or an earlier direction has named.
    met: BTreeSet<RoleId>,
}

/// One direction, part of the way through.
#[derive(Default)]
struct Thread<'t> {
    text: &'t str,
    /// Those who are about to speak for the first time, and whom no direction names before that.
    cued: Vec<RoleId>,
    /// Those whom each sentence so far has named.
    named: Vec<Vec<RoleId>>,
    /// Whom the last sentence described.
    sitter: Option<RoleId>,
}

pub(crate) fn survey<'l>(script: &Script, lexicon: &'l Lexicon<'l>, cast: &mut Cast<'l>) {
    if script.form == Form::Prose {
        return;
    }
    let mut survey = Survey { lexicon, cast, form: script.form, met: BTreeSet::new() };
    for scene in &script.scenes {
        survey.cast.play = scene.play;
        for (index, text) in scene.setting.iter().enumerate() {
            survey.read(text.as_str(), &scene.setting[index + 1..], &scene.elements);
        }
        for (index, element) in scene.elements.iter().enumerate() {
            let rest = &scene.elements[index + 1..];
            match element {
                Element::Direction(direction) => survey.read(direction.text.as_str(), &[], rest),
                Element::Speech(speech) => {
                    survey.met.extend(speech.speakers.iter().filter_map(|name| survey.cast.person(name)));
                    for part in &speech.parts {
                        if let Part::Direction(direction) = part {
                            survey.read(direction.text.as_str(), &[], rest);
                        }
                    }
                }
                Element::Transition(_) | Element::Title(_) => {}
            }
        }
    }
}

impl Survey<'_, '_> {
    /// The rest of the `setting` comes after `text`, and then the `following` elements.
    fn read(&mut self, text: &str, setting: &[Text], following: &[Element]) {
        // A screenplay describes people afresh for each time of their lives, so only a byname lasts.
        if self.form == Form::Screenplay {
            return self.note_bynames(text);
        }
        let cues = following.iter().take(2 * SPEECHES_TO_FIRST_CUE).filter_map(|element| match element {
            Element::Speech(speech) => speech.speakers.first(),
            _ => None,
        });
        let cued = cues.take(SPEECHES_TO_FIRST_CUE).filter_map(|name| self.cast.person(name));
        let mut cued: Vec<_> =
            cued.filter(|role| !self.met.contains(role) && !self.cast.is_only_a_voice(*role)).collect();
        let directions = following.iter().map_while(|element| match element {
            Element::Direction(direction) => Some(direction.text.as_str()),
            _ => None,
        });
        for ahead in [text].into_iter().chain(setting.iter().map(Text::as_str)).chain(directions).take(MOST_AHEAD) {
            if !cued.is_empty() {
                let terms = terms(&tokenize(ahead, self.lexicon), self.lexicon, self.cast);
                // "His name is Tom" is of someone who has had none so far.
                let is_naming = |at: usize| at > 1 && terms[at - 2].word == "name";
                cued.retain(|&role| (0..terms.len()).all(|at| terms[at].role() != Some(role) || is_naming(at)));
            }
        }
        let mut thread = Thread { text, cued, ..Thread::default() };
        for sentence in sentences(&tokenize(text, self.lexicon)) {
            let mut terms = terms(sentence, self.lexicon, self.cast);
            terms.truncate(MOST_TERMS);
            terms.iter_mut().for_each(|term| term.name = self.in_full(term).map(Name::Role).or(term.name));
            terms.iter().filter_map(Term::styling).for_each(|(role, title)| self.cast.style(role, title));
            let by_pronoun = self.of_pronoun(&terms, &thread);
            thread.named.push(terms.iter().filter_map(Term::role).collect());
            let by_name = (0..terms.len()).filter_map(|at| self.of_name(&terms, at));
            let mut found: Vec<_> = by_pronoun.into_iter().chain(by_name).collect();
            if found.is_empty() {
                found.extend(self.of_stranger(&terms, &thread));
            }
            let is_alone = thread.named.last().is_some_and(Vec::is_empty);
            thread.sitter = found.last().map(|&(role, _)| role).or(thread.sitter.filter(|_| is_alone));
            for (role, words) in found {
                self.note(role, words, &thread);
            }
        }
        self.met.extend(thread.named.into_iter().flatten());
    }

    /// "TOM THE GIANT".
    fn note_bynames(&mut self, text: &str) {
        if !text.contains(" THE ") {
            return;
        }
        let tokens = tokenize(text, self.lexicon);
        for three in tokens.windows(3).filter(|three| three.iter().all(|token| token.shape == Shape::AllCapitals)) {
            if let Some(role) = self.cast.person(&three[0].word.to_uppercase()).filter(|_| three[1].word == "the")
                && self.lexicon.glossary.is_epithet(&three[2].word)
            {
                self.cast.introduce(role, &three[2].word, None);
            }
        }
    }

    /// The FINCH of the cues, where a direction calls him Alfred Finch.
    fn in_full(&self, term: &Term) -> Option<RoleId> {
        let (given, surname) = term.word.split_once(' ').filter(|_| term.name == Some(Name::Newcomer))?;
        let role = self.cast.person(&surname.to_uppercase())?;
        let gender = self.lexicon.library.given(given)?;
        self.could_be(role, Some(gender)).then_some(role)
    }

    /// Someone who has been met already is described again only for the moment, unless it is to give their age.
    fn note(&mut self, role: RoleId, words: &[Term], thread: &Thread) {
        let (Some(first), Some(last)) = (words.first(), words.last()) else { return };
        if self.met.contains(&role) && !self.has_age(words) && self.noun(words).is_none() {
            return;
        }
        let gender = self.noun(words).and_then(|noun| self.gender_of(noun));
        self.cast.introduce(role, &thread.text[first.range.start..last.range.end], gender);
    }

    /// "She is a woman of forty", "His hair is grey", "The former is a girl of twenty".
    fn of_pronoun<'t, 'e>(&self, terms: &'t [Term<'e>], thread: &Thread) -> Option<(RoleId, &'t [Term<'e>])> {
        if let [the, which, rest @ ..] = terms
            && the.is(Class::Definite)
            && ["former", "latter"].contains(&which.word.as_str())
        {
            let role = *thread.named.last()?.get(usize::from(which.word == "latter"))?;
            return Some((role, self.predicate(rest)?));
        }
        let (pronoun, rest) = terms.split_first()?;
        let (gender, words) = match pronoun.entry.as_a(Class::SubjectPronoun) {
            Some(subject) => (subject.gender?, self.predicate(rest)?),
            None => {
                let is_looks = rest.first()?.is_any(&[Class::Body, Class::Clothing]);
                let is_told = is_looks && rest.iter().take(DRESS_REACH).any(|term| term.is(Class::Be));
                (pronoun.entry.as_a(Class::Possessive).filter(|_| is_told)?.gender?, extent(terms))
            }
        };
        let fits = |role: &RoleId| self.could_be(*role, Some(gender));
        let is_new = |role: &RoleId| !self.met.contains(role) && !self.cast.is_introduced(*role);
        let named = || thread.named.iter().rev().flatten().copied().filter(fits);
        let role = thread.sitter.filter(fits).or_else(|| named().find(is_new)).or_else(|| named().next());
        let unnamed = || self.next_newcomer(thread, Some(gender)).filter(|_| self.noun(words).is_some());
        Some((role.or_else(unnamed)?, words))
    }

    /// "ADA is a tall woman", "ADA, a tall woman, sits", "ADA and BEN are people of fifty".
    fn of_name<'t, 'e>(&self, terms: &'t [Term<'e>], at: usize) -> Option<(RoleId, &'t [Term<'e>])> {
        let (role, mut rest) = (terms[at].role()?, &terms[at + 1..]);
        let leads = |term: &Term| term.shape.is_punctuation() || term.is_any(&[Class::Determiner, Class::Possessive]);
        let is_subject = terms[..at].last().is_none_or(|term| leads(term) || term.is(Class::And));
        if let [comma, aside @ ..] = rest
            && comma.shape == Shape::Comma
        {
            let aside = &aside[aside.iter().take_while(|term| term.shape == Shape::Comma).count()..];
            let words = apposition(aside);
            // In "Enter Ada, a servant, and Ben" there are three of them.
            let is_described = self.noun(words).is_some_and(|noun| noun.range.start > words[1].range.start);
            let opens = words.first().is_some_and(|first| is_article(first) || first.word == "now");
            if opens && (is_described || self.has_age(words)) {
                return Some((role, words));
            }
            rest = &aside[aside.iter().take(REACH).position(|term| term.shape == Shape::Comma)? + 1..];
        } else if let [and, other, after @ ..] = rest
            && and.is(Class::And)
            && other.role().is_some()
        {
            rest = after;
        }
        Some((role, self.predicate(rest).filter(|_| is_subject)?))
    }

    /// "An elderly gentleman hurries in" is of whoever is about to speak for the first time.
    fn of_stranger<'t, 'e>(&self, terms: &'t [Term<'e>], thread: &Thread) -> Option<(RoleId, &'t [Term<'e>])> {
        let is_likeness = |at: usize| at > 0 && ["of", "like", "as"].contains(&terms[at - 1].word.as_str());
        (0..terms.len()).filter(|&at| is_article(&terms[at]) && !is_likeness(at)).find_map(|at| {
            let words = apposition(&terms[at..]);
            let noun = self.noun(words)?;
            let mut before = words.iter().take_while(|term| term.range.start < noun.range.start);
            let is_described = before.any(|term| self.lexicon.glossary.is_epithet(&term.word))
                || self.has_age(words)
                || noun.word.contains('-');
            let gender = self.gender_of(noun).filter(|_| is_described)?;
            Some((self.next_newcomer(thread, Some(gender))?, words))
        })
    }

    fn next_newcomer(&self, thread: &Thread, gender: Option<Gender>) -> Option<RoleId> {
        thread.cued.iter().copied().find(|&role| !self.cast.is_introduced(role) && self.could_be(role, gender))
    }

    /// What follows a subject, if it says what they are or what they wear.
    fn predicate<'t, 'e>(&self, terms: &'t [Term<'e>]) -> Option<&'t [Term<'e>]> {
        let (verb, rest) = terms.split_first()?;
        if verb.is(Class::Wearing) {
            return Some(extent(terms));
        }
        let words = extent(rest);
        if !verb.is(Class::Be) {
            // "He appears in this light as a man of forty".
            let like = words.iter().take(REACH).position(|term| term.word == "as")?;
            return Some(&words[like + 1..]).filter(|words| self.noun(words).is_some() && self.has_age(words));
        }
        let opening = words.iter().find(|term| !term.is_adverb() && !term.is(Class::Degree))?;
        let is_dressed = words.iter().take(DRESS_REACH).any(|term| term.is(Class::Wearing));
        let is_doing = opening.entry.verb.is_some_and(|(_, form)| form != morphology::Form::Base);
        (is_dressed || !is_doing).then_some(words)
    }

    /// The "woman" of "a tall, proud woman in black", or the "men" of "men of fifty".
    fn noun<'t, 'e>(&self, words: &'t [Term<'e>]) -> Option<&'t Term<'e>> {
        let is_folk = |term: &&Term| match term.shape {
            Shape::Lower => term.word.rsplit('-').next().is_some_and(|noun| self.lexicon.glossary.kind(noun).is_some()),
            Shape::Capital => term.role().is_none() && term.word.ends_with("man"),
            _ => false,
        };
        if !is_article(words.first()?) {
            return words.first().filter(is_folk).filter(|noun| noun.is_plural());
        }
        let is_link = |pair: &[Term]| pair[1].is(Class::Preposition) && pair[0].word != "sort" || is_article(&pair[1]);
        words.windows(2).take(REACH).take_while(|pair| !is_link(pair)).map(|pair| &pair[1]).find(is_folk)
    }

    fn gender_of(&self, noun: &Term) -> Option<Gender> {
        // An Irishman is a man.
        self.lexicon.library.gender_of(&noun.word).or(noun.word.ends_with("man").then_some(Gender::Male))
    }

    fn has_age(&self, words: &[Term]) -> bool {
        let library = self.lexicon.library;
        let years = |word: &String| library.years.get(word).copied().or_else(|| word.parse().ok());
        words.iter().flat_map(|term| plain_words(&term.word)).any(|word| years(&word).is_some_and(|years| years > 12))
    }

    fn could_be(&self, role: RoleId, gender: Option<Gender>) -> bool {
        gender.zip(self.cast.gender(role)).is_none_or(|(wanted, own)| wanted == own)
    }
}

fn is_article(term: &Term) -> bool {
    term.word == "a" || term.word == "an"
}

/// As many of `terms` as go on speaking of one person. "Younger than Ada" does.
fn extent<'t, 'e>(terms: &'t [Term<'e>]) -> &'t [Term<'e>] {
    let ends = |at: usize| {
        let term = &terms[at];
        let is_compared = at > 0 && ["than", "as"].contains(&terms[at - 1].word.as_str());
        let is_owner = terms.get(at + 1).is_some_and(|next| next.word == APOSTROPHE_S);
        (term.role().is_some() && !is_compared && !is_owner)
            || term.is_any(&[Class::Who, Class::SubjectPronoun])
            || term.word == "like"
    };
    &terms[..(0..terms.len()).find(|&at| ends(at)).unwrap_or(terms.len())]
}

/// The same, short of the verb that the sentence goes on with.
fn apposition<'t, 'e>(terms: &'t [Term<'e>]) -> &'t [Term<'e>] {
    let words = extent(terms);
    let is_verb = |term: &Term| {
        term.is(Class::Be) || (matches!(term.entry.verb, Some((_, morphology::Form::Present))) && !term.entry.plural)
    };
    &words[..words.iter().position(|term| is_verb(term) && term.word != APOSTROPHE_S).unwrap_or(words.len())]
}
