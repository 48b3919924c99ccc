//! The `footlights` command.
//!
//! Results go to standard output or to a file, and all else to standard error.

mod analyse;
mod arguments;
mod book;
mod comic;
mod commands;
mod compare;
mod desktop;
mod direct;
mod drama;
mod explore;
mod export;
mod failure;
mod host;
mod library;
mod manual;
mod measure;
mod output;
mod pin;
mod play;
mod progress;
mod seconds;
mod serving;
mod signals;
mod story;
mod studio;
mod terminal;
mod voices;

use std::process::ExitCode;

use clap::Parser;

use crate::arguments::{Arguments, Command};

/// Reading and staging make many small allocations, which take a fifth of their time with the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    // These talk to their user, or give the links that are needed to use them.
    let must_speak =
        matches!(arguments.command, Command::Play(_) | Command::Direct { .. } | Command::Studio(_) | Command::Host(_));
    if arguments.quiet && !must_speak {
        terminal::hush();
    }
    signals::on_interruption(output::abandon);
    match commands::run(&arguments.command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
