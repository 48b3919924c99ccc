//! The studio's server. Its page is in `web/`.
//!
//! A `project` is the user's files. Each change to them is saved, and then the `stager` makes a `draft` of it, from
//! which every question is answered. The page makes its requests at the `counter`, and is sent news and frames over
//! the `link`. Nothing gets past the `gate` without the key, but for a guest with the link to a `room`.
//!
//! Invariant: text is the truth. The server keeps nothing of the user's that is not in their files, of which the
//! store of rooms is one.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

mod attachment;
mod cast;
mod correct;
mod counter;
mod draft;
mod entry;
mod export;
mod gate;
mod link;
mod locator;
mod logbook;
mod page;
mod plan;
mod pose;
mod project;
mod prompt;
mod refusal;
mod rehearse;
mod room;
mod server;
mod sound;
mod stager;
mod studio;
mod survey;
mod timeline;
mod watch;
mod write;

pub use refusal::Refusal;
pub use room::{Hosting, Invitation, shelve_games};
pub use server::{Options, Server};

use std::num::NonZeroUsize;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::SystemTime;

use counter::Counter;

/// Every request that the page can make.
fn counter() -> Counter {
    let mut counter = Counter::default();
    link::offer(&mut counter);
    project::offer(&mut counter);
    write::offer(&mut counter);
    watch::offer(&mut counter);
    sound::offer(&mut counter);
    plan::offer(&mut counter);
    timeline::offer(&mut counter);
    cast::offer(&mut counter);
    pose::offer(&mut counter);
    prompt::offer(&mut counter);
    rehearse::offer(&mut counter);
    export::offer(&mut counter);
    room::offer(&mut counter);
    survey::offer(&mut counter);
    counter
}

/// The TypeScript for all that the page and the server say to each other.
pub fn protocol() -> String {
    counter().typescript()
}

/// A panic in one request must not shut the rest out.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn cores() -> usize {
    static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));
    *CORES
}

/// Since 1970, for numbers that must not start again when the server does.
fn milliseconds() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(1, |time| time.as_millis() as u64)
}
