//! How badly a run went: whether it did the task, and how far past a limit on quality it was.

use std::fmt;

use gravlab_course::{Bound, Course, Limit, Metric};
use serde::{Deserialize, Serialize};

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

/// Whether a limit says what the task is, and not how well it must be done.
pub(crate) fn sets_the_task(limit: &Limit, course: &Course) -> bool {
    let asks_for_travel =
        || course.limits().iter().any(|other| other.metric == limit.metric && other.bound == Bound::Min);
    match limit.metric {
        Metric::Climb | Metric::Jumps | Metric::PlanetChanges => true,
        Metric::PropTravel | Metric::PropTilt => limit.bound == Bound::Min,
        // With no least distance the task is to stay put, and the most is a limit on drift.
        Metric::Distance | Metric::Displacement => asks_for_travel(),
        _ => false,
    }
}

/// A value over its limit, or a least limit over its value, so that above 1 breaks it.
///
/// `None` if it did none of what was asked, such as a jump of no height.
pub(crate) fn ratio(limit: &Limit, value: f64) -> Option<f64> {
    let (over, under, bound) = match limit.bound {
        // What a player sees is the time off the ground.
        Bound::Min if limit.metric == Metric::GroundShare => (1.0 - value, 1.0 - limit.value, Bound::Max),
        Bound::Min => (limit.value, value, Bound::Min),
        Bound::Max => (value, limit.value, Bound::Max),
    };
    match (under > 0.0, limit.allows(value), bound) {
        (true, ..) => Some((over / under).max(0.0)),
        (false, true, _) => Some(0.0),
        // Nothing is a multiple of zero, so each unit past such a limit counts as one more.
        (false, false, Bound::Max) => Some(1.0 + over - under),
        (false, false, Bound::Min) => None,
    }
}
