//! `footlights studio`: the server for the page in the browser.

use std::io::{self, Write};
use std::net::IpAddr;
use std::path::PathBuf;

use clap::Args;
use footlights_studio::{Options, Refusal, Server};

use crate::failure::Failure;
use crate::{terminal, voices};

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
    /// A script or a drama's folder; with none, or with any other folder, you choose in the browser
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
        cache: voices::cache_folder(),
        sound: arguments.sound.plan(),
    })?;
    writeln!(io::stdout(), "{}", server.address()).map_err(|error| Failure::printing(error.into()))?;
    terminal::say("The studio is open at that address. Ctrl-C closes it.");
    Ok(server.run()?)
}

impl From<Refusal> for Failure {
    fn from(Refusal { message, hint, .. }: Refusal) -> Self {
        hint.into_iter().fold(Self::input(message), Self::with_hint)
    }
}
