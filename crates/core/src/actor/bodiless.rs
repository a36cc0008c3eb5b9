//! Doing without the engine's solver.

use glam::Vec3;

use crate::slide::Slide;
use crate::{BodyId, BodyKind, Overview, Step, Surroundings, Tick};

/// The level as a character with no body meets it: each dynamic body is a moving platform.
pub(super) struct Immovable<'a>(pub(super) &'a dyn Surroundings);

impl Surroundings for Immovable<'_> {
    fn is_dynamic(&self, _: BodyId) -> bool {
        false
    }

    fn overview(&self) -> Overview {
        Overview { has_dynamic_bodies: false, ..self.0.overview() }
    }

    crate::pass_on!(0: cast_ray, cast_capsule, closest_point, overlaps, motion, bodies_near);
    crate::pass_on!(0: collider_at, sensors, pieces, marks);
}

/// Makes a dynamic step the kinematic one that ends where a solver would take it, on ground that moves at `carried`.
pub(super) fn solve(step: &mut Step, carried: Vec3, tick: &Tick, world: &dyn Surroundings) {
    let BodyKind::Dynamic { friction } = step.kind else { return };
    let (mut own, up) = (step.velocity - carried, step.up);
    if step.ground.is_some() {
        own -= own.reject_from_normalized(up).clamp_length_max(friction * (-own.dot(up)).max(0.0));
    }
    let slide = Slide::new(tick.character.capsule, step.pose, own, up).advance(world, tick.dt);
    step.pose.position = slide.pose.position - slide.velocity * tick.dt;
    (step.velocity, step.kind) = (carried + slide.velocity, BodyKind::Kinematic);
}
