//! Which of a set file's entries hold in a scene.

use footlights_library::Library;
use footlights_world::same_name;

use super::locale;
use crate::set_file::excerpt;
use crate::{ScenePin, SetFile, SetFileError, ThingPin};

/// The set file as it is for the scene with this heading, and apart from that the entries which only move something.
pub fn for_scene(set_file: &SetFile, heading: &str, library: &Library) -> (SetFile, Vec<ThingPin>) {
    let (mut own, mut moves) = (set_file.clone(), Vec::new());
    let holds = |scene: &Option<ScenePin>| scene.as_ref().is_none_or(|scene| scene.covers(heading, library));
    // Props come last, so that they are put on the furniture where that ends up.
    for pins in [&mut own.entrances, &mut own.marks, &mut own.props] {
        pins.retain(|pin| holds(&pin.scene));
        moves.extend(pins.extract_if(.., |pin| pin.from.is_some()));
        prefer_local(pins, |pin| (&pin.name, pin.scene.is_some()));
    }
    own.regions.retain(|pin| holds(&pin.scene));
    prefer_local(&mut own.regions, |pin| (&pin.mark.name, pin.scene.is_some()));
    (own, moves)
}

/// An entry for the scene takes the place of one of the same name for the whole play.
fn prefer_local<T>(pins: &mut Vec<T>, name_and_is_local: impl Fn(&T) -> (&String, bool)) {
    let local: Vec<_> = pins.iter().map(&name_and_is_local).filter(|it| it.1).map(|it| it.0.clone()).collect();
    pins.retain(|pin| {
        let (name, is_local) = name_and_is_local(pin);
        is_local || !local.iter().any(|local| same_name(local, name))
    });
}

impl ScenePin {
    pub fn covers(&self, heading: &str, library: &Library) -> bool {
        locale::is_same_place(&self.heading, heading, library)
    }
}

impl SetFile {
    /// What there is to tell of the entries that are for none of the scenes with these headings.
    pub fn homeless(&self, headings: &[&str], library: &Library) -> Vec<SetFileError> {
        let things = self.props.iter().chain(&self.marks).chain(&self.entrances).map(|pin| &pin.scene);
        let scenes = things.chain(self.regions.iter().map(|pin| &pin.scene)).flatten();
        let remark = |scene: &ScenePin| SetFileError {
            line: scene.line,
            message: format!("no scene is headed \"{}\", so this entry has no effect", excerpt(&scene.heading)),
            hint: "give the heading as the script has it now, or leave `scene` out".to_owned(),
        };
        scenes.filter(|scene| !headings.iter().any(|heading| scene.covers(heading, library))).map(remark).collect()
    }
}
