//! Small scenes, and ways to measure their pictures.

use std::sync::Arc;

use footlights_mesh::{Drawing, Finish, Image, Lens, Lighting, Material, Mesh, Model, Scene};
use footlights_render::Renderer;
use glam::{Affine3A, Vec3, vec3};

pub const RED: Vec3 = vec3(0.9, 0.2, 0.2);

/// Looks straight at the middle of a [`card`], which is as high as the picture.
pub fn front() -> Lens {
    Lens { eye: vec3(0.0, 0.0, 4.0), focus: Vec3::ZERO, field: 2.0 * 0.25_f32.atan(), roll: 0.0 }
}

pub fn from_above() -> Lens {
    Lens { eye: vec3(0.4, 2.0, 4.0), focus: vec3(0.0, 0.6, 0.0), field: 0.6, roll: 0.05 }
}

/// Seen in exactly its own colour, with no line round it.
pub fn flat(colour: Vec3) -> Material {
    let mut material = Material::new(colour, Finish::Glow);
    material.ink.weight = 0.0;
    material
}

/// A square two metres across that faces the audience.
pub fn card(material: Material) -> Mesh {
    let mut mesh = Mesh::default();
    let material = mesh.add_material(material);
    mesh.face(&[vec3(-1.0, -1.0, 0.0), vec3(1.0, -1.0, 0.0), vec3(1.0, 1.0, 0.0), vec3(-1.0, 1.0, 0.0)], material);
    mesh
}

pub fn ball(centre: Vec3, radius: f32, material: Material) -> Mesh {
    let mut mesh = Mesh::default();
    let material = mesh.add_material(material);
    mesh.blob(centre, Vec3::splat(radius), 1.0, 32, material);
    mesh
}

pub fn floor(half_width: f32) -> Mesh {
    let mut mesh = card(Material { casts_shadow: false, ..Material::new(Vec3::splat(0.8), Finish::Scenery) });
    let laid_flat = Affine3A::from_rotation_x(-std::f32::consts::FRAC_PI_2);
    mesh.transform(0..4, laid_flat * Affine3A::from_scale(Vec3::splat(half_width)));
    mesh
}

pub fn model(mesh: Mesh) -> Model {
    Model { name: String::new(), mesh: Arc::new(mesh), placement: Affine3A::IDENTITY, drawing: Drawing::default() }
}

pub fn scene(set: Mesh, models: impl IntoIterator<Item = Model>) -> Scene {
    let lighting = Lighting { air: Vec3::ONE, ..Lighting::default() };
    Scene { set: Arc::new(set), models: models.into_iter().collect(), lighting }
}

/// A floor with a box on it, and a doll of a body, a head and hair that stands `x` metres to the right.
pub fn room(x: f32) -> Scene {
    let mut set = floor(3.0);
    let wood = [0.5, 0.6, 0.7].map(|level| set.add_material(Material::new(vec3(level, 0.4, 0.3), Finish::Scenery)));
    set.block(vec3(0.5, 0.3, 0.6), Vec3::splat(0.3), wood);
    let mut doll = ball(vec3(0.0, 0.4, 0.0), 0.4, Material::new(RED, Finish::Cloth));
    for (centre, finish) in [(vec3(0.0, 0.95, 0.0), Finish::Skin), (vec3(0.0, 1.05, -0.03), Finish::Hair)] {
        doll.append(&ball(centre, 0.2, Material::new(vec3(0.8, 0.6, 0.5), finish)), Affine3A::IDENTITY);
    }
    scene(set, [Model { placement: Affine3A::from_translation(Vec3::X * x), ..model(doll) }])
}

pub fn draw(scene: &Scene, lens: Lens, width: usize, height: usize) -> Image {
    let mut image = Image::default();
    Renderer::new(width, height).draw(scene, &lens, &mut image);
    image
}

/// The green of the pixel in which `point` is seen.
pub fn green_at(image: &Image, lens: Lens, point: Vec3) -> u8 {
    let (width, height) = (image.width as f32, image.height as f32);
    let at = lens.project(point, width / height).expect("the point is in front of the lens");
    image.pixels[((1.0 - at.y) / 2.0 * height) as usize * image.width + ((1.0 + at.x) / 2.0 * width) as usize][1]
}

/// How many pixels' worth of black there is on white in each row.
pub fn black_by_row(image: &Image) -> Vec<f32> {
    let black = |row: &[[u8; 4]]| row.iter().map(|pixel| f32::from(255 - pixel[1]) / 255.0).sum();
    image.pixels.chunks(image.width).map(black).collect()
}

pub fn range(values: impl IntoIterator<Item = f32>) -> (f32, f32) {
    values.into_iter().fold((f32::MAX, f32::MIN), |(least, most), value| (least.min(value), most.max(value)))
}
