//! Directing by conversation. Each statement joins a script, which is then read and played again.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use footlights_english::CameraReport;
use footlights_english::dialogue::{Command, Doubt, Prompter, Recollection, Utterance};
use footlights_world::PlayedScene;

use crate::draft::{Addition, Draft};
use crate::play::Contents;
use crate::{Document, Error, Library, Play, Production, ProductionOptions, Severity};

/// In bytes.
const LONGEST_LINE: usize = 4000;
const HELP: &str = "Say what is there (There is a red chair by the table.), what happens (Ada sits on it.), \
    an order (Ben, open the door.), a line (Ada: Come in.), a shot (Close on Ada.) \
    or a question (Where is Ben? What is Ada holding?). \
    Groups get names (Some boys are dancing. Group1 sits down. Who is in Group1?). \
    The commands are new scene, undo, redo, recount, describe, render [FILE], save [FILE] and quit.";

/// A scene that is built a sentence at a time, and can be asked about as it stands.
///
/// ```
/// use footlights::{Dialogue, ProductionOptions, Reply};
///
/// let mut dialogue = Dialogue::new(None, ProductionOptions::default())?;
/// dialogue.say("Ada sits on the sofa.");
/// assert_eq!(dialogue.say("Who is on the sofa?"), Reply::Words("Ada.".into()));
/// # Ok::<(), footlights::Error>(())
/// ```
pub struct Dialogue {
    /// A saved performance has none, and so cannot be changed.
    draft: Option<Draft>,
    /// Of the one scene that is being directed.
    production: Production,
    recollection: Recollection,
    /// As it was before each addition, for undoing them.
    earlier: Vec<Recollection>,
    undone: Vec<Addition>,
    /// What has just been asked of the writer.
    doubt: Option<Doubt>,
}

/// What a [`Dialogue`] makes of a line. It touches no files, so it hands those jobs back.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// One line of English, whose wording may change.
    Words(String),
    /// The writer wants to see [`Dialogue::production`], in the file named if one is.
    Render(Option<PathBuf>),
    /// The writer wants to keep [`Dialogue::script`], in the file named if one is.
    Save(Option<PathBuf>),
    /// The writer has finished.
    Quit,
}

impl Dialogue {
    /// Starts from an empty stage, or from the end of the play's last scene or of the one that `options` name.
    pub fn new(play: Option<Play>, options: ProductionOptions) -> Result<Self, Error> {
        match play {
            Some(play) => Self::start(play, false, options),
            None => Self::blank(&Library::default(), options),
        }
    }

    /// Starts from an empty stage, with the words and things of `library`.
    pub fn blank(library: &Library, options: ProductionOptions) -> Result<Self, Error> {
        Self::start(
            Play::read_with(Draft::blank().text().as_bytes(), library)?.in_folder(Some(Path::new(""))),
            true,
            options,
        )
    }

    fn start(play: Play, is_blank: bool, mut options: ProductionOptions) -> Result<Self, Error> {
        options.scene = options.scene.or(play.scene_numbers().last().copied());
        let mut production = Production::new(play, options)?;
        let draft = match &production.play.0 {
            Contents::Script(_) if is_blank => Some(Draft::blank()),
            Contents::Script(study) => Some(Draft::after(&study.script, production.scenes.end)),
            Contents::Saved(_) => None,
        };
        if let Some(draft) = &draft {
            production = produce(draft, &production)?;
        }
        let (recollection, earlier, undone, doubt) = Default::default();
        Ok(Self { draft, production, recollection, earlier, undone, doubt })
    }

    /// Takes a statement, an order to an actor, a line to be spoken, a question or a command.
    pub fn say(&mut self, line: &str) -> Reply {
        if line.len() > LONGEST_LINE {
            return Reply::Words(format!("That is too long: a line may have up to {LONGEST_LINE} bytes."));
        }
        let printable = |text: &str| text.replace(|letter: char| letter.is_control() || letter == '\u{feff}', " ");
        match self.hear(&printable(line).split_whitespace().collect::<Vec<_>>().join(" ")) {
            Reply::Words(words) => Reply::Words(printable(&words)),
            other => other,
        }
    }

    /// The scene that is being directed, as it stands.
    pub fn production(&self) -> &Production {
        &self.production
    }

    /// The whole script, with all that has been said. A saved performance has none.
    pub fn script(&self) -> Option<String> {
        self.draft.as_ref().map(Draft::text)
    }

    fn hear(&mut self, line: &str) -> Reply {
        if line.is_empty() {
            return Reply::Words(String::new());
        }
        let library = self.production.play.1.clone();
        let prompter = Prompter::new(scene_of(&self.production), library.entries());
        let settled = self.doubt.take().and_then(|doubt| prompter.settle(&doubt, line));
        let line = settled.as_deref().unwrap_or(line);
        let file =
            |name: String| Some(name.trim_start_matches("as ").trim_matches('"').into()).filter(|_| !name.is_empty());
        let outcome = match prompter.hear(line, &self.recollection) {
            Utterance::Question => prompter.answer(line, &mut self.recollection),
            Utterance::Statement(statement) => match prompter.doubt(&statement, &self.recollection) {
                Some(doubt) => Err(doubt),
                None => Ok(self.add(Addition::Direction(statement))),
            },
            Utterance::Line { speaker, words } => Ok(self.add(Addition::Line { speaker, words })),
            Utterance::Command(command, rest) => match command {
                Command::NewScene => Ok(self.add(Addition::Scene(rest))),
                Command::Undo => Ok(self.undo()),
                Command::Redo => Ok(self.redo()),
                Command::Recount => Ok(prompter.recount()),
                Command::Describe if rest.is_empty() || rest.ends_with("scene") => Ok(prompter.describe()),
                Command::Describe => prompter.answer(&format!("What is {rest}?"), &mut self.recollection),
                Command::Render => return Reply::Render(file(rest)),
                Command::Save => return Reply::Save(file(rest)),
                Command::Help => Ok(HELP.to_owned()),
                Command::Quit => return Reply::Quit,
            },
        };
        Reply::Words(outcome.unwrap_or_else(|doubt| self.doubt.insert(doubt).question.clone()))
    }

