//! Picks up what other programs do to the project's files.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use footlights::Drama;

use super::disk::Stamp;
use super::folder::{DRAMA_FILE, extension_of, is_hidden, outside, walk};
use super::premises::DEPTH;
use super::{Kind, Project, Subject};
use crate::studio::Studio;

const BETWEEN_LOOKS: Duration = Duration::from_millis(300);

/// The folders in which a new file is a new document.
#[derive(PartialEq)]
pub(super) struct Survey {
    drama: Option<PathBuf>,
    library: Option<PathBuf>,
}

/// Keeps on for as long as the program runs.
pub fn keep_watch(studio: &Arc<Studio>) {
    let studio = studio.clone();
    thread::spawn(move || {
        loop {
            thread::sleep(BETWEEN_LOOKS);
            // No keystroke waits while folders are being listed.
            let survey = studio.with_project(|project| project.survey());
            let findings = survey.findings();
            studio.with_project(|project| {
                if project.survey() == survey {
                    project.look_round(findings);
                }
            });
        }
    });
}

impl Survey {
    pub fn findings(&self) -> Vec<(PathBuf, Kind)> {
        let tables = |folder: &PathBuf, depth| {
            let files = walk(folder, depth).into_iter().filter(|it| !is_hidden(it)).map(|it| it.path());
            files.filter(|path| extension_of(path) == "toml").collect::<Vec<_>>()
        };
        // The drama also knows which scripts are its own, but names no file at all while one of them is unreadable.
        let drama = self.drama.iter().flat_map(|folder| [tables(folder, 0), Drama::files_in(folder)]).flatten();
        let drama = drama.filter(|path| !path.ends_with("set.toml")).map(|path| (path, Kind::Drama));
        drama
            .chain(self.library.iter().flat_map(|folder| tables(folder, DEPTH)).map(|it| (it, Kind::Library)))
            .collect()
    }
}

impl Project {
    pub(super) fn survey(&self) -> Survey {
        let if_inside = |path: PathBuf| self.premises.fence.follow(&path).map(|_| path);
        Survey {
            drama: if_inside(self.path()).filter(|_| self.subject == Subject::Drama),
            library: if_inside(self.premises.library.clone()),
        }
    }

    fn look_round(&mut self, findings: Vec<(PathBuf, Kind)>) {
        let were_there: Vec<_> = self.files.iter().map(|file| file.is_there()).collect();
        self.look_at(0..self.files.len());
        let gone = self.files.iter().zip(were_there).filter(|(file, was_there)| {
            *was_there && !file.is_there() && matches!(file.document.kind, Kind::Drama | Kind::Library)
        });
        let gone: Vec<_> = gone.map(|(file, _)| file.document.name.clone()).collect();
        self.files.retain(|file| !gone.contains(&file.document.name));
        gone.iter().for_each(|name| self.history.forget(name));
        self.revision += gone.len() as u64;
        self.gather(findings);
        if self.subject == Subject::Performance
            && let Some(stamp) = self.premises.fence.follow(&self.path()).and_then(|real| Stamp::of(&real))
            && self.stamp.replace(stamp.clone()) != Some(stamp)
        {
            self.revision += 1;
        }
    }

    pub(super) fn look_at(&mut self, indices: impl IntoIterator<Item = usize>) {
        let since = Instant::now();
        for index in indices {
            let file = &mut self.files[index];
            if file.take_up_changes(since) {
                // Undoing across it would overwrite it.
                self.history.forget(&file.document.name);
                self.revision += 1;
            }
            let remark = file.remark.take();
            self.announce(remark);
        }
    }

    /// Opens those that are not open yet. One that cannot be read is left to the stage to report.
    pub(super) fn gather(&mut self, findings: Vec<(PathBuf, Kind)>) {
        for (path, kind) in findings {
            if self.index_of(&self.premises.folder.name_of(&path)).is_err()
                && let Some(file) = self.open_file(&path, kind).ok().filter(|file| file.is_there())
            {
                self.files.push(file);
                self.revision += 1;
            }
        }
        self.files.sort_by_cached_key(|file| {
            let rank = [Kind::Script, Kind::Drama, Kind::Set].iter().position(|kind| *kind == file.document.kind);
            let is_main = file.document.name.rsplit('/').next() == Some(DRAMA_FILE);
            (rank.unwrap_or(usize::MAX), !is_main, file.document.name.clone())
        });
        if self.bulletin.is_none() && self.survey().library.is_none() {
            self.announce(Some(format!("{}, so it is not used; name it with --library", outside("the library"))));
        }
    }
}
