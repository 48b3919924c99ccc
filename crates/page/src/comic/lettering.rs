//! Finds places for the balloons of a panel.
//!
//! Three things are never given up: a balloon is inside its panel, clear of faces and of other balloons, and read after
//! the one before it. All else is a cost, and a beam search through a grid of places finds the least.

use footlights_library::comic::Tail;
use footlights_world::PersonId;
use glam::Vec2;

use super::balloon::{Balloon, outline};
use super::geometry::{Hull, Segment, cross, depth, edges, way_out};
use super::ink::Words;
use super::lozenge::{Lozenge, settings};
use super::parcel::{Parcel, Source};
use super::sight::{Face, Sight};
use crate::drawing::Rect;
use crate::fonts::Fonts;

/// The least room between a balloon and the border, a face or another balloon.
const CLEARANCE: f32 = 3.0;
/// The best length for the neck between linked balloons.
const NECK: f32 = 7.0;
/// How many arrangements are carried on from one balloon to the next.
const BEAM: usize = 40;
/// Of a tail that crosses another, a face or a balloon.
const TANGLE: f32 = 30.0;

/// The words of a panel, set in each of the ways that might be used.
pub(super) struct Copy<'p, 'a> {
    parcels: &'p [Parcel<'a>],
    shapes: Vec<Vec<Shape>>,
}

/// About the origin.
struct Shape {
    lozenge: Lozenge,
    outline: Vec<Vec2>,
    hull: Hull,
    bounds: Rect,
}

/// A place that one balloon could have.
struct Berth<'c> {
    shape: &'c Shape,
    centre: Vec2,
    hull: Hull,
    bounds: Rect,
    tails: Vec<Segment>,
    cost: f32,
}

pub(super) struct Lettering<'a> {
    pub balloons: Vec<Balloon<'a>>,
    /// For each balloon, on average. Up to about 3 is good.
    pub cost: f32,
}

