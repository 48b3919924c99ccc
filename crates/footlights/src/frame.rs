//! The finished frame for a moment of a scene. The film, its numbered frames and a GIF all come from here.

use footlights_page::{Fonts, Titles};
use footlights_world::{PlayedScene, Time};

use crate::crew::Easel;
use crate::footage::Footage;
use crate::{Production, Size};

/// A scene with all that is laid over its pictures.
pub(crate) struct Screening<'a> {
    pub footage: Footage<'a>,
    pub titles: Titles<'a>,
}

impl<'a> Screening<'a> {
    pub fn new(production: &'a Production, scene: &'a PlayedScene, fonts: &'a Fonts, size: Size) -> Self {
        Self { footage: Footage::new(production, scene, size), titles: Titles::new(scene, fonts) }
    }

    /// Leaves on `easel` what the audience sees at `time`, from the opening of the scene.
    pub fn draw(&self, easel: &mut Easel, time: Time) {
        self.footage.draw(easel, time);
        self.footage.dip(&mut easel.image, time);
        self.titles.draw(time, &mut easel.image, &mut easel.stickers);
    }
}
