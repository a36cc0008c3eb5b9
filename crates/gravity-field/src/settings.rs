//! What can be tuned.

use gravlab_core::settings::Setting;

/// How [`GravityField`](crate::GravityField) behaves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The steepest ground that it stands on and climbs, rad. Anything steeper is a wall.
    pub max_slope: f32,
    /// The highest step that it walks up, m. Above the capsule's radius, it lurches up them.
    pub step_height: f32,
    /// The narrowest tread that is a step, m. Too low, and a ribbed wall becomes a ladder.
    pub min_tread: f32,
    /// The deepest drop that it follows down, m. Too low, and it flies off the top of stairs.
    pub snap: f32,
    /// How fast the walk changes on the ground, m/s². Too low, and it feels like ice.
    pub acceleration: f32,
    /// How fast the walk changes in the air, m/s². At zero, a jump cannot be steered.
    pub air_acceleration: f32,
    /// How fast it turns to a new down, rad/s. It goes faster if it would otherwise land leaning.
    pub righting: f32,
    /// How long after walking off a ledge a press still jumps, s.
    pub coyote_time: f32,
    /// How long before landing a press still counts, s.
    pub buffer_time: f32,
    /// The share of its upward speed that a jump keeps when the button is let go. At 1, every jump
    /// is of full height; at 0.5, a tap rises a quarter as high.
    pub release: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            max_slope: 50_f32.to_radians(),
            step_height: 0.4,
            min_tread: 0.15,
            snap: 0.5,
            acceleration: 600.0,
            air_acceleration: 600.0,
            righting: 720_f32.to_radians(),
            coyote_time: 0.1,
            buffer_time: 0.1,
            release: 1.0,
        }
    }
}

impl Settings {
    pub(crate) fn describe(&mut self) -> Vec<Setting<'_>> {
        vec![
            Setting::angle("max_slope", 1.0..=85.0, &mut self.max_slope)
                .about("The steepest ground that it stands on and climbs"),
            Setting::number("step_height", "m", 0.0..=2.0, &mut self.step_height)
                .about("The highest step that it walks up"),
            Setting::number("min_tread", "m", 0.03..=1.0, &mut self.min_tread)
                .about("The narrowest tread that is a step"),
            Setting::number("snap", "m", 0.0..=5.0, &mut self.snap)
                .about("The deepest drop that it follows down"),
            Setting::number("acceleration", "m/s^2", 1.0..=10_000.0, &mut self.acceleration)
                .about("How fast the walk changes on the ground"),
            Setting::number("air_acceleration", "m/s^2", 0.0..=10_000.0, &mut self.air_acceleration)
                .about("How fast the walk changes in the air"),
            Setting::turn_rate("righting", 30.0..=20_000.0, &mut self.righting)
                .about("How fast it turns to a new down"),
            Setting::number("coyote_time", "s", 0.0..=1.0, &mut self.coyote_time)
                .about("How long after walking off a ledge a press still jumps"),
            Setting::number("buffer_time", "s", 0.0..=1.0, &mut self.buffer_time)
                .about("How long before landing a press still counts"),
            Setting::number("release", "", 0.0..=1.0, &mut self.release)
                .about("The share of its upward speed that a jump keeps when the button is let go"),
        ]
    }
}
