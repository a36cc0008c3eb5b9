//! Why a contestant did not pass.

use gravlab_course::{Metric, figures_apart};

/// The kind of thing that went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// It panicked or went non-finite, or its trace stops early.
    Breakdown,
    /// The capsule's centre crossed a surface, or got inside a planet by a hole.
    ThroughTheGround,
    /// It ended far from every surface.
    OffIntoSpace,
    /// It missed a checkpoint.
    Checkpoint,
    /// It did not end on the body that the course names.
    WrongEnd,
    /// It broke a limit on this metric.
    Limit(Metric),
    /// It moved farther in one row than its speed explains, or did not begin at the start.
    Leapt,
    /// It did not fall when nothing held it.
    Floated,
    /// It rose higher than its jumps, launches, thrust and ground allow.
    RoseTooHigh,
    /// It did not go the way that it was asked, or at that speed.
    Strayed,
    /// It did not turn as it was asked.
    Spun,
    /// It did not stand upright.
    Leaned,
    /// It could not get away from one place, whichever way it was asked to go.
    Trapped,
    /// It cannot attempt the course.
    Unsupported,
}

/// Why a contestant did not pass.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reason {
    /// The kind of thing that went wrong.
    pub fault: Fault,
    /// When the trouble began, s.
    pub time: f64,
    /// In plain words, with the time.
    pub text: String,
    /// How many times its limit a quality was, which is above 1. `None` if the task was not done.
    pub severity: Option<f64>,
}

impl Reason {
    pub(crate) fn new(fault: Fault, time: f64, text: String) -> Self {
        Self { fault, time, text, severity: None }
    }

    /// One that reads "at 2 s it", and then `what`.
    pub(crate) fn at(fault: Fault, time: f64, what: String) -> Self {
        Self::new(fault, time, format!("at {} it {what}", at(time)))
    }

    /// The same, as a blemish that is this many times its limit.
    pub(crate) fn rough(self, severity: f64) -> Self {
        let [times, _] = figures_apart(severity, 1.0);
        let text = format!("{}, so that is {times} times the limit", self.text);
        Self { text, severity: Some(severity), ..self }
    }

    /// Makes this the `worst` blemish so far, if it is more severe than that.
    pub(crate) fn keep_if_worse(self, severity: f64, worst: &mut Option<Self>) {
        if worst.as_ref().is_none_or(|worst| worst.severity < Some(severity)) {
            *worst = Some(self.rough(severity));
        }
    }
}

/// A time as reasons give it.
pub(crate) fn at(time: f64) -> String {
    format!("{} s", (time * 100.0).round() / 100.0)
}
