//! Opens a file of one kind, and brings it up to today's version.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags};

/// The most that anything which was kept may unpack to.
pub(crate) const LARGEST: usize = 256 << 20;

/// Each is a clause about the file, whose name the caller adds.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("it is not a store of {0}")]
    Foreign(&'static str),
    #[error("it is a store in format {0}, which is for a newer Footlights")]
    Newer(u32),
    #[error("another Footlights is using it")]
    InUse,
    #[error("it is damaged")]
    Damaged,
    #[error("the disk is full")]
    Full,
    #[error("{0}")]
    File(#[from] io::Error),
    #[error("{0}")]
    Database(rusqlite::Error),
}

pub(crate) struct Kind {
    /// What it is a store of.
    pub name: &'static str,
    /// SQLite's `application_id`.
    pub mark: i32,
    /// Each takes a file from the version that is its index to the next. One that has been released never changes.
    pub migrations: &'static [&'static str],
}

pub(crate) struct Database {
    pub connection: Connection,
    /// The system lets go of it when the program ends, however that comes about.
    _lock: Option<File>,
}

impl Database {
    /// For writing, by this program alone. If there is no such file it is made, for its owner's eyes only.
    pub fn open(path: &Path, kind: &Kind) -> Result<Self, Error> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        if !path.exists() {
            options.create(true).append(true).open(path)?;
        }
        let mut connection = connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        // Nothing is written, even beside it, until it is known to be ours.
        version(&connection, kind)?;
        let lock = options.create(true).append(true).open(beside(path, "-lock"))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Error::InUse,
            TryLockError::Error(error) => error.into(),
        })?;
        connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")?;
        let transaction = connection.transaction()?;
        for (index, migration) in kind.migrations.iter().enumerate().skip(version(&transaction, kind)?) {
            transaction.execute_batch(migration)?;
            transaction.pragma_update(None, "user_version", index as u32 + 1)?;
            transaction.pragma_update(None, "application_id", kind.mark)?;
        }
        transaction.commit()?;
        Ok(Self { connection, _lock: Some(lock) })
    }

    /// For reading, even while another program writes.
    pub fn read(path: &Path, kind: &Kind) -> Result<Self, Error> {
        path.metadata()?;
        let mut connection = connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        // SQLite keeps an index beside the file even to read it, which a read-only folder or a full disk has no room
        // for. With no journal there, nobody is writing and the file has all that was kept.
        let is_hindered = matches!(version(&connection, kind), Err(Error::Database(_) | Error::Full));
        if is_hindered && !beside(path, "-wal").metadata().is_ok_and(|journal| journal.len() > 0) {
            connection = connect_as_it_stands(path)?;
        }
        match version(&connection, kind)? {
            0 => Err(Error::Foreign(kind.name)),
            _ => Ok(Self { connection, _lock: None }),
        }
    }
}

fn connect(path: &Path, flags: OpenFlags) -> Result<Connection, Error> {
    if path.is_dir() {
        return Err(io::Error::other("it is a folder").into());
    }
    // SQLite has meanings of its own for some relative names.
    let connection = Connection::open_with_flags(std::path::absolute(path)?, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(Duration::from_secs(2))?;
    Ok(connection)
}

/// Reads the file alone, with no locks.
fn connect_as_it_stands(path: &Path) -> Result<Connection, Error> {
    let path = std::path::absolute(path)?;
    let escaped: String = path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}")).collect();
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    Ok(Connection::open_with_flags(format!("file:{escaped}?immutable=1"), flags)?)
}

/// An empty file's is 0.
fn version(connection: &Connection, kind: &Kind) -> Result<usize, Error> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) \
                 FROM pragma_application_id, pragma_user_version";
    match connection.query_row(query, [], |row| Ok((row.get::<_, i32>(0)?, row.get::<_, i64>(1)?, row.get(2)?))) {
        Ok((0, 0, 0)) => Ok(0),
        Ok((mark, ..)) if mark != kind.mark => Err(Error::Foreign(kind.name)),
        Ok((_, version, _)) if version > kind.migrations.len() as i64 => Err(Error::Newer(version as u32)),
        Ok((_, version, _)) => usize::try_from(version).map_err(|_| Error::Damaged),
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::NotADatabase) => Err(Error::Foreign(kind.name)),
        Err(error) => Err(error.into()),
    }
}

fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

/// As zlib, whose checksum shows any damage.
pub(crate) fn pack(bytes: &[u8], level: u8) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, level)
}

pub(crate) fn unpack(packed: &[u8]) -> Result<Vec<u8>, Error> {
    miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(packed, LARGEST).map_err(|_| Error::Damaged)
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Damaged,
            Some(ErrorCode::DiskFull) => Self::Full,
            Some(ErrorCode::DatabaseBusy) => Self::InUse,
            _ => Self::Database(error),
        }
    }
}
