//! Reads a glTF model as patches of flat colour, which is how everything else is painted.

mod files;
mod paint;

use std::path::{Path, PathBuf};

use footlights_library::thing::Patch;
use glam::{Mat3, Mat4, Vec2, Vec3};
use gltf::accessor::{DataType, Dimensions};
use gltf::mesh::{Mode, Semantic};
use gltf::{Accessor, Gltf, Node, Primitive};

use files::Files;
use paint::{Facet, Paints};

/// A prop is drawn afresh in every frame, and a whole room has about this many.
const MOST_TRIANGLES: usize = 200_000;
/// Counting each time that one is used, which also ends a loop of them.
const MOST_NODES: usize = 20_000;

/// What is wrong with a model, as the end of a sentence.
type Fault = String;

/// The default scene of the file `name` in `folder`, at rest. The files that it is in are added to `sources`.
pub(super) fn read(folder: &Path, name: &str, sources: &mut Vec<PathBuf>) -> Result<Vec<Patch>, Fault> {
    let bytes = files::read_within(folder, name)?;
    let Gltf { document, blob } = files::parse(&bytes)?;
    let path = folder.join(name.replace('\\', "/"));
    let files = Files::new(path.parent().unwrap_or(folder), &document, blob)?;
    sources.extend(files.named_in(&document).chain([path]));
    let mut reader = Reader { files: &files, paints: Paints::default(), facets: Vec::new() };

    let scene = document.default_scene().or_else(|| document.scenes().next()).ok_or("it has no scene")?;
    let mut waiting: Vec<(Node, Mat4)> = scene.nodes().map(|node| (node, Mat4::IDENTITY)).collect();
    let mut met = waiting.len();
    while let Some((node, parent)) = waiting.pop() {
        let placement = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        met += node.children().len();
        if met > MOST_NODES {
            return Err(format!("it has more than {MOST_NODES} nodes, or one that is inside itself"));
        }
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            reader.add(&primitive, placement)?;
        }
        waiting.extend(node.children().map(|child| (child, placement)));
    }
    Ok(paint::patches(&reader.facets))
}

struct Reader<'a> {
    files: &'a Files,
    paints: Paints,
    facets: Vec<Facet>,
}

impl Reader<'_> {
    fn add(&mut self, primitive: &Primitive, placement: Mat4) -> Result<(), Fault> {
        let paint = self.paints.of(&primitive.material(), self.files)?;
        self.check(primitive, paint.uv_set)?;
        let data = primitive.reader(|buffer| self.files.buffer(buffer.index()));
        let positions: Vec<_> = data.read_positions().ok_or("a mesh has no positions")?.map(Vec3::from).collect();
        let normals: Vec<_> = data.read_normals().into_iter().flatten().map(Vec3::from).collect();
        let tints: Vec<_> = data.read_colors(0).into_iter().flat_map(|it| it.into_rgb_f32()).map(Vec3::from).collect();
        let uvs = data.read_tex_coords(paint.uv_set).into_iter().flat_map(|it| it.into_f32());
        let uvs: Vec<_> = uvs.map(Vec2::from).collect();
        let indices: Vec<_> = match data.read_indices() {
            Some(indices) => indices.into_u32().map(|index| index as usize).collect(),
            None => (0..positions.len()).collect(),
        };
        if indices.iter().any(|&index| index >= positions.len()) {
            return Err("a triangle has a corner that is not in its mesh".into());
        }

        let for_normals = Mat3::from_mat4(placement).inverse().transpose();
        for mut triangle in triangles(&indices, primitive.mode()) {
            if self.facets.len() == MOST_TRIANGLES {
                return Err(too_many());
            }
            if placement.determinant() < 0.0 {
                triangle.swap(0, 1);
            }
            let at = triangle.map(|index| placement.transform_point3(positions[index]));
            if !at.iter().all(|corner| corner.is_finite()) {
                return Err("it has a position that is not a number".into());
            }
            let flat = (at[1] - at[0]).cross(at[2] - at[0]).normalize_or(Vec3::Y);
            let normal = |index: usize| normals.get(index).map_or(flat, |&own| (for_normals * own).normalize_or(flat));
            let uv = triangle.iter().filter_map(|&index| uvs.get(index)).sum::<Vec2>() / 3.0;
            let tint = triangle.iter().map(|&index| tints.get(index).unwrap_or(&Vec3::ONE)).sum::<Vec3>() / 3.0;
            let corners = [0, 1, 2].map(|corner| (at[corner], normal(triangle[corner])));
            self.facets.push(Facet { corners, colour: paint.colour_at(uv) * tint, surface: paint.surface });
        }
        Ok(())
    }

    /// The `gltf` crate takes it on trust that an accessor is of the right type, and lies within its data.
    fn check(&self, primitive: &Primitive, uv_set: u32) -> Result<(), Fault> {
        use DataType::{F32, U8, U16, U32};
        use Dimensions::{Scalar, Vec2, Vec3, Vec4};
        let expected: [(_, &[_], &[_]); 5] = [
            (primitive.indices(), &[Scalar], &[U8, U16, U32]),
            (primitive.get(&Semantic::Positions), &[Vec3], &[F32]),
            (primitive.get(&Semantic::Normals), &[Vec3], &[F32]),
            (primitive.get(&Semantic::Colors(0)), &[Vec3, Vec4], &[U8, U16, F32]),
            (primitive.get(&Semantic::TexCoords(uv_set)), &[Vec2], &[U8, U16, F32]),
        ];
        for (accessor, shapes, types) in expected {
            let Some(accessor) = accessor else { continue };
            if accessor.count() > 3 * MOST_TRIANGLES {
                return Err(too_many());
            }
            if accessor.sparse().is_some() {
                return Err("it has sparse accessors; export it without them".into());
            }
            let is_typed = shapes.contains(&accessor.dimensions()) && types.contains(&accessor.data_type());
            if !is_typed || !self.holds(&accessor) {
                return Err(format!("it is damaged: accessor {} does not fit its data", accessor.index()));
            }
        }
        Ok(())
    }

    fn holds(&self, accessor: &Accessor) -> bool {
        accessor.view().is_some_and(|view| {
            let (stride, bytes) =
                (view.stride().unwrap_or(accessor.size()), self.files.view(&view).unwrap_or_default());
            let last = accessor.count().checked_sub(1).and_then(|last| (last * stride).checked_add(accessor.offset()));
            stride >= accessor.size() && last.is_some_and(|last| last.saturating_add(accessor.size()) <= bytes.len())
        })
    }
}

fn too_many() -> Fault {
    format!("it has more than {MOST_TRIANGLES} triangles; simplify it")
}

/// Points and lines have nothing to paint.
fn triangles(indices: &[usize], mode: Mode) -> Vec<[usize; 3]> {
    let runs = indices.windows(3);
    match mode {
        Mode::Triangles => indices.as_chunks().0.to_vec(),
        Mode::TriangleStrip => runs.enumerate().map(|(at, run)| [run[at % 2], run[1 - at % 2], run[2]]).collect(),
        Mode::TriangleFan => runs.map(|run| [indices[0], run[1], run[2]]).collect(),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => Vec::new(),
    }
}
