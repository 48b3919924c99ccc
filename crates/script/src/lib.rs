//! Reads the bytes of a script into scenes, speeches and directions.
//!
//! Invariant: no word is interpreted here, so a new format gets all of the English for nothing.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

mod diagnostic;
mod model;
mod source;

pub use diagnostic::{Diagnostic, Severity};
pub use model::{Direction, Element, Form, Part, Role, Scene, Script, Speech, Voice, Words};
pub use source::{LineId, Source, Span, Text};
