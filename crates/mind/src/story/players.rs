//! What someone who plays a role is offered, and what comes of their choice. A random player is one too.

use footlights_world::{PersonId, Time};
use serde::{Deserialize, Serialize};

use super::Story;
use super::deeds::Opening;
use super::turns::{ANSWER, Authority, CHOICE, Errand};
use crate::affairs::Control;
use crate::drama::Drama;
use crate::drama::model::{Party, Step};

/// How long after their own turn a player is left to wait, for the others to do something.
const GIVING_WAY: Time = Time::millis(2000);
/// The seconds between a random player's choices, when they nudge and when they are in full control.
const WHIMS: [(f32, f32); 2] = [(8.0, 16.0), (4.0, 8.0)];
/// In characters.
pub(super) const LONGEST_SPEECH: usize = 500;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Input {
    /// An action by its name, done to a role.
    Do {
        action: String,
        to: Option<PersonId>,
    },
    /// To a proposal.
    Answer(bool),
    Say(String),
    /// A direction for some business of their own, which changes nothing but how they stand.
    Mime(String),
    /// An emotion and its strength from 0 to 1, to be worn until another or none is.
    Express(Option<(String, f32)>),
    /// Puts the role in other hands.
    Hand(Control),
    /// The author turns one of the role's rules on or off.
    Switch {
        rule: String,
        on: bool,
    },
}

/// An input as it was given, for replaying.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Given {
    pub time: Time,
    pub who: PersonId,
    pub input: Input,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Choice {
    pub label: String,
    pub cost: f64,
    /// The name of the thing that it is done with.
    pub thing: Option<String>,
    pub input: Input,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the story is over")]
    Over,
    #[error("there is no such role")]
    NoSuchRole,
    #[error("that role is not in a player's hands")]
    NotPlayed,
    #[error("that is not on offer now")]
    NotOffered,
    #[error("nothing can be said just now")]
    Silenced,
    #[error("a speech needs some words, and may have up to {LONGEST_SPEECH} characters")]
    BadSpeech,
    #[error("there is no emotion called `{0}`")]
    NoSuchEmotion(String),
    #[error("there is no rule called `{0}`")]
    NoSuchRule(String),
}

impl Story {
    /// What a player of this role may do now. While a proposal waits for them, that is only to answer it.
    pub fn choices(&self, who: PersonId, drama: &Drama) -> Vec<Choice> {
        if let Some(question) = self.questions.iter().find(|question| question.of == who) {
            return [true, false].map(|is_yes| self.answer_on_offer(question, is_yes, drama)).into();
        }
        let (book, mut offered) = (&drama.book, Vec::<(Opening, f32)>::new());
        let is_affordable = |cost| book.score.is_none() || cost <= 0.0 || cost <= self.now.score;
        let labelled = book.actions.iter().enumerate().filter(|(_, it)| it.label.is_some() && is_affordable(it.cost));
        for (index, action) in labelled.filter(|_| self.is_at_liberty(who, drama)) {
            for opening in self.openings(index, who, None, drama) {
                let appeal = action.guise.as_ref().map_or(0.0, |_| self.appeal(opening, who, drama));
                let is_rival = |(it, _): &&mut (Opening, f32)| {
                    action.guise.is_some()
                        && book.actions[it.action].guise == action.guise
                        && it.target == opening.target
                };
                match offered.iter_mut().find(is_rival) {
                    Some(rival) if rival.1 < appeal => *rival = (opening, appeal),
                    Some(_) => {}
                    None => offered.push((opening, appeal)),
                }
            }
        }
        let choice = |&(Opening { action, target, .. }, _): &(Opening, f32)| {
            let is_ambiguous = offered.iter().any(|(other, _)| other.action == action && other.target != target);
            let (action, written) = (&book.actions[action], book.actions[action].label.as_deref().unwrap_or_default());
            let whom = if is_ambiguous && !written.contains("{other}") { " ({other})" } else { "" };
            Choice {
                label: drama.prompter.fill(&format!("{written}{whom}"), who, target),
                cost: book.score.map_or(0.0, |_| action.cost),
                thing: action.thing.map(|thing| book.things[thing].noun.clone()),
                input: Input::Do { action: drama.names.tags[action.tag].to_owned(), to: target },
            }
        };
        offered.iter().map(choice).collect()
    }

    /// Whether it is their turn: the floor is free, and the others have had a chance since their last choice.
    pub fn is_invited(&self, who: PersonId, drama: &Drama) -> bool {
        let Some(place) = self.now.minds[who.0].place else { return false };
        let has_given_way = !self.within[who.0].owes_a_turn || self.floors[place] + GIVING_WAY <= self.now.time;
        has_given_way && self.is_at_leisure(who, drama) && self.is_free(place, Authority::Player)
    }

    /// Whether they could start something of their own, with nothing of theirs still to be played.
    fn is_at_leisure(&self, who: PersonId, drama: &Drama) -> bool {
        let is_pending = |errand: &Errand| errand.who == who && errand.priority >= CHOICE;
        self.is_at_liberty(who, drama) && !self.errands.iter().any(is_pending)
    }

    pub fn may_speak(&self, who: PersonId, drama: &Drama) -> bool {
        self.is_at_liberty(who, drama) && !self.is_asked(who)
    }

