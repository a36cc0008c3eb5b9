//! bevy_rapier as the plugin's engine.

mod backend;
mod context;
mod fit;
mod step;

pub use backend::{GravityQuery, Navigation, Rapier, WalkerPlugin};
pub use context::BodyIds;
