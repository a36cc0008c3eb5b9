//! A primitive's triangles, in the shape that its morph targets and its skin give it.

use gltf::mesh::{Mode, Semantic};
use gltf::{Accessor, Primitive};
use gravlab_core::glam::{DMat4, DVec3, Vec3};

use super::accessor::damaged;
use super::file::Gltf;

impl Gltf {
    /// What `make` makes of each mesh's own triangles, for each node that has a mesh.
    pub fn node_meshes<T: Clone>(&self, make: impl Fn(Vec<[DVec3; 3]>) -> T) -> Result<Vec<T>, String> {
        let made = |mesh: gltf::Mesh| {
            let each = mesh.primitives().map(|primitive| triangles(self, &primitive, &[], &[]));
            Ok(make(each.collect::<Result<Vec<_>, String>>()?.concat()))
        };
        let meshes = self.document.meshes().map(made).collect::<Result<Vec<_>, String>>()?;
        Ok(self
            .document
            .nodes()
            .filter_map(|node| node.mesh())
            .map(|mesh| meshes[mesh.index()].clone())
            .collect())
    }
}

/// The accessor of its positions and the number of its triangles. `None` if it is no ground.
pub(super) fn extent<'a>(primitive: &Primitive<'a>) -> Option<(Accessor<'a>, usize)> {
    let positions = primitive.get(&Semantic::Positions)?;
    let corners = primitive.indices().as_ref().unwrap_or(&positions).count();
    match primitive.mode() {
        Mode::Triangles => Some((positions, corners / 3)),
        Mode::TriangleStrip | Mode::TriangleFan => Some((positions, corners.saturating_sub(2))),
        _ => None,
    }
}

/// `weights` are those of its morph targets, and `joints` the matrices of its skin, if it has one.
pub(super) fn triangles(
    file: &Gltf,
    primitive: &Primitive,
    weights: &[f32],
    joints: &[DMat4],
) -> Result<Vec<[DVec3; 3]>, String> {
    let Some((positions, count)) = extent(primitive) else { return Ok(Vec::new()) };
    let mut vertices: Vec<_> = file.triples(&positions)?.into_iter().map(Vec3::from).collect();
    for (target, &weight) in primitive.morph_targets().zip(weights).filter(|&(_, &weight)| weight != 0.0) {
        let shifts = target.positions().map(|shifts| file.triples(&shifts)).transpose()?;
        for (vertex, &shift) in vertices.iter_mut().zip(shifts.iter().flatten()) {
            *vertex += Vec3::from(shift) * weight;
        }
    }
    if !joints.is_empty() {
        vertices = skinned(file, primitive, &vertices, joints)?;
    }

    let indices = match primitive.indices() {
        None => (0..vertices.len() as u32).collect(),
        Some(accessor) => Some(file.indices(&accessor)?)
            .filter(|indices| indices.iter().all(|&index| (index as usize) < vertices.len()))
            .ok_or_else(|| damaged(&accessor))?,
    };
    let triangle = |index: usize| {
        let corners = match primitive.mode() {
            Mode::TriangleStrip => [index, index + 1 + index % 2, index + 2 - index % 2],
            Mode::TriangleFan => [0, index + 1, index + 2],
            _ => [3 * index, 3 * index + 1, 3 * index + 2],
        };
        corners.map(|corner| vertices[indices[corner] as usize].as_dvec3())
    };
    Ok((0..count).map(triangle).collect())
}

fn skinned(
    file: &Gltf,
    primitive: &Primitive,
    vertices: &[Vec3],
    joints: &[DMat4],
) -> Result<Vec<Vec3>, String> {
    let sets = (0..).map_while(|set| {
        Some((primitive.get(&Semantic::Joints(set))?, primitive.get(&Semantic::Weights(set))?))
    });
    let mut moved = None;
    for (indices, weights) in sets {
        let moved = moved.get_or_insert_with(|| vec![Vec3::ZERO; vertices.len()]);
        let influences = file.quadruples(&indices)?.into_iter().zip(file.quadruples(&weights)?);
        for ((moved, vertex), (own, weights)) in moved.iter_mut().zip(vertices).zip(influences) {
            for (joint, weight) in own.into_iter().zip(weights).filter(|&(_, weight)| weight != 0.0) {
                let joint = joints.get(joint as usize).ok_or_else(|| damaged(&indices))?;
                *moved += joint.transform_point3(vertex.as_dvec3()).as_vec3() * weight;
            }
        }
    }
    Ok(moved.unwrap_or_else(|| vertices.to_vec()))
}
