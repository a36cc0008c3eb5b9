//! What the judge makes of a run.

use std::fmt;

use gravlab_course::{Attempt, Course, Trace};
use serde::{Deserialize, Serialize};

use crate::metrics::Metrics;
use crate::reason::{Fault, Reason};
use crate::timeline::Timeline;
use crate::{faults, limit, physics};

/// How well a course was done, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grade {
    /// It passed.
    Clean,
    /// It did the task, but broke a limit on quality.
    Rough,
    /// It did not do the task.
    Broken,
}

impl fmt::Display for Grade {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["clean", "rough", "broken"][*self as usize])
    }
}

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
        formatter.pad(["pass", "fail", "unsupported"][*self as usize])
    }
}

/// What the judge makes of a run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether it passed.
    pub outcome: Outcome,
    /// How well it did. `None` if it cannot attempt the course.
    pub grade: Option<Grade>,
    /// The greatest ratio of a quality to its limit, which is above 1 when rough. `None` unless it did the task.
    pub severity: Option<f64>,
    /// Why not: the earliest first.
    pub reasons: Vec<Reason>,
    /// What was measured.
    pub metrics: Metrics,
}

impl Verdict {
    /// Judges a trace.
    pub fn of(course: &Course, trace: &Trace) -> Self {
        Self::of_timeline(&Timeline::new(course, trace), trace)
    }

    /// As [`of`](Self::of), for a caller that has the trace's timeline already.
    pub fn of_timeline(run: &Timeline, trace: &Trace) -> Self {
        let mut reasons = faults::find(run, trace);
        let limits = run.course.limits();
        let metrics = Metrics::from_fn(limits, |metric| limit::assess(run, metric, &mut reasons));
        physics::check(run, trace, &mut reasons);
        // After a breakdown, whatever it then failed to do is only a consequence.
        reasons.sort_by(|a, b| a.time.total_cmp(&b.time));
        if let Some(breakdown) = reasons.iter().position(|reason| reason.fault == Fault::Breakdown) {
            reasons = vec![reasons.swap_remove(breakdown)];
        }
        let grade_of = |reason: &Reason| if reason.severity.is_some() { Grade::Rough } else { Grade::Broken };
        let grade = reasons.iter().map(grade_of).max().unwrap_or(Grade::Clean);
        let worst =
            limits.iter().filter_map(|each| limit::severity(each, &run.course, metrics[each.metric]?));
        let worst = worst.chain(reasons.iter().filter_map(|reason| reason.severity)).fold(0.0, f64::max);
        Self {
            outcome: if grade == Grade::Clean { Outcome::Pass } else { Outcome::Fail },
            grade: Some(grade),
            severity: (grade != Grade::Broken).then_some(worst),
            reasons,
            metrics,
        }
    }

    /// Runs a contestant through a course and judges it.
    pub fn run<C: Attempt>(contestant: &C, course: &Course, engine: C::Engine) -> Self {
        Self::unsupported(contestant, course, engine)
            .unwrap_or_else(|| Self::of(course, &contestant.attempt(course, engine)))
    }

    /// The verdict on a contestant that cannot attempt a course, or `None` if it can.
    pub fn unsupported<C: Attempt>(contestant: &C, course: &Course, engine: C::Engine) -> Option<Self> {
        let reasons = vec![Reason::new(Fault::Unsupported, 0.0, contestant.why_unsupported(course, engine)?)];
        let metrics = Metrics::from_fn(&[], |_| None);
        Some(Self { outcome: Outcome::Unsupported, grade: None, severity: None, reasons, metrics })
    }

    /// The reason behind its grade: the first that it did not do the task, or else the most severe.
    pub fn chief_reason(&self) -> Option<&Reason> {
        let weight = |reason: &Reason| reason.severity.unwrap_or(f64::INFINITY);
        self.reasons.iter().min_by(|a, b| weight(b).total_cmp(&weight(a)))
    }

    /// The time of the first thing that went wrong, s.
    pub fn failed_at(&self) -> Option<f64> {
        self.reasons.first().filter(|_| self.outcome == Outcome::Fail).map(|reason| reason.time)
    }
}
