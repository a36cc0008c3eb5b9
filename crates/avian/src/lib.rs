//! Runs gravlab's character controllers on [Avian](avian3d).
//!
//! Spawn a character with [`character`]. Then each tick, step its controller against a
//! [`LevelQuery`] in one system and [`apply`] the answer in the next.

mod body;
mod surroundings;

pub use avian3d;
pub use body::{CHARACTER_LAYER, apply, body_id, character};
pub use surroundings::{AvianSurroundings, LevelQuery};
