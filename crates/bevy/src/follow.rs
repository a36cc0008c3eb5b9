//! A camera that follows a walker.

use bevy::prelude::*;
use gravlab_camera::{FollowCamera, Settings, Subject};

use crate::backend::Backend;
use crate::pose::{pose_of, under, world_pose};
use crate::{GravityQuery, Steering, Walker};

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
    /// The camera's bearing in the last frame.
    #[cfg_attr(feature = "reflect", reflect(default))]
    bearing: f32,
    /// Whether a [`CameraZone`] had the camera in the last frame.
    #[cfg_attr(feature = "reflect", reflect(default))]
    is_zoned: bool,
}

impl Follow {
    /// Follows this walker from behind.
    pub fn new(target: Entity) -> Self {
        Self { target, camera: FollowCamera::default(), teleports: 0, bearing: 0.0, is_zoned: false }
    }

    /// The same with these settings for its camera.
    #[must_use]
    pub fn with_settings(self, settings: Settings) -> Self {
        Self { camera: FollowCamera::new(settings), ..self }
    }
}

/// A box round its entity's origin. While a walker is in it, a camera that [follows](Follow) that walker blends to its settings.
///
/// Where zones overlap, the smallest wins.
#[derive(Component, Clone, Copy, Debug)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
#[require(Transform)]
pub struct CameraZone {
    /// Its sides, before its entity's scale, m.
    pub size: Vec3,
    /// How the camera behaves there.
    pub settings: Settings,
}

fn zone_at(point: Vec3, zones: &Query<(&CameraZone, &GlobalTransform)>) -> Option<Settings> {
    let around = zones.iter().filter(|(zone, place)| {
        place.affine().inverse().transform_point3(point).abs().cmple(zone.size / 2.0).all()
    });
    let sized =
        around.map(|(zone, place)| ((zone.size * place.scale()).element_product().abs(), zone.settings));
    sized.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, settings)| settings)
}

type Followed<'a, B> = (&'a Walker, &'a mut Steering, Option<&'a <B as Backend>::Layers>, Has<ChildOf>);

pub(crate) fn follow<B: Backend>(
    (time, level): (Res<Time>, GravityQuery<B>),
    zones: Query<(&CameraZone, &GlobalTransform)>,
    mut walkers: Query<Followed<B>>,
    mut cameras: Query<(Entity, &mut Follow, Option<&ChildOf>)>,
    mut transforms: ParamSet<(TransformHelper, Query<&mut Transform>)>,
) {
    for (entity, mut follow, parent) in &mut cameras {
        let Ok((walker, mut steering, layers, has_parent)) = walkers.get_mut(follow.target) else { continue };
        // The way through a matrix rounds the rotation.
        let target = if has_parent {
            world_pose(&transforms.p0(), follow.target)
        } else {
            transforms.p1().get(follow.target).ok().map(pose_of)
        };
        let Some(target) = target else { continue };
        if std::mem::replace(&mut follow.teleports, walker.teleports()) != walker.teleports() {
            follow.camera.cut();
        }
        // Outside them all, the game may have put the camera in a zone of its own.
        let zone = zone_at(target.position, &zones);
        if std::mem::replace(&mut follow.is_zoned, zone.is_some()) || zone.is_some() {
            follow.camera.enter(zone);
        }
        let (subject, layers) =
            (Subject::of(walker, &walker.character, target), layers.copied().unwrap_or_default());
        let view = level.lend(level.space_of(follow.target), Some(layers), |world| {
            follow.camera.follow_in(&subject, time.delta_secs(), world)
        });
        // A player who turns the camera steers by it.
        if let Some(view) = view.filter(|_| follow.bearing != follow.camera.settings.bearing) {
            steering.follow_camera(view.rotation);
        }
        follow.bearing = follow.camera.settings.bearing;
        let parent = parent.and_then(|parent| transforms.p0().compute_global_transform(parent.parent()).ok());
        if let (Some(view), Ok(mut own)) = (view, transforms.p1().get_mut(entity)) {
            *own = under(&parent.unwrap_or_default(), view, &own);
        }
    }
}