impl<'p, 'a> Copy<'p, 'a> {
    pub fn new(parcels: &'p [Parcel<'a>], scale: f32, fonts: &Fonts) -> Self {
        let shapes = |parcel: &Parcel| {
            let settings = settings(parcel, scale, fonts);
            let least = settings[0].ugliness;
            let shape = |mut lozenge: Lozenge| {
                lozenge.ugliness -= least;
                let outline = outline(parcel.style.outline, lozenge.half);
                Shape { hull: Hull::of(&outline), bounds: Rect::bounding(outline.iter().copied()), outline, lozenge }
            };
            settings.into_iter().map(shape).collect()
        };
        Self { parcels, shapes: parcels.iter().map(shapes).collect() }
    }

    /// The paper that it needs, in square points.
    pub fn area(&self) -> f32 {
        self.shapes.iter().map(|shapes| (shapes[0].bounds.size() + CLEARANCE).element_product()).sum()
    }

    /// The width of the narrowest panel that it could go in.
    pub fn least_width(&self) -> f32 {
        let narrowest = |shapes: &Vec<Shape>| shapes.iter().map(|it| it.bounds.size().x).fold(f32::MAX, f32::min);
        self.shapes.iter().map(narrowest).fold(0.0, f32::max) + 2.0 * CLEARANCE
    }

    /// About how far down a panel of some width it reaches, when it is packed in rows at the top.
    pub fn depth(&self, width: f32) -> f32 {
        let (mut above, mut row) = (0.0, Vec2::ZERO);
        for shapes in &self.shapes {
            let fitting = shapes.iter().find(|shape| shape.bounds.size().x + 2.0 * CLEARANCE <= width);
            let size = fitting.unwrap_or(&shapes[0]).bounds.size() + CLEARANCE;
            if row.x + size.x > width {
                (above, row) = (above + row.y * 0.9, Vec2::ZERO);
            }
            row = Vec2::new(row.x + size.x, row.y.max(size.y));
        }
        above + row.y
    }

    /// `None` if there is no room for it in `room`, which is convex.
    pub fn place(&self, room: &[Vec2], sight: &Sight) -> Option<Lettering<'a>> {
        let berths: Vec<_> = (0..self.parcels.len()).map(|at| self.berths(at, room, sight)).collect();
        let mut beam: Vec<(f32, Vec<&Berth>)> = vec![(0.0, Vec::new())];
        for (at, own) in berths.iter().enumerate() {
            let mut options = Vec::new();
            for (from, (cost, before)) in beam.iter().enumerate() {
                let costs = own
                    .iter()
                    .filter_map(|it| Some((cost + it.cost + self.friction(at, it, before, sight)?, from, it)));
                options.extend(costs);
            }
            options.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
            // Arrangements that are nearly the same would all leave the next balloon the same lack of room.
            let mut next: Vec<(f32, Vec<&Berth>)> = Vec::new();
            for (cost, from, berth) in options.into_iter().take(BEAM * 60) {
                let chain = || beam[from].1.iter().copied().chain([berth]);
                let is_like = |(_, kept): &(f32, Vec<&Berth>)| {
                    chain().zip(kept).all(|(own, kept)| {
                        std::ptr::eq(own.shape, kept.shape) && own.centre.distance_squared(kept.centre) < 300.0
                    })
                };
                if !next.iter().any(is_like) {
                    next.push((cost, chain().collect()));
                }
                if next.len() == BEAM || at + 1 == berths.len() {
                    break;
                }
            }
            beam = next;
        }
        let (cost, chosen) = beam.first()?;
        let balloons = (0..chosen.len()).map(|at| self.balloon(at, chosen)).collect();
        Some(Lettering { balloons, cost: cost / chosen.len().max(1) as f32 })
    }

    fn is_linked(&self, at: usize) -> bool {
        (1..self.parcels.len()).contains(&at) && self.parcels[at].continues(&self.parcels[at - 1])
    }

    /// Every place that a balloon could have if it were the only one.
    fn berths(&self, at: usize, room: &[Vec2], sight: &Sight) -> Vec<Berth<'_>> {
        let (parcel, panel) = (&self.parcels[at], Rect::bounding(room.iter().copied()));
        let mut berths = Vec::new();
        for shape in &self.shapes[at] {
            let limits: Vec<_> = edges(room)
                .map(|[from, to]| {
                    let inwards = (to - from).normalize_or_zero().perp();
                    let nearest = shape.outline.iter().map(|point| point.dot(inwards)).fold(0.0, f32::min);
                    (inwards, from.dot(inwards) - nearest + CLEARANCE)
                })
                .collect();
            let margin = CLEARANCE + 1.0;
            let span = Rect { min: panel.min - shape.bounds.min + margin, max: panel.max - shape.bounds.max - margin };
            for centre in
                grid(span).filter(|centre| limits.iter().all(|(inwards, least)| centre.dot(*inwards) >= *least))
            {
                let hull = shape.hull.moved(centre);
                let Some(hiding) = sight.cost_of_hiding(&hull, CLEARANCE) else { continue };
                let bounds = Rect { min: shape.bounds.min + centre, max: shape.bounds.max + centre };
                let mut berth = Berth { shape, centre, hull, bounds, tails: Vec::new(), cost: 0.0 };
                let (across, down) = ((bounds.min - panel.min) / panel.size()).into();
                let (right, below) = ((panel.max - bounds.max) / panel.size()).into();
                let is_caption = parcel.source == Source::Narrator || parcel.style.tail == Tail::None;
                let placing = match is_caption {
                    _ if parcel.style.at_foot => right * 4.0 + below * 8.0,
                    // A caption belongs in a corner: the first, or else the last.
                    true if at > 0 && at + 1 == self.parcels.len() => {
                        (across * 3.0 + down * 6.0).min(0.8 + right * 3.0 + below * 8.0)
                    }
                    true => across * 4.0 + down * 8.0,
                    false => down * 3.5,
                };
                // Of linked balloons only the last has a tail, but all should be near the speaker.
                let pointing = berth.point(parcel, room, sight);
                if self.is_linked(at + 1) {
                    berth.tails.clear();
                }
                let pointing = if self.is_linked(at + 1) { pointing.min(4.0) * 0.15 } else { pointing };
                berth.cost = shape.lozenge.ugliness + hiding + placing + pointing;
                berths.push(berth);
            }
        }
        berths
    }

    /// The cost of a balloon's being with those before it, or `None` if it cannot be.
    fn friction(&self, at: usize, berth: &Berth, before: &[&Berth], sight: &Sight) -> Option<f32> {
        let mut cost = 0.0;
        for other in before {
            if !is_read_after(berth.bounds, other.bounds) || berth.hull.gap(&other.hull) < CLEARANCE {
                return None;
            }
            let is_through = |one: &Berth, other: &Berth| one.tails.iter().any(|&tail| other.hull.cut(tail).is_some());
            let is_crossed = berth.tails.iter().any(|&own| other.tails.iter().any(|&tail| cross(own, tail)));
            if is_crossed || is_through(berth, other) || is_through(other, berth) {
                cost += TANGLE;
            }
        }
        match before.last() {
            Some(last) if self.is_linked(at) => {
                let neck = berth.neck_to(last);
                let is_blocked = sight.faces.iter().any(|face| face.hull.cut(neck).is_some());
                cost += (neck[0].distance(neck[1]) - NECK).abs() / 7.0 + if is_blocked { TANGLE } else { 0.0 };
            }
            // An answer that is level with its question is read in the right order, but one a little lower is surer.
            Some(last) => cost += (1.0 - (berth.bounds.min.y - last.bounds.min.y) / 10.0).clamp(0.0, 1.0) * 0.3,
            None => {}
        }
        Some(cost)
    }

    fn balloon(&self, at: usize, chosen: &[&Berth]) -> Balloon<'a> {
        let (parcel, berth) = (&self.parcels[at], chosen[at]);
        let moved = |words: &Words| Words { at: words.at + berth.centre, ..words.clone() };
        Balloon {
            style: parcel.style,
            centre: berth.centre,
            outline: berth.shape.outline.iter().map(|&point| point + berth.centre).collect(),
            name: berth.shape.lozenge.name.as_ref().map(moved),
            lines: berth.shape.lozenge.lines.iter().map(moved).collect(),
            tails: berth.tails.clone(),
            neck: self.is_linked(at).then(|| berth.neck_to(chosen[at - 1])),
            is_dialogue: parcel.line.is_some(),
        }
    }
}

