//! The shapes of planets and props, in double precision and apart from any contestant's code.

mod bend;
pub(crate) mod import;
mod mesh;
mod place;
mod shape;
mod surface;
pub(crate) mod tessellate;

pub(crate) use bend::FlatMap;
pub use mesh::Mesh;
pub use place::Place;
pub(crate) use place::{angle_between, degrees_from_rotation, rotation_from_degrees};
pub(crate) use shape::{Nearest, Primitive};
pub(crate) use surface::{Side, Surface};
