//! `footlights comic`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, value_parser};
use footlights::{Comic, ComicOptions, Error, Production, Proof};

use crate::arguments::Input;
use crate::book::BookChoices;
use crate::commands::{claim, format_of, produce};
use crate::failure::Failure;
use crate::output::numbered;
use crate::progress::Counter;
use crate::terminal;

const DRAWING: &str = "Drawing page";

#[derive(Debug, Args)]
#[command(after_help = "\
Several PNG pages are numbered: page.png becomes page-001.png, page-002.png and so on.

Examples:
  footlights comic play.fountain -o comic.pdf
  footlights comic play.txt -o comic.cbz --scene 2
  footlights comic play.txt -o page.png --pages 3
  footlights comic examples/toothache -o comic.pdf --seed 4 --as Jory
  footlights comic play.fountain -o boards.pdf --layout storyboard --paper letter")]
pub struct Arguments {
    /// The file to write: .pdf, .cbz or .png
    #[arg(short, long, value_name = "FILE", required_unless_present = "proof")]
    output: Option<PathBuf>,
    /// What is on the pages
    #[arg(long, value_name = "LAYOUT", default_value = "comic")]
    layout: Layout,
    /// Add captions of narration and inner voice, as this role sees things [default: a drama's lead]
    #[arg(long = "as", value_name = "ROLE")]
    observer: Option<String>,
    /// Only these pages, such as 3, 3-7 or 3- [default: all]
    #[arg(long, value_name = "RANGE", value_parser = pages)]
    pages: Option<RangeInclusive<usize>>,
    /// Pixels to the inch, from 20 to 600
    #[arg(long, value_name = "N", default_value_t = ComicOptions::default().resolution, value_parser = value_parser!(u32).range(20..=600))]
    dpi: u32,
    /// Count the pages, panels and balloons, and any faults in the lettering
    #[arg(long)]
    proof: bool,
    /// Threads to draw on; the comic is the same on any number [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    paper: BookChoices,
    #[command(flatten)]
    input: Input,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Layout {
    /// Panels with balloons
    Comic,
    /// A frame for each shot of the film, with its lens, action, dialogue and an overhead plan
    Storyboard,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { output, layout, observer, pages, dpi, proof, threads, paper, input } = arguments;
    if observer.is_some() && matches!(layout, Layout::Storyboard) {
        return Err(Failure::usage("--as does not apply to a storyboard, which has no captions".into()));
    }
    let format = output.as_deref().map(|path| format_of(path, &["pdf", "cbz", "png"])).transpose()?;
    let mut options = ComicOptions::default();
    (options.paper, options.resolution, options.threads) = (paper.paper(), *dpi, *threads);
    options.pages = pages.clone().unwrap_or(options.pages);
    options.observer.clone_from(observer);
    options.layout = match layout {
        Layout::Comic => footlights::Layout::Comic,
        Layout::Storyboard => footlights::Layout::Storyboard,
    };
    let production = produce(input)?;
    let comic = match output.as_deref().zip(format) {
        Some((path, "png")) => pictures(&production, input, path, &options)?,
        Some((path, _)) => print(&production, input, path, &options)?,
        None => production.comic(&options)?,
    };
    if *proof {
        tell(comic.proof()).map_err(|error| Failure::printing(error.into()))?;
    }
    terminal::first_few(&production.diagnostics(), input);
    Ok(())
}

/// Writes a PDF, or a CBZ if that is what `path` is called.
pub fn print<'a>(
    production: &'a Production,
    input: &Input,
    path: &Path,
    options: &ComicOptions,
) -> Result<Comic<'a>, Failure> {
    let output = claim(path, input, production)?;
    let comic = production.comic(options)?;
    let (mut counter, pages) = (Counter::new(DRAWING), comic.pages().count());
    output.fill(|file| match format_of(path, &["cbz"]) {
        Ok(_) => comic.write_cbz(file, |done| counter.show(done, pages)),
        Err(_) => comic.write_pdf(file, |done| counter.show(done, pages)),
    })?;
    finish(counter, &comic, &path.display().to_string());
    Ok(comic)
}

fn pictures<'a>(
    production: &'a Production,
    input: &Input,
    path: &Path,
    options: &ComicOptions,
) -> Result<Comic<'a>, Failure> {
    let comic = production.comic(options)?;
    let (first, last) = comic.pages().into_inner();
    let name = |number: usize| if first == last { path.to_owned() } else { numbered(path, &format!("{number:03}")) };
    let (mut counter, mut failure) = (Counter::new(DRAWING), None);
    let drawn = comic.for_each_png(|number, png| {
        let path = name(number);
        failure = claim(&path, input, production).and_then(|it| it.fill(|file| Ok(file.write_all(&png)?))).err();
        if failure.is_some() { ControlFlow::Break(()) } else { counter.show(number + 1 - first, last + 1 - first) }
    });
    failure.map_or(drawn.map_err(|error: Error| error.into()), Err)?;
    let names = [first, last].map(|number| name(number).display().to_string());
    finish(counter, &comic, &names[..if first == last { 1 } else { 2 }].join(" to "));
    Ok(comic)
}

fn tell(proof: Proof) -> io::Result<()> {
    let counts = [
        ("pages", proof.pages),
        ("panels", proof.panels),
        ("balloons and captions", proof.balloons),
        ("words of dialogue", proof.words),
        ("words missing or out of order", proof.words_missing),
        ("faces covered", proof.faces_covered),
        ("balloons covered", proof.balloons_covered),
        ("overflows", proof.overflows),
        ("tails crossed", proof.tails_crossed),
        ("panels lettered above the picture", proof.panels_lettered_above),
    ];
    counts.into_iter().try_for_each(|(name, count)| writeln!(io::stdout(), "{count:>7}  {name}"))
}

fn pages(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let number = |text: &str, missing: usize| if text.is_empty() { Some(missing) } else { text.trim().parse().ok() };
    match number(first, 1).zip(number(last, usize::MAX)) {
        Some((first @ 1.., last)) if first <= last => Ok(first..=last),
        _ => Err("write a page or a run of them, counting from 1, such as 3, 3-7 or 3-".to_owned()),
    }
}

fn finish(counter: Counter, comic: &Comic, files: &str) {
    let (pages, spent) = (terminal::count(comic.pages().count(), "page"), counter.finish());
    terminal::say(&format!("Wrote {files}: {pages}, drawn in {spent}."));
}
