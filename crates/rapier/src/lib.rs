//! Runs gravlab's character controllers on [Rapier](rapier3d), with or without Bevy.
//!
//! Without Bevy, add planets and props with [`insert_level_body`], and insert a [`character`]. Then each
//! tick, step its controller against a [`RapierSurroundings`], hand the answer to [`apply`], and
//! step the engine. For moves, events and a plane, step an `Actor` instead, and use [`apply_actor`] and [`confine`].
//!
//! With the `bevy` feature, `WalkerPlugin` does all that for bevy_rapier3d: mark rigid bodies with
//! `Planet`, spawn a `Walker`, and write its `Steering`.

mod actor;
mod body;
mod falling;
mod level;
#[cfg(feature = "bevy")]
mod plugin;
mod shapes;
mod surroundings;

pub use actor::{apply_actor, apply_held, confine};
#[cfg(feature = "bevy")]
pub use bevy_rapier3d;
pub use body::{CHARACTER_GROUP, apply, body_id, character, collider_id, pose_of};
pub use falling::Falling;
pub use level::{insert_dynamic_body, insert_level_body};
#[cfg(feature = "bevy")]
pub use plugin::{BodyIds, GravityQuery, Navigation, Rapier, WalkerPlugin};
pub use rapier3d;
pub use shapes::shape;
pub use surroundings::RapierSurroundings;

/// What a Bevy game needs to name.
#[cfg(feature = "bevy")]
pub mod prelude {
    pub use gravlab_bevy::prelude::*;

    pub use crate::{BodyIds, GravityQuery, Navigation, WalkerPlugin};
}
