//! What the page asks of a rehearsal.

use std::sync::Arc;

use footlights::backstage::{Backstage, Screen};
use footlights_world::{PersonId, Time};
use serde::Deserialize;
use ts_rs::TS;

use super::deed::{self, Aim, Choice, Deed};
use super::notes::Delivery;
use super::rehearsal::{Outlook, Rehearsal};
use super::report::RehearsalReport;
use super::{Room, nobody_is_rehearsing, roles};
use crate::counter::Request;
use crate::studio::Studio;
use crate::{Refusal, lock};

/// A rehearsal, with what the page has been told of it.
pub struct Call {
    pub rehearsal: Rehearsal,
    /// The project's name and revision when it began. It keeps to those, however the script is edited meanwhile.
    pub project: String,
    pub revision: u64,
    pub player: PersonId,
    /// The speech that it was begun from.
    pub from: usize,
    pub screen: Arc<Screen>,
    /// As in the outlook that is on the screen.
    pub due: Option<Time>,
    pub until: Option<Time>,
    /// It goes up with each new screen.
    pub version: u64,
    pub is_finished: bool,
}

/// It takes the place of any other.
#[derive(Deserialize, TS)]
pub struct BeginRehearsal {
    scene: usize,
    role: String,
    /// Which of the role's speeches to start just before. With 0 it starts from the top.
    from: usize,
}

#[derive(Deserialize, TS)]
pub struct AskRehearsal {}

#[derive(Deserialize, TS)]
pub struct Rehearse {
    /// The first moment that the page has not shown, and will not until it is answered.
    time: f64,
    #[serde(rename = "move")]
    wish: RehearsalMove,
}

/// A move that is about a cue gives its index, so that a second press does not take the one after.
#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum RehearsalMove {
    /// The page is nearing the end of what has been planned.
    Wait,
    TakeCue {
        cue: usize,
        typed: Option<String>,
    },
    LeaveOut {
        cue: usize,
    },
    Prompt {
        cue: usize,
    },
    Act {
        deed: Deed,
    },
    Skip,
    GoBack,
    Finish,
}

#[derive(Deserialize, TS)]
pub struct AskRehearsalDeeds {
    time: f64,
    aim: Aim,
}

#[derive(Deserialize, TS)]
pub struct LeaveRehearsal {}

impl Request for BeginRehearsal {
    type Reply = RehearsalReport;

    fn answer(self, studio: &Arc<Studio>) -> Result<RehearsalReport, Refusal> {
        let (draft, room) = (studio.draft()?, &studio.rehearsal_room);
        draft.production.script().ok_or_else(roles::unscripted)?;
        let rehearsal = Rehearsal::begin(draft.production.clone(), self.scene, &[&self.role], self.from);
        let rehearsal = rehearsal.map_err(Refusal::new)?;
        let mut slot = lock(&room.call);
        let (player, version) = (rehearsal.players[0], slot.as_ref().map_or(0, |last| last.version + 1));
        let (project, revision) = (draft.papers.name.clone(), draft.papers.revision);
        let (screen, due, until) = room.put_up(&rehearsal);
        let call = Call {
            rehearsal,
            project,
            revision,
            player,
            from: self.from,
            screen,
            due,
            until,
            version,
            is_finished: false,
        };
        Ok(RehearsalReport::of(slot.insert(call)))
    }
}

impl Request for AskRehearsal {
    type Reply = Option<RehearsalReport>;

    fn answer(self, studio: &Arc<Studio>) -> Result<Self::Reply, Refusal> {
        let name = studio.papers().name;
        let call = lock(&studio.rehearsal_room.call);
        Ok(call.as_ref().filter(|call| call.project == name).map(RehearsalReport::of))
    }
}

impl Request for Rehearse {
    type Reply = RehearsalReport;

    fn answer(self, studio: &Arc<Studio>) -> Result<RehearsalReport, Refusal> {
        let room = &studio.rehearsal_room;
        let mut slot = lock(&room.call);
        let call = slot.as_mut().filter(|call| !call.is_finished).ok_or_else(nobody_is_rehearsing)?;
        let rehearsal = &mut call.rehearsal;
        if let RehearsalMove::TakeCue { cue, .. } | RehearsalMove::LeaveOut { cue } = self.wish
            && cue != rehearsal.next()
        {
            return Err(Refusal::stale("that is not the next cue"));
        }
        rehearsal.run_to(Time::from(self.time).min(call.screen.scene().length).max(rehearsal.time));
        let is_replanned = !matches!(self.wish, RehearsalMove::Prompt { .. } | RehearsalMove::Finish);
        match self.wish {
            RehearsalMove::Wait => {}
            RehearsalMove::TakeCue { typed, .. } => {
                rehearsal.take_cue(typed.map_or(Delivery::Given, Delivery::Typed)).map_err(Refusal::new)?;
            }
            RehearsalMove::LeaveOut { .. } => rehearsal.take_cue(Delivery::LeftOut).map_err(Refusal::new)?,
            RehearsalMove::Prompt { cue } => rehearsal.prompt(cue).map_err(Refusal::new)?,
            RehearsalMove::Act { deed } => rehearsal.act(call.player, deed).map_err(Refusal::new)?,
            RehearsalMove::Skip => rehearsal.skip(),
            RehearsalMove::GoBack => rehearsal.go_back().map_err(Refusal::new)?,
            RehearsalMove::Finish => call.is_finished = true,
        }
        if is_replanned {
            (call.screen, call.due, call.until) = room.put_up(rehearsal);
            call.version += 1;
        }
        Ok(RehearsalReport::of(call))
    }
}

impl Request for AskRehearsalDeeds {
    type Reply = Vec<Choice>;

    fn answer(self, studio: &Arc<Studio>) -> Result<Self::Reply, Refusal> {
        let slot = lock(&studio.rehearsal_room.call);
        let call = slot.as_ref().ok_or_else(nobody_is_rehearsing)?;
        Ok(deed::choices(call.player, self.aim, call.screen.scene(), self.time.into()))
    }
}

impl Request for LeaveRehearsal {
    type Reply = ();

    fn answer(self, studio: &Arc<Studio>) -> Result<(), Refusal> {
        let mut call = lock(&studio.rehearsal_room.call);
        (*call, *lock(&studio.rehearsal_room.screen)) = (None, None);
        Ok(())
    }
}

impl Room {
    /// Puts a rehearsal's outlook on the screen, and gives that with the outlook's times.
    fn put_up(&self, rehearsal: &Rehearsal) -> (Arc<Screen>, Option<Time>, Option<Time>) {
        let Outlook { scene, due, until } = rehearsal.outlook();
        let screen = Arc::new(Screen::live(rehearsal.production.clone(), rehearsal.scene, scene));
        *lock(&self.screen) = Some(screen.clone());
        (screen, due, until)
    }
}
