//! The plots of what rises and falls between -1 and 1: tension, feeling and mood.

use footlights_library::Colour;
use footlights_world::{FrameOfMind, PersonId, Time};
use glam::Vec2;

use super::{LABEL, PLEASANT, SMALL, Sheet, TAIL, UNPLEASANT, ink};
use crate::drawing::{BLACK, DIM, Pen, RULE, Rect, TINT};

const HEIGHT: f32 = 80.0;
const HEIGHT_A_CURVE: f32 = 17.0;
/// The room between the ends of the scale and the edges of the panel.
const INSET: f32 = 4.0;
/// With more roles than this, feelings have a plot for each role and not for each pair.
const MOST_IN_PAIRS: usize = 4;

struct Curve {
    name: String,
    ink: Colour,
    values: Vec<(Time, f32)>,
}

/// A panel, whose values run from `-reach` at the foot to `reach` at the head.
#[derive(Clone, Copy)]
struct Scale {
    panel: Rect,
    reach: f32,
}

impl Sheet<'_> {
    pub(super) fn tension(&mut self) {
        let note = "Unpleasant emotions less pleasant ones. A dashed line is a beat, and the shade is the ending.";
        self.heading("Tension", Colour::default(), note);
        self.top = self.axis.flag_turning_points(&mut self.canvas, self.top);
        let values: Vec<_> = self.chronicle.soundings.iter().map(|it| (it.time, it.tension)).collect();
        let scale = self.scale("everyone", HEIGHT * 1.25, reach(&values));
        let (points, level) = (self.points(&values, scale), scale.height_of(0.0));
        let (Some(first), Some(last)) = (points.first(), points.last()) else { return };
        let feet = [Vec2::new(last.x, level), Vec2::new(first.x, level)];
        for (name, ink, side) in [("tense", UNPLEASANT, 1.0), ("at ease", PLEASANT, -1.0)] {
            let outline = points.iter().map(|at| Vec2::new(at.x, level - side * (side * (level - at.y)).max(0.0)));
            self.canvas.in_ink(ink, |canvas| {
                canvas.polygon(outline.chain(feet).collect::<Vec<_>>(), Some(150), None);
                canvas.text(name, scale.panel.max.x + 6.0, scale.height_of(side * scale.reach / 2.0) + 3.0, LABEL);
            });
        }
        self.canvas.line(points, Pen::new(0.9, 50));
    }

    pub(super) fn feelings(&mut self) {
        let roles = self.roles();
        if self.chronicle.roles.len() < 2 {
            return;
        }
        self.heading("Feeling", Colour::default(), "What each feels for another, from hate at -1 to love at 1.");
        for one in roles.clone() {
            if self.chronicle.roles.len() > MOST_IN_PAIRS {
                let curve = |other| self.feeling(one, other, format!("for {}", self.name(other)), other);
                let curves: Vec<_> = roles.clone().filter(|&other| other != one).map(curve).collect();
                self.curves(self.name(one), &curves);
                continue;
            }
            for other in roles.clone().filter(|&other| other > one) {
                let curve = |(of, at)| self.feeling(of, at, format!("{} for {}", self.name(of), self.name(at)), of);
                let curves = [(one, other), (other, one)].map(curve);
                self.curves(&format!("{} and {}", self.name(one), self.name(other)), &curves);
            }
        }
    }

    pub(super) fn moods(&mut self) {
        self.heading("Mood", Colour::default(), "Emotions draw it their way, and it drifts back to the temperament.");
        for (part, name) in ["pleasure", "arousal", "dominance"].into_iter().enumerate() {
            let curve = |who| self.curve(who, self.name(who).to_owned(), who, |mind| mind.mood[part]);
            self.curves(name, &self.roles().map(curve).collect::<Vec<_>>());
        }
    }

    fn feeling(&self, of: PersonId, towards: PersonId, name: String, inked_as: PersonId) -> Curve {
        self.curve(of, name, inked_as, |mind| mind.feelings[towards.0])
    }

    fn curve(&self, who: PersonId, name: String, inked_as: PersonId, value: impl Fn(&FrameOfMind) -> f32) -> Curve {
        Curve { name, ink: ink(inked_as), values: self.states(who).map(|(time, mind)| (time, value(mind))).collect() }
    }

    /// Draws curves in one panel, each with its name at its end.
    fn curves(&mut self, title: &str, curves: &[Curve]) {
        let scale = self.scale(title, HEIGHT.max(curves.len() as f32 * HEIGHT_A_CURVE), 1.0);
        let mut ends = Vec::new();
        for curve in curves {
            let points = self.points(&curve.values, scale);
            ends.extend(points.last().map(|&end| (end, curve)));
            self.canvas.in_ink(curve.ink, |canvas| canvas.line(points, Pen::new(1.4, BLACK)));
        }
        ends.sort_by(|one, next| one.0.y.total_cmp(&next.0.y));
        let heights = spread(ends.iter().map(|(end, _)| end.y), scale.panel.max.y - INSET);
        for ((end, curve), height) in ends.into_iter().zip(heights) {
            let (name, left) = (self.canvas.fonts.shorten(&curve.name, LABEL, TAIL - 10.0), scale.panel.max.x + 10.0);
            self.canvas.in_ink(curve.ink, |canvas| {
                canvas.line([end, Vec2::new(left - 2.0, height)], Pen::new(0.5, DIM));
                canvas.text(&name, left, height + LABEL.size * 0.36, LABEL);
            });
        }
    }

    fn scale(&mut self, title: &str, height: f32, reach: f32) -> Scale {
        let scale = Scale { panel: self.panel(height), reach };
        let Rect { min, max } = scale.panel;
        self.label(title, scale.height_of(0.0), 18.0, LABEL);
        for value in [-reach, 0.0, reach] {
            self.canvas.rule(
                min.x,
                max.x,
                scale.height_of(value),
                Pen::new(0.5, if value == 0.0 { RULE } else { TINT }),
            );
            self.label(&value.to_string(), scale.height_of(value), 4.0, SMALL.in_grey(DIM));
        }
        scale
    }

    /// Where values are on the paper, without those in the middle of a level run.
    fn points(&self, values: &[(Time, f32)], scale: Scale) -> Vec<Vec2> {
        let runs = values.chunk_by(|one, next| one.1 == next.1);
        let corners = runs.flat_map(|run| run.first().into_iter().chain(run[1..].last()));
        corners.map(|&(time, value)| Vec2::new(self.axis.across(time), scale.height_of(value))).collect()
    }
}

impl Scale {
    fn height_of(self, value: f32) -> f32 {
        self.panel.centre().y - value / self.reach * (self.panel.size().y / 2.0 - INSET)
    }
}

/// The least round scale that holds the values.
fn reach(values: &[(Time, f32)]) -> f32 {
    [0.25, 0.5].into_iter().find(|&reach| values.iter().all(|(_, value)| value.abs() <= reach)).unwrap_or(1.0)
}

/// Moves labels, which are in order down the page, apart from each other and no lower than `foot`.
fn spread(wanted: impl Iterator<Item = f32>, foot: f32) -> Vec<f32> {
    let (mut heights, apart) = (wanted.collect::<Vec<_>>(), LABEL.size + 1.5);
    for at in 1..heights.len() {
        heights[at] = heights[at].max(heights[at - 1] + apart);
    }
    let mut lowest = foot;
    for height in heights.iter_mut().rev() {
        *height = height.min(lowest);
        lowest = *height - apart;
    }
    heights
}
