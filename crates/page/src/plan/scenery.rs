//! The part of a plan that stays put: floor, walls, doors, levels, furniture and marks.

use std::collections::BTreeSet;

use footlights_library::Library;
use footlights_world::{Facing, Footprint, Level, Mark, Place, Set, Thing, Unit};
use glam::Vec2;

use super::{Draft, Plan};
use crate::drawing::{BLACK, DIM, Grey, Pen, RULE, Rect, TINT, Type, WHITE};

const WALL: Pen = Pen::new(2.4, BLACK);
const OUTLINE: Pen = Pen::new(0.6, DIM);
const FAINT: Pen = Pen::new(0.5, RULE);
const NAME: Type = Type::regular(6.5);
const PROP_NAME: Type = Type::italic(6.5);
const REGION_NAME: Type = Type::italic(6.5).in_grey(DIM);
/// With more things than this, only one of each kind is labelled, besides those that the script speaks of.
const MOST_LABELS: usize = 30;
const LEVEL: Grey = 244;

/// A label that waits until the people have had their pick of the room.
pub(super) struct Name {
    text: String,
    style: Type,
    /// What it names.
    of: Rect,
    /// It may be written on that.
    inside: bool,
}

impl Draft<'_> {
    pub(super) fn scenery(&mut self, plan: &Plan, library: &Library) -> Vec<Name> {
        let set = plan.set;
        let mut names: Vec<_> = set.levels.iter().map(|level| self.level(level, set.unit)).collect();
        names.extend(self.regions(set));
        set.places.iter().for_each(|place| self.floor(place, set));
        self.centre_line(set);

        let mut fixed: Vec<_> = set.things.iter().filter(|thing| thing.grip.is_none()).collect();
        fixed.retain(|thing| self.frame.contains(self.on_paper(thing.at.truncate())));
        // A rug goes under the furniture that stands on it.
        fixed.sort_by_key(|thing| thing.solid);
        let (first, is_crowded) = (names.len(), fixed.len() > MOST_LABELS);
        let mut labelled = BTreeSet::new();
        names.extend(fixed.into_iter().filter_map(|thing| {
            let name = self.thing(thing, library);
            name.filter(|_| thing.named || !is_crowded || labelled.insert(&thing.kind))
        }));
        names[first..].reverse();

        for mark in set.marks.iter().filter(|mark| mark.size.is_none()) {
            let at = self.on_paper(mark.at);
            let mut drawn =
                set.things.iter().map(|thing| &thing.name).chain(set.levels.iter().map(|level| &level.name));
            if self.frame.grown(-3.0).contains(at) && !drawn.any(|name| *name == mark.name) {
                self.canvas.line([at - 2.5, at + 2.5], OUTLINE);
                self.canvas.line([at + Vec2::new(-2.5, 2.5), at + Vec2::new(2.5, -2.5)], OUTLINE);
                names.push(Name::beside(&mark.name, NAME, Rect::around(at, Vec2::splat(5.0))));
            }
        }
        for &(prop, at) in &plan.props {
            let at = self.in_frame(at);
            let spot = Rect::around(at, Vec2::splat(5.0));
            self.canvas.prop(at);
            self.labels.spare(&[spot.min, spot.max, spot.min, spot.max]);
            names.push(Name::beside(&set.things[prop.0].name, PROP_NAME, spot));
        }
        names
    }

    pub(super) fn name(&mut self, Name { text, style, of, inside }: Name) {
        let text = self.canvas.fonts.shorten(&text.replace('-', " "), style, 80.0);
        let size = Vec2::new(self.canvas.fonts.measure(&text, style) + 1.0, style.size + 0.5);
        let (centre, out, slack) = (of.centre(), (of.size() + size) / 2.0 + 1.5, (of.size() - size) / 2.0 - 2.0);
        let ways = [Vec2::Y, Vec2::NEG_Y, Vec2::X, Vec2::NEG_X];
        let mut spots = Vec::new();
        if inside && slack.min_element() > -1.5 {
            spots.push(centre);
            spots.extend(ways.map(|way| centre + way * slack));
        }
        spots.extend(ways.map(|way| centre + way * out));
        let Some(rect) = self.labels.place(size, &spots) else { return };
        let (from, to) = (rect.nearest(centre), of.nearest(rect.centre()));
        if !rect.grown(4.0).overlaps(of) {
            self.canvas.line([from, to], Pen::new(0.35, DIM));
        }
        self.canvas.centred(&text, rect.centre(), style);
    }

    /// A room has a wall on each side that has no seats.
    fn floor(&mut self, place: &Place, set: &Set) {
        let corners = self.outline(place.floor());
        for (at, side) in [0.0, 90.0, 180.0, 270.0].into_iter().enumerate() {
            let edge = [corners[at], corners[(at + 1) % 4]];
            let pen = match (set.shape.sides().contains(&Facing(side)), place.walled) {
                (true, _) => Pen::new(0.8, BLACK),
                (false, true) => WALL,
                (false, false) => OUTLINE.dashed(&[4.0, 3.0]),
            };
            self.canvas.line(edge, pen);
            // No label can be read over a wall, so all its thickness counts.
            let across = (edge[1] - edge[0]).normalize_or_zero().perp() * pen.width / 2.0;
            for share in if pen == WALL { &[-1.5, -0.5, 0.5, 1.5][..] } else { &[0.0] } {
                self.labels.spare(&edge.map(|end| end + across * *share));
            }
        }
    }

    /// A region needs no line if it is the whole floor, or only the ground under a tree. Of several with one name, the
    /// first is labelled.
    fn regions(&mut self, set: &Set) -> Vec<Name> {
        let mut names: Vec<Name> = Vec::new();
        let is_part = |mark: &&Mark| mark.size.is_some_and(|size| size.cmplt(set.places[0].size).any());
        let is_cover =
            |mark: &&Mark| mark.name == Mark::SHELTER && set.things.iter().any(|thing| thing.at.truncate() == mark.at);
        for region in set.marks.iter().filter(|mark| is_part(mark) && !is_cover(mark)) {
            let corners = self.outline(region.footprint());
            let of = Rect::bounding(corners);
            if of.size().min_element() > 0.0 {
                self.canvas.polygon(corners, None, Some(FAINT.dashed(&[2.0, 2.0])));
                if names.iter().all(|name| name.text != region.name) {
                    names.push(Name { text: region.name.clone(), style: REGION_NAME, of, inside: true });
                }
            }
        }
        names
    }

    fn centre_line(&mut self, set: &Set) {
        let floor = set.places[0].floor();
        let ends = [1.0, -1.0].map(|way| self.on_paper(floor.centre + Vec2::Y * floor.half * way));
        self.canvas.line(ends, FAINT.dashed(&[8.0, 2.5, 1.5, 2.5]));
    }

    fn level(&mut self, level: &Level, unit: Unit) -> Name {
        let corners = self.outline(level.footprint());
        self.canvas.polygon(corners, Some(LEVEL), Some(Pen::new(0.9, BLACK)));
        for flight in level.steps.iter().filter(|_| level.treads() > 0) {
            let [foot_left, foot_right, head_right, head_left] = self.outline(level.footprint_of(flight));
            self.canvas.polygon([foot_left, foot_right, head_right, head_left], Some(LEVEL), Some(OUTLINE));
            let treads = level.treads().min(40);
            for share in (1..treads).map(|tread| tread as f32 / treads as f32) {
                self.canvas.line([foot_left.lerp(head_left, share), foot_right.lerp(head_right, share)], OUTLINE);
            }
        }
        let height = match unit {
            Unit::Metres => format!("{:.2} m", level.height),
            Unit::Feet => format!("{:.0} in", level.height / Unit::Feet.metres() * 12.0),
        };
        Name { text: format!("{} +{height}", level.name), style: NAME, of: Rect::bounding(corners), inside: true }
    }

    /// What only dresses the walls and the floor is left out.
    fn thing(&mut self, thing: &Thing, library: &Library) -> Option<Name> {
        let is_window = library.thing.get(&thing.kind).is_some_and(|kind| kind.opening.is_some());
        let on_wall = |depth: f32| {
            let half = Vec2::new(thing.size.x / 2.0, depth / self.scale.points_a_metre);
            Footprint { half, ..thing.footprint() }
        };
        let corners = self.outline(if is_window || thing.doorway.is_some() { on_wall(2.0) } else { thing.footprint() });
        let [front_left, front_right, back_right, back_left] = corners;
        if let Some(doorway) = thing.doorway {
            self.canvas.polygon(corners, Some(WHITE), None);
            self.canvas.line([front_left, back_left], Pen::new(0.9, BLACK));
            self.canvas.line([front_right, back_right], Pen::new(0.9, BLACK));
            if doorway.leaf {
                self.leaf(thing);
            }
        } else if is_window {
            self.canvas.polygon(corners, Some(WHITE), Some(OUTLINE));
            self.canvas.line([front_left.midpoint(back_left), front_right.midpoint(back_right)], OUTLINE);
        } else if thing.solid {
            self.canvas.polygon(corners, Some(TINT), Some(OUTLINE));
            if !thing.seats.is_empty() {
                self.canvas.line([back_left, back_right], Pen::new(1.8, DIM));
            }
        } else if thing.named {
            self.canvas.polygon(corners, None, Some(OUTLINE.dashed(&[1.0, 1.5])));
        } else {
            return None;
        }
        self.labels.spare(&[front_left, front_right, back_right, back_left, front_left]);
        let inside = !is_window && thing.doorway.is_none();
        Some(Name { text: thing.name.clone(), style: NAME, of: Rect::bounding(corners), inside })
    }

    /// A door stands open, away from the room, with the arc that it swings through.
    fn leaf(&mut self, door: &Thing) {
        const OPEN: f32 = 1.45;
        let hinge = door.at.truncate() + door.facing.rotate(Vec2::NEG_X * door.size.x / 2.0);
        let edge = |angle: f32| hinge + door.facing.rotate(Vec2::from_angle(angle) * door.size.x);
        let arc: Vec<_> = (0..=8).map(|step| self.in_frame(edge(OPEN * step as f32 / 8.0))).collect();
        let leaf = [self.in_frame(hinge), self.in_frame(edge(OPEN))];
        self.labels.spare(&leaf);
        self.canvas.line(arc, FAINT);
        self.canvas.line(leaf, Pen::new(0.9, BLACK));
    }

    /// From the front left corner, as the audience sees it, round by the front.
    fn outline(&self, footprint: Footprint) -> [Vec2; 4] {
        footprint.corners().map(|corner| self.in_frame(corner))
    }
}

impl Name {
    fn beside(text: &str, style: Type, of: Rect) -> Self {
        Self { text: text.to_owned(), style, of, inside: false }
    }
}
