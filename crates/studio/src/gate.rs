//! Who is let in.
//!
//! Any page in the user's browser can send requests to a port of their machine. The `Host` header stops one that has
//! pointed a name of its own at this machine, `Origin` stops any other, and the key stops other programs and people.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::Response;
use ring::digest::{SHA256, digest};
use ring::rand::{SecureRandom, SystemRandom};

use crate::Refusal;

/// Nothing is loaded from elsewhere, no script runs but the page's own, and no other page may frame it.
const POLICY: &str = "default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob:; font-src 'self' data:; \
    style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";

pub struct Gate {
    pub key: String,
    pub listening_on: IpAddr,
    /// The scheme and the host by which a proxy makes rooms public.
    pub public: Option<(String, String)>,
}

/// A public address, split for a [`Gate`].
pub fn public_address(url: &str) -> Result<(String, String), Refusal> {
    let uri = url.to_lowercase().parse::<Uri>().ok().filter(|uri| uri.path() == "/" && uri.query().is_none());
    let parts = uri.as_ref().and_then(|uri| uri.scheme_str().zip(uri.authority()));
    let (scheme, host) =
        parts.filter(|(it, host)| ["http", "https"].contains(it) && !host.as_str().contains('@')).ok_or_else(|| {
            Refusal::new(format!("{url} is not the address of a site"))
                .with_hint("give one such as https://play.example.org, with no path")
        })?;
    // A browser leaves the usual port out.
    let usual = if scheme == "https" { ":443" } else { ":80" };
    Ok((scheme.to_owned(), host.as_str().strip_suffix(usual).unwrap_or(host.as_str()).to_owned()))
}

/// 128 bits that nobody can guess, as hexadecimal.
pub fn secret() -> String {
    let mut bytes = [0; 16];
    SystemRandom::new().fill(&mut bytes).expect("the system has a source of chance");
    bytes.map(|byte| format!("{byte:02x}")).concat()
}

/// Whether a key that was kept could be one that [`secret`] made.
pub fn is_secret(key: &str) -> bool {
    key.len() == 32 && key.bytes().all(|digit| digit.is_ascii_hexdigit())
}

/// For every request.
pub async fn check_source(State(gate): State<Arc<Gate>>, request: Request, next: Next) -> Result<Response, Refusal> {
    gate.admit_source(request.headers(), request.uri().path())?;
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    Ok(response)
}

/// For whatever reads or changes the user's work. A socket or a download cannot set a header, and so uses its query.
pub async fn check_key(State(gate): State<Arc<Gate>>, request: Request, next: Next) -> Result<Response, Refusal> {
    let in_header = text(request.headers(), header::AUTHORIZATION).and_then(|it| it.strip_prefix("Bearer "));
    let in_query = request.uri().query().and_then(|it| it.split('&').find_map(|it| it.strip_prefix("token=")));
    // Digests are compared, so that how long it takes tells nothing of the key.
    let hash = |key: &str| digest(&SHA256, key.as_bytes());
    if in_header.or(in_query).is_some_and(|given| hash(given).as_ref() == hash(&gate.key).as_ref()) {
        return Ok(next.run(request).await);
    }
    Err(forbidden("this page does not have the studio's key").with_hint("open the address that the studio printed"))
}

impl Gate {
    /// By the public name there is no way to anything but rooms.
    fn admit_source(&self, headers: &HeaderMap, path: &str) -> Result<(), Refusal> {
        let host = text(headers, header::HOST).unwrap_or_default();
        let public = self.public.as_ref().filter(|_| path.starts_with("/room/") || path.starts_with("/assets/"));
        let is_public = public.is_some_and(|(_, name)| name.eq_ignore_ascii_case(host));
        if !is_public && !host.parse().is_ok_and(|host: Authority| self.is_own(host.host())) {
            return Err(forbidden("the studio does not go by that name").with_hint("use the address that it printed"));
        }
        let origins =
            [Some(format!("http://{host}")).filter(|_| !is_public), public.map(|(it, name)| format!("{it}://{name}"))];
        let is_own = |origin: &HeaderValue| origins.iter().flatten().any(|own| origin == own);
        match headers.get(header::ORIGIN).is_none_or(is_own) {
            true => Ok(()),
            false => Err(forbidden("the studio takes requests only from its own page")),
        }
    }

    /// A number, unlike a name, cannot have been pointed here by someone else.
    fn is_own(&self, host: &str) -> bool {
        match host.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => address.is_loopback() || !self.listening_on.is_loopback(),
            Err(_) => host.eq_ignore_ascii_case("localhost"),
        }
    }
}

fn text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

fn forbidden(message: &str) -> Refusal {
    Refusal::new(message).with_status(StatusCode::FORBIDDEN)
}
