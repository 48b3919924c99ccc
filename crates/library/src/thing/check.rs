//! Finds what is wrong with a thing that a user has described.

use glam::Vec3;

use super::{Part, Shape, Thing};
use crate::Library;

/// In metres.
const SMALLEST: f32 = 0.001;
const LARGEST: f32 = 100.0;
/// Of a shape, which may be scenery on the horizon.
const FURTHEST: f32 = 1000.0;
const BRIGHTEST: f32 = 10.0;
/// Of one thing, with every copy counted.
const MOST_SHAPES: usize = 1500;
/// Things may be made of things that are made of things, but one that is made of itself must end somewhere.
pub const DEEPEST: u8 = 4;

impl Thing {
    /// Those that move as well as those that do not.
    pub fn all_parts(&self) -> impl Iterator<Item = &Part> {
        let hinged = self.hinges.iter().flat_map(|hinge| &hinge.parts);
        self.parts.iter().chain(&self.cradle).chain(hinged).chain(self.sprays.iter().flat_map(|spray| &spray.parts))
    }
}

impl Part {
    fn lengths(&self) -> Vec<f32> {
        let own = match &self.shape {
            Shape::Block(size) | Shape::Blob(size) => size.to_array().into(),
            Shape::Panel(size) | Shape::Oval(size) => size.to_array().into(),
            Shape::Lathe(points) | Shape::Plate(points) => points.iter().flat_map(|it| it.to_array()).collect(),
            Shape::Tube(points) => points.concat(),
            Shape::Sign(_) | Shape::Thing(_) | Shape::Assembly(_) | Shape::Model(_) => Vec::new(),
        };
        own.into_iter().chain(self.at.to_array()).collect()
    }
}

impl Library {
    /// Says what would keep a thing from being built as it is described.
    pub fn check_thing(&self, thing: &Thing) -> Result<(), String> {
        if !thing.size.to_array().iter().all(|side| (SMALLEST..=LARGEST).contains(side)) {
            return Err(format!("its size must be a width, a depth and a height of {SMALLEST} to {LARGEST} metres"));
        }
        let of_hinges = thing.hinges.iter().flat_map(|hinge| [hinge.pivot, hinge.slide, hinge.handle]);
        let of_top = thing.surface.iter().flat_map(|top| [top.at, top.size.extend(0.0)]);
        let points = thing.seats.iter().copied().chain(thing.grip).chain(thing.light).chain([Vec3::Z * thing.hangs]);
        if !points.chain(of_hinges).chain(of_top).all(|point| point.abs().cmple(Vec3::splat(LARGEST)).all()) {
            return Err(format!("its seats, surface, grip, light and hinges must be within {LARGEST} metres of it"));
        }
        if !(0.0..=BRIGHTEST).contains(&thing.brightness) {
            return Err(format!("its brightness must be from 0 to {BRIGHTEST}"));
        }
        if thing.hinges.iter().any(|hinge| hinge.names.is_empty()) {
            return Err("each of its hinges needs a name, such as \"lid\"".into());
        }
        if thing.all_parts().next().is_none() {
            return Err("it needs either `parts` or a `model`".into());
        }
        thing.colours.iter().try_for_each(|paint| self.check_paint(paint))?;
        self.count_shapes(&mut thing.all_parts(), 0).map(drop)
    }

    /// The same, for scenery that is no thing.
    pub fn check_parts(&self, parts: &[Part]) -> Result<(), String> {
        self.count_shapes(&mut parts.iter(), 0).map(drop)
    }

    fn count_shapes(&self, parts: &mut dyn Iterator<Item = &Part>, depth: u8) -> Result<usize, String> {
        if depth > DEEPEST {
            return Err(format!("it is made of itself, or of things more than {DEEPEST} deep"));
        }
        let mut count = 0_usize;
        for part in parts {
            part.paint.iter().flat_map(|paints| paints.split(' ')).try_for_each(|paint| self.check_paint(paint))?;
            if !part.lengths().iter().all(|length| length.abs() <= FURTHEST) {
                return Err(format!("the measures of its parts must be within {FURTHEST} metres"));
            }
            let missing = |sort, name| format!("there is no {sort} called \"{name}\"");
            let each = match &part.shape {
                Shape::Thing(kind) => {
                    let inner = self.thing.get(kind).ok_or_else(|| missing("thing", kind))?;
                    self.count_shapes(&mut inner.all_parts(), depth + 1)?
                }
                Shape::Assembly(name) => {
                    let inner = self.assembly.get(name).ok_or_else(|| missing("assembly", name))?;
                    self.count_shapes(&mut inner.iter(), depth + 1)?
                }
                _ => 1,
            };
            let counts = part.repeat.iter().map(|repeat| repeat.0).chain(part.ring).chain(part.mirror.map(|_| 2));
            count = count.saturating_add(counts.map(usize::from).fold(each, usize::saturating_mul));
            if count > MOST_SHAPES {
                return Err(format!("it has more than {MOST_SHAPES} shapes, counting every copy"));
            }
        }
        Ok(count)
    }

    pub(crate) fn check_paint(&self, paint: &str) -> Result<(), String> {
        let name = paint.trim_end_matches(['+', '-']);
        let is_known = name == "main" || self.paint.contains_key(name) || self.colour_of(name, None).is_some();
        if is_known { Ok(()) } else { Err(format!("\"{paint}\" is neither a paint nor a colour such as \"#a9744f\"")) }
    }
}
