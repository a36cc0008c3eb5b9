//! Reducing a metric's readings to one value, and holding that to a course's limits.

use gravlab_course::{Bound, Course, Limit, Metric, figures_apart};

use crate::definition::{Definition, Reduce};
use crate::reason::{Fault, Reason, at};
use crate::setback;
use crate::timeline::Timeline;

/// Measures a metric, and adds a reason for each of its limits that is broken.
pub(crate) fn assess(run: &Timeline, metric: Metric, reasons: &mut Vec<Reason>) -> Option<f64> {
    let (readings, reduce) = (run.series(metric), Definition::of(metric).reduce);
    let finite = readings.iter().copied().filter(|(_, value)| value.is_finite());
    let decisive = finite.reduce(|kept, next| match reduce {
        Reduce::Greatest if next.1 <= kept.1 => kept,
        Reduce::Least if next.1 >= kept.1 => kept,
        _ => next,
    });
    let value = decisive.map(|(_, value)| value);
    let limits = run.course.limits().iter();
    for limit in limits.filter(|limit| limit.metric == metric && limit.is_broken_by(value)) {
        reasons.push(match decisive {
            Some((time, value)) => {
                breach(run, limit, broken_at(run, limit, &readings).unwrap_or(time), value)
            }
            None => Reason::new(Fault::Limit(metric), run.end_time(), why_no_value(run, metric)),
        });
    }
    reasons.dedup();
    value
}

/// When the trouble began in a run that breaks a limit, if that can be told.
fn broken_at(run: &Timeline, limit: &Limit, readings: &[(f64, f64)]) -> Option<f64> {
    let breaks = |&&(_, value): &&(f64, f64)| !limit.allows(value);
    let is_progress = matches!(limit.metric, Metric::Distance | Metric::Displacement | Metric::Climb);
    match (Definition::of(limit.metric).reduce, limit.bound) {
        (Reduce::Greatest | Reduce::Total, Bound::Max) | (Reduce::Least, Bound::Min) => {
            Some(readings.iter().find(breaks)?.0)
        }
        (_, Bound::Min) if limit.metric == Metric::GroundShare => setback::loss_of_ground(run),
        (Reduce::Mean, _) => Some(readings.iter().rev().take_while(breaks).last()?.0),
        (_, Bound::Min) if is_progress => setback::first(run, 0.0).map(|(time, _)| time),
        _ => None,
    }
}

fn why_no_value(run: &Timeline, metric: Metric) -> String {
    use Metric::{JumpHeight, LandingSpeed, LandingTilt, LowestJump, RightingTime, TapRatio};
    let needs_a_landing =
        matches!(metric, JumpHeight | LowestJump | LandingSpeed | LandingTilt | RightingTime | TapRatio);
    let (absent, outcome) = (Definition::of(metric).absent, format!("`{}` has no value", metric.key()));
    let cut_short = setback::cut_short(run, &outcome).filter(|_| needs_a_landing);
    cut_short.unwrap_or_else(|| format!("{absent} by the end, at {}, so {outcome}", at(run.end_time())))
}

fn breach(run: &Timeline, limit: &Limit, time: f64, value: f64) -> Reason {
    let (metric, [shown, allowed]) = (limit.metric, limit.shown_with(value));
    let verb = if limit.bound == Bound::Max { "allowed" } else { "needed" };
    let (phrase, side) = (Definition::of(metric).phrase(&shown), limit.bound.words());
    let what = format!("{phrase}; {side} {} is {verb}", metric.with_unit(&allowed));
    let reason = Reason::at(Fault::Limit(metric), time, what);
    let Some(severity) = severity(limit, &run.course, value) else { return reason };
    let [times, _] = figures_apart(severity, 1.0);
    let excess = match limit.bound {
        Bound::Min if metric == Metric::GroundShare && limit.value < 1.0 => {
            format!("it was off it {times} times as long as is allowed")
        }
        Bound::Min if metric != Metric::GroundShare => format!("the limit is {times} times that"),
        Bound::Max if limit.value > 0.0 => return reason.rough(severity),
        _ => format!("that counts as {times} times the limit"),
    };
    Reason { text: format!("{}, so {excess}", reason.text), severity: Some(severity), ..reason }
}

/// Whether a limit says what the task is, and not how well it must be done.
fn sets_the_task(limit: &Limit, course: &Course) -> bool {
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
/// `None` if the limit sets the task, or if it did none of what was asked, such as a jump of no height.
pub(crate) fn severity(limit: &Limit, course: &Course, value: f64) -> Option<f64> {
    let (over, under, bound) = match limit.bound {
        // What a player sees is the time off the ground.
        Bound::Min if limit.metric == Metric::GroundShare => (1.0 - value, 1.0 - limit.value, Bound::Max),
        Bound::Min => (limit.value, value, Bound::Min),
        Bound::Max => (value, limit.value, Bound::Max),
    };
    match (under > 0.0, limit.allows(value), bound) {
        _ if sets_the_task(limit, course) => None,
        (true, ..) => Some((over / under).max(0.0)),
        (false, true, _) => Some(0.0),
        // Nothing is a multiple of zero, so each unit past such a limit counts as one more.
        (false, false, Bound::Max) => Some(1.0 + over - under),
        (false, false, Bound::Min) => None,
    }
}
