//! Marking planets, fields and walls.

use bevy::prelude::*;
use gravlab_core::field::{Aim, Field};
use gravlab_core::solid::Solid;
use gravlab_core::{Marks, Surface};

/// Marks a fixed or kinematic rigid body as part of the level, such as stairs, a wall or a lift.
///
/// The plugin sets it up as the courses' levels are: it never sleeps, it turns about its own origin,
/// and a walker's own friction applies on it. A friction or a mass that you give it is kept. A
/// [`Planet`], a [`JumpWall`] and a [`LevelCollider`] are each one already.
#[derive(Component, Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("prop", "terrain", "moving platform"))]
pub struct LevelBody;

/// Gives a rigid body of the level a collider of this shape.
///
/// Use it for what the engines have no shape for: a ring, a hollow world or a mesh. A mesh's seams
/// are then smooth, and a planet's gravity follows the true shape and not its triangles.
#[derive(Component, Clone, Debug)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(opaque, Component, Clone))]
#[require(LevelBody, Transform)]
#[doc(alias("trimesh", "mesh collider"))]
pub struct LevelCollider(pub Solid);

/// Marks a rigid body as a planet. Its origin is its centre.
///
/// Unless it has a [`FieldSource`], it pulls toward its own colliders while they are the nearest.
#[derive(Component, Clone, Copy, Debug)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[require(LevelBody)]
#[non_exhaustive]
pub struct Planet {
    /// Which way that pull points.
    pub down: Aim,
    /// Multiplies the gravity of whatever it pulls.
    pub strength: f32,
}

impl Planet {
    /// Every face is a floor. Right for spheres, cubes, rings and hollow worlds.
    pub const SURFACE: Self = Self { down: Aim::Surface, strength: 1.0 };
    /// Down is to the centre. Right for a round world with hills.
    pub const CENTRE: Self = Self { down: Aim::Centre, strength: 1.0 };
    /// Down is along its own -Y everywhere. Right for an ordinary level.
    pub const FLAT: Self = Self { down: Aim::Flat, strength: 1.0 };
}

gravlab_core::builders!(Planet {
    with_down => down: Aim,
    with_strength => strength: f32,
});

impl Default for Planet {
    fn default() -> Self {
        Self::SURFACE
    }
}

/// Gravity fields, whose poses are in this entity's frame, scale included. On a rigid body, they ride on it.
#[derive(Component, Clone, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[require(Transform)]
pub struct FieldSource(pub Vec<Field>);

/// Marks a rigid body that allows a wall jump.
#[derive(Component, Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[require(LevelBody)]
pub struct JumpWall;

/// Makes a collider ice or a belt, for walkers that have the `Footing` move.
///
/// A belt's velocity is in this entity's frame.
#[derive(Component, Clone, Copy, Debug, Default, Deref, DerefMut)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[require(Transform)]
pub struct GroundSurface(pub Surface);

/// Makes the fields pull a dynamic body, such as a crate or a coin, with this many m/s².
///
/// Turn the engine's own gravity off for it. It can sleep, and wakes when its gravity changes.
#[derive(Component, Clone, Copy, Debug)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pulled(pub f32);

/// The planets, fields and walls, as of the last tick. A `GravityQuery` asks it for gravity anywhere.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub struct Level(pub Marks);
