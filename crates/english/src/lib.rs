//! Turns the sentences of a script into intents.
//!
//! Invariant: only what the text settles is settled here; where anything ends up is the stage's affair.
//!
//! Internal to Footlights: programs should use the `footlights` crate.
