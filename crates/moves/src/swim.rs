//! Swimming.

use gravlab_core::actor::{Control, SpecialMove};
use gravlab_core::glam::{Quat, Vec3};
use gravlab_core::{Capsule, Portable, Pose, Surroundings};

use crate::upward::up_at;

/// It swims once this share of its float's depth is under water, so that it does not start and stop as it bobs.
const AFLOAT: f32 = 0.85;
/// How fast it comes to the surface over the last of the way, 1/s.
const SETTLING: f32 = 2.0;

gravlab_core::saved_struct! {
    /// Floats and swims in the sensors that are marked as water, and wades where they are shallow.
    ///
    /// It comes up by itself unless it dives. At the surface, a jump leaps out.
    #[derive(Clone, Copy, Debug)]
    pub struct Swim {
        /// Whether the player holds dive.
        pub is_diving: bool = false,
        /// Along the surface, and up and down, m/s.
        pub speed: f32 = 3.0 => with_speed,
        /// How fast the water takes away any other velocity, 1/s.
        pub drag: f32 = 8.0 => with_drag,
        /// The share of its height that is under water when it floats.
        pub depth: f32 = 0.7 => with_depth,
        /// While it swims, the velocity of the water, which moves with its planet, m/s.
        current: Option<Vec3> = None,
        is_leaping: bool = false,
    }
}

impl Swim {
    /// Whether it is swimming.
    pub fn is_active(&self) -> bool {
        self.current.is_some()
    }
}

/// The share of its height that is under water, by halving.
fn submerged(control: &Control, world: &dyn Surroundings) -> f32 {
    let (height, marks) = (control.capsule.height, world.marks());
    if !control.status.sensors().any(|sensor| marks.is_water(sensor)) {
        return 0.0;
    }
    let drop = Capsule { height: height / 500.0, radius: height / 1000.0 };
    (2..10).fold(0.5, |share, halvings| {
        let position = control.pose.position + control.status.up * height * (share - 0.5);
        let mut is_wet = false;
        world.sensors(drop, Pose { position, ..control.pose }, 0.0, &mut |sensor| {
            is_wet |= marks.is_water(sensor)
        });
        share + 0.5_f32.powi(halvings) * if is_wet { 1.0 } else { -1.0 }
    })
}

impl SpecialMove for Swim {
    fn update(&mut self, control: &mut Control, world: &dyn Surroundings) {
        let (under, character, status) = (submerged(control, world), control.character, control.status);
        self.is_leaping &= control.rise() > 0.0;
        let (before, is_wading) = (self.current.take(), status.ground().is_some() && under <= self.depth);
        if under <= AFLOAT * self.depth || is_wading || self.is_leaping || control.disturbance.is_some() {
            return;
        }
        let to_the_surface = (under - self.depth) * character.capsule.height * SETTLING;
        let rise = match (self.is_diving, under > 0.99) {
            (true, _) => -self.speed,
            (false, true) => self.speed,
            (false, false) => to_the_surface.min(self.speed),
        };
        let (up, stroke) =
            (up_at(control, world), control.walk() * (self.speed / character.speed.max(f32::EPSILON)));
        let current = status
            .planet
            .map_or(Vec3::ZERO, |planet| world.carrying(planet, control.pose.position, control.dt));
        let through_water = status.velocity - before.unwrap_or(current);
        let mut own = (stroke + up * rise).lerp(through_water, (-self.drag * control.dt).portable_exp());
        self.is_leaping = control.take_jump() && under < (1.0 + self.depth) / 2.0;
        if self.is_leaping {
            // From where its feet are, to half of its jump above the water.
            let height = under * character.capsule.height + character.jump_height / 2.0;
            own = stroke + up * (2.0 * character.gravity * height).sqrt();
        }
        control.fly(current + own, up);
        control.face(
            control.pose.rotation * Quat::from_rotation_y(control.intent.turn * control.dt) * Vec3::NEG_Z,
        );
        self.current = Some(current);
    }
}
