//! The soundtrack of one scene, from any moment on, for someone who is watching it.

use std::sync::Arc;

use footlights_export::film::SAMPLES_A_SECOND;
use footlights_world::{PersonId, PlayedScene, Time};

use super::live_voices::LiveVoices;
use super::{Soundtrack, effects};
use crate::Error;
use crate::backstage::Screen;

/// How a scene is listened to. Times are the listener's: at double speed, 10 s is 20 s into the scene.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Listening {
    /// How many times as fast as the film.
    pub speed: f32,
    /// Someone whose lines the listener says.
    pub silent: Option<PersonId>,
}

/// At ordinary speed its samples are the film's.
pub struct Playback {
    running: Running,
    from: Time,
    reached: Time,
}

self_cell::self_cell!(
    struct Running {
        owner: Programme,
        #[not_covariant]
        dependent: Soundtrack,
    }
);

struct Programme {
    screen: Arc<Screen>,
    listening: Listening,
    as_heard: PlayedScene,
    voices: Arc<LiveVoices>,
}

impl Playback {
    /// Nothing that is over by `from` is ever made, so a seek is quick.
    pub fn new(screen: Arc<Screen>, listening: Listening, from: Time, voices: Arc<LiveVoices>) -> Self {
        let programme = Programme { as_heard: listening.adapt(screen.scene()), screen, listening, voices };
        let running = Running::new(programme, |Programme { screen, as_heard, voices, .. }| {
            let library = screen.production().library();
            // The pictures have need of the same footfalls, so they are worked out only once.
            let mut strokes = screen.with_shoot(|shoot| effects::of(screen.scene(), shoot.player.footsteps(), library));
            strokes.iter_mut().for_each(|(time, _)| *time = listening.time_of(*time));
            let mut soundtrack = Soundtrack::blank(library, from..Time::NEVER, &**voices);
            soundtrack.cue(Time::ZERO, as_heard, strokes);
            soundtrack
        });
        Self { running, from, reached: from }
    }

    /// Whether it can go on to give what a new one would.
    pub fn leads_into(&self, screen: &Arc<Screen>, listening: Listening, from: Time) -> bool {
        let own = self.running.borrow_owner();
        Arc::ptr_eq(&own.screen, screen) && own.listening == listening && self.reached == from
    }

    /// The samples of the next stretch, at the film's rate.
    pub fn take(&mut self, length: Time) -> Result<Vec<f32>, Error> {
        self.reached += length;
        let end = (self.reached - self.from).ticks() * i64::from(SAMPLES_A_SECOND) / Time::TICKS_A_SECOND;
        self.running.with_dependent_mut(|_, soundtrack| soundtrack.until(end as u64))
    }
}

impl Listening {
    /// The scene with its lines as they are to be spoken. Words that are retimed and then voiced keep their pitch.
    pub(super) fn adapt(self, scene: &PlayedScene) -> PlayedScene {
        let mut scene = scene.clone();
        scene.lines.retain_mut(|line| {
            line.speakers.retain(|&who| Some(who) != self.silent);
            !line.speakers.is_empty()
        });
        if self.speed == 1.0 {
            return scene;
        }
        for line in &mut scene.lines {
            (line.start, line.end) = (self.time_of(line.start), self.time_of(line.end));
            line.words.iter_mut().for_each(|word| *word = word.stretched(self.speed.recip()));
            // A recording has only its own pace, so a voice stands in for it.
            line.delivery.recording = None;
        }
        for felt in &mut scene.feelings {
            (felt.start, felt.end) = (self.time_of(felt.start), self.time_of(felt.end));
        }
        scene
    }

    fn time_of(self, in_scene: Time) -> Time {
        Time::from(in_scene.ticks() as f64 / Time::TICKS_A_SECOND as f64 / f64::from(self.speed))
    }
}
