//! The plots of what lasts for a while: someone's place, goal, focus and strongest emotion, and their deeds.

use std::collections::BTreeMap;

use footlights_library::{Colour, Library};
use footlights_world::{Deed, FrameOfMind, PersonId};
use glam::Vec2;

use super::{GAP, LABEL, NOTE, PLEASANT, SMALL, Sheet, Shelves, TAIL, UNPLEASANT, ink};
use crate::drawing::{BLACK, Grey, Pen, RULE, Rect, TINT, WHITE};

const ROW: f32 = 12.0;
/// Each role has a lane of this width in the row of a place.
const LANE: f32 = 4.5;
/// The bands of one role stand this much closer than other panels do.
const CLOSER: f32 = GAP - 3.0;
const MOST_ROWS_OF_DEEDS: usize = 6;

/// A stretch of the axis over which something stays the same.
struct Spell<T> {
    left: f32,
    right: f32,
    of: T,
}

impl<'a> Sheet<'a> {
    /// A row for each place, and a thread for each role that runs from one to another.
    pub(super) fn places(&mut self) {
        self.heading("Place", Colour::default(), "Who is where. A dotted line is a journey.");
        let stays: Vec<_> = self.roles().map(|who| self.spells(who, |mind| mind.place)).collect();
        let mut all: Vec<_> = stays.iter().flatten().collect();
        all.sort_by(|one, next| one.left.total_cmp(&next.left));
        let places = in_order_of_coming(all);
        let height = (stays.len() as f32 * LANE + 8.0).max(ROW * 1.5);
        let panel = self.rows(places.iter().map(|&place| self.chronicle.places[place].as_str()).collect(), height);
        for (who, stays) in self.roles().zip(&stays) {
            let lane =
                panel.min.y + height / 2.0 + (who.0 as f32 - (self.chronicle.roles.len() - 1) as f32 / 2.0) * LANE;
            let level = |stay: &Spell<usize>| lane + row_of(&stay.of, &places) * height;
            self.canvas.in_ink(ink(who), |canvas| {
                for (from, to) in stays.iter().zip(stays.iter().skip(1)) {
                    let way = [Vec2::new(from.right, level(from)), Vec2::new(to.left, level(to))];
                    canvas.line(way, Pen::new(0.9, BLACK).dashed(&[1.0, 1.5]));
                }
                stays.iter().for_each(|it| canvas.rule(it.left, it.right, level(it), Pen::new(LANE - 1.0, BLACK)));
            });
        }
    }

    /// A row for each goal, with a bar for as long as it is the most pressing.
    pub(super) fn goals(&mut self, who: PersonId) {
        let pursuits = self.spells(who, |mind| mind.goal.as_deref());
        let goals = in_order_of_coming(&pursuits);
        if goals.is_empty() {
            return;
        }
        let panel = self.rows(goals.clone(), ROW);
        self.caption("most pressing goal", panel);
        self.canvas.in_ink(ink(who), |canvas| {
            for Spell { left, right, of } in &pursuits {
                let middle = panel.min.y + (row_of(of, &goals) + 0.5) * ROW;
                canvas.rule(*left, *right, middle, Pen::new(ROW - 5.0, BLACK));
            }
        });
    }

    pub(super) fn focus(&mut self, who: PersonId) {
        let panel = self.band("focus", ROW);
        for spell in self.spells(who, |mind| mind.focus) {
            let name = self.name(spell.of);
            self.canvas.in_ink(ink(spell.of), |canvas| canvas.polygon(spell.over(panel).corners(), Some(185), None));
            self.letter(name, spell.over(panel), ink(spell.of));
        }
    }

    /// The strongest emotion, as high as it is intense.
    pub(super) fn emotions(&mut self, who: PersonId, library: &Library) {
        let panel = self.band("strongest emotion", 3.0 * ROW);
        let height = |mind: &FrameOfMind| mind.emotion.as_ref().map_or(0.0, |it| it.1) * (panel.size().y - ROW);
        let base = panel.max.y - ROW + 2.0;
        let crest: Vec<_> =
            self.states(who).map(|(at, it)| Vec2::new(self.axis.across(at), base - height(it))).collect();
        for spell in self.spells(who, |mind| mind.emotion.as_ref().map(|(name, _)| name.as_str())) {
            let is_pleasant = library.emotion.get(spell.of).is_some_and(|emotion| emotion.is_pleasant());
            let ink = if is_pleasant { PLEASANT } else { UNPLEASANT };
            let [first, end] = [spell.left, spell.right].map(|edge| crest.partition_point(|point| point.x < edge));
            let Some(last) = crest[first..end].last() else { continue };
            let rest = [Vec2::new(spell.right, last.y), Vec2::new(spell.right, base), Vec2::new(spell.left, base)];
            let outline = [&crest[first..end], &rest].concat();
            self.canvas.in_ink(ink, |canvas| canvas.polygon(outline, Some(120), Some(Pen::new(0.3, WHITE))));
            self.letter(spell.of, spell.over(Rect { min: Vec2::new(0.0, base), ..panel }), ink);
        }
    }

