//! A ground plan to scale: the set, the house, where people stand and the ways that they go.

mod crowds;
mod labels;
mod scale;
mod scenery;
pub(crate) mod symbols;
mod traffic;

use footlights_library::Library;
use footlights_world::{Facing, Point, Set, Stance, ThingId};
use glam::Vec2;

pub(crate) use self::crowds::{Crowd, OUTLINE};
use self::labels::Labels;
use self::scale::Scale;
use self::symbols::Source;
use crate::drawing::{Canvas, DIM, Drawing, Pen, RULE, Rect, TINT, Type};
use crate::fonts::Fonts;

/// Metres that are shown beyond each edge of the stage that has no seats, for doors and the wings.
const WINGS: f32 = 0.95;
/// Points beyond an edge that has seats: a gap for the names of the areas, and then the seats.
const APRON: f32 = 13.0;
const SEATS: f32 = 11.0;
/// The strip at the foot that holds the scale.
const FOOT: f32 = 16.0;

/// What a plan shows.
pub(crate) struct Plan<'a> {
    pub set: &'a Set,
    pub people: Vec<Figure<'a>>,
    pub crowds: Vec<Crowd<'a>>,
    pub moves: Vec<Move<'a>>,
    /// The props that are lying about, and where.
    pub props: Vec<(ThingId, Point)>,
}

/// Someone who is on stage when the moves have been made.
pub(crate) struct Figure<'a> {
    pub initials: &'a str,
    pub stance: Stance,
    /// The plan is for the actor who plays them.
    pub is_reader: bool,
}

pub(crate) struct Move<'a> {
    pub number: usize,
    pub source: Source,
    /// One point, for something that is done on the spot.
    pub path: Vec<Point>,
    /// The initials to show where it starts, if that is where someone stands before any of the moves.
    pub starter: Option<&'a str>,
}

/// A plan that is being drawn.
struct Draft<'a> {
    canvas: Canvas<'a>,
    labels: Labels,
    scale: Scale,
    /// Where centre stage is on the paper.
    origin: Vec2,
    /// The paper that the stage and its wings take up.
    frame: Rect,
}

impl Plan<'_> {
    /// At the largest of the usual scales that fits in `room`. The drawing is as wide as that, and as tall as it needs.
    pub fn draw(&self, room: Vec2, fonts: &Fonts, library: &Library) -> Drawing {
        let stage = acting_area(self.set);
        // On the paper the sides come in this order: left, top, right, bottom.
        let has_seats = [270.0, 180.0, 90.0, 0.0].map(|side| self.set.shape.sides().contains(&Facing(side)));
        let margins = |seats: f32, wings: f32| {
            let [left, top, right, bottom] = has_seats.map(|has_seats| if has_seats { seats } else { wings });
            (Vec2::new(left, top), Vec2::new(right, bottom))
        };
        let total = |(before, after): (Vec2, Vec2)| before + after;
        let paper = room - Vec2::new(0.0, FOOT) - total(margins(APRON + SEATS, 0.0));
        let scale = Scale::fitting(stage.size() + total(margins(0.0, WINGS)), paper, self.set.unit);

        let (before, after) = margins(APRON + SEATS, WINGS * scale.points_a_metre);
        let size = stage.size() * scale.points_a_metre;
        let floor = Rect::new((room.x - size.x + before.x - after.x) / 2.0, before.y, size.x, size.y);
        let (near, far) = margins(APRON, WINGS * scale.points_a_metre);
        let frame = Rect { min: floor.min - near, max: floor.max + far };
        let height = floor.max.y + after.y + FOOT;
        let mut draft = Draft {
            canvas: Canvas::new(fonts, Vec2::new(room.x, height)),
            labels: Labels::new(frame),
            scale,
            origin: floor.min + Vec2::new(-stage.min.x, stage.max.y) * scale.points_a_metre,
            frame,
        };

        draft.house(self.set, floor);
        let names = draft.scenery(self, library);
        draft.bearings(floor);
        draft.dots(&self.crowds);
        draft.traffic(self);
        draft.group_names(&self.crowds);
        names.into_iter().for_each(|name| draft.name(name));
        scale.draw(&mut draft.canvas, Vec2::new(floor.min.x.min(room.x - 200.0), height - 3.0));
        draft.canvas.drawing
    }
}

impl Draft<'_> {
    fn on_paper(&self, point: Point) -> Vec2 {
        self.origin + Vec2::new(point.x, -point.y) * self.scale.points_a_metre
    }

    /// The same, for a part of something that may stick out of the plan.
    fn in_frame(&self, point: Point) -> Vec2 {
        self.frame.nearest(self.on_paper(point))
    }

    fn house(&mut self, set: &Set, floor: Rect) {
        const LETTERS: Type = Type::bold(6.5).in_grey(DIM);
        for side in set.shape.sides() {
            let out = (side.direction() * Vec2::new(1.0, -1.0)).round();
            let centre = floor.centre() + out * (floor.size() / 2.0 + APRON + SEATS / 2.0);
            let size = out.abs() * SEATS + out.perp().abs() * floor.size();
            self.canvas.polygon(Rect::around(centre, size).corners(), Some(TINT), None);
            if out.x == 0.0 {
                self.canvas.centred("AUDIENCE", centre, LETTERS);
            } else {
                self.canvas.turned("AUDIENCE", centre, LETTERS);
            }
        }
    }

    /// Names the areas along the front edge, and marks where they meet.
    fn bearings(&mut self, floor: Rect) {
        const LETTERS: Type = Type::regular(6.5).in_grey(DIM);
        let column = floor.size().x / ACROSS.len() as f32;
        for (index, name) in ACROSS.into_iter().enumerate() {
            let left = floor.min.x + column * index as f32;
            let centre = Vec2::new(left + column / 2.0, floor.max.y + APRON / 2.0);
            if self.labels.claim(Rect::around(centre, Vec2::new(10.0, 7.0))) {
                self.canvas.centred(name, centre, LETTERS);
            }
            if index > 0 {
                self.canvas
                    .line([Vec2::new(left, floor.max.y), Vec2::new(left, floor.max.y + 4.0)], Pen::new(0.5, RULE));
            }
        }
    }
}

/// The columns of the stage, from the audience's left.
pub(crate) const ACROSS: [&str; 5] = ["R", "RC", "C", "LC", "L"];

/// The name of the part of the stage that a point is in, or is nearest to: "DL", "URC".
pub(crate) fn area(set: &Set, point: Point) -> String {
    let stage = acting_area(set);
    let share = (point - stage.min) / stage.size();
    let part = |share: f32, parts: usize| ((share * parts as f32) as usize).min(parts - 1);
    format!("{}{}", ["D", "", "U"][part(share.y, 3)], ACROSS[part(share.x, ACROSS.len())])
}

/// The bounds of all the floor, in stage space.
pub(crate) fn acting_area(set: &Set) -> Rect {
    Rect::bounding(set.places.iter().flat_map(|place| place.floor().corners()))
}
