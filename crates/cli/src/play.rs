//! `footlights play`: tells a story as one of its roles lives it, and waits for their player's choices.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use footlights::{Choice, Control, Drama, Error, Happening, Production, ProductionOptions, Report, Story};

use crate::commands::{format_of, read_table};
use crate::failure::Failure;
use crate::output::Output;
use crate::terminal::print;
use crate::{drama, terminal};

/// A player who lets their turn go is not asked again for this long.
const PAUSE: Duration = Duration::from_secs(6);
const HELP: &str = "Type a number to choose, or nothing to wait. Also: say WORDS, feel EMOTION, feel nothing, quit.";

#[derive(Debug, Args)]
#[command(after_help = "\
At each turn, type a number to choose, or nothing to wait. `say WORDS` says anything, `feel anger` puts on an
emotion until `feel nothing`, and `quit` stops. When input runs out, the role's own mind plays on to the end.

Examples:
  footlights play examples/first-date
  footlights play examples/toothache --as jory --save jory.story
  footlights play examples/two-dates --watch --seed 4
  footlights play my-drama -o mine.json && footlights comic mine.json -o mine.pdf")]
pub struct Arguments {
    /// The drama's folder
    drama: PathBuf,
    /// The role to take [default: the drama's `player`]
    #[arg(long = "as", value_name = "ROLE")]
    role: Option<String>,
    /// Make no choices, and only follow the role
    #[arg(long)]
    watch: bool,
    /// Keep the story in this file at every turn, and go on from there if it is already in it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write what was played as a performance, which the other commands take as a script
    #[arg(short, long, value_name = "FILE.json")]
    output: Option<PathBuf>,
    /// Another number gives another story [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A role that a random player takes; it may be given more than once
    #[arg(long, value_name = "ROLE")]
    random: Vec<String>,
    /// Leave every other role to its own mind, even one that the drama gives to a random player
    #[arg(long)]
    minds: bool,
    /// A set file, in place of the drama's own
    #[arg(long, value_name = "FILE.toml")]
    set: Option<PathBuf>,
    /// A folder of your own actions, words and things, to add to the library
    #[arg(long, value_name = "DIR")]
    library: Option<PathBuf>,
}

struct Sitting<'a> {
    story: Story,
    role: String,
    arguments: &'a Arguments,
}

/// What comes of a player's turn.
enum Turn {
    Chose,
    Waited,
    Left,
    Quit,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let drama = drama::open(&arguments.drama, arguments.set.as_deref(), arguments.library.as_deref(), None)?;
    let mut sitting = Sitting::begin(&drama, arguments)?;
    // A bad name for a file is better found now than after the story.
    for path in arguments.output.iter().chain(&arguments.save) {
        sitting.claim(path)?;
    }
    arguments.output.iter().try_for_each(|path| format_of(path, &["json"]).map(drop))?;

    let played = sitting.play(&drama);
    sitting.keep()?;
    if let Some(path) = &arguments.output {
        let production = Production::new(sitting.story.to_play(), ProductionOptions::default())?;
        sitting.claim(path)?.fill(|file| production.write(Report::PerformanceJson, file))?;
    }
    terminal::first_few_of(&drama.diagnostics(), &arguments.drama, arguments.set.as_deref());
    played
}

impl<'a> Sitting<'a> {
    fn begin(drama: &Drama, arguments: &'a Arguments) -> Result<Self, Failure> {
        let is_played = !arguments.watch;
        let mut story = match arguments.save.as_deref().filter(|path| path.exists()) {
            Some(path) => read_table(path, |saved| drama.resume(saved))?,
            None => drama::begin(
                drama,
                arguments.seed.unwrap_or_default(),
                &arguments.random,
                arguments.minds || is_played,
            )?,
        };
        let roles = drama.roles();
        let taken = roles.iter().find(|role| story.control(role).is_ok_and(|it| it == Control::Player)).cloned();
        let role = arguments.role.clone().or(taken.clone()).unwrap_or_else(|| drama.player());
        let role = drama.role_called(&role).map_err(|error| drama::miscast(error, drama))?;
        if !story.is_over() && taken.as_ref() != Some(&role).filter(|_| is_played) {
            taken.iter().try_for_each(|earlier| story.hand(earlier, Control::Mind))?;
            is_played.then(|| story.hand(&role, Control::Player)).transpose()?;
        }
        Ok(Self { story, role, arguments })
    }

