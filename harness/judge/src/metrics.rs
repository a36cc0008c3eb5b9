//! The value of every metric.

use std::ops::Index;

use gravlab_course::{Limit, Metric};
use serde::{Serialize, Serializer};

/// The value of every metric. Index it by [`Metric`]; `None` is one that does not apply.
#[derive(Clone, Debug, PartialEq)]
pub struct Metrics {
    values: Vec<Option<f64>>,
    /// Those that break a limit by so little that rounding would hide it.
    near_misses: Vec<Metric>,
}

/// To a millionth, beyond which is noise.
fn round(value: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (value * 1e6).round() / 1e6 + 0.0
}

impl Metrics {
    pub(crate) fn from_fn(limits: &[Limit], measure: impl FnMut(Metric) -> Option<f64>) -> Self {
        let values: Vec<_> = Metric::ALL.iter().copied().map(measure).collect();
        let is_near_miss = |limit: &&Limit| {
            values[limit.metric as usize]
                .is_some_and(|value| limit.allows(value) != limit.allows(round(value)))
        };
        Self { near_misses: limits.iter().filter(is_near_miss).map(|limit| limit.metric).collect(), values }
    }

    /// Each metric with its value as results print it: rounded, but never across a limit.
    pub fn rounded(&self) -> impl Iterator<Item = (Metric, Option<f64>)> {
        let shown = |metric, value| if self.near_misses.contains(&metric) { value } else { round(value) };
        Metric::ALL.iter().map(move |&metric| (metric, self[metric].map(|value| shown(metric, value))))
    }
}

impl Index<Metric> for Metrics {
    type Output = Option<f64>;

    fn index(&self, metric: Metric) -> &Option<f64> {
        &self.values[metric as usize]
    }
}

impl Serialize for Metrics {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.rounded().map(|(metric, value)| (metric.key(), value)))
    }
}
