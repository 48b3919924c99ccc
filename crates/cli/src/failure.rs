//! Why a command stopped, in the user's terms, and the exit status that goes with it.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use footlights::{Diagnostic, Error};

use crate::terminal;

const BAD_INPUT: u8 = 1;
const BAD_USAGE: u8 = 2;
const MOST_MISTAKES: usize = 50;

#[derive(Debug)]
pub enum Failure {
    Message {
        status: u8,
        message: String,
        hint: Option<String>,
    },
    /// A mistake at a place in a file.
    At(PathBuf, Box<Diagnostic>),
    /// Mistakes that each know their file.
    Mistakes(Vec<Diagnostic>),
    /// Whatever was reading the output has had enough, as `head` does. That is no fault.
    ClosedPipe,
}

impl Failure {
    pub fn input(message: String) -> Self {
        Self::Message { status: BAD_INPUT, message, hint: None }
    }

    pub fn usage(message: String) -> Self {
        Self::Message { status: BAD_USAGE, message, hint: None }
    }

    pub fn with_hint(mut self, advice: impl Into<String>) -> Self {
        if let Self::Message { hint, .. } = &mut self {
            *hint = Some(advice.into());
        }
        self
    }

    pub fn reading(path: &Path, error: Error) -> Self {
        let cannot = |reason: &str| Self::input(format!("cannot read {}: {reason}", path.display()));
        match error {
            Error::Io(error) if error.kind() == ErrorKind::NotFound => cannot("there is no such file"),
            Error::Io(error) => cannot(&reason(&error)),
            Error::Unreadable(reason) => cannot(&reason),
            Error::SetFile(mistake) | Error::Script(mistake) => Self::At(path.to_owned(), mistake),
            Error::Library { file, mistake, .. } => Self::At(file, mistake),
            Error::Drama(mistakes) => Self::Mistakes(mistakes),
            other => other.into(),
        }
    }

    pub fn writing(path: &Path, error: impl Into<Error>) -> Self {
        let cannot = |reason: &str| Self::input(format!("cannot write {}: {reason}", path.display()));
        match error.into() {
            Error::Io(error) if error.kind() == ErrorKind::NotFound => cannot("its folder does not exist"),
            Error::Io(error) => cannot(&reason(&error)),
            other => other.into(),
        }
    }

    pub fn printing(error: Error) -> Self {
        match error {
            Error::Io(error) if error.kind() == ErrorKind::BrokenPipe => Self::ClosedPipe,
            other => Self::writing(Path::new("to standard output"), other),
        }
    }

    /// For a dialogue, which goes on after it.
    pub fn in_one_line(&self) -> String {
        match self {
            Self::Message { message, hint: Some(hint), .. } => format!("{message}; {hint}"),
            Self::Message { message, .. } => message.clone(),
            Self::At(path, mistake) => format!("{}, {mistake}", path.display()),
            Self::Mistakes(mistakes) => Error::Drama(mistakes.iter().take(1).cloned().collect()).to_string(),
            Self::ClosedPipe => "the output was closed".to_owned(),
        }
    }

    pub fn report(self) -> ExitCode {
        match self {
            Self::Message { status, message, hint } => {
                terminal::error(&message, hint.as_deref());
                status.into()
            }
            Self::At(path, mistake) => {
                terminal::point(&mistake, &path);
                BAD_INPUT.into()
            }
            Self::Mistakes(mistakes) => {
                terminal::each(mistakes.iter().take(MOST_MISTAKES), Path::new(""), None);
                let shown = if mistakes.len() > MOST_MISTAKES {
                    format!("; the first {MOST_MISTAKES} are shown")
                } else {
                    String::new()
                };
                terminal::insist(&format!(
                    "The drama cannot be played: it has {}{shown}.",
                    terminal::count(mistakes.len(), "error")
                ));
                BAD_INPUT.into()
            }
            Self::ClosedPipe => ExitCode::SUCCESS,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        match error {
            Error::BadOption(_) => Self::usage(message),
            Error::TooMuch(_) => Self::input(message).with_hint("take a part of it, with --scene or --from and --to"),
            Error::NoSuchScene { .. } => Self::input(message).with_hint("`footlights read` lists the scenes"),
            Error::NoSuchRole(_) => Self::input(message).with_hint("`footlights read` lists the cast"),
            Error::NotImprovised => Self::input(message).with_hint(
                "give a drama's folder, or a performance saved from one; for a script, try `footlights steps`",
            ),
            _ => Self::input(message),
        }
    }
}

fn reason(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::IsADirectory => "it is a folder".into(),
        ErrorKind::NotADirectory => "part of its path is a file, not a folder".into(),
        ErrorKind::PermissionDenied => "permission is denied".into(),
        ErrorKind::ReadOnlyFilesystem => "the disk is read-only".into(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "the disk is full".into(),
        ErrorKind::FileTooLarge => "it would be larger than a file may be here".into(),
        _ => error.to_string(),
    }
}