    fn play(&mut self, drama: &Drama) -> Result<(), Failure> {
        let mut is_played = !self.arguments.watch;
        drama.title().iter().try_for_each(|title| print(&title.to_uppercase()))?;
        print(&if is_played { format!("You are {}. {HELP}", self.role) } else { format!("Following {}.", self.role) })?;
        self.story.place(&self.role)?.iter().try_for_each(|place| print(&heading(place)))?;
        let mut next_turn = Duration::from_secs(1);
        while !self.story.is_over() {
            self.tell()?;
            let is_due = self.story.time() >= next_turn && self.story.is_invited(&self.role)?;
            let choices = self.story.choices(&self.role)?;
            if is_played && !choices.is_empty() && (is_due || self.story.is_asked(&self.role)?) {
                self.keep()?;
                match self.take_turn(&choices)? {
                    Turn::Chose => next_turn = self.story.time(),
                    Turn::Waited => next_turn = self.story.time() + PAUSE,
                    Turn::Left => (is_played, ()) = (false, self.story.hand(&self.role, Control::Mind)?),
                    Turn::Quit => return Ok(()),
                }
            }
            self.story.step();
        }
        self.tell()?;
        self.story.ending().is_none().then(|| print("\nTHE END")).transpose()?;
        self.story.score().iter().try_for_each(|score| print(&format!("Score: {score}")))
    }

    fn tell(&mut self) -> Result<(), Failure> {
        let perceived = self.story.news().into_iter().filter(|news| news.audience.contains(&self.role));
        perceived.into_iter().try_for_each(|news| match news.happening {
            Happening::Place(name) => print(&heading(&name)),
            Happening::Direction(words) => print(&format!("  [{words}]")),
            Happening::Speech { speaker, words, .. } => print(&format!("{speaker}: {words}")),
            Happening::Thought(words) => print(&format!("    ~ {words}")),
            Happening::Ending(title) => print(&format!("\nTHE END: {title}")),
            _ => Ok(()),
        })
    }

    fn take_turn(&mut self, choices: &[Choice]) -> Result<Turn, Failure> {
        print("")?;
        for (number, Choice { label, cost, .. }) in (1..).zip(choices) {
            print(&format!(
                "{number:>3}  {label}{}",
                if *cost == 0.0 { String::new() } else { format!(" ({:+})", -cost) }
            ))?;
        }
        let (is_asked, role) = (self.story.is_asked(&self.role)?, &self.role);
        loop {
            let Some(line) = read_line(&self.story.score().map_or("> ".to_owned(), |score| format!("{score} > ")))?
            else {
                return Ok(Turn::Left);
            };
            let (word, rest) = line.split_once(' ').unwrap_or((&line, ""));
            let chosen = word.parse::<usize>().ok().and_then(|number| choices.get(number.checked_sub(1)?));
            let taken = match (word.to_lowercase().as_str(), rest.trim(), chosen) {
                (_, "", Some(choice)) => self.story.choose(role, choice),
                ("" | "wait", "", _) if is_asked => Err(Error::Refused("this needs an answer".into())),
                ("" | "wait", "", _) => return Ok(Turn::Waited),
                ("quit" | "q", "", _) => return Ok(Turn::Quit),
                ("say", words, _) => self.story.say(role, words),
                ("feel", "nothing", _) => self.story.express(role, None),
                ("feel", emotion, _) => self.story.express(role, Some((&emotion.to_lowercase(), 0.8))),
                _ => {
                    print(HELP)?;
                    continue;
                }
            };
            match taken {
                Ok(()) => return Ok(Turn::Chose),
                Err(refusal) => print(&format!("Sorry: {refusal}."))?,
            }
        }
    }

    fn keep(&self) -> Result<(), Failure> {
        let write = |file: &mut File| Ok(file.write_all(&self.story.save())?);
        self.arguments.save.iter().try_for_each(|path| self.claim(path)?.fill(write))
    }

    fn claim<'p>(&self, path: &'p Path) -> Result<Output<'p>, Failure> {
        let Arguments { set, save, .. } = self.arguments;
        let story = save.as_deref().filter(|&save| !std::ptr::eq(save, path));
        Output::claim(path, &set.as_deref().into_iter().chain(story).collect::<Vec<_>>())
    }
}

fn heading(place: &str) -> String {
    format!("\n{}", place.to_uppercase())
}

/// None is the end of the input. A line that was not typed is shown as if it had been.
fn read_line(prompt: &str) -> Result<Option<String>, Failure> {
    let mut out = io::stdout();
    write!(out, "{prompt}").and_then(|()| out.flush()).map_err(|error| Failure::printing(error.into()))?;
    let line = terminal::read_line()?.map(|line| line.trim().to_owned());
    if !io::stdin().is_terminal() || line.is_none() {
        print(line.as_deref().unwrap_or_default())?;
    }
    Ok(line)
}
