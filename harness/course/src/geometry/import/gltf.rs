//! A glTF file, with the buffers beside it.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use gravlab_core::glam::{DQuat, DVec3};
use gravlab_core::solid::Mesh;
use gravlab_model::Gltf;

use crate::caps::MODEL_MEGABYTES;
use crate::error::{Error, Result};
use crate::files::read_bytes;

/// Reads each file once, however many buffers name it.
pub(super) fn read(model: &Path) -> Result<Gltf> {
    let mut gltf = Gltf::parse(&read_bytes(model, MODEL_MEGABYTES)?)
        .map_err(|cause| Error::file("read", model, cause))?;
    let mut read = HashMap::new();
    for (buffer, name) in gltf.beside() {
        let path = model.with_file_name(name);
        let key = path.canonicalize().unwrap_or(path.clone());
        if !read.contains_key(&key) {
            let mend = |error: Error| {
                error.help(format!("keep it beside {}, or export a single .glb", model.display()))
            };
            read.insert(key.clone(), Arc::new(read_bytes(&path, MODEL_MEGABYTES).map_err(mend)?));
            if read.values().map(|bytes| bytes.len() as u64).sum::<u64>() > MODEL_MEGABYTES << 20 {
                let cause = format!("its buffers are larger than the limit of {MODEL_MEGABYTES} MB");
                return Err(Error::file("read", model, cause).help("export a simpler collision mesh"));
            }
        }
        gltf.supply(buffer, read[&key].clone());
    }
    Ok(gltf)
}

/// Each body's mesh in an export's level, in order. `turn` takes a node's frame to its body's.
pub(crate) fn body_meshes(path: &Path, turn: DQuat) -> Result<Vec<Arc<Mesh>>> {
    let gltf = read(path)?;
    if gltf.generator() != Some("gravlab") {
        return Err(Error::file("read", path, "it is not the level that was exported"));
    }
    let weld = |triangles: Vec<[DVec3; 3]>| {
        Arc::new(Mesh::weld(triangles.into_iter().map(|corners| corners.map(|corner| turn * corner))))
    };
    gltf.node_meshes(weld).map_err(|cause| Error::file("read", path, cause))
}
