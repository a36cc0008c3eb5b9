//! Walkers that have a parent. They live in world space, and their `Transform` follows.

use bevy::ecs::system::StaticSystemParam;
use bevy::prelude::*;
use gravlab_core::Pose;

use crate::backend::Backend;
use crate::pose::{under, world_pose};
use crate::walker::Walker;

/// Where a walker that has a parent is in the world.
#[derive(Component)]
pub struct Place {
    /// In world space.
    pub pose: Pose,
    /// What was last written to its `Transform`. Any other value is the game's own.
    written: Transform,
}

type Parented<'a> = (Entity, Ref<'a, ChildOf>, &'a Transform, Option<&'a mut Place>);

pub(crate) fn locate(
    mut commands: Commands,
    mut walkers: Query<Parented, With<Walker>>,
    orphans: Query<Entity, (With<Place>, Without<ChildOf>)>,
    helper: TransformHelper,
) {
    orphans.iter().for_each(|orphan| _ = commands.entity(orphan).try_remove::<Place>());
    for (entity, parent, &own, place) in &mut walkers {
        let is_kept =
            |place: &Mut<Place>| !parent.is_changed() && place.written == own.with_scale(place.written.scale);
        if !place.as_ref().is_some_and(is_kept) {
            commands
                .entity(entity)
                .try_insert(Place { pose: world_pose(&helper, entity).unwrap_or_default(), written: own });
        }
    }
}

/// A loaded walker goes back to where it was saved, unless it was spawned somewhere else on purpose.
pub(crate) fn resume(
    mut walkers: Query<(Entity, &mut Walker, &Transform), Added<Walker>>,
    helper: TransformHelper,
) {
    for (entity, mut walker, own) in walkers.iter_mut().filter(|(_, walker, _)| walker.is_loaded()) {
        let spawned = world_pose(&helper, entity)
            .filter(|&pose| own.translation != Vec3::ZERO && walker.is_far_from(pose, 0.0));
        spawned.filter(|_| !walker.is_teleporting()).into_iter().for_each(|pose| (**walker).teleport(pose));
    }
}

pub(crate) fn settle<B: Backend>(
    reader: StaticSystemParam<B::Reader>,
    mut walkers: Query<(Entity, &ChildOf, &mut Place, Has<B::Fitted>)>,
    mut transforms: ParamSet<(TransformHelper, Query<&mut Transform>)>,
) {
    for (entity, parent, mut place, has_body) in &mut walkers {
        place.pose = has_body
            .then(|| B::placed(&reader, entity))
            .flatten()
            .map_or(place.pose, |(_, motion)| motion.pose);
        let parent = transforms.p0().compute_global_transform(parent.parent()).unwrap_or_default();
        if let Ok(mut own) = transforms.p1().get_mut(entity) {
            place.written = under(&parent, place.pose, &own);
            own.set_if_neq(place.written);
        }
    }
}
