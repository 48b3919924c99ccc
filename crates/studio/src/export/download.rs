//! Hands an exported file to the browser.

use std::fs::File;
use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::folder::{self, Folder};
use crate::Refusal;
use crate::attachment::attachment;
use crate::refusal::blocking;
use crate::studio::Studio;

pub async fn serve(State(studio): State<Arc<Studio>>, Path(name): Path<String>) -> Result<Response, Refusal> {
    let file = blocking(move || attachment(&name, Arc::new(open(&studio, &name)?.into()))).await?;
    // An export may be a page or a drawing, which must have no rights even if a browser does open it.
    Ok(([(header::CONTENT_SECURITY_POLICY, "sandbox allow-downloads; default-src 'none'")], file).into_response())
}

fn open(studio: &Studio, name: &str) -> Result<File, Refusal> {
    let path = Folder::of(&studio.papers().folder)?.find(name);
    let missing = || Refusal::new(format!("there is no {name} in {}", folder::NAME)).with_status(StatusCode::NOT_FOUND);
    path.and_then(|path| File::open(path).ok()).ok_or_else(missing)
}
