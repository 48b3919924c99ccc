//! Jobs are done one at a time, on a thread that runs only while there are any.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Instant;

use footlights::{Error, Production};
use serde::Serialize;
use ts_rs::TS;

use super::folder::{self, Folder};
use super::make::Maker;
use super::order::Docket;
use crate::project::Papers;
use crate::refusal::guarded;
use crate::studio::Studio;
use crate::{Refusal, lock, milliseconds};

/// Each holds a whole play.
const MOST_WAITING: usize = 12;
const MOST_REMEMBERED: usize = 40;

#[derive(Default)]
pub struct Shop(Mutex<Ledger>);

#[derive(Default)]
struct Ledger {
    /// Oldest first. Taking one out of here is what cancels it.
    jobs: Vec<ExportJob>,
    waiting: VecDeque<(u64, Work)>,
    last_id: u64,
    is_running: bool,
}

pub struct Work {
    pub docket: Docket,
    pub papers: Papers,
    pub production: Production,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct ExportJob {
    /// No other has had it, even before the server was last started.
    id: u64,
    title: &'static str,
    file: String,
    state: ExportState,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
enum ExportState {
    Waiting,
    /// The share, from 0 to 1, and the time left are those of this piece of work.
    Running {
        work: &'static str,
        share: Option<f64>,
        seconds_left: Option<f64>,
    },
    Done {
        remark: Option<String>,
    },
    Failed {
        refusal: Refusal,
    },
}

impl Shop {
    /// Gives the job's id.
    pub fn take_on(studio: &Arc<Studio>, work: Work) -> Result<u64, Refusal> {
        let mut ledger = lock(&studio.print_shop.0);
        if ledger.waiting.len() >= MOST_WAITING {
            return Err(
                Refusal::new(format!("{MOST_WAITING} exports are waiting already")).with_hint("let some finish")
            );
        }
        let id = milliseconds().max(ledger.last_id + 1);
        let (title, file) = (work.docket.ware.title, work.docket.file.clone());
        let oldest_kept = ledger.jobs.iter().nth_back(MOST_REMEMBERED).map_or(0, |job| job.id);
        ledger.jobs.retain(|job| !job.is_over() || job.file != file && job.id > oldest_kept);
        ledger.jobs.push(ExportJob { id, title, file, state: ExportState::Waiting });
        ledger.waiting.push_back((id, work));
        ledger.last_id = id;
        if !std::mem::replace(&mut ledger.is_running, true) {
            let studio = studio.clone();
            thread::spawn(move || studio.print_shop.run());
        }
        Ok(id)
    }

    pub fn jobs(&self) -> Vec<ExportJob> {
        lock(&self.0).jobs.clone()
    }

    /// One that is under way stops when it next tells of its progress, and its file is thrown away.
    pub fn forget(&self, id: u64) {
        let mut ledger = lock(&self.0);
        ledger.jobs.retain(|job| job.id != id);
        ledger.waiting.retain(|(own, _)| *own != id);
    }

    fn run(&self) {
        while let Some((id, work)) = self.next() {
            let outcome = guarded(|| self.carry_out(id, &work));
            let failed = |refusal| ExportState::Failed { refusal };
            _ = self.note(id, outcome.map_or_else(failed, |remark| ExportState::Done { remark }));
        }
    }

    fn next(&self) -> Option<(u64, Work)> {
        let mut ledger = lock(&self.0);
        ledger.is_running = !ledger.waiting.is_empty();
        ledger.waiting.pop_front()
    }

    fn carry_out(&self, id: u64, work: &Work) -> Result<Option<String>, Refusal> {
        let Work { docket, papers, production } = work;
        let (folder, stopwatch) = (Folder::of(&papers.folder)?, Mutex::new(("", Instant::now())));
        let progress = |doing, count| self.note(id, ExportState::running(doing, count, &mut lock(&stopwatch)));
        let refuse = |error| match error {
            Error::Io(error) => folder::unwritten(&docket.file, &error),
            Error::TooMuch(_) => Refusal::from(error).with_hint("export one scene, or a looped stretch"),
            other => other.into(),
        };
        folder.check(&docket.file, &work.inputs())?;
        let mut part = folder.part().map_err(|error| refuse(error.into()))?;
        let maker = Maker { docket, production, folder: &folder, progress: &progress };
        let remark = maker.make(part.as_file_mut()).map_err(refuse)?;
        progress("Saving", None).continue_value().ok_or(Error::Stopped)?;
        folder.publish(part, &docket.file).map_err(|error| refuse(error.into()))?;
        Ok(remark)
    }

    /// Says whether the job is still wanted.
    fn note(&self, id: u64, state: ExportState) -> ControlFlow<()> {
        let mut ledger = lock(&self.0);
        let Some(job) = ledger.jobs.iter_mut().find(|job| job.id == id) else { return ControlFlow::Break(()) };
        job.state = state;
        ControlFlow::Continue(())
    }
}

impl Work {
    fn inputs(&self) -> Vec<PathBuf> {
        let documents = self.papers.documents.iter().map(|it| &it.name).chain([&self.papers.name]);
        let recordings = self.production.set_file().recordings().map(PathBuf::from);
        documents
            .map(|name| self.papers.folder.join(name))
            .chain(recordings)
            .chain(self.production.pictures())
            .collect()
    }
}

impl ExportJob {
    fn is_over(&self) -> bool {
        matches!(self.state, ExportState::Done { .. } | ExportState::Failed { .. })
    }
}

impl ExportState {
    /// `stopwatch` has the piece of work that was last told of, and when that began.
    fn running(work: &'static str, count: Option<(u64, u64)>, stopwatch: &mut (&'static str, Instant)) -> Self {
        /// Seconds before the pace can be trusted.
        const SETTLING: f64 = 3.0;
        if stopwatch.0 != work {
            *stopwatch = (work, Instant::now());
        }
        let (share, spent) =
            (count.map(|(done, all)| done as f64 / all.max(1) as f64), stopwatch.1.elapsed().as_secs_f64());
        let seconds_left = share.filter(|&share| share > 0.0 && spent > SETTLING).map(|share| spent / share - spent);
        Self::Running { work, share, seconds_left }
    }
}
