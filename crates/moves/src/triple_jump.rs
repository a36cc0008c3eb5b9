//! Three jumps in a row.

use gravlab_core::Surroundings;
use gravlab_core::actor::{Control, SpecialMove, Status};
use gravlab_core::glam::Vec3;
use gravlab_core::jump::Jump;

gravlab_core::saved_struct! {
    /// Makes a second and a third jump higher, if each is made on the move and soon after the last landing.
    #[derive(Clone, Copy, Debug)]
    pub struct TripleJump {
        /// The heights of the second and the third, as multiples of the first. The defaults are Super Mario Galaxy's.
        pub heights: [f32; 2] = [1.4, 2.68] => with_heights,
        /// How long it may stand between two jumps, s.
        pub window: f32 = 0.2 => with_window,
        count: u8 = 0,
        /// Since it landed, s.
        standing: f32 = 0.0,
    }
}

impl TripleJump {
    /// Which jump of the three it is in or has just landed from, or 0.
    pub fn count(&self) -> u8 {
        self.count
    }
}

impl SpecialMove for TripleJump {
    fn observe(&mut self, status: &Status) {
        match status.jump {
            Some(Jump::Ground) => (self.count, self.standing) = (self.count % 3 + 1, 0.0),
            Some(_) => self.count = 0,
            None => {}
        }
    }

    fn update(&mut self, control: &mut Control, _: &dyn Surroundings) {
        if control.status.ground().is_none() {
            return;
        }
        self.standing += control.dt;
        if self.standing > self.window || control.walk() == Vec3::ZERO {
            self.count = 0;
        }
        if let 1 | 2 = self.count {
            control.character.jump_height *= self.heights[usize::from(self.count - 1)];
        }
    }
}
