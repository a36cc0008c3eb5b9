//! How a contestant answers the player. These are figures to compare, and to set against the character's feel.

use std::collections::BTreeSet;

use gravlab_core::Feel as Stated;
use gravlab_course::{Course, Metric, Result, Settings};
use gravlab_judge::{Fault, Metrics, Verdict};
use gravlab_sim::{Contestant, Engine};
use serde::Serialize;

/// The latest and the earliest that a press is tried, s.
const FORGIVEN_AT_MOST: f64 = 0.5;
/// Presses are a tick apart, but no closer than this, s.
const FINEST: f64 = 1.0 / 120.0;

/// One contestant's figures on flat ground. Each is the [`Metric`] of its name, and `None` where that has no value.
#[derive(Clone, Serialize)]
#[expect(missing_docs, reason = "the metrics say what they are")]
pub struct Feel {
    pub controller: String,
    pub engine: Engine,
    pub start_time: Option<f64>,
    pub stop_time: Option<f64>,
    pub reverse_time: Option<f64>,
    pub air_control: Option<f64>,
    pub coyote_time: Option<f64>,
    pub jump_buffer: Option<f64>,
    pub tap_ratio: Option<f64>,
    pub turn_speed: Option<f64>,
    /// Its speed after falling thirty times its height, in those heights a second.
    pub fall_speed: Option<f64>,
    /// The parts of the stated feel that it does not give. It is empty if no feel is stated.
    pub cannot_give: Vec<Metric>,
}

/// The trials that hold a contestant to the character's feel, if that is not instant.
pub(crate) fn trials(settings: &Settings, jumps: bool) -> Result<Vec<Course>> {
    /// A shorter flight has no quarter second to steer in, s.
    const LEAST_FLIGHT: f32 = 0.5;
    let walking = Course::load("start-stop-reverse", settings)?;
    let character = walking.character();
    if character.feel == Stated::INSTANT {
        return Ok(Vec::new());
    }
    let flight = (2.0 * character.jump_height / character.gravity).sqrt()
        * (1.0 + character.feel.fall_gravity.sqrt().recip());
    let in_the_air = ["air-steering", "tap-and-hold"].into_iter().filter(|_| jumps && flight >= LEAST_FLIGHT);
    [Ok(walking)].into_iter().chain(in_the_air.map(|name| Course::load(name, settings))).collect()
}

impl Feel {
    /// Runs the trials, with the character that `settings` give.
    pub fn measure(contestant: &Contestant, engine: Engine, settings: &Settings) -> Result<Self> {
        // A press in the air must have nothing else to spend itself on.
        let settings = settings.clone().set_from("character.air_jumps", 0, "the trial")?;
        let settings = &settings.set_from("character.wall_jumps", false, "the trial")?;
        let run = |course: &Course| Verdict::run(contestant, course, engine).metrics;
        let trial = |name| Course::load(name, settings).map(|course| run(&course));
        let value = |metrics: &Metrics, wanted| {
            metrics.rounded().find(|&(metric, _)| metric == wanted).and_then(|(_, value)| value)
        };
        // `delay` gives the trial's own parameter for a press that misses by so many seconds.
        let most_forgiven = |name, metric, delay: &dyn Fn(f64) -> f64| -> Result<Option<f64>> {
            let course = Course::load(name, settings)?;
            let step = course.tick_rate().recip().max(FINEST);
            let mut most = None::<f64>;
            for count in 1..=(FORGIVEN_AT_MOST / step).round() as u32 {
                // Half a tick sooner, so that rounding cannot put it off to the next.
                let delay = (delay(f64::from(count) * step) - 0.5 / course.tick_rate()).max(0.0);
                let metrics = run(&course.with(&Settings::new().set("params.delay", delay)?)?);
                most = most.into_iter().chain(value(&metrics, metric)).reduce(f64::max);
            }
            Ok(most)
        };
        let walking = trial("start-stop-reverse")?;
        // Not every technique falls at the same rate.
        let landing =
            Course::load("early-press", settings)?.with(&Settings::new().set("params.delay", 0)?)?;
        let landing = value(&run(&landing), Metric::AirTime).unwrap_or_default();
        let fall = Course::load("long-fall", settings)?;
        let height = f64::from(fall.character().capsule.height);
        let reasons = trials(settings, true)?
            .into_iter()
            .flat_map(|trial| Verdict::run(contestant, &trial, engine).reasons);
        let missed = reasons
            .filter_map(|reason| if let Fault::Limit(metric) = reason.fault { Some(metric) } else { None });
        Ok(Self {
            cannot_give: missed.collect::<BTreeSet<_>>().into_iter().collect(),
            turn_speed: value(&trial("quick-turn")?, Metric::TurnSpeed),
            fall_speed: value(&run(&fall), Metric::LandingSpeed).map(|speed| speed / height),
            controller: contestant.name().into(),
            engine,
            start_time: value(&walking, Metric::StartTime),
            stop_time: value(&walking, Metric::StopTime),
            reverse_time: value(&walking, Metric::ReverseTime),
            air_control: value(&trial("air-steering")?, Metric::AirControl),
            coyote_time: most_forgiven("late-press", Metric::CoyoteTime, &|late| late)?,
            jump_buffer: most_forgiven("early-press", Metric::JumpBuffer, &|early| landing - early)?,
            tap_ratio: value(&trial("tap-and-hold")?, Metric::TapRatio),
        })
    }
}
