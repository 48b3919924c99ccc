//! All the rooms of one store. A room is in memory only while it is in use.

use std::collections::{BTreeMap, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use footlights::Library;
use footlights_store::rooms::{Listing, RoomId, Rooms};
use tokio::sync::Semaphore;

use super::keeping::{self, Store, seat_everyone, unread, unsaved};
use super::press::Press;
use super::ration::Ration;
use super::souvenirs::Workshop;
use super::table::Room;
use super::work::{Text, Work};
use super::{Hosting, debugger};
use crate::project::Papers;
use crate::studio::Studio;
use crate::{Refusal, lock};

const TICK: Duration = Duration::from_millis(100);
/// How long a room that nobody is in stays in memory.
const LINGERING: Duration = Duration::from_secs(20);
/// The store of a project, unless another is named.
const STORE: &str = "rooms.sqlite";
/// Each seat's requests for pictures: how many a second, how many at a rush, and how many are drawn at once.
const PICTURES: (f64, f64, usize) = (60.0, 240.0, 2);

pub struct House {
    /// What every link starts with.
    pub address: String,
    pub press: Press,
    pub workshop: Workshop,
    /// That of the store.
    pub path: PathBuf,
    folder: PathBuf,
    library: PathBuf,
    most: usize,
    register: Mutex<Register>,
    /// It is held while one is mounted, so that none is mounted twice.
    works: Mutex<Vec<Weak<Work>>>,
}

#[derive(Default)]
struct Register {
    /// It is not made until a room is.
    store: Option<Store>,
    rooms: BTreeMap<RoomId, Entry>,
    /// By their keys.
    seats: HashMap<String, Arc<Seat>>,
}

struct Entry {
    /// As it was when the room was last looked at.
    listing: Listing,
    room: Arc<Mutex<Option<Arc<Room>>>>,
}

/// What a link gives the right to.
pub struct Seat {
    pub room: RoomId,
    pub role: Option<String>,
    /// However many pages have the link open, they share these.
    pub messages: Mutex<Ration>,
    pub requests: Mutex<Ration>,
    pub drawing: Semaphore,
}

impl House {
    /// The most messages that a seat may send in a second.
    pub const MESSAGES: f64 = 20.0;

    pub fn new(hosting: &Hosting, address: String, papers: &Papers) -> Self {
        Self {
            address,
            press: Press::default(),
            workshop: Workshop::default(),
            path: hosting.store.clone().unwrap_or_else(|| papers.folder.join(STORE)),
            folder: papers.folder.clone(),
            library: papers.library.clone(),
            most: hosting.most_rooms,
            register: Mutex::default(),
            works: Mutex::default(),
        }
    }

    /// Keeps the clocks of its rooms for as long as the program runs.
    pub fn start(studio: &Arc<Studio>) {
        let (ticking, following) = (studio.clone(), studio.clone());
        std::thread::spawn(move || debugger::follow_the_author(&following));
        std::thread::spawn(move || {
            // A store that cannot be opened is reported to whoever next asks for it.
            _ = ticking.house.listings();
            loop {
                std::thread::sleep(TICK);
                ticking.house.tick();
            }
        });
    }

    /// The oldest first.
    pub fn listings(&self) -> Result<Vec<Listing>, Refusal> {
        if self.path.exists() {
            self.store()?;
        }
        Ok(lock(&self.register).rooms.values().map(|entry| entry.listing.clone()).collect())
    }

    pub fn link(&self, key: &str) -> String {
        format!("{}/room/{key}", self.address)
    }

    pub fn seat(&self, key: &str) -> Result<Arc<Seat>, Refusal> {
        lock(&self.register).seats.get(key).cloned().ok_or_else(no_such_room)
    }

    pub fn open(&self, text: &Text, seed: u64) -> Result<Listing, Refusal> {
        let (store, work) = (self.store()?, self.mount(text)?);
        let mut listing = Listing {
            id: 0,
            name: text.name.clone(),
            work: work.hash.clone(),
            seed,
            is_over: false,
            seats: Vec::new(),
        };
        if work.roles.is_empty() {
            return Err(Refusal::new("nobody has a cue in it, so there is no role to take"));
        }
        seat_everyone(&mut listing, &work);
        let mut register = lock(&self.register);
        if register.rooms.values().filter(|entry| !entry.listing.is_over).count() >= self.most {
            let refusal = Refusal::new(format!("there may be up to {} rooms that have not finished", self.most));
            return Err(refusal.with_hint("close one, or start with a larger --rooms"));
        }
        lock(&store).add(&mut listing, &text.to_bytes()).map_err(unsaved)?;
        register.enter(listing.clone());
        drop(register);
        self.room(listing.id)?;
        Ok(listing)
    }

    /// Its links stop working, and all that was kept of it is removed.
    pub fn close(&self, id: RoomId) -> Result<(), Refusal> {
        lock(&*self.store()?).remove(id).map_err(unsaved)?;
        let mut register = lock(&self.register);
        register.seats.retain(|_, seat| seat.room != id);
        let entry = register.rooms.remove(&id);
        drop(register);
        entry.and_then(|entry| lock(&entry.room).take()).iter().for_each(|room| room.change(|it| it.is_gone = true));
        Ok(())
    }

    /// It is brought back from the store if it is not in memory.
    pub fn room(&self, id: RoomId) -> Result<Arc<Room>, Refusal> {
        let slot = lock(&self.register).rooms.get(&id).ok_or_else(no_such_room)?.room.clone();
        let mut slot = lock(&slot);
        if slot.is_none() {
            let store = self.store()?;
            let listing = lock(&self.register).rooms.get(&id).ok_or_else(no_such_room)?.listing.clone();
            let text = lock(&store).work(&listing.work).map_err(unread)?;
            let work = self.mount(&Text::from_bytes(&text)?)?;
            *slot = Some(keeping::resume(&store, listing, work)?.into());
        }
        let room = slot.clone().ok_or_else(no_such_room)?;
        room.table().last_used = Instant::now();
        Ok(room)
    }

    pub fn room_if_in_use(&self, id: RoomId) -> Option<Arc<Room>> {
        let slot = lock(&self.register).rooms.get(&id)?.room.clone();
        slot.try_lock().ok()?.clone()
    }

    pub fn mount(&self, text: &Text) -> Result<Arc<Work>, Refusal> {
        let (mut works, hash) = (lock(&self.works), text.hash());
        works.retain(|work| work.strong_count() > 0);
        if let Some(known) = works.iter().filter_map(Weak::upgrade).find(|work| work.hash == hash) {
            return Ok(known);
        }
        // The studio itself tells of a library that cannot be read.
        let library = Library::open(&self.library).unwrap_or_default();
        let work = Arc::new(text.mount(&self.folder, library)?);
        works.push(Arc::downgrade(&work));
        Ok(work)
    }

    /// Takes note of what has become of a room.
    pub fn note(&self, listing: &Listing) {
        let mut register = lock(&self.register);
        if register.rooms.get(&listing.id).is_some_and(|entry| entry.listing != *listing) {
            register.enter(listing.clone());
        }
    }

    fn store(&self) -> Result<Store, Refusal> {
        let mut register = lock(&self.register);
        if let Some(store) = &register.store {
            return Ok(store.clone());
        }
        let refusal = |error| Refusal::new(format!("cannot keep rooms in {}: {error}", self.path.display()));
        let rooms = Rooms::open(&self.path).map_err(refusal)?;
        rooms.list().map_err(refusal)?.into_iter().for_each(|listing| register.enter(listing));
        Ok(register.store.insert(Mutex::new(rooms).into()).clone())
    }

    fn tick(&self) {
        let slots: Vec<_> = lock(&self.register).rooms.values().map(|entry| entry.room.clone()).collect();
        for slot in slots {
            let Some(room) = slot.try_lock().ok().and_then(|slot| slot.clone()) else { continue };
            let ticked = catch_unwind(AssertUnwindSafe(|| {
                room.change(|table| {
                    let is_idle = table.is_empty() && table.last_used.elapsed() > LINGERING;
                    // If it fails, the events are still there, and a move is told of the trouble.
                    let is_kept = table.ledger.keep(&*table.game, is_idle).is_ok();
                    (table.listing().clone(), is_idle && is_kept)
                })
            }));
            let Ok((listing, is_idle)) = ticked else {
                // One room's fault must not stop the others, or be met ten times a second.
                room.table().is_paused = true;
                continue;
            };
            self.note(&listing);
            if is_idle && !room.souvenirs.is_busy() {
                let (mut slot, mut table) = (lock(&slot), room.table());
                if table.is_empty() && table.last_used.elapsed() > LINGERING {
                    (*slot, table.is_gone) = (None, true);
                }
            }
        }
    }
}

impl Register {
    fn enter(&mut self, listing: Listing) {
        for seat in &listing.seats {
            self.seats.entry(seat.key.clone()).or_insert_with(|| {
                Arc::new(Seat {
                    room: listing.id,
                    role: seat.role.clone(),
                    messages: Ration::new(House::MESSAGES, House::MESSAGES).into(),
                    requests: Ration::new(PICTURES.0, PICTURES.1).into(),
                    drawing: Semaphore::new(PICTURES.2),
                })
            });
        }
        let room = self.rooms.remove(&listing.id).map(|entry| entry.room).unwrap_or_default();
        self.rooms.insert(listing.id, Entry { listing, room });
    }
}

impl Seat {
    /// The index of its role in a work. A role that its author has since removed has no seat.
    pub fn role_in(&self, work: &Work) -> Result<Option<usize>, Refusal> {
        self.role.as_deref().map(|name| work.role(name).ok_or_else(no_such_room)).transpose()
    }
}

pub fn no_such_room() -> Refusal {
    Refusal::new("there is no room at this link")
        .with_hint("ask your host for yours")
        .with_status(StatusCode::NOT_FOUND)
}
