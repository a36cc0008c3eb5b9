//! Going into sensors and out of them.

use glam::Vec3;

use crate::{Capsule, ColliderId, Pose, Surroundings};

/// Any more at once are noticed when it leaves one.
const MAX_SENSORS: usize = 8;
/// Bounds the queries in one tick.
const MAX_LOOKS: f32 = 256.0;

/// A sensor that the capsule was in at some time in the last tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Visit {
    pub(super) sensor: ColliderId,
    pub(super) has_entered: bool,
    pub(super) has_left: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Visits {
    /// Spares a look at every slot in the usual tick.
    any: bool,
    slots: [Option<Visit>; MAX_SENSORS],
}

impl Visits {
    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = &Visit> {
        self.slots[..if self.any { MAX_SENSORS } else { 0 }].iter().flatten()
    }

    /// Looks along the whole way, so that a fast character cannot skip a thin sensor.
    pub(super) fn follow(&mut self, capsule: Capsule, from: Vec3, to: Pose, world: &dyn Surroundings) {
        if !self.any && !world.overview().has_sensors {
            return;
        }
        for slot in &mut self.slots {
            *slot = slot.filter(|visit| !visit.has_left).map(|visit| Visit {
                has_entered: false,
                has_left: true,
                ..visit
            });
        }
        let looks = (from.distance(to.position) / capsule.radius).ceil().clamp(1.0, MAX_LOOKS) as u32;
        for look in 1..=looks {
            let (position, has_left) = (from.lerp(to.position, look as f32 / looks as f32), look < looks);
            world.sensors(capsule, Pose { position, ..to }, &mut |sensor| {
                if let Some(visit) = self.slots.iter_mut().flatten().find(|visit| visit.sensor == sensor) {
                    visit.has_left = has_left;
                } else if let Some(free) = self.slots.iter_mut().find(|slot| slot.is_none()) {
                    *free = Some(Visit { sensor, has_entered: true, has_left });
                }
            });
        }
        self.any = self.slots.iter().any(Option::is_some);
    }
}
