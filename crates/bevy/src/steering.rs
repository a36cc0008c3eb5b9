//! Carrying the player's intent from frames to ticks.

use bevy::prelude::*;
use gravlab_core::Intent;

/// What a [`Walker`](crate::Walker) is asked to do. Write it once a frame, at any frame rate.
///
/// A frame may span several ticks or none. Presses are counted, so that each reaches the controller
/// exactly once.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Steering {
    intent: Intent,
    presses_waiting: u8,
    /// What the controller last saw of the button.
    delivered: bool,
}

impl Steering {
    /// More than a hand can make between two ticks. Beyond it, a paused game would hoard jumps.
    const MOST_WAITING: u8 = 4;

    /// Replaces the intent.
    ///
    /// For the jump, pass `pressed(key) || just_pressed(key)`: a tap can begin and end within a frame.
    pub fn set(&mut self, intent: Intent) {
        if intent.jump && !self.intent.jump {
            self.presses_waiting = (self.presses_waiting + 1).min(Self::MOST_WAITING);
        }
        self.intent = intent;
    }

    /// The intent for the next tick. The plugins call this.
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
