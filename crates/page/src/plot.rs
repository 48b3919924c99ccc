//! Trace plots: for each character, a small plan of everywhere that they go and how long they stay.

use std::collections::BTreeMap;

use footlights_measure::{Trace, part_of};
use footlights_world::{Effect, Footprint, PlayedScene, Point, Set, Spot, name_key};
use glam::Vec2;

use crate::drawing::{BLACK, Canvas, DIM, Drawing, Pen, RULE, Rect, TINT, Type};
use crate::fonts::Fonts;

const COLUMNS: usize = 3;
const PANEL: f32 = 230.0;
const GAP: f32 = 18.0;
const NAME: Type = Type::bold(9.0);
const TITLE: Type = Type::bold(12.0);
const LEGEND: Type = Type::regular(8.5).in_grey(DIM);
/// The radius of a stay that lasts the whole of the trace.
const LARGEST_STAY: f32 = 17.0;
/// Someone who is still for fewer seconds than this is only pausing.
const LEAST_STAY: f32 = 1.0;
/// Of one group, beyond which its plan would be black.
const MOST_WALKS: usize = 150;
/// For the first trace and the second.
const PENS: [Pen; 2] = [Pen::new(0.9, BLACK), Pen::new(2.4, RULE)];

/// One or two stagings of a scene, drawn over each other.
pub struct Plot<'a> {
    pub title: String,
    /// For its furniture and its groups, of which a trace knows nothing.
    pub scene: Option<&'a PlayedScene>,
    /// Each with what to call it.
    pub traces: Vec<(&'a str, &'a Trace)>,
}

/// Where the floor of a trace is on the paper.
#[derive(Clone, Copy)]
struct Panel {
    paper: Rect,
    floor: Footprint,
}

/// The plots one under another.
pub fn plots(plots: &[Plot], fonts: &Fonts) -> Drawing {
    let width = COLUMNS as f32 * (PANEL + GAP) + GAP;
    let mut canvas = Canvas::new(fonts, Vec2::new(width, 0.0));
    let key =
        "The audience is at the foot of each plan. A ring is a place where someone stays: the larger, the longer.";
    canvas.text(key, GAP, GAP + LEGEND.size, LEGEND);
    let bottom = plots.iter().fold(2.0 * GAP + LEGEND.size, |top, plot| plot.draw(&mut canvas, top));
    Drawing { size: Vec2::new(width, bottom), ..canvas.drawing }
}

