//! Turns descriptions into a dressed company and a furnished set.
//!
//! Invariant: there is no time here, and one role or thing never reshuffles another.
//!
//! Internal to Footlights: programs should use the `footlights` crate.
