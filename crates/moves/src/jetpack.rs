//! A jetpack.

use gravlab_core::Surroundings;
use gravlab_core::actor::{Control, SpecialMove};

gravlab_core::saved_struct! {
    /// Thrust along its up. The player still steers.
    #[derive(Clone, Copy, Debug)]
    pub struct Jetpack {
        /// Whether it is firing.
        pub is_on: bool = false,
        /// The acceleration that it adds, m/s². It must beat gravity to lift off.
        pub thrust: f32 = 35.0 => with_thrust,
        /// It adds nothing beyond this upward speed, m/s.
        #[cfg_attr(feature = "serde", serde(deserialize_with = "gravlab_core::unlimited"))]
        pub top_speed: f32 = 10.0 => with_top_speed,
    }
}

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
