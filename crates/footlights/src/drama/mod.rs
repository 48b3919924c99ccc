//! Dramas, whose characters improvise.

mod folder;
mod story;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use footlights_casting::{self as casting, CharacterPin, SetFileError};
use footlights_mind::{self as mind, Direction, Gravity, MAIN_FILE, Mistake, Page};
use footlights_world::{Performance, PersonId, Portrait};

use crate::play::Contents;
use crate::shot_pin::style_of;
use crate::{Blocking, Diagnostic, Document, Error, Library, Play, ProductionOptions, SetFile, Severity, fence};
pub use story::{Choice, Control, Happening, News, Story};

/// A folder of characters, places, actions and goals, from which any number of stories can be improvised.
///
/// It is cheap to clone, and can be shared between threads.
///
/// ```
/// use footlights::{Drama, Production, ProductionOptions};
///
/// let drama = Drama::parse(Drama::STARTER)?;
/// let mut story = drama.begin(7);
/// std::thread::scope(|threads| drop(threads.spawn(|| story.play_out())));
/// assert!(story.ending().is_some());
///
/// let production = Production::new(story.to_play(), ProductionOptions::default())?;
/// assert!(production.length().as_secs() > 20);
/// # Ok::<(), footlights::Error>(())
/// ```
#[derive(Clone)]
pub struct Drama(Arc<Inner>);

struct Inner {
    mounted: Mounted,
    folder: PathBuf,
    style: Option<String>,
    /// What in the set file has no effect.
    misfits: Vec<Diagnostic>,
}

type Playable<'l> = mind::Drama<'l>;

self_cell::self_cell!(
    /// The drama, kept with the library whose words it is understood in.
    struct Mounted {
        owner: Library,
        #[not_covariant]
        dependent: Playable,
    }
);

/// The choices that a drama is mounted with.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct DramaOptions {
    /// The words, actions and things that it is understood and staged with.
    pub library: Library,
    /// In place of the folder's own `set.toml`.
    pub set_file: Option<SetFile>,
    /// How much is added to the directions.
    pub blocking: Blocking,
}

/// One of the ways in which a drama can end.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// Its name in the drama's files.
    pub name: String,
    /// What an audience is told.
    pub title: String,
}

impl Drama {
    /// The text of a small drama to start from.
    pub const STARTER: &str = include_str!("starter.toml");

