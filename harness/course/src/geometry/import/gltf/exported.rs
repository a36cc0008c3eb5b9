//! The triangles that an export holds for its bodies.

use std::path::Path;
use std::sync::Arc;

use gravlab_core::glam::DQuat;
use gravlab_core::solid::Mesh;

use super::file::File;
use super::mesh::triangles;
use crate::error::{Error, Result};

/// Each body's mesh in an export's level, in order. `turn` takes a node's frame to its body's.
pub(crate) fn body_meshes(path: &Path, turn: DQuat) -> Result<Vec<Arc<Mesh>>> {
    let file = File::read(path)?;
    let unreadable = |cause: String| Error::file("read", path, cause);
    if file.document.as_json().asset.generator.as_deref() != Some("gravlab") {
        return Err(unreadable("it is not the level that was exported".into()));
    }
    let weld = |mesh: gltf::Mesh| {
        let each = mesh.primitives().map(|primitive| triangles(&file, &primitive, &[], &[]));
        let corners = each.collect::<Result<Vec<_>, _>>().map_err(unreadable)?.into_iter().flatten();
        Ok(Arc::new(Mesh::weld(corners.map(|corners| corners.map(|corner| turn * corner)))))
    };
    let meshes = file.document.meshes().map(weld).collect::<Result<Vec<_>>>()?;
    Ok(file
        .document
        .nodes()
        .filter_map(|node| node.mesh())
        .map(|mesh| meshes[mesh.index()].clone())
        .collect())
}
