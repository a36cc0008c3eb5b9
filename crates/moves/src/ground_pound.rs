//! Pounding the ground.

use gravlab_core::Surroundings;
use gravlab_core::actor::{Control, SpecialMove};
use gravlab_core::glam::Vec3;

gravlab_core::saved_struct! {
    /// Stops in the air for a moment, and then drops straight down. The landing's speed tells the game how hard.
    #[derive(Clone, Copy, Debug)]
    pub struct GroundPound {
        /// How long it hangs first, s.
        pub wind_up: f32 = 0.2 => with_wind_up,
        /// How fast it drops, m/s.
        pub speed: f32 = 25.0 => with_speed,
        /// Since it started, s.
        elapsed: Option<f32> = None,
    }
}

impl GroundPound {
    /// Starts on the next tick, if it is in the air.
    pub fn start(&mut self) {
        self.elapsed.get_or_insert(0.0);
    }

    /// Whether it is hanging or dropping.
    pub fn is_active(&self) -> bool {
        self.elapsed.is_some()
    }
}

impl SpecialMove for GroundPound {
    fn update(&mut self, control: &mut Control, _: &dyn Surroundings) {
        if control.disturbance.is_some() || control.status.ground().is_some() {
            self.elapsed = None;
        }
        let Some(elapsed) = &mut self.elapsed else { return };
        let speed = if *elapsed < self.wind_up { 0.0 } else { self.speed };
        *elapsed += control.dt;
        control.set_walk(Vec3::ZERO);
        control.set_rise(control.character.gravity * control.dt - speed);
    }
}