    fn add(&mut self, addition: Addition) -> String {
        let reply = self.try_adding(addition).inspect(|_| self.undone.clear());
        reply.unwrap_or_else(|refusal| refusal)
    }

    /// Says what was assumed, or else why nothing was changed.
    fn try_adding(&mut self, addition: Addition) -> Result<String, String> {
        let mut draft = self.draft.clone().ok_or("A saved performance cannot be changed; give its script instead.")?;
        let count = draft.additions.len();
        draft.additions.push(addition.clone());
        let production = produce(&draft, &self.production);
        let production = production.map_err(|error| format!("I can't add that to the script: {error}."))?;
        let lines = draft.line_after(count) + 1..=draft.line_after(count + 1);

        let (after, mut recollection) = ((&production, production.scenes.start), self.recollection.clone());
        let reply = review(&addition, lines, after, scene_of(&self.production), &mut recollection)?;
        self.earlier.push(std::mem::replace(&mut self.recollection, recollection));
        (self.draft, self.production) = (Some(draft), production);
        Ok(reply)
    }

    fn undo(&mut self) -> String {
        let mut draft = self.draft.clone().unwrap_or_else(Draft::blank);
        let Some((last, Ok(production))) = draft.additions.pop().map(|last| (last, produce(&draft, &self.production)))
        else {
            return "There is nothing to undo.".to_owned();
        };
        let reply = match &last {
            Addition::Direction(words) | Addition::Line { words, .. } => format!("OK. I took back \"{words}\""),
            Addition::Scene(_) => format!("OK. We are back in scene {}.", draft.scene()),
        };
        (self.draft, self.production, self.recollection) =
            (Some(draft), production, self.earlier.pop().unwrap_or_default());
        self.undone.push(last);
        reply
    }

    fn redo(&mut self) -> String {
        let Some(addition) = self.undone.pop() else { return "There is nothing to redo.".to_owned() };
        self.try_adding(addition).unwrap_or_else(|refusal| refusal)
    }
}

impl fmt::Debug for Dialogue {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Dialogue").field("production", &self.production).finish_non_exhaustive()
    }
}

/// Says what was assumed of an addition, which is on `lines` of one of a production's scenes, or why it will not do.
pub(crate) fn review(
    addition: &Addition,
    lines: RangeInclusive<u32>,
    (production, scene): (&Production, usize),
    before: &PlayedScene,
    recollection: &mut Recollection,
) -> Result<String, String> {
    let (Addition::Direction(words) | Addition::Line { speaker: words, .. }) = addition else {
        *recollection = Recollection::default();
        return Ok(format!("OK. This is scene {}.", production.scene(scene).number));
    };
    let prompter = Prompter::new(production.scene(scene), production.library());
    let mut troubles = production.diagnostics();
    troubles.retain(|trouble| trouble.document == Document::Script && lines.contains(&(trouble.line as u32)));
    troubles.sort_by_key(|trouble| trouble.severity != Severity::Warning);
    let trouble = troubles.first().map(|trouble| prompter.in_lower_case(&trouble.message));
    let camera = camera_work(production, scene, &lines);
    let unknown = prompter.unknown_word(words).filter(|_| camera.is_none());
    if is_unread(production, scene, *lines.end()) {
        let reason = unknown.or(trouble.map(|trouble| format!("I don't understand: {trouble}")));
        return Err(format!("{}. Nothing was changed.", reason.as_deref().unwrap_or("I don't understand")));
    }
    let mut reply = vec!["OK.".to_owned()];
    reply.extend(camera.filter(|_| trouble.is_none()).map(|told| prompter.in_lower_case(&told)));
    reply.extend(prompter.assumptions(words, lines, before, recollection));
    reply.extend(unknown.or(trouble).map(|trouble| format!("But {trouble}.")));
    Ok(reply.join(" "))
}

/// The production of `draft` that is made as `like` was.
fn produce(draft: &Draft, like: &Production) -> Result<Production, Error> {
    let options = ProductionOptions { scene: Some(draft.scene()), ..like.options.clone() };
    Production::new(Play::read_with(draft.text().as_bytes(), &like.play.1)?.in_folder(like.play.folder()), options)
}

fn scene_of(production: &Production) -> &PlayedScene {
    production.scene(production.scenes.start)
}

/// A sentence for what some lines ask of the camera, if they ask anything.
fn camera_work(production: &Production, scene: usize, lines: &RangeInclusive<u32>) -> Option<String> {
    let Contents::Script(study) = &production.play.0 else { return None };
    let cues = study.understanding.scenes[scene].camera.iter();
    let told: Vec<_> =
        cues.filter(|cue| lines.contains(&cue.origin.line)).map(|cue| CameraReport::of(cue).to_string()).collect();
    (!told.is_empty()).then(|| format!("Camera: {}.", told.join("; ")))
}

/// Whether the direction on a line asks for nothing, and is for the most part not understood.
fn is_unread(production: &Production, scene: usize, line: u32) -> bool {
    let Contents::Script(study) = &production.play.0 else { return false };
    study.understanding.scenes[scene].directions.iter().any(|direction| {
        let unread: usize = direction.unread.iter().map(String::len).sum();
        direction.line == line
            && direction.actions.is_empty()
            && direction.camera.is_empty()
            && unread * 2 > direction.text.len()
    })
}
