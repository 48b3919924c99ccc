//! Keeps a room in the store, and brings it back.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use footlights_store::rooms::{History, Listing, Rooms, Seat, Snapshot};
use footlights_world::Time;

use super::game::{self, Event, Game};
use super::table::Room;
use super::work::Work;
use crate::{Refusal, gate, lock};

const BETWEEN_SNAPSHOTS: Duration = Duration::from_secs(30);

pub type Store = Arc<Mutex<Rooms>>;

/// One room's part of the store.
pub struct Ledger {
    store: Store,
    pub listing: Listing,
    /// When the last snapshot was taken, by the wall's clock and the story's.
    kept: (Instant, Time),
}

impl Ledger {
    pub fn append(&self, event: &Event) -> Result<(), Refusal> {
        let body = serde_json::to_string(event).map_err(|_| Refusal::breakdown())?;
        lock(&self.store).append(self.listing.id, &body).map_err(unsaved)
    }

    /// Takes a snapshot if the game has moved on, and one is due or it `must`.
    pub fn keep(&mut self, game: &dyn Game, must: bool) -> Result<(), Refusal> {
        let has_ended = game.is_over() && !self.listing.is_over;
        if has_ended || (game.time() != self.kept.1 && (must || self.kept.0.elapsed() > BETWEEN_SNAPSHOTS)) {
            self.kept = (Instant::now(), game.time());
            let snapshot = Snapshot::new(&game.save(), game.is_over());
            lock(&self.store).keep(self.listing.id, &snapshot).map_err(unsaved)?;
            self.listing.is_over = game.is_over();
        }
        Ok(())
    }

    /// Has the room go on with another game, of a work that has this `text`. Any new role gets a seat.
    pub fn restart(&mut self, work: &Work, text: &[u8], game: &dyn Game) -> Result<(), Refusal> {
        let mut listing = Listing { work: work.hash.clone(), is_over: game.is_over(), ..self.listing.clone() };
        seat_everyone(&mut listing, work);
        let snapshot = Snapshot::new(&game.save(), game.is_over());
        lock(&self.store).restart(&listing, text, &snapshot).map_err(unsaved)?;
        (self.listing, self.kept) = (listing, (Instant::now(), game.time()));
        Ok(())
    }

    pub fn text(&self) -> Result<Vec<u8>, Refusal> {
        lock(&self.store).work(&self.listing.work).map_err(unread)
    }
}

/// Gives a key to each role that has none, and to the spectators.
pub fn seat_everyone(listing: &mut Listing, work: &Work) {
    for role in work.roles.iter().map(|(name, _)| Some(name.clone())).chain([None]) {
        if listing.seats.iter().all(|seat| seat.role != role) {
            listing.seats.push(Seat { key: gate::secret(), role });
        }
    }
}

pub fn resume(store: &Store, listing: Listing, work: Arc<Work>) -> Result<Room, Refusal> {
    let histories = lock(store).histories(listing.id).map_err(unread)?;
    let has_begun = histories.last().is_some_and(|history| !history.events.is_empty());
    let game = replay(&histories, &work, listing.seed)?;
    let ledger = Ledger { store: store.clone(), listing, kept: (Instant::now(), game.time()) };
    Ok(Room::new(ledger, work, game, has_begun))
}

/// Goes on from the first snapshot that can be read.
pub fn replay(histories: &[History], work: &Arc<Work>, seed: u64) -> Result<Box<dyn Game>, Refusal> {
    let mut failure = String::new();
    for History { snapshot, events } in histories {
        match game::open(work, seed, snapshot.as_deref()) {
            Ok(mut game) => {
                // One that was refused when it was first played is refused again.
                events.iter().filter_map(|it| serde_json::from_str(it).ok()).for_each(|event| _ = game.apply(&event));
                return Ok(game);
            }
            Err(reason) => failure = reason,
        }
    }
    Err(Refusal::new(format!("this room cannot be taken up again: {failure}")))
}

pub fn unsaved(error: footlights_store::Error) -> Refusal {
    Refusal::new(format!("the room's store cannot be written: {error}"))
}

pub fn unread(error: footlights_store::Error) -> Refusal {
    Refusal::new(format!("the room's store cannot be read: {error}"))
}
