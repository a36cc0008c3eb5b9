//! A model as a level: its triangles, and which of them are planets, props and decor.
//!
//! The harness and the Bevy plugin both read models with this crate, so they make the same level of a file.

mod gltf;
mod part;
mod soup;

pub use self::gltf::Gltf;
pub use part::Part;
pub use soup::{MAX_MEGABYTES, MAX_TRIANGLES, Piece, Soup};
