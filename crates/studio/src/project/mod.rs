//! The user's files. A change is on the disk before anyone is told of it.

mod choosing;
mod disk;
mod document;
mod examples;
mod file;
mod folder;
mod history;
mod lookout;
mod opening;
mod papers;
mod premises;
mod requests;
mod spelling;

use std::path::{Path, PathBuf};

use self::disk::Stamp;
pub use self::disk::part_in;
pub use self::document::{Document, Kind};
use self::file::{File, changed_meanwhile};
use self::history::{Direction, History};
pub use self::lookout::keep_watch;
use self::opening::Opening;
use self::papers::Bulletin;
pub use self::papers::{Papers, ProjectStatus, Subject};
pub use self::premises::Premises;
use crate::counter::Counter;
use crate::logbook::{Bookmark, Logbook};
use crate::{Refusal, milliseconds};

pub struct Project {
    premises: Premises,
    /// The name of what the command line opened, which is what its set file goes with.
    first_opened: String,
    subject: Subject,
    name: String,
    seed: u64,
    files: Vec<File>,
    /// That of a saved performance, which is no document.
    stamp: Option<Stamp>,
    history: History,
    revision: u64,
    bulletin: Option<Bulletin>,
    logbook: Logbook,
}

pub fn offer(counter: &mut Counter) {
    requests::offer(counter);
    choosing::offer(counter);
    examples::offer(counter);
}

impl Project {
    /// Opens what the command line names, and then goes on from where the same command last left off.
    pub fn open(premises: Premises, seed: u64, logbook: Logbook) -> Result<Self, Refusal> {
        let (opening, bookmark) = (premises.opening()?, logbook.bookmark());
        let mut project = Self {
            first_opened: premises.folder.name_of(&opening.path),
            premises,
            subject: Subject::Nothing,
            name: String::new(),
            seed,
            files: Vec::new(),
            stamp: None,
            history: History::default(),
            revision: milliseconds(),
            bulletin: None,
            logbook,
        };
        project.take_up(opening)?;
        if let Some(Bookmark { name, seed }) = bookmark
            && (name == project.name || project.turn_to(&name).is_ok())
        {
            project.reseed(seed);
        }
        Ok(project)
    }

    /// What the user should be told at the start, if what is open is not simply what they named.
    pub fn surprise(&self) -> Option<String> {
        let resumed =
            (self.name != self.first_opened).then(|| format!("going on with {}, which was open last", self.name));
        resumed.or_else(|| Some(self.bulletin.as_ref()?.words.clone()))
    }

    /// Opens something else in the folder. If that is refused, all stays as it was.
    fn turn_to(&mut self, name: &str) -> Result<(), Refusal> {
        let folder = &self.premises.folder;
        let opening = match name == self.first_opened {
            true => self.premises.opening()?,
            false => Opening::of(&folder.find(name)?, folder)?,
        };
        if (opening.subject, &folder.name_of(&opening.path)) == (self.subject, &self.name) {
            self.announce(opening.remark);
            return Ok(());
        }
        self.take_up(opening)
    }

    fn take_up(&mut self, Opening { subject, path, remark }: Opening) -> Result<(), Refusal> {
        let name = self.premises.folder.name_of(&path);
        let set = self.premises.set.clone().filter(|_| name == self.first_opened);
        let own = match subject {
            Subject::Script => {
                vec![(set.unwrap_or_else(|| path.with_extension("set.toml")), Kind::Set), (path.clone(), Kind::Script)]
            }
            Subject::Drama => vec![(set.unwrap_or_else(|| path.join("set.toml")), Kind::Set)],
            Subject::Nothing | Subject::Performance => Vec::new(),
        };
        self.files = own.iter().map(|(path, kind)| self.open_file(path, *kind)).collect::<Result<_, _>>()?;
        (self.subject, self.name, self.stamp, self.history) = (subject, name, Stamp::of(&path), History::default());
        self.bulletin = None;
        self.gather(self.survey().findings());
        self.announce(remark);
        self.reseed(self.seed);
        Ok(())
    }

    fn reseed(&mut self, seed: u64) {
        (self.seed, self.revision) = (seed, self.revision + 1);
        self.logbook.mark(Bookmark { name: self.name.clone(), seed });
    }

    /// The document of a file of the user's library, which is empty if the file is still to be made.
    pub fn library_file(&mut self, name: &str) -> Result<Document, Refusal> {
        let path = folder::Folder::new(self.premises.library.clone()).find(name)?;
        let name = self.premises.folder.name_of(&path);
        if self.index_of(&name).is_err() {
            self.files.push(self.open_file(&path, Kind::Library)?);
        }
        self.document(&name).cloned()
    }

    fn open_file(&self, path: &Path, kind: Kind) -> Result<File, Refusal> {
        File::open(path, &self.premises.folder.name_of(path), kind, &self.premises.fence)
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn document(&self, name: &str) -> Result<&Document, Refusal> {
        Ok(&self.files[self.index_of(name)?].document)
    }

    /// Saves a new text for a document, unless that is no longer the one with the hash `base`.
    pub fn change(&mut self, label: &str, name: &str, base: &str, text: &str) -> Result<(), Refusal> {
        let (index, text) = (self.index_of(name)?, spelling::with_plain_ends(text));
        self.look_at([index]);
        let old = self.files[index].document.clone();
        if old.hash != base {
            return Err(changed_meanwhile(name));
        }
        if *old.text != text {
            self.save(index, &text)?;
            self.history.record(label, name, &old.text, &text);
        }
        Ok(())
    }

    /// Has the last two changes, which have one label, undone and redone together.
    pub fn join_changes(&mut self) {
        self.history.join_last();
    }

    /// Undoes or redoes a change, and gives its label, its document, and the byte of that where it ends.
    fn retrace(&mut self, direction: Direction) -> Result<Option<(String, String, usize)>, Refusal> {
        self.look_at(0..self.files.len());
        let Some(change) = self.history.next(direction).cloned() else { return Ok(None) };
        let index = self.index_of(&change.document)?;
        let (text, end) = change.apply(&self.files[index].document.text, direction);
        self.save(index, &text)?;
        self.files[index].remove_if_needless();
        self.history.step(direction);
        if self.history.is_half_way() {
            return self.retrace(direction);
        }
        Ok(Some((change.label, change.document, end)))
    }

    fn save(&mut self, index: usize, text: &str) -> Result<(), Refusal> {
        self.files[index].save(text).inspect_err(|_| self.look_at([index]))?;
        self.revision += 1;
        let remark = self.files[index].remark.take();
        self.announce(remark);
        Ok(())
    }

    fn announce(&mut self, remark: Option<String>) {
        if let Some(words) = remark {
            let number = milliseconds().max(self.bulletin.as_ref().map_or(0, |last| last.number + 1));
            self.bulletin = Some(Bulletin { number, words });
        }
    }

    fn path(&self) -> PathBuf {
        self.premises.folder.path.join(&self.name)
    }

    fn index_of(&self, name: &str) -> Result<usize, Refusal> {
        let index = self.files.iter().position(|file| file.document.name == name);
        index.ok_or_else(|| Refusal::new(format!("{name} is not open")))
    }
}
