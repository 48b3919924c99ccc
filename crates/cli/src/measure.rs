//! `footlights measure`.

use std::io::{self, Write};

use clap::Args;

use crate::arguments::Listing;
use crate::commands::produce;
use crate::failure::Failure;
use crate::output::Output;
use crate::terminal;

#[derive(Debug, Args)]
#[command(after_help = "\
The audit fails if anyone passes through a person or a piece of furniture, or jumps, or if the speaker's face is hidden
from over a third of the seats for 2% of the time.

Examples:
  footlights measure play.txt
  footlights measure play.txt --strict --json -o measures.json
  footlights measure play.txt --player ADA --accuracy 10 --blocking rules")]
pub struct Arguments {
    /// Exit with status 1 if the blocking fails the audit
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    listing: Listing,
}

pub fn run(Arguments { strict, listing }: &Arguments) -> Result<(), Failure> {
    let Listing { json, output, input } = listing;
    let production = produce(input)?;
    let output = output.as_deref().map(|path| Output::claim(path, &input.files())).transpose()?;
    let measures = production.measure();
    let write = |out: &mut dyn Write| if *json { measures.write_json(out) } else { measures.write_text(out) };
    let written = match output {
        Some(output) => output.fill(|file| write(file)),
        None => write(&mut io::stdout().lock()).map_err(Failure::printing),
    };
    // A reader that stops early must not turn a failed audit into a success.
    if *strict && !measures.passes() && matches!(written, Ok(()) | Err(Failure::ClosedPipe)) {
        return Err(Failure::input(format!("the blocking of {} fails the audit", input.script.display())));
    }
    written?;
    terminal::first_few(&production.diagnostics(), input);
    Ok(())
}
