//! A drama, played in a room.

mod situation;

use std::sync::Arc;

use footlights::backstage::drama::{play_of, within};
use footlights::{Drama, Play};
use footlights_mind::{self as mind, Control, Given, Input, Meant, Story};
use footlights_world::{Line, PersonId, PlayedScene, Time};

use super::game::{Act, Game, Showing, Stamp};
use super::view::{Move, Rebuff, Situation};
use super::work::Work;

/// That of an expression that is put on.
const STRENGTH: f32 = 0.8;

pub struct Improvisation {
    work: Arc<Work>,
    drama: Drama,
    story: Story,
}

impl Improvisation {
    pub fn open(work: &Arc<Work>, drama: &Drama, seed: u64, saved: Option<&[u8]>) -> Result<Self, String> {
        let story = within(drama, |drama| match saved {
            Some(saved) => Story::resume(saved, drama).map_err(|error| error.to_string()),
            None => {
                // A role that the author has a random player nudge is left to its own mind here.
                let mut story = Story::new(drama, seed);
                story.give(drama.player(), Input::Hand(Control::Mind), drama).map_err(|it| it.to_string())?;
                Ok(story)
            }
        })?;
        Ok(Self { work: work.clone(), drama: drama.clone(), story })
    }

    /// Plays a story of `before` again, up to a time, in this drama. It gives how many inputs no longer fit.
    pub fn replay(&mut self, story: &Story, before: &Work, until: Time) -> usize {
        let recast = |who: PersonId| self.work.role(&before.roles.get(who.0)?.0).map(PersonId);
        let mut given = |Given { time, who, input }: &Given, drama: &mind::Drama| {
            let input = match input.clone() {
                Input::Do { action, to: Some(to) } => Input::Do { action, to: Some(recast(to)?) },
                other => other,
            };
            let who = recast(*who)?;
            self.story.advance(self.story.time().max(*time), drama);
            // If a speech has grown longer, their last move may not have started, and this one would take its place.
            let must_wait =
                drama.gives_full_control() && matches!(input, Input::Do { .. } | Input::Say(_) | Input::Mime(_));
            while must_wait
                && self.story.is_waiting_for_the_floor(who)
                && !self.story.is_over()
                && self.story.next_moment() < until
            {
                self.story.advance(self.story.next_moment(), drama);
            }
            self.story.give(who, input, drama).ok()
        };
        let inputs = story.inputs().iter().take_while(|given| given.time < until);
        let misfits = within(&self.drama, |drama| inputs.filter(|it| given(it, drama).is_none()).count());
        self.advance(until.max(self.time()));
        misfits
    }

    fn with<T>(&self, work: impl FnOnce(&mind::Drama) -> T) -> T {
        within(&self.drama, work)
    }

    fn everyone(&self) -> impl Iterator<Item = PersonId> + use<> {
        (0..self.work.roles.len()).map(PersonId)
    }

    fn input_for(&self, who: PersonId, wanted: &Move, drama: &mind::Drama) -> Result<Input, Rebuff> {
        match wanted {
            Move::Choose { id } => {
                let chosen = self.story.choices(who, drama).into_iter().find(|it| situation::id_of(it) == *id);
                chosen.map(|choice| choice.input).ok_or_else(|| mind::Refusal::NotOffered.to_string().into())
            }
            Move::Say { words } => Ok(Input::Say(words.clone())),
            Move::Express { emotion } => Ok(Input::Express(emotion.clone().map(|emotion| (emotion, STRENGTH)))),
            Move::Try { words } => match self.story.make_out(who, words, drama) {
                Meant::Input(input) => Ok(input),
                Meant::Unclear(choices) if choices.is_empty() => Err("that cannot be done here and now".into()),
                Meant::Unclear(choices) => Err(Rebuff {
                    message: "did you mean one of these?".into(),
                    suggestions: choices.iter().map(|choice| situation::offer(choice, who)).collect(),
                }),
            },
            _ => Err("that is no move in a drama".into()),
        }
    }
}

impl Game for Improvisation {
    fn time(&self) -> Time {
        self.story.time()
    }

    fn stamp(&self) -> Stamp {
        let moment = if self.is_over() { Time::NEVER } else { self.next_moment() };
        Stamp { passages: self.story.stretches().len(), moves: self.story.inputs().len(), moment }
    }

    fn is_over(&self) -> bool {
        self.story.is_over()
    }

    fn is_held(&self, role: usize) -> bool {
        self.story.control(PersonId(role)) == Control::Player
    }

