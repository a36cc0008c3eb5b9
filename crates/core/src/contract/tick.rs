//! What a controller is told.

use glam::{Vec2, Vec3};

use crate::{Character, Intent, Pose};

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
