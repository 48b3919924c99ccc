//! Where the people in a picture fall on the page.

use footlights_mesh::Lens;
use footlights_world::PersonId;
use glam::{Quat, Vec2, Vec3};

use super::geometry::Hull;
use crate::drawing::Rect;

/// A head that is smaller than this radius, in points, is a speck in a crowd and has no face to hide.
const SPECK: f32 = 2.5;

/// Someone's head as it is posed, in picture space.
#[derive(Debug, Clone, Copy)]
pub struct Head {
    pub who: PersonId,
    pub centre: Vec3,
    pub radius: f32,
    /// From facing `+z`.
    pub turn: Quat,
    pub is_blinking: bool,
}

/// A lens, and the part of the page that its picture fills.
#[derive(Debug, Clone, Copy)]
pub(super) struct View {
    pub lens: Lens,
    pub picture: Rect,
}

#[derive(Debug, Clone)]
pub(super) struct Face {
    pub who: PersonId,
    pub centre: Vec2,
    pub radius: f32,
    pub mouth: Vec2,
    /// It is a subject's, or else is turned this way and is large enough to be seen. Nothing may cover it.
    pub matters: bool,
    pub is_subject: bool,
    pub hull: Hull,
    pub hair: Hull,
    body: Hull,
}

/// What balloons must keep off.
#[derive(Debug, Clone, Default)]
pub(super) struct Sight {
    pub faces: Vec<Face>,
    /// The things that the picture is of.
    pub things: Vec<Hull>,
    /// For everyone who is there, -1 if they are to the left and 1 if to the right.
    sides: Vec<(PersonId, f32)>,
}

impl View {
    pub fn on_page(&self, point: Vec3) -> Option<Vec2> {
        let size = self.picture.size();
        let seen = self.lens.project(point, size.x / size.y)?;
        Some(self.picture.centre() + seen * size * Vec2::new(0.5, -0.5))
    }

    /// The points that a metre takes up, at some place.
    pub fn scale_at(&self, point: Vec3) -> f32 {
        let distance = (point - self.lens.eye).dot((self.lens.focus - self.lens.eye).normalize_or_zero());
        self.picture.size().y / 2.0 / (self.lens.field / 2.0).tan() / distance.max(0.05)
    }
}

impl Sight {
    /// Of those `heads` that show in `window`.
    pub fn new(view: &View, window: Rect, heads: impl Iterator<Item = Head>, subjects: &[PersonId]) -> Self {
        let (mut sight, right) = (Self::default(), view.lens.rotation() * Vec3::X);
        for head in heads {
            sight.sides.push((head.who, (head.centre - view.lens.eye).dot(right).signum()));
            let mouth = head.centre + head.turn * Vec3::new(0.0, -0.55, 0.8) * head.radius;
            let (Some(centre), Some(mouth)) = (view.on_page(head.centre), view.on_page(mouth)) else { continue };
            let radius = head.radius * view.scale_at(head.centre);
            if window.nearest(centre).distance(centre) > radius * 0.8 {
                continue;
            }
            let towards = (head.turn * Vec3::Z).dot((view.lens.eye - head.centre).normalize_or_zero());
            let is_subject = subjects.contains(&head.who);
            let trunk = Rect::new(centre.x - 1.3 * radius, centre.y + radius, 2.6 * radius, 4.5 * radius);
            sight.faces.push(Face {
                who: head.who,
                centre,
                radius,
                mouth,
                matters: if is_subject { towards > -0.6 } else { radius >= SPECK && towards > -0.25 },
                is_subject,
                hull: Hull::round(centre, radius),
                hair: Hull::round(centre - Vec2::Y * radius * 0.12, radius * 1.2),
                body: Hull::of(&trunk.corners()),
            });
        }
        sight
    }

    pub fn face_of(&self, who: PersonId) -> Option<&Face> {
        self.faces.iter().find(|face| face.who == who)
    }

    pub fn side_of(&self, who: PersonId) -> Option<f32> {
        self.sides.iter().find(|(own, _)| *own == who).map(|&(_, side)| side)
    }

    /// What it costs to lay a shape over the picture, or `None` if it comes within `clearance` of a face.
    pub fn cost_of_hiding(&self, shape: &Hull, clearance: f32) -> Option<f32> {
        let mut cost = self.things.iter().map(|thing| (-shape.gap(thing)).max(0.0) * 0.4).sum();
        for face in &self.faces {
            if face.matters && shape.gap(&face.hull) < clearance.min(face.radius * 0.3) {
                return None;
            }
            let hidden = |part: &Hull| (-shape.gap(part) / face.radius).clamp(0.0, 2.0);
            let weight = if face.is_subject { 1.0 } else { (face.radius / 40.0).min(0.35) };
            cost += weight * (hidden(&face.hair) * 6.0 + hidden(&face.body) * 1.6);
        }
        Some(cost)
    }
}