    fn next_moment(&self) -> Time {
        self.story.next_moment()
    }

    fn advance(&mut self, to: Time) {
        within(&self.drama, |drama| self.story.advance(to, drama));
        self.story.take_news();
    }

    /// Among several players a proposal has its own patience, and a nudge is never waited for.
    fn waits_for(&self, role: usize, is_alone: bool) -> bool {
        let who = PersonId(role);
        if self.story.is_asked(who) {
            return is_alone;
        }
        self.with(|it| {
            it.gives_full_control() && self.story.is_invited(who, it) && !self.story.choices(who, it).is_empty()
        })
    }

    fn consider(&self, role: usize, wanted: &Move) -> Result<Act, Rebuff> {
        self.with(|drama| {
            let input = self.input_for(PersonId(role), wanted, drama)?;
            self.story.vet(PersonId(role), &input, drama).map_err(|refusal| refusal.to_string())?;
            Ok(Act::Input(input))
        })
    }

    fn hurry(&self, role: usize, act: &Act, latest: Time) -> Result<Time, Time> {
        let (who, has_control) = (PersonId(role), self.with(|drama| drama.gives_full_control()));
        let input = match act {
            Act::Input(it @ (Input::Do { .. } | Input::Say(_) | Input::Mime(_) | Input::Answer(_))) if has_control => {
                it
            }
            _ => return Ok(self.time()),
        };
        let mut trial = self.story.clone();
        self.with(|drama| {
            trial.give(who, input.clone(), drama).map_err(|_| self.time())?;
            while trial.is_waiting_for_the_floor(who) && !trial.is_over() {
                if self.everyone().any(|it| trial.is_asked(it) && trial.whereabouts(it).0 == trial.whereabouts(who).0) {
                    return Err(trial.time());
                } else if trial.next_moment() > latest {
                    return Ok(latest);
                }
                trial.advance(trial.next_moment(), drama);
            }
            let is_played = trial.stretches()[self.story.stretches().len()..].iter().any(|it| it.doer == who);
            if is_played || matches!(input, Input::Answer(_)) { Ok(trial.time()) } else { Err(trial.time()) }
        })
    }

    fn act(&mut self, role: usize, act: &Act) -> Result<(), String> {
        let input = match act {
            Act::Hold(is_held) => Input::Hand(if *is_held { Control::Player } else { Control::Mind }),
            Act::Input(input) => input.clone(),
            Act::Begin | Act::Cue | Act::Business(_) => return Ok(()),
        };
        within(&self.drama, |drama| self.story.give(PersonId(role), input, drama)).map_err(|it| it.to_string())
    }

    fn situation(&self, role: Option<usize>) -> Situation {
        self.with(|drama| {
            situation::Witness { story: &self.story, drama, work: &self.work }.situation(role.map(PersonId))
        })
    }

    fn showing(&self, role: Option<usize>) -> Option<(Showing, Option<PersonId>)> {
        let who = PersonId(role.unwrap_or(self.story.chronicle().lead));
        let last_seen = self.story.stretches().iter().rfind(|stretch| stretch.is_seen_by(role.map(PersonId)));
        let showing = match self.story.whereabouts(who).0 {
            _ if self.is_over() => Showing::Scene(last_seen?.scene),
            Some(place) => self.story.scene_in(place).map_or(Showing::Place(place), Showing::Scene),
            None => return None,
        };
        Some((showing, Some(who)))
    }

    fn scene(&self, showing: Showing) -> Option<(Time, PlayedScene)> {
        let (visit, scene) = self.with(|drama| match showing {
            Showing::Scene(number) => self.story.glimpse(number, drama),
            Showing::Place(place) => (place < drama.places().count()).then(|| self.story.glimpse_of(place, drama)),
        })?;
        Some((visit.opens, scene))
    }

    fn lets_hear(&self, role: Option<usize>, line: &Line) -> bool {
        self.story.stretches().iter().rev().any(|stretch| stretch.lets_hear(line, role.map(PersonId)))
    }

    fn scenes_to_take_home(&self) -> usize {
        usize::from(self.is_over())
    }

    fn play(&self, role: Option<usize>) -> Option<Play> {
        let known = self.is_over().then(|| self.with(|it| self.story.clone().as_known_to(role.map(PersonId), it)))?;
        Some(play_of(&self.drama, known))
    }

    fn story(&self) -> Option<&Story> {
        Some(&self.story)
    }

    fn save(&self) -> Vec<u8> {
        self.with(|drama| self.story.save(drama))
    }
}
