//! The shape of a planet or a prop, apart from any engine.
//!
//! Each engine's crate turns a [`Solid`] into a collider. The comparison builds its levels the same
//! way, so a game gets the ground that was scored.
//!
//! ```
//! use gravlab_core::solid::{Side, Solid};
//!
//! let ring = Solid::torus(10.0, 3.0);
//! let cave = Solid::sphere(20.0).hollow();
//! assert_eq!((ring.side(), cave.side()), (Side::Outside, Side::Inside));
//! ```

mod mesh;
mod primitive;
#[cfg(feature = "serde")]
mod saved;
mod shape;
pub mod tessellate;

pub use mesh::Mesh;
pub use primitive::{Primitive, Side};
pub use shape::{MeshError, Solid};
