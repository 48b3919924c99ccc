//! `footlights host`: a room, in which friends take the roles.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use crate::failure::Failure;
use crate::serving::Serving;
use crate::terminal;

#[derive(Debug, Args)]
#[command(after_help = "\
It prints each role with its link, and runs until Ctrl-C. Whoever has a link plays that role, and minds play the rest.
Run it again, and a room that has not finished goes on from where it was, with the same links.

Examples:
  footlights host examples/toothache
  footlights host examples/two-dates --store games.sqlite --listen 0.0.0.0     For phones on a network that you trust
  footlights host play.fountain --scene 3 --port 8000 --public-url https://play.example.org")]
pub struct Arguments {
    /// A drama's folder, or a script for a cast to rehearse
    drama: PathBuf,
    /// Open another room, even if there is one that has not finished
    #[arg(long)]
    new: bool,
    /// The scene that a script is read from, counting from 1
    #[arg(long, value_name = "N")]
    scene: Option<NonZeroUsize>,
    /// Settles all that is left to chance [default: another for each room of a drama]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    serving: Serving,
}

pub fn run(Arguments { drama, new, scene, seed, serving }: &Arguments) -> Result<(), Failure> {
    if !drama.exists() {
        return Err(Failure::input(format!("cannot read {}: there is no such file or folder", drama.display())));
    }
    let server = serving.start(Some(drama.clone()), seed.unwrap_or_default())?;
    let invitation = server.host(scene.map_or(0, |scene| scene.get() - 1), *seed, *new)?;
    let roles = invitation.links.iter().filter_map(|(role, link)| Some(format!("{} {link}\n", role.as_ref()?)));
    io::stdout().write_all(roles.collect::<String>().as_bytes()).map_err(|error| Failure::printing(error.into()))?;
    for (_, link) in invitation.links.iter().filter(|(role, _)| role.is_none()) {
        terminal::say(&format!("Spectators can watch at {link}"));
    }
    terminal::say(&format!("Your own page, with the debugger, is {}#host (keep it to yourself)", server.address()));
    invitation.notes.iter().for_each(|clause| terminal::say(&format!("note: {clause}")));
    if !serving.is_reachable() {
        terminal::say("note: these links work on this machine only; see --listen and --public-url");
    }
    serving.run(server, "#host")
}
