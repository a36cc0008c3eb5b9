//! Marking planets, fields and walls.

use bevy::prelude::*;
use gravlab_core::field::{Aim, Field};
use gravlab_core::solid::Solid;
use gravlab_core::{Marks, Surface};

use crate::backend::Space;

/// Marks one thing in the level, such as stairs, a house or a lift. It is made of its own collider and its descendants'.
///
/// Under a [`Planet`], it is an obstacle that rides along, and no part of the ground. The plugin sets it up as the
/// courses' levels are: it never sleeps, it turns about its own origin, and a walker's own friction applies on it.
/// A friction or a mass that you give it is kept. A [`Planet`] and a [`JumpWall`] are each one already.
#[derive(Component, Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[require(Transform)]
#[doc(alias("prop", "terrain", "moving platform"))]
pub struct LevelBody;

/// Gives an entity of the level a collider of this shape, and sets it up as a [`LevelBody`] is.
///
/// Use it for what the engines have no shape for: a ring, a hollow world or a mesh. A mesh's seams
/// are then smooth, and a planet's gravity follows the true shape and not its triangles.
#[derive(Component, Clone, Debug)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(opaque, Component, Clone))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(all(feature = "reflect", feature = "serde"), reflect(Serialize, Deserialize))]
#[require(Transform)]
#[doc(alias("trimesh", "mesh collider"))]
pub struct LevelCollider(pub Solid);

/// Marks a planet, which is made of its own collider and its descendants'. Its origin is its centre.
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

/// Gravity fields, whose poses are in this entity's frame, scale included. On a rigid body or its child, they ride on it.
#[derive(Component, Clone, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[require(Transform)]
pub struct FieldSource(pub Vec<Field>);

/// Marks a wall that allows a wall jump.
#[derive(Component, Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[require(LevelBody)]
pub struct JumpWall;

/// Marks a platform that walkers jump up through and stand on. [`drop_through`](gravlab_core::actor::Actor::drop_through) takes one back down.
///
/// Above is along each walker's own up. To other bodies it is solid. Mark each platform by itself.
#[derive(Component, Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[require(LevelBody)]
#[doc(alias("jump through", "semisolid"))]
pub struct OneWay;

/// Marks a wall or a ladder that a walker with the move [`Climb`](gravlab_moves::Climb) can climb.
#[derive(Component, Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[require(LevelBody)]
#[doc(alias = "ladder")]
pub struct Climbable;

/// Makes its own collider and its descendants' sensors, in which a walker with the move [`Swim`](gravlab_moves::Swim) swims.
#[derive(Component, Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[require(Transform)]
pub struct Water;

/// Makes its own collider and its descendants' ice or a belt.
///
/// A belt's velocity is in this entity's frame.
#[derive(Component, Clone, Copy, Debug, Default, Deref, DerefMut)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[require(Transform)]
pub struct GroundSurface(pub Surface);

/// Makes the fields pull a dynamic body, such as a crate or a coin, with this many m/s².
///
/// The engine's own gravity then leaves it alone. It can sleep, and wakes when its gravity changes.
#[derive(Component, Clone, Copy, Debug)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pulled(pub f32);

/// The planets, fields and walls, as of the last tick. A `GravityQuery` asks it for gravity anywhere.
///
/// It dereferences to those of the engine's default world.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub struct Level {
    #[deref]
    pub(crate) marks: Marks,
    /// Those of its other worlds.
    pub(crate) others: Vec<(Entity, Marks)>,
}

impl Level {
    pub(crate) fn spaces(&self) -> impl Iterator<Item = (Space, &Marks)> {
        [(None, &self.marks)]
            .into_iter()
            .chain(self.others.iter().map(|(space, marks)| (Some(*space), marks)))
    }

    pub(crate) fn of(&self, space: Space) -> Option<&Marks> {
        self.spaces().find(|&(each, _)| each == space).map(|(_, marks)| marks)
    }
}

/// On a model whose level has not arrived yet. New walkers wait for it.
#[derive(Component, Default)]
pub(crate) struct Loading;
