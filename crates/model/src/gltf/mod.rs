//! glTF, as text or binary. Each error says what is wrong and how to mend it.

mod accessor;
mod file;
mod mesh;
mod scene;

pub use file::Gltf;
