//! What each command does. Each claims its output before the long work, so that a bad target is found at once.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::Duration;

use footlights::backstage::hand_over::{self, BOOK_FILE, COMIC_FILE, FILM_FILE, PAGE_FILE};
use footlights::{
    Blocking, Comprehension, Enactment, Error, Export, Play, Player, Production, ProductionOptions, Report, SetFile,
    SheetOptions, Size,
};

use crate::arguments::{self, Command, FilmChoices, Input, Listing, ProductionChoices, SheetChoices};
use crate::failure::Failure;
use crate::output::{Folder, Output};
use crate::progress::Meter;
use crate::{
    book, comic, compare, direct, drama, export, library, measure, pin, play, seconds, story, studio, terminal,
};

pub fn run(command: &Command) -> Result<(), Failure> {
    match command {
        Command::Stage { input, output, film: options, book: choices } => {
            let production = produce(input)?;
            let _folder = Folder::make(output)?;
            // If there is nothing to film, the film will say so, and nothing should have been written by then.
            if options.passage.from < production.length() {
                let pages = hand_over::comic_beside(&options.options()?, choices.paper());
                book::print(&production, input, Some(&output.join(BOOK_FILE)), choices, None)?;
                comic::print(&production, input, &output.join(COMIC_FILE), &pages)?;
            }
            let (film_file, page) = (Path::new(FILM_FILE), output.join(PAGE_FILE));
            film(&production, input, &output.join(film_file), options)?;
            export::write(&production, Export::Html, input, &page, options, film_file)?;
            terminal::say(&format!("Wrote {}: open it to watch the film beside the script.", page.display()));
            Ok(())
        }
        Command::Film { input, output, film: options } => {
            format_of(output, &["mp4"])?;
            film(&produce(input)?, input, output, options)
        }
        Command::Still { input, output, at, size, shape, clean } => still(input, output, *at, shape.of(*size)?, *clean),
        Command::Sheet { input, output, sheet: options } => sheet(input, output, options),
        Command::Check { input, runs } if input.script.is_dir() && input.choices.story.is_none() => {
            drama::check(input, *runs)
        }
        Command::Check { input, .. } => check(input),
        Command::New { folder } => drama::new(folder),
        Command::Play(arguments) => play::run(arguments),
        Command::Direct { script, choices } => direct::run(script.as_deref(), choices),
        Command::Read(listing) => list(listing, Report::ReadingText, Report::ReadingJson),
        Command::Steps(listing) => list(listing, Report::StepsText, Report::StepsJson),
        Command::Shots { audit: false, listing } => list(listing, Report::ShotsText, Report::ShotsJson),
        Command::Shots { audit: true, listing } => list(listing, Report::ShotAuditText, Report::ShotAuditJson),
        Command::Trace { input, output } => {
            let is_plot = output.as_deref().is_some_and(|path| format_of(path, &["svg"]).is_ok());
            report(input, output.as_deref(), if is_plot { Report::TraceSvg } else { Report::TraceCsv })
        }
        Command::Graph { input, output, json } => {
            let format =
                output.as_deref().filter(|_| !json).map(|path| format_of(path, &["json", "svg"])).transpose()?;
            report(input, output.as_deref(), if format == Some("svg") { Report::GraphSvg } else { Report::GraphJson })
        }
        Command::Studio(arguments) => studio::run(arguments),
        Command::Host(arguments) => crate::host::run(arguments),
        Command::Explore(arguments) => crate::explore::run(arguments),
        Command::Analyse(arguments) => crate::analyse::run(arguments),
        Command::Merge(arguments) => crate::explore::merge(arguments),
        Command::Completions { shell } => crate::manual::completions(*shell),
        Command::Manual { output } => crate::manual::pages(output),
        Command::Book(arguments) => book::run(arguments),
        Command::Comic(arguments) => comic::run(arguments),
        Command::Library(arguments) => library::run(arguments),
        Command::Pin(arguments) => pin::run(arguments),
        Command::Measure(arguments) => measure::run(arguments),
        Command::Story(arguments) => story::run(arguments),
        Command::Compare(arguments) => compare::run(arguments),
        Command::Export(arguments) => export::run(arguments),
    }
}

