//! Runs gravlab's character controllers on [Avian](avian3d).
//!
//! ```
//! use bevy::prelude::*;
//! use gravlab_avian::avian3d::prelude::*;
//! use gravlab_avian::prelude::*;
//! # use gravlab_core::{CharacterController, Step, Surroundings, Tick};
//! # #[derive(Clone, Default)] struct AnyTechnique;
//! # impl CharacterController for AnyTechnique {
//! #     fn step(&mut self, tick: &Tick, _: &dyn Surroundings) -> Step { Step::kinematic(tick.pose, Vec3::ZERO) }
//! # }
//!
//! fn setup(mut commands: Commands) {
//!     commands.spawn((Planet::SURFACE, RigidBody::Static, Collider::sphere(10.0)));
//!     commands.spawn((Walker::new(AnyTechnique::default()), Transform::from_xyz(0.0, 11.0, 0.0)));
//! }
//!
//! fn steer(mut steering: Single<&mut Steering>) {
//!     steering.set(Intent::new(Vec2::Y, 0.0, false));
//! }
//!
//! App::new()
//!     .add_plugins((MinimalPlugins, PhysicsPlugins::default(), WalkerPlugin::default()))
//!     .add_systems(Startup, setup)
//!     .add_systems(Update, steer);
//! ```
//!
//! Give a planet that moves `RigidBody::Kinematic` and a velocity. Mark props with `LevelBody`, and
//! give a ring, a hollow world or a mesh a `LevelCollider`.
//!
//! To do without the plugin, build the level from [`collider`] and [`level_body`], spawn a
//! [`character`], step its controller against a [`LevelQuery`] in one system, and
//! [`apply`] the answer in the next.

mod body;
mod fit;
mod gravity;
mod level;
mod pairs;
mod plugin;
mod shapes;
mod surroundings;

pub use avian3d;
pub use body::{CHARACTER_LAYER, apply, body_id, character};
pub use gravity::Falling;
pub use level::{collider, density, level_body};
pub use pairs::skip_unused_contacts;
pub use plugin::{Avian, GravityQuery, Navigation, WalkerPlugin};
pub use surroundings::{AvianSurroundings, LevelQuery};

/// What a game needs to name.
pub mod prelude {
    pub use gravlab_bevy::prelude::*;

    pub use crate::{GravityQuery, Navigation, WalkerPlugin, body_id};
}
