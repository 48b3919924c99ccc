//! Why a file yields no script at all.

use crate::{MAX_BYTES, MAX_NESTING, MAX_ROLES};

/// Each message is a sentence about "the file", for the caller to put after its name.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("the file is empty")]
    Empty,
    /// A document with nothing written in it. `kind` has its article: "a PDF".
    #[error("the file is {kind} with no text in it")]
    Blank { kind: &'static str },
    #[error("the file is over the limit of {} MiB for a script", MAX_BYTES >> 20)]
    TooLarge,
    #[error("the file unpacks to over {} MiB, the limit for a script", MAX_BYTES >> 20)]
    UnpacksTooLarge,
    /// Something that is no script in any format. `kind` has its article: "a PNG image".
    #[error("the file is {kind}, not text; give a script as text, Fountain, FDX, TEI, DOCX or PDF")]
    Binary { kind: &'static str },
    /// A format that may well hold a script. `kind` has its article: "an RTF document".
    #[error("the file is {kind}, which is not read; save it as DOCX, PDF or plain text")]
    Unsupported { kind: &'static str },
    /// `kind` has its article, and `fault` is a clause.
    #[error("the file is {kind}, but it is damaged: {fault}")]
    Damaged { kind: &'static str, fault: String },
    #[error("the file is {kind} that is encrypted; save a copy without the password")]
    Encrypted { kind: &'static str },
    #[error("the file is a scan: its pages are pictures, not text; run it through text recognition (OCR) first")]
    Scan,
    #[error("the file is a PDF whose fonts do not say which letters they draw; export it again, or run it through OCR")]
    UnknownLetters,
    #[error("the file nests XML elements over {MAX_NESTING} deep, the limit for a script (at line {line})")]
    TooDeep { line: u32 },
    #[error("the file declares XML entities (at line {line}), which are never expanded; write their text in place")]
    Entities { line: u32 },
    #[error("the file has over {MAX_ROLES} named characters, the limit for a script (line {line} names one more)")]
    TooManyRoles { line: u32 },
}
