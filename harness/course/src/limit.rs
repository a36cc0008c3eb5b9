//! What a course asks of a metric.

use crate::metric::Metric;
use crate::text::{figure, figures_apart};

/// Which side of a [`Limit`] is allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The metric must be at least the limit.
    Min,
    /// The metric must be at most the limit.
    Max,
}

impl Bound {
    /// As a sentence puts it.
    pub fn words(self) -> &'static str {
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
    /// Whether it is one of the standard limits. A run in which its metric does not apply keeps to it.
    pub is_standard: bool,
}

impl Limit {
    /// Whether a value is on the allowed side.
    pub fn allows(&self, value: f64) -> bool {
        match self.bound {
            Bound::Min => value >= self.value,
            Bound::Max => value <= self.value,
        }
    }

    /// Whether a run breaks it, given what was measured.
    pub fn is_broken_by(&self, value: Option<f64>) -> bool {
        value.map_or(!self.is_standard, |value| !self.allows(value))
    }

    /// A value and this limit as text. A value that breaks the limit never reads the same as it.
    pub fn shown_with(&self, value: f64) -> [String; 2] {
        if self.allows(value) { [value, self.value].map(figure) } else { figures_apart(value, self.value) }
    }
}
