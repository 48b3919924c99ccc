//! The mesh of each shape that a part can have, in picture space with the middle of its base at the origin.

use std::f32::consts::TAU;

use footlights_library::thing::{Part, Patch, Shape};
use footlights_mesh::{Finish, Material, Mesh, Section, Triangle, Vertex};
use footlights_world::to_picture;
use glam::{Affine3A, Vec2, Vec3, Vec4};

use super::stand_in;

/// A lathe's profile has an edge where the cosine of its turn is less than this.
const CREASE: f32 = 0.6;
/// A turn whose cosine is more than this passes for part of a curve.
const GENTLE: f32 = 0.975;
/// The bands of a tube between each of its points and the next, if it bends.
const BANDS_TO_A_BEND: usize = 5;

pub fn build(part: &Part, material: Material) -> Mesh {
    let mut mesh = Mesh::default();
    let paint = mesh.add_material(material);
    let sides = |radius: f32| part.sides.map_or_else(|| sides_for(radius), |sides| usize::from(sides).max(3));
    let half = |size: Vec3| Vec3::new(size.x, size.z, size.y) / 2.0;
    let flat = |mesh: &mut Mesh, outline: &[Vec2]| {
        mesh.face(&outline.iter().map(|corner| corner.extend(0.0)).collect::<Vec<_>>(), paint);
    };
    match &part.shape {
        &Shape::Block(size) => {
            let paints = [paint, mesh.add_material(material), mesh.add_material(material)];
            mesh.block(Vec3::Y * size.z / 2.0, half(size), paints);
        }
        &Shape::Blob(size) => {
            let sides = sides(size.max_element() / 2.0).min(part.sides.map_or(20, usize::from).max(3));
            mesh.blob(Vec3::Y * size.z / 2.0, half(size), part.round.unwrap_or(1.0), sides, paint);
        }
        Shape::Lathe(profile) => {
            let widest = profile.iter().map(|point| point.x).fold(0.0, f32::max);
            lathe(&mut mesh, &rounded(&rounded(profile)), sides(widest), material);
        }
        Shape::Tube(points) if points.len() > 1 => {
            let points: Vec<_> =
                points.iter().map(|&[x, y, z, radius]| to_picture(Vec3::new(x, y, z)).extend(radius)).collect();
            let bands = if points.len() == 2 { 1 } else { (points.len() - 1) * BANDS_TO_A_BEND };
            let up = across(&points);
            mesh.sweep(bands, sides(points.iter().map(|point| point.w).fold(0.0, f32::max)), paint, |share| {
                let point = curve(&points, share);
                Section { centre: point.truncate(), radii: Vec2::splat(point.w.max(0.0)), up }
            });
        }
        &Shape::Panel(size) => {
            flat(
                &mut mesh,
                &[(-0.5, 0.0), (0.5, 0.0), (0.5, 1.0), (-0.5, 1.0)].map(|corner| Vec2::from(corner) * size),
            );
        }
        &Shape::Oval(size) => {
            let sides = sides(size.max_element());
            let point = |side| (Vec2::from_angle(TAU * side as f32 / sides as f32) + Vec2::Y) * size / 2.0;
            flat(&mut mesh, &(0..sides).map(point).collect::<Vec<_>>());
        }
        Shape::Plate(outline) if outline.len() > 2 => flat(&mut mesh, outline),
        Shape::Sign(word) => {
            let (letters, extent) = stand_in::lettering(word, material);
            mesh.append(
                &letters,
                Affine3A::from_translation(Vec3::Y / 2.0) * Affine3A::from_scale(Vec3::ONE / extent.y),
            );
        }
        Shape::Model(patches) => patches.iter().for_each(|patch| add_patch(&mut mesh, patch)),
        Shape::Tube(_) | Shape::Plate(_) | Shape::Thing(_) | Shape::Assembly(_) => {}
    }
    mesh
}

