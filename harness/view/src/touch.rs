//! Fingers on the panes. In play, the left half is a stick and the right half is the jump button.

use bevy::prelude::*;

use crate::panes::View;
use crate::show::{Mode, Show};

/// What they ask for in this frame.
#[derive(Resource, Default)]
pub(crate) struct Fingers {
    pub(crate) stick: Vec2,
    pub(crate) jump: bool,
    /// Logical pixels.
    pub(crate) drag: Vec2,
}

pub(crate) fn read(
    touches: Res<Touches>,
    (show, view): (NonSend<Show>, Res<View>),
    mut fingers: ResMut<Fingers>,
) {
    /// From where a finger came down to full speed, in logical pixels.
    const THROW: f32 = 50.0;
    *fingers = Fingers::default();
    let tapped = touches.iter_just_released().filter(|touch| touches.just_pressed(touch.id()));
    for touch in touches.iter().chain(tapped).filter(|touch| view.area.contains(touch.start_position())) {
        if show.mode == Mode::Play && touch.start_position().x < view.area.center().x {
            fingers.stick = (touch.distance() * Vec2::new(1.0, -1.0) / THROW).clamp_length_max(1.0);
        } else {
            fingers.drag += touch.delta();
            fingers.jump |= touch.distance().length() < THROW / 2.0;
        }
    }
}
