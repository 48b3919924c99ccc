//! The stepping stage: intents go in at any time, and the performance grows.

use std::collections::VecDeque;

use footlights_library::Library;
use footlights_script::Diagnostic;
use footlights_world::{Beat, Intent, PersonId, PlayedScene, Request, Time, Timing};
use serde::{Deserialize, Serialize};

use crate::Call;
use crate::boards::Boards;

/// The stillness before the first beat of a scene, and after the last.
const OPENING_HOLD: Time = Time::millis(1000);
const CLOSING_HOLD: Time = Time::millis(1500);
/// A line may start this long before the end of someone else's move.
const PICK_UP: Time = Time::millis(1000);
/// How many intents ahead an actor looks for the one who will answer.
const FORESIGHT: usize = 16;

/// A scene in progress. What has started by its horizon is fixed; what is planned beyond that can still change.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Stage {
    boards: Boards,
    waiting: VecDeque<(Ticket, Intent)>,
    /// Intents with steps or lines that are planned but have not started, each with the start of its last.
    unfinished: Vec<(Ticket, Intent, Time)>,
    issued: u64,
    horizon: Time,
    cue: Cue,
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
        let boards = Boards::open(call, &mut intents, library);
        let cue = Cue::between(OPENING_HOLD, OPENING_HOLD);
        let mut stage =
            Self { boards, waiting: VecDeque::new(), unfinished: Vec::new(), issued: 0, horizon: Time::ZERO, cue };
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

    /// Withdraws whatever part of an intent has not started, and says whether there was any.
    pub fn cancel(&mut self, ticket: Ticket) -> bool {
        if self.unfinished.iter().any(|&(planned, ..)| planned == ticket) {
            // Other plans may lean on this one, so all are made again. Actions start from their needs, and so resume.
            self.boards.retract(self.horizon);
            self.cue = Cue::between(self.horizon, self.horizon);
            for (planned, intent, _) in self.unfinished.drain(..).rev() {
                self.waiting.push_front((planned, intent));
            }
        }
        let place = self.waiting.iter().position(|&(waiting, _)| waiting == ticket);
        place.and_then(|place| self.waiting.remove(place)).is_some()
    }

    /// Moves the horizon on, starting every intent whose cue comes before it.
    pub fn advance(&mut self, horizon: Time, library: &Library) {
        while self.waiting.front().is_some_and(|(_, intent)| self.start_of(intent) < horizon) {
            self.run_next(library);
        }
        self.horizon = self.horizon.max(horizon);
        self.unfinished.retain(|&(.., last_start)| last_start >= horizon);
        self.boards.shut_doors(horizon);
    }

    pub fn horizon(&self) -> Time {
        self.horizon
    }

    /// The performance so far, with what is planned beyond the horizon.
    pub fn performance(&self) -> PlayedScene {
        let mut boards = self.boards.clone();
        boards.scene.length = boards.last_moment().max(self.horizon).on_grid();
        boards.finish().0
    }

    /// Plays all that is waiting, and ends the scene.
    pub fn curtain(mut self, library: &Library) -> (PlayedScene, Vec<Diagnostic>) {
        while !self.waiting.is_empty() {
            self.run_next(library);
        }
        let end = self.boards.last_moment().max(self.cue.end).max(self.horizon) + CLOSING_HOLD;
        self.boards.shut_doors(end);
        self.boards.scene.length = self.boards.last_moment().max(end).on_grid();
        self.boards.finish()
    }

    fn start_of(&self, intent: &Intent) -> Time {
        let speaks = |who| match &intent.request {
            Request::Say(say) => say.speakers.iter().any(|name| self.boards.person_called(name) == Some(who)),
            _ => false,
        };
        let start = match (intent.timing, self.cue.may_speak) {
            (Timing::With, _) => self.cue.start,
            (_, Some((who, from))) if speaks(who) => from,
            (_, Some((_, from))) if matches!(intent.request, Request::Say(_)) => from.max(self.cue.end - PICK_UP),
            _ => self.cue.end,
        };
        start.max(self.horizon).on_grid()
    }

    fn run_next(&mut self, library: &Library) {
        let Some((ticket, intent)) = self.waiting.pop_front() else { return };
        let start = self.start_of(&intent);
        let beats = &mut self.boards.scene.beats;
        if beats.last().is_none_or(|beat| beat.id != intent.origin.id && beat.start < start) {
            beats.push(Beat { id: intent.origin.id, start });
        }

        self.boards.expect(self.waiting.iter().take(FORESIGHT).map(|(_, intent)| intent));
        let (steps, lines) = (self.boards.scene.steps.len(), self.boards.scene.lines.len());
        let cue = self.boards.carry_out(&intent, start, library);
        self.cue = match intent.timing {
            Timing::With => Cue { end: cue.end.max(self.cue.end), ..cue },
            _ => cue,
        };

        let scene = &self.boards.scene;
        let starts = scene.steps[steps..].iter().map(|step| step.start);
        if let Some(last_start) = starts.chain(scene.lines[lines..].iter().map(|line| line.start)).max() {
            self.unfinished.push((ticket, intent, last_start));
        }
    }
}
