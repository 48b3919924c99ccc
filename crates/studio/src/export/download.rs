//! Hands an exported file to the browser, a little at a time.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use tokio::task::spawn_blocking;

use super::folder::{self, Folder};
use crate::Refusal;
use crate::studio::Studio;

const STRIDE: u64 = 1 << 18;

pub async fn serve(State(studio): State<Arc<Studio>>, Path(name): Path<String>) -> Result<Response, Refusal> {
    let spelt: String = name.bytes().map(|byte| format!("%{byte:02X}")).collect();
    let (file, length) = spawn_blocking(move || open(&studio, &name)).await.map_err(|_| Refusal::breakdown())??;
    // Each of the first three would be enough to keep a page or a drawing from running with the studio's rights.
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename*=UTF-8''{spelt}")),
        (header::CONTENT_SECURITY_POLICY, "sandbox allow-downloads; default-src 'none'".to_owned()),
        (header::CONTENT_LENGTH, length.to_string()),
    ];
    let chunks = futures_util::stream::try_unfold(file, async |file| spawn_blocking(|| read_on(file)).await?);
    Ok((headers, Body::from_stream(chunks)).into_response())
}

fn open(studio: &Studio, name: &str) -> Result<(File, u64), Refusal> {
    let path = Folder::of(&studio.papers().folder)?.find(name);
    let opened = path.and_then(|path| File::open(path).and_then(|file| Ok((file.metadata()?.len(), file))).ok());
    let missing = || Refusal::new(format!("there is no {name} in {}", folder::NAME)).with_status(StatusCode::NOT_FOUND);
    opened.map(|(length, file)| (file, length)).ok_or_else(missing)
}

fn read_on(file: File) -> io::Result<Option<(Vec<u8>, File)>> {
    let mut chunk = Vec::new();
    (&file).take(STRIDE).read_to_end(&mut chunk)?;
    Ok((!chunk.is_empty()).then_some((chunk, file)))
}
