//! `footlights compare`.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use footlights::{Production, Staging};

use crate::arguments::ProductionChoices;
use crate::commands::{format_of, open, options, read_table};
use crate::failure::Failure;
use crate::output::Output;

#[derive(Debug, Args)]
#[command(after_help = "\
Each of the two is a script, a saved performance or a trace (.csv). The production options apply to any that is a script,
so to compare two blockings of one script, save one of them first.

Examples:
  footlights compare play.txt rehearsal.csv --set room.toml
  footlights trace play.txt --blocking literal -o literal.csv
  footlights compare play.txt literal.csv --plot both.svg")]
pub struct Arguments {
    /// The staging to be judged
    staging: PathBuf,
    /// The staging that it is held against
    reference: PathBuf,
    /// Write JSON for a program, not text for a person
    #[arg(long)]
    json: bool,
    /// Also draw each character's two tracks
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    choices: ProductionChoices,
}

pub fn run(Arguments { staging, reference, json, plot, choices }: &Arguments) -> Result<(), Failure> {
    plot.as_deref().map(|path| format_of(path, &["svg"])).transpose()?;
    let inputs: Vec<_> = [staging.as_path(), reference].into_iter().chain(choices.files()).collect();
    let plot = plot.as_deref().map(|path| Output::claim(path, &inputs)).transpose()?;
    let comparison = load(staging, choices)?.compare(load(reference, choices)?);
    plot.map(|plot| plot.fill(|file| comparison.write_svg(file))).transpose()?;
    let out = io::stdout().lock();
    if *json { comparison.write_json(out) } else { comparison.write_text(out) }.map_err(Failure::printing)
}

fn load(path: &Path, choices: &ProductionChoices) -> Result<Staging, Failure> {
    let options = options(choices)?;
    if format_of(path, &["csv"]).is_ok() {
        return read_table(path, |table| Staging::from_csv(table, &options.set_file));
    }
    Ok(Production::new(open(path, choices)?, options).map_err(|error| Failure::reading(path, error))?.staging())
}
