//! Going into sensors and out of them.

use glam::Vec3;

use crate::{Capsule, ColliderId, Pose, Surroundings};

/// Bounds the queries in one tick.
const MAX_LOOKS: f32 = 256.0;

/// A sensor that the capsule was in at some time in the last tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Visit {
    pub(super) sensor: ColliderId,
    pub(super) has_entered: bool,
    pub(super) has_left: bool,
}

/// It allocates only when the capsule is in more sensors than ever before.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Visits(pub(super) Vec<Visit>);

impl Visits {
    /// Looks along the whole way, which takes `dt` seconds, so that neither a fast character nor a fast sensor can skip the other.
    pub(super) fn follow(
        &mut self,
        capsule: Capsule,
        from: Vec3,
        to: Pose,
        dt: f32,
        world: &dyn Surroundings,
    ) {
        self.0.retain_mut(|visit| {
            visit.has_entered = false;
            !std::mem::replace(&mut visit.has_left, true)
        });
        let Some(speed) = world.overview().sensor_speed else { return };
        let looks =
            ((from.distance(to.position) + speed * dt) / capsule.radius).ceil().clamp(1.0, MAX_LOOKS) as u32;
        for look in 1..=looks {
            let (share, has_left) = (look as f32 / looks as f32, look < looks);
            world.sensors(
                capsule,
                Pose { position: from.lerp(to.position, share), ..to },
                share * dt,
                &mut |sensor| match self.0.iter_mut().find(|visit| visit.sensor == sensor) {
                    Some(visit) => visit.has_left = has_left,
                    None => self.0.push(Visit { sensor, has_entered: true, has_left }),
                },
            );
        }
    }
}
