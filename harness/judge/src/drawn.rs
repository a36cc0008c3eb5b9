//! Where a game would draw the character.

use gravlab_core::glam::Vec2;
use gravlab_core::{Momentum, Pose, Smoother};
use gravlab_course::Place;

use crate::timeline::Timeline;

/// The drawn pose at each moment, by the smoothing that the plugins give every walker.
pub(crate) fn poses(run: &Timeline) -> Vec<Place> {
    let character = run.course.character();
    let (mut smoother, mut momentum) = (Smoother::default(), Momentum::default());
    let later = run.strides().map(|stride| {
        let (to, dt, mut intent) = (stride.to.row.place, stride.seconds() as f32, stride.input().to_intent());
        if stride.is_teleport() {
            (smoother, momentum) = Default::default();
        }
        if let Some(normal) = character.plane.map(|normal| to.rotation.as_quat().inverse() * normal) {
            intent.walk =
                intent.walk.reject_from_normalized(Vec2::new(normal.x, -normal.z).normalize_or_zero());
        }
        let walk = momentum.steer(&character, &intent, stride.from.ground.is_some(), dt);
        let is_walking = stride.is_grounded() && stride.event().is_none() && !stride.is_press();
        // As seen from where it ends, so that single precision is enough anywhere.
        let carried =
            Place { position: stride.change.carried.position + stride.change.ride, ..stride.change.carried };
        let ends = [(to.inverse() * carried).to_pose(), Pose::default()];
        let offset = smoother.follow(ends, is_walking.then_some(walk), character.capsule, dt);
        if offset == Pose::default() {
            to
        } else {
            to * Place::new(offset.position.as_dvec3(), offset.rotation.as_dquat().normalize())
        }
    });
    run.moments.first().map(|first| first.row.place).into_iter().chain(later).collect()
}