    /// A mark for each deed, in the ink of whom it is done to. Where not all can be named, the rarest are.
    pub(super) fn deeds(&mut self, who: PersonId) {
        const LINE: f32 = 9.0;
        let mut deeds: Vec<&Deed> = self.chronicle.deeds.iter().filter(|deed| deed.doer == who).collect();
        let mut counts = BTreeMap::new();
        deeds.iter().for_each(|deed| *counts.entry(&deed.name).or_insert(0) += 1);
        deeds.sort_by_key(|deed| counts[&deed.name]);

        let mut shelves = Shelves::new(MOST_ROWS_OF_DEEDS);
        let mut shelve = |deed: &Deed| {
            let (name, left) = (self.canvas.fonts.shorten(&deed.name, SMALL, TAIL), self.axis.across(deed.start));
            shelves.shelve(left, left + self.canvas.fonts.measure(&name, SMALL) + 7.0).map(|row| (row, name))
        };
        let labels: Vec<_> = deeds.iter().map(|deed| shelve(deed)).collect();
        let panel = self.band("deeds", ROW + shelves.rows.len() as f32 * LINE);
        for (deed, label) in deeds.into_iter().zip(labels) {
            let (left, right) = (self.axis.across(deed.start), self.axis.across(deed.end));
            self.canvas.in_ink(deed.target.map_or(Colour::default(), ink), |canvas| {
                let grey: Grey = if deed.target.is_some() { BLACK } else { 70 };
                canvas.rule(left, (right - 0.5).max(left + 0.8), panel.min.y + 5.0, Pen::new(5.0, grey));
                let Some((row, name)) = label else { return };
                let baseline = panel.min.y + ROW + row as f32 * LINE + 5.0;
                canvas.line([-6.0, 1.0].map(|down| Vec2::new(left + 0.4, baseline + down)), Pen::new(0.8, grey));
                canvas.text(&name, left + 2.5, baseline, SMALL.in_grey(grey));
            });
        }
    }

    /// A panel that is ruled into named rows.
    fn rows(&mut self, names: Vec<&str>, height: f32) -> Rect {
        let panel = self.panel(names.len() as f32 * height);
        for (row, name) in names.into_iter().enumerate() {
            let top = panel.min.y + row as f32 * height;
            self.canvas.rule(panel.min.x, panel.max.x, top, Pen::new(0.5, if row == 0 { RULE } else { TINT }));
            self.label(name, top + height / 2.0, 8.0, LABEL);
        }
        panel
    }

    /// A panel close under the last, with what it shows beside it.
    fn band(&mut self, caption: &str, height: f32) -> Rect {
        self.top -= CLOSER;
        let panel = self.panel(height);
        self.caption(caption, panel);
        panel
    }

    fn caption(&mut self, text: &str, panel: Rect) {
        self.canvas.text(text, panel.max.x + 10.0, panel.min.y + NOTE.size + 0.5, NOTE);
    }

    /// Letters a name in a box, if it fits.
    fn letter(&mut self, name: &str, room: Rect, ink: Colour) {
        if self.canvas.fonts.measure(name, SMALL) + 2.0 <= room.size().x {
            self.canvas.in_ink(ink, |canvas| canvas.centred(name, room.centre(), SMALL));
        }
    }

    /// The stretches over which someone has one and the same `aspect`.
    fn spells<T: PartialEq>(&self, who: PersonId, aspect: impl Fn(&'a FrameOfMind) -> Option<T>) -> Vec<Spell<T>> {
        let mut changes: Vec<_> = self.states(who).map(|(time, mind)| (self.axis.across(time), aspect(mind))).collect();
        changes.dedup_by(|next, one| next.1 == one.1);
        let ends: Vec<_> = changes.iter().skip(1).map(|&(left, _)| left).chain([self.axis.right]).collect();
        changes.into_iter().zip(ends).filter_map(|((left, of), right)| Some(Spell { left, right, of: of? })).collect()
    }
}

impl<T> Spell<T> {
    fn over(&self, panel: Rect) -> Rect {
        Rect::new(self.left, panel.min.y, self.right - self.left, panel.size().y)
    }
}

fn in_order_of_coming<'s, T: Copy + PartialEq + 's>(spells: impl IntoIterator<Item = &'s Spell<T>>) -> Vec<T> {
    let mut seen = Vec::new();
    for spell in spells {
        if !seen.contains(&spell.of) {
            seen.push(spell.of);
        }
    }
    seen
}

fn row_of<T: PartialEq>(item: &T, rows: &[T]) -> f32 {
    rows.iter().position(|row| row == item).unwrap_or_default() as f32
}
