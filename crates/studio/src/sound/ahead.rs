//! The one thread on which neural voices speak ahead of the listener. It runs only while there is something to say.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};
use std::thread;

use footlights::backstage::{Listening, LiveVoices, Screen};
use footlights_world::Time;

use crate::studio::Studio;
use crate::{Refusal, lock};

const REACH: Time = Time::millis(20_000);

#[derive(Clone)]
pub struct Wish {
    pub screen: Arc<Screen>,
    pub listening: Listening,
    pub from: Time,
}

#[derive(Default)]
pub struct Ahead(Mutex<State>);

#[derive(Default)]
struct State {
    next: Option<Wish>,
    is_running: bool,
}

/// It takes the place of any earlier wish.
pub fn speak(studio: &Arc<Studio>, wish: Wish) -> Result<(), Refusal> {
    let voices = super::voices(studio)?.clone();
    if super::voices::cast_in(wish.screen.scene()).iter().any(|name| voices.has(name)) {
        let mut state = lock(&studio.booth.ahead.0);
        state.next = Some(wish);
        if !std::mem::replace(&mut state.is_running, true) {
            let studio = studio.clone();
            thread::spawn(move || studio.booth.ahead.run(&voices));
        }
    }
    Ok(())
}

impl Ahead {
    fn run(&self, voices: &LiveVoices) {
        while let Some(Wish { screen, listening, from }) = self.take() {
            let is_wanted = || lock(&self.0).next.is_none();
            _ = catch_unwind(AssertUnwindSafe(|| {
                voices.speak_ahead(&screen, listening, from..from + REACH, &is_wanted)
            }));
        }
    }

    fn take(&self) -> Option<Wish> {
        let mut state = lock(&self.0);
        state.is_running = state.next.is_some();
        state.next.take()
    }
}
