//! The finished frame for a moment of a scene. The film, its numbered frames and a GIF all come from here.

use footlights_page::{Fonts, Titles, dim};
use footlights_world::{PlayedScene, Time};

use crate::crew::Easel;
use crate::fingerprint::Fingerprint;
use crate::footage::{Exposure, Footage};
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

    /// Leaves on `easel` what the audience sees.
    pub fn draw(&self, easel: &mut Easel, exposure: &Exposure) {
        self.footage.develop(easel, exposure);
        dim(&mut easel.image, self.footage.dip(exposure.time));
        self.titles.draw(exposure.time, &mut easel.image, &mut easel.stickers);
    }

    /// Of all that [`Self::draw`] goes by, but for the size of the easel. It is `None` where that cannot be told.
    pub fn fingerprint(&self, exposure: &Exposure) -> Option<u128> {
        let (mut print, time): (Fingerprint, Time) = (self.footage.fingerprint(exposure)?, exposure.time);
        print.describe((self.footage.dip(time), self.titles.recipe(time)));
        Some(print.finish())
    }
}
