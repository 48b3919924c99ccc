//! The `footlights` command.
//!
//! Results go to standard output or to a file, and all else to standard error.

mod arguments;
mod commands;
mod failure;
mod output;
mod progress;
mod seconds;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let arguments = arguments::Arguments::parse();
    output::tidy_up_if_interrupted();
    match commands::run(&arguments.command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
