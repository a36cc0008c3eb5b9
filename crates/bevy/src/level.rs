//! Marking planets, fields and walls.

use bevy::prelude::*;
use gravlab_core::field::{Aim, Field, Shape};
use gravlab_core::{BodyId, Marks, Pose};

/// Marks a rigid body as a planet. Its origin is its centre.
///
/// Unless it has a [`FieldSource`], it pulls toward its own colliders while they are the nearest.
#[derive(Component, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Planet {
    /// Which way that pull points.
    pub down: Aim,
}

impl Planet {
    /// Every face is a floor. Right for spheres, cubes, rings and hollow worlds.
    pub const SURFACE: Self = Self { down: Aim::Surface };
    /// Down is to the centre. Right for a round world with hills.
    pub const CENTRE: Self = Self { down: Aim::Centre };
}

impl Default for Planet {
    fn default() -> Self {
        Self::SURFACE
    }
}

/// Gravity fields, whose poses are in this entity's frame. On a rigid body, they ride on it.
#[derive(Component, Clone, Debug, Default)]
#[require(Transform)]
pub struct FieldSource(pub Vec<Field>);

/// Marks a rigid body that allows a wall jump.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct JumpWall;

/// Makes the fields pull a dynamic body, such as a crate or a coin, with this many m/s².
///
/// Turn the engine's own gravity off for it.
#[derive(Component, Clone, Copy, Debug)]
pub struct Pulled(pub f32);

/// The planets, fields and walls, as of the last tick. Ask its fields for gravity anywhere.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub struct Level(pub Marks);

/// What an engine's plugin says of a planet's colliders.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outline {
    /// One sphere of this radius, at the origin.
    Sphere(f32),
    /// Anything else, within these corners of a box in the planet's own frame.
    Within(Vec3, Vec3),
}

impl Outline {
    /// The outline of two colliders together.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let (own, other) = (self.bounds(), other.bounds());
        Self::Within(own.0.min(other.0), own.1.max(other.1))
    }

    fn bounds(self) -> (Vec3, Vec3) {
        match self {
            Self::Sphere(radius) => (Vec3::splat(-radius), Vec3::splat(radius)),
            Self::Within(least, greatest) => (least, greatest),
        }
    }

    /// For a plugin: the planet as controllers see it.
    pub fn planet(self, body: BodyId, pose: Pose) -> gravlab_core::Planet {
        let (least, greatest) = self.bounds();
        gravlab_core::Planet::new(body, pose.position, gravlab_core::Planet::radius_of(greatest - least))
    }

    /// For a plugin: the field that the planet implies.
    pub fn field(self, planet: Planet, body: BodyId, pose: Pose) -> Field {
        let mut field = match self {
            Self::Sphere(radius) => Field::implied(Shape::Point, radius),
            Self::Within(..) => {
                Field::implied(Shape::Collider { bounds: self.bounds(), aim: planet.down }, 0.0)
            }
        };
        (field.pose, field.body) = (pose, Some(body));
        field
    }
}

impl FieldSource {
    /// For a plugin: its fields in world space, given its entity's pose and body.
    pub fn placed(&self, pose: Pose, body: Option<BodyId>) -> impl Iterator<Item = Field> {
        self.0.iter().cloned().map(move |mut field| {
            field.pose = Pose::new(
                pose.position + pose.rotation * field.pose.position,
                pose.rotation * field.pose.rotation,
            );
            field.body = body;
            field
        })
    }
}
