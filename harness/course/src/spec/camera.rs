//! The `[camera]` table.

use super::table::table;
use crate::arithmetic::Number;

table! {
    /// The `[camera]` table. What it leaves out is as in [`gravlab_camera::Settings::default`].
    #[derive(Default)]
    pub struct Camera {;
        /// From the character, when nothing is in the way.
        distance: Option<Number>,
        /// How far it looks down.
        pitch: Option<Number>,
        /// How far round from behind the character it starts, to the character's right.
        bearing: Option<Number>,
        /// How quickly it takes up a new up, 1/s.
        righting: Option<Number>,
        /// How quickly it swings round behind the character, 1/s.
        trailing: Option<Number>,
        /// The fastest that it turns to a new up, degrees/s.
        top_turn: Option<Number>,
        /// How long it takes to catch up with the character.
        damping: Option<Number>,
        /// How high a jump goes before the picture follows it, in the character's heights.
        dead_zone: Option<Number>,
        /// How far ahead of the character it looks, in seconds of its walk.
        look_ahead: Option<Number>,
    }
}
