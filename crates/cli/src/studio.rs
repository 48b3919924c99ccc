//! `footlights studio`: the server for the page in the browser.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use crate::failure::Failure;
use crate::serving::Serving;
use crate::terminal;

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
    /// Another number gives another cast, set and performance, or another story of a drama
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    #[command(flatten)]
    serving: Serving,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let server = arguments.serving.start(arguments.script.clone(), arguments.seed)?;
    writeln!(io::stdout(), "{}", server.address()).map_err(|error| Failure::printing(error.into()))?;
    terminal::say("The studio is open at that address. Ctrl-C closes it.");
    arguments.serving.run(server, "")
}
