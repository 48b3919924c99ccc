//! What `studio` and `host` share: where the server listens, and what it says of that.

use std::io::{self, IsTerminal};
use std::net::IpAddr;
use std::path::PathBuf;

use clap::Args;
use footlights_studio::{Hosting, Options, Refusal, Server};

use crate::failure::Failure;
use crate::{desktop, terminal, voices};

#[derive(Debug, Args)]
pub struct Serving {
    /// The set file that corrections go to [default: NAME.set.toml, beside the script]
    #[arg(long, value_name = "FILE.toml")]
    set: Option<PathBuf>,
    /// A folder of your own actions, words and things, which poses are saved to [default: library, beside the script]
    #[arg(long, value_name = "DIR")]
    library: Option<PathBuf>,
    /// The file that rooms are kept in [default: rooms.sqlite, beside the script or in the drama's folder]
    #[arg(long, value_name = "FILE")]
    store: Option<PathBuf>,
    /// The port; 0 is any that is free [default: the one that this folder had last]
    #[arg(long, value_name = "N", help_heading = "Server")]
    port: Option<u16>,
    /// The address to listen on; any but the default lets other machines in, if they have the key or a link
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", help_heading = "Server")]
    listen: IpAddr,
    /// The address of a proxy in front of the rooms, such as https://play.example.org
    #[arg(long, value_name = "URL", help_heading = "Server")]
    public_url: Option<String>,
    /// The most rooms that may be unfinished at once
    #[arg(long, value_name = "N", default_value_t = 64, help_heading = "Server")]
    rooms: usize,
    /// Change this folder's key, which shuts out of the studio whoever has the old one
    #[arg(long, help_heading = "Server")]
    new_key: bool,
    /// Only print the address, and do not open it in the browser
    #[arg(long, help_heading = "Server")]
    no_browser: bool,
    #[command(flatten)]
    sound: voices::SoundChoices,
}

impl Serving {
    pub fn start(&self, path: Option<PathBuf>, seed: u64) -> Result<Server, Failure> {
        Ok(Server::start(Options {
            path,
            set: self.set.clone(),
            library: self.library.clone(),
            seed,
            listen: self.listen,
            port: self.port,
            new_key: self.new_key,
            cache: voices::cache_folder(),
            sound: self.sound.plan(),
            hosting: Hosting {
                store: self.store.clone(),
                most_rooms: self.rooms,
                public_url: self.public_url.clone(),
                own_address: self.own_address(),
            },
        })?)
    }

    /// Whether guests on other machines have a way in.
    pub fn is_reachable(&self) -> bool {
        !self.listen.is_loopback() || self.public_url.is_some()
    }

    /// Serves until it is stopped, with the browser opened on one of the studio's views.
    pub fn run(&self, server: Server, view: &str) -> Result<(), Failure> {
        server.surprise().iter().for_each(|clause| terminal::say(&format!("note: {clause}")));
        if !self.listen.is_loopback() {
            self.tell_of_the_network(&server);
        }
        if io::stdout().is_terminal() && !self.no_browser {
            server.signpost(view).into_iter().for_each(desktop::show);
        }
        Ok(server.run()?)
    }

    fn own_address(&self) -> Option<IpAddr> {
        if self.listen.is_unspecified() { desktop::own_address() } else { Some(self.listen) }
    }

    fn tell_of_the_network(&self, server: &Server) {
        terminal::say(&match self.own_address() {
            Some(own) => format!("On a tablet, the studio is at {}", server.address_at(own)),
            None => "On another machine, use this one's own address in place of the one before the port.".to_owned(),
        });
        terminal::warn(
            "nothing is encrypted, and anyone on this network who has the key can read and change the files in this \
             folder; afterwards, --new-key shuts them out",
        );
    }
}

impl From<Refusal> for Failure {
    fn from(Refusal { message, hint, .. }: Refusal) -> Self {
        hint.into_iter().fold(Self::input(message), Self::with_hint)
    }
}