fn add_patch(mesh: &mut Mesh, patch: &Patch) {
    // Models are often left open where they are not meant to be seen, or are made of single sheets.
    let mut material = Material { two_sided: true, ..Material::new(patch.colour.rgb(), Finish::Scenery) };
    material.ink.group = patch.surface.saturating_add(1);
    let (material, first) = (mesh.add_material(material), mesh.vertices.len() as u32);
    mesh.vertices.extend(patch.corners.iter().map(|&(position, normal)| Vertex { position, normal, uv: Vec2::ZERO }));
    let firsts = (first..mesh.vertices.len() as u32).step_by(3);
    mesh.triangles.extend(firsts.map(|first| Triangle { corners: [first, first + 1, first + 2], material }));
}

/// Enough sides that a circle strays about half a millimetre from true, in fours so that it is symmetrical.
fn sides_for(radius: f32) -> usize {
    ((radius.sqrt() * 21.0).round() as usize * 4).clamp(6, 56)
}

/// Cuts the corners of a profile that are meant for a curve, and keeps its edges.
fn rounded(profile: &[Vec2]) -> Vec<Vec2> {
    let cut = |points: &[Vec2]| {
        let (corner, before, after) = (points[1], points[1] - points[0], points[2] - points[1]);
        if !(CREASE..GENTLE).contains(&before.normalize_or_zero().dot(after.normalize_or_zero())) {
            return vec![corner];
        }
        let reach = before.length().min(after.length()) * 0.27;
        vec![corner - before.normalize() * reach, corner + after.normalize() * reach]
    };
    let (first, last) = (profile.first().copied(), profile.last().copied());
    first.into_iter().chain(profile.windows(3).flat_map(cut)).chain(last).collect()
}

/// Unlike [`Mesh::lathe`], this keeps the edges of the profile sharp, and inks them.
fn lathe(mesh: &mut Mesh, profile: &[Vec2], sides: usize, material: Material) {
    let outward: Vec<_> = profile.windows(2).map(|edge| -(edge[1] - edge[0]).normalize_or_zero().perp()).collect();
    let mut paint = mesh.add_material(material);
    for (band, &own) in outward.iter().enumerate() {
        let smooth_with = |other: Option<usize>| outward.get(other?).copied().filter(|other| other.dot(own) > CREASE);
        let neighbours = [smooth_with(band.checked_sub(1)), smooth_with(Some(band + 1))];
        if neighbours[0].is_none() {
            paint = mesh.add_material(material);
        }
        let first = mesh.vertices.len() as u32;
        for side in 0..sides {
            let (sin, cos) = (TAU * (side as f32 + 0.5) / sides as f32).sin_cos();
            let turned = |point: Vec2| Vec3::new(point.x * sin, point.y, point.x * cos);
            for (&point, neighbour) in profile[band..].iter().zip(neighbours) {
                let (position, normal) = (turned(point), turned(own + neighbour.unwrap_or(own)).normalize_or(Vec3::Y));
                mesh.vertices.push(Vertex { position, normal, uv: position.truncate() });
            }
            let (here, next) = (first + 2 * side as u32, first + 2 * ((side + 1) % sides) as u32);
            let halves = [[here, next, next + 1], [here, next + 1, here + 1]].into_iter().zip(&profile[band..]);
            let solid = halves.filter(|(_, point)| point.x > 0.0);
            mesh.triangles.extend(solid.map(|(corners, _)| Triangle { corners, material: paint }));
        }
    }
}

/// The axis along which a tube travels least, so that its sections can all be squared to it without twisting.
fn across(points: &[Vec4]) -> Vec3 {
    let travel: Vec3 = points.windows(2).map(|pair| (pair[1] - pair[0]).truncate().abs()).sum();
    Vec3::AXES[travel.min_position()]
}

/// A Catmull-Rom curve through `points`, for `share` from 0 to 1.
fn curve(points: &[Vec4], share: f32) -> Vec4 {
    let last = points.len() - 1;
    let index = ((share * last as f32) as usize).min(last - 1);
    let t = share * last as f32 - index as f32;
    let [a, b, c, d] = [index.saturating_sub(1), index, index + 1, (index + 2).min(last)].map(|index| points[index]);
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}
