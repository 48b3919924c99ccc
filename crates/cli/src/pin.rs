//! `footlights pin`.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use footlights::{Document, Error, Pin, PinnedLine, Play, Production, ProductionOptions, SetFile};

use crate::failure::Failure;
use crate::output::Output;
use crate::{library, terminal};

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("fixes").multiple(true).requires("line"), after_help = "\
With no --line, it lists the pins and the lines that they are now at. Lengths are in the set file's units.

Examples:
  footlights pin play.txt --set room.toml --line 212 --at -1.5,2 --facing audience
  footlights pin play.txt --set room.toml --line 212 --who BEN --on \"the garden\" --at DL --via 0,2 --seconds 6
  footlights pin play.txt --set room.toml --line 212 --shot \"CLOSE ON the letter\"
  footlights pin play.txt --set room.toml")]
pub struct Arguments {
    /// The script, which is not changed
    script: PathBuf,
    /// The set file that keeps the pins; it is made if it is not there
    #[arg(long, value_name = "FILE.toml")]
    set: PathBuf,
    /// A folder of your own actions, words and things, to add to the library
    #[arg(long, value_name = "DIR")]
    library: Option<PathBuf>,
    /// The line of the script's file
    #[arg(long, value_name = "N", requires = "fixes")]
    line: Option<usize>,
    /// Whom the pin is for [default: the speaker]
    #[arg(long, value_name = "ROLE", requires = "line")]
    who: Option<String>,
    /// The words of the speech that the move or the shot starts on [default: the first on the line]
    #[arg(long, value_name = "WORDS", requires = "line")]
    on: Option<String>,
    /// Where they are to be: X,Y from centre stage, or an area such as DL
    #[arg(long, value_name = "PLACE", group = "fixes", allow_hyphen_values = true)]
    at: Option<String>,
    /// A point to pass on the way; give it again for each
    #[arg(long, value_name = "X,Y", group = "fixes", allow_hyphen_values = true, value_parser = point)]
    via: Vec<[f32; 2]>,
    /// The way to face: degrees, a role or audience
    #[arg(long, value_name = "WAY", group = "fixes", allow_hyphen_values = true)]
    facing: Option<String>,
    /// Wait this long first; by itself, it holds back the speech or the direction
    #[arg(long, value_name = "SECONDS", group = "fixes")]
    delay: Option<f32>,
    /// How long the walk takes
    #[arg(long, value_name = "SECONDS", group = "fixes")]
    seconds: Option<f32>,
    /// For how many more speeches no rule may move them [default: 3], or a shot lasts [default: 0]
    #[arg(long, value_name = "N", group = "fixes")]
    hold: Option<u32>,
    /// In place of a move, a shot as a screenplay would have it, such as "CLOSE ON the letter" or "INSERT: map.png"
    #[arg(long, value_name = "WORDS", group = "fixes")]
    #[arg(conflicts_with_all = ["who", "at", "via", "facing", "delay", "seconds"])]
    shot: Option<String>,
    /// Where the camera stands for the shot
    #[arg(long, value_name = "X,Y", requires = "shot", allow_hyphen_values = true, value_parser = point)]
    from: Option<[f32; 2]>,
    /// How high the camera is there [default: 1.5 metres]
    #[arg(long, value_name = "LENGTH", requires = "from")]
    height: Option<f32>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { script, set, line, .. } = arguments;
    if script.is_dir() {
        let refusal = Failure::input(format!("cannot pin a line of {}: it is a folder", script.display()));
        return Err(refusal.with_hint("to correct a drama's story, export it with -o story.fountain, and pin that"));
    }
    let library = library::open(arguments.library.as_deref())?;
    let play = Play::open_with(script, &library).map_err(|error| Failure::reading(script, error))?;
    let mut options = ProductionOptions::default();
    options.set_file = match SetFile::open(set) {
        Err(Error::Io(error)) if error.kind() == ErrorKind::NotFound && line.is_some() => SetFile::default(),
        opened => opened.map_err(|error| Failure::reading(set, error))?,
    };
    if let &Some(line) = line {
        options.set_file =
            options.set_file.with_pin(&play, &arguments.pin(line)).map_err(|error| Failure::reading(set, error))?;
        Output::claim(set, &[script])?.fill(|file| Ok(file.write_all(options.set_file.text().as_bytes())?))?;
    }
    let production = Production::new(play, options).map_err(|error| Failure::reading(set, error))?;
    list(&production.pins(), io::stdout().lock()).map_err(|error| Failure::printing(error.into()))?;
    for diagnostic in production.diagnostics().iter().filter(|it| it.document == Document::SetFile) {
        terminal::point(diagnostic, set);
    }
    Ok(())
}

impl Arguments {
    fn pin(&self, line: usize) -> Pin {
        let mut pin = Pin::default();
        (pin.line, pin.on, pin.who, pin.via) = (line, self.on.clone(), self.who.clone(), self.via.clone());
        (pin.delay, pin.seconds, pin.hold, pin.shot) = (self.delay, self.seconds, self.hold, self.shot.clone());
        (pin.from, pin.height) = (self.from, self.height);
        pin.at = self.at.as_deref().and_then(|at| point(at).ok());
        pin.area = self.at.clone().filter(|_| pin.at.is_none());
        pin.facing = self.facing.as_deref().and_then(number);
        pin.towards = self.facing.clone().filter(|_| pin.facing.is_none());
        pin
    }
}

fn list(pins: &[PinnedLine], mut out: impl Write) -> io::Result<()> {
    if pins.is_empty() {
        return writeln!(out, "There are no pins.");
    }
    pins.iter().try_for_each(|PinnedLine { who, shot, words, script_line, .. }| {
        let place = script_line.map_or("gone".to_owned(), |line| format!("line {line}"));
        writeln!(out, "{place:>10}  {}  {words:?}", shot.as_ref().unwrap_or(who).replace(char::is_control, " "))
    })
}

fn point(text: &str) -> Result<[f32; 2], &'static str> {
    text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?])).ok_or("write two numbers, like -1.5,2")
}

fn number(text: &str) -> Option<f32> {
    text.trim().parse().ok().filter(|number: &f32| number.is_finite())
}
