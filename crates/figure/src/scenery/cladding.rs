//! Covers flat surfaces with paper, panels, boards and stone.

use footlights_library::place::Cladding;
use footlights_mesh::{Material, MaterialId, Mesh, Pattern};
use glam::{Vec2, Vec3};

use super::palette::Palette;

/// Boards and stones are made larger, rather than more than this be laid on one surface.
const MOST_LAID: f32 = 6000.0;
/// The width of the frame round a panel, and how far the panel stands out of the wall.
const STILE: f32 = 0.09;
const RELIEF: f32 = 0.008;

#[derive(Debug, Clone, Copy)]
pub struct Rectangle {
    pub low: Vec2,
    pub high: Vec2,
}

/// A mesh in the making that lies in the plane `z = 0` and faces `+z`, with openings that nothing covers.
pub struct Sheet<'a> {
    pub mesh: Mesh,
    openings: &'a [Rectangle],
    palette: &'a Palette<'a>,
}

impl Rectangle {
    pub fn new(left: f32, bottom: f32, right: f32, top: f32) -> Self {
        Self { low: Vec2::new(left, bottom), high: Vec2::new(right, top) }
    }

    fn contains(&self, point: Vec2) -> bool {
        point.cmpgt(self.low).all() && point.cmplt(self.high).all()
    }
}

impl<'a> Sheet<'a> {
    pub fn new(openings: &'a [Rectangle], palette: &'a Palette<'a>) -> Self {
        Self { mesh: Mesh::default(), openings, palette }
    }

    /// Covers an area in `paint`. A pattern's second colour is the paint of that name followed by "-pattern".
    pub fn clad(&mut self, area: Rectangle, cladding: Cladding, paint: &str) {
        let ground = self.palette.fabric(paint);
        let colour = self.palette.material(&format!("{paint}-pattern"), ground.colour);
        let colour = colour.map_or(ground.colour * 0.94, |second| second.colour);
        let pattern = match cladding {
            Cladding::Laid(size) => return self.lay(area, size, ground, colour),
            Cladding::Plain | Cladding::Panels(_) => Pattern::Plain,
            Cladding::Stripes(pitch) => Pattern::Stripes { colour, pitch, share: 0.42 },
            Cladding::Dots(pitch) => Pattern::Dots { colour, pitch },
            Cladding::Checks(pitch) | Cladding::Diamonds(pitch) => Pattern::Checks { colour, pitch },
        };
        let (material, first) = (self.mesh.add_material(Material { pattern, ..ground }), self.mesh.vertices.len());
        self.cover(area, 0.0, material);
        match cladding {
            Cladding::Diamonds(_) => {
                let slanted = |uv: Vec2| Vec2::new(uv.x + uv.y * 0.62, uv.x - uv.y * 0.62);
                self.mesh.vertices[first..].iter_mut().for_each(|vertex| vertex.uv = slanted(vertex.uv));
            }
            Cladding::Panels(width) => self.panel(area, width, Material { colour, ..ground }),
            _ => {}
        }
    }

    /// A strip that stands `depth` out from the sheet, with a top and an underside.
    pub fn mould(&mut self, area: Rectangle, depth: f32, paint: &str) {
        let [front, ledge] = [(); 2].map(|()| self.mesh.add_material(self.palette.fabric(paint)));
        self.cover(area, depth, front);
        for Rectangle { low, high } in self.uncovered(area) {
            let edge = |y: f32, from: f32, to: f32| {
                [(low.x, from), (high.x, from), (high.x, to), (low.x, to)].map(|(x, z)| Vec3::new(x, y, z))
            };
            self.mesh.face(&edge(high.y, depth, 0.0), ledge);
            self.mesh.face(&edge(low.y, 0.0, depth), ledge);
        }
    }

    /// Courses of boards or stones, each of its own tone between the two colours.
    fn lay(&mut self, area: Rectangle, size: Vec2, ground: Material, second: Vec3) {
        const TONES: usize = 3;
        let extent = area.high - area.low;
        let size = size.max(Vec2::splat(0.01));
        let size = size * ((extent / size).element_product() / MOST_LAID).sqrt().max(1.0);
        // Neighbours must differ in material to have ink between them, so each tone comes in four.
        let tone = |index: usize| {
            let colour = ground.colour.lerp(second, (index % TONES) as f32 / (TONES - 1) as f32);
            let mut material = Material { colour, ..ground };
            material.ink.colour = ground.ink.colour.lerp(ground.colour, 0.5);
            material
        };
        let materials: Vec<_> = (0..4 * TONES).map(|index| self.mesh.add_material(tone(index))).collect();
        let mut dice = self.palette.dice.about("laying");
        for course in 0..(extent.y / size.y).ceil() as usize {
            let stagger = (course % 2) as f32 / 2.0 + dice.between(0.0, 0.3);
            for place in 0..(extent.x / size.x + stagger).ceil() as usize {
                let low = area.low + Vec2::new(place as f32 - stagger, course as f32) * size;
                let high = area.low + Vec2::new((place + 1) as f32 - stagger, (course + 1) as f32) * size;
                let shade = (course % 2 * 2 + place % 2) * TONES + dice.bits() as usize % TONES;
                self.cover(Rectangle { low: low.max(area.low), high: high.min(area.high) }, 0.0, materials[shade]);
            }
        }
    }

    /// Raised panels about `width` wide, spread evenly over each stretch between openings.
    fn panel(&mut self, area: Rectangle, width: f32, material: Material) {
        let material = self.mesh.add_material(material);
        let row = Rectangle { high: Vec2::new(area.high.x, area.low.y + STILE), ..area };
        for stretch in self.uncovered(row) {
            let (left, length) = (stretch.low.x + STILE, stretch.high.x - stretch.low.x - 2.0 * STILE);
            let count = (length / width.max(3.0 * STILE)).round();
            for index in 0..count as usize {
                let [from, to] = [index, index + 1].map(|index| left + length * index as f32 / count);
                let panel =
                    Rectangle::new(from + STILE / 2.0, area.low.y + STILE, to - STILE / 2.0, area.high.y - STILE);
                self.cover(panel, RELIEF, material);
            }
        }
    }

    fn cover(&mut self, area: Rectangle, depth: f32, material: MaterialId) {
        for Rectangle { low, high } in self.uncovered(area) {
            let corners = [low, Vec2::new(high.x, low.y), high, Vec2::new(low.x, high.y)];
            self.mesh.face(&corners.map(|corner| corner.extend(depth)), material);
        }
    }

    /// What is left of an area without the openings, cut on a grid so that no crack can show between the pieces.
    fn uncovered(&self, area: Rectangle) -> Vec<Rectangle> {
        let meets = |opening: &&Rectangle| opening.low.cmplt(area.high).all() && opening.high.cmpgt(area.low).all();
        let cuts = |axis: usize| {
            let edges = self.openings.iter().filter(meets).flat_map(|opening| [opening.low[axis], opening.high[axis]]);
            let mut cuts: Vec<_> = edges.filter(|&edge| area.low[axis] < edge && edge < area.high[axis]).collect();
            cuts.extend([area.low[axis], area.high[axis]]);
            cuts.sort_by(f32::total_cmp);
            cuts
        };
        let (across, up) = (cuts(0), cuts(1));
        let cells = up.windows(2).flat_map(|y| across.windows(2).map(|x| Rectangle::new(x[0], y[0], x[1], y[1])));
        cells
            .filter(|cell| !self.openings.iter().any(|opening| opening.contains(cell.low.midpoint(cell.high))))
            .collect()
    }
}
