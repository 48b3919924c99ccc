//! The front of the book: the title page, the key, the cast and the running times.

use footlights_world::Time;
use glam::Vec2;

use super::charts::Charts;
use super::pages::Pages;
use super::{Press, clock};
use crate::drawing::{BLACK, DIM, Pen, Type};

impl<'a> Press<'a> {
    /// Ends on a right-hand page, so that each page of script has its notes facing it.
    pub(super) fn front(&self, charts: &Charts, length: Time) -> Pages<'a> {
        let mut pages = Pages::new(self.title(), self.edition.paper, self.fonts);
        self.title_page(&mut pages, charts.running_times.rows.len(), length);
        pages.turn("Key", "");
        self.key(&mut pages);
        pages.turn("Cast and scenes", "");
        pages.title("Cast", "The initials are those on the plans.");
        pages.table(&charts.cast, &[4.0, 16.0, 20.0, 5.0, 5.0]);
        pages
            .title("Running times", &format!("{} in all, with no time for scene changes or intervals.", clock(length)));
        pages.table(&charts.running_times, &[3.5, 29.0, 4.0, 5.0, 4.5, 4.0]);
        if !pages.is_right_hand() {
            pages.turn("Rehearsal notes", "");
        }
        pages
    }

    fn title_page(&self, pages: &mut Pages, scenes: usize, length: Time) {
        let body = pages.body();
        let mut y = body.min.y + body.size().y * 0.27;
        let mut set = |pages: &mut Pages, text: &str, style: Type, gap: f32| {
            for line in self.fonts.wrap_within(text, style, body.size().x - 60.0, 4) {
                pages.canvas.centred(&line, Vec2::new(body.centre().x, y), style);
                y += style.leading();
            }
            y += gap;
            y
        };
        set(pages, self.edition.title.unwrap_or("Untitled"), Type::bold(28.0), 0.0);
        let rule = set(pages, self.edition.author.unwrap_or_default(), Type::regular(14.0), 40.0) - 30.0;
        pages.canvas.rule(body.centre().x - 60.0, body.centre().x + 60.0, rule, Pen::new(0.8, BLACK));
        set(pages, &self.kind(), Type::regular(18.0), 4.0);
        let plural = if scenes == 1 { "" } else { "s" };
        set(
            pages,
            &format!("{scenes} scene{plural}, running {}", clock(length)),
            Type::regular(11.0).in_grey(DIM),
            0.0,
        );

        let advice =
            "Print on both sides and at actual size, so that the moves face the script and the plans are to scale.";
        pages.canvas.centred(advice, Vec2::new(body.centre().x, body.max.y), Type::italic(8.5).in_grey(DIM));
    }
}
