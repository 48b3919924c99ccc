//! Reads the bytes of a script into scenes, speeches and directions.
//!
//! Each format has a reader, which tells one shared builder what it finds. The builder settles roles, scenes and ids.
//!
//! Invariant: no word is interpreted here, so a new format gets all of the English for nothing. The only words known
//! are the printer's, such as `ACT`, `INT.` and `Enter`, and the few that tell a speech from a direction.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

mod builder;
mod decode;
mod diagnostic;
mod error;
mod fountain;
mod line;
mod model;
mod name;
mod plain;
mod source;
mod text;

pub use diagnostic::{Diagnostic, Severity};
pub use error::ReadError;
pub use model::{Direction, Element, Form, Part, Role, Scene, Script, Speech, Unison, Voice, Words};
pub use source::{LineId, Source, Span};
pub use text::Text;

use builder::Builder;

/// The size of the largest file that is read.
pub const MAX_BYTES: usize = 32 * 1024 * 1024;

/// The most named characters that a script may have.
pub const MAX_ROLES: usize = 1000;

/// Reads a script, telling its format by its content. The diagnostics are in the order of the file.
///
/// Any text within the limits yields a script, in time proportional to its length.
pub fn read(bytes: &[u8]) -> Result<(Script, Vec<Diagnostic>), ReadError> {
    let source = decode::decode(bytes)?;
    let mut builder = Builder::new(&source);
    let survey = plain::Survey::of(source.text());
    let form = if fountain::recognises(source.text(), &survey) {
        fountain::read(source.text(), &survey, &mut builder)
    } else {
        plain::read(&survey, &mut builder)
    };
    // It has a row for every line, and finishing needs room of its own.
    drop(survey);
    builder.finish(form)
}
