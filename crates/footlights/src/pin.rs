//! Pins: a director's corrections, each tied to a line of the script by its words.

use footlights_casting::{Fix, LinePin, SetFileError, Setting, write_pin};
use footlights_english::Linguist;
use footlights_script::{Anchor, Concordance, Mooring, Span};
use footlights_world::{self as world, Bearing, Origin, Reference, same_name};

use crate::plate::Flaw;
use crate::play::{Contents, Study};
use crate::shot_pin::PinnedShot;
use crate::{Diagnostic, Error, Play, Production, SetFile, Severity};

/// A correction to someone's blocking, or to the camera, at one line. Lengths are in the set file's units.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Pin {
    /// The line of the script's file, from 1.
    pub line: usize,
    /// The words of the speech that the move starts on. By default it starts on the first word of the line.
    pub on: Option<String>,
    /// The name of a role. By default it is the speaker.
    pub who: Option<String>,
    /// Where they are to be.
    pub at: Option<[f32; 2]>,
    /// Or the part of the stage, such as `DL`.
    pub area: Option<String>,
    /// Points to pass on the way.
    pub via: Vec<[f32; 2]>,
    /// The way to face, in degrees.
    pub facing: Option<f32>,
    /// Or whom to face: a role, or `audience`.
    pub towards: Option<String>,
    /// Seconds to wait first.
    pub delay: Option<f32>,
    /// Seconds that the walk takes.
    pub seconds: Option<f32>,
    /// For how many more speeches no rule may move them, or a shot lasts.
    pub hold: Option<u32>,
    /// In place of a move, a shot as a screenplay would have it: `CLOSE ON the letter`.
    pub shot: Option<String>,
    /// Where the camera stands for that shot.
    pub from: Option<[f32; 2]>,
    /// How high it is there.
    pub height: Option<f32>,
}

/// One of a set file's pins, and where it is in the script as that now stands.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct PinnedLine {
    /// Whom it is for. It is empty for a shot.
    pub who: String,
    /// The shot that it asks for, if it is for the camera.
    pub shot: Option<String>,
    /// The words that it has kept.
    pub words: String,
    /// Its line in the set file, from 1.
    pub set_file_line: usize,
    /// Its line in the script. `None` if that is gone.
    pub script_line: Option<usize>,
}

impl SetFile {
    /// This set file with a pin added. One that is there already for the same words, and the same person or the camera,
    /// is changed instead. All else in its [text](Self::text) stays as it was written.
    ///
    /// ```
    /// use footlights::{Pin, Play, Production, ProductionOptions, SetFile};
    ///
    /// let play = Play::read(b"INT. STUDY - DAY\n\nADA\nAt last.\n")?;
    /// let mut pin = Pin::default();
    /// (pin.line, pin.at) = (4, Some([-1.5, 0.5]));
    ///
    /// let mut options = ProductionOptions::default();
    /// options.set_file = SetFile::parse("pace = 'fast'")?.with_pin(&play, &pin)?;
    /// assert_eq!(Production::new(play, options)?.pins()[0].who, "ADA");
    /// # Ok::<(), footlights::Error>(())
    /// ```
    pub fn with_pin(&self, play: &Play, pin: &Pin) -> Result<Self, Error> {
        let Contents::Script(study) = &play.0 else {
            return Err(Error::BadOption("a saved performance cannot be changed; pin its script instead".to_owned()));
        };
        let (concordance, line) = (Concordance::of(&study.script), pin.line);
        let anchor = concordance.anchor_at(u32::try_from(line).unwrap_or(0), pin.on.as_deref()).ok_or_else(|| {
            Error::BadOption(match &pin.on {
                Some(words) => format!("no speech or direction at line {line} has the words \"{words}\""),
                None => format!("there is no speech or direction at line {line}"),
            })
        })?;
        let who = if pin.shot.is_some() { pin.who.as_deref() } else { Some(study.mover(pin, &anchor)?) };
        if let Some((words, mooring)) = pin.shot.as_ref().zip(concordance.moor(&anchor)) {
            let shot = PinnedShot::read(words, mooring.scene, study, &Linguist::new(play.1.entries()), self);
            if let Some(Flaw { message, hint }) = shot.map_or_else(Some, PinnedShot::flaw) {
                return Err(Error::BadOption(format!("{message}: {hint}")));
            }
        }

        let place = |anchor: &Anchor| concordance.moor(anchor).map(|mooring| mooring.span);
        let is_theirs = |old: &LinePin| match old.as_move() {
            Some(old) => who.is_some_and(|who| same_name(&old.who, who)),
            None => pin.shot.is_some(),
        };
        let old = self.pins.line_pins.iter().rposition(|old| is_theirs(old) && place(&old.anchor) == place(&anchor));
        let text = write_pin(self.text(), old, &anchor, &pin.settings(who));
        let text =
            text.map_err(|it| Error::SetFile(Box::new(Diagnostic::in_set_file(it, self.text(), Severity::Error))))?;
        Self::parse_in(&self.folder, &text).map_err(|error| match error {
            Error::SetFile(it) => Error::BadOption(format!("{}: {}", it.message, it.hint.unwrap_or_default())),
            other => other,
        })
    }
}

