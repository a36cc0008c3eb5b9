//! Gravity for dynamic bodies.

use gravlab_core::field;
use gravlab_core::glam::Vec3;
use rapier3d::prelude::RigidBody;

/// Pulls one dynamic body as gravity does, in place of Rapier's own, and lets it sleep.
///
/// It is a force, which Rapier spreads over its substeps. Under a change of velocity, a resting crate creeps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Falling {
    /// m/s².
    when_last_awake: Vec3,
    /// The force that the game had on the body before the pull, N.
    own_force: Option<Vec3>,
}

impl Falling {
    /// Gives the body an `acceleration` for the next step. A sleeping one wakes only if that has changed.
    pub fn pull(&mut self, body: &mut RigidBody, acceleration: Vec3) {
        self.let_go(body);
        if body.is_sleeping() && field::wakes(self.when_last_awake, acceleration) {
            body.wake_up(true);
        }
        // Also while it sleeps, since a blow may wake it within the step.
        self.own_force = Some(body.user_force());
        body.add_force(acceleration * body.mass(), false);
        if !body.is_sleeping() {
            self.when_last_awake = acceleration;
        }
    }

    /// Takes the pull off. Call it after the step if the game changes the body's forces, or stops pulling it.
    pub fn let_go(&mut self, body: &mut RigidBody) {
        if let Some(own) = self.own_force.take() {
            body.reset_forces(false);
            body.add_force(own, false);
        }
    }
}
