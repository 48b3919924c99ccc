//! What any phase has to tell the writer.

use serde::{Deserialize, Serialize};

use crate::Span;

/// A remark that points at the writer's own words.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    pub span: Span,
    /// What the writer could do about it.
    pub hint: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    /// Something was assumed, or is shown as a caption.
    Note,
    /// The result is probably not what the writer meant.
    Warning,
}

impl Diagnostic {
    pub fn note(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Note, message: message.into(), span, hint: None }
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::note(span, message) }
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}
