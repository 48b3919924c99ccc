//! Opens the project, takes a port, and serves.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::middleware::from_fn_with_state;
use axum::serve::ListenerExt;

use crate::gate::{self, Gate};
use crate::project::Project;
use crate::studio::Studio;
use crate::{Refusal, counter, page};

/// Room for the largest script, however it is escaped.
const LARGEST_REQUEST: usize = 3 * footlights_script::MAX_BYTES;

#[derive(Debug, Clone)]
pub struct Options {
    /// A script, a drama, or the folder to work in. By default that is the current one.
    pub path: Option<PathBuf>,
    pub set: Option<PathBuf>,
    pub library: Option<PathBuf>,
    pub seed: u64,
    pub listen: IpAddr,
    pub port: Option<u16>,
    /// Where Footlights keeps what can be made again.
    pub cache: Option<PathBuf>,
    pub sound: footlights::backstage::SoundPlan,
}

pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    gate: Arc<Gate>,
    studio: Arc<Studio>,
}

impl Server {
    /// From here on connections are accepted, though none is answered until it is [run](Self::run).
    pub fn start(options: Options) -> Result<Self, Refusal> {
        page::check()?;
        let project = Project::open(&options)?;
        let wanted = SocketAddr::new(options.listen, options.port.unwrap_or(0));
        let taken = |error| Refusal::new(format!("cannot listen on {wanted}: {error}")).with_hint("try another --port");
        let listener = TcpListener::bind(wanted).map_err(taken)?;
        let address = listener.local_addr().map_err(taken)?;
        let gate = Arc::new(Gate { key: gate::secret(), listening_on: options.listen });
        Ok(Self { listener, address, gate, studio: Studio::open(project, options) })
    }

    /// What to open in a browser, with the key.
    pub fn address(&self) -> String {
        let host = if self.address.ip().is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { self.address.ip() };
        format!("http://{}/?token={}", SocketAddr::new(host, self.address.port()), self.gate.key)
    }

    pub fn run(self) -> Result<(), Refusal> {
        let router = (counter().router())
            .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
            .layer(from_fn_with_state(self.gate.clone(), gate::check_key))
            .fallback(page::serve)
            .layer(from_fn_with_state(self.gate, gate::check_source))
            .with_state(self.studio);
        let serve = async {
            self.listener.set_nonblocking(true)?;
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), router).await
        };
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build();
        runtime.and_then(|it| it.block_on(serve)).map_err(|error| Refusal::new(format!("cannot serve: {error}")))
    }
}
