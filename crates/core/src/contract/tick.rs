//! What a controller is told, and what the player asks of it.

use glam::{Quat, Vec2, Vec3};

use crate::{Character, Pose};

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

/// What a controller is told at the start of a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tick {
    /// Length of the tick, s. Above zero.
    pub dt: f32,
    /// Where the engine left the body.
    pub pose: Pose,
    /// The velocity with which the engine left it, m/s.
    pub velocity: Vec3,
    /// Its size, and how it should move.
    pub character: Character,
    /// What the player asks for.
    pub intent: Intent,
    /// What the game did to the body since the last tick. `pose` and `velocity` already show it.
    pub disturbance: Option<Disturbance>,
    /// Whether a special move has set the walk, which should then be taken up at once.
    pub is_forced: bool,
    /// Whether the walk is meant as a direction in the world, as a stick's is. It then stays so if a move changes the turn.
    pub holds_course: bool,
}

/// Something done to a body from outside, which a controller's memory must not undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias("teleport", "launch", "knockback", "impulse"))]
pub enum Disturbance {
    /// It was put somewhere else, at rest there.
    Teleported,
    /// It was given a velocity, as by a spring or a cannon.
    Launched,
    /// Its upward speed was set, as by a jetpack. The rest of its motion goes on.
    Lifted,
}

impl Tick {
    /// A tick from its parts, with the walk limited to full speed.
    pub fn new(dt: f32, pose: Pose, velocity: Vec3, character: Character, mut intent: Intent) -> Self {
        intent.walk = intent.walk.clamp_length_max(1.0);
        Self {
            dt,
            pose,
            velocity,
            character,
            intent,
            disturbance: None,
            is_forced: false,
            holds_course: false,
        }
    }

    /// The walk that is asked for, to the right and forward, m/s.
    pub(crate) fn walk(&self) -> Vec2 {
        self.intent.walk * self.character.speed
    }

    /// Asks for this walk, though it be faster than the character's speed.
    pub(crate) fn set_walk(&mut self, walk: Vec2) {
        self.character.speed = self.character.speed.max(walk.length());
        self.intent.walk = if walk == Vec2::ZERO { walk } else { walk / self.character.speed };
    }

    /// Asks for another turn than the player did, rad/s.
    pub(crate) fn set_turn(&mut self, turn: f32) {
        let untaken = (std::mem::replace(&mut self.intent.turn, turn) - turn) * self.dt;
        if self.holds_course && untaken != 0.0 {
            self.intent.walk = Vec2::from_angle(untaken).rotate(self.intent.walk);
        }
    }
}
