//! Starting, following and stopping exports.

use std::sync::Arc;

use footlights::backstage::hand_over;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::folder::{ExportedFile, Folder};
use super::order::{Docket, ExportOrder};
use super::queue::{ExportJob, Shop, Work};
use super::{choices, command};
use crate::Refusal;
use crate::counter::Request;
use crate::draft::Workshop;
use crate::studio::Studio;

/// Asks what an order would come to.
#[derive(Deserialize, TS)]
pub struct PreviewExport {
    order: ExportOrder,
}

#[derive(Serialize, TS)]
pub struct ExportPreview {
    file: String,
    command: String,
}

impl Request for PreviewExport {
    type Reply = ExportPreview;

    fn answer(self, studio: &Arc<Studio>) -> Result<ExportPreview, Refusal> {
        let draft = studio.draft()?;
        let docket = Docket::new(self.order, &draft, &studio.options.sound)?;
        Ok(ExportPreview { command: command::line(&docket, &draft.papers), file: docket.file })
    }
}

/// It is of the text as it now stands. The reply is the job's id.
#[derive(Deserialize, TS)]
pub struct StartExport {
    order: ExportOrder,
}

impl Request for StartExport {
    type Reply = u64;

    fn answer(self, studio: &Arc<Studio>) -> Result<u64, Refusal> {
        let draft = studio.fresh_draft()?;
        let (docket, papers) = (Docket::new(self.order, &draft, &studio.options.sound)?, draft.papers.clone());
        choices::obstacle(docket.format.making, &draft, studio).map_or(Ok(()), Err)?;
        // The one on stage is of the whole play, in its usual style, so the job has the play read for itself.
        let own = Workshop::default().draft(&papers)?.map(|draft| draft.production);
        let own = own.and_then(Arc::into_inner).ok_or_else(Refusal::breakdown)?;
        let production = hand_over::remount(own, |options| {
            (options.scene, options.style) = (docket.scene_number, docket.order.style.clone());
            options.title_cards = docket.order.has_cards == Some(true);
        })?;
        Shop::take_on(studio, Work { docket, papers, production })
    }
}

/// Stops a job, or clears away one that is over. No finished file is touched.
#[derive(Deserialize, TS)]
pub struct CancelExport {
    id: u64,
}

impl Request for CancelExport {
    type Reply = ();

    fn answer(self, studio: &Arc<Studio>) -> Result<(), Refusal> {
        studio.print_shop.forget(self.id);
        Ok(())
    }
}

#[derive(Deserialize, TS)]
pub struct AskExports {}

#[derive(Serialize, TS)]
pub struct Exports {
    /// Oldest first.
    jobs: Vec<ExportJob>,
    /// Latest first.
    files: Vec<ExportedFile>,
}

impl Request for AskExports {
    type Reply = Exports;

    fn answer(self, studio: &Arc<Studio>) -> Result<Exports, Refusal> {
        // The jobs are read first, so that the file of one that is done is always listed.
        let jobs = studio.print_shop.jobs();
        Ok(Exports { jobs, files: Folder::of(&studio.papers().folder).map(|it| it.list()).unwrap_or_default() })
    }
}
