//! The shapes that everything is modelled from. Each returns the vertices that it added, for further shaping.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use glam::{Vec2, Vec3};

use crate::{MaterialId, Mesh, Triangle, Vertex};

/// An ellipse across the path of a [`Mesh::sweep`].
#[derive(Debug, Clone, Copy)]
pub struct Section {
    pub centre: Vec3,
    /// Half the width, and half the thickness.
    pub radii: Vec2,
    /// Roughly the direction in which the thickness is measured.
    pub up: Vec3,
}

impl Mesh {
    /// A smooth skin over rows of equally many points, with their `uv`; `closed` joins each row into a ring.
    /// It faces away from `inside`, which by default is the middle of the points.
    pub fn loft(
        &mut self,
        rows: &[Vec<(Vec3, Vec2)>],
        closed: bool,
        inside: Option<Vec3>,
        material_of_band: impl Fn(usize) -> MaterialId,
    ) -> Range<usize> {
        let (first, first_triangle) = (self.vertices.len(), self.triangles.len());
        self.vertices.extend(rows.iter().flatten().map(|&(position, uv)| Vertex { position, normal: Vec3::ZERO, uv }));
        let added = first..self.vertices.len();
        let middle = || self.vertices[added.clone()].iter().map(|v| v.position).sum::<Vec3>() / added.len() as f32;
        let inside = inside.unwrap_or_else(middle);

        let columns = rows.first().map_or(0, Vec::len);
        let mut outwardness = 0.0;
        for band in 0..rows.len().saturating_sub(1) {
            for column in 0..columns.saturating_sub(usize::from(!closed)) {
                let next = (column + 1) % columns;
                let quad = [(band, column), (band, next), (band + 1, next), (band + 1, column)]
                    .map(|(row, column)| first + row * columns + column);
                let at = quad.map(|corner| self.vertices[corner].position);
                let area = (at[2] - at[0]).cross(at[3] - at[1]);
                outwardness += area.dot(at[0] - inside);
                for corner in quad {
                    self.vertices[corner].normal += area.normalize_or_zero();
                }
                for [a, b, c] in [[0, 1, 2], [0, 2, 3]] {
                    if (at[b] - at[a]).cross(at[c] - at[a]).length_squared() > 1e-17 {
                        let corners = [a, b, c].map(|corner| quad[corner] as u32);
                        self.triangles.push(Triangle { corners, material: material_of_band(band) });
                    }
                }
            }
        }

        let sign = if outwardness < 0.0 { -1.0 } else { 1.0 };
        if sign < 0.0 {
            self.triangles[first_triangle..].iter_mut().for_each(|triangle| triangle.corners.swap(0, 1));
        }
        for vertex in &mut self.vertices[first..] {
            vertex.normal = (vertex.normal * sign).normalize_or(Vec3::Y);
        }
        added
    }

    /// A ball when `roundness` is 1, a cushion at 0.3, and nearly a box below that.
    pub fn blob(
        &mut self,
        centre: Vec3,
        radii: Vec3,
        roundness: f32,
        sides: usize,
        material: MaterialId,
    ) -> Range<usize> {
        let bands = (sides * 2 / 3).max(2);
        let squared = |x: f32| if x.abs() < 1e-5 { 0.0 } else { x.signum() * x.abs().powf(roundness) };
        let point = |band: usize, side: usize| {
            let (across, down) = (PI * band as f32 / bands as f32).sin_cos();
            let (sin, cos) = (TAU * side as f32 / sides as f32).sin_cos();
            let offset =
                Vec3::new(squared(across) * squared(sin), squared(down), squared(across) * squared(cos)) * radii;
            (centre + offset, Vec2::new(offset.x, offset.y))
        };
        let rows: Vec<Vec<_>> = (0..=bands).map(|band| (0..sides).map(|side| point(band, side)).collect()).collect();
        let added = self.loft(&rows, true, Some(centre), |_| material);
        for vertex in &mut self.vertices[added.clone()] {
            let unit = (vertex.position - centre) / radii;
            vertex.normal = (unit.signum() * unit.abs().powf(2.0 / roundness - 1.0) / radii).normalize_or(Vec3::Y);
        }
        added
    }

    /// A tube through `section(t)` for `t` from 0 to 1. Its `u` runs from -1 to 1 across the width, and `v` is `t`.
    pub fn sweep(
        &mut self,
        bands: usize,
        sides: usize,
        material: MaterialId,
        section: impl Fn(f32) -> Section,
    ) -> Range<usize> {
        let ring = |t: f32| {
            let Section { centre, radii, up } = section(t);
            let along =
                (section((t + 0.01).min(1.0)).centre - section((t - 0.01).max(0.0)).centre).normalize_or(Vec3::Y);
            let across = along.cross(up).normalize_or(along.any_orthonormal_vector());
            let through = across.cross(along);
            let point = |side| {
                let (sin, cos) = (TAU * side as f32 / sides as f32).sin_cos();
                (centre + across * radii.x * cos + through * radii.y * sin, Vec2::new(cos, t))
            };
            (0..sides).map(point).collect()
        };
        let rows: Vec<Vec<_>> = (0..=bands).map(|band| ring(band as f32 / bands as f32)).collect();
        self.loft(&rows, true, None, |_| material)
    }

    /// A profile of radius and height, turned about the upright through `base`.
    pub fn lathe(&mut self, base: Vec3, profile: &[Vec2], sides: usize, material: MaterialId) -> Range<usize> {
        let point = |at: Vec2, side: usize| {
            let (sin, cos) = (TAU * side as f32 / sides as f32).sin_cos();
            (base + Vec3::new(at.x * sin, at.y, at.x * cos), Vec2::new(at.x * sin, at.y))
        };
        let rows: Vec<Vec<_>> = profile.iter().map(|&at| (0..sides).map(|side| point(at, side)).collect()).collect();
        self.loft(&rows, true, None, |_| material)
    }

    /// A flat convex face, anticlockwise from the front. Its `u` is level and its `v` runs up it, in metres.
    pub fn face(&mut self, corners: &[Vec3], material: MaterialId) -> Range<usize> {
        let first = self.vertices.len();
        let fan = corners.windows(2).map(|edge| (edge[0] - corners[0]).cross(edge[1] - corners[0]));
        let normal = fan.sum::<Vec3>().normalize_or(Vec3::Y);
        let level = Vec3::Y.cross(normal).normalize_or(Vec3::X);
        let uv = |position: Vec3| Vec2::new(position.dot(level), position.dot(normal.cross(level)));
        self.vertices.extend(corners.iter().map(|&position| Vertex { position, normal, uv: uv(position) }));
        for corner in first as u32 + 2..self.vertices.len() as u32 {
            self.triangles.push(Triangle { corners: [first as u32, corner - 1, corner], material });
        }
        first..self.vertices.len()
    }

    /// A box. Its faces take one material for each axis, so that its edges are inked.
    pub fn block(&mut self, centre: Vec3, half: Vec3, materials: [MaterialId; 3]) -> Range<usize> {
        let first = self.vertices.len();
        for (axis, material) in materials.into_iter().enumerate() {
            for sign in [-1.0, 1.0] {
                let middle = centre + Vec3::AXES[axis] * half * sign;
                let (u, v) = (Vec3::AXES[(axis + 1) % 3] * half * sign, Vec3::AXES[(axis + 2) % 3] * half);
                self.face(&[middle - u - v, middle + u - v, middle + u + v, middle - u + v], material);
            }
        }
        first..self.vertices.len()
    }
}
