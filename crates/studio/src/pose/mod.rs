//! The pose editor: partial poses that are shaped on a figure, and kept in the user's library.
//!
//! A `sketch` is a pose as the page holds it, in terms of `dials`. It becomes library `entries`, with the `phrases` that
//! call it up. The `preview` is drawn from the very text that the `notebook` would save.

mod dials;
mod entries;
mod notebook;
mod phrases;
mod preview;
mod shelf;
mod sketch;

use footlights::Library;
use footlights::backstage::Backstage;

use crate::Refusal;
use crate::counter::Counter;
use crate::project::Kind;
use crate::studio::Studio;

pub fn offer(counter: &mut Counter) {
    counter.offer::<shelf::AskPoseShelf>();
    counter.offer::<notebook::SavePose>();
    counter.offer::<notebook::DeletePose>();
    counter.offer::<preview::AskPoseHandles>();
    counter.stock::<preview::DrawPose>();
}

/// The library as its files now stand. Poses can be made before there is a play to stage.
fn library(studio: &Studio) -> Result<Library, Refusal> {
    if let Ok(draft) = studio.fresh_draft() {
        return Ok(draft.production.own_library().clone());
    }
    let papers = studio.papers();
    let has_own = papers.documents.iter().any(|it| it.kind == Kind::Library && !it.text.is_empty());
    Ok(if has_own { Library::open(&papers.library)? } else { Library::default() })
}
