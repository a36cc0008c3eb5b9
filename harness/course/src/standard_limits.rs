//! The limits that any course can take on with one key.

use gravlab_core::Character;

use crate::limit::{Bound, Limit};
use crate::metric::Metric;
use crate::model::Input;

impl Limit {
    /// What a player would notice on any level. `inputs` are a course's, one for each tick.
    pub fn standard(character: Character, tick_rate: f64, inputs: &[Input]) -> [Self; 5] {
        /// How far inside a wall, m.
        const PENETRATION: f64 = 0.1;
        /// Of the head, m a tick.
        const SHAKE: f64 = 0.005;
        /// A half turn in fewer than four frames at 60 Hz is seen as a cut, degrees/s.
        const TURN_RATE: f64 = 2700.0;
        /// Degrees.
        const LANDING_TILT: f64 = 30.0;
        /// Beyond the time that it takes to walk its own radius at the slowest pace asked for, s.
        const STUCK: f64 = 0.5;

        let speed = f64::from(character.speed);
        // Stopping dead at a wall is right. Its fourth differences are 1, 2 and 1 steps, in a quarter second.
        let dead_stop = speed / tick_rate / 16.0 * (6.0 / (tick_rate / 4.0).floor().max(1.0)).sqrt();
        let paces = inputs.iter().map(|input| input.walk.length()).filter(|&pace| pace > 0.0);
        let own_radius = (f64::from(character.capsule.radius) / (speed * paces.fold(1.0, f64::min))).min(1e6);
        [
            (Metric::Penetration, PENETRATION),
            (Metric::ShakePeak, SHAKE.max(1.1 * dead_stop)),
            (Metric::TurnRate, TURN_RATE),
            (Metric::LandingTilt, LANDING_TILT),
            (Metric::StuckTime, STUCK + own_radius + f64::from(character.feel.longest_change())),
        ]
        .map(|(metric, value)| Self { metric, bound: Bound::Max, value, is_standard: true })
    }
}
