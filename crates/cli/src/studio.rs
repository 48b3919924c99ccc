//! `footlights studio`: the server for the page in the browser.

use std::io::{self, IsTerminal, Write};
use std::net::IpAddr;
use std::path::PathBuf;

use clap::Args;
use footlights_studio::{Options, Refusal, Server};

use crate::failure::Failure;
use crate::{desktop, terminal, voices};

#[derive(Debug, Args)]
#[command(after_help = "\
It prints the address to open, which has the studio's key in it, and runs until Ctrl-C.
Edits are saved to the script as you type, and corrections to its set file.

Examples:
  footlights studio
  footlights studio play.fountain
  footlights studio play.txt --set room.toml --port 8000
  footlights studio play.fountain --listen 0.0.0.0     To rehearse from a tablet on a network that you trust")]
pub struct Arguments {
    /// A script, which may be a new one, a drama's folder or a saved performance; with none, or with any other folder, you choose in the browser
    script: Option<PathBuf>,
    /// The set file that corrections go to [default: NAME.set.toml, beside the script]
    #[arg(long, value_name = "FILE.toml")]
    set: Option<PathBuf>,
    /// A folder of your own actions, words and things, which poses are saved to [default: library, beside the script]
    #[arg(long, value_name = "DIR")]
    library: Option<PathBuf>,
    /// Another number gives another cast, set and performance, or another story of a drama
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    /// The port; 0 is any that is free [default: the one that this folder had last]
    #[arg(long, value_name = "N", help_heading = "Server")]
    port: Option<u16>,
    /// The address to listen on; any but the default lets other machines in, if they have the key
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", help_heading = "Server")]
    listen: IpAddr,
    /// Change this folder's key, which shuts out whoever has the old one
    #[arg(long, help_heading = "Server")]
    new_key: bool,
    /// Only print the address, and do not open it in the browser
    #[arg(long, help_heading = "Server")]
    no_browser: bool,
    #[command(flatten)]
    sound: voices::SoundChoices,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let server = Server::start(Options {
        path: arguments.script.clone(),
        set: arguments.set.clone(),
        library: arguments.library.clone(),
        seed: arguments.seed,
        listen: arguments.listen,
        port: arguments.port,
        new_key: arguments.new_key,
        cache: voices::cache_folder(),
        sound: arguments.sound.plan(),
    })?;
    writeln!(io::stdout(), "{}", server.address()).map_err(|error| Failure::printing(error.into()))?;
    terminal::say("The studio is open at that address. Ctrl-C closes it.");
    server.surprise().iter().for_each(|clause| terminal::say(&format!("note: {clause}")));
    if !arguments.listen.is_loopback() {
        tell_of_the_network(&server, arguments.listen);
    }
    if io::stdout().is_terminal() && !arguments.no_browser {
        server.signpost().into_iter().for_each(desktop::show);
    }
    Ok(server.run()?)
}

fn tell_of_the_network(server: &Server, listen: IpAddr) {
    terminal::say(&match if listen.is_unspecified() { desktop::own_address() } else { Some(listen) } {
        Some(own) => format!("On a tablet, open {}", server.address_at(own)),
        None => "On a tablet, open it with this machine's own address in place of the one before the port.".to_owned(),
    });
    terminal::warn(
        "nothing is encrypted, and anyone on this network who has the key can read and change the files in this \
         folder; afterwards, --new-key shuts them out",
    );
}

impl From<Refusal> for Failure {
    fn from(Refusal { message, hint, .. }: Refusal) -> Self {
        hint.into_iter().fold(Self::input(message), Self::with_hint)
    }
}
