//! What is on a page besides its panels: the margins, the title and the page's number.

use footlights_library::Colour;
use glam::Vec2;

use super::Edition;
use super::ink::{BLACK, Page, Stroke, Words, measure};
use crate::drawing::Rect;
use crate::fonts::{Face, Fonts};

const MARGIN: f32 = 32.0;
const FOOT: f32 = 42.0;
const TITLE: f32 = 44.0;
const AUTHOR: f32 = 11.0;
const TITLE_COLOUR: Colour = Colour::hex(0xe5402f);

impl Edition<'_> {
    /// What is within the margins.
    pub(super) fn body(&self) -> Rect {
        Rect { min: Vec2::splat(MARGIN), max: self.paper.size() - Vec2::new(MARGIN, FOOT) }
    }

    /// The height that the title takes from the first page.
    pub(super) fn title_height(&self) -> f32 {
        self.title.map_or(0.0, |_| TITLE + 4.0 + self.author.map_or(0.0, |_| AUTHOR + 5.0))
    }

    /// A page with its number, from 1.
    pub(super) fn page(&self, number: usize, fonts: &Fonts) -> Page {
        let mut page = Page { size: self.paper.size(), inks: Vec::new() };
        let foot = self.centred(&number.to_string(), self.body().max.y + 20.0, Face::Hand, 9.0, fonts);
        page.write(foot);
        page
    }

    pub(super) fn entitle(&self, page: &mut Page, fonts: &Fonts) {
        let Some(title) = self.title.map(str::to_uppercase) else { return };
        let face = if fonts.has_all(&title, Face::Display) { Face::Display } else { Face::BoldHand };
        let words = self.centred(&title, MARGIN + TITLE * 0.76, face, TITLE, fonts);
        page.write(Words { colour: TITLE_COLOUR, edge: Some(Stroke::new(words.size * 0.075, BLACK)), ..words });
        if let Some(author) = self.author {
            page.write(self.centred(
                &author.to_uppercase(),
                MARGIN + TITLE + AUTHOR - 1.0,
                Face::BoldHand,
                AUTHOR,
                fonts,
            ));
        }
    }

    /// Made smaller, if that is needed to keep it within the margins.
    fn centred(&self, text: &str, baseline: f32, face: Face, size: f32, fonts: &Fonts) -> Words {
        let (text, body) = (text.split_whitespace().collect::<Vec<_>>().join(" "), self.body());
        let length = measure(fonts, &text, face, 1.0);
        let size = size.min((body.size().x - 8.0) / length);
        Words::new(text, Vec2::new(body.centre().x - length * size / 2.0, baseline), face, size, BLACK)
    }
}
