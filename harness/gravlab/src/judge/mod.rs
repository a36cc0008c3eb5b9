//! The judge: pure functions of a course and a trace of poses.
//!
//! It never reads a controller's own idea of ground or of up, so a recording from another engine is
//! judged by the same code.

mod faults;
mod limit;
mod measure;
mod metric;
mod moment;
mod run;

use std::fmt;

pub use limit::{Bound, Limit};
pub use metric::{Metric, Metrics};
pub(crate) use moment::GROUND_CLEARANCE;
pub use moment::Moment;
pub(crate) use run::Run;
use serde::{Deserialize, Serialize};

use crate::{Contestant, Course, Engine, Trace};

/// Whether a contestant passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// It met everything that the course expects.
    Pass,
    /// It did not.
    Fail,
    /// It cannot attempt the course.
    Unsupported,
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Unsupported => "unsupported",
        })
    }
}

/// The kind of thing that went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// It panicked or went non-finite, or its trace stops early.
    Breakdown,
    /// The capsule's centre crossed a surface.
    ThroughTheGround,
    /// It ended far from every surface.
    OffIntoSpace,
    /// It missed a checkpoint.
    Checkpoint,
    /// It did not end on the body that the course names.
    WrongEnd,
    /// It broke a limit on this metric.
    Limit(Metric),
    /// It cannot attempt the course.
    Unsupported,
}

/// Why a contestant did not pass.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reason {
    /// The kind of thing that went wrong.
    pub fault: Fault,
    /// When, s.
    pub time: f64,
    /// In plain words, with the time.
    pub text: String,
}

impl Reason {
    fn new(fault: Fault, time: f64, text: String) -> Self {
        Self { fault, time, text }
    }
}

/// What the judge makes of a run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether it passed.
    pub outcome: Outcome,
    /// Why not: the earliest first.
    pub reasons: Vec<Reason>,
    /// What was measured.
    pub metrics: Metrics,
}

impl Verdict {
    /// Judges a trace.
    pub fn of(course: &Course, trace: &Trace) -> Self {
        Self::of_run(&Run::new(course, trace), trace)
    }

    pub(crate) fn of_run(run: &Run, trace: &Trace) -> Self {
        let mut reasons = faults::find(run, trace);
        let metrics = Metrics::from_fn(|metric| limit::assess(run, metric, &mut reasons));
        // After a breakdown, whatever it then failed to do is only a consequence.
        reasons.sort_by(|a, b| a.time.total_cmp(&b.time));
        if let Some(breakdown) = reasons.iter().position(|reason| reason.fault == Fault::Breakdown) {
            reasons = vec![reasons.swap_remove(breakdown)];
        }
        Self { outcome: if reasons.is_empty() { Outcome::Pass } else { Outcome::Fail }, reasons, metrics }
    }

    /// Runs a contestant through a course and judges it.
    pub fn run(contestant: &Contestant, course: &Course, engine: Engine) -> Self {
        Self::unsupported(contestant, course, engine)
            .unwrap_or_else(|| Self::of(course, &Trace::record(contestant, course, engine)))
    }

    /// The verdict on a contestant that cannot attempt a course, or `None` if it can.
    pub fn unsupported(contestant: &Contestant, course: &Course, engine: Engine) -> Option<Self> {
        let reasons = vec![Reason::new(Fault::Unsupported, 0.0, contestant.unsupported(course, engine)?)];
        Some(Self { outcome: Outcome::Unsupported, reasons, metrics: Metrics::from_fn(|_| None) })
    }

    /// The time of the first thing that went wrong, s.
    pub fn failed_at(&self) -> Option<f64> {
        self.reasons.first().filter(|_| self.outcome == Outcome::Fail).map(|reason| reason.time)
    }
}

/// A time as reasons give it.
fn at(time: f64) -> String {
    format!("{} s", (time * 100.0).round() / 100.0)
}
