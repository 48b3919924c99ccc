//! A plain block with the writer's word on it, as a rehearsal room would have for a thing that it lacks.

use std::f32::consts::{FRAC_PI_2, PI};

use ab_glyph::{Font, FontRef, OutlineCurve, Point};
use footlights_mesh::{Finish, Material, Mesh};
use glam::{Affine3A, Quat, Vec2, Vec3};

use super::palette::WHITEWASH;

const LETTERING: Vec3 = Vec3::new(0.17, 0.12, 0.16);
/// The share of a face's width and height that the word may fill.
const FILL: Vec2 = Vec2::new(0.88, 0.62);
/// A longer word would be too small to read.
const MOST_LETTERS: usize = 24;
/// How far the letters stand off the block.
const RELIEF: f32 = 0.002;

/// A block of `size` in picture space, with the middle of its base at the origin.
pub fn build(word: &str, size: Vec3, colour: Vec3) -> Mesh {
    let mut mesh = Mesh::default();
    // It is pale whatever its colour, so that the word can be read.
    let paints = [(); 3].map(|()| mesh.add_material(Material::new(colour.lerp(WHITEWASH, 0.45), Finish::Scenery)));
    let half = size / 2.0;
    mesh.block(Vec3::Y * half.y, half, paints);

    let (label, extent) = lettering(word, Material::new(LETTERING, Finish::Scenery));
    let round = [0.0, FRAC_PI_2, PI, -FRAC_PI_2].map(Quat::from_rotation_y);
    for turn in round.into_iter().chain([Quat::from_rotation_x(-FRAC_PI_2)]) {
        let face = (turn.inverse() * size).abs();
        let scale = (face.truncate() * FILL / extent).min_element();
        let middle = Vec3::Y * half.y + turn * Vec3::Z * (face.z / 2.0 + RELIEF);
        mesh.append(&label, Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, middle));
    }
    mesh
}

/// A word in capitals that faces `+z`, with its middle at the origin; and its width and height.
pub fn lettering(word: &str, paint: Material) -> (Mesh, Vec2) {
    let font = FontRef::try_from_slice(ttf_noto_sans::BOLD).expect("the embedded font is well formed");
    let mut word = word.to_uppercase();
    if word.chars().any(|letter| font.glyph_id(letter).0 == 0) {
        word = deunicode::deunicode(&word).to_uppercase();
    }
    let mut mesh = Mesh::default();
    let mut ink = Material { casts_shadow: false, ..paint };
    ink.ink.weight = 0.0;
    let ink = mesh.add_material(ink);

    let mut extent = Vec2::ONE;
    for glyph in word.chars().take(MOST_LETTERS).map(|letter| font.glyph_id(letter)) {
        let curves = font.outline(glyph).map(|outline| outline.curves).unwrap_or_default();
        for corners in trapezia(&curves.iter().flat_map(flattened).collect::<Vec<_>>()) {
            extent.y = extent.y.max(corners[2].y);
            mesh.face(&corners.map(|corner| (corner + Vec2::X * extent.x).extend(0.0)), ink);
        }
        extent.x += font.h_advance_unscaled(glyph);
    }
    mesh.transform(0..mesh.vertices.len(), Affine3A::from_translation(-extent.extend(0.0) / 2.0));
    (mesh, extent)
}

/// A curve as two straight edges, which is smooth enough since a letter has many curves.
fn flattened(curve: &OutlineCurve) -> [[Vec2; 2]; 2] {
    let at = |point: Point| Vec2::new(point.x, point.y);
    let (from, middle, to) = match *curve {
        OutlineCurve::Line(from, to) => (at(from), at(to), at(to)),
        OutlineCurve::Quad(from, pull, to) => (at(from), (at(from) + 2.0 * at(pull) + at(to)) / 4.0, at(to)),
        OutlineCurve::Cubic(from, a, b, to) => (at(from), (at(from) + 3.0 * (at(a) + at(b)) + at(to)) / 8.0, at(to)),
    };
    [[from, middle], [middle, to]]
}

/// Cuts the shape within some edges into level slices, each anticlockwise from its bottom left corner.
fn trapezia(edges: &[[Vec2; 2]]) -> Vec<[Vec2; 4]> {
    let mut heights: Vec<f32> = edges.iter().map(|[from, _]| from.y).collect();
    heights.sort_by(f32::total_cmp);
    heights.dedup();
    let mut slices = Vec::new();
    for (&low, &high) in heights.iter().zip(heights.iter().skip(1)) {
        let crossing = edges.iter().filter(|[from, to]| from.y.min(to.y) <= low && from.y.max(to.y) >= high);
        let cut =
            |&[from, to]: &[Vec2; 2]| [low, high].map(|y| from.lerp(to, (y - from.y) / (to.y - from.y)).with_y(y));
        let mut sides: Vec<_> = crossing.map(cut).collect();
        sides.sort_by(|one, other| (one[0].x + one[1].x).total_cmp(&(other[0].x + other[1].x)));
        slices.extend(sides.chunks_exact(2).map(|pair| [pair[0][0], pair[1][0], pair[1][1], pair[0][1]]));
    }
    slices
}