    /// Whether something that their player has chosen, or answered, has yet to begin.
    pub fn is_waiting_for_the_floor(&self, who: PersonId) -> bool {
        let mut own =
            self.errands.iter().filter(|errand| errand.who == who && [CHOICE, ANSWER].contains(&errand.priority));
        own.any(|errand| errand.words.is_some() || !errand.steps.is_empty())
    }

    pub fn control(&self, who: PersonId) -> Control {
        self.now.minds[who.0].control
    }

    /// All that has been given, in order. With the seed, this is the whole story.
    pub fn inputs(&self) -> &[Given] {
        &self.inputs
    }

    /// Takes an input at the present time. A choice is played as soon as the floor is free, in place of any that waits.
    pub fn give(&mut self, who: PersonId, input: Input, drama: &Drama) -> Result<(), Refusal> {
        self.vet(who, &input, drama)?;
        self.inputs.push(Given { time: self.now.time, who, input: input.clone() });
        self.obey(who, input, "Their player chose it.", drama);
        if self.now.time >= super::CURTAIN_UP {
            self.take_moment(drama);
        }
        Ok(())
    }

    /// Plays a story again, as far as the last of its inputs.
    pub fn replay(drama: &Drama, seed: u64, inputs: &[Given]) -> Result<Self, Refusal> {
        let mut story = Self::new(drama, seed);
        for Given { time, who, input } in inputs {
            story.advance(*time, drama);
            story.give(*who, input.clone(), drama)?;
        }
        Ok(story)
    }

    /// Whether an input would be taken now.
    pub fn vet(&self, who: PersonId, input: &Input, drama: &Drama) -> Result<(), Refusal> {
        let mind = self.now.minds.get(who.0).ok_or(Refusal::NoSuchRole)?;
        let is_offered = || self.choices(who, drama).iter().any(|choice| choice.input == *input);
        let is_a_speech =
            |words: &str| words.contains(char::is_alphanumeric) && words.chars().count() <= LONGEST_SPEECH;
        match input {
            _ if self.is_over => Err(Refusal::Over),
            Input::Hand(_) => Ok(()),
            Input::Switch { rule, .. } => {
                drama.names.rules.find(rule).map(drop).ok_or(Refusal::NoSuchRule(rule.clone()))
            }
            _ if mind.control != Control::Player => Err(Refusal::NotPlayed),
            Input::Do { .. } | Input::Answer(_) if !is_offered() => Err(Refusal::NotOffered),
            Input::Say(words) | Input::Mime(words) if !is_a_speech(words) => Err(Refusal::BadSpeech),
            Input::Say(_) | Input::Mime(_) if !self.may_speak(who, drama) => Err(Refusal::Silenced),
            Input::Mime(direction) if !self.can_mime(who, direction, drama) => Err(Refusal::NotOffered),
            Input::Express(Some((emotion, strength)))
                if !drama.library.emotion.contains_key(emotion) || strength.is_nan() =>
            {
                Err(Refusal::NoSuchEmotion(emotion.clone()))
            }
            _ => Ok(()),
        }
    }

    fn obey(&mut self, who: PersonId, input: Input, why: &str, drama: &Drama) {
        let chosen = |steps: &[Step]| Errand::new(who, None, steps, CHOICE, why.to_owned());
        let errand = match input {
            Input::Do { action, to } => {
                let what = drama.names.tags.find(&action).unwrap_or_default();
                chosen(&[Step::Do { what, by: Party::Me, to: to.map(Party::Role), is_optional: true }])
            }
            Input::Say(words) => Errand { words: Some(words), ..chosen(&[]) },
            Input::Mime(direction) => Errand { words: Some(direction), is_mimed: true, ..chosen(&[]) },
            Input::Switch { rule, on } => {
                return drama.names.rules.find(&rule).into_iter().for_each(|rule| self.rules[who.0][rule].is_on = on);
            }
            Input::Answer(is_yes) => {
                let question = self.questions.extract_if(.., |question| question.of == who).next();
                return question.into_iter().for_each(|question| self.answer(question, is_yes, why, drama));
            }
            Input::Express(worn) => {
                return self.now.minds[who.0].heart.express(worn.as_ref().map(|(emotion, it)| (emotion.as_str(), *it)));
            }
            Input::Hand(control) => return self.now.minds[who.0].control = control,
        };
        self.errands.retain(|waiting| waiting.who != who || waiting.priority != CHOICE);
        self.errands.push(errand);
    }

    /// Has random players make their choices.
    pub(super) fn prompt_players(&mut self, drama: &Drama) {
        let time = self.now.time;
        for who in self.now.everyone() {
            let mut dice = self.now.luck(who.0 as u64).about("whim");
            let (soonest, latest) = WHIMS[usize::from(drama.book.has_full_control)];
            if self.control(who) != Control::Random || !self.is_at_leisure(who, drama) {
                self.within[who.0].whim = None;
            } else if *self.within[who.0].whim.get_or_insert(time + Time::from_seconds(dice.between(soonest, latest)))
                <= time
            {
                self.within[who.0].whim = None;
                if let Some(choice) = dice.pick(&self.choices(who, drama)) {
                    self.obey(who, choice.input.clone(), "A random player chose it.", drama);
                }
            }
        }
    }

    fn is_at_liberty(&self, who: PersonId, drama: &Drama) -> bool {
        let mind = &self.now.minds[who.0];
        !self.is_over && mind.place.is_some() && mind.journey.is_none() && !self.held(drama).has(who)
    }
}
