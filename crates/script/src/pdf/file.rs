//! Opens a PDF with `lopdf`, within the limit on unpacking and without letting a panic out.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use lopdf::{DecompressError, Document, Error, LoadOptions, Object, ObjectId, Stream};

use super::KIND;
use super::content::{self, Page};
use crate::{MAX_BYTES, ReadError};

thread_local! {
    /// How many more bytes the file being read may unpack to, or `None` once it has passed the limit. It is kept here
    /// because `lopdf` takes a bare function, with no state, to see each object as it loads.
    static ROOM: Cell<Option<usize>> = const { Cell::new(None) };
    static IS_READING: Cell<bool> = const { Cell::new(false) };
}

pub fn pages(bytes: &[u8]) -> Result<Vec<Page>, ReadError> {
    ROOM.set(Some(MAX_BYTES));
    let pages = without_panic(|| content::pages(&load(bytes)?));
    spend(0)?;
    pages.unwrap_or_else(|| Err(damaged("its structure cannot be followed")))
}

/// Counts bytes against the limit.
pub fn spend(bytes: usize) -> Result<(), ReadError> {
    ROOM.set(ROOM.get().and_then(|room| room.checked_sub(bytes)));
    ROOM.get().map(drop).ok_or(ReadError::UnpacksTooLarge)
}

/// The content of a stream, or `None` if it is damaged.
pub fn unpack(stream: &Stream) -> Result<Option<Vec<u8>>, ReadError> {
    match stream.get_plain_content_with_limit(ROOM.get().unwrap_or(0)) {
        Ok(content) => spend(content.len()).map(|()| Some(content)),
        Err(Error::Decompress(DecompressError::MemoryLimitExceeded { .. })) => spend(usize::MAX).map(|()| None),
        Err(_) => spend(stream.content.len()).map(|()| None),
    }
}

pub fn damaged(fault: &str) -> ReadError {
    ReadError::Damaged { kind: KIND, fault: fault.to_owned() }
}

fn load(bytes: &[u8]) -> Result<Document, ReadError> {
    let options = LoadOptions { filter: Some(admit), max_decompressed_size: Some(MAX_BYTES), ..LoadOptions::default() };
    match Document::load_mem_with_options(bytes, options) {
        // One that opens with no password has been decrypted by now.
        Ok(document) if !document.is_encrypted() => Ok(document),
        Ok(_) | Err(Error::Decryption(_) | Error::InvalidPassword | Error::UnsupportedSecurityHandler(_)) => {
            Err(ReadError::Encrypted { kind: KIND })
        }
        Err(Error::Decompress(DecompressError::MemoryLimitExceeded { .. })) => Err(ReadError::UnpacksTooLarge),
        Err(_) => Err(damaged("its table of contents is missing or cut short")),
    }
}

/// `lopdf` limits each stream of objects, but not their sum.
fn admit(id: ObjectId, object: &mut Object) -> Option<(ObjectId, Object)> {
    match object {
        Object::Stream(stream) if stream.dict.has_type(b"ObjStm") => drop(unpack(stream).ok()?),
        _ => {}
    }
    Some((id, object.clone()))
}

/// `None` if `work` panics. Nothing is printed for that panic; any other still reaches the program's own hook.
fn without_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_READING.get() {
                previous(panic);
            }
        }));
    });
    IS_READING.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_READING.set(false);
    outcome.ok()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_stays_inside() {
        assert_eq!(super::without_panic(|| panic!("in a dependency")), None::<u8>);
        assert_eq!(super::without_panic(|| 1), Some(1));
    }
}
