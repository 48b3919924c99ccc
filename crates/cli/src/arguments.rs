//! The commands and their options. The comments here are the text of `--help`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use footlights::{Aspect, Error, FilmOptions, Size};

use crate::book::{self, BookChoices};
use crate::voices::SoundChoices;
use crate::{comic, compare, export, library, measure, pin, play, seconds, story, studio};

/// Stages a play or screenplay with virtual actors, and films it.
#[derive(Debug, Parser)]
#[command(
    name = "footlights",
    version,
    max_term_width = 110,
    after_help = "\
Examples:
  footlights stage play.fountain -o out       Make the prompt book, the comic and the film, in out/
  footlights check play.fountain              See what cannot be acted, and why
  footlights sheet play.fountain -o sheet.png Take a quick look

Exit status: 0 done (warnings allowed), 1 bad input or output, 2 bad usage, 130 interrupted."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Show no progress and no summaries; warnings and errors are still shown
    #[arg(short, long, global = true)]
    pub quiet: bool,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Stage a script, and put what is made of it in a folder: prompt-book.pdf, comic.pdf, film.mp4, then index.html
    #[command(after_help = "\
Examples:
  footlights stage play.fountain -o out
  footlights stage play.txt -o out --scene 2 --set room.toml")]
    Stage {
        /// The folder, which is made if it is not there
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
        #[command(flatten)]
        film: FilmChoices,
        #[command(flatten)]
        book: BookChoices,
        #[command(flatten)]
        input: Input,
    },

    /// Write, watch, correct and rehearse in the browser
    Studio(studio::Arguments),

    /// Open a room, in which friends play a drama or rehearse a script from their own browsers
    Host(crate::host::Arguments),

    /// Play a drama many times, and keep its stories
    Explore(crate::explore::Arguments),

    /// Find what sorts of story there are, and what never comes up
    Analyse(crate::analyse::Arguments),

    /// Join the shards of an exploration
    Merge(crate::explore::Merging),

    /// Make the film, as an H.264 MP4 with sound and subtitles
    #[command(after_help = "\
Examples:
  footlights film play.fountain -o play.mp4
  footlights film play.txt -o draft.mp4 --from 1:30 --to 2:00 --size 640x360 --fps 12 --voices embedded")]
    Film {
        /// The file to write
        #[arg(short, long, value_name = "FILE.mp4")]
        output: PathBuf,
        #[command(flatten)]
        film: FilmChoices,
        #[command(flatten)]
        input: Input,
    },

    /// Print the prompt book: the script with its moves, ground plans and cues
    Book(book::Arguments),

    /// Draw the comic or the storyboard, as PDF, CBZ or PNG
    Comic(comic::Arguments),

    /// Fix someone's position, facing, path or timing at a line, so that it survives rewrites
    Pin(pin::Arguments),

    /// Draw one frame, or save its posed figures, set and camera as glTF
    #[command(after_help = "\
Examples:
  footlights still play.fountain --at 12.5 -o frame.png
  footlights still play.fountain --at 1:05 -o poster.png --size 3840x2160 --clean
  footlights still play.fountain --at 12.5 -o frame.glb")]
    Still {
        /// The file to write: .png or .glb
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// The moment, in seconds or as 1:30
        #[arg(long, value_name = "TIME", value_parser = seconds::parse, allow_hyphen_values = true)]
        at: Duration,
        /// Width and height in pixels
        #[arg(long, value_name = "WxH", default_value_t)]
        size: Size,
        #[command(flatten)]
        shape: Shape,
        /// Leave out subtitles, captions and the heading
        #[arg(long)]
        clean: bool,
        #[command(flatten)]
        input: Input,
    },

    /// Draw a contact sheet: frames in rows, with their times and words
    #[command(after_help = "\
Examples:
  footlights sheet play.fountain -o sheet.png
  footlights sheet play.fountain -o opening.png --to 2:00 --frames 24
  footlights sheet play.fountain -o walk.png --from 3 --every 1/12")]
    Sheet {
        /// The file to write
        #[arg(short, long, value_name = "FILE.png")]
        output: PathBuf,
        #[command(flatten)]
        sheet: SheetChoices,
        #[command(flatten)]
        input: Input,
    },

    /// Say what was not understood or cannot be acted, and how to mend it
    #[command(after_help = "\
Examples:
  footlights check play.fountain
  footlights check play.txt --scene 3 --set room.toml
  footlights check my-drama --runs 200")]
    Check {
        /// For a drama: how many stories to play, half of them with a random player [default: 20]
        #[arg(long, value_name = "N")]
        runs: Option<u32>,
        #[command(flatten)]
        input: Input,
    },

    /// Start a drama: a folder of characters who improvise
    #[command(after_help = "\
Examples:
  footlights new my-drama
  footlights play my-drama")]
    New {
        /// The folder, which is made if it is not there
        folder: PathBuf,
    },

    /// Take a role in a drama, at the terminal
    Play(play::Arguments),

    /// Build a scene a sentence at a time, and ask about it
    #[command(after_help = "\
