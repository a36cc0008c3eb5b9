//! Triangles from a model file. Materials and textures are never opened.

mod gltf;
mod obj;

use std::path::Path;

use gravlab_core::glam::DVec3;

use super::Mesh;
use crate::limits::{MODEL_MEGABYTES, TRIANGLES};
use crate::{Error, Result};

/// Triangles as a file gives them, before welding.
#[derive(Default)]
struct Soup(Vec<[DVec3; 3]>);

impl Soup {
    /// Refuses, before they are read, `count` more triangles than the limit allows.
    fn make_room(&self, count: usize) -> Result<(), String> {
        if self.0.len().saturating_add(count) > TRIANGLES {
            return Err(format!(
                "it has more than {TRIANGLES} triangles, which is the limit; export a simpler collision mesh"
            ));
        }
        Ok(())
    }
}

/// Reads a glTF, GLB or OBJ file as one mesh, `scale` times its size.
pub(crate) fn model(path: &Path, scale: f64) -> Result<Mesh> {
    /// Beyond this the engines' single precision overflows in products, m.
    const FARTHEST: f64 = 1e7;
    let unreadable = |cause: String| Error::file("read", path, cause);
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let Soup(triangles) = match extension.as_str() {
        "gltf" | "glb" => gltf::read(path)?,
        "obj" => obj::read(&crate::read::Source::read(path, MODEL_MEGABYTES)?)?,
        _ => {
            return Err(unreadable(format!("`.{extension}` is not a model format that gravlab reads"))
                .help("export it as .glb, .gltf or .obj"));
        }
    };
    if let Some(corner) = triangles
        .iter()
        .flatten()
        .find(|&&corner| !corner.is_finite() || (corner * scale).abs().max_element() > FARTHEST)
    {
        return Err(unreadable(format!("it has a vertex at {corner}"))
            .help(format!("at this scale, every coordinate must be finite and within {FARTHEST} m")));
    }
    let mesh = Mesh::weld(triangles.into_iter().map(|corners| corners.map(|corner| corner * scale)));
    if mesh.triangles.is_empty() {
        return Err(unreadable("it has no triangle with any area".into())
            .help("export its faces, not only points, lines or curves"));
    }
    Ok(mesh)
}
