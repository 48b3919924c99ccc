//! Patterns and drawings, baked into pictures for programs that cannot paint them as they go.

use footlights_mesh::{Drawing, Image, Material, Pattern, Shape};
use glam::{Vec2, Vec3};

/// Pixels along each side.
const TILE_SIDE: usize = 64;
const DRAWING_SIDE: usize = 512;
const SKETCH_SIDE: usize = 128;
/// A drawing is a sketch if it has no more marks than this.
const SKETCH_MARKS: usize = 8;

pub(super) struct Texture {
    pub image: Image,
    /// Whether it is a tile. If not, its edges are of the material's own colour, and run on for ever.
    pub repeats: bool,
    /// The square of `uv` that the picture covers.
    corner: Vec2,
    side: f32,
}

impl Texture {
    /// `None` for a material that is well enough told by its one colour.
    pub fn of(material: &Material, drawing: &Drawing) -> Option<Self> {
        let tile = |colour: Vec3, side: f32, covers: &dyn Fn(Vec2) -> bool| {
            let image = picture(TILE_SIDE, |at| if covers(at) { colour } else { material.colour });
            (side > 0.0).then_some(Self { image, repeats: true, corner: Vec2::ZERO, side })
        };
        match material.pattern {
            Pattern::Plain | Pattern::Sheen { .. } => None,
            Pattern::Stripes { colour, pitch, share } => tile(colour, pitch, &|at| at.x < share),
            Pattern::Checks { colour, pitch } => tile(colour, 2.0 * pitch, &|at| (at.x < 0.5) != (at.y < 0.5)),
            Pattern::Dots { colour, pitch } => tile(colour, 2.0 * pitch, &is_dot),
            Pattern::Drawing => Self::of_drawing(drawing, material.colour),
        }
    }

    /// Where a mesh's `uv` falls in the picture, from 0 to 1 rightwards and downwards.
    pub fn place(&self, uv: Vec2) -> Vec2 {
        let at = (uv - self.corner) / self.side;
        Vec2::new(at.x, 1.0 - at.y)
    }

    fn of_drawing(drawing: &Drawing, ground: Vec3) -> Option<Self> {
        let boxes: Vec<(Vec2, Vec2)> = drawing.marks.iter().map(|mark| bounds(&mark.shape)).collect();
        let (low, high) = boxes.iter().copied().reduce(|one, other| (one.0.min(other.0), one.1.max(other.1)))?;
        let side = Some((high - low).max_element() * 1.04).filter(|side| side.is_normal() && *side > 0.0)?;
        let pixels = if drawing.marks.len() > SKETCH_MARKS { DRAWING_SIDE } else { SKETCH_SIDE };
        let (corner, pixel) = ((low + high - side) / 2.0, side / pixels as f32);
        let mut covers = Vec::new();
        let image = picture(pixels, |at| {
            let uv = corner + at * side;
            covers.clear();
            drawing.marks.iter().zip(&boxes).fold(ground, |colour, (mark, &(low, high))| {
                let near = uv.cmpge(low - pixel).all() && uv.cmple(high + pixel).all();
                let depth = if near { -distance(&mark.shape, uv) } else { -side };
                let clip = mark.within.and_then(|earlier| covers.get(earlier).copied()).unwrap_or(1.0);
                let cover = (0.5 + depth / pixel).clamp(0.0, 1.0) * clip;
                covers.push(cover);
                let strength = if mark.feather > 0.0 { (depth / mark.feather).clamp(0.0, 1.0) } else { 1.0 };
                colour.lerp(mark.colour, cover * strength * mark.opacity)
            })
        });
        Some(Self { image, repeats: false, corner, side })
    }
}

/// In a tile of two rows of dots, the second shifted by half a pitch.
fn is_dot(at: Vec2) -> bool {
    const RADIUS: f32 = 0.17;
    let cell = at * 2.0 + Vec2::X * (at.y * 2.0).floor() / 2.0;
    (cell.fract() - 0.5).length() < RADIUS
}

/// A square picture, coloured by place from 0 to 1 rightwards and upwards.
fn picture(side: usize, mut colour: impl FnMut(Vec2) -> Vec3) -> Image {
    let pixels = (0..side * side).map(|at| {
        let place = (Vec2::new((at % side) as f32, (side - 1 - at / side) as f32) + 0.5) / side as f32;
        (colour(place).extend(1.0) * 255.0).round().to_array().map(|channel| channel as u8)
    });
    Image { width: side, height: side, pixels: pixels.collect() }
}

fn bounds(shape: &Shape) -> (Vec2, Vec2) {
    let grow = |(low, high): (Vec2, Vec2), (at, reach): (Vec2, f32)| (low.min(at - reach), high.max(at + reach));
    match shape {
        &Shape::Ellipse { centre, radii } => (centre - radii, centre + radii),
        Shape::Polygon(corners) => corners.iter().map(|&at| (at, 0.0)).fold((Vec2::MAX, Vec2::MIN), grow),
        Shape::Stroke(points) => points.iter().copied().fold((Vec2::MAX, Vec2::MIN), grow),
    }
}

/// About how far `point` is outside `shape`; negative within it.
fn distance(shape: &Shape, point: Vec2) -> f32 {
    // How far along an edge its nearest point is, and how far away.
    let nearest = |from: Vec2, to: Vec2| {
        let along = ((point - from).dot(to - from) / from.distance_squared(to).max(1e-12)).clamp(0.0, 1.0);
        (along, point.distance(from.lerp(to, along)))
    };
    match shape {
        &Shape::Ellipse { centre, radii } => {
            (((point - centre) / radii.max(Vec2::splat(1e-6))).length() - 1.0) * radii.min_element()
        }
        Shape::Polygon(corners) => {
            let edges = || corners.iter().copied().zip(corners.iter().copied().cycle().skip(1));
            let passes_to_the_right = |&(from, to): &(Vec2, Vec2)| {
                (from.y > point.y) != (to.y > point.y) && ((to - from).perp_dot(point - from) > 0.0) == (to.y > from.y)
            };
            let gap = edges().map(|(from, to)| nearest(from, to).1).fold(f32::MAX, f32::min);
            if edges().filter(passes_to_the_right).count() % 2 == 1 { -gap } else { gap }
        }
        Shape::Stroke(points) => {
            let gaps = points.windows(2).map(|leg| {
                let (along, gap) = nearest(leg[0].0, leg[1].0);
                gap - (leg[0].1 + (leg[1].1 - leg[0].1) * along)
            });
            gaps.fold(f32::MAX, f32::min)
        }
    }
}
