//! Assembles a mesh from the parts that the library lists for a thing.

use std::f32::consts::TAU;

use footlights_library::thing::{DEEPEST, Mirror, Part, Repeat, Shape, Thing, suits};
use footlights_mesh::Mesh;
use footlights_world::{Dice, Hinge, to_picture};
use glam::{Affine3A, EulerRot, Quat, Vec3};

use super::palette::Palette;
use super::{leaf, shapes};

/// No more copies than this are made of one part.
const MOST_COPIES: usize = 256;

/// The parts in picture space, with `main` as the colour of those that name no other.
pub fn build(parts: &[Part], main: Vec3, palette: &Palette, dice: Dice) -> Mesh {
    assemble(parts, main, palette, dice, 0)
}

/// All of a thing, with its hinges a share of the way open, or else as they are when nobody has touched it.
pub fn build_whole(thing: &Thing, openness: Option<f32>, main: Vec3, palette: &Palette, dice: Dice) -> Mesh {
    whole(thing, openness, main, palette, dice, 0)
}

fn whole(thing: &Thing, openness: Option<f32>, main: Vec3, palette: &Palette, dice: Dice, depth: u8) -> Mesh {
    let mut mesh = assemble(&thing.parts, main, palette, dice, depth);
    mesh.append(&assemble(&thing.cradle, main, palette, dice, depth), Affine3A::IDENTITY);
    for entry in &thing.hinges {
        let (shut, hinge) = (assemble(&entry.parts, main, palette, dice, depth), Hinge::new(entry, Vec3::ONE));
        mesh.append(&leaf::opened(&shut, &hinge, openness.unwrap_or(hinge.at_rest())), Affine3A::IDENTITY);
    }
    mesh
}

fn assemble(parts: &[Part], main: Vec3, palette: &Palette, dice: Dice, depth: u8) -> Mesh {
    let mut mesh = Mesh::default();
    for (index, part) in parts.iter().enumerate().filter(|(_, part)| suits(&part.periods, palette.period)) {
        let paints: Vec<_> = part.paint.as_deref().unwrap_or("main").split(' ').collect();
        let mut dice = dice.number(index as u64);
        for placement in copies(part, &mut dice) {
            let Some(material) = dice.pick(&paints).and_then(|paint| palette.material(paint, main)) else { continue };
            let copy = match &part.shape {
                Shape::Thing(kind) => {
                    let Some(inner) = palette.library.thing.get(kind).filter(|_| depth < DEEPEST) else { continue };
                    let main = if part.paint.is_some() { material.colour } else { palette.main_colour(inner, dice) };
                    whole(inner, None, main, palette, dice, depth + 1)
                }
                Shape::Assembly(name) => {
                    let Some(parts) = palette.library.assembly.get(name).filter(|_| depth < DEEPEST) else { continue };
                    assemble(parts, material.colour, palette, dice, depth + 1)
                }
                _ => shapes::build(part, material),
            };
            append(&mut mesh, &copy, placement);
        }
    }
    mesh
}

/// Where each copy of a part goes.
fn copies(part: &Part, dice: &mut Dice) -> Vec<Affine3A> {
    let turn = part.turn.map(f32::to_radians);
    let rotation = Quat::from_euler(EulerRot::YZX, turn.z, -turn.y, turn.x);
    let scale = part.scale.map_or(Vec3::ONE, |scale| Vec3::new(scale.x, scale.z, scale.y));
    let mut copies = vec![Affine3A::from_scale_rotation_translation(scale, rotation, to_picture(part.at))];
    let mut multiply = |count: u8, by: &dyn Fn(f32) -> Affine3A| {
        let moved = (0..count).flat_map(|step| copies.iter().map(move |&copy| by(step.into()) * copy));
        copies = moved.take(MOST_COPIES).collect();
    };

    for &Repeat(count, x, y, z) in &part.repeat {
        multiply(count, &|step| Affine3A::from_translation(to_picture(Vec3::new(x, y, z)) * step));
    }
    if let Some(count) = part.ring {
        multiply(count, &|step| Affine3A::from_rotation_y(TAU * step / f32::from(count)));
    }
    if matches!(part.mirror, Some(Mirror::X | Mirror::Xy)) {
        multiply(2, &|twin| Affine3A::from_scale(Vec3::new(1.0 - 2.0 * twin, 1.0, 1.0)));
    }
    if matches!(part.mirror, Some(Mirror::Y | Mirror::Xy)) {
        multiply(2, &|twin| Affine3A::from_scale(Vec3::new(1.0, 1.0, 1.0 - 2.0 * twin)));
    }
    let shortened = |copy| copy * Affine3A::from_scale(Vec3::new(1.0, 1.0 - part.vary * dice.share(), 1.0));
    copies.into_iter().map(shortened).collect()
}

/// Adds a copy of `other`, which stays right side out even if `placement` mirrors it.
pub fn append(mesh: &mut Mesh, other: &Mesh, placement: Affine3A) {
    let first = mesh.triangles.len();
    mesh.append(other, placement);
    if placement.matrix3.determinant() < 0.0 {
        mesh.triangles[first..].iter_mut().for_each(|triangle| triangle.corners.swap(0, 1));
    }
}
