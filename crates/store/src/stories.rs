//! The stories that have been played from one drama: for each, a log to analyse and a performance to show.

use std::path::Path;

use rusqlite::{OptionalExtension, params};
use zstd::bulk::{Compressor, Decompressor};
use zstd::dict::EncoderDictionary;

use crate::Error;
use crate::database::{Database, Kind, LARGEST, pack, unpack};

const KIND: Kind = Kind {
    name: "stories",
    mark: i32::from_be_bytes(*b"FtSt"),
    migrations: &["
        CREATE TABLE drama (hash TEXT NOT NULL, inventory BLOB NOT NULL, primer BLOB NOT NULL);
        CREATE TABLE stories (id TEXT NOT NULL UNIQUE, log BLOB NOT NULL, performance BLOB NOT NULL);"],
};
const LEVEL: i32 = 7;

pub struct Stories(Database);

/// What all the stories of a store are of.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Origin {
    pub hash: String,
    pub inventory: Vec<u8>,
    /// A few of its performances, run together. The stories of one drama have much in common, and each is kept as
    /// Zstandard with this for its dictionary, in half the room that it would take alone.
    pub primer: Vec<u8>,
}

/// Makes stories ready to be kept, on any thread.
pub struct Packer(EncoderDictionary<'static>);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Packed {
    pub id: String,
    log: Vec<u8>,
    performance: Vec<u8>,
}

impl Packer {
    pub fn new(origin: &Origin) -> Self {
        Self(EncoderDictionary::copy(&origin.primer, LEVEL))
    }

    pub fn pack(&self, id: String, log: &[u8], performance: &[u8]) -> Result<Packed, Error> {
        let mut compressor = Compressor::with_prepared_dictionary(&self.0)?;
        compressor.include_checksum(true)?;
        Ok(Packed { id, log: pack(log, 6), performance: compressor.compress(performance)? })
    }
}

impl Packed {
    pub fn log(&self) -> Result<Vec<u8>, Error> {
        unpack(&self.log)
    }

    pub fn performance(&self, origin: &Origin) -> Result<Vec<u8>, Error> {
        let size = zstd::zstd_safe::get_frame_content_size(&self.performance).ok().flatten();
        let size = size.filter(|&size| size <= LARGEST as u64).ok_or(Error::Damaged)?;
        Decompressor::with_dictionary(&origin.primer)?
            .decompress(&self.performance, size as usize)
            .or(Err(Error::Damaged))
    }
}

impl Stories {
    pub fn open(path: &Path) -> Result<Self, Error> {
        Database::open(path, &KIND).map(Self)
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        Database::read(path, &KIND).map(Self)
    }

    /// A store that has just been made has none.
    pub fn origin(&self) -> Result<Option<Origin>, Error> {
        let read = |row: &rusqlite::Row| Ok((row.get(0)?, row.get::<_, Vec<u8>>(1)?, row.get::<_, Vec<u8>>(2)?));
        let row = self.0.connection.query_row("SELECT hash, inventory, primer FROM drama", [], read).optional()?;
        row.map(|(hash, inventory, primer)| {
            Ok(Origin { hash, inventory: unpack(&inventory)?, primer: unpack(&primer)? })
        })
        .transpose()
    }

    pub fn begin(&mut self, Origin { hash, inventory, primer }: &Origin) -> Result<(), Error> {
        self.0
            .connection
            .execute("INSERT INTO drama VALUES (?, ?, ?)", params![hash, pack(inventory, 6), pack(primer, 6)])?;
        Ok(())
    }

    /// Keeps all of them or none. One whose id is there already is passed over. Gives how many were new.
    pub fn add(&mut self, stories: &[Packed]) -> Result<usize, Error> {
        let (transaction, mut added) = (self.0.connection.transaction()?, 0);
        for Packed { id, log, performance } in stories {
            added +=
                transaction.execute("INSERT OR IGNORE INTO stories VALUES (?, ?, ?)", params![id, log, performance])?;
        }
        transaction.commit()?;
        Ok(added)
    }

    pub fn find(&self, id: &str) -> Result<Option<Packed>, Error> {
        let read = |row: &rusqlite::Row| Ok(Packed { id: id.to_owned(), log: row.get(0)?, performance: row.get(1)? });
        Ok(self.0.connection.query_row("SELECT log, performance FROM stories WHERE id = ?", [id], read).optional()?)
    }

    /// Gives each story in the order of their keeping, or else the number of its row and why it cannot be had.
    /// Rows are fetched one by one, so that a damaged page of the file costs only the stories that are on it.
    pub fn each(
        &self,
        with_performances: bool,
        mut take: impl FnMut(Result<Packed, (i64, Error)>),
    ) -> Result<(), Error> {
        /// Where even the count cannot be read, this many bad rows running are taken for the end.
        const HOPELESS: usize = 1000;
        let connection = &self.0.connection;
        let last =
            connection.query_row("SELECT coalesce(max(rowid), 0) FROM stories", [], |row| row.get::<_, i64>(0)).ok();
        let last = last.filter(|&last| last < 1 << 28);
        let performance = if with_performances { "performance" } else { "x''" };
        let mut query = connection.prepare(&format!("SELECT id, log, {performance} FROM stories WHERE rowid = ?"))?;
        let read = |row: &rusqlite::Row| Ok(Packed { id: row.get(0)?, log: row.get(1)?, performance: row.get(2)? });
        let mut bad = Vec::new();
        for number in 1..=last.unwrap_or(i64::MAX) {
            match query.query_row([number], read).optional() {
                Ok(Some(story)) => {
                    bad.drain(..).for_each(|bad| take(Err(bad)));
                    take(Ok(story));
                }
                Ok(None) if last.is_some() => {}
                Err(error) if last.is_some() || bad.len() < HOPELESS => bad.push((number, error.into())),
                _ => break,
            }
        }
        bad.truncate(if last.is_some() { usize::MAX } else { 1 });
        bad.into_iter().for_each(|bad| take(Err(bad)));
        Ok(())
    }
}
