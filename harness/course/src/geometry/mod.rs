//! The shapes of planets and props, as the judge measures them.

mod bend;
mod import;
mod nearest;
mod place;
mod recipe;
mod shells;
mod surface;
mod tessellate;

pub(crate) use bend::FlatMap;
pub use import::is_model;
pub(crate) use import::{UNMARKED, body_meshes};
pub use nearest::Nearest;
pub(crate) use nearest::on_primitive;
pub(crate) use place::rotation_from_degrees;
pub use place::{Place, angle_between, degrees_from_rotation};
pub(crate) use recipe::{Form, Recipe, SurfaceCache};
pub use surface::{GROUND_CLEARANCE, Surface};
