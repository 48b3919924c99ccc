//! Single frames.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use footlights_camera::house_view;
use footlights_export as export;
use footlights_library::Library;
use footlights_mesh::{Image, Lens};
use footlights_page::{TitleCard, Titles, veil};
use footlights_world::{PlayedScene, Time};

use crate::crew::Easel;
use crate::footage::Footage;
use crate::production::time;
use crate::programme::Item;
use crate::{Error, Production, fonts};

/// The width and height of a picture in pixels. It is written as `1280x720`, which is the default.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Size {
    width: u32,
    height: u32,
}

impl Size {
    const SHORTEST: u32 = 16;
    const LARGEST: (u32, u32) = (7680, 4320);

    /// From 16 by 16 up to 7680 by 4320, either way up.
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        let (shortest, (long, short)) = (Self::SHORTEST, Self::LARGEST);
        if width.max(height) > long || !(shortest..=short).contains(&width.min(height)) {
            return Err(Error::BadOption(format!("a picture may be from {shortest}x{shortest} to {long}x{short}")));
        }
        Ok(Self { width, height })
    }

    /// In pixels.
    pub fn width(self) -> u32 {
        self.width
    }

    /// In pixels.
    pub fn height(self) -> u32 {
        self.height
    }

    pub(crate) const DRAFT: Self = Self { width: 640, height: 360 };
    pub(crate) const THUMBNAIL: Self = Self { width: 480, height: 270 };

    /// For the panel of a comic, which may be smaller or narrower than a picture by itself.
    pub(crate) fn of_panel(pixels: glam::Vec2) -> Self {
        Self { width: pixels.x.max(1.0) as u32, height: pixels.y.max(1.0) as u32 }
    }

    pub(crate) fn pixels(self) -> (usize, usize) {
        (self.width as usize, self.height as usize)
    }

    pub(crate) fn aspect(self) -> f32 {
        self.width as f32 / self.height as f32
    }
}

impl Default for Size {
    fn default() -> Self {
        Self { width: 1280, height: 720 }
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let sides =
            text.split_once(['x', 'X', '×']).and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
        let (width, height) =
            sides.ok_or_else(|| Error::BadOption("write a width and a height, such as 1280x720".into()))?;
        Self::new(width, height)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}x{}", self.width, self.height)
    }
}

/// A finished picture.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture(pub(crate) Image);

impl Picture {
    /// In pixels.
    pub fn width(&self) -> u32 {
        self.0.width as u32
    }

    /// In pixels.
    pub fn height(&self) -> u32 {
        self.0.height as u32
    }

    /// Red, green, blue and alpha in sRGB, row by row from the top.
    pub fn rgba(&self) -> &[u8] {
        self.0.pixels.as_flattened()
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        export::png(&self.0)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Picture({}x{})", self.width(), self.height())
    }
}

/// One moment of a production, posed and framed.
pub struct Still<'a> {
    scene: &'a PlayedScene,
    library: &'a Library,
    /// From the opening of the scene.
    time: Time,
    size: Size,
    footage: Footage<'a>,
    /// In place of that of the shot.
    lens: Option<Lens>,
    /// What is shown instead of the scene, which is then the nearest to it.
    card: Option<TitleCard>,
}

impl Production {
    /// The moment `at`, as a film of `size` frames it. No scene after it is performed.
    pub fn still(&self, at: Duration, size: Size) -> Result<Still<'_>, Error> {
        let Some((opens, item)) = self.programme().find(|(opens, item)| time(at) < *opens + item.length()) else {
            return Err(Error::PastTheEnd { asked: at, length: self.length() });
        };
        let (scene, time, card) = match item {
            Item::Scene(scene) => (scene, time(at) - opens, None),
            Item::Card(card) => {
                let next = self.running_order().find(|&(later, _)| later > opens).map(|(_, scene)| (scene, Time::ZERO));
                let last = || self.scene(self.scenes.end - 1);
                let (scene, time) = next.unwrap_or_else(|| (last(), last().length));
                (scene, time, Some(card))
            }
        };
        Ok(Still {
            scene,
            library: self.library(),
            time,
            size,
            footage: Footage::new(self, scene, size),
            lens: None,
            card,
        })
    }
}

impl Still<'_> {
    /// The same moment with the whole stage in view, as an audience would see it.
    pub fn whole_stage(mut self) -> Self {
        self.lens = Some(house_view(self.scene, self.library, self.size.aspect()));
        self
    }

    /// The frame with its subtitles and captions, but without the dip to black between scenes.
    pub fn picture(&self) -> Picture {
        if let Some(card) = &self.card {
            return Picture(card.picture(self.size.pixels(), &fonts::for_card(card)));
        }
        let mut easel = self.drawn();
        let fonts = fonts::for_scenes(None, &[(Time::ZERO, self.scene)]);
        Titles::new(self.scene, &fonts).draw(self.time, &mut easel.image, &mut easel.stickers);
        Picture(easel.image)
    }

    /// The frame with no words on it.
    pub fn clean_picture(&self) -> Picture {
        Picture(self.drawn().image)
    }

    fn drawn(&self) -> Easel {
        let mut easel = Easel::new(self.size);
        if let Some(lens) = self.lens {
            easel.draw(&self.footage.shoot.view_through(lens, self.time));
            veil(&mut easel.image, self.scene, self.time, self.library);
        } else {
            self.footage.draw(&mut easel, self.time);
        }
        easel
    }

    /// The bytes of a binary glTF file of the posed triangles and the camera, in metres with Y up.
    pub fn to_glb(&self) -> Vec<u8> {
        let lens = self.lens.unwrap_or_else(|| self.footage.shoot.shot_at(self.time).lens(self.time));
        export::glb(&self.footage.shoot.model_at(&lens, self.time), &lens, self.size.aspect())
    }
}

impl fmt::Debug for Still<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Still").field("scene", &self.scene.number).field("size", &self.size).finish_non_exhaustive()
    }
}
