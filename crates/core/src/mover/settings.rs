//! What can be tuned.

use crate::contract::rules::Rules;

crate::settings! {
    /// How an [`OnMover`](crate::OnMover) moves.
    #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub struct Settings {
        /// The steepest ground that it stands on and climbs.
        ///
        /// Anything steeper is a wall.
        max_slope: f32 = Rules::default().max_slope => angle(1.0..=85.0),
        /// The highest step that it walks up.
        ///
        /// Above the capsule's radius, it climbs straight up their fronts.
        #[doc(alias = "step offset")]
        step_height: f32 = Rules::default().step_height => number("m", 0.0..=2.0),
        /// The narrowest tread that is a step.
        ///
        /// Too low, and a ribbed wall becomes a ladder.
        min_tread: f32 = Rules::default().min_tread => number("m", 0.03..=1.0),
        /// The deepest drop that it follows down.
        ///
        /// Too low, and it flies off the top of stairs.
        #[doc(alias = "snap to ground")]
        snap: f32 = Rules::default().snap => number("m", 0.0..=5.0),
        /// How fast the walk changes on the ground.
        ///
        /// Too low, and it feels like ice.
        acceleration: f32 = 600.0 => number("m/s^2", 1.0..=10_000.0),
        /// How fast the walk changes in the air.
        ///
        /// At zero, a jump cannot be steered.
        air_acceleration: f32 = 600.0 => number("m/s^2", 0.0..=10_000.0),
        /// The coefficient of friction that ends the skid after a launch.
        ///
        /// At 1, a knock of 10 m/s along the ground skids 2.5 m under the default gravity. It never
        /// slows faster than by `acceleration`.
        skid_friction: f32 = 1.0 => number("", 0.0..=100.0),
        /// How fast it turns to a new down.
        ///
        /// It goes faster if it would otherwise land leaning.
        righting: f32 = 720_f32.to_radians() => turn_rate(30.0..=20_000.0),
        /// How long after walking off a ledge a press still jumps.
        coyote_time: f32 = 0.1 => number("s", 0.0..=1.0),
        /// How long before landing a press still counts.
        #[doc(alias = "jump buffer")]
        buffer_time: f32 = 0.1 => number("s", 0.0..=1.0),
        /// The share of its upward speed that a jump keeps when the button is let go.
        ///
        /// At 1, every jump is of full height; at 0.5, a tap rises a quarter as high.
        release: f32 = 1.0 => number("", 0.0..=1.0),
    }
}

impl Settings {
    #[inline]
    pub(super) fn rules(&self) -> Rules {
        let Self { max_slope, step_height, min_tread, snap, .. } = *self;
        Rules { max_slope, step_height, min_tread, snap }
    }
}
