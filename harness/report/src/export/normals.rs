//! A body's triangles with a normal at each corner.

use std::collections::HashMap;

use gravlab_core::glam::{DVec3, Vec3};
use gravlab_course::{Body, angle_between};

/// A vertex is repeated only where it is on a sharp edge.
#[derive(Default)]
pub(super) struct Shaded {
    pub(super) positions: Vec<Vec3>,
    pub(super) normals: Vec<Vec3>,
    pub(super) indices: Vec<u32>,
}

pub(super) fn shaded(body: &Body) -> Shaded {
    let (mesh, is_exact) = (body.mesh(), body.solid().primitive().is_some());
    // Faces that differ by less than this stand for one curve, degrees. A mesh's facets are its true shape.
    let smooth = if is_exact { 25.0 } else { 5.0 };
    let facings: Vec<_> = mesh.corners().map(|[a, b, c]| (b - a).cross(c - a)).collect();
    // For each vertex, the facing of the first face of each smooth patch there, and their sum.
    let mut patches = vec![Vec::<(DVec3, DVec3)>::new(); mesh.vertices.len()];
    let mut corners = Vec::new();
    for (triangle, &facing) in mesh.triangles.iter().zip(&facings) {
        for vertex in triangle.map(|vertex| vertex as usize) {
            // Looking at only the latest keeps a vertex of very many faces quick.
            let known = patches[vertex]
                .iter()
                .enumerate()
                .rev()
                .take(16)
                .find(|(_, (first, _))| angle_between(*first, facing) < smooth);
            let patch = known.map(|(patch, _)| patch).unwrap_or_else(|| {
                patches[vertex].push((facing, DVec3::ZERO));
                patches[vertex].len() - 1
            });
            patches[vertex][patch].1 += facing;
            corners.push((vertex, patch));
        }
    }
    let (mut shaded, mut numbers) = (Shaded::default(), HashMap::new());
    for (vertex, patch) in corners {
        let number = numbers.entry((vertex, patch)).or_insert_with(|| {
            let (position, mean) = (mesh.vertices[vertex], patches[vertex][patch].1.normalize());
            let exact = is_exact.then(|| body.surface().nearest(position.as_dvec3()).away);
            shaded.positions.push(position);
            shaded
                .normals
                .push(exact.filter(|&exact| angle_between(exact, mean) < smooth).unwrap_or(mean).as_vec3());
            shaded.positions.len() as u32 - 1
        });
        shaded.indices.push(*number);
    }
    shaded
}
