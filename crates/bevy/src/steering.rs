//! Carrying the player's intent from frames to ticks.

use bevy::ecs::system::StaticSystemParam;
use bevy::prelude::*;
use gravlab_core::{Intent, Stick};

use crate::backend::Backend;

/// What a [`Walker`](crate::Walker) is asked to do. Write it once a frame, at any frame rate.
///
/// A frame may span several ticks or none. Presses are counted and turns add up, so that each reaches the controller
/// exactly once. Those made during a pause are dropped.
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
    /// The turn as of the last frame or tick, rad/s.
    #[cfg_attr(feature = "serde", serde(default))]
    turn_seen: f32,
    /// What frames have asked for beyond what the next tick will take at the present rate, rad.
    #[cfg_attr(feature = "serde", serde(default))]
    turn_owed: f32,
}

impl Steering {
    /// More than a hand can make between two ticks.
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
        let mut intent = self.next_tick();
        (intent.turn, self.turn_seen) = (intent.turn + std::mem::take(&mut self.turn_owed) / dt, intent.turn);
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

    /// Makes a held stick follow a camera that the player has turned to this rotation.
    pub(crate) fn follow_camera(&mut self, camera: Quat) {
        self.view.iter_mut().for_each(|(_, seen)| *seen = camera);
        self.stick.release();
    }

    pub(crate) fn has_stick(&self) -> bool {
        self.view.is_some()
    }

    /// Drops what no tick has taken yet.
    pub(crate) fn forget(&mut self) {
        (self.presses_waiting, self.turn_owed, self.turn_seen) = (0, 0.0, self.intent.turn);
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

/// The next tick also covers the time since the last one, during which the turn was the earlier one.
pub(crate) fn add_up_turns(time: Res<Time<Fixed>>, mut walkers: Query<&mut Steering>) {
    for mut steering in walkers.iter_mut().filter(|steering| steering.turn_seen != steering.intent.turn) {
        let now = steering.intent.turn;
        steering.turn_owed +=
            (std::mem::replace(&mut steering.turn_seen, now) - now) * time.overstep().as_secs_f32();
    }
}

pub(crate) fn forget_in_a_pause<B: Backend>(
    time: Res<Time<Virtual>>,
    clock: StaticSystemParam<B::Clock>,
    reader: StaticSystemParam<B::Reader>,
    mut walkers: Query<(Entity, &mut Steering, Has<B::Disabled>)>,
) {
    let is_paused =
        |space| time.is_paused() || time.was_paused() || B::step_length(&clock, space, 1.0) == 0.0;
    let any_is_paused = is_paused(None) || B::other_spaces(&reader).map(Some).any(is_paused);
    for (entity, mut steering, is_disabled) in &mut walkers {
        if is_disabled || (any_is_paused && is_paused(B::space_of(&reader, entity))) {
            steering.forget();
        }
    }
}
