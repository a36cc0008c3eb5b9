//! Dashing.

use gravlab_core::Surroundings;
use gravlab_core::actor::{Control, SpecialMove};
use gravlab_core::glam::Vec3;

gravlab_core::saved_struct! {
    /// A short burst in a straight line along the ground, or level through the air.
    #[derive(Clone, Copy, Debug)]
    pub struct Dash {
        /// m/s.
        pub speed: f32 = 15.0 => with_speed,
        /// How long it lasts, s.
        pub duration: f32 = 0.2 => with_duration,
        direction: Vec3 = Vec3::ZERO,
        seconds_left: f32 = 0.0,
    }
}

impl Dash {
    /// Starts on the next tick, toward `direction` in world space. With zero, it goes the way that it faces.
    pub fn start(&mut self, direction: Vec3) {
        (self.direction, self.seconds_left) = (direction, self.duration);
    }

    /// Whether it is dashing.
    pub fn is_active(&self) -> bool {
        self.seconds_left > 0.0
    }
}

impl SpecialMove for Dash {
    fn update(&mut self, control: &mut Control, _: &dyn Surroundings) {
        if control.disturbance.is_some() {
            self.seconds_left = 0.0;
        }
        if !self.is_active() {
            return;
        }
        self.direction = control.along_ground(self.direction).normalize_or(control.pose.forward());
        // The last tick takes what is left, so that the length is the same at any tick rate.
        let share = (self.seconds_left / control.dt).min(1.0);
        control.set_walk(control.walk().lerp(self.direction * self.speed, share));
        if control.status.ground().is_none() {
            control.set_rise(control.character.gravity * control.dt);
        }
        self.seconds_left -= control.dt;
    }
}
