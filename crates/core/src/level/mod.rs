//! The first layer: places, bodies, solids, planets and gravity fields.

mod builders;
pub mod field;
pub(crate) mod marks;
mod overwrite;
pub(crate) mod planet;
pub(crate) mod portable;
pub(crate) mod pose;
pub(crate) mod query;
pub mod solid;
pub(crate) mod tree;
#[cfg(feature = "serde")]
pub(crate) mod unlimited;