Type what is there (There is a red chair by the table.), what happens (Ada sits on it.), an order (Ben, open the
door.), a line (Ada: Come in.) or a question (Where is Ben?). The commands are new scene, undo, redo, recount,
describe, render [FILE.png|FILE.mp4], save [FILE], help and quit.

When input is not a terminal, one line is written for each line read.

Examples:
  footlights direct
  footlights direct play.fountain --scene 2
  echo 'Where is Ada?' | footlights direct play.fountain")]
    Direct {
        /// A script to go on from, at the end of its last scene or of --scene
        script: Option<PathBuf>,
        #[command(flatten)]
        choices: ProductionChoices,
    },

    /// Show the cast, scenes, speeches and directions as they were understood
    #[command(after_help = "\
Examples:
  footlights read play.fountain
  footlights read play.txt --json")]
    Read(Listing),

    /// List every step that the actors take, with its time and its reason
    #[command(after_help = "\
Examples:
  footlights steps play.fountain --scene 1
  footlights steps play.fountain --json")]
    Steps(Listing),

    /// Write where everyone is, four times a second, as CSV; or plot it, as SVG
    #[command(after_help = "\
Positions are in metres from centre stage: +x is stage left and +y is upstage.
Facing is in degrees: 0 to the audience, 90 stage left, 180 upstage.

Examples:
  footlights trace play.txt --set room.toml
  footlights trace play.txt --blocking literal -o literal.csv
  footlights trace play.txt --scene 2 -o plot.svg")]
    Trace {
        /// Write to this file, not to standard output; a name that ends in .svg gets the plot
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        #[command(flatten)]
        input: Input,
    },

    /// Write the animation graph, which has who starts doing what at each moment, as JSON; or draw it, as SVG
    #[command(after_help = "\
Examples:
  footlights graph crowd.txt
  footlights graph crowd.txt -o graph.svg")]
    Graph {
        /// Write to this file, not to standard output; a name that ends in .svg gets the drawing
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Write JSON, whatever the file is called
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        input: Input,
    },

    /// Tell who decided what in an improvised story, and why; or plot its feelings and goals, as SVG
    Story(story::Arguments),

    /// Measure the blocking: its spacing, sightlines and movement, and anyone who passes through anything
    Measure(measure::Arguments),

    /// Compare two stagings of one script: where people stand, and which way they look
    Compare(compare::Arguments),

    /// List the shots of the film, with the reason for each
    #[command(after_help = "\
Examples:
  footlights shots play.fountain
  footlights shots play.fountain --json
  footlights shots play.fountain --audit")]
    Shots {
        /// Draw each shot, and list those with a hidden face, a camera inside something, a jump cut or a crossed line
        #[arg(long)]
        audit: bool,
        #[command(flatten)]
        listing: Listing,
    },

    /// List the actions, skills, things and the rest that Footlights knows, or draw a sheet of them
    Library(library::Arguments),

    /// Hand over to other tools: animated glTF, a timeline, a shot list, subtitles, sound, frames, a GIF or a web page
    Export(export::Arguments),

    /// Print a script that has a shell complete commands and options
    #[command(
        after_help = "Example:\n  footlights completions bash > ~/.local/share/bash-completion/completions/footlights"
    )]
    Completions { shell: clap_complete::Shell },

    /// Write the manual pages, one for each command
    #[command(after_help = "Example:\n  footlights manual -o ~/.local/share/man/man1")]
    Manual {
        /// The folder that they are put in
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
    },
}

#[derive(Debug, Args)]
pub struct Input {
    /// Plain text, Fountain, Final Draft, TEI, Word, PDF, Markdown, BML, a saved performance, or a drama's folder
    pub script: PathBuf,
    #[command(flatten)]
    pub choices: ProductionChoices,
}

impl Input {
    /// The files that no output may replace.
    pub fn files(&self) -> Vec<&Path> {
        [self.script.as_path()].into_iter().chain(self.choices.files()).collect()
    }
}

impl ProductionChoices {
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        [&self.set, &self.moves].into_iter().flatten().map(PathBuf::as_path)
    }
}

