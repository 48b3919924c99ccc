//! A role that is driven from outside, by a person or by a stand-in for one.

use footlights_library::Library;
use footlights_library::action::{Kind, Need, Party};
use footlights_script::Span;
use footlights_world::{Cause, Dice, Intent, Origin, PersonId, Point, Request, Target, Time};

use crate::Stage;
use crate::boards::Boards;
use crate::interpret::Job;

/// What a player does about a cue of theirs.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Answer {
    AsWritten,
    Late(Time),
    /// They leave out the business, or dry. The others go on without it.
    Missed,
}

/// What a player does of their own accord.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Impulse<'a> {
    Go(Point),
    /// An action in the library, with its parties already chosen.
    Act {
        action: &'a str,
        object: Option<Target>,
        goal: Option<Target>,
    },
}

/// Stands in for a person, in a scene that is played straight through.
#[derive(Debug, Clone, PartialEq)]
pub enum Understudy {
    /// Gets this share of their cues right, from 0 to 1. Like Talbot's, they make the rest of their moves at the
    /// right time but to anywhere at all. They are also late for lines and business, miss some, and wander off.
    Fallible(f32),
    /// Sets off for each point at its time, and makes none of the script's crosses.
    Following(Vec<(Time, Point)>),
}

impl Understudy {
    pub(crate) fn play(&self, stage: &mut Stage, dice: Dice, library: &Library) {
        let mut track = if let Self::Following(track) = self { &track[..] } else { &[] };
        loop {
            let until = track.first().map(|&(time, _)| time);
            match (stage.play_to_cue(until, library).cloned(), track.split_first()) {
                (Some(cue), _) => self.take_cue(&cue, stage, dice, library),
                (None, Some((&(time, point), rest))) if !stage.is_over() => {
                    stage.steer(point, time, library);
                    track = rest;
                }
                (None, _) => return,
            }
        }
    }

    fn take_cue(&self, cue: &Intent, stage: &mut Stage, dice: Dice, library: &Library) {
        let kind = match &cue.request {
            Request::Act(act) => library.action.get(&act.action).map(|action| action.kind),
            _ => None,
        };
        let Self::Fallible(accuracy) = *self else {
            return stage.answer(if kind == Some(Kind::Move) { Answer::Missed } else { Answer::AsWritten }, library);
        };
        // The slips depend on the cue alone, so that two blockings can be compared on the same ones.
        let mut dice = dice.number(cue.origin.id.0).number(kind.map_or(0, |kind| kind as u64 + 1));
        let (is_right, slip) = (dice.chance(accuracy), dice.share());
        let astray = Point::new(dice.between(-0.85, 0.85), dice.between(-0.85, 0.85));
        let late = Answer::Late(Time::from_seconds(dice.between(0.8, 3.0)));
        let (strays, answer) = match kind {
            _ if is_right => (false, Answer::AsWritten),
            Some(Kind::Move | Kind::Sit) => (true, Answer::Missed),
            Some(Kind::Enter) => (true, Answer::AsWritten),
            Some(Kind::Exit) => (false, late),
            Some(_) => (false, if slip < 0.4 { Answer::Missed } else { late }),
            None => (slip < 0.12, if slip < 0.92 { late } else { Answer::Missed }),
        };
        let (floor, time) = (stage.floor(), stage.next_cue_time());
        stage.answer(answer, library);
        if strays {
            stage.steer(floor.centre + floor.half * astray, time, library);
        }
    }
}

impl Boards {
    pub fn is_players(&self, intent: &Intent) -> bool {
        let name = match &intent.request {
            Request::Act(act) => act.actor.as_deref(),
            Request::Say(say) => say.speakers.first().map(String::as_str).filter(|_| say.speakers.len() == 1),
            Request::Caption(_) | Request::Ensemble(_) | Request::Befall(_) | Request::Inward(_) => None,
        };
        self.player.is_some() && name.and_then(|name| self.person_called(name)) == self.player
    }

    /// Walks the player as near to a point as there is room to stand, and lets the others answer the move.
    pub fn steer(&mut self, who: PersonId, wanted: Point, time: Time, origin: Origin, library: &Library) {
        if self.stance(who).is_none() {
            return;
        }
        let mut job = Job::new(who, origin, format!("The player takes {} here.", self.name(who)), time, library);
        job.cause = Cause::Player;
        let floor = self.place_of(who).floor();
        let point = self.spot_with_room(who, floor.shrunk(0.4).nearest(wanted));
        let stood = self.meet(Need::Standing, &mut job);
        if stood.and_then(|()| self.walk_to("walk", point, self.facing_company(who, point), None, &mut job)).is_ok() {
            self.regroup(origin, job.began + Time::millis(800), Some(who), library);
        }
    }

    /// Gives the moment at which it is done, or else why it cannot be. Part of it may have been planned even so.
    pub fn act_on(&mut self, who: PersonId, impulse: Impulse, time: Time, library: &Library) -> Result<Time, String> {
        let (origin, from, first) = (Origin::default(), self.position(who), self.scene.steps.len());
        let mut job = Job::new(who, origin, format!("The player has {} do this.", self.name(who)), time, library);
        job.cause = Cause::Player;
        match impulse {
            Impulse::Go(point) => self.steer(who, point, time, origin, library),
            Impulse::Act { action, object, goal } => {
                (job.object, job.goal) = (object, goal);
                self.run(action, &mut job).map_err(|it| it.with_outcome("it is not done", Span::default()).message)?;
                if self.position(who) != from {
                    self.regroup(origin, time + Time::millis(800), Some(who), library);
                }
            }
        }
        let own = self.scene.steps[first..].iter().filter(|step| step.actor == who);
        job.clock = own.map(|step| step.end).fold(job.clock, Time::max);
        self.draw_focus(&job, time);
        if self.position(who) != from {
            self.turn_to_player(&job);
        }
        Ok(job.clock)
    }

    /// Those whom a player's move has left with their backs to them come round as it ends.
    fn turn_to_player(&mut self, moving: &Job) {
        for (who, _) in self.others(moving.actor).collect::<Vec<_>>() {
            let actor = &self.actors[who.0];
            if self.is_standing(who) && !actor.is_apart && actor.hold.is_none() && actor.busy_until <= moving.clock {
                let why = format!("{} turns to {}.", self.name(who), self.name(moving.actor));
                let mut job = Job::new(who, moving.origin, why, moving.clock, moving.library);
                (job.cause, job.goal) = (Cause::Stagecraft, Some(Target::Person(moving.actor)));
                // Someone who cannot turn is no worse off.
                let _ = self.meet(Need::Facing(Party::Goal), &mut job);
            }
        }
    }
}
