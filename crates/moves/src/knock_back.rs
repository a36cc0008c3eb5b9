//! Being knocked back.

use gravlab_core::Surroundings;
use gravlab_core::actor::{Control, SpecialMove};
use gravlab_core::glam::Vec3;

gravlab_core::saved_struct! {
    /// A blow that makes it skid. The player's control comes back as the skid dies away.
    #[derive(Clone, Copy, Debug)]
    pub struct KnockBack {
        /// How fast the skid slows, m/s².
        pub deceleration: f32 = 20.0 => with_deceleration,
        blow: Option<Vec3> = None,
        /// m/s.
        skid: Vec3 = Vec3::ZERO,
        /// The speed that the skid began with, m/s.
        first_speed: f32 = 0.0,
    }
}

impl KnockBack {
    /// Gives it this velocity over the ground on the next tick, m/s.
    pub fn start(&mut self, velocity: Vec3) {
        self.blow = Some(velocity);
    }

    /// Whether it is still skidding.
    pub fn is_active(&self) -> bool {
        self.blow.is_some() || self.skid != Vec3::ZERO
    }
}

impl SpecialMove for KnockBack {
    fn update(&mut self, control: &mut Control, _: &dyn Surroundings) {
        if control.disturbance.is_some() {
            self.skid = Vec3::ZERO;
        }
        if let Some(blow) = self.blow.take() {
            let rise = blow.dot(control.status.up);
            self.skid = blow - control.status.up * rise;
            self.first_speed = self.skid.length();
            // On curved ground, a level blow has a little of up in it.
            if rise > control.character.gravity * control.dt {
                control.set_rise(rise);
            }
        }
        if self.skid == Vec3::ZERO {
            return;
        }
        self.skid = control.along_walls(control.along_ground(self.skid));
        control.set_walk(self.skid + control.walk() * (1.0 - self.skid.length() / self.first_speed));
        self.skid = self.skid.move_towards(Vec3::ZERO, self.deceleration * control.dt);
    }
}
