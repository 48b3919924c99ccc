//! A text that the user can change.

use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Clone)]
pub struct Document {
    /// Its path from the project's folder.
    pub name: String,
    pub kind: Kind,
    /// With `\n` line ends, whatever the file has.
    pub text: Arc<str>,
    pub hash: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "DocumentKind")]
pub enum Kind {
    Script,
    Set,
    Library,
    Drama,
}

impl Document {
    pub(super) fn new(name: &str, kind: Kind, text: &str) -> Self {
        let hash = format!("{:032x}", xxhash_rust::xxh3::xxh3_128(text.as_bytes()));
        Self { name: name.to_owned(), kind, text: text.into(), hash }
    }
}

impl Kind {
    /// The most that the other commands would read.
    pub(super) fn most_bytes(self) -> usize {
        if self == Self::Script { footlights_script::MAX_BYTES } else { 4 << 20 }
    }
}
