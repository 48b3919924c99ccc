//! The key. No two stage managers use quite the same marks, so every book says what its own mean.

use footlights_world::{Facing, Posture};
use glam::Vec2;

use super::Press;
use super::charts::presence_mark;
use super::french::Presence;
use super::pages::Pages;
use super::script_page::CALLS;
use crate::drawing::{BLACK, Canvas, DIM, Pen, RULE, Rect, TINT, Type};
use crate::plan::symbols::Source;
use crate::plan::{ACROSS, OUTLINE};

const SUBHEAD: Type = Type::bold(10.0);
const TERM: Type = Type::bold(8.5);
const MEANING: Type = Type::regular(8.5);
/// The room for a sign, before its meaning.
const SIGN: f32 = CALLS + 14.0;

const SHORTHAND: [(&str, &str); 16] = [
    ("X", "crosses to"),
    ("ENT, EXT", "enters, exits"),
    ("p/u, p/d", "picks up, puts down"),
    ("@", "at"),
    ("b/h, i/f", "behind (upstage of), in front of"),
    ("L of, R of", "stage left of, stage right of"),
    ("US, DS", "upstage, downstage"),
    ("SL, SR", "stage left, stage right"),
    ("full front", "facing the audience"),
    ("¼ L, ¼ R", "turned 45° to that side"),
    ("profile L, R", "turned 90°"),
    ("¾ L, ¾ R", "turned 135°"),
    ("full back", "facing upstage"),
    ("LX", "light cue"),
    ("SQ", "sound cue"),
    ("FLY", "fly or curtain cue"),
];

