//! The components that a Bevy game uses, and the plugin that moves them on either engine.
//!
//! Add `gravlab_avian::WalkerPlugin` or `gravlab_rapier::WalkerPlugin`, mark planets with
//! [`Planet`], spawn a [`Walker`], and write its [`Steering`]. Both crates re-export all of this in
//! their preludes.

mod animate;
pub mod backend;
mod destination;
mod ease;
pub mod events;
mod family;
mod fit;
mod follow;
mod gravity;
mod level;
mod mark;
#[cfg(feature = "mesh")]
mod mesh;
#[cfg(feature = "gltf")]
mod model;
mod place;
mod plugin;
mod pose;
mod saving;
mod steering;
mod think;
mod walker;

pub use destination::{Destination, Navigation};
pub use follow::{CameraZone, Follow};
pub use gravity::GravityQuery;
pub use level::{
    Climbable, FieldSource, GroundSurface, JumpWall, Level, LevelBody, LevelCollider, OneWay, Planet, Pulled,
    Water,
};
#[cfg(feature = "gltf")]
pub use model::LevelModel;
pub use place::Place;
pub use plugin::{WalkerPlugin, WalkerSystems};
pub use pose::{pose_of, under};
pub use saving::SavedWalker;
pub use steering::Steering;
pub use walker::{Blocking, Bodiless, Walker};

/// What a game needs to name.
pub mod prelude {
    pub use bevy_transform_interpolation::NoTransformEasing;
    pub use gravlab_camera::Settings as CameraSettings;
    pub use gravlab_core::actor::{Control, Slip, SpecialMove, Stance, Status, Touching, TouchingKind};
    pub use gravlab_core::field::{Blend, Field, Region, Shape as FieldShape};
    pub use gravlab_core::jump::Jump;
    pub use gravlab_core::solid::Solid;
    pub use gravlab_core::{
        BodyFilter, BodyId, Capsule, Character, ColliderId, Contact as LevelContact, Disturbance, Feel,
        Hit as LevelHit, Intent, OnMover, Pose, Ray as LevelRay, Stick, Surface, Surroundings,
    };
    pub use gravlab_moves::*;
    pub use gravlab_paths::Progress;

    #[cfg(feature = "gltf")]
    pub use crate::LevelModel;
    pub use crate::events::{
        ChangedPlanet, Crushed, EnteredSensor, Jumped, Landed, LeftSensor, Touched, collider_entity,
    };
    pub use crate::{
        Blocking, Bodiless, CameraZone, Climbable, Destination, FieldSource, Follow, GroundSurface, JumpWall,
        Level, LevelBody, LevelCollider, OneWay, Planet, Pulled, SavedWalker, Steering, Walker,
        WalkerSystems, Water,
    };
}
