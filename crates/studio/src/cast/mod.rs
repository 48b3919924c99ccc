//! The cast: who they are, their portraits, and changes to their looks, costumes and voices.
//!
//! The `company` is cast once for a revision. A `dressing` tells of one role, with the `choices` that the library has
//! for them. An `alteration` rewrites their entry in the set file, where looks are a `description`, and then has
//! `continuity` keep all that was not meant to change.

mod alteration;
mod choices;
mod company;
mod continuity;
mod description;
mod dressing;
mod list;
mod portrait;
#[cfg(test)]
mod tests;
mod vocabulary;
mod voice;

pub use company::GreenRoom;
pub use portrait::picture_size;

use crate::counter::Counter;

pub fn offer(counter: &mut Counter) {
    counter.offer::<list::AskCastList>();
    counter.offer::<dressing::AskDressing>();
    counter.offer::<dressing::ProofLooks>();
    counter.offer::<alteration::AlterRole>();
    counter.offer::<alteration::SetPeriod>();
    counter.stock::<portrait::DrawPortrait>();
    counter.stock::<voice::HearRole>();
}
