//! What decides where a character can go.

use gravlab_core::glam::Vec3;
use gravlab_core::mover::Rules;
use gravlab_core::{Ability, Character, CharacterController, Portable};

/// A character's size, slope, step, jump and feel. Those with the same profile share all the work.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Profile {
    /// A little weaker than the real one, so that a jump that it just makes is a safe one.
    pub(crate) character: Character,
    pub(crate) rules: Rules,
    /// How far from the origin its plane is, if it keeps to one, m.
    pub(crate) offset: f32,
    /// The deepest that it jumps down, m.
    pub(crate) drop: f32,
}

impl Profile {
    /// That of a character that is at `position`, and that `controller` moves. With none, it is on the shared mover.
    pub fn new(character: &Character, controller: Option<&dyn CharacterController>, position: Vec3) -> Self {
        let (capsule, plane) = (character.capsule, character.plane.and_then(Vec3::try_normalize));
        // A bare capsule slides over an edge that meets it at 45 degrees.
        let mut bare = Rules::default();
        (bare.max_slope, bare.step_height) = (45_f32.to_radians(), 0.29 * capsule.radius);
        // In steps of an eighth to a quarter, so that a crowd of many speeds has few profiles.
        let speed = f32::from_bits((0.97 * character.speed).to_bits() & !0x1f_ffff);
        let can_jump = controller.is_none_or(|each| each.can(Ability::Jump));
        let jump = if can_jump { 0.95 * character.jump_height } else { 0.0 };
        let rules = controller.map_or(Rules::default(), |each| each.rules().unwrap_or(bare));
        let usual = Character::default().with_capsule(capsule).with_gravity(character.gravity);
        Self {
            character: usual
                .with_speed(speed)
                .with_jump_height(jump)
                .with_feel(character.feel)
                .with_plane(plane),
            drop: (4.0 * capsule.height).max(2.5 * jump),
            rules: rules.sized_for(capsule),
            offset: plane.map_or(0.0, |normal| (normal.dot(position) * 16.0).round() / 16.0),
        }
    }

    /// The same, jumping down by up to this many metres if that is more than the usual four heights. Deeper costs more.
    #[must_use]
    pub fn with_drop(self, drop: f32) -> Self {
        Self { drop: self.drop.max(drop), ..self }
    }

    /// How far apart the places are at which it looks for ground, m.
    pub fn spacing(&self) -> f32 {
        2.5 * self.character.capsule.radius
    }

    /// The farthest that it may get with a jump to ground that is `rise` metres higher, run-up included, m.
    pub(crate) fn range(&self, rise: f32) -> f32 {
        /// In spacings. It bounds the work for a character that hardly falls.
        const FARTHEST: f32 = 16.0;
        let Character { speed, jump_height, gravity, .. } = self.character;
        let seconds = |height: f32| (2.0 * height.max(0.0) / gravity).sqrt();
        let flight = speed * (seconds(jump_height) + seconds(jump_height - rise));
        (flight + 2.0 * self.spacing()).min(FARTHEST * self.spacing())
    }

    pub(crate) fn is_walkable(&self, normal: Vec3, up: Vec3) -> bool {
        normal.dot(up) >= self.rules.max_slope.portable_cos()
    }
}
