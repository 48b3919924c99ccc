//! Why something was not done, in words for the user.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use footlights_casting::SetFileError;
use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Refusal {
    #[serde(skip)]
    pub(crate) status: StatusCode,
    /// A clause, with no capital or full stop.
    pub message: String,
    /// What the user could do about it, in the same form.
    pub hint: Option<String>,
}

impl Refusal {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { status: StatusCode::UNPROCESSABLE_ENTITY, message: message.into(), hint: None }
    }

    /// What was asked was meant for text that has since been changed.
    pub(crate) fn stale(message: impl Into<String>) -> Self {
        Self::new(message).with_status(StatusCode::CONFLICT)
    }

    /// For a panic, which is our fault.
    pub(crate) fn breakdown() -> Self {
        Self::new("something went wrong inside Footlights")
            .with_hint("your files are safe; please report it, with what the terminal shows")
            .with_status(StatusCode::INTERNAL_SERVER_ERROR)
    }

    pub(crate) fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub(crate) fn with_status(self, status: StatusCode) -> Self {
        Self { status, ..self }
    }
}

impl From<footlights::Error> for Refusal {
    fn from(error: footlights::Error) -> Self {
        match error {
            footlights::Error::Script(it) | footlights::Error::SetFile(it) => {
                Self { hint: it.hint, ..Self::new(it.message) }
            }
            other => Self::new(other.to_string()),
        }
    }
}

impl From<SetFileError> for Refusal {
    fn from(mistake: SetFileError) -> Self {
        Self::new(mistake.message).with_hint(mistake.hint)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}

/// Does some work, of which a panic is a [breakdown](Refusal::breakdown).
pub fn guarded<T>(work: impl FnOnce() -> Result<T, Refusal>) -> Result<T, Refusal> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Refusal::breakdown()))
}

/// The same, on a thread that may be kept waiting.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|_| Err(Refusal::breakdown()))
}
