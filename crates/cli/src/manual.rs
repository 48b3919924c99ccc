//! `footlights completions` and `manual`: what `--help` says, for a shell and for `man`.

use std::io::{self, Write};
use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::arguments::Arguments;
use crate::failure::Failure;
use crate::output::{Folder, Output};
use crate::terminal;

pub fn completions(shell: Shell) -> Result<(), Failure> {
    // It would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "footlights", &mut script);
    io::stdout().write_all(&script).map_err(|error| Failure::printing(error.into()))
}

pub fn pages(folder: &Path) -> Result<(), Failure> {
    let (_folder, mut program) = (Folder::make(folder)?, Arguments::command().disable_help_subcommand(true));
    program.build();
    for command in program.get_subcommands().chain([&program]) {
        let page = Man::new(command.clone());
        Output::claim(&folder.join(page.get_filename()), &[])?.fill(|file| Ok(page.render(file)?))?;
    }
    terminal::say(&format!("Wrote the manual pages in {}.", folder.display()));
    Ok(())
}
