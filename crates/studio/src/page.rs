//! The page's own files, which are in the binary and tell nothing of the user's work.

use std::borrow::Cow;

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use include_dir::{Dir, include_dir};

use crate::Refusal;

static BUILT: Dir = include_dir!("$OUT_DIR/page");

/// Says what to install, if the binary was built without the page.
pub fn check() -> Result<(), Refusal> {
    match env!("WHY_NO_PAGE") {
        "" => Ok(()),
        why => Err(Refusal::new(format!("this Footlights was built without the studio's page, because {why}"))
            .with_hint("install Node.js 20.19 or later, with npm, and then build or install Footlights again")),
    }
}

pub async fn serve(uri: Uri) -> Response {
    named(Some(uri.path().trim_start_matches('/')).filter(|name| !name.is_empty()).unwrap_or("index.html"))
}

pub fn named(name: &str) -> Response {
    let Some(bytes) = file(name) else {
        return Refusal::new("there is no such page").with_status(StatusCode::NOT_FOUND).into_response();
    };
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        Some("woff2") => "font/woff2",
        _ => "application/octet-stream",
    };
    // An asset has a hash of its contents in its name.
    let keeping = if name.starts_with("assets/") { "max-age=31536000, immutable" } else { "no-store" };
    ([(header::CONTENT_TYPE, media_type), (header::CACHE_CONTROL, keeping)], bytes).into_response()
}

fn file(name: &str) -> Option<Cow<'static, [u8]>> {
    // Whoever is working on the page need not build the binary again to see it.
    if cfg!(debug_assertions)
        && let Some(folder) = std::env::var_os("FOOTLIGHTS_PAGE")
    {
        let is_plain = name.split('/').all(|part| !part.starts_with('.') && !part.contains(['\\', ':']));
        return is_plain.then(|| std::fs::read(std::path::Path::new(&folder).join(name)).ok())?.map(Cow::Owned);
    }
    BUILT.get_file(name).map(|file| Cow::Borrowed(file.contents()))
}