impl Plot<'_> {
    /// Returns where the next may start.
    fn draw(&self, canvas: &mut Canvas, top: f32) -> f32 {
        let Some(floor) = self.traces.iter().find_map(|(_, trace)| trace.frames.first()).map(|it| it.floor) else {
            return top;
        };
        self.heading(canvas, top + TITLE.size);
        let size = floor.half / floor.half.max_element() * PANEL;
        let (top, pitch) = (top + TITLE.leading() + 6.0, Vec2::new(PANEL, size.y + NAME.leading()) + GAP);
        let (mut names, walks) = (self.names(), self.walks());
        names.extend(walks.keys());
        for (at, name) in names.iter().enumerate() {
            let corner = Vec2::new(GAP, top) + pitch * Vec2::new((at % COLUMNS) as f32, (at / COLUMNS) as f32);
            canvas.text(&canvas.fonts.shorten(name, NAME, PANEL), corner.x, corner.y + NAME.size, NAME);
            let paper = Rect::new(corner.x, corner.y + NAME.leading() + 2.0, size.x, size.y);
            Panel { paper, floor }.ground(canvas, self.scene.map(|scene| &scene.set));
            let own = walks.get(name).map_or(&[][..], Vec::as_slice);
            for walk in own.iter().step_by(own.len().div_ceil(MOST_WALKS).max(1)) {
                let line: Vec<_> =
                    walk.iter().step_by(3).map(|at| Panel { paper, floor }.on_paper(at.truncate())).collect();
                canvas.line(line, Pen::new(0.35, DIM));
            }
            for ((_, trace), pen) in self.traces.iter().zip(PENS).rev() {
                part_of(name, &trace.cast).into_iter().for_each(|who| track(canvas, paper, trace, who, pen));
            }
        }
        top + pitch.y * names.len().div_ceil(COLUMNS) as f32
    }

    fn heading(&self, canvas: &mut Canvas, baseline: f32) {
        let mut left = canvas.text(&canvas.fonts.shorten(&self.title, TITLE, PANEL * 2.0), GAP, baseline, TITLE) + GAP;
        for ((name, _), pen) in self.traces.iter().zip(PENS).filter(|_| self.traces.len() > 1) {
            canvas.rule(left, left + 20.0, baseline - 3.0, pen);
            left = canvas.text(&canvas.fonts.shorten(name, LEGEND, PANEL), left + 25.0, baseline, LEGEND) + GAP;
        }
    }

    /// The paths of each group's members.
    fn walks(&self) -> BTreeMap<&str, Vec<&[Spot]>> {
        let mut walks = BTreeMap::<_, Vec<_>>::new();
        for (scene, step) in self.scene.iter().flat_map(|scene| scene.steps.iter().map(move |step| (scene, step))) {
            if let (Some(group), Effect::Walk { path, .. }) = (&scene.company[step.actor.0].group, &step.effect) {
                walks.entry(group.as_str()).or_default().extend(Some(&path[..]).filter(|path| path.len() > 3));
            }
        }
        walks
    }

    /// Of all who are ever on stage.
    fn names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = Vec::new();
        for (_, trace) in &self.traces {
            let mut is_seen = vec![false; trace.cast.len()];
            trace.frames.iter().flat_map(|frame| frame.on_stage()).for_each(|pose| is_seen[pose.who] = true);
            for (name, _) in trace.cast.iter().zip(is_seen).filter(|&(_, is_seen)| is_seen) {
                if !names.iter().any(|known| name_key(known) == name_key(name)) {
                    names.push(name);
                }
            }
        }
        names
    }
}

impl Panel {
    fn on_paper(self, point: Point) -> Vec2 {
        let share = (point - self.floor.centre) / self.floor.half * Vec2::new(0.5, -0.5);
        self.paper.nearest(self.paper.centre() + share * self.paper.size())
    }

    /// The furniture, and the nine areas by which two stagings are compared.
    fn ground(self, canvas: &mut Canvas, set: Option<&Set>) {
        let furniture = set.iter().flat_map(|set| &set.things).filter(|thing| thing.solid && thing.grip.is_none());
        for thing in furniture {
            canvas.polygon(thing.footprint().corners().map(|corner| self.on_paper(corner)), Some(TINT), None);
        }
        let Rect { min, max } = self.paper;
        for third in [1.0, 2.0].map(|thirds| min.lerp(max, thirds / 3.0)) {
            let pen = Pen::new(0.3, RULE).dashed(&[2.0, 2.0]);
            canvas.line([third.with_y(min.y), third.with_y(max.y)], pen);
            canvas.rule(min.x, max.x, third.y, pen);
        }
        canvas.polygon(self.paper.corners(), None, Some(Pen::new(0.6, DIM)));
    }
}

fn track(canvas: &mut Canvas, paper: Rect, trace: &Trace, who: usize, pen: Pen) {
    let places = trace.frames.iter().map(|frame| {
        let pose = frame.pose(who).filter(|pose| pose.on_stage)?;
        Some((Panel { paper, floor: frame.floor }.on_paper(pose.at), frame.time))
    });
    let places: Vec<_> = places.collect();
    for visit in places.split(Option::is_none) {
        let visit: Vec<_> = visit.iter().flatten().collect();
        let stays: Vec<_> = visit.chunk_by(|one, next| one.0.distance(next.0) < 0.2).collect();
        if stays.len() > 1 {
            canvas.line(stays.iter().map(|stay| stay[0].0).collect::<Vec<_>>(), pen);
        }
        for stay in stays.iter().filter(|stay| (stay[stay.len() - 1].1 - stay[0].1).seconds() >= LEAST_STAY) {
            let radius = LARGEST_STAY * (stay.len() as f32 / places.len() as f32).sqrt();
            canvas.circle(stay[0].0, radius.max(1.5), None, Some(pen));
        }
    }
}
