//! Reads the bytes of a script into scenes, speeches and directions.
//!
//! Each format has a reader, which tells one shared builder what it finds. The builder settles roles, scenes and ids.
//!
//! Invariant: no word is interpreted here, so a new format gets all of the English for nothing. The only words known
//! are the printer's, such as `ACT`, `INT.` and `Enter`, and the few that tell a speech from a direction.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

mod anchor;
mod bml;
mod builder;
mod decode;
mod diagnostic;
mod docx;
mod error;
mod fdx;
mod format;
mod fountain;
mod layout;
mod line;
mod markdown;
mod model;
mod name;
mod pdf;
mod plain;
mod prose;
mod source;
mod tei;
mod text;
mod transcript;
mod xml;

pub use anchor::{Anchor, Concordance, Mooring};
pub use decode::{characters, encoding_of};
pub use diagnostic::{Diagnostic, Severity};
pub use error::ReadError;
pub use fountain::is_slugline;
pub use model::{Direction, Element, Form, Part, Role, Scene, Script, Speech, Unison, Voice, Words};
pub use source::{LineId, Source, Span};
pub use text::Text;

use builder::Builder;
use format::Contents;
use plain::Survey;

/// The size of the largest file that is read, and the most that a DOCX or PDF may unpack to.
pub const MAX_BYTES: usize = 32 * 1024 * 1024;

/// The most named characters that a script may have.
pub const MAX_ROLES: usize = 1000;

/// How deep the elements of an XML file may be nested.
pub const MAX_NESTING: usize = 128;

/// Reads a script, telling its format by its content. The diagnostics are in the order of the file.
///
/// Any text within the limits yields a script, in time proportional to its length.
pub fn read(bytes: &[u8]) -> Result<(Script, Vec<Diagnostic>), ReadError> {
    let (script, mut diagnostics) = match format::open(bytes)? {
        Contents::Labelled(transcript) => transcript.read()?,
        Contents::Text(source) => read_text(&markdown::unmark(&source).unwrap_or(source))?,
    };
    diagnostics.extend(script.source.losses.iter().cloned());
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    Ok((script, diagnostics))
}

/// Whether a file is text that a person types, and not a format such as PDF or XML. One that is blank is.
pub fn is_typed(bytes: &[u8]) -> Result<bool, ReadError> {
    match format::open(bytes) {
        Err(ReadError::Empty) if characters(bytes).trim().is_empty() => Ok(true),
        opened => Ok(matches!(opened?, Contents::Text(_)) && !format::is_wrapped(bytes)),
    }
}

fn read_text(source: &Source) -> Result<(Script, Vec<Diagnostic>), ReadError> {
    let mut builder = Builder::new(source);
    let survey = Survey::of(source.text());
    let form = if fountain::recognises(source.text(), &survey) {
        fountain::read(source.text(), &survey, &mut builder)
    } else {
        plain::read(&survey, &mut builder)
    };
    // It has a row for every line, and finishing needs room of its own.
    drop(survey);
    let reading = builder.finish(form)?;
    Ok(prose::reread(&reading.0)?.unwrap_or(reading))
}
