//! `footlights book`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use footlights::backstage::hand_over;
use footlights::{Book, BookOptions, Chart, Production};

use crate::arguments::Input;
use crate::commands::{format_of, produce};
use crate::failure::Failure;
use crate::output::{Folder, Output};
use crate::terminal;

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  footlights book play.txt -o prompt-book.pdf
  footlights book play.txt -o ada.pdf --role ADA --paper letter
  footlights book play.txt -o prompt-book.pdf --plans plans --charts charts")]
pub struct Arguments {
    /// The file to write
    #[arg(short, long, value_name = "FILE.pdf", required_unless_present_any = ["plans", "charts"])]
    output: Option<PathBuf>,
    /// Only this actor's sides, with their cues and their track
    #[arg(long, value_name = "ROLE")]
    role: Option<String>,
    /// Write each ground plan to this folder, as SVG
    #[arg(long, value_name = "DIR")]
    plans: Option<PathBuf>,
    /// Write the cast, running times, French scenes, props, cues and moves to this folder, as CSV
    #[arg(long, value_name = "DIR")]
    charts: Option<PathBuf>,
    #[command(flatten)]
    choices: BookChoices,
    #[command(flatten)]
    input: Input,
}

#[derive(Debug, Args)]
pub struct BookChoices {
    /// The size of the pages
    #[arg(long, value_name = "SIZE", default_value = "a4", ignore_case = true)]
    paper: Paper,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Paper {
    A4,
    Letter,
}

impl BookChoices {
    pub fn paper(&self) -> footlights::Paper {
        match self.paper {
            Paper::A4 => footlights::Paper::A4,
            Paper::Letter => footlights::Paper::Letter,
        }
    }
}

pub fn run(Arguments { output, role, plans, charts, choices, input }: &Arguments) -> Result<(), Failure> {
    output.as_deref().map(|path| format_of(path, &["pdf"])).transpose()?;
    let production = produce(input)?;
    let book = print(&production, input, output.as_deref(), choices, role.clone())?;
    if let Some(folder) = plans {
        let _folder = Folder::make(folder)?;
        for plan in book.plans() {
            let path = folder.join(hand_over::plan_file(&plan));
            Output::claim(&path, &input.files())?.fill(|file| plan.write_svg(file))?;
        }
    }
    if let Some(folder) = charts {
        let _folder = Folder::make(folder)?;
        for &chart in Chart::ALL {
            let path = folder.join(hand_over::chart_file(chart));
            Output::claim(&path, &input.files())?.fill(|file| book.write_csv(chart, file))?;
        }
    }
    terminal::first_few(&production.diagnostics(), input);
    Ok(())
}

/// Lays out the book, and writes it if there is a `path`.
pub fn print(
    production: &Production,
    input: &Input,
    path: Option<&Path>,
    choices: &BookChoices,
    role: Option<String>,
) -> Result<Book, Failure> {
    let output = path.map(|path| Output::claim(path, &input.files())).transpose()?;
    let mut options = BookOptions::default();
    options.role = role;
    options.paper = choices.paper();
    let book = production.book(&options)?;
    if let Some((output, path)) = output.zip(path) {
        output.fill(|file| book.write_pdf(file))?;
        terminal::say(&format!("Wrote {}: {}.", path.display(), terminal::count(book.page_count(), "page")));
    }
    Ok(book)
}
