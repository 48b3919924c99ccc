//! A document, and the file that it is kept in.
//!
//! Invariant: a file is replaced only if it has just been seen to hold what its document was made from.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, thread};

use footlights::backstage::Fence;

use super::disk::{self, Part, Stamp};
use super::folder::outside;
use super::spelling::Spelling;
use super::{Document, Kind};
use crate::Refusal;

/// Another program is taken to have finished writing once a file has stayed the same for this long.
const STILLNESS: Duration = Duration::from_millis(50);
/// Some editors save by deleting or emptying a file first, so that is believed only after this long.
const GRACE: Duration = Duration::from_millis(1000);

/// One that is not there is empty, and is made when it is first saved.
pub struct File {
    pub document: Document,
    path: PathBuf,
    fence: Fence,
    /// What it was last seen to hold, if it was there.
    bytes: Option<Vec<u8>>,
    /// While this stays the same, it need not be read.
    stamp: Option<Stamp>,
    spelling: Spelling,
    /// Whether it has bytes that its text does not account for.
    is_damaged: bool,
    /// Whether the studio made it, and nobody else has touched it.
    is_ours: bool,
    /// What the user has yet to be told.
    pub remark: Option<String>,
}

impl File {
    pub fn open(path: &Path, name: &str, kind: Kind, fence: &Fence) -> Result<Self, Refusal> {
        let real = fence.follow(path).ok_or_else(|| outside(name))?;
        let bytes = disk::read(&real, kind.most_bytes()).map_err(|error| disk::unreadable(name, error))?;
        let (spelling, text) = Spelling::read(bytes.as_deref().unwrap_or_default());
        if text.contains('\0') && kind != Kind::Script {
            return Err(disk::unreadable(name, "it is not text"));
        }
        Ok(Self {
            document: Document::new(name, kind, &text),
            path: path.to_owned(),
            fence: fence.clone(),
            is_damaged: bytes.is_some() && spelling.write(&text) != bytes,
            bytes,
            stamp: None,
            spelling,
            is_ours: false,
            remark: None,
        })
    }

    pub fn is_there(&self) -> bool {
        self.bytes.is_some()
    }

    /// Takes up any change that was made elsewhere, and says whether that changed its text.
    /// One wait serves for all the files of a look, which started `since`.
    pub fn take_up_changes(&mut self, since: Instant) -> bool {
        let Some(real) = self.fence.follow(&self.path) else { return false };
        let stamp = Stamp::of(&real);
        if stamp.is_some() && stamp == self.stamp {
            return false;
        }
        self.stamp = stamp.filter(Stamp::is_dry);
        if self.is_as_it_was(&real).unwrap_or(true) {
            return false;
        }
        wait_for_writer(&real, since);
        let Document { name, kind, hash, .. } = self.document.clone();
        let Ok(now) = Self::open(&self.path, &name, kind, &self.fence) else { return false };
        if kind == Kind::Script && !now.is_there() {
            // This may now be the only copy.
            (self.bytes, self.is_damaged) = (None, false);
            self.remark = Some(format!("{name} has been moved or deleted; your next change will save it again"));
            return false;
        }
        *self = now;
        self.document.hash != hash
    }

    /// It is refused as stale if the file has been changed elsewhere.
    pub fn save(&mut self, text: &str) -> Result<(), Refusal> {
        let Document { name, kind, .. } = self.document.clone();
        let real = self.fence.follow(&self.path).ok_or_else(|| outside(&name))?;
        let own = self.spelling.after(&self.document.text, text);
        let mut remark = None;
        let (bytes, spelling) = match own.write(text) {
            Some(bytes) => (bytes, own),
            None => {
                remark = Some(format!("{name} is now saved in UTF-8, since {} lacks one of its letters", own.name()));
                let utf8 = own.in_utf8();
                (utf8.write(text).unwrap_or_else(|| text.into()), utf8)
            }
        };
        if bytes.len() > kind.most_bytes() {
            let refusal = format!("cannot save {name}: it would be over the limit of {} MiB", kind.most_bytes() >> 20);
            return Err(Refusal::new(refusal).with_hint("take some of it out"));
        }
        let unsaved = |error| disk::unsaved(&name, &error);
        let part = Part::write(&real, &bytes).map_err(unsaved)?;
        // This comes after the slow part, to leave the least time for a change to slip in.
        if !self.is_as_it_was(&real)? {
            self.stamp = None;
            return Err(changed_meanwhile(&name));
        }
        if self.is_damaged {
            let kept = self.keep_original(&real).map_err(unsaved)?;
            remark = Some(format!("some of {name} could not be read as text, so the file as it was is kept as {kept}"));
        }
        part.replace().map_err(unsaved)?;
        self.is_ours |= !self.is_there();
        (self.document, self.spelling) = (Document::new(&name, kind, text), spelling);
        (self.bytes, self.stamp, self.is_damaged, self.remark) = (Some(bytes), None, false, remark);
        Ok(())
    }

    /// Removes it if it is empty, and would not be there but for the studio.
    pub fn remove_if_needless(&mut self) {
        let is_needless = self.is_ours && self.document.kind != Kind::Script && self.document.text.is_empty();
        let real = self.fence.follow(&self.path).filter(|real| is_needless && self.is_as_it_was(real) == Ok(true));
        if real.is_some_and(|real| fs::remove_file(real).is_ok()) {
            self.bytes = None;
        }
    }

    fn is_as_it_was(&self, real: &Path) -> Result<bool, Refusal> {
        let now = disk::read(real, self.document.kind.most_bytes());
        Ok(now.map_err(|error| disk::unreadable(&self.document.name, error))? == self.bytes)
    }

    /// Copies it, and gives the name of the copy.
    fn keep_original(&self, real: &Path) -> std::io::Result<String> {
        let own = real.file_name().unwrap_or_default().to_string_lossy();
        let stem = format!("{own}.original");
        let name = disk::names_like(&stem, "").find(|it| disk::is_free(&real.with_file_name(it))).unwrap_or_default();
        let copy = real.with_file_name(&name);
        Part::write(&copy, self.bytes.as_deref().unwrap_or_default())?.create()?;
        _ = fs::set_permissions(copy, real.metadata()?.permissions());
        Ok(name)
    }
}

pub fn changed_meanwhile(name: &str) -> Refusal {
    Refusal::stale(format!("{name} has been changed meanwhile")).with_hint("try it again")
}

fn wait_for_writer(real: &Path, since: Instant) {
    let mut last = Stamp::of(real);
    while since.elapsed() < GRACE {
        thread::sleep(STILLNESS);
        let now = Stamp::of(real);
        if now == last && real.metadata().is_ok_and(|it| it.len() > 0) {
            return;
        }
        last = now;
    }
}
