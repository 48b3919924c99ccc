//! The left-hand page: the script, the number of each move over its word, and the cues in the margin.

use footlights_world::Cause;
use glam::Vec2;

use super::calls::Call;
use super::pages::Pages;
use super::spreads::{Placed, Spread};
use super::{Marked, Press, clock};
use crate::drawing::{BLACK, Canvas, DIM, Pen, RULE, Rect, Type, WHITE};
use crate::plan::symbols::{Source, TAG_HEIGHT, tag_size};

/// The margin that holds the labels of French scenes.
const LEFT: f32 = 30.0;
/// The margin that holds the cues, and the gap before it.
pub(super) const CALLS: f32 = 104.0;
const GUTTER: f32 = 16.0;
const CALL: Type = Type::bold(9.0);
const STANDBY: Type = Type::regular(8.0);
const EFFECT: Type = Type::italic(7.5);
const PADDING: f32 = 3.0;
/// More numbers than this on one word are given as a range.
const MOST_TAGS: usize = 3;

impl Press<'_> {
    /// The width of the script's column.
    pub(super) fn measure(&self) -> f32 {
        self.edition.paper.body().x - LEFT - GUTTER - CALLS
    }

    pub(super) fn script_page(&self, marked: &Marked, spread: &Spread, pages: &mut Pages) {
        let first =
            spread.rows.iter().filter_map(|placed| placed.row.words.first()).map(|word| word.anchor).take(2).max();
        let from = marked.script.time_of(first.filter(|_| spread.index > 0).unwrap_or_default());
        pages.turn(&marked.title(), &format!("from {}", clock(marked.opens + from)));
        let body = pages.body();
        let (origin, canvas) = (body.min + Vec2::X * LEFT, &mut pages.canvas);
        let margin = body.max.x - CALLS;
        if marked.reader.is_none() {
            let x = margin - GUTTER / 4.0;
            canvas.line([Vec2::new(x, body.min.y), Vec2::new(x, body.max.y)], Pen::new(0.3, RULE));
        }
        for placed in &spread.rows {
            let baseline = origin.y + placed.baseline;
            for run in placed.row.words.chunk_by(|word, next| word.style == next.style) {
                let text = run.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
                canvas.text(&text, origin.x + run[0].left, baseline, run[0].style);
            }
            if let Some(french) = marked.french[placed.french.clone()].last() {
                let label = self.fonts.shorten(&french.label, Type::bold(8.0), LEFT - 3.0);
                canvas.text(&label, body.min.x, baseline, Type::bold(8.0).in_grey(DIM));
            }
            self.tags(canvas, marked, spread, placed, Vec2::new(origin.x, baseline));
            for &(call, top) in &placed.calls {
                let (call, corner) = (&marked.calls[call], Vec2::new(margin, origin.y + top));
                let word = placed.row.word_for(call.anchor).map_or(0.0, |word| word.left);
                if call.cue.is_some() {
                    cue_line(canvas, Vec2::new(origin.x + word - 1.5, baseline + 3.0), corner + Vec2::Y * 14.0);
                }
                self.call(canvas, &call.label, call.cue.map(|_| effect(call)).as_deref(), corner);
            }
        }
    }

    /// With the gap under it.
    pub(super) fn call_height(&self, call: &Call) -> f32 {
        let (head, effect) = self.call_lines(&call.label, call.cue.map(|_| effect(call)).as_deref());
        box_height(&head, &effect) + PADDING
    }

    /// A box in the margin: a go if it has an `effect`, and otherwise a standby.
    pub(super) fn call(&self, canvas: &mut Canvas, label: &str, effect: Option<&str>, corner: Vec2) {
        let (head, lines) = self.call_lines(label, effect);
        let (pen, style) = match effect {
            Some(_) => (Pen::new(1.2, BLACK), CALL),
            None => (Pen::new(0.6, BLACK).dashed(&[2.0, 2.0]), STANDBY),
        };
        let frame = Rect::new(corner.x, corner.y, CALLS, box_height(&head, &lines));
        canvas.polygon(frame.corners(), Some(WHITE), Some(pen));
        let (left, baseline) = (corner.x + PADDING + 1.0, corner.y + PADDING + 8.5);
        canvas.lines(&head, left, baseline, style);
        canvas.lines(&lines, left, baseline + head.len() as f32 * CALL.leading() - 1.5, EFFECT);
    }

    fn call_lines(&self, label: &str, effect: Option<&str>) -> (Vec<String>, Vec<String>) {
        let width = CALLS - 2.0 * PADDING - 2.0;
        match effect {
            Some(effect) => (vec![format!("{label}  GO")], self.fonts.wrap_within(effect, EFFECT, width, 4)),
            None => (self.fonts.wrap(&format!("STBY {label}"), STANDBY, width), Vec::new()),
        }
    }

    /// `start` is the left end of the row's baseline.
    fn tags(&self, canvas: &mut Canvas, marked: &Marked, spread: &Spread, placed: &Placed, start: Vec2) {
        let notes = spread.notes[placed.notes.clone()].iter().map(|&at| &marked.notes[at]);
        let over = |anchor| placed.row.word_for(anchor).map_or(0.0, |word| word.left);
        let numbers: Vec<_> = notes.map(|note| (over(note.anchor), note.source, note.number)).collect();
        let mut tags: Vec<(f32, Source, String)> = Vec::new();
        for run in numbers.chunk_by(|one, next| (one.0, one.1) == (next.0, next.1)) {
            match run {
                [(left, source, first), .., (_, _, last)] if run.len() > MOST_TAGS => {
                    tags.push((*left, *source, format!("{first}–{last}")));
                }
                _ => tags.extend(run.iter().map(|&(left, source, number)| (left, source, number.to_string()))),
            }
        }
        // Each gives way to the one before, and then all are drawn back within the column.
        let width = |label: &str| tag_size(self.fonts, label).x + 2.0;
        let mut filled = 0.0_f32;
        for (left, _, label) in &mut tags {
            *left = left.max(filled);
            filled = *left + width(label);
        }
        let mut limit = self.measure() + GUTTER / 2.0;
        for (left, source, label) in tags.iter().rev() {
            limit = left.min(limit - width(label));
            let centre = Vec2::new(limit + width(label) / 2.0 - 1.0, -9.8 - TAG_HEIGHT / 2.0);
            canvas.tag(label, *source, start + centre);
        }
    }
}

fn effect(call: &Call) -> String {
    let suggested = |cause| if cause == Cause::Direction { "" } else { " (suggested)" };
    call.cue.map(|cue| format!("{}{}", cue.text, suggested(cue.cause))).unwrap_or_default()
}

fn box_height(head: &[String], effect: &[String]) -> f32 {
    head.len() as f32 * CALL.leading() + effect.len() as f32 * EFFECT.leading() + 2.0 * PADDING
}

/// Runs under the row from just before the word that a cue goes on, to its box.
pub(super) fn cue_line(canvas: &mut Canvas, from: Vec2, to: Vec2) {
    let turn = to.x - GUTTER / 2.0;
    let points = [from - Vec2::Y * 10.0, from, Vec2::new(turn, from.y), Vec2::new(turn, to.y), to];
    canvas.line(points, Pen::new(0.6, BLACK));
}