pub fn produce(input: &Input) -> Result<Production, Failure> {
    let play = open(&input.script, &input.choices)?;
    Production::new(play, options(&input.choices)?).map_err(|error| match (&error, &input.choices.set) {
        (Error::SetFile(_), Some(set)) => Failure::reading(set, error),
        _ => Failure::reading(&input.script, error),
    })
}

pub fn open(script: &Path, choices: &ProductionChoices) -> Result<Play, Failure> {
    if let Some(id) = &choices.story {
        crate::output::protect([footlights_atlas::store_in(script)]);
        let story = footlights_atlas::stored_story(script, id, &library::open(choices.library.as_deref())?);
        return story.map_err(|error| Failure::reading(script, error));
    } else if footlights_atlas::store_in(script).exists() && footlights::Drama::files_in(script).is_empty() {
        let refusal = Failure::usage(format!("{} has many stories", script.display()));
        return Err(refusal.with_hint("choose one with --story; `footlights analyse` names some"));
    } else if script.is_dir() {
        return drama::improvise(script, choices);
    }
    if choices.minds || !choices.random.is_empty() {
        return Err(Failure::usage(format!(
            "--random and --minds are for a drama, and {} is not one",
            script.display()
        )));
    }
    let play = Play::open_with(script, &library::open(choices.library.as_deref())?)
        .map_err(|error| Failure::reading(script, error))?;
    if play.is_performed() && (choices.set.is_some() || choices.seed.is_some() || choices.blocking.is_some()) {
        terminal::warn("--set, --seed and --blocking do not change a saved performance; give its script instead");
    }
    Ok(play)
}

pub fn options(choices: &ProductionChoices) -> Result<ProductionOptions, Failure> {
    let mut options = ProductionOptions::default();
    if let Some(path) = &choices.set {
        options.set_file = SetFile::open(path).map_err(|error| Failure::reading(path, error))?;
    }
    options.seed = choices.seed.unwrap_or_default();
    (options.scene, options.title_cards) = (choices.scene, choices.title_cards);
    options.style.clone_from(&choices.style);
    options.player = choices.player.as_ref().map(|role| player(role, choices)).transpose()?;
    options.blocking = blocking(choices.blocking);
    Ok(options)
}

pub fn blocking(chosen: Option<arguments::Blocking>) -> Blocking {
    match chosen {
        Some(arguments::Blocking::Literal) => Blocking::Literal,
        Some(arguments::Blocking::Rules) => Blocking::Rules,
        Some(arguments::Blocking::Full) | None => Blocking::Full,
    }
}

fn player(role: &str, choices: &ProductionChoices) -> Result<Player, Failure> {
    match &choices.moves {
        Some(path) => read_table(path, |table| Player::following(role, table)),
        None => Ok(Player::fallible(role, f32::from(choices.accuracy.unwrap_or(100)) / 100.0)),
    }
}

pub fn read_table<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T, Error>) -> Result<T, Failure> {
    const MOST_BYTES: u64 = 256 << 20;
    let mut table = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut table));
    let parsed = read.map_err(Error::from).and_then(|length| match length as u64 > MOST_BYTES {
        true => Err(Error::Unreadable(format!("a table may be up to {} MiB", MOST_BYTES >> 20))),
        false => parse(&table),
    });
    parsed.map_err(|error| Failure::reading(path, error))
}

fn film(production: &Production, input: &Input, path: &Path, film: &FilmChoices) -> Result<(), Failure> {
    let mut options = film.options()?;
    let output = claim(path, input, production)?;
    film.sound.apply(production, &mut options)?;
    let mut meter = Meter::new(options.frames_a_second, production.scene_count());
    output.fill(|file| {
        production.film(&options, file, |progress| {
            // By now the scenes have been performed, and the writer may want to stop and mend something.
            if progress.done == 0 {
                terminal::first_few(&production.diagnostics(), input);
            }
            meter.show(progress);
            std::ops::ControlFlow::Continue(())
        })
    })?;
    meter.finish(path);
    Ok(())
}

