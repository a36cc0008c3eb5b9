//! Crouching.

use gravlab_core::Surroundings;
use gravlab_core::actor::{Control, SpecialMove};

gravlab_core::saved_struct! {
    /// Makes the capsule shorter, with its feet kept down. It stands again when there is room.
    #[derive(Clone, Copy, Debug)]
    pub struct Crouch {
        /// Whether the player holds crouch.
        pub is_held: bool = false,
        /// The share of its height that it keeps. It is never shorter than it is wide.
        pub height: f32 = 0.5 => with_height,
        /// The share of its speed that it keeps on the ground.
        pub speed: f32 = 0.4 => with_speed,
    }
}

impl SpecialMove for Crouch {
    fn update(&mut self, control: &mut Control, _: &dyn Surroundings) {
        let capsule = &mut control.character.capsule;
        let is_low = self.is_held || control.capsule.height < capsule.height;
        if self.is_held {
            capsule.height = (capsule.height * self.height).max(2.0 * capsule.radius);
        }
        if is_low && control.status.ground().is_some() {
            control.character.speed *= self.speed;
        }
    }
}
