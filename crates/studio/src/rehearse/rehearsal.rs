//! One run of a scene, which waits for its players.
//!
//! Its stage is played only as far as the latest move. What is shown beyond that is an outlook, played on a copy, so
//! the next move can change all that has not begun and nothing that has.

use std::sync::Arc;

use footlights::Production;
use footlights::backstage::{Backstage, Calling};
use footlights_library::action::Kind;
use footlights_script::LineId;
use footlights_stage::{Impulse, Stage, mark_up_passages};
use footlights_world::{Beat, Intent, PassageKind, PersonId, PlayedScene, Point, Time};

use super::cue::{self, Cue, Task};
use super::deed::Deed;
use super::notes::{Attempt, Delivery, NEAR_ENOUGH};

/// How far ahead an outlook goes.
const FORESEEN: Time = Time::millis(60_000);
/// How much is played before a cue that is jumped to.
const RUN_UP: Time = Time::millis(5000);
/// A cue can be taken this long before it is due, and is then played on time.
pub const READY: Time = Time::millis(1500);

pub struct Rehearsal {
    pub production: Arc<Production>,
    /// From 0.
    pub scene: usize,
    pub players: Vec<PersonId>,
    pub cues: Vec<Cue>,
    /// One for each cue that is over.
    pub attempts: Vec<Attempt>,
    /// How many have been asked for the next cue.
    pub prompts: u32,
    /// That of the latest move.
    pub time: Time,
    /// The cue that it was begun from.
    pub first: usize,
    stage: Stage,
    /// For each cue from the first that has come up: when it was due, and the stage as it stood.
    reached: Vec<(Time, Stage)>,
    intents: Vec<Intent>,
}

/// The scene as it will go unless a player does something.
pub struct Outlook {
    pub scene: PlayedScene,
    /// When the next cue is due, if that is in sight.
    pub due: Option<Time>,
    /// The moment that it holds until, unless it goes right to the end of the scene.
    pub until: Option<Time>,
}

impl Rehearsal {
    /// With only one of the `roles`, the rest of the company gathers to them. So many of the players' `speeches` are passed over.
    pub fn begin(production: Arc<Production>, scene: usize, roles: &[&str], speeches: usize) -> Result<Self, String> {
        let calling = (scene < production.scene_count()).then(|| production.calling(scene)).flatten();
        let Calling { mut call, .. } = calling.ok_or("there is no script for that scene")?;
        let find = |role: &&str| {
            let index = call.company.iter().position(|person| person.name == *role);
            index.map(PersonId).ok_or_else(|| format!("{role} is not in that scene"))
        };
        let players: Vec<_> = roles.iter().map(find).collect::<Result<_, _>>()?;
        call.player = roles.first().filter(|_| roles.len() == 1).map(|&role| role.to_owned());
        // Nobody waits for a shot that is not being taken.
        call.camera.clear();
        let intents = call.intents.clone();
        let stage = Stage::open(call, production.entries());
        let cues = cue::list(&stage, &players, production.played(scene), production.entries());
        let (attempts, reached, time) = Default::default();
        let mut rehearsal =
            Self { production, scene, players, cues, attempts, prompts: 0, time, first: 0, stage, reached, intents };
        if speeches > 0 {
            rehearsal.walk_through(speeches)?;
        }
        Ok(rehearsal)
    }

    /// The production's own playing of the scene.
    pub fn model(&self) -> &PlayedScene {
        self.production.played(self.scene)
    }

    /// The index of the cue that is to be taken next.
    pub fn next(&self) -> usize {
        self.first + self.attempts.len()
    }

    /// Lets the scene run to `time`, or wait at a cue until then.
    pub fn run_to(&mut self, time: Time) {
        self.time = time;
        self.play_on(Some(time));
        self.stage.hold_until(time, self.production.entries());
    }

