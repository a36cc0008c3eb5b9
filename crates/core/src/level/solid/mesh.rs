//! Triangles, cleaned up so that every engine accepts them.

use std::collections::HashMap;

use glam::{DVec3, Vec3};

use crate::Portable;

/// Triangles that share their vertices. Seen from the side that is walked on, they wind anticlockwise.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// Positions, m.
    pub vertices: Vec<Vec3>,
    /// Three indices into `vertices` for each triangle.
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// Joins the corners that coincide, and drops the triangles that have no area.
    pub fn weld(triangles: impl IntoIterator<Item = [DVec3; 3]>) -> Self {
        let mut mesh = Self::default();
        let mut indices = HashMap::new();
        for corners in triangles {
            // Adding zero turns -0 into 0, which has other bits.
            let [a, b, c] = corners.map(|corner| corner.as_vec3() + Vec3::ZERO);
            if (b - a).as_dvec3().cross((c - a).as_dvec3()).length() <= f64::from(f32::EPSILON).powi(2) {
                continue;
            }
            let triangle = [a, b, c].map(|corner| {
                *indices.entry(corner.to_array().map(f32::to_bits)).or_insert_with(|| {
                    mesh.vertices.push(corner);
                    mesh.vertices.len() as u32 - 1
                })
            });
            mesh.triangles.push(triangle);
        }
        mesh
    }

    /// The corners of each triangle.
    pub fn corners(&self) -> impl Iterator<Item = [DVec3; 3]> {
        self.triangles.iter().map(|triangle| triangle.map(|index| self.vertices[index as usize].as_dvec3()))
    }

    /// Whether it has an inside: every edge is crossed as often one way as the other.
    pub fn is_closed(&self) -> bool {
        let edges = |key: fn(u64, u64) -> u64| {
            let each = self.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
            let mut edges: Vec<_> = each.map(|(from, to)| key(from.into(), to.into())).collect();
            edges.sort_unstable();
            edges
        };
        edges(|from, to| from << 32 | to) == edges(|from, to| to << 32 | from)
    }

    /// Of a closed mesh, m³. Negative if it is inside out.
    pub fn volume(&self) -> f64 {
        self.corners().map(|[a, b, c]| a.dot(b.cross(c))).sum::<f64>() / 6.0
    }

    /// How many times a closed mesh wraps a point: 1 inside, 0 outside, and -1 if it is inside out.
    pub fn winding(&self, point: DVec3) -> f64 {
        let half_solid_angle = |corners: [DVec3; 3]| {
            let [a, b, c] = corners.map(|corner| (corner - point).normalize_or_zero());
            a.dot(b.cross(c)).portable_atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a))
        };
        self.corners().map(half_solid_angle).sum::<f64>() / std::f64::consts::TAU
    }

    /// Makes every triangle face the other way.
    pub fn flip(&mut self) {
        self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }

    /// The least and greatest corners of its bounding box.
    pub fn bounds(&self) -> (DVec3, DVec3) {
        let fold = |pick: fn(Vec3, Vec3) -> Vec3| {
            self.vertices.iter().copied().reduce(pick).unwrap_or_default().as_dvec3()
        };
        (fold(Vec3::min), fold(Vec3::max))
    }
}
