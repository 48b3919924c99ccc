//! Opens the project, takes a port, and serves.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::middleware::from_fn_with_state;
use axum::serve::ListenerExt;

use crate::gate::{self, Gate};
use crate::logbook::{self, Door, Logbook};
use crate::project::{Premises, Project};
use crate::studio::Studio;
use crate::{Hosting, Invitation, Refusal, counter, page, room};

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
    /// Shuts out every page that has the key of an earlier run.
    pub new_key: bool,
    /// Where Footlights keeps what can be made again.
    pub cache: Option<PathBuf>,
    pub sound: footlights::backstage::SoundPlan,
    pub hosting: Hosting,
}

pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    gate: Arc<Gate>,
    studio: Arc<Studio>,
    /// Where a page that leads to the studio can be left.
    signpost: Option<PathBuf>,
}

impl Server {
    /// From here on connections are accepted, though none is answered until it is [run](Self::run), and the program
    /// reads nothing that a document names outside the project's folders.
    pub fn start(options: Options) -> Result<Self, Refusal> {
        page::check()?;
        let public = options.hosting.public_url.as_deref().map(gate::public_address).transpose()?;
        let premises = Premises::of(&options)?;
        premises.fence.clone().put_up();
        let mut logbook = Logbook::open(&options, &premises);
        let (listener, address, key) = listen(&options, logbook.door())?;
        logbook.note(Door { port: address.port(), key: key.clone() });
        if logbook.is_alone {
            premises.tidy();
        }
        let signpost = logbook::place(&options, &premises, "html");
        let project = Project::open(premises, options.seed, logbook)?;
        let guests = match (&public, options.hosting.own_address.filter(|_| address.ip().is_unspecified())) {
            (Some((scheme, host)), _) => format!("{scheme}://{host}"),
            (None, own) => {
                format!("http://{}", SocketAddr::new(own.unwrap_or(reachable(address.ip())), address.port()))
            }
        };
        let gate = Arc::new(Gate { key, listening_on: options.listen, public });
        Ok(Self { listener, address, gate, studio: Studio::open(project, options, guests), signpost })
    }

    /// Opens a room for the drama, or for the script from a scene on, unless one is unfinished and none `is_new`.
    pub fn host(&self, scene: usize, seed: Option<u64>, is_new: bool) -> Result<Invitation, Refusal> {
        room::host(&self.studio, scene, seed, is_new)
    }

    /// What to open in a browser, with the key.
    pub fn address(&self) -> String {
        self.address_at(reachable(self.address.ip()))
    }

    /// The same, for a browser that knows this machine by another address.
    pub fn address_at(&self, host: IpAddr) -> String {
        format!("http://{}/?token={}", SocketAddr::new(host, self.address.port()), self.gate.key)
    }

    /// Writes a page that leads to the studio, and that only the user can read. A browser is started on this and not on
    /// the address, since anyone on the machine can read a command line.
    pub fn signpost(&self, view: &str) -> Option<&Path> {
        let page = format!(
            "<!doctype html>\n<meta http-equiv=\"refresh\" content=\"0; url={0}\">\n\
             <title>Footlights</title>\n<a href=\"{0}\">Open the studio</a>\n",
            self.address() + view
        );
        self.signpost.as_deref().filter(|path| logbook::write_privately(path, page.as_bytes()).is_ok())
    }

    /// A clause for the user, if what is open is not simply what they named.
    pub fn surprise(&self) -> Option<String> {
        self.studio.with_project(|project| project.surprise())
    }

    pub fn run(self) -> Result<(), Refusal> {
        let [guarded, open] = counter().routers();
        let router = guarded
            .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
            .layer(from_fn_with_state(self.gate.clone(), gate::check_key))
            .merge(open)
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

/// An address that this machine can reach itself by, when it listens on another.
fn reachable(listening_on: IpAddr) -> IpAddr {
    match listening_on {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
        own => own,
    }
}

/// Takes the last port and key again if it can, so that a page which is still open finds its way back.
fn listen(options: &Options, last: Option<Door>) -> Result<(TcpListener, SocketAddr, String), Refusal> {
    let bind = |port| {
        let wanted = SocketAddr::new(options.listen, port);
        let bound = TcpListener::bind(wanted).and_then(|listener| Ok((listener.local_addr()?, listener)));
        bound.map_err(|error| {
            let hint = match error.kind() {
                ErrorKind::AddrNotAvailable => "give --listen one of this machine's own addresses",
                _ => "try another --port",
            };
            Refusal::new(format!("cannot listen on {wanted}: {error}")).with_hint(hint)
        })
    };
    let (address, listener) = match (options.port, &last) {
        (None, Some(last)) => bind(last.port).or_else(|_| bind(0)),
        (port, _) => bind(port.unwrap_or(0)),
    }?;
    // A key goes with its port. Whatever has the old one now may have been sent the old key by an open page.
    let kept = last.filter(|last| last.port == address.port() && !options.new_key);
    Ok((listener, address, kept.map_or_else(gate::secret, |door| door.key)))
}