    /// Has the next cue's line said or its business done as it is written, or has it left out.
    pub fn take_cue(&mut self, delivery: Delivery) -> Result<(), String> {
        let due = self.due().ok_or("it is not your cue yet")?;
        match delivery {
            Delivery::LeftOut => self.stage.pass_over(self.time),
            _ => self.stage.play_next(self.production.entries()),
        }
        let is_business = matches!(self.cues[self.next()].task, Task::Business { .. });
        self.record(due, is_business && delivery != Delivery::LeftOut, delivery);
        // The stage runs a cross together with what is done at the end of it, which is then no cue of its own.
        if self.cues.get(self.next()).is_some_and(|cue| !is_waiting(cue, &self.stage)) {
            self.cues.remove(self.next());
        }
        Ok(())
    }

    /// Counts a prompt for the next cue, or for the last, since a player may dry in the middle of a speech.
    pub fn prompt(&mut self, cue: usize) -> Result<(), String> {
        let prompts = match (self.next().checked_sub(cue), self.attempts.last_mut()) {
            (Some(0), _) => &mut self.prompts,
            (Some(1), Some(last)) => &mut last.prompts,
            _ => return Err("that line is not the one in hand".to_owned()),
        };
        *prompts = prompts.saturating_add(1);
        Ok(())
    }

    /// Has a player do something. If that is what their cue asks for, the cue is taken.
    pub fn act(&mut self, who: PersonId, deed: Deed) -> Result<(), String> {
        let production = self.production.clone();
        let impulse = deed.impulse(self.model()).ok_or("that is not in this scene")?;
        let answered = self.answered_by(who, deed);
        let mut as_written = (answered > 0).then(|| self.stage.clone());
        let end = self.stage.follow(who, impulse, production.entries())?;
        for _ in 0..answered {
            let Some(due) = self.play_on(None) else { break };
            // The others may have moved what the production's mark was reckoned from.
            let directed = as_written.as_mut().and_then(|stage| {
                stage.play_next(production.entries());
                place_of(who, stage)
            });
            let is_as_directed =
                directed.zip(place_of(who, &self.stage)).is_some_and(|(one, other)| one.distance(other) <= NEAR_ENOUGH);
            self.stage.pass_over(end);
            self.record(due, is_as_directed, Delivery::Given);
        }
        Ok(())
    }

    /// Goes on to just before the next cue, or else the end.
    pub fn skip(&mut self) {
        let due = self.play_on(None).unwrap_or_else(|| self.stage.next_cue_time());
        self.run_to(self.time.max(due - RUN_UP));
    }

    /// Goes back to just before the last cue that was taken, as if it had not been.
    pub fn go_back(&mut self) -> Result<(), String> {
        self.attempts.pop().ok_or("there is no cue to go back to")?;
        self.reached.truncate(self.attempts.len() + 1);
        let (due, stage) = self.reached[self.attempts.len()].clone();
        (self.stage, self.time, self.prompts) = (stage, (due - RUN_UP).max(Time::ZERO), 0);
        Ok(())
    }

    pub fn outlook(&self) -> Outlook {
        let (mut stage, library, model) = (self.stage.clone(), self.production.entries(), self.model());
        let until = self.time + FORESEEN;
        let next = self.cues.get(self.next()).map(|cue| cue.ticket);
        let held = stage.play_to_hold(Some(until), |ticket| Some(ticket) == next, library);
        let due = self.reached.get(self.attempts.len()).map(|&(due, _)| due).or(held.map(|_| stage.next_cue_time()));
        let until = (!stage.is_over()).then_some(until);
        let mut scene = match until {
            Some(until) => stage.standing_by(until, library),
            None => stage.curtain(library).0,
        };
        // A transition dims the lights ahead of what follows it, and nobody knows when a player will get to that.
        let script = model.script.iter().filter(|passage| passage.kind != PassageKind::Transition);
        mark_up_passages(&mut scene, script.cloned().collect(), &self.intents, library);
        scene.beats = short_beats(&scene);
        Outlook { scene: PlayedScene { voices: model.voices.clone(), style: model.style.clone(), ..scene }, due, until }
    }

