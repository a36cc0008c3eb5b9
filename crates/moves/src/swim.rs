//! Swimming.

use gravlab_core::actor::{Control, SpecialMove};
use gravlab_core::{Capsule, Pose, Surroundings};

/// It swims once this share of its float's depth is under water, so that it does not start and stop as it bobs.
const AFLOAT: f32 = 0.85;
/// How fast it comes to the surface over the last of the way, 1/s.
const SETTLING: f32 = 2.0;

/// Floats and swims in the sensors that are marked as water, and wades where they are shallow.
///
/// It comes up by itself unless it dives. At the surface, a jump leaps out.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Swim {
    /// Whether the player holds dive.
    pub is_diving: bool,
    /// Along the surface, and up and down, m/s.
    pub speed: f32,
    /// How fast the water takes away any other velocity, 1/s.
    pub drag: f32,
    /// The share of its height that is under water when it floats.
    pub depth: f32,
    is_active: bool,
    is_leaping: bool,
}

impl Default for Swim {
    fn default() -> Self {
        Self { is_diving: false, speed: 3.0, drag: 8.0, depth: 0.7, is_active: false, is_leaping: false }
    }
}

gravlab_core::builders!(Swim {
    with_speed => speed: f32,
    with_drag => drag: f32,
    with_depth => depth: f32,
});

impl Swim {
    /// Whether it is swimming.
    pub fn is_active(&self) -> bool {
        self.is_active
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
        let is_wading = status.ground().is_some() && under <= self.depth;
        self.is_active = under > AFLOAT * self.depth && !is_wading && !self.is_leaping;
        if !self.is_active {
            return;
        }
        if control.take_jump() && under < (1.0 + self.depth) / 2.0 {
            // From where its feet are, to half of its jump above the water.
            let height = under * character.capsule.height + character.jump_height / 2.0;
            (self.is_active, self.is_leaping) = (false, true);
            return control.set_rise((2.0 * character.gravity * height).sqrt());
        }
        let to_the_surface = (under - self.depth) * character.capsule.height * SETTLING;
        let rise = match (self.is_diving, under > 0.99) {
            (true, _) => -self.speed,
            (false, true) => self.speed,
            (false, false) => to_the_surface.min(self.speed),
        };
        let kept = (-self.drag * control.dt).exp();
        let stroke = control.walk() * (self.speed / character.speed.max(f32::EPSILON));
        control.set_walk(stroke.lerp(status.walk(), kept));
        // The technique takes this tick's gravity off it.
        control.set_rise(rise + (control.rise() - rise) * kept + character.gravity * control.dt);
    }
}