impl Pin {
    fn settings(&self, who: Option<&str>) -> Vec<(&'static str, Setting)> {
        let settings = [
            ("who", who.map(|who| Setting::Name(who.to_owned()))),
            ("shot", self.shot.clone().map(Setting::Name)),
            ("from", self.from.map(Setting::Point)),
            ("height", self.height.map(Setting::Number)),
            ("at", self.at.map(Setting::Point).or(self.area.clone().map(Setting::Name))),
            ("via", (!self.via.is_empty()).then(|| Setting::Points(self.via.clone()))),
            ("facing", self.facing.map(Setting::Number).or(self.towards.clone().map(Setting::Name))),
            ("delay", self.delay.map(Setting::Number)),
            ("seconds", self.seconds.map(Setting::Number)),
            ("hold", self.hold.map(|speeches| Setting::Number(speeches as f32))),
        ];
        settings.into_iter().filter_map(|(key, setting)| Some((key, setting?))).collect()
    }
}

impl Study {
    /// The script's name for the role that a pin at `anchor` moves.
    fn mover(&self, pin: &Pin, anchor: &Anchor) -> Result<&str, Error> {
        let nobody = || Error::BadOption(format!("nobody speaks at line {}, so say whom the pin is for", pin.line));
        let role = |name: &String| self.role_called(name).ok_or_else(|| Error::NoSuchRole(name.clone()));
        let who = role(pin.who.as_ref().or(anchor.speaker.as_ref()).ok_or_else(nobody)?)?;
        pin.towards.iter().filter(|name| !same_name(name, "audience")).try_for_each(|name| role(name).map(drop))?;
        Ok(who)
    }

    fn role_called(&self, name: &str) -> Option<&str> {
        self.understanding.portraits.iter().map(|portrait| portrait.name.as_str()).find(|role| same_name(role, name))
    }
}

impl Production {
    /// Each pin of the set file, with the line that it has found. A saved performance has none.
    pub fn pins(&self) -> Vec<PinnedLine> {
        let Contents::Script(study) = &self.play.0 else { return Vec::new() };
        let pinned = |(pin, mooring): (&LinePin, Option<&Mooring>)| PinnedLine {
            who: pin.as_move().map(|pin| pin.who.clone()).unwrap_or_default(),
            shot: if let Fix::Shot { words, .. } = &pin.fix { Some(words.clone()) } else { None },
            words: pin.anchor.words.clone(),
            set_file_line: pin.line,
            script_line: mooring.map(|mooring| study.script.source.line_of(mooring.span.start) as usize),
        };
        self.moored(study).map(pinned).collect()
    }

    /// The pins that are in one of the play's scenes, with the script's own names for its people.
    pub(crate) fn pins_in(&self, study: &Study, scene: usize) -> Vec<(Origin, world::Pin)> {
        let pins = self.moored(study).filter_map(|(pin, mooring)| {
            let pin = pin.as_move()?;
            let &Mooring { line: id, span, letters, .. } = mooring.filter(|mooring| mooring.scene == scene)?;
            let mut pin = world::Pin { who: study.role_called(&pin.who)?.to_owned(), letters, ..pin.clone() };
            if let Some(Bearing::Towards(Reference::Person(name))) = &mut pin.facing {
                *name = study.role_called(name).unwrap_or(name).to_owned();
            }
            Some((Origin { id, line: study.script.source.line_of(span.start), span }, pin))
        });
        let mut pins: Vec<_> = pins.collect();
        pins.sort_by_key(|(origin, _)| origin.span);
        pins
    }

    /// What there is to tell of the pins that have no line, or more than one, or nobody to move.
    pub(crate) fn loose_pins(&self, study: &Study) -> Vec<SetFileError> {
        let number = |span: &Span| study.script.source.line_of(span.start).to_string();
        let remark = |(pin, mooring): (&LinePin, Option<&Mooring>)| {
            let who = pin.as_move().map_or("the camera", |pin| &pin.who);
            let is_in = |scene: usize| {
                study.understanding.scenes[scene].brief.company.iter().any(|it| same_name(&it.name, who))
            };
            let (message, hint) = match mooring {
                None => (
                    format!("the line of this pin for {who} is no longer in the script, so it has no effect"),
                    "change `words` to those of another line, or remove the pin",
                ),
                Some(Mooring { span, rivals, .. }) if !rivals.is_empty() => {
                    let rivals = rivals.iter().take(5).map(number).collect::<Vec<_>>().join(", ");
                    let message = format!("this pin is put at line {}, but fits as well at {rivals}", number(span));
                    (message, "add `occurrence = 2` for the second, or give more `words`")
                }
                Some(Mooring { scene, span, .. })
                    if pin.as_move().is_some() && study.role_called(who).is_some() && !is_in(*scene) =>
                {
                    (
                        format!("{who} is not in the scene at line {}, so this pin has no effect", number(span)),
                        "give them an entrance in the script",
                    )
                }
                Some(_) => return None,
            };
            Some(SetFileError { line: pin.line, message, hint: hint.to_owned() })
        };
        self.moored(study).filter_map(remark).collect()
    }

    pub(crate) fn moored(&self, study: &Study) -> impl Iterator<Item = (&LinePin, Option<&Mooring>)> {
        let pins = &self.options.set_file.pins.line_pins;
        let moorings = self.moorings.get_or_init(|| {
            let concordance = (!pins.is_empty()).then(|| Concordance::of(&study.script));
            pins.iter().map(|pin| concordance.as_ref()?.moor(&pin.anchor)).collect()
        });
        pins.iter().zip(moorings.iter().map(Option::as_ref))
    }
}