    /// Plays the players' parts for them, on their marks, up to one of their speeches.
    fn walk_through(&mut self, speeches: usize) -> Result<(), String> {
        let openings = self.cues.iter().enumerate().filter(|(_, cue)| cue.task == Task::Line { opens_speech: true });
        self.first = openings.map(|(index, _)| index).nth(speeches).ok_or("the role has not so many speeches there")?;
        let library = self.production.entries();
        for (index, cue) in self.cues[..=self.first].iter().enumerate() {
            let mark = cue.mark.filter(|_| matches!(cue.task, Task::Line { .. })).map(|mark| mark.truncate());
            self.stage.hold_until(self.stage.next_cue_time(), library);
            if let Some((mark, place)) = mark.zip(place_of(cue.who, &self.stage))
                && mark.distance(place) > NEAR_ENOUGH
            {
                self.stage.follow(cue.who, Impulse::Go(mark), library)?;
            }
            let is_passed = index < self.first && is_waiting(cue, &self.stage);
            if is_passed && self.stage.play_to_hold(None, |ticket| ticket == cue.ticket, library).is_some() {
                self.stage.play_next(library);
            }
        }
        self.skip();
        Ok(())
    }

    /// Plays as far as the next cue if it is due before `until`, and gives when it is.
    fn play_on(&mut self, until: Option<Time>) -> Option<Time> {
        if self.reached.len() == self.attempts.len() {
            let next = self.cues.get(self.next()).map(|cue| cue.ticket);
            self.stage.play_to_hold(until, |ticket| Some(ticket) == next, self.production.entries())?;
            self.reached.push((self.stage.next_cue_time(), self.stage.clone()));
        }
        self.reached.last().map(|&(due, _)| due)
    }

    /// When the next cue is due, if it can be taken now.
    fn due(&mut self) -> Option<Time> {
        let soon = self.time + READY;
        self.play_on(Some(soon)).filter(|&due| due < soon)
    }

    /// How many cues a deed does for. Whoever picks a thing up has also made the cross to it.
    fn answered_by(&mut self, who: PersonId, deed: Deed) -> usize {
        let answers = |cue: &Cue| cue.who == who && deed.answers(cue.task, self.model());
        let count = match &self.cues[self.next()..] {
            [cue, ..] if answers(cue) => 1,
            [cross, cue, ..] if answers(cue) && cross.who == who && cross.passage == cue.passage => {
                2 * usize::from(matches!(cross.task, Task::Business { kind: Kind::Move, .. }))
            }
            _ => 0,
        };
        if count > 0 && self.due().is_some() { count } else { 0 }
    }

    fn record(&mut self, due: Time, is_as_directed: bool, delivery: Delivery) {
        let cue = &self.cues[self.next()];
        self.attempts.push(Attempt {
            who: cue.who,
            words: cue.words.clone(),
            is_line: matches!(cue.task, Task::Line { .. }),
            due,
            taken: self.time,
            prompts: std::mem::take(&mut self.prompts),
            delivery,
            mark: cue.mark.map(|mark| mark.truncate()),
            stood: place_of(cue.who, &self.stage),
            is_as_directed,
        });
    }
}

fn is_waiting(cue: &Cue, stage: &Stage) -> bool {
    stage.waiting().any(|(ticket, _)| ticket == cue.ticket)
}

/// Where someone is, or is on their way to.
fn place_of(who: PersonId, stage: &Stage) -> Option<Point> {
    stage.state().people[who.0].map(|stance| stance.point())
}

/// How people shift about within a long beat depends on when it ends, which is not known while they wait for a cue.
/// In short ones they shift as much, and what they have been seen to do stands.
fn short_beats(scene: &PlayedScene) -> Vec<Beat> {
    const LONGEST: Time = Time::millis(6000);
    let opening = Beat { id: scene.id, start: Time::ZERO };
    let ends = scene.beats.iter().map(|beat| beat.start).chain([scene.length]);
    let split = |(&beat, end): (&Beat, Time)| {
        let next = move |last: &Beat| {
            Some(Beat { id: LineId(last.id.0.wrapping_add(1)), start: last.start + LONGEST })
                .filter(|it| it.start < end)
        };
        std::iter::successors(Some(beat), next)
    };
    [&opening].into_iter().chain(&scene.beats).zip(ends).flat_map(split).skip(1).collect()
}
