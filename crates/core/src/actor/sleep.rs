//! Standing still at little cost.
//!
//! A tick that changed nothing would change nothing again, until what it reads is different. So the result is
//! the same whether or not that tick is worked out, and the character wakes on the very tick that it must.

use glam::Vec3;

use crate::field::Pull;
use crate::{Intent, Surroundings, Tick};

/// All that a controller at rest reads in a tick.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Conditions {
    tick: Tick,
    pull: Option<Pull>,
    /// Sums over the surfaces that are near: of their bodies' numbers, and of their closest points.
    surfaces: (u64, Vec3),
}

impl Conditions {
    /// `None` if something is asked of the character, or if anything near it is dynamic or moving.
    pub(super) fn of(tick: &Tick, world: &dyn Surroundings) -> Option<Self> {
        if tick.intent != Intent::default() || tick.disturbance.is_some() || tick.is_forced {
            return None;
        }
        let (capsule, top_speed) = (tick.character.capsule, world.overview().top_speed?);
        let (mut is_calm, mut bodies, mut points) = (true, 0_u64, Vec3::ZERO);
        world.overlaps(capsule, tick.pose, capsule.radius / 2.0 + top_speed * tick.dt, &mut |near| {
            let is_still = || world.motion(near.body).is_some_and(|motion| motion.is_still());
            is_calm &= !world.is_dynamic(near.body) && (top_speed == 0.0 || is_still());
            (bodies, points) = (bodies.wrapping_add(near.body.0), points + near.point);
        });
        let pull = || world.marks().fields().pull_at(tick.pose.position, Some(world));
        is_calm.then(|| Self { tick: *tick, pull: pull(), surfaces: (bodies, points) })
    }
}
