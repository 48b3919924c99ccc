//! Gathers stories from wherever they are. One that cannot be read is told of, and the rest are kept.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use footlights::backstage::Backstage;
use footlights::backstage::drama::{chronicle_of, within};
use footlights::{Drama, Error, Library, Play, Production, ProductionOptions};
use footlights_explore::abstraction;
use footlights_explore::faults::Inventory;
use footlights_explore::log::Log;
use footlights_mind::{MAIN_FILE, Story};
use footlights_store::rooms::Rooms;
use rayon::prelude::*;

use crate::expedition::saved;
use crate::stores::{self, store_in, stored_story};

const LONGEST_LINE: u64 = 16 << 20;
/// The files of a folder that are taken for stories: scripts and performances have one each, and the others many.
const SCRIPTS: &[&str] = &["fountain", "txt", "md", "fdx", "xml", "docx", "pdf", "json"];
const LOGS: &[&str] = &["jsonl", "ndjson"];
const STORES: &[&str] = &["sqlite"];

/// Adds the games of a store of rooms.
pub type RoomReader = fn(&Path, &mut Shelf) -> Result<(), String>;

#[derive(Default)]
pub struct Shelf {
    pub library: Library,
    pub logs: Vec<Log>,
    /// That of the first drama that any are of.
    pub inventory: Inventory,
    /// A clause for each story that could not be read, with where it is.
    pub troubles: Vec<String>,
    /// For each log.
    sources: Vec<Source>,
    files: Vec<PathBuf>,
}

enum Source {
    /// There is nothing to show of it.
    Log,
    Store(PathBuf),
    Script(PathBuf),
    /// A saved performance.
    Game(Vec<u8>),
}

impl Shelf {
    pub fn new(library: Library) -> Self {
        Self { library, ..Self::default() }
    }

    /// Adds a store of stories or of rooms, a file of logs, a script, a performance, or a folder of any of those.
    pub fn add(&mut self, path: &Path, rooms: RoomReader) -> Result<(), Error> {
        self.files.push(path.to_owned());
        if !path.is_dir() {
            return self.add_file(path, rooms);
        } else if store_in(path).exists() {
            return self.add_store(&store_in(path));
        }
        let is_a_drama = path.join(MAIN_FILE).exists();
        let is_wanted = |file: &PathBuf| {
            let is_hidden = file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            let is_a_story = has_extension(file, SCRIPTS) || has_extension(file, LOGS);
            file.is_file() && !is_hidden && (has_extension(file, STORES) || is_a_story && !is_a_drama)
        };
        let mut files: Vec<_> = fs::read_dir(path)?.flatten().map(|entry| entry.path()).filter(is_wanted).collect();
        if files.is_empty() {
            let reason =
                if is_a_drama { "it is a drama, so explore it first" } else { "it has no stories, logs or scripts" };
            return Err(Error::Unreadable(reason.into()));
        }
        files.sort();
        self.files.extend(files.iter().cloned());
        let (scripts, others): (Vec<_>, Vec<_>) = files.into_iter().partition(|it| has_extension(it, SCRIPTS));
        let read: Vec<_> = scripts.par_iter().map(|script| log_of(script, &self.library)).collect();
        for (script, log) in scripts.into_iter().zip(read) {
            match log {
                Ok(log) => self.shelve(log, Source::Script(script)),
                Err(error) => self.troubles.push(format!("{}: {error}", script.display())),
            }
        }
        for file in others {
            let trouble = self.add_file(&file, rooms).err();
            self.troubles.extend(trouble.map(|error| format!("{}: {error}", file.display())));
        }
        Ok(())
    }

    /// Adds a story that people have played.
    pub fn add_game(&mut self, id: String, story: &Story, drama: &Drama) -> Result<(), Error> {
        let mut log = abstraction::of_a_story(id, &story.chronicle_so_far());
        log.labels.insert("player".into(), "people".into());
        if self.is_of(within(drama, Inventory::of)) {
            log.passages = story.passages_played().collect();
        }
        self.shelve(log, Source::Game(saved(drama, story.clone())?));
        Ok(())
    }

    /// All that it has read from.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }

    /// Keeps only the stories whose label has a value.
    pub fn keep_only(&mut self, label: &str, value: &str) {
        let all = std::mem::take(&mut self.logs).into_iter().zip(std::mem::take(&mut self.sources));
        (self.logs, self.sources) = all.filter(|(log, _)| log.label(label) == Some(value)).unzip();
    }

