//! The long jump.

use gravlab_core::Surroundings;
use gravlab_core::actor::{Control, SpecialMove};
use gravlab_core::glam::Vec3;
use gravlab_core::jump::Jump;

gravlab_core::saved_struct! {
    /// While it is armed, a jump on the move goes low and far, and cannot be steered.
    ///
    /// The defaults are Super Mario Galaxy's.
    #[derive(Clone, Copy, Debug)]
    pub struct LongJump {
        /// Whether a jump now would be a long one. Games usually tie it to the crouch button.
        pub is_armed: bool = false,
        /// Its height, as a multiple of a plain jump's.
        pub height: f32 = 0.465 => with_height,
        /// Its speed, as a multiple of the walking speed in the air.
        pub speed: f32 = 1.27 => with_speed,
        /// Where it would go if it jumped now, or where it is going.
        direction: Option<Vec3> = None,
        is_active: bool = false,
    }
}

impl LongJump {
    /// Whether it is in a long jump.
    pub fn is_active(&self) -> bool {
        self.is_active
    }
}

impl SpecialMove for LongJump {
    fn update(&mut self, control: &mut Control, _: &dyn Surroundings) {
        let is_grounded = control.status.ground().is_some();
        self.is_active = match control.status.jump {
            Some(jump) => jump == Jump::Ground && self.direction.is_some(),
            None => self.is_active && !is_grounded && control.disturbance.is_none(),
        };
        if self.is_active {
            self.direction = self.direction.map(|direction| control.along_ground(direction));
            control.set_walk(self.direction.unwrap_or_default() * self.speed * control.character.speed);
            return;
        }
        self.direction = control.walk().try_normalize().filter(|_| self.is_armed && is_grounded);
        if self.direction.is_some() {
            control.character.jump_height *= self.height;
        }
    }
}
