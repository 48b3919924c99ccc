//! Explores the open drama, and keeps the report for the page. The stories themselves are not kept.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use footlights::backstage::Backstage;
use footlights::{Drama, Error};
use footlights_atlas::{Analysis, Expedition, Inquiry, Shelf, Tactic};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::counter::{Counter, Order, Request};
use crate::draft::Draft;
use crate::project::Kind;
use crate::refusal::guarded;
use crate::studio::Studio;
use crate::{Refusal, lock, room};

const MOST_RUNS: u64 = 10_000;

#[derive(Default)]
pub struct Surveyor(Mutex<Survey>);

#[derive(Default)]
struct Survey {
    state: SurveyState,
    report: Vec<u8>,
}

#[derive(Debug, Clone, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct SurveyState {
    /// It goes up with each that is begun or stopped.
    number: u64,
    /// While it is under way: how many stories have been played, and are to be.
    progress: Option<(usize, usize)>,
    /// The revision that the report is of, if there is one.
    revision: Option<u64>,
    failure: Option<String>,
}

#[derive(Deserialize, TS)]
struct BeginSurvey {
    runs: u64,
    source: SurveySource,
    /// For a search.
    condition: String,
}

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
enum SurveySource {
    Random,
    Explorer,
    For,
    Against,
    /// The games that people have finished.
    Rooms,
}

#[derive(Deserialize, TS)]
struct AskSurvey {}

#[derive(Deserialize, TS)]
struct StopSurvey {}

#[derive(Deserialize, TS)]
struct SurveyReport {}

pub fn offer(counter: &mut Counter) {
    counter.offer::<BeginSurvey>();
    counter.offer::<AskSurvey>();
    counter.offer::<StopSurvey>();
    counter.stock::<SurveyReport>();
}

impl Request for BeginSurvey {
    type Reply = ();

    fn answer(self, studio: &Arc<Studio>) -> Result<(), Refusal> {
        let (draft, studio) = (studio.fresh_draft()?, studio.clone());
        if !(1..=MOST_RUNS).contains(&self.runs) {
            return Err(Refusal::new(format!("there may be from 1 to {MOST_RUNS} runs here"))
                .with_hint("use `footlights explore`"));
        }
        let number = studio.surveyor.turn_to(Some((0, self.runs as usize)));
        std::thread::spawn(move || {
            let note = |change: &mut dyn FnMut(&mut Survey)| {
                let mut survey = lock(&studio.surveyor.0);
                if survey.state.number == number {
                    change(&mut survey);
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            };
            let progress = |done, all| note(&mut |survey| survey.state.progress = Some((done, all)));
            let mut made = guarded(|| Ok(self.report(&draft, &studio, progress)?));
            _ = note(&mut |Survey { state, report }| {
                state.progress = None;
                match &mut made {
                    Ok(made) => (*report, state.revision) = (std::mem::take(made), Some(draft.papers.revision)),
                    Err(refusal) => state.failure = Some(refusal.message.clone()),
                }
            });
        });
        Ok(())
    }
}

impl BeginSurvey {
    fn report(
        &self,
        draft: &Draft,
        studio: &Studio,
        progress: impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> Result<Vec<u8>, Error> {
        let (mut shelf, folder, mut report) =
            (Shelf::new(draft.production.own_library().clone()), tempfile::tempdir()?, Vec::new());
        let source = match (&draft.drama, self.source) {
            (Some(_), SurveySource::Rooms) => studio.house.path.clone(),
            (Some(drama), _) => self.explore(drama, folder.path(), progress).map(|()| folder.path().to_owned())?,
            (None, _) => {
                draft.papers.folder.join(draft.papers.first(Kind::Script).map_or(&draft.papers.name, |it| &it.name))
            }
        };
        if source.exists() {
            shelf.add(&source, room::shelve_games)?;
        }
        if shelf.logs.is_empty() {
            return Err(Error::Refused("no game has been played to its end in a room yet".into()));
        }
        Analysis::new(&shelf, &Inquiry::default()).write_report(&mut report)?;
        Ok(report)
    }

    fn explore(
        &self,
        drama: &Drama,
        folder: &std::path::Path,
        progress: impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let search = |is_wanted| Tactic::Search { condition: self.condition.clone(), is_wanted };
        let tactic = match self.source {
            SurveySource::Random | SurveySource::Rooms => Tactic::Random,
            SurveySource::Explorer => Tactic::Explorer,
            SurveySource::For => search(true),
            SurveySource::Against => search(false),
        };
        Expedition { tactic, role: None, runs: self.runs, seed: 0, shard: (0, 1) }
            .run(drama, folder, progress)
            .map(drop)
    }
}

impl Surveyor {
    /// Drops any survey that is under way, and gives the number of the next.
    fn turn_to(&self, progress: Option<(usize, usize)>) -> u64 {
        let state = &mut lock(&self.0).state;
        (state.number, state.progress, state.failure) = (state.number + 1, progress, None);
        state.number
    }
}

impl Request for AskSurvey {
    type Reply = SurveyState;

    fn answer(self, studio: &Arc<Studio>) -> Result<SurveyState, Refusal> {
        Ok(lock(&studio.surveyor.0).state.clone())
    }
}

impl Request for StopSurvey {
    type Reply = ();

    fn answer(self, studio: &Arc<Studio>) -> Result<(), Refusal> {
        studio.surveyor.turn_to(None);
        Ok(())
    }
}

impl Order for SurveyReport {
    /// The page shows it in a sandbox. As HTML it could be opened with the studio's rights.
    const MEDIA_TYPE: &str = "text/plain; charset=utf-8";

    fn fill(self, studio: &Arc<Studio>) -> Result<Vec<u8>, Refusal> {
        Ok(lock(&studio.surveyor.0).report.clone())
    }
}
