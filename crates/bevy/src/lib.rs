//! The components that a Bevy game uses, whichever engine's plugin moves them.
//!
//! Add `gravlab_avian::WalkerPlugin` or `gravlab_rapier::WalkerPlugin`, mark planets with
//! [`Planet`], spawn a [`Walker`], and write its [`Steering`]. Both crates re-export all of this in
//! their preludes.

mod bodiless;
pub mod events;
mod follow;
mod level;
#[cfg(feature = "mesh")]
mod mesh;
#[cfg(feature = "gltf")]
mod model;
mod pose;
mod steering;
mod walker;

use bevy::prelude::*;
pub use bodiless::{Bodiless, BodilessWalkers};
pub use follow::Follow;
pub use gravlab_core::Outline;
pub use level::{
    FieldSource, GroundSurface, JumpWall, Level, LevelBody, LevelCollider, ModelBody, Planet, Pulled,
};
#[cfg(feature = "gltf")]
pub use model::LevelModel;
pub use pose::pose_of;
pub use steering::Steering;
pub use walker::{Blocking, SavedWalker, Walker};

/// What a game needs to name.
pub mod prelude {
    pub use gravlab_camera::Settings as CameraSettings;
    pub use gravlab_core::actor::{Control, SpecialMove, Stance, Status, Touching, TouchingKind};
    pub use gravlab_core::field::{Blend, Field, Region, Shape as FieldShape};
    pub use gravlab_core::jump::Jump;
    pub use gravlab_core::solid::Solid;
    pub use gravlab_core::{Capsule, Character, Intent, Pose, Stick, Surface, Surroundings};
    pub use gravlab_moves::*;

    #[cfg(feature = "gltf")]
    pub use crate::LevelModel;
    pub use crate::events::{
        ChangedPlanet, Crushed, EnteredSensor, Jumped, Landed, LeftSensor, Touched, collider_entity,
    };
    pub use crate::{
        Blocking, Bodiless, FieldSource, Follow, GroundSurface, JumpWall, Level, LevelBody, LevelCollider,
        Planet, Pulled, SavedWalker, Steering, Walker, WalkerSystems,
    };
}

/// For a plugin: adds what both share to the app.
pub fn register(app: &mut App) {
    events::register(app.init_resource::<Level>());
    #[cfg(feature = "gltf")]
    app.add_observer(model::build);
    #[cfg(feature = "reflect")]
    app.register_type::<(Walker, Steering, Blocking, Bodiless, Follow, Pulled)>().register_type::<(
        Planet,
        LevelBody,
        LevelCollider,
        FieldSource,
        JumpWall,
        GroundSurface,
    )>();
}

/// The plugins' systems. The first three run in this order, just before the engine's step.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WalkerSystems {
    /// Gathers planets, fields and walls into the [`Level`].
    Mark,
    /// Steps every controller, in parallel. To steer once a tick, run before this.
    Think,
    /// Hands their answers to the engine, pulls what is [`Pulled`], and sends the [`events`].
    Apply,
    /// In `PostUpdate`, moves the cameras that [`Follow`].
    Follow,
}
