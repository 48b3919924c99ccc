//! Pins for the camera, and the style that it is to film in.

use std::path::PathBuf;

use footlights_casting::{Fix, LinePin, SetFileError};
use footlights_english::Linguist;
use footlights_library::Library;
use footlights_script::Mooring;
use footlights_world::{CameraCue, CameraOrder, Framing, Mention, Origin, Pinning, same_name};

use crate::plate::{self, Flaw};
use crate::play::Study;
use crate::{Diagnostic, Error, Production, ProductionOptions, SetFile, Severity};

/// What the words of a pin come to in the scene that it is in.
pub(crate) struct PinnedShot {
    framing: Framing,
    /// Those that it names, which the scene may not have.
    things: Vec<Mention>,
    /// Why the picture that it names cannot be shown.
    flaw: Option<Flaw>,
}

impl PinnedShot {
    pub fn read(
        words: &str,
        scene: usize,
        study: &Study,
        linguist: &Linguist,
        set_file: &SetFile,
    ) -> Result<Self, Flaw> {
        let company = &study.understanding.scenes[scene].brief.company;
        let (mut framing, things) =
            linguist.read_shot(words, &study.script, scene, company).map_err(|reason| Flaw {
                message: format!("cannot take the shot \"{}\": {reason}", words.escape_debug()),
                hint: "write it as a screenplay would, such as \"CLOSE ON the letter\" or \"WIDE\"",
            })?;
        let found = framing.picture.as_ref().map(|name| plate::find(name, &set_file.folder));
        let flaw = found.and_then(|found| found.map(|path| framing.picture = Some(path)).err());
        Ok(Self { framing, things, flaw })
    }

    pub fn flaw(self) -> Option<Flaw> {
        self.flaw
    }
}

impl Production {
    /// The shots that are pinned in one of the play's scenes, in order. What they are of is added to its `things`.
    pub(crate) fn shots_pinned_in(&self, study: &Study, scene: usize, things: &mut Vec<Mention>) -> Vec<CameraCue> {
        let mut cues = Vec::new();
        for (pin, mooring, shot) in self.pinned_shots(study).filter(|(_, mooring, _)| mooring.scene == scene) {
            let (Ok(PinnedShot { framing, things: named, flaw: None }), &Fix::Shot { hold, eye, .. }) =
                (shot, &pin.fix)
            else {
                continue;
            };
            for thing in named {
                let is_there = things.iter().any(|known| known.description.noun == thing.description.noun);
                things.extend((!is_there).then(|| thing.clone()));
            }
            let &Mooring { line: id, span, letters, .. } = mooring;
            let framing = Framing { pinned: Some(Pinning { letters, hold }), eye, ..framing.clone() };
            let origin = Origin { id, line: study.script.source.line_of(span.start), span };
            cues.push(CameraCue { order: CameraOrder::Shot(Box::new(framing)), origin });
        }
        cues.sort_by_key(|cue| cue.origin.span);
        cues
    }

    /// What there is to tell of the pinned shots that cannot be taken.
    pub(crate) fn untaken_shots(&self, study: &Study) -> Vec<SetFileError> {
        let remarks = self.pinned_shots(study).filter_map(|(pin, _, shot)| {
            let Flaw { message, hint } = shot.as_ref().map_or_else(Some, |shot| shot.flaw.as_ref())?.clone();
            let Fix::Shot { line, .. } = pin.fix else { return None };
            Some(SetFileError { line, message, hint: hint.to_owned() })
        });
        remarks.collect()
    }

    pub(crate) fn pinned_pictures(&self, study: &Study) -> Vec<PathBuf> {
        let shots = self.pinned_shots(study).filter_map(|(.., shot)| shot.as_ref().ok());
        let path = |shot: &PinnedShot| {
            let file = shot.framing.picture.as_ref()?;
            Some(self.options.set_file.folder.join(file))
        };
        shots.filter_map(path).collect()
    }

    /// Each pin for the camera that has found its line.
    fn pinned_shots(&self, study: &Study) -> impl Iterator<Item = (&LinePin, &Mooring, &Result<PinnedShot, Flaw>)> {
        let pins = || {
            self.moored(study).filter_map(|(pin, mooring)| match &pin.fix {
                Fix::Shot { words, .. } => Some((pin, mooring?, words)),
                Fix::Move(_) => None,
            })
        };
        let shots = self.shots.get_or_init(|| {
            let linguist = std::cell::LazyCell::new(|| Linguist::new(self.library()));
            let set_file = &self.options.set_file;
            pins()
                .map(|(_, mooring, words)| PinnedShot::read(words, mooring.scene, study, &linguist, set_file))
                .collect()
        });
        pins().zip(shots).map(|((pin, mooring, _), shot)| (pin, mooring, shot))
    }
}

/// The library's name for the style that `options` ask for, by themselves or else in their set file.
pub(crate) fn style_of(options: &ProductionOptions, library: &Library) -> Result<Option<String>, Error> {
    let pins = &options.set_file.pins;
    let Some(asked) = options.style.as_ref().or(pins.style.as_ref()) else { return Ok(None) };
    if let Some(style) = library.style.keys().find(|style| same_name(style, asked)) {
        return Ok(Some(style.clone()));
    }
    let message = format!("there is no style called \"{}\"", asked.escape_debug());
    let hint = format!("use one of {}", library.style.keys().map(String::as_str).collect::<Vec<_>>().join(", "));
    Err(match options.style {
        Some(_) => Error::BadOption(format!("{message}: {hint}")),
        None => {
            let mistake = SetFileError { line: pins.style_line, message, hint };
            Error::SetFile(Box::new(Diagnostic::in_set_file(mistake, options.set_file.text(), Severity::Error)))
        }
    })
}
