//! A Bevy mesh as a planet's or a prop's collider.

use bevy::math::Vec3;
use bevy_mesh::{Mesh, PrimitiveTopology, VertexAttributeValues};
use gravlab_core::solid::{MeshError, Solid};

use crate::level::LevelCollider;

impl LevelCollider {
    /// The collider for a list of triangles, such as one from a glTF file. See [`Solid::from_triangles`].
    ///
    /// The mesh's data must still be in the main world, as it is by default.
    pub fn from_mesh(mesh: &Mesh) -> Result<Self, MeshError> {
        let positions =
            mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).ok().and_then(VertexAttributeValues::as_float3);
        let (Some(positions), PrimitiveTopology::TriangleList) = (positions, mesh.primitive_topology())
        else {
            return Err(MeshError::NotTriangles);
        };
        let vertices: Vec<_> = positions.iter().copied().map(Vec3::from).collect();
        let indices: Vec<_> = match mesh.try_indices() {
            Ok(indices) => indices.iter().map(|index| index as u32).collect(),
            Err(_) => (0..positions.len() as u32).collect(),
        };
        Solid::from_triangles(&vertices, indices.as_chunks().0).map(Self)
    }
}
