//! The binary, run as a user runs it, on tiny scripts at small sizes.

mod book;
mod camera;
mod comic;
mod crowds;
mod direct;
mod dramas;
mod exploring;
mod fountain;
mod hand_over;
mod hub;
mod library;
mod manual;
mod measures;
mod pictures;
mod pins;
mod prose;
mod refusals;
mod reports;
mod sound;
mod stored;
mod story;
mod takes;
mod voices;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

const PLAY: &str = "\
Title: The Key
Author: A. Writer

INT. STUDY - DAY

ADA
Where is the key?

Ada sits on the chair.

BEN
I have no idea.

INT. KITCHEN - NIGHT

BEN
Here it is.
";

/// A folder to work in, which starts with `play.fountain`; and another for the cache.
struct Desk(TempDir, TempDir);

struct Outcome {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap(), TempDir::new().unwrap());
        desk.write("play.fountain", PLAY);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn program(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env("NO_COLOR", "1");
        // No test is to reach the network, or the cache of whoever runs it.
        command.env("FOOTLIGHTS_CACHE", self.1.path()).env("HF_HUB_OFFLINE", "1");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn footlights(&self, arguments: &str) -> Command {
        self.program(env!("CARGO_BIN_EXE_footlights"), arguments)
    }

    fn attempt(&self, arguments: &str) -> Outcome {
        Outcome::from(self.footlights(arguments).output().unwrap())
    }

    /// Runs a command that must succeed, and gives its standard output.
    #[track_caller]
    fn run(&self, arguments: &str) -> String {
        let outcome = self.attempt(arguments);
        assert_eq!(outcome.status, Some(0), "{arguments}: {}", outcome.stderr);
        outcome.stdout
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.run(arguments)).unwrap()
    }
}

impl From<std::process::Output> for Outcome {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        Self { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

/// One field of each entry of a JSON list.
fn column(list: &serde_json::Value, field: &str) -> Vec<serde_json::Value> {
    list.as_array().unwrap().iter().map(|entry| entry[field].clone()).collect()
}
