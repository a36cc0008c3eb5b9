//! Gravity for dynamic bodies.

use avian3d::dynamics::rigid_body::forces::ForcesItem;
use avian3d::prelude::*;
use bevy::prelude::*;
use gravlab_core::field;

/// Pulls one dynamic body as gravity does, in place of Avian's own, and lets it sleep.
///
/// The plugin does this for each `Pulled`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Falling {
    /// m/s².
    when_last_awake: Vec3,
}

impl Falling {
    /// Gives the body an `acceleration` for the next step. A sleeping one wakes only if that has changed.
    pub fn pull(&mut self, mut forces: ForcesItem, is_asleep: bool, acceleration: Vec3) {
        if !is_asleep {
            forces.non_waking().apply_linear_acceleration(acceleration);
        } else if field::wakes(self.when_last_awake, acceleration) {
            forces.apply_linear_acceleration(acceleration);
        } else {
            return;
        }
        self.when_last_awake = acceleration;
    }
}
