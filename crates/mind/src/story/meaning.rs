//! Reads what a player types for their role to do: as one of the choices on offer, or as business of their own.

use std::collections::BTreeSet;

use footlights_library::action::Kind;
use footlights_world::{Act, PersonId, Reference};

use super::players::LONGEST_SPEECH;
use super::{Choice, Input, Story};
use crate::drama::Drama;

/// The share of the typed words' weight that a choice must have, and by how much it must lead the next.
const ENOUGH: f32 = 0.6;
const LEAD: f32 = 0.05;
const MOST_SUGGESTIONS: usize = 3;
/// What anyone may do at any time, since nothing in a story hangs on it.
const HARMLESS: [Kind; 8] =
    [Kind::Move, Kind::Look, Kind::Sit, Kind::Stand, Kind::Kneel, Kind::Point, Kind::Gesture, Kind::Emote];

#[derive(Debug, Clone, PartialEq)]
pub enum Meant {
    Input(Input),
    /// It may be any of these, the likeliest first. With none, it is nothing that can be done.
    Unclear(Vec<Choice>),
}

impl Story {
    pub fn make_out(&self, who: PersonId, typed: &str, drama: &Drama) -> Meant {
        let typed: String = typed.chars().take(LONGEST_SPEECH).collect();
        let choices = self.choices(who, drama);
        let mut ranked: Vec<_> = self.likenesses(&typed, &choices, drama).into_iter().zip(&choices).collect();
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        let likeness = |rank: usize| ranked.get(rank).map_or(0.0, |it| it.0);
        if likeness(0) >= ENOUGH && likeness(0) - likeness(1) >= LEAD {
            return Meant::Input(ranked[0].1.input.clone());
        }

        let direction = drama.linguist().as_a_direction(&typed, drama.name(who), drama.company()[who.0].gender);
        if self.may_speak(who, drama) && self.can_mime(who, &direction, drama) {
            return Meant::Input(Input::Mime(direction));
        }
        // "Hand her the bread" has no word of "Give her the loaf", but is played in the same way.
        let study = drama.prompter.business(&direction, who, self.opposite(who));
        let asked: Vec<_> = study.acts_of(&drama.company()[who.0].name).collect();
        let mut alike = ranked.iter().filter(|(_, choice)| self.plays_out(choice, &asked, who, drama));
        match (alike.next(), alike.next()) {
            (Some((_, only)), None) => Meant::Input(only.input.clone()),
            (first, second) => {
                let near = ranked.iter().filter(|it| it.0 > 0.0 && first.is_none());
                let suggestions = first.into_iter().chain(second).chain(near).take(MOST_SUGGESTIONS);
                Meant::Unclear(suggestions.map(|(_, choice)| (*choice).clone()).collect())
            }
        }
    }

    /// For each choice, from 0 to about 1. A word that few of them have counts for more, and so does a short label.
    fn likenesses(&self, typed: &str, choices: &[Choice], drama: &Drama) -> Vec<f32> {
        let gist = |phrase: &str| BTreeSet::from_iter(drama.linguist().gist(phrase));
        let words_for = |choice: &Choice| match &choice.input {
            Input::Do { action, to } => {
                let whom = to.map_or("", |to| drama.name(to));
                gist(&format!("{} {action} {whom} {}", choice.label, choice.thing.as_deref().unwrap_or_default()))
            }
            Input::Answer(true) => gist(&format!("{} yes agree accept", choice.label)),
            _ => gist(&format!("{} refuse decline", choice.label)).into_iter().chain(["no".to_owned()]).collect(),
        };
        let (mut typed_words, offered) = (gist(typed), Vec::from_iter(choices.iter().map(words_for)));
        if typed.trim_matches(|letter: char| !letter.is_alphabetic()).eq_ignore_ascii_case("no") {
            typed_words.insert("no".to_owned());
        }
        let weight =
            |word: &String| 1.0 / (1.0 + offered.iter().filter(|it| it.contains(word)).count().max(1) as f32).sqrt();
        let whole = typed_words.iter().map(weight).sum::<f32>().max(f32::EPSILON);
        let likeness = |(choice, own): (&Choice, &BTreeSet<String>)| {
            let label = gist(&choice.label);
            let covered = label.intersection(&typed_words).count() as f32 / label.len().max(1) as f32;
            let is_exact = choice.label.eq_ignore_ascii_case(typed.trim());
            typed_words.intersection(own).map(weight).sum::<f32>() / whole * (0.8 + 0.3 * covered) + f32::from(is_exact)
        };
        choices.iter().zip(&offered).map(likeness).collect()
    }

    /// Whether a choice would have them do all that is `asked`.
    fn plays_out(&self, choice: &Choice, asked: &[&Act], who: PersonId, drama: &Drama) -> bool {
        let Input::Do { action, to } = &choice.input else { return false };
        let thing = |act: &Act| match &act.object {
            Some(Reference::Thing(thing)) => Some(thing.kind.clone().unwrap_or_else(|| thing.noun.clone())),
            _ => None,
        };
        let named = drama.book.actions.iter().filter(|it| drama.names.tags[it.tag] == **action);
        let mut passages =
            named.flat_map(|it| &drama.book.passages[it.passages.clone()]).filter(|it| it.suits(who, *to));
        !asked.is_empty()
            && passages.any(|passage| {
                let study = drama.prompter.passage(passage, who, *to, drama.pages());
                let is_done = |wanted: &&Act| {
                    study
                        .acts_of(&drama.company()[who.0].name)
                        .any(|act| act.action == wanted.action && thing(act) == thing(wanted))
                };
                asked.iter().all(is_done)
            })
    }

    /// Whether a direction is understood in full, and has only them do only what is harmless, with what is there.
    pub(super) fn can_mime(&self, who: PersonId, direction: &str, drama: &Drama) -> bool {
        let Some(place) = self.now.minds[who.0].place else { return false };
        let is_there = |reference: &Reference| match reference {
            Reference::Person(name) => drama.role(name).is_some_and(|other| self.now.are_together(who, other)),
            Reference::Thing(it) => {
                drama.houses[place].call.set.things.iter().any(|own| it.names(&own.name, &own.kind))
            }
            Reference::Group(_) => false,
            _ => true,
        };
        let is_harmless = |act: &&Act| {
            drama.library.action.get(&act.action).is_some_and(|action| HARMLESS.contains(&action.kind))
                && act.object.iter().chain(act.goal.iter().map(|goal| &goal.reference)).all(is_there)
        };
        let study = drama.prompter.business(direction, who, self.opposite(who));
        !study.intents.is_empty()
            && study.acts_of(&drama.company()[who.0].name).filter(is_harmless).count() == study.intents.len()
    }
}
