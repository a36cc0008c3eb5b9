//! What a game makes of a run: the walk that the stated feel gives, and the pose that is drawn.

use gravlab_core::glam::{DVec2, Vec2};
use gravlab_core::{Momentum, Pose, Smoother};
use gravlab_course::Place;

use super::Timeline;

/// What a game would make of one moment.
pub(crate) struct Stated {
    pub(crate) drawn: Place,
    /// The part of the walk that is asked for that its feel has yet to give, to its right and forward, m/s.
    pub(crate) to_gain: DVec2,
}

/// One for each moment. The smoothing is that which the plugins give every walker.
pub(super) fn follow(run: &Timeline) -> Vec<Stated> {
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
        Stated {
            drawn: if offset == Pose::default() { to } else { to * Place::from(offset) },
            to_gain: (intent.walk * character.speed - walk).as_dvec2(),
        }
    });
    let first = run.moments.first().map(|first| Stated { drawn: first.row.place, to_gain: DVec2::ZERO });
    first.into_iter().chain(later).collect()
}
