//! Plots of an improvised story, after Bída's views of a log. They stand one under another, on one axis of time.

mod axis;
mod bands;
mod curves;

use footlights_library::{Colour, Library};
use footlights_world::{Chronicle, FrameOfMind, PersonId, Time};
use glam::Vec2;

use crate::drawing::{BLACK, Canvas, DIM, Drawing, Pen, Rect, Type};
use crate::fonts::Fonts;
use axis::Axis;

const MARGIN: f32 = 24.0;
/// The room for the names of the rows, at the left, and for those of the curves, at the right.
const GUTTER: f32 = 124.0;
const TAIL: f32 = 104.0;
const GAP: f32 = 9.0;

const TITLE: Type = Type::bold(19.0);
const HEADING: Type = Type::bold(11.5);
const LABEL: Type = Type::regular(8.5);
const NOTE: Type = Type::regular(8.5).in_grey(DIM);
const SMALL: Type = Type::regular(7.0);

/// For the roles in turn. They are dark enough to letter in, and the first few are apart to the colour-blind too.
const INKS: [u32; 8] = [0x0b6bb0, 0xd1570a, 0x0a8a66, 0xb04a8f, 0x9a7500, 0x5b49b5, 0x2694ad, 0x7a4a2b];
const PLEASANT: Colour = Colour::hex(0x4d8a2f);
const UNPLEASANT: Colour = Colour::hex(0xbf2f38);

pub fn story_plots(title: &str, seed: u64, chronicle: &Chronicle, library: &Library, fonts: &Fonts) -> Drawing {
    let axis = Axis::of(chronicle, MARGIN + GUTTER);
    let canvas = Canvas::new(fonts, Vec2::new(axis.right + TAIL + MARGIN, 0.0));
    let mut sheet = Sheet { canvas, chronicle, axis, top: MARGIN };
    sheet.masthead(title, seed);
    sheet.tension();
    sheet.feelings();
    sheet.moods();
    sheet.places();
    for who in sheet.roles() {
        sheet.heading(&chronicle.roles[who.0], ink(who), "A deed is in the colour of whom it is done to.");
        sheet.goals(who);
        sheet.focus(who);
        sheet.emotions(who, library);
        sheet.deeds(who);
    }
    Drawing { size: Vec2::new(sheet.canvas.drawing.size.x, sheet.top + MARGIN), ..sheet.canvas.drawing }
}

/// The paper, as it is filled from the top down.
struct Sheet<'a> {
    canvas: Canvas<'a>,
    chronicle: &'a Chronicle,
    axis: Axis<'a>,
    top: f32,
}

impl<'a> Sheet<'a> {
    fn masthead(&mut self, title: &str, seed: u64) {
        let (chronicle, room) = (self.chronicle, self.axis.right + TAIL - MARGIN);
        let facts = [
            Some(chronicle.ending.as_ref().map_or("No ending".to_owned(), |it| format!("Ending: {}", it.title))),
            chronicle.score.map(|score| format!("score {score}")),
            Some(format!("running {}", axis::clock(chronicle.length))),
            Some(format!("seed {seed}")),
        ];
        let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
        for (text, style) in [(title, TITLE), (&facts, Type::regular(10.5))] {
            self.canvas.text(&self.canvas.fonts.shorten(text, style, room), MARGIN, self.top + style.size, style);
            self.top += style.leading() + 2.0;
        }
        self.key_to_roles();
    }

    fn key_to_roles(&mut self) {
        const NAME: Type = Type::bold(9.5);
        let mut at = Vec2::new(MARGIN, self.top + GAP);
        for who in self.roles() {
            let name = self.canvas.fonts.shorten(self.name(who), NAME, GUTTER);
            if at.x > self.axis.right - GUTTER {
                at = Vec2::new(MARGIN, at.y + NAME.leading());
            }
            at.x = self.canvas.in_ink(ink(who), |canvas| {
                canvas.circle(at + Vec2::X * 4.0, 4.0, Some(BLACK), None);
                canvas.text(&name, at.x + 12.0, at.y + NAME.size * 0.36, NAME) + 16.0
            });
        }
        self.top = at.y + GAP;
    }

    /// Opens a part of the sheet, and repeats the times for it.
    fn heading(&mut self, title: &str, ink: Colour, note: &str) {
        let (top, right) = (self.top + GAP, self.axis.right + TAIL);
        let (title, baseline) = (self.canvas.fonts.shorten(title, HEADING, right - MARGIN), top + HEADING.leading());
        let end = self.canvas.in_ink(ink, |canvas| {
            canvas.rule(MARGIN, right, top, Pen::new(0.9, BLACK));
            canvas.text(&title, MARGIN, baseline, HEADING)
        });
        self.canvas.text(note, self.axis.left.max(end + GAP), baseline, NOTE);
        self.top = self.axis.label_times(&mut self.canvas, baseline + 4.0);
    }

    /// Takes the next `height` of the paper for a plot, and lays in its ground.
    fn panel(&mut self, height: f32) -> Rect {
        let panel = Rect::new(self.axis.left, self.top, self.axis.right - self.axis.left, height);
        self.axis.ground(&mut self.canvas, panel);
        self.top += height + GAP;
        panel
    }

    /// Names a row, in the gutter. It ends `clear` of the plot.
    fn label(&mut self, text: &str, middle: f32, clear: f32, style: Type) {
        let text = self.canvas.fonts.shorten(text, style, GUTTER - clear);
        self.canvas.text_to(&text, self.axis.left - clear, middle + style.size * 0.36, style);
    }

    fn roles(&self) -> impl Iterator<Item = PersonId> + Clone + use<> {
        (0..self.chronicle.roles.len()).map(PersonId)
    }

    fn name(&self, who: PersonId) -> &'a str {
        &self.chronicle.roles[who.0]
    }

    /// How someone is at each sounding.
    fn states(&self, who: PersonId) -> impl Iterator<Item = (Time, &'a FrameOfMind)> + use<'a> {
        self.chronicle.soundings.iter().map(move |sounding| (sounding.time, &sounding.minds[who.0]))
    }
}

fn ink(who: PersonId) -> Colour {
    Colour::hex(INKS[who.0 % INKS.len()])
}

/// Sets labels along rows, each in the first row that has room for it.
struct Shelves {
    /// The stretches of each row that are taken.
    rows: Vec<Vec<(f32, f32)>>,
    most: usize,
}

impl Shelves {
    fn new(most: usize) -> Self {
        Self { rows: Vec::new(), most }
    }

    /// The row that something from `left` to `right` goes in, unless all are too full.
    fn shelve(&mut self, left: f32, right: f32) -> Option<usize> {
        let has_room = |row: &Vec<(f32, f32)>| row.iter().all(|&(from, to)| to <= left || right <= from);
        let row = self.rows.iter().position(has_room).or((self.rows.len() < self.most).then_some(self.rows.len()))?;
        self.rows.resize(self.rows.len().max(row + 1), Vec::new());
        self.rows[row].push((left, right));
        Some(row)
    }
}
