//! Sliding down a wall.

use gravlab_core::Surroundings;
use gravlab_core::actor::{Control, SpecialMove};

gravlab_core::saved_struct! {
    /// Slows a fall while the player pushes into a wall.
    #[derive(Clone, Copy, Debug)]
    pub struct WallSlide {
        /// The fastest that it slides down, m/s.
        pub speed: f32 = 2.0 => with_speed,
        is_active: bool = false,
    }
}

impl WallSlide {
    /// Whether it is sliding.
    pub fn is_active(&self) -> bool {
        self.is_active
    }
}

impl SpecialMove for WallSlide {
    fn update(&mut self, control: &mut Control, _: &dyn Surroundings) {
        let (status, walk, fall) = (control.status, control.walk(), control.character.gravity * control.dt);
        let is_held = status.walls().any(|wall| wall.normal.dot(walk) < 0.0);
        self.is_active = is_held && status.ground().is_none() && control.rise() < 0.0;
        if self.is_active && control.rise() - fall < -self.speed {
            control.set_rise(fall - self.speed);
        }
    }
}
