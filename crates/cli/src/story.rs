//! `footlights story`.

use std::path::PathBuf;

use clap::Args;
use footlights::Report;

use crate::arguments::Input;
use crate::commands::{format_of, report};
use crate::failure::Failure;

#[derive(Debug, Args)]
#[command(after_help = "\
It takes a drama's folder, or a performance that was saved from one.

Examples:
  footlights story examples/first-date --seed 3
  footlights story examples/first-date --seed 3 -o plots.svg
  footlights story saved.json --json")]
pub struct Arguments {
    /// Write to this file, not to standard output; a name that ends in .svg gets the plots, and one in .json the JSON
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write JSON for a program, with every deed and how everyone is each second
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

pub fn run(Arguments { output, json, input }: &Arguments) -> Result<(), Failure> {
    if input.choices.scene.is_some() {
        return Err(Failure::usage("--scene does not apply to a story, which is told whole".into()));
    }
    let form = match output.as_deref().and_then(|path| format_of(path, &["svg", "json"]).ok()) {
        _ if *json => Report::StoryJson,
        Some("svg") => Report::StorySvg,
        Some(_) => Report::StoryJson,
        None => Report::StoryText,
    };
    report(input, output.as_deref(), form)
}
