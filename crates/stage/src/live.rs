//! The stepping stage: intents go in at any time, and the performance grows.

mod cancelling;
mod holding;

use std::collections::VecDeque;

use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_script::Diagnostic;
use footlights_world::{
    Beat, CameraCue, Cause, Effect, Footprint, Intent, Inward, Origin, PersonId, PlayedScene, Point, Request, Stance,
    State, Step, ThingId, Time, Timing, Whereabouts,
};
use serde::{Deserialize, Serialize};

use self::cancelling::Before;
use crate::boards::Boards;
use crate::crowd::{Crowd, Discovery};
use crate::{Answer, Call, camera_calls, pins};

/// The stillness before the first beat of a scene, and after the last.
const OPENING_HOLD: Time = Time::millis(1000);
const CLOSING_HOLD: Time = Time::millis(1500);
/// A line may start this long before the end of someone else's move.
const PICK_UP: Time = Time::millis(1000);
/// How many intents ahead the actors look, for who will speak and who will be moved.
const FORESIGHT: usize = 48;
/// How long the others wait for a player's cue before they go on without it.
const PATIENCE: Time = Time::millis(5000);
/// Others answer a move this long after it starts.
const COUNTER: Time = Time::millis(900);

/// A scene in progress. What has started by its horizon is fixed; what is planned beyond that can still change.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Stage {
    boards: Boards,
    crowd: Crowd,
    waiting: VecDeque<(Ticket, Intent)>,
    /// Intents with steps, lines, captions or fades that are planned but have not started, each with the start of its last.
    unfinished: Vec<(Ticket, Intent, Time)>,
    issued: u64,
    horizon: Time,
    cue: Cue,
    /// Someone whose move has upset the picture, and when it began.
    upset: Option<(PersonId, Time)>,
    /// What the camera is to do once all the intents have been played.
    #[serde(default)]
    last_cues: Vec<CameraCue>,
}

/// Names a submitted intent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket(u64);

/// What an intent leaves for the next one to follow.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Cue {
    pub start: Time,
    /// When the audience has seen enough of it for the scene to go on.
    pub end: Time,
    /// Someone who can speak through the rest of it, from this moment.
    pub may_speak: Option<(PersonId, Time)>,
}

impl Cue {
    pub fn between(start: Time, end: Time) -> Self {
        Self { start, end, may_speak: None }
    }
}

impl Stage {
    /// Sets the scene, and submits the intents of the call.
    pub fn open(mut call: Call, library: &Library) -> Self {
        let mut intents = std::mem::take(&mut call.intents);
        pins::attach(std::mem::take(&mut call.pins), &mut intents, library);
        let (discovery, mut crowd) = (Discovery::take_from(&mut intents, library), Crowd::default());
        let camera = std::mem::take(&mut call.camera);
        let mut boards = Boards::open(call, &mut intents, &discovery.names(), library);
        intents.splice(..0, crowd.open(discovery, &mut boards, library));
        let last_cues = camera_calls::attach(camera, &mut intents, library);
        let cue = Cue::between(OPENING_HOLD, OPENING_HOLD);
        let mut stage = Self {
            boards,
            crowd,
            waiting: VecDeque::new(),
            unfinished: Vec::new(),
            issued: 0,
            horizon: Time::ZERO,
            cue,
            upset: None,
            last_cues,
        };
        for intent in intents {
            stage.submit(intent);
        }
        stage
    }

    /// Queues an intent, to run after those already submitted and no sooner than the horizon.
    pub fn submit(&mut self, intent: Intent) -> Ticket {
        self.issued += 1;
        self.waiting.push_back((Ticket(self.issued), intent));
        Ticket(self.issued)
    }

    /// Plans some intents at once, with the first starting at `time` even if others are still under way then.
    /// Gives the moment from which the scene can go on.
    pub fn play_at(&mut self, time: Time, intents: Vec<Intent>, library: &Library) -> Time {
        self.advance(time, library);
        self.cue = Cue::between(time, time);
        intents.into_iter().for_each(|intent| _ = self.submit(intent));
        self.play_out(library);
        self.cue.end
    }

    /// Has someone be as their mind says from `time` on. This neither waits for a cue nor lengthens the scene.
    pub fn turn_inward(&mut self, inward: &Inward, time: Time) {
        self.boards.turn_inward(inward, time);
    }

    /// Has a thing start the scene somewhere else, unless it has been handled already.
    pub fn preset(&mut self, thing: ThingId, whereabouts: Whereabouts) {
        let is_handled = |step: &Step| matches!(step.effect, Effect::Handle { thing: it, .. } if it == thing);
        if !self.boards.scene.steps.iter().any(is_handled) {
            self.boards.scene.opening.things[thing.0] = whereabouts;
            self.boards.now.things[thing.0] = whereabouts;
        }
    }

