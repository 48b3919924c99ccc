//! Reading and changing documents from the page.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::history::{Direction, TYPING};
use crate::Refusal;
use crate::counter::{Counter, Request};
use crate::studio::Studio;

pub fn offer(counter: &mut Counter) {
    counter.offer::<AskText>();
    counter.offer::<SaveText>();
    counter.offer::<Retrace>();
    counter.offer::<Reseed>();
}

#[derive(Deserialize, TS)]
struct AskText {
    document: String,
}

#[derive(Serialize, TS)]
struct DocumentText {
    text: String,
    hash: String,
}

impl Request for AskText {
    type Reply = DocumentText;

    fn answer(self, studio: &Arc<Studio>) -> Result<DocumentText, Refusal> {
        let document = studio.with_project(|project| project.document(&self.document).cloned())?;
        Ok(DocumentText { text: document.text.to_string(), hash: document.hash })
    }
}

/// It is refused with 409 if the document has changed since the text whose hash is `base`.
#[derive(Deserialize, TS)]
struct SaveText {
    document: String,
    base: String,
    text: String,
}

#[derive(Serialize, TS)]
struct Saved {
    hash: String,
    revision: u64,
}

impl Request for SaveText {
    type Reply = Saved;

    fn answer(self, studio: &Arc<Studio>) -> Result<Saved, Refusal> {
        studio.with_project(|project| {
            project.change(TYPING, &self.document, &self.base, &self.text)?;
            Ok(Saved { hash: project.document(&self.document)?.hash.clone(), revision: project.revision() })
        })
    }
}

/// Undoes the last change, or redoes the last that was undone.
#[derive(Deserialize, TS)]
struct Retrace {
    back: bool,
}

#[derive(Serialize, TS)]
struct Retraced {
    label: String,
    document: String,
    /// Where the change ends, in UTF-16 units.
    end: usize,
}

impl Request for Retrace {
    type Reply = Option<Retraced>;

    fn answer(self, studio: &Arc<Studio>) -> Result<Self::Reply, Refusal> {
        studio.with_project(|project| {
            let direction = if self.back { Direction::Back } else { Direction::Forward };
            let Some((label, document, end)) = project.retrace(direction)? else { return Ok(None) };
            let end = project.document(&document)?.text[..end].encode_utf16().count();
            Ok(Some(Retraced { label, document, end }))
        })
    }
}

/// Asks for another cast and performance, or another story of a drama.
#[derive(Deserialize, TS)]
struct Reseed {
    seed: u64,
}

impl Request for Reseed {
    type Reply = ();

    fn answer(self, studio: &Arc<Studio>) -> Result<(), Refusal> {
        studio.with_project(|project| project.reseed(self.seed));
        Ok(())
    }
}