    /// Reads a drama's folder, casts it and builds its sets.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with(folder, &DramaOptions::default())
    }

    /// Opens it as [`Drama::open`] does, with some choices made.
    pub fn open_with(folder: impl AsRef<Path>, options: &DramaOptions) -> Result<Self, Error> {
        let (folder, mut options) = (folder.as_ref(), options.clone());
        let (pages, own) = (folder::read(folder)?, folder.join(folder::SET_FILE));
        let in_own_set_file = |error| match error {
            Error::SetFile(mistake) => Error::Drama(vec![Diagnostic { file: Some(own.clone()), ..*mistake }]),
            Error::Unreadable(reason) => Error::Unreadable(format!("{}: {reason}", folder::SET_FILE)),
            other => other,
        };
        if options.set_file.is_some() || !own.is_file() {
            return Self::mount(pages, folder, &options, None);
        }
        options.set_file = Some(SetFile::open(&own).map_err(in_own_set_file)?);
        Self::mount(pages, folder, &options, Some(&own)).map_err(in_own_set_file)
    }

    /// Reads a drama that is all in one `drama.toml`.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::mount(
            vec![Page { name: MAIN_FILE.into(), text: text.into() }],
            Path::new(""),
            &DramaOptions::default(),
            None,
        )
    }

    /// The files that the drama in a folder is made of. If there is none, neither are there any.
    pub fn files_in(folder: impl AsRef<Path>) -> Vec<PathBuf> {
        let names = folder::read(folder.as_ref())
            .into_iter()
            .flat_map(|pages| pages.into_iter().map(|page| page.name).chain([folder::SET_FILE.to_owned()]));
        names.map(|name| folder.as_ref().join(name)).filter(|path| !fence::bars(path) && path.is_file()).collect()
    }

    /// `own` is the path of the set file, if that is the folder's own.
    pub(crate) fn mount(
        pages: Vec<Page>,
        folder: &Path,
        options: &DramaOptions,
        own: Option<&Path>,
    ) -> Result<Self, Error> {
        let set_file = options.set_file.clone().unwrap_or_default();
        let direction = Direction { set_file: set_file.pins.clone(), blocking: options.blocking.layer() };
        let style = style_of(
            &ProductionOptions { set_file: set_file.clone(), ..Default::default() },
            options.library.entries(),
        )?;
        let mounted = Mounted::try_new(options.library.clone(), |library| {
            mind::Drama::new(pages.clone(), &direction, library.entries())
        });
        let mounted = mounted.map_err(|mistakes| Error::Drama(diagnostics(&mistakes, &pages, folder)))?;
        let portrait = |name: &str| Portrait { name: name.to_owned(), ..Portrait::default() };
        let cast: Vec<_> = mounted.with_dependent(|_, drama| drama.roles().map(portrait).collect());
        let misfits = set_file.misfits(&cast, options.library.entries(), only_for_scripts(&set_file.pins));
        let misfits = misfits.map(|it| Diagnostic { file: own.map(Path::to_owned), ..it }).collect();
        Ok(Self(Arc::new(Inner { mounted, folder: folder.to_owned(), style, misfits })))
    }

    /// Its title, if it has one.
    pub fn title(&self) -> Option<String> {
        self.with(|drama| drama.title().map(str::to_owned))
    }

    /// The names of its roles.
    pub fn roles(&self) -> Vec<String> {
        self.with(|drama| drama.roles().map(str::to_owned).collect())
    }

    /// The name of the role that has this key, or this name in any case.
    pub fn role_called(&self, name: &str) -> Result<String, Error> {
        Ok(self.roles().swap_remove(self.role(name)?.0))
    }

    /// The role that its author means for a player.
    pub fn player(&self) -> String {
        self.with(|drama| drama.roles().nth(drama.player().0).unwrap_or_default().to_owned())
    }

    /// Its endings, in the order in which they were written.
    pub fn endings(&self) -> Vec<Ending> {
        self.with(|drama| {
            drama.endings().map(|(name, title)| Ending { name: name.into(), title: title.into() }).collect()
        })
    }

    /// What there is to tell its author, from reading it and from all the stories that have been played so far.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        [self.0.misfits.clone(), self.with(|drama| diagnostics(&drama.remarks(), drama.pages(), &self.0.folder))]
            .concat()
    }

    /// A story that is about to start. The same seed and the same inputs at the same times give the same story.
    pub fn begin(&self, seed: u64) -> Story {
        Story::new(self.clone(), self.with(|drama| mind::Story::new(drama, seed)))
    }

    /// Takes up a story where [`Story::save`] left it. The drama must not have been changed since.
    pub fn resume(&self, saved: &[u8]) -> Result<Story, Error> {
        let story = self.with(|drama| mind::Story::resume(saved, drama));
        Ok(Story::new(self.clone(), story.map_err(|error| Error::Unreadable(error.to_string()))?))
    }

    pub(crate) fn with<T>(&self, work: impl FnOnce(&mind::Drama) -> T) -> T {
        self.0.mounted.with_dependent(|_, drama| work(drama))
    }

    pub(crate) fn play_of(&self, story: mind::Story) -> Play {
        Play(Contents::Saved(Box::new(self.performance_of(story))), self.0.mounted.borrow_owner().clone())
    }

    pub(crate) fn performance_of(&self, story: mind::Story) -> Performance {
        let mut performance = self.with(|drama| story.into_performance(drama));
        performance.scenes.iter_mut().for_each(|scene| scene.style.clone_from(&self.0.style));
        performance
    }

    fn role(&self, name: &str) -> Result<PersonId, Error> {
        self.with(|drama| drama.role(name)).ok_or_else(|| Error::NoSuchRole(name.to_owned()))
    }
}

impl fmt::Debug for Drama {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Drama").field("title", &self.title()).field("roles", &self.roles()).finish_non_exhaustive()
    }
}

/// The pins that settle what, in a drama, the story does.
fn only_for_scripts(pins: &casting::SetFile) -> Vec<SetFileError> {
    let at_lines = pins.line_pins.iter().map(|pin| pin.line).chain(pins.recordings.iter().map(|pin| pin.line));
    let at_lines = at_lines.map(|line| SetFileError {
        line,
        message: "a drama has no line that is sure to be played, so this has no effect".into(),
        hint: "export one story with -o story.fountain, and pin that".into(),
    });
    let is_placed = |pin: &&CharacterPin| {
        let has_ties = !pin.close_to.is_empty() || !pin.distant_from.is_empty();
        pin.at.is_some() || pin.facing.is_some() || !pin.holding.is_empty() || has_ties
    };
    let placed = pins.characters.iter().filter(is_placed).map(|pin| SetFileError {
        line: pin.line,
        message: "in a drama, the set file does not say where people start, what they hold or whom they like".into(),
        hint: "use the role's `at` and `feeling`, and a thing's `holder`".into(),
    });
    at_lines.chain(placed).collect()
}

fn diagnostics(mistakes: &[Mistake], pages: &[Page], folder: &Path) -> Vec<Diagnostic> {
    let diagnostic = |mistake: &Mistake| {
        let Page { name, text } = &pages[mistake.page];
        Diagnostic {
            severity: match mistake.gravity {
                Gravity::Note => Severity::Note,
                Gravity::Warning => Severity::Warning,
                Gravity::Error => Severity::Error,
            },
            hint: mistake.hint.clone(),
            file: Some(folder.join(name)),
            ..Diagnostic::error_at(mistake.start..mistake.end, text, mistake.message.clone(), Document::Drama)
        }
    };
    mistakes.iter().map(diagnostic).collect()
}
