//! Why a file yields no script at all.

use crate::{MAX_BYTES, MAX_ROLES};

/// Each message is a sentence about "the file", for the caller to put after its name.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("the file is empty")]
    Empty,
    #[error("the file is over the limit of {} MiB for a script", MAX_BYTES >> 20)]
    TooLarge,
    /// Something that is no script in any format. `kind` has its article: "a PNG image".
    #[error("the file is {kind}, not text; give a script in Fountain or plain text")]
    Binary { kind: &'static str },
    /// A format that may well hold a script. `kind` has its article: "a PDF".
    #[error("the file is {kind}, which is not read yet; save it as Fountain or plain text")]
    Unsupported { kind: &'static str },
    #[error("the file has over {MAX_ROLES} named characters, the limit for a script (line {line} names one more)")]
    TooManyRoles { line: u32 },
}
