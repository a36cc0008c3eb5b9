//! Flying as a thrown ball does.

use gravlab_core::Surroundings;
use gravlab_core::actor::{Control, SpecialMove};
use gravlab_core::glam::Vec3;

/// A ballistic flight under the gravity fields, with no steering, until it hits something.
///
/// It is the same with every technique, where a plain launch is each technique's own.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Throw {
    /// m/s.
    velocity: Option<Vec3>,
    has_flown: bool,
}

impl Throw {
    /// Starts on the next tick, with this velocity in world space, m/s.
    pub fn start(&mut self, velocity: Vec3) {
        (self.velocity, self.has_flown) = (Some(velocity), false);
    }

    /// Whether it is flying.
    pub fn is_active(&self) -> bool {
        self.velocity.is_some()
    }
}

impl SpecialMove for Throw {
    fn update(&mut self, control: &mut Control, world: &dyn Surroundings) {
        let has_hit =
            control.status.contacts().any(|contact| contact.speed > 0.0) || control.status.ground().is_some();
        if self.has_flown && (has_hit || control.disturbance.is_some()) {
            self.velocity = None;
        }
        let Some(velocity) = &mut self.velocity else { return };
        let pull = world.marks().fields().pull_at(control.pose.position, Some(world));
        let gain = pull.map_or(Vec3::ZERO, |pull| pull.down * control.character.gravity * control.dt);
        // The tick's mean velocity keeps it on the true parabola.
        control.fly(*velocity + gain / 2.0, pull.map_or(control.status.up, |pull| -pull.down));
        (*velocity, self.has_flown) = (*velocity + gain, true);
    }
}
