//! Triangles with their materials.

use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3};

use crate::{Material, MaterialId};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<Triangle>,
    pub materials: Vec<Material>,
    pub veil: Option<Veil>,
}

/// Makes a model luminous, and lets what is behind it show through.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Veil {
    /// It fades in from nothing at the one point to its full opacity at the other. Both are in picture space.
    pub from: Vec3,
    pub to: Vec3,
    pub opacity: f32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// Where the material's pattern is sampled: in metres, or in the units of a [`Drawing`](crate::Drawing).
    pub uv: Vec2,
}

/// Anticlockwise when seen from the front.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Triangle {
    pub corners: [u32; 3],
    pub material: MaterialId,
}

impl Mesh {
    pub fn add_material(&mut self, material: Material) -> MaterialId {
        self.materials.push(material);
        MaterialId(self.materials.len() as u16 - 1)
    }

    /// Moves some of the vertices, keeping their normals true under any scale.
    pub fn transform(&mut self, vertices: Range<usize>, by: Affine3A) {
        let for_normals = by.matrix3.inverse().transpose();
        for vertex in &mut self.vertices[vertices] {
            vertex.position = by.transform_point3(vertex.position);
            vertex.normal = (for_normals * vertex.normal).normalize_or(Vec3::Y);
        }
    }

    /// Some of the triangles with only the vertices that they use, and the index that each of those had.
    pub fn part(&self, mut triangles: Vec<Triangle>) -> (Mesh, Vec<usize>) {
        let mut used: Vec<_> = triangles.iter().flat_map(|it| it.corners).map(|corner| corner as usize).collect();
        used.sort_unstable();
        used.dedup();
        for corner in triangles.iter_mut().flat_map(|triangle| &mut triangle.corners) {
            *corner = used.partition_point(|&other| other < *corner as usize) as u32;
        }
        let vertices = used.iter().map(|&at| self.vertices[at]).collect();
        (Mesh { vertices, triangles, materials: self.materials.clone(), veil: self.veil }, used)
    }

    /// Adds a copy of `other`, moved by `placement`.
    pub fn append(&mut self, other: &Mesh, placement: Affine3A) {
        let (first_vertex, first_material) = (self.vertices.len(), self.materials.len() as u16);
        self.vertices.extend_from_slice(&other.vertices);
        self.materials.extend_from_slice(&other.materials);
        self.triangles.extend(other.triangles.iter().map(|triangle| Triangle {
            corners: triangle.corners.map(|corner| corner + first_vertex as u32),
            material: MaterialId(triangle.material.0 + first_material),
        }));
        self.transform(first_vertex..self.vertices.len(), placement);
    }
}
