//! The part of a plan that moves: people, their arrows and the numbers of the arrows.

use glam::Vec2;

use super::symbols::{NOSE, cut_short, tag_size};
use super::{Draft, Move, Plan};
use crate::drawing::{BLACK, DIM, Pen, Rect};

/// About half the width of the shoulders, in metres.
const BODY: f32 = 0.24;
const LEADER: Pen = Pen::new(0.35, DIM);

impl Draft<'_> {
    pub(super) fn traffic(&mut self, plan: &Plan) {
        let radius = (BODY * self.scale.points_a_metre).clamp(6.0, 9.0);
        let paths: Vec<_> = plan.moves.iter().map(|it| self.path_of(it)).collect();

        // Circles may come closer than their boxes can.
        let body = Vec2::splat(radius * 1.7);
        let spots: Vec<_> = plan.people.iter().map(|figure| self.in_frame(figure.stance.point())).collect();
        let has_room: Vec<_> = spots.iter().map(|&spot| self.labels.claim(Rect::around(spot, body))).collect();

        for (it, path) in plan.moves.iter().zip(&paths).filter(|(_, path)| path.len() > 1) {
            let is_met = spots.iter().any(|spot| spot.distance(path[path.len() - 1]) < radius);
            let arrow = cut_short(path, if is_met { radius + 1.0 } else { 1.5 });
            if arrow.len() > 1 {
                self.canvas.arrow(&arrow, it.source);
            }
            self.labels.spare(path);
        }
        for (it, path) in plan.moves.iter().zip(&paths).filter(|(_, path)| path.len() > 1) {
            match it.starter {
                Some(initials) if self.labels.claim(Rect::around(path[0], body)) => {
                    self.canvas.ghost(initials, path[0], radius - 1.0);
                }
                _ if self.frame.grown(-1.0).contains(path[0]) => self.canvas.circle(path[0], 1.4, Some(BLACK), None),
                _ => {}
            }
        }
        for ((figure, &spot), has_room) in plan.people.iter().zip(&spots).zip(has_room) {
            let centre = if has_room { Some(spot) } else { self.set_aside(spot, Vec2::splat(radius * 2.0)) };
            let Some(centre) = centre else { continue };
            let pose = (figure.stance.facing, figure.stance.posture);
            self.canvas.person(figure.initials, centre, radius, pose, figure.is_reader);
            let nose = centre + pose.0.direction() * Vec2::new(1.0, -1.0) * (radius + NOSE);
            self.labels.spare(&[nose, nose.midpoint(centre), nose, nose.midpoint(centre)]);
        }
        for (it, path) in plan.moves.iter().zip(&paths) {
            self.number(it, path, radius);
        }
    }

    /// As much of a move as is within the frame.
    fn path_of(&self, it: &Move) -> Vec<Vec2> {
        let points: Vec<_> = it.path.iter().map(|&point| self.on_paper(point)).collect();
        let is_shown = |point: &Vec2| self.frame.contains(*point);
        let (Some(first), Some(last)) = (points.iter().position(is_shown), points.iter().rposition(is_shown)) else {
            return points.first().map(|&point| self.frame.nearest(point)).into_iter().collect();
        };
        let edge = |inside: Vec2, outside: Vec2| {
            let reach = ((self.frame.nearest(outside) - inside) / (outside - inside)).to_array();
            inside.lerp(outside, reach.into_iter().fold(1.0, f32::min))
        };
        let way_in = first.checked_sub(1).map(|before| edge(points[first], points[before]));
        let way_out = points.get(last + 1).map(|&after| edge(points[last], after));
        let within = points[first..=last].iter().map(|&point| self.frame.nearest(point));
        way_in.into_iter().chain(within).chain(way_out).collect()
    }

    /// Room for someone whose own spot is taken, with a line back to it.
    fn set_aside(&mut self, spot: Vec2, size: Vec2) -> Option<Vec2> {
        self.canvas.circle(spot, 1.4, Some(BLACK), None);
        let centre = self.labels.place(size, &[spot])?.centre();
        self.canvas.line([spot, centre], LEADER);
        Some(centre)
    }

    /// A number goes beside its arrow, towards the end at which arrows from one door have parted.
    fn number(&mut self, it: &Move, path: &[Vec2], radius: f32) {
        let Some(&start) = path.first() else { return };
        let label = it.number.to_string();
        let size = tag_size(self.canvas.fonts, &label);
        let length: f32 = path.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        let from_end = |distance: f32| cut_short(path, distance).last().copied().unwrap_or(start);
        let is_leaving = !self.frame.grown(-1.0).contains(from_end(0.0));
        let shares = if is_leaving { [0.75, 0.65, 0.85, 0.5, 0.35] } else { [0.35, 0.5, 0.25, 0.65, 0.8] };

        let mut spots = Vec::new();
        let mut home = from_end(0.0);
        if length > radius * 2.0 {
            let along = shares.map(|share| radius + (length - radius) * share);
            home = from_end(along[0]);
            for distance in along {
                let side = (from_end(distance - 2.0) - from_end(distance + 2.0)).normalize_or(Vec2::X).perp();
                let clear = side * (side.abs().dot(size) / 2.0 + 1.0);
                spots.extend([from_end(distance) + clear, from_end(distance) - clear]);
            }
        } else {
            let ways =
                [(1.0, -0.7), (-1.0, -0.7), (1.0, 0.7), (-1.0, 0.7), (0.0, -1.0), (0.0, 1.0), (1.0, 0.0), (-1.0, 0.0)];
            spots.extend(ways.map(|way| home + Vec2::from(way) * (size / 2.0 + radius + 1.0)));
        }
        let Some(rect) = self.labels.place(size, &spots) else { return };
        if spots.iter().all(|spot| spot.distance(rect.centre()) > 0.1) {
            let short = if length > radius * 2.0 { 0.0 } else { radius };
            self.canvas.line(cut_short(&[rect.centre(), home], short), LEADER);
        }
        self.canvas.tag(&label, it.source, rect.centre());
    }
}
