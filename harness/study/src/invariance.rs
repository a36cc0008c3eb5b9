//! Changes that should make no difference. These checks need no hand-written answer.

use gravlab_core::settings::Value;
use gravlab_course::{Result, Settings, figure};
use gravlab_judge::Outcome;
use gravlab_sim::{Contestant, Engine};
use serde::Serialize;

use crate::comparison::Job;

/// How many nearby starts are tried before a verdict is called firm.
const NUDGES: u32 = 32;
/// The farthest of them, m. They spiral in to a thousandth of this.
const FARTHEST_NUDGE: f64 = 0.01;

/// A share by which each of a contestant's numbers is raised and lowered.
const DETUNING: f32 = 0.2;

/// A kind of change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    /// Turn the whole world.
    Turn,
    /// Shift the whole world.
    Shift,
    /// Move the whole world steadily.
    Move,
    /// Tick at 30 and at 144 Hz.
    TickRate,
    /// Use the other engine.
    Engine,
    /// Raise and lower each of the contestant's numbers by 20%.
    Tuning,
}

impl Change {
    /// Those that a technique should never notice.
    pub const OF_THE_WORLD: [Self; 5] = [Self::Turn, Self::Shift, Self::Move, Self::TickRate, Self::Engine];

    /// What flags and tables call it.
    pub fn name(self) -> String {
        serde_json::to_value(self).ok().and_then(|name| name.as_str().map(Into::into)).unwrap_or_default()
    }

    /// Each `--set` that makes this change.
    fn assignments(self, contestant: &Contestant) -> Vec<String> {
        let fixed: &[&str] = match self {
            Self::Turn => &["world.rotation=115,-35,70", "world.rotation=0,0,180"],
            Self::Shift => &["world.position=70,-110,45"],
            Self::Move => &["world.velocity=3,-2,4"],
            Self::TickRate => &["tick_rate=30", "tick_rate=144"],
            Self::Engine => &[],
            Self::Tuning => return detunings(contestant),
        };
        fixed.iter().map(|&assignment| assignment.into()).collect()
    }
}

fn detunings(contestant: &Contestant) -> Vec<String> {
    let mut assignments = Vec::new();
    for setting in contestant.clone().settings() {
        let Value::Number(number) = setting.value else { continue };
        for value in [1.0 - DETUNING, 1.0 + DETUNING].map(|factor| number.get() * factor) {
            if value != 0.0 && number.range.contains(&value) {
                assignments.push(format!("{}.{}={}", contestant.name(), setting.key, figure(value.into())));
            }
        }
    }
    assignments
}

/// A change that altered an outcome.
#[derive(Serialize)]
pub struct Flip {
    /// The kind of change.
    pub change: Change,
    /// The flag that makes it.
    pub flag: String,
    /// What the outcome became.
    pub outcome: Outcome,
}

/// How one verdict stands up to changes.
#[derive(Serialize)]
pub struct Stability {
    /// The contestant's name.
    pub controller: String,
    /// The course's name.
    pub course: String,
    /// What it ran on.
    pub engine: Engine,
    /// With nothing changed.
    pub outcome: Outcome,
    /// Tried only if something flipped it.
    pub marginal: Option<bool>,
    /// The changes that altered it.
    pub changed_by: Vec<Flip>,
}

/// Whether a small change of the start flips this outcome.
pub fn is_marginal(job: Job, outcome: Outcome) -> Result<bool> {
    const GOLDEN_ANGLE: f64 = 2.399_963;
    for index in (0..NUDGES).map(f64::from) {
        let size = FARTHEST_NUDGE * 1e-3_f64.powf((index / f64::from(NUDGES)).powi(2));
        let (sin, cos) = (index * GOLDEN_ANGLE).sin_cos();
        // A little upward too, so that no nudge is into a slope.
        let nudge = format!("{},{},{}", size * cos, size / 10.0, size * sin);
        if job.verdict_with(&Settings::new().set("start.nudge", nudge)?)?.outcome != outcome {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Runs a job as it is, and then with each change.
pub fn stability(job: Job, changes: &[Change]) -> Result<Stability> {
    let outcome = job.verdict().outcome;
    let mut flips = Vec::new();
    for &change in changes.iter().filter(|_| outcome != Outcome::Unsupported) {
        for assignment in change.assignments(job.contestant) {
            let outcome = job.verdict_with(&Settings::parse([&assignment])?)?.outcome;
            flips.push(Flip { change, flag: format!("--set {assignment}"), outcome });
        }
        for &engine in Engine::ALL.iter().filter(|&&other| change == Change::Engine && other != job.engine) {
            let outcome = Job { engine, ..job }.verdict().outcome;
            flips.push(Flip { change, flag: format!("--engine {engine}"), outcome });
        }
    }
    flips.retain(|flip| flip.outcome != outcome && flip.outcome != Outcome::Unsupported);
    Ok(Stability {
        controller: job.contestant.name().into(),
        course: job.course.name().into(),
        engine: job.engine,
        outcome,
        marginal: (!flips.is_empty()).then(|| is_marginal(job, outcome)).transpose()?,
        changed_by: flips,
    })
}
