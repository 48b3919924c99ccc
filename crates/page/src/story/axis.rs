//! The axis of time that all the plots share, with the beats and the ending that are marked across them.

use footlights_world::{Chronicle, Time, Turn};
use glam::Vec2;

use super::{GUTTER, SMALL, Shelves, TAIL};
use crate::drawing::{Canvas, DIM, Pen, Rect, TINT, Type};

/// A longer story is given more room, in points a second, between these widths.
const SCALE: f32 = 1.2;
const NARROWEST: f32 = 720.0;
const WIDEST: f32 = 1300.0;
/// The seconds between ticks, of which the least is taken that leaves room to letter them.
const STEPS: [i64; 10] = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600];
const TICK_ROOM: f32 = 48.0;
const BEAT: Pen = Pen::new(0.6, 140).dashed(&[2.0, 2.0]);
const ENDING: Pen = Pen::new(0.8, DIM);

pub(super) struct Axis<'a> {
    pub left: f32,
    pub right: f32,
    length: Time,
    ticks: Vec<Time>,
    beats: Vec<(Time, &'a str)>,
    /// When the ending was brought on, and its title.
    ending: Option<(Time, &'a str)>,
}

impl<'a> Axis<'a> {
    pub fn of(chronicle: &'a Chronicle, left: f32) -> Self {
        let seconds = chronicle.length.seconds();
        let width = (seconds * SCALE).clamp(NARROWEST, WIDEST);
        let least = (seconds * TICK_ROOM / width).ceil() as i64;
        let step = STEPS.into_iter().find(|&step| step >= least).unwrap_or((least / 3600 + 1) * 3600);
        let ticks = (0..).map(|tick| Time::millis(tick * step * 1000)).take_while(|&tick| tick <= chronicle.length);
        let turns = |turn| chronicle.decisions.iter().filter(move |decision| decision.turn == turn);
        let end = turns(Turn::End).next().map_or(chronicle.length, |decision| decision.time);
        Self {
            left,
            right: left + width,
            length: chronicle.length,
            ticks: ticks.collect(),
            beats: turns(Turn::Beat).map(|beat| (beat.time, beat.about.as_str())).collect(),
            ending: chronicle.ending.as_ref().map(|ending| (end, ending.title.as_str())),
        }
    }

    pub fn across(&self, time: Time) -> f32 {
        self.left + (self.right - self.left) * time.share_of(Time::ZERO, self.length)
    }

    /// Letters the ticks in a row, and returns where that ends.
    pub fn label_times(&self, canvas: &mut Canvas, top: f32) -> f32 {
        for &tick in &self.ticks {
            canvas.centred(&clock(tick), Vec2::new(self.across(tick), top + SMALL.size), SMALL.in_grey(DIM));
        }
        top + 2.0 * SMALL.size
    }

    /// Flags the beats and the ending by name, on poles that go down to where this returns.
    pub fn flag_turning_points(&self, canvas: &mut Canvas, top: f32) -> f32 {
        const ROW: f32 = 11.0;
        let ending = self.ending.map(|(time, title)| (time, title, Type::bold(8.0), ENDING));
        let beats = self.beats.iter().rev().map(|&(time, name)| (time, name, Type::italic(8.0), BEAT));
        let (mut shelves, mut flags) = (Shelves::new(5), Vec::new());
        // Flags fly to the right, so an earlier one goes over a later, and no pole passes through it.
        for (time, name, style, pen) in ending.into_iter().chain(beats) {
            let pole = self.across(time);
            let name = canvas.fonts.shorten(name, style, (self.right + TAIL - pole).min(1.5 * GUTTER));
            let Some(row) = shelves.shelve(pole, pole + canvas.fonts.measure(&name, style) + 6.0) else { continue };
            shelves.rows[..row].iter_mut().for_each(|lower| lower.push((pole, pole + pen.width)));
            flags.push((pole, row, name, style, pen));
        }
        let foot = top + shelves.rows.len() as f32 * ROW;
        for (pole, row, name, style, pen) in flags {
            let head = foot - (row + 1) as f32 * ROW;
            canvas.line([Vec2::new(pole, head + 1.0), Vec2::new(pole, foot)], pen);
            canvas.text(&name, pole + 3.0, head + style.size, style);
        }
        foot
    }

    /// What lies behind a plot: the ticks, the beats, and a shade over the ending.
    pub fn ground(&self, canvas: &mut Canvas, panel: Rect) {
        let upright = |time| [panel.min.y, panel.max.y].map(|y| Vec2::new(self.across(time), y));
        canvas.polygon(panel.corners(), Some(249), None);
        if let Some((time, _)) = self.ending {
            canvas.polygon(Rect { min: upright(time)[0], ..panel }.corners(), Some(235), None);
        }
        self.ticks.iter().for_each(|&tick| canvas.line(upright(tick), Pen::new(0.5, TINT)));
        self.beats.iter().for_each(|&(time, _)| canvas.line(upright(time), BEAT));
        self.ending.iter().for_each(|&(time, _)| canvas.line(upright(time), ENDING));
    }
}

/// "4:30".
pub(super) fn clock(time: Time) -> String {
    let seconds = time.seconds().round() as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
