//! Talks about groups: who is in each, where it is and what it is doing.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use footlights_library::words::Class;
use footlights_world::{PASSERS_BY, PersonId, PlayedScene, Route, Situation, Target, Time, same_name};

use super::Prompter;
use super::words::Word;
use crate::groups::{group_name, noun_of_member};
use crate::morphology;
use crate::wording::{list, number, proper, sentence};

/// A group as the scene leaves it.
struct Band<'a> {
    name: &'a str,
    members: Vec<PersonId>,
    /// The last thing that it was seen to do.
    situation: Option<&'a Situation>,
}

impl<'a> Prompter<'a> {
    /// The answer to a question, if it is about a group or about how many people there are.
    pub(super) fn answer_about_groups(&self, words: &[Word]) -> Option<String> {
        let bands = bands(self.scene);
        let has = |wanted: &str| words.iter().any(|word| word.text == wanted);
        let opening = words.first()?.text.as_str();
        if let Some(name) = words.iter().enumerate().find_map(|(at, _)| self.group_named(&words[at..])) {
            let Some(band) = bands.iter().find(|band| same_name(band.name, &name)) else {
                return Some(format!("There is no {name} here."));
            };
            return Some(self.answer_about(band, opening, has("doing")));
        }
        if has("groups") {
            let count = bands.iter().filter(|band| band.name != PASSERS_BY).count();
            let each = bands.iter().map(|band| self.account(band));
            let opening = if count == 1 {
                "There is one group.".to_owned()
            } else {
                format!("There are {} groups.", number(count))
            };
            return Some([opening].into_iter().chain(each).collect::<Vec<_>>().join(" "));
        }
        if bands.is_empty() {
            return None;
        }
        let on_stage = || self.scene.everyone().filter(|&who| self.stance(who).is_some());
        if opening == "how" && has("many") && has("people") {
            return Some(sentence(&self.counted(on_stage().count(), "person")));
        }
        if opening == "who" && (has("here") || has("stage") || has("there")) {
            let named =
                self.people().filter(|&who| self.stance(who).is_some()).map(|who| self.name(Target::Person(who)));
            let groups = bands
                .iter()
                .filter(|band| self.is_on(band))
                .map(|band| format!("{} ({})", band.name, self.makeup(&band.members)));
            return Some(list(named.chain(groups), "and")).filter(|all| !all.is_empty()).map(|all| sentence(&all));
        }
        let behaviours: Vec<_> = (words.iter().filter_map(|word| word.entry.verb))
            .flat_map(|(verb, _)| self.lexicon.group_patterns(verb).iter().filter(|pattern| pattern.steps.is_empty()))
            .filter_map(|pattern| pattern.sense.behaviour.as_deref())
            .collect();
        let is_at_it =
            |band: &&Band| self.is_on(band) && band.situation.is_some_and(|it| behaviours.contains(&it.doing.name()));
        if opening == "who" && bands.iter().any(|band| is_at_it(&band)) {
            return Some(sentence(&list(bands.iter().filter(is_at_it).map(|band| band.name.to_owned()), "and")));
        }
        let plural =
            words.iter().find_map(|word| self.lexicon.glossary.kind(&word.text).filter(|&(_, is_plural)| is_plural));
        let is_meant = |band: &&Band| match plural {
            Some((noun, _)) => {
                let is_doer =
                    self.lexicon.glossary.doings(noun).any(|sense| {
                        band.situation.is_some_and(|it| sense.behaviour.as_deref() == Some(it.doing.name()))
                    });
                is_doer || band.members.iter().any(|&who| self.noun_of(who) == noun)
            }
            None => has("crowd") || has("group") || (has("they") && self.people().nth(1).is_none()),
        };
        let band =
            bands.iter().filter(is_meant).max_by_key(|band| band.situation.map(|it| (it.start, it.origin.span)))?;
        Some(self.answer_about(band, opening, has("doing")))
    }

    /// A sentence for each group that is on stage.
    pub(super) fn groups_described(&self) -> Vec<String> {
        bands(self.scene).iter().filter(|band| self.is_on(band)).map(|band| self.account(band)).collect()
    }

    /// Names each group that the statement on `lines` has made or changed, or else directed.
    pub(super) fn groups_made(&self, lines: &RangeInclusive<u32>, before: &PlayedScene) -> Vec<String> {
        let earlier = bands(before);
        let remark = |band: &Band| {
            let size = earlier.iter().find(|old| old.name == band.name).map(|old| old.members.len());
            let is_directed = band.situation.is_some_and(|situation| lines.contains(&situation.origin.line));
            match size {
                None if band.name == PASSERS_BY => {
                    Some(format!("There are {} passers-by.", number(band.members.len())))
                }
                _ if band.name == PASSERS_BY => None,
                None => Some(self.account(band)),
                Some(size) if size != band.members.len() => {
                    Some(format!("{} is now {}.", band.name, self.makeup(&band.members)))
                }
                Some(_) => is_directed.then(|| sentence(&format!("{} {}", band.name, self.occupation_of(band)))),
            }
        };
        bands(self.scene).iter().filter_map(remark).collect()
    }

