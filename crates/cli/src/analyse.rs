//! `footlights analyse`: what sorts of story there are, and what their author must mend.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use footlights_atlas::{Analysis, Expectation, Inquiry, Shelf, store_in};

use crate::commands::{format_of, read_table};
use crate::failure::Failure;
use crate::output::Output;
use crate::{library, terminal};

/// How many of the stories that cannot be read are named here. The report and the JSON have them all.
const NAMED: usize = 10;

#[derive(Debug, Args)]
#[command(after_help = "\
It exits with 1 if an expectation is not met.

Examples:
  footlights analyse stories -o report.html
  footlights analyse stories --json --clusters 5
  footlights analyse stories --expect 'every ending in at least 2% of runs' --expect 'no stalls'
  footlights analyse plays/ -o report.html          A folder of scripts
  footlights analyse stories -o stories.csv         A table for DuckDB or Spark")]
pub struct Arguments {
    /// A folder that `explore` has made, a store of rooms, a file of logs in JSON Lines, a script, or a folder of those
    #[arg(required = true, value_name = "STORIES")]
    stories: Vec<PathBuf>,
    /// The report as F.html, a row for each story as F.csv, their logs as F.jsonl, or F.json [default: a summary, printed]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// How many clusters to find [default: as many as part them best]
    #[arg(long, value_name = "K", value_parser = value_parser!(u16).range(1..=100))]
    clusters: Option<u16>,
    /// Something that must hold, such as "every ending in at least 2% of runs"; it may be given more than once
    #[arg(long, value_name = "WORDS")]
    expect: Vec<Expectation>,
    /// A file of those, one to a line
    #[arg(long, value_name = "FILE")]
    expectations: Option<PathBuf>,
    /// Keep to the stories with a label, such as ending=terms or player=explorer
    #[arg(long, value_name = "LABEL=VALUE", value_parser = label)]
    only: Vec<(String, String)>,
    /// Judge the clusters by this label [default: ending]
    #[arg(long, value_name = "LABEL")]
    by: Option<String>,
    /// Try each of Bída's distances too, from 100 starts, with these numbers of clusters, such as 3,4,5
    #[arg(long, value_name = "K,...", value_delimiter = ',', value_parser = value_parser!(u16).range(1..=100))]
    compare: Vec<u16>,
    /// Settles where the clustering starts from
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    /// A folder of your own actions, words and things
    #[arg(long, value_name = "DIR")]
    library: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let format = arguments
        .output
        .as_deref()
        .map(|path| format_of(path, &["html", "json", "csv", "jsonl", "txt"]))
        .transpose()?;
    let format = format.unwrap_or(if arguments.json { "json" } else { "txt" });
    let inquiry = Inquiry {
        clusters: arguments.clusters.map(usize::from),
        by: arguments.by.clone(),
        seed: arguments.seed,
        expectations: [arguments.expect.clone(), expectations(arguments.expectations.as_deref())?].concat(),
        compare: arguments.compare.iter().copied().map(usize::from).collect(),
    };
    let shelf = gather(arguments)?;
    let analysis = Analysis::new(&shelf, &inquiry);
    let write = |format, out: &mut dyn Write| {
        let mut out = BufWriter::new(out);
        match format {
            "html" => analysis.write_report(&mut out),
            "json" => analysis.write_json(&mut out),
            "csv" => analysis.write_csv(&mut out),
            "jsonl" => analysis.write_logs(&mut out),
            _ => analysis.write_text(&mut out),
        }
        .and_then(|()| out.flush())
    };
    if let Some(path) = &arguments.output {
        let stores: Vec<_> = arguments.stories.iter().map(|folder| store_in(folder)).collect();
        let inputs = shelf.files().chain(stores.iter().chain(&arguments.expectations).map(PathBuf::as_path));
        Output::claim(path, &inputs.collect::<Vec<_>>())?.fill(|file| Ok(write(format, file)?))?;
        terminal::say(&format!("Wrote {}.", path.display()));
    }
    if arguments.output.is_none() || arguments.json {
        let printed = write(if arguments.json { "json" } else { format }, &mut io::stdout().lock());
        printed.map_err(|error| Failure::printing(error.into()))?;
    }
    let unmet: Vec<_> =
        analysis.shortfalls().map(|(expected, how)| format!("expected {expected}, but {how}")).collect();
    if unmet.is_empty() { Ok(()) } else { Err(Failure::input(unmet.join("\n"))) }
}

/// It has at least one story.
fn gather(arguments: &Arguments) -> Result<Shelf, Failure> {
    let mut shelf = Shelf::new(library::open(arguments.library.as_deref())?);
    for path in &arguments.stories {
        match shelf.add(path, footlights_studio::shelve_games).map_err(|error| Failure::reading(path, error)) {
            Err(failure) if arguments.stories.len() == 1 => return Err(failure),
            added => shelf.troubles.extend(added.err().map(|failure| failure.in_one_line())),
        }
    }
    shelf.troubles.iter().take(NAMED).for_each(|trouble| terminal::warn(trouble));
    if shelf.troubles.len() > NAMED {
        terminal::warn(&format!("{} more could not be read", shelf.troubles.len() - NAMED));
    }
    if shelf.logs.is_empty() {
        return Err(Failure::input("there is no story to analyse".into()));
    }
    for (label, value) in &arguments.only {
        shelf.keep_only(label, value);
        shelf.logs.first().ok_or_else(|| Failure::input(format!("no story has {label}={value}")))?;
    }
    match arguments.by.as_ref().filter(|label| shelf.logs.iter().all(|log| log.label(label).is_none())) {
        Some(label) => Err(Failure::input(format!("no story has a label called {label}"))),
        None => Ok(shelf),
    }
}

fn expectations(file: Option<&Path>) -> Result<Vec<Expectation>, Failure> {
    let Some(file) = file else { return Ok(Vec::new()) };
    let text = read_table(file, |bytes| Ok(String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').to_owned()))?;
    let lines = text.lines().map(str::trim).enumerate().filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let refusal =
        |at: usize| Failure::input(format!("{}, line {}: this is not an expectation", file.display(), at + 1));
    lines.map(|(at, line)| line.parse().map_err(|hint: String| refusal(at).with_hint(hint))).collect()
}

fn label(text: &str) -> Result<(String, String), String> {
    let (label, value) = text.split_once('=').ok_or("write it as ending=NAME")?;
    Ok((label.to_owned(), value.to_owned()))
}
