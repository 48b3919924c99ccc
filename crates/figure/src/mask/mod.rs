//! A drawn face as triangles that lie just off the head, for programs that can move vertices but cannot paint.
//!
//! A face always has the same marks, and each is given the same triangles whatever it is doing. So any expression is
//! only a change of vertices. A mark cannot fade that way, so it thins instead.

mod chart;
mod strip;

use footlights_library::feeling::Expression;
use footlights_mesh::{Drawing, Finish, Form, Mark, Material, Mesh, Triangle, Vertex};
use glam::{Vec2, Vec3};

use crate::rig::Face;
use chart::Chart;
use strip::Strip;

/// A mark that is never more opaque than this is left out.
const FAINTEST: f32 = 0.04;
/// A mark that is feathered this far is a wash of colour, which belongs to the skin.
const WASH: f32 = 0.03;

pub struct Mask<'a> {
    draw: Box<dyn Fn(&Face) -> Drawing + 'a>,
    /// With the jaw shut, and open.
    charts: [Chart; 2],
    fitting: Fitting,
}

/// How marks lie on a head, in the units of the drawing.
#[derive(Clone, Copy)]
pub(crate) struct Fitting {
    /// How far they are from it, and from those that they are painted over.
    pub lift: f32,
    pub gap: f32,
    /// The eyes are above this height, and the mouth is below it.
    pub midline: f32,
}

/// Some marks that move together.
pub struct Features {
    pub name: &'static str,
    layers: Vec<Layer>,
}

struct Layer {
    mark: usize,
    /// The most that it has in any of the faces.
    opacity: f32,
    /// In the units of the drawing.
    height: f32,
}

impl<'a> Mask<'a> {
    /// `heads` have the jaw shut and open.
    pub(crate) fn new(draw: impl Fn(&Face) -> Drawing + 'a, heads: [&Mesh; 2], fitting: Fitting) -> Self {
        Self { draw: Box::new(draw), charts: heads.map(Chart::of), fitting }
    }

    /// Sorts the marks of some faces into those that can be painted on the skin once and for all, and those that move.
    pub fn divide(&self, faces: impl Iterator<Item = Face>) -> (Drawing, Vec<Features>) {
        let calm = (self.draw)(&Face::default()).marks;
        let wild = (self.draw)(&Face { expression: wildest(), gaze: Vec2::ONE, blink: 1.0 }).marks;
        let (mut most, mut sums, mut count) = (vec![0.0f32; calm.len()], vec![0.0; calm.len()], 0.0f32);
        for face in faces {
            for (at, mark) in (self.draw)(&face).marks.iter().enumerate() {
                (most[at], sums[at]) = (most[at].max(mark.opacity), sums[at] + mark.opacity);
            }
            count += 1.0;
        }

        let (mut skin, mut features) =
            (Drawing::default(), ["eyes", "mouth"].map(|name| Features { name, layers: Vec::new() }));
        let Fitting { lift, gap, midline } = self.fitting;
        let bounds: Vec<_> = Strip::all_of(&calm).iter().map(Strip::bounds).collect();
        for (at, mark) in calm.iter().enumerate() {
            if mark.within.is_none() && (mark.feather >= WASH || *mark == wild[at]) {
                skin.marks.push(Mark { opacity: sums[at] / count.max(1.0), ..mark.clone() });
            } else if most[at] > FAINTEST {
                let (low, high) = bounds[at];
                let outermost = std::iter::successors(Some(at), |&inner| calm[inner].within).last().unwrap_or(at);
                let is_low = bounds[outermost].0.y.midpoint(bounds[outermost].1.y) < midline;
                let layers = &mut features[usize::from(is_low)].layers;
                let overlaps = |it: &&Layer| bounds[it.mark].0.cmple(high).all() && bounds[it.mark].1.cmpge(low).all();
                let height = layers.iter().filter(overlaps).map(|it| it.height + gap).fold(lift, f32::max);
                layers.push(Layer { mark: at, opacity: most[at], height });
            }
        }
        (skin, features.into_iter().filter(|it| !it.layers.is_empty()).collect())
    }

    /// The features as they are in one face.
    pub fn form(&self, features: &Features, face: &Face) -> Form {
        let (mut form, marks) = (Form::default(), (self.draw)(face).marks);
        let material = form.mesh.add_material(Material::new(Vec3::ONE, Finish::Skin));
        for (layer, strip) in features.strips(&marks) {
            let (mark, first) = (&marks[layer.mark], form.mesh.vertices.len() as u32);
            let triangles =
                strip.triangles().map(|corners| Triangle { corners: corners.map(|it| it + first), material });
            form.mesh.triangles.extend(triangles);
            for (at, &uv) in strip.points.iter().enumerate() {
                form.mesh.vertices.push(self.vertex(uv, layer, face));
                form.tints.push(mark.colour.extend(if mark.feather > 0.0 && strip.is_on_edge(at) {
                    0.0
                } else {
                    layer.opacity
                }));
            }
        }
        form
    }

    /// Where the vertices of [`Mask::form`] are in a face.
    pub fn positions(&self, features: &Features, face: &Face) -> Vec<Vec3> {
        let strips = features.strips(&(self.draw)(face).marks);
        let points = strips.iter().flat_map(|(layer, strip)| strip.points.iter().map(move |&uv| (uv, layer)));
        points.map(|(uv, layer)| self.vertex(uv, layer, face).position).collect()
    }

    /// The length of one unit of the drawing.
    pub fn unit(&self) -> f32 {
        self.charts[0].unit
    }

    fn vertex(&self, uv: Vec2, layer: &Layer, face: &Face) -> Vertex {
        let [(shut, normal), (open, _)] = self.charts.each_ref().map(|chart| chart.at(uv));
        let position = shut.lerp(open, face.expression.jaw) + normal * layer.height * self.unit();
        Vertex { position, normal, uv }
    }
}

impl Features {
    fn strips(&self, marks: &[Mark]) -> Vec<(&Layer, Strip)> {
        let wholes = Strip::all_of(marks);
        let strip = |layer: &Layer| {
            let mark = &marks[layer.mark];
            wholes[layer.mark].thinned((mark.opacity / layer.opacity).min(1.0))
        };
        self.layers.iter().map(|layer| (layer, strip(layer))).collect()
    }
}

/// It changes every mark that any expression does.
fn wildest() -> Expression {
    Expression {
        lids: 1.0,
        squint: 1.0,
        lid_slant: 1.0,
        stare: 1.0,
        wink: 1.0,
        brow_inner: -1.0,
        brow_outer: 1.0,
        brow_arch: 1.0,
        brow_skew: 1.0,
        smile: 1.0,
        jaw: 1.0,
        mouth_width: 1.0,
        smirk: 1.0,
        teeth: 1.0,
        sneer: 1.0,
        press: 1.0,
        quiver: 1.0,
        blush: 1.0,
        pallor: 1.0,
        glower: 1.0,
        haggard: 1.0,
        tears: 1.0,
        sweat: 1.0,
    }
}
