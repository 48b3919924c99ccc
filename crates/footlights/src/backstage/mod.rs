//! The studio's way in to the inner crates. It is no part of the public interface, and may change in any release.

pub mod casting;
pub mod drama;
pub mod hand_over;
mod interjection;
mod moored;
mod reader;
mod reel;
mod screen;

use std::path::Path;
use std::sync::Arc;

use footlights_english::Understanding;
use footlights_motion::Stock;
use footlights_script::Script;
use footlights_world::PlayedScene;

pub use crate::crew::Easel;
pub use crate::fence::Fence;
use crate::play::Contents;
pub use crate::production::Calling;
pub use crate::soundtrack::live_voices::{LiveVoices, SoundPlan};
pub use crate::soundtrack::playback::{Listening, Playback};
use crate::{Error, Library, Play, Production, SetFile};
pub use drama::read_drama;
pub use interjection::{Addition, Interjection, restaged, so_far};
pub use moored::{Moored, moored_in};
pub use reader::Reader;
pub use reel::{Halo, Reel, Typesetter, picture_of};
pub use screen::{ASPECT, Cuts, Screen, Showing};

/// What a production is made of. Scenes are counted from 0.
pub trait Backstage {
    /// A performance that was saved or improvised has none.
    fn script(&self) -> Option<&Script>;
    fn understanding(&self) -> Option<&Understanding>;
    fn own_library(&self) -> &Library;
    fn entries(&self) -> &footlights_library::Library;
    fn pinned(&self) -> &footlights_casting::SetFile;
    /// Performs the scene, if that has not been done.
    fn played(&self, scene: usize) -> &PlayedScene;
    fn calling(&self, scene: usize) -> Option<Calling>;
    /// Has it use and add to a stock, which must be of its own library.
    fn draw_on(&mut self, stock: Arc<Stock>);
}

impl Backstage for Production {
    fn script(&self) -> Option<&Script> {
        if let Contents::Script(study) = &self.play.0 { Some(&study.script) } else { None }
    }

    fn understanding(&self) -> Option<&Understanding> {
        if let Contents::Script(study) = &self.play.0 { Some(&study.understanding) } else { None }
    }

    fn own_library(&self) -> &Library {
        &self.play.1
    }

    fn entries(&self) -> &footlights_library::Library {
        self.library()
    }

    fn pinned(&self) -> &footlights_casting::SetFile {
        &self.options.set_file.pins
    }

    fn played(&self, scene: usize) -> &PlayedScene {
        self.scene(scene)
    }

    fn calling(&self, scene: usize) -> Option<Calling> {
        if let Contents::Script(study) = &self.play.0 { Some(self.call(study, scene)) } else { None }
    }

    fn draw_on(&mut self, stock: Arc<Stock>) {
        self.stock = Some(stock);
    }
}

/// Reads a script as if from a file in `folder`.
pub fn read_play(bytes: &[u8], folder: &Path, library: &Library) -> Result<Play, Error> {
    Ok(Play::read_with(bytes, library)?.in_folder(Some(folder)))
}

/// Reads a set file as if from a file in `folder`.
pub fn read_set_file(text: &str, folder: &Path) -> Result<SetFile, Error> {
    SetFile::parse_in(folder, text)
}
