//! A camera that follows a walker.

use bevy::prelude::*;
use gravlab_camera::FollowCamera;
use gravlab_core::Surroundings;

use crate::Walker;

/// Makes an entity, usually a camera, follow a [`Walker`] and keep out of the level. A teleport is a cut.
#[derive(Component, Clone, Debug)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
#[require(Transform)]
#[non_exhaustive]
pub struct Follow {
    /// The walker.
    #[entities]
    pub target: Entity,
    /// The camera's state. Orbit it, or change its settings.
    pub camera: FollowCamera,
    /// How many teleports the walker had made by the last frame.
    teleports: u32,
}

impl Follow {
    /// Follows this walker from behind.
    pub fn new(target: Entity) -> Self {
        Self { target, camera: FollowCamera::default(), teleports: 0 }
    }

    /// The same with these settings for its camera.
    #[must_use]
    pub fn with_settings(self, settings: gravlab_camera::Settings) -> Self {
        Self { camera: FollowCamera::new(settings), ..self }
    }

    /// For a plugin: moves `own` for a frame of `dt` seconds.
    pub fn update(
        &mut self,
        own: &mut Transform,
        (walker, target): (&Walker, &Transform),
        dt: f32,
        world: &dyn Surroundings,
    ) {
        if std::mem::replace(&mut self.teleports, walker.teleports()) != walker.teleports() {
            self.camera.cut();
        }
        let target = crate::pose_of(target);
        let view =
            self.camera.follow_in(target, walker.step().map_or(target.up(), |step| step.up), dt, world);
        (own.translation, own.rotation) = (view.position, view.rotation);
    }
}