impl Press<'_> {
    pub(super) fn key(&self, pages: &mut Pages) {
        let remark = "Each move has a number over the word that it starts on. Its note and its arrow are on the facing \
                      page. The numbers start again on every page.";
        pages.title("Key", remark);
        self.moves_key(pages);
        self.plans_key(pages);
        subhead(pages, "Notes: who, action, place");
        shorthand(pages);
        self.margins_key(pages);
    }

    fn moves_key(&self, pages: &mut Pages) {
        subhead(pages, "Moves");
        let sources = [
            (Source::Script, "The script asks for it, or needs it for something that it asks for."),
            (Source::Pinned, "The director has pinned it, or the person playing the role chose it."),
            (Source::Suggested, "It is suggested, for the reason beside its note. Keep it or change it."),
        ];
        for (number, (source, meaning)) in (1..).zip(sources) {
            self.entry(pages, 15.0, meaning, |canvas, at| {
                canvas.tag(&number.to_string(), source, at + Vec2::X * 6.0);
                canvas.arrow(&[at + Vec2::X * 20.0, at + Vec2::X * 75.0], source);
            });
        }
    }

    fn plans_key(&self, pages: &mut Pages) {
        subhead(pages, "Plans");
        let (seated, is_sides) = (Posture::Sitting { on: None, height: 0.0 }, self.edition.role.is_some());
        let own = if is_sides { " Yours is the black one." } else { "" };
        let meaning =
            format!("Where someone stands when the plan's moves are over, pointing the way that they face.{own}");
        self.entry(pages, 24.0, &meaning, |canvas, at| {
            canvas.person("A", at + Vec2::X * 9.0, 8.0, (Facing(60.0), Posture::Standing), is_sides);
        });
        self.entry(pages, 24.0, "Seated, kneeling or lying.", |canvas, at| {
            canvas.person("A", at + Vec2::X * 9.0, 8.0, (Facing(60.0), seated), false);
        });
        self.entry(
            pages,
            20.0,
            "Where they were before. A dot is any other place that a move starts from.",
            |canvas, at| {
                canvas.ghost("A", at + Vec2::X * 9.0, 7.0);
                canvas.circle(at + Vec2::X * 30.0, 1.4, Some(BLACK), None);
            },
        );
        if self.cast.has_groups {
            let meaning = "A group, with a dot for each member and one arrow for them all. Pale dots are passers-by.";
            self.entry(pages, 20.0, meaning, |canvas, at| {
                canvas.circle(at + Vec2::X * 9.0, 8.0, None, Some(OUTLINE));
                for (x, y, grey) in [(6.0, 2.0, DIM), (12.0, 2.0, DIM), (9.0, -3.0, DIM), (30.0, 0.0, RULE)] {
                    canvas.circle(at + Vec2::new(x, y), 2.0, Some(grey), None);
                }
            });
        }
        self.entry(
            pages,
            16.0,
            "Furniture, with a thick line for the back of a seat; a prop; the centre line.",
            |canvas, at| {
                let seat = Rect::new(at.x, at.y - 5.0, 24.0, 11.0);
                canvas.polygon(seat.corners(), Some(TINT), Some(Pen::new(0.6, DIM)));
                canvas.rule(seat.min.x, seat.max.x, seat.min.y, Pen::new(1.8, DIM));
                canvas.prop(at + Vec2::X * 37.0);
                canvas.rule(at.x + 50.0, at.x + 95.0, at.y, Pen::new(0.5, RULE).dashed(&[8.0, 2.5, 1.5, 2.5]));
            },
        );
        let meaning = "The areas of the stage: U is up, D down and C centre. Left and right are those of an actor who faces \
                       the audience at the foot of the plan, even if there are seats on other sides too.";
        self.entry(pages, 58.0, meaning, |canvas, at| {
            let cell = Vec2::new(CALLS / ACROSS.len() as f32, 13.0);
            for (row, depth) in ["U", "", "D"].into_iter().enumerate() {
                for (column, across) in ACROSS.into_iter().enumerate() {
                    let centre = at + cell * Vec2::new(column as f32 + 0.5, row as f32 - 1.3);
                    canvas.polygon(Rect::around(centre, cell).corners(), None, Some(Pen::new(0.4, DIM)));
                    canvas.centred(&format!("{depth}{across}"), centre, Type::regular(7.0));
                }
            }
            canvas.centred("AUDIENCE", at + Vec2::new(CALLS / 2.0, 22.0), Type::bold(6.5).in_grey(DIM));
        });
    }

    fn margins_key(&self, pages: &mut Pages) {
        subhead(pages, "Margins");
        let meaning = "A French scene starts here: someone has come or gone. The number is that of the scene.";
        self.entry(pages, 16.0, meaning, |canvas, at| {
            _ = canvas.text("2b", at.x, at.y + 3.0, Type::bold(8.0).in_grey(DIM))
        });
        if self.edition.role.is_some() {
            return self.entry(
                pages,
                16.0,
                "Other people's words are grey, and cut down to your cue.",
                |canvas, at| {
                    canvas.text("…and so to bed.", at.x, at.y + 3.0, Type::regular(9.5).in_grey(DIM));
                },
            );
        }
        self.entry(pages, 24.0, "Stand by, about 20 seconds ahead.", |canvas, at| {
            self.call(canvas, "SQ 2", None, at - Vec2::Y * 9.0);
        });
        let meaning =
            "Go, on the word at which the line to the box begins. Each department has its own run of numbers.";
        self.entry(pages, 34.0, meaning, |canvas, at| {
            self.call(canvas, "SQ 2", Some("A bell rings"), at - Vec2::Y * 14.0)
        });
        let meaning = "In the French-scene chart: on stage and speaking; on stage and silent; heard from off stage.";
        self.entry(pages, 16.0, meaning, |canvas, at| {
            for (place, presence) in [Presence::Speaks, Presence::Silent, Presence::Heard].into_iter().enumerate() {
                presence_mark(canvas, presence, at + Vec2::X * (4.0 + 18.0 * place as f32));
            }
        });
    }

    /// `sign` is given the middle of its left edge.
    fn entry(&self, pages: &mut Pages, height: f32, meaning: &str, sign: impl FnOnce(&mut Canvas, Vec2)) {
        let body = pages.body();
        let lines = self.fonts.wrap(meaning, MEANING, body.size().x - SIGN);
        let text = lines.len() as f32 * MEANING.leading();
        let middle = pages.y + height.max(text) / 2.0;
        sign(&mut pages.canvas, Vec2::new(body.min.x, middle));
        pages.canvas.lines(&lines, body.min.x + SIGN, middle - text / 2.0 + MEANING.size, MEANING);
        pages.y += height.max(text);
    }
}

fn subhead(pages: &mut Pages, text: &str) {
    pages.y += 24.0;
    let left = pages.body().min.x;
    pages.canvas.text(text, left, pages.y - 4.0, SUBHEAD);
    pages.underline(Pen::new(0.3, RULE));
    pages.y += 5.0;
}

fn shorthand(pages: &mut Pages) {
    const ROW: f32 = 13.0;
    let (body, rows) = (pages.body(), SHORTHAND.len() / 2);
    for (at, (term, meaning)) in SHORTHAND.into_iter().enumerate() {
        let left = body.min.x + (at / rows) as f32 * body.size().x / 2.0;
        let baseline = pages.y + (at % rows) as f32 * ROW + MEANING.size;
        pages.canvas.text(term, left, baseline, TERM);
        pages.canvas.text(meaning, left + 62.0, baseline, MEANING);
    }
    pages.y += rows as f32 * ROW;
}
