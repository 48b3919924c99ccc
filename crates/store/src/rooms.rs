//! Rooms: what each is playing, who may come in, and all that has been done there.
//!
//! A room is taken up again from its latest snapshot, with the events since. Events are never changed or removed, so
//! a room that is rewound only gets a snapshot of an earlier time.

use std::path::Path;

use rusqlite::params;

use crate::Error;
use crate::database::{Database, Kind, pack, unpack};

const KIND: Kind = Kind {
    name: "rooms",
    mark: i32::from_be_bytes(*b"FtRm"),
    migrations: &["
        CREATE TABLE works (hash TEXT PRIMARY KEY, text BLOB NOT NULL);
        CREATE TABLE rooms (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL,
            work TEXT NOT NULL REFERENCES works,
            seed INTEGER NOT NULL,
            is_over INTEGER NOT NULL DEFAULT 0
        );
        CREATE TABLE seats (key TEXT PRIMARY KEY, room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE, role TEXT);
        CREATE TABLE events (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
            body TEXT NOT NULL
        );
        CREATE INDEX events_of_a_room ON events (room, id);
        CREATE TABLE snapshots (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
            last_event INTEGER NOT NULL,
            body BLOB NOT NULL
        );
        CREATE INDEX snapshots_of_a_room ON snapshots (room, id);"],
};

pub type RoomId = i64;

pub struct Rooms(Database);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listing {
    pub id: RoomId,
    /// That of the drama or the script, in its project.
    pub name: String,
    /// The hash of the text that it is played from.
    pub work: String,
    pub seed: u64,
    pub is_over: bool,
    pub seats: Vec<Seat>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Seat {
    pub key: String,
    /// Spectators have none.
    pub role: Option<String>,
}

/// A way to bring a room back.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct History {
    pub snapshot: Option<Vec<u8>>,
    /// Those that came after it.
    pub events: Vec<String>,
}

/// A state that is ready to be kept. Making one takes a while, and needs no store.
pub struct Snapshot {
    packed: Vec<u8>,
    is_over: bool,
}

impl Snapshot {
    pub fn new(state: &[u8], is_over: bool) -> Self {
        Self { packed: pack(state, 1), is_over }
    }
}

impl Rooms {
    pub fn open(path: &Path) -> Result<Self, Error> {
        Database::open(path, &KIND).map(Self)
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        Database::read(path, &KIND).map(Self)
    }

    /// The oldest first.
    pub fn list(&self) -> Result<Vec<Listing>, Error> {
        let mut rooms = self.0.connection.prepare("SELECT id, name, work, seed, is_over FROM rooms ORDER BY id")?;
        let mut seats = self.0.connection.prepare("SELECT key, role FROM seats WHERE room = ? ORDER BY rowid")?;
        let listings = rooms.query_map([], |row| {
            let (id, seed) = (row.get(0)?, row.get::<_, i64>(3)?.cast_unsigned());
            let own = seats.query_map([id], |row| Ok(Seat { key: row.get(0)?, role: row.get(1)? }))?;
            let seats = own.collect::<Result<_, _>>()?;
            Ok(Listing { id, name: row.get(1)?, work: row.get(2)?, seed, is_over: row.get(4)?, seats })
        })?;
        Ok(listings.collect::<Result<_, _>>()?)
    }

    /// Gives a new room its id. `text` is that of its work.
    pub fn add(&mut self, room: &mut Listing, text: &[u8]) -> Result<(), Error> {
        let transaction = self.0.connection.transaction()?;
        transaction.execute("INSERT OR IGNORE INTO works VALUES (?, ?)", params![room.work, pack(text, 6)])?;
        let values = params![room.name, room.work, room.seed.cast_signed()];
        transaction.execute("INSERT INTO rooms (name, work, seed) VALUES (?, ?, ?)", values)?;
        room.id = transaction.last_insert_rowid();
        seat(&transaction, room)?;
        Ok(transaction.commit()?)
    }

    pub fn remove(&mut self, room: RoomId) -> Result<(), Error> {
        let transaction = self.0.connection.transaction()?;
        transaction.execute("DELETE FROM rooms WHERE id = ?", [room])?;
        transaction.execute(UNUSED_WORKS, [])?;
        Ok(transaction.commit()?)
    }

    pub fn work(&self, hash: &str) -> Result<Vec<u8>, Error> {
        let query = "SELECT text FROM works WHERE hash = ?";
        unpack(&self.0.connection.query_row(query, [hash], |row| row.get::<_, Vec<u8>>(0))?)
    }

    pub fn append(&mut self, room: RoomId, event: &str) -> Result<(), Error> {
        self.0.connection.execute("INSERT INTO events (room, body) VALUES (?, ?)", params![room, event])?;
        Ok(())
    }

    /// Keeps a state that takes in all of a room's events so far. The one before is kept too, in case of damage.
    pub fn keep(&mut self, room: RoomId, snapshot: &Snapshot) -> Result<(), Error> {
        let transaction = self.0.connection.transaction()?;
        let older = "DELETE FROM snapshots WHERE room = ?1 AND id < (SELECT max(id) FROM snapshots WHERE room = ?1)";
        transaction.execute(older, [room])?;
        keep(&transaction, room, snapshot)?;
        Ok(transaction.commit()?)
    }

    /// Has a room go on from a state that its events do not lead to, perhaps with another work and other seats.
    pub fn restart(&mut self, room: &Listing, text: &[u8], snapshot: &Snapshot) -> Result<(), Error> {
        let transaction = self.0.connection.transaction()?;
        transaction.execute("INSERT OR IGNORE INTO works VALUES (?, ?)", params![room.work, pack(text, 6)])?;
        transaction.execute("UPDATE rooms SET work = ? WHERE id = ?", params![room.work, room.id])?;
        transaction.execute(UNUSED_WORKS, [])?;
        seat(&transaction, room)?;
        transaction.execute("DELETE FROM snapshots WHERE room = ?", [room.id])?;
        // With two, the loss of one does not bring back the events that have been undone.
        keep(&transaction, room.id, snapshot)?;
        keep(&transaction, room.id, snapshot)?;
        Ok(transaction.commit()?)
    }

    /// The ways to bring a room back, the quickest first. The last is from its very start.
    pub fn histories(&self, room: RoomId) -> Result<Vec<History>, Error> {
        let connection = &self.0.connection;
        let mut events = connection.prepare("SELECT body FROM events WHERE room = ? AND id > ? ORDER BY id")?;
        let mut snapshots =
            connection.prepare("SELECT last_event, body FROM snapshots WHERE room = ? ORDER BY id DESC")?;
        let rows = snapshots.query_map([room], |row| Ok((row.get::<_, i64>(0)?, row.get::<_, Vec<u8>>(1)?)))?;
        let sound = rows.flatten().filter_map(|(last, packed)| Some((last, Some(unpack(&packed).ok()?))));
        let history = |(last, snapshot)| {
            let events = events.query_map([room, last], |row| row.get(0))?.collect::<Result<_, _>>()?;
            Ok(History { snapshot, events })
        };
        sound.chain([(0, None)]).map(history).collect()
    }
}

const UNUSED_WORKS: &str = "DELETE FROM works WHERE hash NOT IN (SELECT work FROM rooms)";

fn seat(connection: &rusqlite::Connection, room: &Listing) -> Result<(), Error> {
    for Seat { key, role } in &room.seats {
        connection.execute("INSERT OR IGNORE INTO seats VALUES (?, ?, ?)", params![key, room.id, role])?;
    }
    Ok(())
}

fn keep(connection: &rusqlite::Connection, room: RoomId, snapshot: &Snapshot) -> Result<(), Error> {
    let insertion = "INSERT INTO snapshots (room, last_event, body) \
                     VALUES (?1, (SELECT coalesce(max(id), 0) FROM events WHERE room = ?1), ?2)";
    connection.execute(insertion, params![room, snapshot.packed])?;
    connection.execute("UPDATE rooms SET is_over = ? WHERE id = ?", params![snapshot.is_over, room])?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn room() -> Listing {
        let seats = vec![Seat { key: "k".into(), role: Some("Ada".into()) }, Seat { key: "g".into(), role: None }];
        Listing { id: 0, name: "play".into(), work: "hash".into(), seed: u64::MAX, is_over: false, seats }
    }

    #[test]
    fn a_room_comes_back_from_its_last_sound_snapshot() -> Result<(), Error> {
        let folder = tempfile::tempdir()?;
        let (path, mut room) = (folder.path().join("rooms"), room());
        let mut store = Rooms::open(&path)?;
        store.add(&mut room, b"text")?;
        for step in ["one", "two", "three"] {
            store.keep(room.id, &Snapshot::new(step.as_bytes(), false))?;
            store.append(room.id, step)?;
        }
        store.0.connection.execute("UPDATE snapshots SET body = x'00' WHERE id = 3", [])?;
        drop(store);

        let store = Rooms::open(&path)?;
        assert_eq!((store.list()?, store.work("hash")?), (vec![room.clone()], b"text".to_vec()));
        let histories = store.histories(room.id)?;
        assert_eq!(histories[0], History { snapshot: Some("two".into()), events: vec!["two".into(), "three".into()] });
        assert_eq!((histories.len(), histories[1].events.len()), (2, 3));
        Ok(())
    }

    #[cfg(unix)]
    #[test]
    fn a_store_is_read_where_nothing_can_be_made_beside_it() -> Result<(), Error> {
        let folder = tempfile::tempdir()?;
        let (path, mut room) = (folder.path().join("été 100%?"), room());
        Rooms::open(&path)?.add(&mut room, b"text")?;
        // This stands in for a read-only folder, which would not stop whoever runs the tests as root.
        std::os::unix::fs::symlink("nowhere/index", folder.path().join("été 100%?-shm"))?;
        assert_eq!(Rooms::read(&path)?.list()?, [room]);
        Ok(())
    }

    #[test]
    fn what_is_not_ours_to_write_is_left_alone() -> Result<(), Error> {
        let folder = tempfile::tempdir()?;
        let [text, other, ours] = ["text", "other", "ours"].map(|name| folder.path().join(name));
        std::fs::write(&text, "A script, which is long enough to be taken for the head of a database.".repeat(9))?;
        rusqlite::Connection::open(&other)?.execute_batch("CREATE TABLE accounts (sum)")?;
        for path in [text, other] {
            let before = std::fs::read(&path)?;
            assert!(matches!(Rooms::open(&path), Err(Error::Foreign("rooms"))));
            assert_eq!(std::fs::read(&path)?, before);
        }
        let store = Rooms::open(&ours)?;
        assert!(matches!(Rooms::open(&ours), Err(Error::InUse)));
        store.0.connection.pragma_update(None, "user_version", 2)?;
        drop(store);
        assert!(matches!(Rooms::open(&ours), Err(Error::Newer(2))));
        Ok(())
    }
}
