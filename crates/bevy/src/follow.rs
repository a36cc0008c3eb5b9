//! A camera that follows a walker.

use bevy::prelude::*;
use gravlab_camera::FollowCamera;
use gravlab_core::Surroundings;

use crate::Walker;

/// Makes an entity, usually a camera, follow a [`Walker`] and keep out of the level.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
#[non_exhaustive]
pub struct Follow {
    /// The walker.
    pub target: Entity,
    /// The camera's state. Orbit it, or change its settings.
    pub camera: FollowCamera,
}

impl Follow {
    /// Follows this walker from behind.
    pub fn new(target: Entity) -> Self {
        Self { target, camera: FollowCamera::default() }
    }

    /// For a plugin: moves `own` for a frame of `dt` seconds.
    pub fn update(
        &mut self,
        own: &mut Transform,
        (walker, target): (&Walker, &Transform),
        dt: f32,
        world: &dyn Surroundings,
    ) {
        let target = crate::pose_of(target);
        let view =
            self.camera.follow_in(target, walker.last_step().map_or(target.up(), |step| step.up), dt, world);
        (own.translation, own.rotation) = (view.position, view.rotation);
    }
}
