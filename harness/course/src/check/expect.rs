//! The `[expect]` table, and the standard limits that it can take on with one key.

use gravlab_core::Character;

use super::bodies::Level;
use crate::arithmetic::Bounds;
use crate::error::{Error, Result, under};
use crate::limit::{Bound, Limit};
use crate::metric::Metric;
use crate::model::Input;
use crate::spec::Expect;

/// The body to end on, and the limits.
pub(super) fn expectations(level: &Level, standard: [Limit; 5]) -> Result<(Option<usize>, Vec<Limit>)> {
    let expect = &level.spec.expect;
    under("expect", || {
        let end_on = level.body_named("end_on", &expect.end_on)?;
        let mut limits: Vec<Limit> = Vec::new();
        for (table, bound, given) in [("min", Bound::Min, &expect.min), ("max", Bound::Max, &expect.max)] {
            for (metric, number) in given.iter() {
                let key = metric.key();
                let value = under(table, || level.scope.number(key, number, Bounds::ANY))?;
                if let Some(min) = limits.iter().find(|min| min.metric == metric && min.value > value) {
                    let message = format!("`{key}` must be at least {} and at most {value}", min.value);
                    return Err(Error::new(message).help("swap them").under(key).under(table));
                }
                limits.push(Limit { metric, bound, value, is_standard: false });
            }
        }
        under("except", || check_exceptions(expect, &standard))?;
        let applies = |limit: &Limit| {
            let has_own = expect.max.iter().any(|(metric, _)| metric == limit.metric);
            expect.standard_limits && !has_own && !expect.except.contains_key(&limit.metric)
        };
        limits.extend(standard.into_iter().filter(applies));
        Ok((end_on, limits))
    })
}

fn check_exceptions(expect: &Expect, standard: &[Limit]) -> Result<()> {
    for metric in expect.except.keys() {
        let key = metric.key();
        if !expect.standard_limits {
            let error = Error::new("the course has no standard limits to make an exception to");
            return Err(error.help("add `standard_limits = true` under [expect]").under(key));
        }
        if standard.iter().all(|limit| limit.metric != *metric) {
            let keys: Vec<_> = standard.iter().map(|limit| limit.metric.key()).collect();
            let error = Error::new(format!("`{key}` has no standard limit"));
            return Err(error.help(format!("those that do are {}", keys.join(", "))).under(key));
        }
    }
    Ok(())
}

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
