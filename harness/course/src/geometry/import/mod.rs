//! Triangles from a model file. Materials and textures are never opened.

mod gltf;
mod model;
mod obj;
mod polygon;

pub(crate) use gltf::body_meshes;
pub use model::is_model;
pub(crate) use model::{Model, UNMARKED};
