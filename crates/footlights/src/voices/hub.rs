//! Downloads voices from Piper's collection at Hugging Face.

use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::Duration;
use std::{fs, thread};

use footlights_voice::PiperConfig;
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

use super::Download;
use super::shelf::{Model, sha256};

const COLLECTION: &str = "rhasspy/piper-voices/resolve/main";
const PATIENCE: Duration = Duration::from_secs(15);
const LONGEST_DOWNLOAD: Duration = Duration::from_secs(30 * 60);

/// Why a voice was not had. Each reason is the end of a sentence.
#[derive(Debug, Clone)]
pub(super) enum Miss {
    /// It may be had another day.
    Unavailable(String),
    Unusable(String),
    Stopped,
}

pub(super) struct Hub {
    /// Or else why it is not to be asked. Once it has failed to answer, it is not waited for again.
    address: Result<String, Miss>,
    agent: Agent,
}

impl Hub {
    pub fn new(address: Option<&str>) -> Self {
        #[allow(
            deprecated,
            reason = "it lacks only post-quantum keys, which public files do not need, and builds far sooner"
        )]
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .user_agent(concat!("footlights/", env!("CARGO_PKG_VERSION")))
            .timeout_resolve(Some(PATIENCE))
            .timeout_connect(Some(PATIENCE))
            .timeout_recv_response(Some(2 * PATIENCE))
            .timeout_recv_body(Some(LONGEST_DOWNLOAD));
        let address = address.map(|address| address.trim_end_matches('/').to_owned());
        Self {
            address: address.ok_or(Miss::Unavailable("downloads are turned off".into())),
            agent: config.build().into(),
        }
    }

    /// The voice as it is kept in `downloads`, where it is first put if it is missing or damaged.
    pub fn get(
        &mut self,
        name: &str,
        checksum: Option<&str>,
        downloads: Option<&Path>,
        progress: &mut impl FnMut(Download) -> ControlFlow<()>,
    ) -> Result<Model, Miss> {
        let path = path_of(name).ok_or_else(|| {
            Miss::Unusable("it is in no folder of voices, and Piper's own have names like en_US-john-medium".into())
        })?;
        let downloads = downloads.ok_or(Miss::Unavailable("there is no folder to download to".into()))?;
        if let Some(model) = Model::kept(name, downloads) {
            return Ok(model);
        }
        let url = format!("{}/{COLLECTION}/{path}", self.address.clone()?);
        let unkept = |error| Miss::Unavailable(format!("cannot write to {}: {error}", downloads.display()));
        fs::create_dir_all(downloads).map_err(unkept)?;

        let config = self.fetch(&format!("{url}.json"), Model::MOST_CONFIG_BYTES, |_, _| ControlFlow::Continue(()))?;
        let checksum = checksum.map_or_else(|| self.checksum(&url), |known| Ok(known.to_lowercase()))?;
        PiperConfig::parse(&config).map_err(|fault| Miss::Unusable(fault.0))?;
        let model =
            self.fetch(&url, Model::MOST_BYTES, |done, bytes| progress(Download { voice: name, done, bytes }))?;
        if sha256(&model) != checksum {
            return Err(Miss::Unavailable("the download did not match its checksum, and was thrown away".into()));
        }
        Model::keep(name, downloads, &model, &config).map_err(unkept)?;
        Model::kept(name, downloads).ok_or(Miss::Unavailable("the download was damaged as it was written".into()))
    }

    /// The hub gives a large file's SHA-256 as its tag, before it sends the client on to where the file is.
    fn checksum(&mut self, url: &str) -> Result<String, Miss> {
        let reply = self.agent.head(url).config().max_redirects(0).build().call().map_err(|error| self.miss(error))?;
        let tags = ["x-linked-etag", "etag"].into_iter().filter_map(|name| reply.headers().get(name)?.to_str().ok());
        let mut tags = tags.map(|tag| tag.trim_start_matches("W/").trim_matches('"').to_lowercase());
        let checksum = tags.find(|tag| tag.len() == 64 && tag.bytes().all(|byte| byte.is_ascii_hexdigit()));
        checksum.ok_or(Miss::Unavailable("the hub gives no checksum to check it by".into()))
    }

    fn fetch(
        &mut self,
        url: &str,
        most: usize,
        mut progress: impl FnMut(u64, Option<u64>) -> ControlFlow<()>,
    ) -> Result<Vec<u8>, Miss> {
        let body = self.agent.get(url).call().map_err(|error| self.miss(error))?.into_body();
        let (length, pieces, mut bytes) = (body.content_length(), in_pieces(body.into_reader()), Vec::new());
        while length.unwrap_or(0).max(bytes.len() as u64) <= most as u64 {
            progress(bytes.len() as u64, length).continue_value().ok_or(Miss::Stopped)?;
            let piece = pieces.recv_timeout(4 * PATIENCE).unwrap_or_else(|_| Err(io::ErrorKind::TimedOut.into()));
            match piece.map_err(|error| Miss::Unavailable(format!("the download broke off ({error})")))? {
                piece if piece.is_empty() => return Ok(bytes),
                piece => bytes.extend(piece),
            }
        }
        Err(Miss::Unusable(format!("its file is larger than {} MiB", most >> 20)))
    }

    fn miss(&mut self, error: ureq::Error) -> Miss {
        match error {
            ureq::Error::StatusCode(404) => Miss::Unusable("Piper's collection has no voice of that name".into()),
            ureq::Error::StatusCode(status) => Miss::Unavailable(format!("the hub answered with status {status}")),
            error => {
                let miss = Miss::Unavailable(format!("the hub cannot be reached ({error})"));
                self.address = Err(miss.clone());
                miss
            }
        }
    }
}

/// Reads on a thread of its own, so that a download which has stalled need not be waited for. The last piece is empty.
fn in_pieces(mut body: impl Read + Send + 'static) -> Receiver<io::Result<Vec<u8>>> {
    const STRIDE: u64 = 1 << 17;
    let (sender, pieces) = sync_channel(1);
    let mut next = move || {
        let mut piece = Vec::new();
        body.by_ref().take(STRIDE).read_to_end(&mut piece).map(|_| piece)
    };
    thread::spawn(move || while sender.send(next()).is_ok() {});
    pieces
}

/// Where the collection has a voice, which its name tells.
fn path_of(name: &str) -> Option<String> {
    let [locale, speaker, quality] = name.split('-').collect::<Vec<_>>()[..] else { return None };
    let steps = [locale.split_once('_')?.0, locale, speaker, quality, name];
    (!name.contains('.')).then(|| steps.map(urlencoding::encode).join("/") + ".onnx")
}
