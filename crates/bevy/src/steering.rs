//! Carrying the player's intent from frames to ticks.

use bevy::prelude::*;
use gravlab_core::{Intent, Stick};

/// What a [`Walker`](crate::Walker) is asked to do. Write it once a frame, at any frame rate.
///
/// A frame may span several ticks or none. Presses are counted, so that each reaches the controller
/// exactly once.
#[derive(Component, Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Steering {
    /// How [`set_stick`](Self::set_stick) steers.
    pub stick: Stick,
    /// The stick and the camera's rotation, if it is steered by those.
    view: Option<(Vec2, Quat)>,
    intent: Intent,
    presses_waiting: u8,
    /// What the controller last saw of the button.
    delivered: bool,
}

impl Steering {
    /// More than a hand can make between two ticks. Beyond it, a paused game would hoard jumps.
    const MAX_WAITING: u8 = 4;

    /// Replaces the intent.
    ///
    /// For the jump, pass `pressed(key) || just_pressed(key)`: a tap can begin and end within a frame.
    pub fn set(&mut self, intent: Intent) {
        if intent.jump && !self.intent.jump {
            self.presses_waiting = (self.presses_waiting + 1).min(Self::MAX_WAITING);
        }
        (self.intent, self.view) = (intent, None);
    }

    /// Walks where `stick` (right, forward) points as seen by a camera with this rotation, and faces that way.
    ///
    /// It is worked out on each tick, so it does not veer at any frame rate. See [`Stick`].
    pub fn set_stick(&mut self, stick: Vec2, camera: Quat, jump: bool) {
        self.set(Intent::new(Vec2::ZERO, 0.0, jump));
        self.view = Some((stick, camera));
    }

    /// As [`next_tick`](Self::next_tick), with the stick, for a body that has this rotation.
    pub(crate) fn next_tick_of(&mut self, body: Quat, can_turn: impl FnOnce() -> bool, dt: f32) -> Intent {
        let intent = self.next_tick();
        let Some((push, camera)) = self.view else {
            self.stick.release();
            return intent;
        };
        // The gain is put back, for a technique that is swapped in later.
        let gain = self.stick.turn_gain;
        self.stick.turn_gain = if can_turn() { gain } else { 0.0 };
        let steered = self.stick.intent(push, camera, body, dt);
        self.stick.turn_gain = gain;
        Intent::new(steered.walk, steered.turn, intent.jump)
    }

    /// The intent for the next tick, as [`set`](Self::set) gave it.
    pub fn next_tick(&mut self) -> Intent {
        self.delivered = match (self.presses_waiting, self.delivered) {
            (0, was_down) => was_down && self.intent.jump,
            // The controller must see the button come up before it can go down again.
            (_, true) => false,
            (_, false) => {
                self.presses_waiting -= 1;
                true
            }
        };
        Intent::new(self.intent.walk, self.intent.turn, self.delivered)
    }
}