/// Recordings and pictures are inputs too, and only the production knows of them.
pub fn claim<'a>(path: &'a Path, input: &Input, production: &Production) -> Result<Output<'a>, Failure> {
    let pictures = production.pictures();
    let named = production.set_file().recordings().chain(pictures.iter().map(AsRef::as_ref));
    Output::claim(path, &input.files().into_iter().chain(named).collect::<Vec<_>>())
}

fn still(input: &Input, path: &Path, at: Duration, size: Size, clean: bool) -> Result<(), Failure> {
    let format = format_of(path, &["png", "glb"])?;
    save(input, path, |production| {
        let still = production.still(at, size)?;
        Ok(match format {
            "glb" => still.to_glb(),
            _ if clean => still.clean_picture().to_png(),
            _ => still.picture().to_png(),
        })
    })
}

fn sheet(input: &Input, path: &Path, sheet: &SheetChoices) -> Result<(), Failure> {
    format_of(path, &["png"])?;
    let mut options = SheetOptions::default();
    (options.from, options.to, options.every) = (sheet.passage.from, sheet.passage.to, sheet.every);
    (options.size, options.frames, options.columns) = (sheet.shape.of(sheet.size)?, sheet.frames, sheet.columns);
    options.threads = sheet.threads;
    save(input, path, |production| Ok(production.sheet(&options)?.to_png()))
}

fn save(input: &Input, path: &Path, make: impl FnOnce(&Production) -> Result<Vec<u8>, Error>) -> Result<(), Failure> {
    let production = produce(input)?;
    claim(path, input, &production)?.fill(|file| Ok(file.write_all(&make(&production)?)?))?;
    terminal::first_few(&production.diagnostics(), input);
    Ok(())
}

fn check(input: &Input) -> Result<(), Failure> {
    let production = produce(input)?;
    let diagnostics = production.check();
    terminal::all(&diagnostics, input);
    let (scenes, length) = (terminal::count(production.scene_count(), "scene"), seconds::in_words(production.length()));
    terminal::say(&format!("{scenes}, running {length}: {}.", terminal::tally(&diagnostics)));
    let Comprehension { directions, understood, .. } = production.comprehension();
    if let Some(share) = (understood * 100).checked_div(directions) {
        terminal::say(&format!("{understood} of {} understood ({share}%).", terminal::count(directions, "direction")));
    }
    let Enactment { actions, performed, .. } = production.enactment();
    if let Some(share) = (performed * 100).checked_div(actions) {
        let actions = terminal::count(actions, "action");
        terminal::say(&format!("{performed} of {actions} performed by a fitting skill ({share}%)."));
    }
    Ok(())
}

fn list(listing: &Listing, text: Report, json: Report) -> Result<(), Failure> {
    report(&listing.input, listing.output.as_deref(), if listing.json { json } else { text })
}

pub fn report(input: &Input, path: Option<&Path>, report: Report) -> Result<(), Failure> {
    let production = produce(input)?;
    match path {
        Some(path) => claim(path, input, &production)?.fill(|file| production.write(report, file))?,
        None => production.write(report, io::stdout().lock()).map_err(Failure::printing)?,
    }
    terminal::first_few(&production.diagnostics(), input);
    Ok(())
}

/// Which of `formats` the extension of `path` names.
pub fn format_of(path: &Path, formats: &[&'static str]) -> Result<&'static str, Failure> {
    let extension = path.extension().unwrap_or_default();
    formats.iter().copied().find(|format| extension.eq_ignore_ascii_case(format)).ok_or_else(|| {
        let hint = format!("end its name with .{}", formats.join(" or ."));
        Failure::usage(format!("this command cannot write a file such as {}", path.display())).with_hint(hint)
    })
}
