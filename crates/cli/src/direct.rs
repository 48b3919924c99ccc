//! `footlights direct`: the lines of a dialogue come in, and its pictures and script go out.

use std::env;
use std::fs;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use footlights::{Dialogue, FilmOptions, Reply, Size};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::arguments::ProductionChoices;
use crate::failure::Failure;
use crate::output::Output;
use crate::terminal::print;
use crate::voices::SoundChoices;
use crate::{commands, library, terminal};

struct Rehearsal<'a> {
    dialogue: Dialogue,
    inputs: Vec<&'a Path>,
    /// The script as it was last saved, or opened.
    saved: Option<String>,
    /// Where `render` and `save` write when they are given no name.
    picture_file: Option<PathBuf>,
    script_file: Option<PathBuf>,
}

pub fn run(script: Option<&Path>, choices: &ProductionChoices) -> Result<(), Failure> {
    let dialogue = match script {
        Some(script) => Dialogue::new(Some(commands::open(script, choices)?), commands::options(choices)?),
        None => Dialogue::blank(&library::open(choices.library.as_deref())?, commands::options(choices)?),
    }?;
    let (saved, inputs) = (dialogue.script(), script.into_iter().chain(choices.set.as_deref()).collect());
    let mut rehearsal = Rehearsal { dialogue, inputs, saved, picture_file: None, script_file: None };
    if io::stdin().is_terminal() { rehearsal.at_a_terminal() } else { rehearsal.through_a_pipe() }
}

impl Rehearsal<'_> {
    fn through_a_pipe(&mut self) -> Result<(), Failure> {
        while let Some(line) = terminal::read_line()? {
            match self.reply(&line) {
                Some(reply) => print(&reply)?,
                None => return print("Goodbye."),
            }
        }
        Ok(())
    }

    fn at_a_terminal(&mut self) -> Result<(), Failure> {
        let unusable = |error: ReadlineError| Failure::input(format!("cannot read from the terminal: {error}"));
        let (mut editor, history) = (DefaultEditor::new().map_err(unusable)?, history_file());
        // History is a convenience, and the dialogue goes on without it.
        history.iter().for_each(|file| _ = editor.load_history(file));
        terminal::say("Say what is there or what happens, or ask about it. \"help\" lists the commands.");
        let mut is_warned = false;
        loop {
            let reply = match editor.readline("> ") {
                Ok(line) => {
                    _ = editor.add_history_entry(&line);
                    history.iter().for_each(|file| _ = editor.append_history(file));
                    self.reply(&line)
                }
                Err(ReadlineError::Interrupted) => continue,
                Err(ReadlineError::Eof) => None,
                Err(error) => return Err(unusable(error)),
            };
            match &reply {
                Some(reply) => print(reply)?,
                None if is_warned || self.saved == self.dialogue.script() => return Ok(()),
                None => print("The script is not saved. Say \"save\", or quit again to lose it.")?,
            }
            is_warned = reply.is_none();
        }
    }

    /// `None` ends the dialogue.
    fn reply(&mut self, line: &str) -> Option<String> {
        let outcome = match self.dialogue.say(line) {
            Reply::Words(words) => Ok(words),
            Reply::Render(name) => self.render(name),
            Reply::Save(name) => self.save(name),
            _ => return None,
        };
        Some(outcome.unwrap_or_else(|failure| format!("Sorry: {}.", failure.in_one_line())))
    }

    fn render(&mut self, name: Option<PathBuf>) -> Result<String, Failure> {
        let path = name.unwrap_or_else(|| self.picture_file.get_or_insert_with(|| unused_name("png")).clone());
        let (format, production) = (commands::format_of(&path, &["png", "mp4"])?, self.dialogue.production());
        let pictures = self.dialogue.production().pictures();
        let inputs: Vec<_> = self.inputs.iter().copied().chain(pictures.iter().map(AsRef::as_ref)).collect();
        Output::claim(&path, &inputs)?.fill(|file| {
            if format == "mp4" {
                let mut options = FilmOptions::default();
                SoundChoices::default().apply(production, &mut options)?;
                return production.film(&options, file, |_| ControlFlow::Continue(())).map(drop);
            }
            let last_moment = production.length().saturating_sub(Duration::from_millis(50));
            let still = production.still(last_moment, Size::default())?.whole_stage();
            Ok(file.write_all(&still.clean_picture().to_png())?)
        })?;
        Ok(format!("OK. I wrote {}.", path.display()))
    }

    fn save(&mut self, name: Option<PathBuf>) -> Result<String, Failure> {
        let script =
            self.dialogue.script().ok_or_else(|| Failure::input("a saved performance has no script".into()))?;
        let path = name.or_else(|| self.script_file.clone()).unwrap_or_else(|| unused_name("txt"));
        // "Save" is a word that might be typed by accident before anything.
        if path.exists() && self.script_file.as_ref() != Some(&path) {
            let refusal = Failure::input(format!("there is a file called {} already", path.display()));
            return Err(refusal.with_hint("give the script another name"));
        }
        Output::claim(&path, &self.inputs)?.fill(|file| Ok(file.write_all(script.as_bytes())?))?;
        let reply = format!("OK. I wrote {}.", path.display());
        (self.saved, self.script_file) = (Some(script), Some(path));
        Ok(reply)
    }
}

/// The first of `scene.png`, `scene-2.png` and so on that would replace nothing.
fn unused_name(extension: &str) -> PathBuf {
    let numbered = (2..).map(|number: u64| format!("scene-{number}.{extension}"));
    let mut names = [format!("scene.{extension}")].into_iter().chain(numbered).map(PathBuf::from);
    names.find(|name| !name.exists()).unwrap_or_default()
}

fn history_file() -> Option<PathBuf> {
    let state = ["XDG_STATE_HOME", "LOCALAPPDATA"].into_iter().filter_map(env::var_os).find(|path| !path.is_empty());
    let folder = state.map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".local/state")))?.join("footlights");
    fs::create_dir_all(&folder).ok().map(|()| folder.join("history"))
}
