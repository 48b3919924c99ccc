//! A short name for all that a picture is drawn from. Two pictures with the same fingerprint are the same pixels.
//!
//! Each struct is taken apart in full, so that a new field cannot be left out.

use std::fmt::Debug;
use std::sync::{Arc, Mutex, PoisonError};

use footlights_mesh::{Drawing, Ink, Mark, Material, Mesh, Model, Pattern, Scene, Shape, Triangle, Vertex};
use xxhash_rust::xxh3::xxh3_128;

#[derive(Default)]
pub(crate) struct Fingerprint(Vec<u8>);

/// The fingerprint of the last set, which is usually that of the next frame too.
#[derive(Default)]
pub(crate) struct KnownSet(Mutex<Option<(Arc<Mesh>, u128)>>);

impl Fingerprint {
    pub fn finish(&self) -> u128 {
        xxh3_128(&self.0)
    }

    pub fn add(&mut self, other: u128) {
        self.0.extend(other.to_le_bytes());
    }

    /// For what is small, and has all of itself in its `Debug`.
    pub fn describe(&mut self, value: impl Debug) {
        self.0.extend(format!("{value:?}\n").bytes());
    }

    pub fn scene(&mut self, Scene { set, models, lighting }: &Scene, known: &KnownSet) {
        let mut known = known.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.take_if(|(last, _)| !Arc::ptr_eq(last, set));
        self.add(known.get_or_insert_with(|| (set.clone(), Self::of_mesh(set))).1);
        drop(known);
        self.describe((lighting, models.len()));
        for Model { name: _, mesh, placement, drawing } in models {
            self.add(Self::of_mesh(mesh));
            self.numbers(placement.to_cols_array());
            self.drawing(drawing);
        }
    }

    fn of_mesh(Mesh { vertices, triangles, materials, veil }: &Mesh) -> u128 {
        let mut print = Self::default();
        let vertex = |&Vertex { position: at, normal, uv }: &Vertex| {
            [at.x, at.y, at.z, normal.x, normal.y, normal.z, uv.x, uv.y].map(f32::to_le_bytes)
        };
        let triangle =
            |&Triangle { corners: [a, b, c], material }: &Triangle| [a, b, c, material.0.into()].map(u32::to_le_bytes);
        print.add(xxh3_128(Vec::from_iter(vertices.iter().map(vertex)).as_flattened().as_flattened()));
        print.add(xxh3_128(Vec::from_iter(triangles.iter().map(triangle)).as_flattened().as_flattened()));
        for &Material { colour, finish, pattern, ink, two_sided, casts_shadow } in materials {
            let Ink { colour: of_ink, weight, group } = ink;
            print.numbers(colour.to_array().into_iter().chain(of_ink.to_array()).chain([weight]));
            print.0.extend([
                finish as u8,
                group,
                two_sided.into(),
                casts_shadow.into(),
                (pattern == Pattern::Plain).into(),
            ]);
            if pattern != Pattern::Plain {
                print.describe(pattern);
            }
        }
        print.describe(veil);
        print.finish()
    }

    fn drawing(&mut self, Drawing { marks }: &Drawing) {
        self.add(marks.len() as u128);
        for &Mark { ref shape, colour, opacity, feather, within } in marks {
            self.numbers(colour.to_array().into_iter().chain([opacity, feather, within.map_or(-1.0, |it| it as f32)]));
            match shape {
                Shape::Ellipse { centre, radii } => self.numbers([0.0, centre.x, centre.y, radii.x, radii.y]),
                Shape::Polygon(points) => {
                    self.numbers(
                        [1.0, points.len() as f32].into_iter().chain(points.iter().flat_map(|at| at.to_array())),
                    );
                }
                Shape::Stroke(points) => {
                    let numbers = points.iter().flat_map(|&(at, half_width)| [at.x, at.y, half_width]);
                    self.numbers([2.0, points.len() as f32].into_iter().chain(numbers));
                }
            }
        }
    }

    fn numbers(&mut self, numbers: impl IntoIterator<Item = f32>) {
        self.0.extend(numbers.into_iter().flat_map(f32::to_le_bytes));
    }
}
