//! The signs that the plans, the script and the key share. They differ in shape and weight, never in colour.

use footlights_world::{Cause, Facing, Posture};
use glam::Vec2;

use crate::drawing::{BLACK, Canvas, DIM, Pen, Rect, TINT, Type, WHITE};
use crate::fonts::Fonts;

pub(crate) const TAG_HEIGHT: f32 = 9.0;
const TAG: Type = Type::bold(7.0);
/// How far the point that shows a facing stands out from its circle.
pub(crate) const NOSE: f32 = 4.0;

/// On whose authority a move is made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    Script,
    Pinned,
    Player,
    Suggested,
}

impl Source {
    pub fn of(cause: Cause) -> Self {
        match cause {
            Cause::Direction | Cause::Need | Cause::Group => Self::Script,
            Cause::Pin => Self::Pinned,
            Cause::Player => Self::Player,
            Cause::Stagecraft | Cause::Character => Self::Suggested,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Script => "script",
            Self::Pinned => "pinned",
            Self::Player => "player",
            Self::Suggested => "suggested",
        }
    }

    fn pen(self) -> Pen {
        match self {
            Self::Script => Pen::new(1.0, BLACK),
            Self::Pinned | Self::Player => Pen::new(2.0, BLACK),
            Self::Suggested => Pen::new(1.0, BLACK).dashed(&[3.0, 2.0]),
        }
    }
}

pub(crate) fn tag_size(fonts: &Fonts, label: &str) -> Vec2 {
    Vec2::new((fonts.measure(label, TAG) + 4.0).max(TAG_HEIGHT + 1.0), TAG_HEIGHT)
}

impl Canvas<'_> {
    /// The number of a move, in a box that shows its source.
    pub(crate) fn tag(&mut self, label: &str, source: Source, centre: Vec2) {
        let corners = Rect::around(centre, tag_size(self.fonts, label)).corners();
        let (fill, outline, ink) = match source {
            Source::Script => (BLACK, 0.5, WHITE),
            Source::Pinned | Source::Player => (TINT, 1.5, BLACK),
            Source::Suggested => (WHITE, 0.5, BLACK),
        };
        self.polygon(corners, Some(fill), Some(Pen::new(outline, BLACK)));
        self.centred(label, centre, TAG.in_grey(ink));
    }

    /// A line with a head at its end.
    pub(crate) fn arrow(&mut self, path: &[Vec2], source: Source) {
        const HEAD: f32 = 5.5;
        let shaft = cut_short(path, HEAD - 1.0);
        let (Some(&tip), Some(&neck)) = (path.last(), shaft.last()) else { return };
        let way = (tip - neck).normalize_or(Vec2::X);
        let (base, side) = (tip - way * HEAD, way.perp() * (1.6 + source.pen().width * 0.7));
        self.line(shaft, source.pen());
        self.polygon([tip, base + side, base - side], Some(BLACK), None);
    }

    /// Circled initials with a point the way that they face. Someone who is not standing has a second ring.
    pub(crate) fn person(&mut self, initials: &str, centre: Vec2, radius: f32, pose: (Facing, Posture), solid: bool) {
        let way = pose.0.direction() * Vec2::new(1.0, -1.0);
        let side = way.perp() * radius * 0.55;
        let base = centre + way * radius * 0.8;
        self.polygon([centre + way * (radius + NOSE), base + side, base - side], Some(BLACK), None);
        let (fill, ink) = if solid { (BLACK, WHITE) } else { (WHITE, BLACK) };
        self.circle(centre, radius, Some(fill), Some(Pen::new(0.9, BLACK)));
        let mut room = radius;
        if pose.1 != Posture::Standing {
            room -= 1.5;
            self.circle(centre, room, None, Some(Pen::new(0.45, ink)));
        }
        self.initials(initials, centre, room, Type::bold(radius * 1.1).in_grey(ink));
    }

    /// Where someone stood before they moved.
    pub(crate) fn ghost(&mut self, initials: &str, centre: Vec2, radius: f32) {
        self.circle(centre, radius, Some(WHITE), Some(Pen::new(0.6, DIM).dashed(&[1.2, 1.2])));
        self.initials(initials, centre, radius, Type::regular(radius * 1.1).in_grey(DIM));
    }

    pub(crate) fn prop(&mut self, centre: Vec2) {
        let corners = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| centre + way * 2.4);
        self.polygon(corners, Some(BLACK), None);
    }

    fn initials(&mut self, initials: &str, centre: Vec2, radius: f32, style: Type) {
        let squeeze = (radius * 1.65 / self.fonts.measure(initials, style)).min(1.0);
        self.centred(initials, centre, Type { size: style.size * squeeze, ..style });
    }
}

/// A path without the last `length` of it.
pub(super) fn cut_short(path: &[Vec2], mut length: f32) -> Vec<Vec2> {
    let mut path = path.to_vec();
    while let [.., before, last] = &mut path[..] {
        let leg = before.distance(*last);
        if leg > length {
            *last = last.lerp(*before, length / leg);
            break;
        }
        length -= leg;
        path.pop();
    }
    path
}
