//! Hands a file to the browser to be saved, a little at a time.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex};

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use tokio::task::spawn_blocking;

use crate::{Refusal, lock};

const STRIDE: u64 = 1 << 18;

/// Several downloads may be reading it at once.
pub type SharedFile = Arc<Mutex<File>>;

pub fn attachment(name: &str, file: SharedFile) -> Result<Response, Refusal> {
    let length = lock(&file).metadata().map_err(|_| Refusal::breakdown())?.len();
    let spelt: String = name.bytes().map(|byte| format!("%{byte:02X}")).collect();
    // Either of the first two would be enough to keep a page or a drawing from running with the studio's rights.
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename*=UTF-8''{spelt}")),
        (header::CONTENT_LENGTH, length.to_string()),
    ];
    let chunks = futures_util::stream::try_unfold((file, 0), async |(file, at)| {
        spawn_blocking(move || read_on(file, at)).await?
    });
    Ok((headers, Body::from_stream(chunks)).into_response())
}

type Bookmark = (SharedFile, u64);

fn read_on(file: SharedFile, at: u64) -> io::Result<Option<(Vec<u8>, Bookmark)>> {
    let (mut chunk, mut open) = (Vec::new(), lock(&file));
    open.seek(SeekFrom::Start(at))?;
    let length = (&*open).take(STRIDE).read_to_end(&mut chunk)?;
    drop(open);
    Ok((length > 0).then_some((chunk, (file, at + length as u64))))
}
