//! What the player asks for.

use glam::{Quat, Vec2, Vec3};

/// What the player asks for during one tick, in the body's own frame.
///
/// A world-space direction would hide a technique that loses its heading.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Intent {
    /// Right and forward, as shares of the walking speed. At most 1 long.
    pub walk: Vec2,
    /// Turn about the body's own up, rad/s, positive to the left.
    pub turn: f32,
    /// Whether jump is held. A jump starts when this goes from false to true.
    pub jump: bool,
}

impl Intent {
    /// An intent from its parts.
    pub fn new(walk: Vec2, turn: f32, jump: bool) -> Self {
        Self { walk, turn, jump }
    }

    /// The walk in world space, for a body with this rotation.
    #[inline]
    pub fn direction(&self, rotation: Quat) -> Vec3 {
        rotation * Vec3::new(self.walk.x, 0.0, -self.walk.y)
    }
}
