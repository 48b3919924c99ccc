//! Puts names in place of "that" and "there", for a director who points as they speak.

use footlights_library::action::Kind;
use footlights_library::words::Class;
use footlights_world::{Cause, Point, Target};

use super::words::Word;
use super::{Prompter, Recollection};

/// What is pointed at: a spot of the floor, and whoever or whatever is on it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pointing {
    pub floor: Point,
    pub target: Option<Target>,
}

/// A line that can be understood without seeing what was pointed at.
#[derive(Debug, Clone, PartialEq)]
pub struct SpeltOut {
    pub line: String,
    pub spot: Option<BareSpot>,
}

/// A spot of the floor that a line means, but can tell only roughly.
#[derive(Debug, Clone, PartialEq)]
pub struct BareSpot {
    pub at: Point,
    /// The line's words for it: "downstage left".
    rough: String,
    /// What would come before its name, if it had one.
    preposition: Option<&'static str>,
}

impl BareSpot {
    /// The line with the name of a mark in place of its rough words.
    pub fn marked(&self, line: &str, mark: &str) -> Option<String> {
        let (before, after) = line.rsplit_once(&self.rough)?;
        Some(format!("{before}{}{after}", phrase(self.preposition, &format!("the {mark}"))))
    }
}

impl Prompter<'_> {
    /// Has pronouns mean those who last spoke or acted.
    pub fn catch_up(&self, recollection: &mut Recollection) {
        let asked = self.scene.steps.iter().filter(|step| matches!(step.cause, Cause::Direction | Cause::Pin));
        let spoken = self.scene.lines.iter().filter_map(|line| Some((line.start, *line.speakers.first()?)));
        let mut turns: Vec<_> = asked.map(|step| (step.start, step.actor)).chain(spoken).collect();
        turns.sort_unstable();
        self.recall(&turns.iter().rev().map(|&(_, who)| Target::Person(who)).collect::<Vec<_>>(), recollection);
    }

    /// Has pronouns, and orders that name nobody, mean what is pointed at.
    pub fn attend_to(&self, pointing: Pointing, recollection: &mut Recollection) {
        self.recall(pointing.target.as_slice(), recollection);
    }

    /// Fails with a sentence for the writer if the line needs something to be pointed at that is not.
    pub fn spell_out(&self, line: &str, pointing: Option<Pointing>) -> Result<SpeltOut, String> {
        let words = self.words(line);
        let mut spelt = SpeltOut { line: line.to_owned(), spot: None };
        let mut target = pointing.and_then(|it| it.target);
        let mut changes = Vec::new();
        // A click on something goes to the word that can mean nothing else: "put it there".
        let place = (0..words.len()).rfind(|&at| is_place(&words, at));
        if let Some((at, pointing)) = place.zip(pointing) {
            let from = if at > 0 && words[at - 1].text == "over" { at - 1 } else { at };
            let (preposition, at_floor) = (self.preposition(&words[..from], pointing), pointing.floor);
            let name = self.name_pointed(target.unwrap_or(Target::Spot(at_floor.extend(0.0))));
            // One goes downstage, and not to it.
            let rough = phrase(preposition.filter(|_| target.is_some()), &name);
            changes.push((words[from].range.start..words[at].range.end, rough.clone()));
            spelt.spot = target.take().is_none().then_some(BareSpot { at: at_floor, rough, preposition });
        } else if place.is_some_and(|at| words[at].text == "there") {
            return Err("Click the stage or the plan first, to show me where.".to_owned());
        }
        let named = target.and_then(|it| (0..words.len()).find_map(|at| Some((at, self.stands_for(&words, at, it)?))));
        if let Some(((at, length), target)) = named.zip(target) {
            changes.push((words[at].range.start..words[at + length - 1].range.end, self.name_pointed(target)));
        } else if let Some(at) = (0..words.len()).find(|&at| is_lone_demonstrative(&words, at)) {
            return Err(format!("Click someone or something first, to show me what \"{}\" is.", words[at].text));
        }
        changes.into_iter().for_each(|(range, name)| spelt.line.replace_range(range, &name));
        Ok(spelt)
    }

    /// How many of the words from `at` stand for `target`, if any do.
    fn stands_for(&self, words: &[Word], at: usize, target: Target) -> Option<usize> {
        let (word, next) = (&words[at], words.get(at + 1));
        if is_demonstrative(word) {
            let is_its_noun = |noun: &Word| match target {
                Target::Thing(thing) => noun.text == "one" || noun.text.ends_with(self.head(thing)),
                _ => noun.text == "one" || noun.is(Class::Person),
            };
            return next.filter(|it| is_its_noun(it)).map(|_| 2).or(is_lone_demonstrative(words, at).then_some(1));
        }
        let Target::Person(who) = target else {
            return (word.text == "it" && !words[..at].iter().any(|it| it.entry.is_thing() && it.entry.verb.is_none()))
                .then_some(1);
        };
        let pronoun = word.entry.as_a(Class::SubjectPronoun).or(word.entry.as_a(Class::ObjectPronoun))?;
        let is_owner = word.is(Class::Possessive)
            && next.is_some_and(|next| ![Class::Determiner, Class::Preposition].iter().any(|&it| next.is(it)));
        let is_named = words.iter().any(|word| word.names.contains(&who));
        (pronoun.gender == Some(self.scene.company[who.0].gender) && !is_owner && !is_named).then_some(1)
    }

    /// One of a crowd has no name but their group's.
    fn name_pointed(&self, target: Target) -> String {
        let group = if let Target::Person(who) = target { self.scene.company[who.0].group.clone() } else { None };
        group.unwrap_or_else(|| self.name(target))
    }

    /// That of "to the table" or "on the sofa", as suits the last verb of the words `before`, unless they end in one.
    fn preposition(&self, before: &[Word], pointing: Pointing) -> Option<&'static str> {
        let kind = (0..before.len()).rev().find_map(|at| {
            let (verb, _) = before[at].entry.verb.filter(|_| at == 0 || !before[at - 1].is(Class::Determiner))?;
            let patterns = self.lexicon.patterns(verb).iter().filter(|it| it.sense.action.is_some());
            let action = patterns.min_by_key(|pattern| pattern.steps.len())?.sense.action.as_ref()?;
            Some(self.library.action.get(action)?.kind).filter(|_| !before[at].is(Class::Be))
        });
        Some(match (kind, pointing.target) {
            _ if before.last().is_some_and(|it| it.is(Class::Preposition) && !it.is(Class::Particle)) => return None,
            (Some(Kind::Look | Kind::Point), _) => "at",
            (Some(Kind::Move | Kind::Enter | Kind::Exit), _) => "to",
            (Some(Kind::Sit | Kind::Lie | Kind::Put), Some(Target::Thing(_)) | None) => "on",
            (_, Some(_)) => "by",
            (_, None) => "at",
        })
    }
}

