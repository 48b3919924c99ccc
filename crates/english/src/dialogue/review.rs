//! Says what was made of a statement that has just been played.

use std::ops::RangeInclusive;

use footlights_library::action::Kind;
use footlights_library::words::Class;
use footlights_world::{Cause, PersonId, PlayedScene, Target, ThingId};

use super::doings::Doing;
use super::phrase::Context;
use super::words::Word;
use super::{Prompter, Recollection};
use crate::wording::{list, proper, sentence, with_article};

impl Prompter<'_> {
    /// A sentence for each thing that was assumed. The statement is on `lines` of the script, and was not in `before`.
    pub fn assumptions(
        &self,
        statement: &str,
        lines: RangeInclusive<u32>,
        before: &PlayedScene,
        recollection: &mut Recollection,
    ) -> Vec<String> {
        let words = self.words(statement);
        let is_its = |doing: &Doing| doing.step.is_some_and(|step| lines.contains(&step.origin.line));
        let (asked, added): (Vec<_>, Vec<_>) = (self.history().into_iter().filter(is_its))
            .partition(|doing| doing.step.is_some_and(|step| step.cause == Cause::Direction));

        let named = self.named_in(&words, Context { line: statement, recollection });
        let unnamed = |target: &Target| !named.contains(target);
        let actors: Vec<_> = asked.iter().map(|doing| Target::Person(doing.actor)).collect();
        let parties: Vec<_> = asked.iter().flat_map(Doing::parties).collect();
        let meanings = self.pronouns(&words, &actors, &parties.iter().copied().filter(unnamed).collect::<Vec<_>>());
        let taken = meanings.iter().map(|(word, target)| format!("\"{word}\" to mean {}", self.name(*target)));

        let mut said: Vec<_> =
            (!meanings.is_empty()).then(|| format!("I took {}.", list(taken, "and"))).into_iter().collect();
        said.extend(self.newcomers(before));
        said.extend(self.groups_made(&lines, before));
        said.extend(self.new_things(before).into_iter().map(|thing| self.account_for(thing, &words)));
        said.extend(self.chosen_seat(&asked, &named));
        let errands = added.chunk_by(|one, next| one.actor == next.actor).filter(|turn| turn[0].skill != "receive");
        let errands: Vec<_> = errands.map(|turn| self.clause(turn)).collect();
        said.extend((!errands.is_empty()).then(|| format!("First {}.", errands.join(", and "))));

        let newest = self.new_things(before).into_iter().map(Target::Thing);
        self.recall(&newest.chain(actors).chain(named).chain(parties).collect::<Vec<_>>(), recollection);
        if let Some([one, _, other]) =
            words.windows(3).find(|three| three[1].is(Class::And) && !three[0].names.is_empty())
        {
            let pair = one.names.iter().chain(&other.names);
            recollection.pair = pair.map(|who| self.scene.company[who.0].name.clone()).collect();
        }
        said
    }

    /// Names the first word of a statement that is not known, if there is one.
    pub fn unknown_word(&self, statement: &str) -> Option<String> {
        self.unknown_among(&self.words(statement), statement)
    }

    /// Whoever and whatever the words pick out, other than by a pronoun.
    fn named_in(&self, mut words: &[Word], context: Context) -> Vec<Target> {
        let mut named = Vec::new();
        while let Some((first, rest)) = words.split_first() {
            named.extend(first.names.first().map(|&who| Target::Person(who)));
            let phrase =
                self.phrase(words, context).filter(|phrase| phrase.head.entry.is_thing() || phrase.head.is_unknown());
            named.extend(phrase.iter().flat_map(|phrase| &phrase.fits));
            words = phrase.map_or(rest, |phrase| phrase.rest);
        }
        named
    }

    /// Pairs each pronoun with the one of `actors` or `others` that it must have been read as.
    fn pronouns(&self, words: &[Word], actors: &[Target], others: &[Target]) -> Vec<(String, Target)> {
        let mut meanings: Vec<(String, Target)> = Vec::new();
        for (at, word) in words.iter().enumerate() {
            let is_possessive =
                words.get(at + 1).is_some_and(|next| next.entry.noun.is_some()) && word.is(Class::Possessive);
            let (subject, object) = (word.entry.as_a(Class::SubjectPronoun), word.entry.as_a(Class::ObjectPronoun));
            let gender = subject.or(object).and_then(|pronoun| pronoun.gender).filter(|_| !is_possessive);
            let suits = |target: &&Target| match **target {
                Target::Person(who) => {
                    gender == Some(self.scene.company[who.0].gender)
                        && words.iter().all(|word| !word.names.contains(&who))
                }
                Target::Thing(_) => word.text == "it",
                _ => false,
            };
            let meant = if subject.is_some() { actors } else { others }.iter().find(suits);
            if let Some(&meant) = meant.filter(|_| meanings.iter().all(|(known, _)| *known != word.text)) {
                meanings.push((word.text.clone(), meant));
            }
        }
        meanings
    }

    fn newcomers(&self, before: &PlayedScene) -> Option<String> {
        let is_new = |who: &PersonId| before.company.iter().all(|old| old.name != self.scene.company[who.0].name);
        let cast = self.people().filter(is_new).map(|who| {
            let sort = self.sort_of(Target::Person(who));
            format!("{} as {sort}", self.name(Target::Person(who)))
        });
        Some(list(cast, "and")).filter(|cast| !cast.is_empty()).map(|cast| format!("I cast {cast}."))
    }

    /// Those that the writer has named for the first time.
    fn new_things(&self, before: &PlayedScene) -> Vec<ThingId> {
        let mut old: Vec<_> = before.set.things.iter().filter(|thing| thing.named).map(|thing| &thing.name).collect();
        let is_new = |&id: &ThingId| {
            let found = old.iter().position(|&name| *name == self.thing(id).name);
            self.thing(id).named && found.map(|at| old.swap_remove(at)).is_none()
        };
        self.things().filter(is_new).collect()
    }

    /// Says where a new thing is, and owns up to having made one that was spoken of as if it were there.
    fn account_for(&self, id: ThingId, words: &[Word]) -> String {
        let target = Target::Thing(id);
        let noun = words.iter().position(|word| word.text == self.thing(id).name);
        let article = noun.and_then(|noun| words[..noun].iter().rfind(|word| word.is(Class::Determiner)));
        match article.is_some_and(|article| article.is(Class::Definite)) {
            true => format!("I assumed {}, which is {}.", with_article(&self.thing(id).name), self.location(target)),
            false => sentence(&format!("{} is {}", self.name(target), self.location(target))),
        }
    }

    fn chosen_seat(&self, asked: &[Doing], named: &[Target]) -> Option<String> {
        let is_chosen =
            |doing: &&Doing| doing.kind == Kind::Sit && doing.target.is_none_or(|seat| !named.contains(&seat));
        asked.iter().find(is_chosen).map(|doing| sentence(&self.clause(std::slice::from_ref(doing))))
    }

    /// The stage writes names as cues do, and a reply writes them as people do.
    pub fn in_lower_case(&self, text: &str) -> String {
        self.scene
            .company
            .iter()
            .filter(|person| text.contains(&person.name))
            .fold(text.to_owned(), |text, person| text.replace(&person.name, &proper(&person.name)))
    }
}
