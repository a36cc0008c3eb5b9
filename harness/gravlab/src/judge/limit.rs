//! Reducing a metric's readings to one value, and holding that to a course's limits.

use super::metric::Reduce;
use super::{Fault, Metric, Reason, Run, at};
use crate::output::figure;

/// Which side of a [`Limit`] is allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The metric must be at least the limit.
    Min,
    /// The metric must be at most the limit.
    Max,
}

impl Bound {
    pub(crate) fn words(self) -> &'static str {
        if self == Self::Min { "at least" } else { "at most" }
    }
}

/// What a course asks of a metric.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Limit {
    /// The metric.
    pub metric: Metric,
    /// Which side is allowed.
    pub bound: Bound,
    /// In the metric's unit.
    pub value: f64,
}

impl Limit {
    pub(crate) fn allows(&self, value: f64) -> bool {
        match self.bound {
            Bound::Min => value >= self.value,
            Bound::Max => value <= self.value,
        }
    }

    /// When a run that breaks this limit broke it.
    fn broken_at(&self, run: &Run, decided_at: f64) -> f64 {
        let (mut first, mut since) = (None, None);
        self.metric.read(run, &mut |time, value| {
            since = if self.allows(value) { None } else { since.or(Some(time)) };
            first = first.or(since);
        });
        match (self.metric.reduce(), self.bound) {
            (Reduce::Greatest | Reduce::Total, Bound::Max) | (Reduce::Least, Bound::Min) => first,
            (Reduce::Mean, _) => since,
            _ => None,
        }
        .unwrap_or(decided_at)
    }

    fn reason(&self, run: &Run, reading: Option<(f64, f64)>) -> Option<Reason> {
        let (metric, fault) = (self.metric, Fault::Limit(self.metric));
        let Some((decided_at, value)) = reading else {
            let text = format!(
                "{} by the end, at {}, so `{}` has no value",
                metric.absent(),
                at(run.end_time()),
                metric.key()
            );
            return Some(Reason::new(fault, run.end_time(), text));
        };
        if self.allows(value) {
            return None;
        }
        let time = self.broken_at(run, decided_at);
        let side = self.bound.words();
        let verb = if self.bound == Bound::Max { "allowed" } else { "needed" };
        // A near miss must not read as "2 m, against at most 2 m".
        let shown = if figure(value) == figure(self.value) { format!("{value:.7}") } else { figure(value) };
        let text = format!(
            "at {} it {}; {side} {} is {verb}",
            at(time),
            metric.phrase(&shown),
            metric.with_unit(&figure(self.value))
        );
        Some(Reason::new(fault, time, text))
    }
}

/// Measures a metric, and adds a reason for each of its limits that is broken.
pub(super) fn assess(run: &Run, metric: Metric, reasons: &mut Vec<Reason>) -> Option<f64> {
    let (reduce, mut reading) = (metric.reduce(), None);
    metric.read(run, &mut |time, value| {
        let replaces = |&(_, kept): &(f64, f64)| match reduce {
            Reduce::Greatest => value > kept,
            Reduce::Least => value < kept,
            Reduce::Total | Reduce::Mean => true,
        };
        if value.is_finite() && reading.as_ref().is_none_or(replaces) {
            reading = Some((time, value));
        }
    });
    let limits = run.course.limits().iter().filter(|limit| limit.metric == metric);
    reasons.extend(limits.filter_map(|limit| limit.reason(run, reading)));
    reasons.dedup();
    reading.map(|(_, value)| value)
}
