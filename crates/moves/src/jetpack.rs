//! A jetpack.

use gravlab_core::Surroundings;
use gravlab_core::actor::{Control, SpecialMove};

/// Thrust along its up. The player still steers.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Jetpack {
    /// Whether it is firing.
    pub is_on: bool,
    /// The acceleration that it adds, m/s². It must beat gravity to lift off.
    pub thrust: f32,
    /// It adds nothing beyond this upward speed, m/s.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "gravlab_core::unlimited"))]
    pub top_speed: f32,
}

impl Default for Jetpack {
    fn default() -> Self {
        Self { is_on: false, thrust: 35.0, top_speed: 10.0 }
    }
}

gravlab_core::builders!(Jetpack {
    with_thrust => thrust: f32,
    with_top_speed => top_speed: f32,
});

impl SpecialMove for Jetpack {
    fn update(&mut self, control: &mut Control, _: &dyn Surroundings) {
        let is_grounded = control.status.ground().is_some();
        if !self.is_on || is_grounded && self.thrust <= control.character.gravity {
            return;
        }
        let rise = if is_grounded { 0.0 } else { control.rise() };
        let most = self.top_speed + control.character.gravity * control.dt;
        control.set_rise(rise.max(most.min(rise + self.thrust * control.dt)));
    }
}