impl Berth<'_> {
    /// Gives it tails to whoever is speaking, and says what they cost.
    fn point(&mut self, parcel: &Parcel, room: &[Vec2], sight: &Sight) -> f32 {
        const MOST_TAILS: usize = 3;
        if parcel.style.tail == Tail::None || parcel.source == Source::Narrator {
            return 0.0;
        }
        let in_view = |who: &PersonId| sight.face_of(*who).filter(|face| depth(room, face.mouth) > -face.radius * 0.3);
        let faces: Vec<_> = parcel.speakers().iter().filter_map(in_view).take(MOST_TAILS).collect();
        if faces.is_empty() {
            let side = parcel.line.and_then(|line| sight.side_of(*line.speakers.first()?)).unwrap_or(-1.0);
            let tip = way_out(room, self.centre, Vec2::new(side, 0.35));
            let tail = [self.edge_towards(self.centre, tip), tip];
            self.tails.push(tail);
            return cost_of(tail, None, sight);
        }
        faces.iter().map(|face| self.point_at(face, sight)).sum::<f32>() / faces.len() as f32
    }

    fn point_at(&mut self, face: &Face, sight: &Sight) -> f32 {
        // A tail comes from the part of the balloon that is nearest the speaker, but not from its very end.
        let slack = self.shape.lozenge.half.x - self.shape.lozenge.half.y * 0.9;
        let root =
            self.centre + Vec2::X * ((face.mouth.x - self.centre.x) * 0.6).clamp(-slack.max(0.0), slack.max(0.0));
        let edge = self.edge_towards(root, face.mouth);
        let (way, reach) = (face.mouth - edge).normalize_and_length();
        let gap = face.hair.cut([edge, face.mouth]).map_or(reach, |(enters, _)| enters * reach);
        let to_skin = face.hull.cut([edge, face.mouth]).map_or(reach, |(enters, _)| enters * reach);
        // It stops short of the head, and the further it has to go the shorter it stops.
        let length = (gap - 2.0).min(14.0 + gap * 0.55).max(9.0_f32.min(to_skin - 0.5));
        let tip = edge + way * length;
        self.tails.push([edge, tip]);
        // A reader gives the words to whoever is nearest the tip.
        let apart = |face: &Face| face.centre.distance(tip) - face.radius;
        let is_misleading =
            sight.faces.iter().any(|other| other.matters && other.who != face.who && apart(other) < apart(face) + 4.0);
        cost_of([edge, edge + way * gap.max(length)], Some(face.who), sight)
            + (-way.y).max(0.0) * 2.0
            + 3.0 * f32::from(is_misleading)
    }

    fn edge_towards(&self, root: Vec2, aim: Vec2) -> Vec2 {
        root.lerp(aim, self.hull.cut([root, aim]).map_or(0.0, |(_, leaves)| leaves))
    }

    fn neck_to(&self, other: &Self) -> Segment {
        [self.edge_towards(self.centre, other.centre), other.edge_towards(other.centre, self.centre)]
    }
}

/// Of the way from a balloon to its speaker.
fn cost_of(way: Segment, speaker: Option<PersonId>, sight: &Sight) -> f32 {
    let length = way[0].distance(way[1]);
    let others = sight.faces.iter().filter(|face| Some(face.who) != speaker && face.matters);
    let confusion = others.map(|face| match (face.hull.cut(way), face.hair.cut(way)) {
        (Some(_), _) => TANGLE / 3.0,
        (None, Some(_)) => 2.0,
        (None, None) => 0.0,
    });
    (13.0 - length).max(0.0) * 0.3 + (length - 24.0).max(0.0) / 28.0 + confusion.sum::<f32>()
}

/// It is to the right and no higher, or else well below.
pub(super) fn is_read_after(later: Rect, earlier: Rect) -> bool {
    let is_beside = later.min.x >= earlier.centre().x && later.min.y >= earlier.min.y - 1.0;
    // The further back the eye must go, the lower it must be drawn.
    let back = (earlier.min.x - later.min.x).max(0.0);
    is_beside || later.min.y >= earlier.max.y - earlier.size().y.min(later.size().y) * 0.25 + back * 0.15
}

/// Points all over a rectangle and along its edges; none if it is inside out.
fn grid(span: Rect) -> impl Iterator<Item = Vec2> {
    const FINEST: f32 = 7.0;
    const MOST: f32 = 20.0;
    let steps = (span.size() / FINEST).ceil().clamp(Vec2::ONE, Vec2::splat(MOST));
    let rows = if span.size().min_element() < 0.0 { 0 } else { steps.y as usize + 1 };
    (0..rows).flat_map(move |row| {
        // The rows are closer at the top, where balloons mostly are.
        let down = (row as f32 / steps.y).powf(1.4);
        (0..=steps.x as usize).map(move |column| span.min + span.size() * Vec2::new(column as f32 / steps.x, down))
    })
}
