//! Between Bevy's poses and the controllers'.

use bevy::prelude::*;
use gravlab_core::Pose;

/// The pose that a `Transform` holds.
pub fn pose_of(transform: &Transform) -> Pose {
    Pose::new(transform.translation, transform.rotation)
}

/// Where an entity is in the world, whether or not its `GlobalTransform` has caught up.
pub(crate) fn world_pose(helper: &TransformHelper, entity: Entity) -> Option<Pose> {
    Some(pose_of(&helper.compute_global_transform(entity).ok()?.compute_transform()))
}

/// `own`, changed so that under `parent` it is at `pose` in the world. It keeps its scale.
pub fn under(parent: &GlobalTransform, pose: Pose, own: &Transform) -> Transform {
    own.with_translation(parent.affine().inverse().transform_point3(pose.position))
        .with_rotation(parent.rotation().inverse() * pose.rotation)
}