    /// What groups did and what befell the scene, each with its time.
    pub(super) fn groups_recounted(&self) -> impl Iterator<Item = (Time, String)> {
        let done = self.scene.situations.iter().filter(|situation| situation.group != PASSERS_BY);
        let done = done.map(|it| (it.start, sentence(&format!("{} {}", proper_group(&it.group), self.told(it)))));
        let befallen = self.scene.incidents.iter().map(|it| (it.start, format!("Then comes the {}.", it.event)));
        befallen.chain(done)
    }

    fn answer_about(&self, band: &Band, opening: &str, asks_what: bool) -> String {
        match opening {
            "where" if self.is_on(band) => {
                let site = band.situation.and_then(|it| it.to.as_ref()).map(|to| format!("at {to}"));
                let middle = band.members.iter().find(|&&who| self.stance(who).is_some());
                let place = site.or(middle.map(|&who| self.location(Target::Person(who)))).unwrap_or_default();
                sentence(&format!("{} is {place}", band.name))
            }
            _ if asks_what || opening == "where" => sentence(&format!("{} {}", band.name, self.occupation_of(band))),
            _ => self.account(band),
        }
    }

    /// "Group1 (four boys and three girls) is dancing at the fountain."
    fn account(&self, band: &Band) -> String {
        if band.name == PASSERS_BY {
            return format!("There are {} passers-by.", number(band.members.len()));
        }
        sentence(&format!("{} ({}) {}", band.name, self.makeup(&band.members), self.occupation_of(band)))
    }

    fn occupation_of(&self, band: &Band) -> String {
        match band.situation {
            Some(situation) if self.is_on(band) => self.told(situation),
            Some(situation) if situation.route == Route::Past => "has gone past".to_owned(),
            Some(_) => "has left".to_owned(),
            None => "is off stage".to_owned(),
        }
    }

    fn told(&self, situation: &Situation) -> String {
        let be = if situation.group.contains(" and ") { "are" } else { "is" };
        format!("{be} {}", proper_group(&situation.telling(self.library)))
    }

    /// "Four boys and three girls".
    fn makeup(&self, members: &[PersonId]) -> String {
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        members.iter().for_each(|&who| *counts.entry(self.noun_of(who)).or_default() += 1);
        list(counts.iter().map(|(noun, &count)| self.counted(count, noun)), "and")
    }

    fn counted(&self, count: usize, noun: &str) -> String {
        let noun = if count == 1 { noun.to_owned() } else { morphology::plural_in(noun, self.library) };
        format!("{} {noun}", number(count))
    }

    fn noun_of(&self, who: PersonId) -> String {
        noun_of_member(&self.scene.company[who.0].name)
    }

    fn is_on(&self, band: &Band) -> bool {
        band.members.iter().any(|&who| self.stance(who).is_some())
    }

    /// "Group1" or "group 1", at the start of `words`.
    fn group_named(&self, words: &[Word]) -> Option<String> {
        let rest = words[0].text.strip_prefix("group")?;
        let number = match words.get(1).filter(|next| rest.is_empty() && !next.is(Class::Be)) {
            Some(next) => next.text.parse().ok().or(self.lexicon.number(&next.text)),
            None => rest.parse().ok(),
        };
        number.map(group_name)
    }
}

/// Each member is in the last group to have done something with them in it.
fn bands(scene: &PlayedScene) -> Vec<Band<'_>> {
    let mut rolls: Vec<_> = scene.company.iter().map(|person| (person.group.as_deref(), None)).collect();
    for situation in &scene.situations {
        let is_one_group =
            situation.group.ends_with(|last: char| last.is_ascii_digit()) && !situation.group.contains(' ');
        for who in &situation.members {
            let (group, last) = &mut rolls[who.0];
            (*group, *last) =
                (group.map(|own| if is_one_group { situation.group.as_str() } else { own }), Some(situation));
        }
    }
    let mut bands: BTreeMap<(usize, &str), Band> = BTreeMap::new();
    for (who, (name, situation)) in rolls.into_iter().enumerate() {
        let Some(name) = name else { continue };
        let band = bands.entry((name.len(), name)).or_insert(Band { name, members: Vec::new(), situation });
        band.members.push(PersonId(who));
    }
    bands.into_values().collect()
}

/// The stage writes people's names as cues do, and those of things as they are.
fn proper_group(name: &str) -> String {
    let word = |word: &str| if word.contains(char::is_lowercase) { word.to_owned() } else { proper(word) };
    name.split(' ').map(word).collect::<Vec<_>>().join(" ")
}
