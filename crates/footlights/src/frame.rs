//! The finished frame for a moment of a scene. The film, its numbered frames and a GIF all come from here.

use footlights_library::Library;
use footlights_page::{Fonts, Titles, fade, veil};
use footlights_world::{PlayedScene, Time};

use crate::crew::{Easel, Shoot};
use crate::{Production, Size};

/// A scene with all that is laid over its pictures.
pub(crate) struct Screening<'a> {
    pub shoot: Shoot<'a>,
    scene: &'a PlayedScene,
    library: &'a Library,
    titles: Titles<'a>,
}

impl<'a> Screening<'a> {
    pub fn new(production: &'a Production, scene: &'a PlayedScene, fonts: &'a Fonts, size: Size) -> Self {
        let library = production.library();
        Self { shoot: Shoot::new(scene, library, size), scene, library, titles: Titles::new(scene, fonts) }
    }

    /// Leaves on `easel` what the audience sees at `time`, from the opening of the scene.
    pub fn draw(&self, easel: &mut Easel, time: Time) {
        easel.draw(&self.shoot.view_at(time));
        veil(&mut easel.image, self.scene, time, self.library);
        fade(&mut easel.image, time, self.scene.length);
        self.titles.draw(time, &mut easel.image, &mut easel.stickers);
    }
}
