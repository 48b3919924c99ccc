//! Withdrawing an intent, and planning again whatever else has not started.

use footlights_world::{CameraCue, CameraOrder, Intent, Light, Request, Time, Timing, TransitionKind};

use super::{Cue, Stage, Ticket};

/// How long the scene's lists were before an intent was planned, and when it was due.
pub(super) struct Before {
    pub steps: usize,
    pub lines: usize,
    pub lights: usize,
    pub start: Time,
}

impl Stage {
    /// Withdraws whatever part of an intent has not started, and says whether there was any.
    pub fn cancel(&mut self, ticket: Ticket) -> bool {
        if self.unfinished.iter().any(|&(planned, ..)| planned == ticket) {
            // Other plans may lean on this one, so all are made again. Actions start from their needs, and so resume.
            self.boards.retract(self.horizon);
            let fades =
                self.boards.scene.lights.iter().filter(|it| matches!(it.to, Light::Level(_) | Light::Curtain { .. }));
            let resumes = fades.map(|fade| fade.end).fold(self.horizon, Time::max);
            self.cue = Cue::between(resumes, resumes);
            for (planned, mut intent, _) in std::mem::take(&mut self.unfinished).into_iter().rev() {
                intent.camera.retain(|cue| !self.has_begun(cue));
                self.waiting.push_front((planned, intent));
            }
        }
        let before = self.waiting.len();
        self.waiting.retain(|&(waiting, _)| waiting != ticket);
        self.waiting.len() < before
    }

    /// Keeps an intent that has just been planned for as long as some of it could be withdrawn.
    pub(super) fn note_unfinished(&mut self, ticket: Ticket, intent: Intent, before: Before) {
        let scene = &self.boards.scene;
        let steps = scene.steps[before.steps..].iter().map(|step| step.start);
        let acted = steps.chain(scene.lines[before.lines..].iter().map(|line| line.start)).max();
        // A lamp goes with the step that reaches for it.
        let lights = scene.lights[before.lights..].iter().filter(|change| !matches!(change.to, Light::Lamp { .. }));
        let lit = lights.map(|change| change.start).max();
        let cards = self.boards.cards_of(intent.origin, before.start);
        let shown = cards.last().map(|card| card.start);
        // A caption may outlast its act, which is not to be done twice for the sake of it.
        let rest = shown.filter(|_| acted.is_some()).map(|last_start| {
            let words: Vec<_> = cards.iter().map(|card| card.text.as_str()).collect();
            (ticket, Intent::new(Request::Caption(words.join(" ")), Timing::With, intent.origin), last_start)
        });
        self.unfinished.extend(acted.or(shown).max(lit).map(|last_start| (ticket, intent, last_start)));
        self.unfinished.extend(rest);
    }

    fn has_begun(&self, cue: &CameraCue) -> bool {
        let scene = &self.boards.scene;
        let is_made =
            |kind: TransitionKind| scene.transitions.iter().any(|it| (it.origin, it.kind) == (cue.origin, kind));
        match cue.order {
            CameraOrder::Transition(kind) => is_made(kind),
            CameraOrder::Shot(_) => scene.camera_calls.iter().any(|call| call.origin == cue.origin),
            // What it would end now is the shot that has taken the place of its own.
            CameraOrder::Release => scene.camera_calls.last().is_some_and(|call| call.origin.span > cue.origin.span),
        }
    }
}
