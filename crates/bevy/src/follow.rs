//! A camera that follows a walker.

use bevy::prelude::*;
use gravlab_camera::FollowCamera;

use crate::backend::Backend;
use crate::{GravityQuery, Walker, pose_of};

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
}

type Followed<'a, B> = (&'a Walker, &'a Transform, Option<&'a <B as Backend>::Layers>);

pub(crate) fn follow<B: Backend>(
    time: Res<Time>,
    level: GravityQuery<B>,
    walkers: Query<Followed<B>, Without<Follow>>,
    mut cameras: Query<(&mut Follow, &mut Transform)>,
) {
    for (mut follow, mut own) in &mut cameras {
        let Ok((walker, target, layers)) = walkers.get(follow.target) else { continue };
        if std::mem::replace(&mut follow.teleports, walker.teleports()) != walker.teleports() {
            follow.camera.cut();
        }
        let target = pose_of(target);
        let up = walker.step().map_or(target.up(), |step| step.up);
        let view = level
            .lend(layers.copied(), |world| follow.camera.follow_in(target, up, time.delta_secs(), world));
        (own.translation, own.rotation) = (view.position, view.rotation);
    }
}
