//! Exports.
//!
//! An `order` for something in the `catalogue` waits in the `queue` with a production of its own, so later typing makes
//! no difference to it. It is then `made` into the project's `folder` of exports, from which it can be `downloaded`.

mod bundle;
mod catalogue;
mod choices;
mod command;
mod download;
mod folder;
mod make;
mod order;
mod queue;
mod requests;

pub use queue::Shop;

use crate::counter::Counter;

pub fn offer(counter: &mut Counter) {
    counter.offer::<choices::AskExportChoices>();
    counter.offer::<requests::PreviewExport>();
    counter.offer::<requests::StartExport>();
    counter.offer::<requests::CancelExport>();
    counter.offer::<requests::AskExports>();
    counter.route("/api/exports/{name}", axum::routing::get(download::serve));
}