fn phrase(preposition: Option<&str>, name: &str) -> String {
    preposition.map_or_else(|| name.to_owned(), |preposition| format!("{preposition} {name}"))
}

/// "Go there" and "who is there?", but not "there is a chair", "is there a piano?" or "how many are there?".
fn is_place(words: &[Word], at: usize) -> bool {
    let is_existence = words.get(at + 1).is_some_and(|next| next.is(Class::Be))
        || (at == 1 && words[0].is(Class::Be))
        || words[0].text == "how";
    words[at].text == "here" || (words[at].text == "there" && !is_existence)
}

fn is_demonstrative(word: &Word) -> bool {
    matches!(word.text.as_str(), "that" | "this")
}

/// "Pick that up", but not "that chair", "sees that Ada is gone", "the chair that is red" or "do that".
fn is_lone_demonstrative(words: &[Word], at: usize) -> bool {
    let (last, next) = (at.checked_sub(1).map(|last| &words[last]), words.get(at + 1));
    let follows_noun = at > 1 && words[at - 2].is(Class::Determiner);
    let ends_phrase = |next: &Word| {
        [Class::Particle, Class::Preposition, Class::And].iter().any(|&class| next.is(class))
            || matches!(next.text.as_str(), "there" | "here" | "doing")
    };
    is_demonstrative(&words[at])
        && !follows_noun
        && last.is_none_or(|last| !matches!(last.text.as_str(), "do" | "doing"))
        && next.is_none_or(ends_phrase)
}