    /// Whether they were written and not played, so that nothing in them is a fault.
    pub fn are_scripts(&self) -> bool {
        self.logs.iter().zip(&self.sources).all(|(log, it)| matches!(it, Source::Script(_)) && log.feelings.is_empty())
    }

    /// What was played of a story, if that was kept.
    pub fn production(&self, story: usize) -> Option<Production> {
        let play = match &self.sources[story] {
            Source::Log => return None,
            Source::Store(store) => stored_story(store, &self.logs[story].id, &self.library),
            Source::Script(script) => Play::open_with(script, &self.library),
            Source::Game(saved) => Play::read_with(saved, &self.library),
        };
        Production::new(play.ok()?, ProductionOptions::default()).ok()
    }

    fn shelve(&mut self, log: Log, source: Source) {
        self.logs.push(log);
        self.sources.push(source);
    }

    /// Whether its inventory is this one, as it now is if it had none. Passages are numbered by their inventory.
    fn is_of(&mut self, inventory: Inventory) -> bool {
        if self.inventory == Inventory::default() {
            self.inventory.clone_from(&inventory);
        }
        self.inventory == inventory
    }

    fn add_file(&mut self, path: &Path, rooms: RoomReader) -> Result<(), Error> {
        let mut head = Vec::new();
        if path.is_file() {
            File::open(path)?.take(15).read_to_end(&mut head)?;
        }
        if has_extension(path, LOGS) {
            self.add_logs(path)
        } else if head != b"SQLite format 3" && !has_extension(path, STORES) {
            log_of(path, &self.library).map(|log| self.shelve(log, Source::Script(path.to_owned())))
        } else if matches!(Rooms::read(path), Ok(_) | Err(footlights_store::Error::Newer(_))) {
            rooms(path, self).map_err(Error::Unreadable)
        } else {
            self.add_store(path)
        }
    }

    fn add_store(&mut self, path: &Path) -> Result<(), Error> {
        let (store, origin) = stores::read(path)?;
        let (is_ours, mut rows) =
            (self.is_of(serde_json::from_slice(&origin.inventory).unwrap_or_default()), Vec::new());
        store.each(false, |row| rows.push(row)).map_err(stores::unreadable)?;
        let read = rows.into_par_iter().map(|row| {
            let story = row.map_err(|(row, error)| format!("row {row}: {error}"))?;
            let log = story.log().map_err(|error| error.to_string()).and_then(|line| Log::parse(&line));
            log.map_err(|reason| format!("story {}: {reason}", story.id))
        });
        let mut logs = Vec::new();
        for log in read.collect::<Vec<_>>() {
            match log {
                Ok(log) => logs.push(if is_ours { log } else { Log { passages: Vec::new(), ..log } }),
                Err(trouble) => self.troubles.push(format!("{}, {trouble}", path.display())),
            }
        }
        // Shards may have been merged in any order.
        logs.sort_by_cached_key(|log| {
            (log.id.trim_end_matches(char::is_numeric).to_owned(), log.id.len(), log.id.clone())
        });
        logs.into_iter().for_each(|log| self.shelve(log, Source::Store(path.to_owned())));
        Ok(())
    }

    fn add_logs(&mut self, path: &Path) -> Result<(), Error> {
        let (mut file, mut line) = (BufReader::new(File::open(path)?), Vec::new());
        for number in 1.. {
            line.clear();
            let length = file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
            let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
            let log = match length as u64 {
                0 => break,
                LONGEST_LINE if !line.ends_with(b"\n") => {
                    file.skip_until(b'\n')?;
                    Err(format!("a line may be up to {} MiB", LONGEST_LINE >> 20))
                }
                _ if text.is_empty() => continue,
                _ => Log::parse(text),
            };
            match log {
                Ok(log) if log.id.is_empty() => self.shelve(Log { id: format!("line {number}"), ..log }, Source::Log),
                Ok(log) => self.shelve(log, Source::Log),
                Err(reason) => self.troubles.push(format!("{}, line {number}: {reason}", path.display())),
            }
        }
        Ok(())
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

fn log_of(script: &Path, library: &Library) -> Result<Log, Error> {
    let production = Production::new(Play::open_with(script, library)?, ProductionOptions::default())?;
    let id = script.file_name().unwrap_or_default().to_string_lossy().into_owned();
    if let Some(chronicle) = chronicle_of(&production) {
        return Ok(abstraction::of_a_story(id, chronicle));
    }
    let scenes: Vec<_> = (0..production.scene_count()).map(|scene| production.played(scene)).collect();
    Ok(abstraction::of_a_play(id, &scenes, production.entries()))
}