    /// How things will stand once all that is planned has happened.
    pub fn state(&self) -> &State {
        &self.boards.now
    }

    /// How someone stands at a moment, as things are planned.
    pub fn stance_at(&self, who: PersonId, time: Time) -> Option<Stance> {
        self.boards.stance_at(who, time)
    }

    /// What the stage has had to say since it was last asked.
    pub fn take_notes(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.boards.notes)
    }

    /// Moves the horizon on, starting every intent whose cue comes before it. A player's is waited for a while.
    pub fn advance(&mut self, horizon: Time, library: &Library) {
        while self.play_to_cue(Some(horizon), library).is_some() && self.next_cue_time() + PATIENCE < horizon {
            self.cue = Cue::between(self.cue.start, self.next_cue_time() + PATIENCE);
            self.answer(Answer::Missed, library);
        }
        self.hold_until(horizon, library);
    }

    /// Moves the horizon on, and starts nothing: whatever is waiting will start no sooner than that.
    pub fn hold_until(&mut self, horizon: Time, library: &Library) {
        self.horizon = self.horizon.max(horizon);
        if self.crowd.is_mustered() {
            self.crowd.marshal(&mut self.boards, library).run_to(horizon);
        }
        self.unfinished.retain(|&(.., last_start)| last_start >= horizon);
        self.boards.shut_doors(horizon);
    }

    /// Plays on until an intent is the player's, and gives that. It stops short of any that starts at `until` or later.
    pub fn play_to_cue(&mut self, until: Option<Time>, library: &Library) -> Option<&Intent> {
        while !self.is_over()
            && self.wait_for_groups(until, library)
            && until.is_none_or(|until| self.next_cue_time() < until)
        {
            if self.boards.is_players(&self.waiting[0].1) {
                return Some(&self.waiting[0].1);
            }
            self.run_next(library);
        }
        None
    }

    /// Takes the player's answer to the cue that is waiting for them.
    pub fn answer(&mut self, answer: Answer, library: &Library) {
        let start = self.next_cue_time();
        let Some((_, intent)) = self.waiting.front_mut().filter(|(_, intent)| self.boards.is_players(intent)) else {
            return;
        };
        match (answer, &mut intent.request) {
            (Answer::AsWritten, _) => {}
            (Answer::Late(by), _) => self.cue = Cue::between(start + by, self.cue.end.max(start + by)),
            // The prompter gives the line, so that the next still makes sense.
            (Answer::Missed, Request::Say(say)) => {
                let words: Vec<_> = say.words.drain(..).map(|word| word.text).collect();
                let shown = self.boards.prompt(&format!("Prompt: {}", words.join(" ")), intent.origin, start);
                self.cue = Cue::between(start, self.cue.end.max(shown.end));
            }
            (Answer::Missed, _) => return drop(self.waiting.pop_front()),
        }
        self.run_next(library);
    }

    /// Has the player set off for a point at `time`, or as soon after as they are free.
    pub fn steer(&mut self, to: Point, time: Time, library: &Library) {
        let origin = self.waiting.front().map_or(Origin::default(), |(_, intent)| intent.origin);
        if let Some(player) = self.boards.player {
            self.boards.steer(player, to, time.max(self.horizon).on_grid(), origin, library);
        }
    }

    /// Whether every intent has been played.
    pub fn is_over(&self) -> bool {
        self.waiting.is_empty()
    }

    /// When the next intent is due.
    pub fn next_cue_time(&self) -> Time {
        self.waiting.front().map_or(self.cue.end, |(_, intent)| self.start_of(intent))
    }

    pub(crate) fn floor(&self) -> Footprint {
        self.boards.scene.set.places[0].floor()
    }

    /// The performance so far, with what is planned beyond the horizon.
    pub fn performance(&self, library: &Library) -> PlayedScene {
        self.clone().ring_down(self.boards.last_moment().max(self.horizon), library).0
    }

    /// Plays all that is waiting, and ends the scene.
    pub fn curtain(self, library: &Library) -> (PlayedScene, Vec<Diagnostic>) {
        self.close(Boards::last_moment, library)
    }

    /// The same, except that once people have been seen to be on their way off, it does not wait until they are gone.
    pub fn cut_away(self, library: &Library) -> (PlayedScene, Vec<Diagnostic>) {
        self.close(Boards::last_worth_seeing, library)
    }

    fn close(mut self, last_moment: fn(&Boards) -> Time, library: &Library) -> (PlayedScene, Vec<Diagnostic>) {
        self.play_out(library);
        self.boards.wind_up_captions(self.cue.end.max(self.horizon));
        let (shots, transitions) = camera_calls::split_closing(&self.last_cues);
        let end = last_moment(&self.boards).max(self.cue.end).max(self.horizon);
        let end = self.boards.cue_camera(shots, end).max(end) + CLOSING_HOLD;
        self.boards.shut_doors(end);
        let end = last_moment(&self.boards).max(end).max(self.boards.shot_seen_by.unwrap_or_default()).on_grid();
        self.boards.close_with(transitions, end);
        self.ring_down(end, library)
    }

    fn play_out(&mut self, library: &Library) {
        while self.wait_for_groups(None, library) && !self.waiting.is_empty() {
            self.run_next(library);
        }
    }

    fn ring_down(mut self, end: Time, library: &Library) -> (PlayedScene, Vec<Diagnostic>) {
        self.boards.scene.length = end.on_grid();
        if self.crowd.is_mustered() {
            self.crowd.marshal(&mut self.boards, library).ring_down(end.on_grid());
        }
        self.boards.finish()
    }

    /// How long a group takes is known only by stepping it. This does so, and says whether that was done by `until`.
    fn wait_for_groups(&mut self, until: Option<Time>, library: &Library) -> bool {
        if !self.crowd.is_awaited() {
            return true;
        }
        let next = self.waiting.front().map(|(_, intent)| intent);
        let seen = self.crowd.marshal(&mut self.boards, library).see_out(next, self.cue.start, until);
        self.cue.end = self.cue.end.max(seen.unwrap_or_default());
        seen.is_some()
    }

    fn start_of(&self, intent: &Intent) -> Time {
        let speaks = |who| match &intent.request {
            Request::Say(say) => say.speakers.iter().any(|name| self.boards.person_called(name) == Some(who)),
            _ => false,
        };
        let start = match (intent.timing, self.cue.may_speak) {
            (Timing::With, _) => self.cue.start,
            (Timing::Later(by), _) => self.cue.start + by,
            (_, Some((who, from))) if speaks(who) || self.boards.walks_with(who).is_some_and(speaks) => from,
            (_, Some((_, from))) if matches!(intent.request, Request::Say(_)) => from.max(self.cue.end - PICK_UP),
            _ => self.cue.end,
        };
        start.max(self.horizon).on_grid()
    }

    fn run_next(&mut self, library: &Library) {
        let Some((ticket, mut intent)) = self.waiting.pop_front() else { return };
        if let Request::Inward(inward) = &intent.request {
            self.boards.turn_inward(inward, self.start_of(&intent));
            return;
        }
        if let Some(fused) = self.waiting.front().and_then(|(_, next)| self.boards.fuse(&intent, next, library)) {
            intent = fused;
            self.waiting.pop_front();
        }
        // A line may start over the end of a move, but the script does not cut away until that has been seen.
        let waits = intent.timing == Timing::After && intent.camera.iter().any(camera_calls::is_written_cut);
        let due = if waits { self.cue.end } else { Time::ZERO };
        let lights = self.boards.scene.lights.len();
        let start = self.boards.cue_camera(&intent.camera, self.start_of(&intent).max(due.on_grid()));
        let beats = &mut self.boards.scene.beats;
        if beats.last().is_none_or(|beat| beat.id != intent.origin.id && beat.start < start) {
            beats.push(Beat { id: intent.origin.id, start });
        }

        self.boards.expect(self.waiting.iter().take(FORESIGHT).map(|(_, intent)| intent), library);
        let is_for_crowd =
            self.crowd.is_mustered() || matches!(intent.request, Request::Ensemble(_) | Request::Befall(_));
        let in_numbers = is_for_crowd.then(|| self.crowd.marshal(&mut self.boards, library).carry_out(&intent, start));
        let (steps, lines) = (self.boards.scene.steps.len(), self.boards.scene.lines.len());
        let cue = in_numbers.flatten().unwrap_or_else(|| self.boards.carry_out(&intent, start, library));
        let cue = self.waiting.front().map_or(cue, |(_, next)| self.boards.cue_under(&intent, cue, next));
        self.cue = match intent.timing {
            Timing::With => Cue { end: cue.end.max(self.cue.end), ..cue },
            _ => cue,
        };

        self.boards.cut_on_words(&intent.camera, lines);
        self.answer_moves(steps, intent.origin, library);

        self.note_unfinished(ticket, intent, Before { steps, lines, lights, start });
    }

    /// Once all who move together have set off, the rest regroup. `steps` is how many there were before this intent.
    fn answer_moves(&mut self, steps: usize, origin: Origin, library: &Library) {
        let mut new = self.boards.scene.steps[steps..].iter().filter(|step| step.cause != Cause::Stagecraft);
        let upset = new.rfind(|step| matches!(step.kind, Kind::Enter | Kind::Exit | Kind::Move));
        self.upset = upset.map(|step| (step.actor, step.start)).or(self.upset);
        let is_joined = self.waiting.front().is_some_and(|(_, next)| next.timing == Timing::With);
        if let Some((mover, start)) = self.upset.take_if(|_| !is_joined) {
            self.boards.regroup(origin, start.max(self.horizon) + COUNTER, Some(mover), library);
        }
    }
}
