//! The stored form of a performance: JSON that names its format and version.

mod soundness;

use std::io::{self, Write};

use footlights_world::{FORMAT, Performance};
use serde::{Deserialize, Serialize};

/// The most that a saved performance may weigh. It takes about thirty times the room of its script.
pub const MAX_BYTES: usize = 256 << 20;

/// What it says that it is, at its start.
pub const NAME: &str = "footlights-performance";

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("this is JSON, but not a performance saved by Footlights")]
    Foreign,
    #[error("this performance is in format {0}, and this version of Footlights reads formats up to {FORMAT}")]
    Newer(u64),
    #[error("this performance is damaged: {0}")]
    Damaged(String),
}

pub fn save(performance: &Performance, mut out: impl Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct File<'a> {
        format: &'static str,
        version: u32,
        #[serde(flatten)]
        performance: &'a Performance,
    }
    serde_json::to_writer(&mut out, &File { format: NAME, version: FORMAT, performance })?;
    writeln!(out)
}

/// Whether a file that starts with `head` is a JSON object, as no script is.
pub fn is_json(head: &[u8]) -> bool {
    let inside = without_mark(head).trim_ascii_start().strip_prefix(b"{").map(<[u8]>::trim_ascii_start);
    matches!(inside, Some([b'"' | b'}', ..]))
}

/// Reads a performance that every later phase can trust.
pub fn load(bytes: &[u8]) -> Result<Performance, LoadError> {
    #[derive(Deserialize)]
    struct Header {
        #[serde(default)]
        format: serde_json::Value,
        version: Option<serde_json::Value>,
    }
    let damaged = |error: serde_json::Error| {
        let ends_within_a_number = error.is_syntax() && bytes.last().is_some_and(|last| b".-+e".contains(last));
        let stops_short = error.is_eof() || ends_within_a_number;
        LoadError::Damaged(if stops_short { "the file stops short".to_owned() } else { error.to_string() })
    };
    // The version is read first, since a newer file is best reported as that, not by what is strange in it.
    let header: Header = serde_json::from_slice(without_mark(bytes)).map_err(damaged)?;
    if header.format != NAME {
        return Err(LoadError::Foreign);
    }
    match header.version.and_then(|version| version.as_u64()) {
        None | Some(0) => return Err(LoadError::Damaged("it has no version".to_owned())),
        Some(version) if version > u64::from(FORMAT) => return Err(LoadError::Newer(version)),
        Some(_) => {}
    }
    let performance = serde_json::from_slice(without_mark(bytes)).map_err(damaged)?;
    soundness::check(&performance).map_err(LoadError::Damaged)?;
    Ok(performance)
}

/// Some editors put a byte order mark at the start of any file that they save.
fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}
