//! What the play has in it, as far as that is known without performing it.

use std::sync::Arc;

use footlights::backstage::Backstage;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Refusal;
use crate::counter::Request;
use crate::studio::Studio;

#[derive(Deserialize, TS)]
pub struct AskProgramme {}

#[derive(Serialize, TS)]
pub struct Programme {
    title: Option<String>,
    scenes: Vec<Billing>,
    /// The text of a play that was saved or improvised, and so has no script of its own.
    transcript: Option<String>,
}

#[derive(Serialize, TS)]
struct Billing {
    heading: String,
    line: u32,
}

impl Request for AskProgramme {
    type Reply = Programme;

    fn answer(self, studio: &Arc<Studio>) -> Result<Programme, Refusal> {
        let draft = studio.draft()?;
        let (production, locator) = (&draft.production, draft.locator());
        let heading = |scene: usize| match production.script() {
            Some(script) => script.scenes[scene].heading.clone(),
            None => production.played(scene).heading.clone(),
        };
        let billing = |scene| Billing { heading: heading(scene), line: locator.opening_of(scene) };
        Ok(Programme {
            title: production.play().title().map(str::to_owned),
            scenes: (0..production.scene_count()).map(billing).collect(),
            transcript: production.script().is_none().then(|| locator.text().to_owned()),
        })
    }
}