#[derive(Debug, Args)]
pub struct ProductionChoices {
    /// A set file, which pins the stage, its things, the people and the pace
    #[arg(long, value_name = "FILE.toml", help_heading = "Production")]
    pub set: Option<PathBuf>,
    /// A folder of your own actions, words and things, to add to the library
    #[arg(long, value_name = "DIR", help_heading = "Production")]
    pub library: Option<PathBuf>,
    /// Another number gives another cast, set and performance, or another story of a drama [default: 0]
    #[arg(long, value_name = "N", help_heading = "Production")]
    pub seed: Option<u64>,
    /// Only this scene, from 1, as `read` lists them; times then run from its opening
    #[arg(long, value_name = "N", help_heading = "Production")]
    pub scene: Option<usize>,
    /// How it is filmed: classical, noir, sitcom, stalls, or one of your library's [default: classical]
    #[arg(long, value_name = "NAME", help_heading = "Production")]
    pub style: Option<String>,
    /// Show the title, a card before each act or numbered scene, and "The End"; all times allow for them
    #[arg(long, help_heading = "Production")]
    pub title_cards: bool,
    /// How much is added to the script's directions [default: full]
    #[arg(long, value_name = "HOW", help_heading = "Production")]
    pub blocking: Option<Blocking>,
    /// A role that is driven from outside, by --accuracy or --moves; the rest of the cast adapts
    #[arg(long, value_name = "ROLE", help_heading = "Production")]
    pub player: Option<String>,
    /// Simulate a player who gets this many cues in a hundred right [default: 100]
    #[arg(long, value_name = "PERCENT", requires = "player", value_parser = value_parser!(u8).range(0..=100), help_heading = "Production")]
    pub accuracy: Option<u8>,
    /// Have the player go where this table says; its columns are time, x and y
    #[arg(
        long,
        value_name = "FILE.csv",
        requires = "player",
        conflicts_with = "accuracy",
        help_heading = "Production"
    )]
    pub moves: Option<PathBuf>,
    /// For a drama: a role that a random player takes; it may be given more than once
    #[arg(long, value_name = "ROLE", help_heading = "Production")]
    pub random: Vec<String>,
    /// For a drama: leave every other role to its own mind, even one that the drama gives to a random player
    #[arg(long, help_heading = "Production")]
    pub minds: bool,
    /// For a folder that `footlights explore` has made: the id of one of its stories
    #[arg(long, value_name = "ID", conflicts_with_all = ["random", "minds"], help_heading = "Production")]
    pub story: Option<String>,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum Blocking {
    /// The directions alone
    Literal,
    /// Also the rules of stagecraft
    Rules,
    /// Also the layout by forces, and the moves that the lines imply
    Full,
}

#[derive(Debug, Args)]
pub struct Listing {
    /// Write JSON for a program, not text for a person
    #[arg(long)]
    pub json: bool,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub input: Input,
}

#[derive(Debug, Args)]
pub struct Passage {
    /// Start here, in seconds or as 1:30
    #[arg(long, value_name = "TIME", value_parser = seconds::parse, allow_hyphen_values = true, default_value = "0")]
    pub from: Duration,
    /// End here [default: the end]
    #[arg(long, value_name = "TIME", value_parser = seconds::parse, allow_hyphen_values = true)]
    pub to: Option<Duration>,
}

#[derive(Debug, Args)]
pub struct FilmChoices {
    #[command(flatten)]
    pub passage: Passage,
    /// Width and height in pixels: even numbers, up to 3840x2160 [default: 1280x720; for a GIF, 480x270]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    #[command(flatten)]
    shape: Shape,
    /// Frames a second, up to 120 [default: 24; for a GIF, 12]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=120))]
    fps: Option<u32>,
    /// For a quick look: 640x360 at 12 frames a second, unless --size or --fps says otherwise
    #[arg(long)]
    draft: bool,
    /// Threads to draw on; the film is the same on any number [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    #[command(flatten)]
    pub sound: SoundChoices,
}

impl FilmChoices {
    /// The voices are yet to be found.
    pub fn options(&self) -> Result<FilmOptions, Error> {
        self.options_or(if self.draft { FilmOptions::draft() } else { FilmOptions::default() })
    }

    /// The same, with other defaults.
    pub fn options_or(&self, mut options: FilmOptions) -> Result<FilmOptions, Error> {
        (options.from, options.to, options.threads) = (self.passage.from, self.passage.to, self.threads);
        options.size = self.shape.of(self.size.unwrap_or(options.size))?;
        options.frames_a_second = self.fps.unwrap_or(options.frames_a_second);
        options.voices = self.sound.plain_voices();
        Ok(options)
    }
}

#[derive(Debug, Args)]
pub struct Shape {
    /// The shape of the picture, such as 2.39, 4:3 or 9:16; it is as large as fits in --size either way up
    #[arg(long, value_name = "W:H")]
    aspect: Option<Aspect>,
}

impl Shape {
    pub fn of(&self, size: Size) -> Result<Size, Error> {
        self.aspect.map_or(Ok(size), |aspect| size.with_aspect(aspect))
    }
}

#[derive(Debug, Args)]
pub struct SheetChoices {
    #[command(flatten)]
    pub passage: Passage,
    /// How many frames, up to 256 [default: 12, or as many as --every and --to ask for]
    #[arg(long, value_name = "N")]
    pub frames: Option<NonZeroUsize>,
    /// Take a run of frames this far apart, such as 0.5 or 1/24 [default: spread them evenly]
    #[arg(long, value_name = "TIME", value_parser = seconds::parse, allow_hyphen_values = true)]
    pub every: Option<Duration>,
    /// Frames in a row [default: about as many as there are rows]
    #[arg(long, value_name = "N")]
    pub columns: Option<NonZeroUsize>,
    /// Width and height of each frame in pixels
    #[arg(long, value_name = "WxH", default_value_t = footlights::SheetOptions::default().size)]
    pub size: Size,
    #[command(flatten)]
    pub shape: Shape,
    /// Threads to draw on; the sheet is the same on any number [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_is_well_formed_and_has_examples() {
        Arguments::command().debug_assert();
        for command in Arguments::command().get_subcommands() {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(help.contains(&format!("footlights {} ", command.get_name())), "{command}");
        }
    }
}
