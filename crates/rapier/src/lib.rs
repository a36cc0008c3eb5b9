//! Runs gravlab's character controllers on [Rapier](rapier3d).
//!
//! Insert a character with [`character`]. Then each tick, build a [`RapierSurroundings`], step the
//! controller, hand its answer to [`apply`], and step the engine.

mod body;
mod surroundings;

pub use body::{CHARACTER_GROUP, apply, body_id, character, pose_of};
pub use rapier3d;
pub use surroundings::RapierSurroundings;
