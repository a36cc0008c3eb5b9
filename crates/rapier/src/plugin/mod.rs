//! bevy_rapier as the plugin's engine.

mod backend;
mod context;
mod fit;

pub use backend::{GravityQuery, Rapier, WalkerPlugin};
pub use context::BodyIds;
