//! Reducing a metric's readings to one value, and holding that to a course's limits.

use gravlab_course::{Bound, Limit, Metric, figures_apart};

use crate::definition::{Definition, Reduce};
use crate::ending::LastFlight;
use crate::reason::{Fault, Reason, at};
use crate::timeline::Timeline;
use crate::{grade, setback};

/// When the trouble began in a run that breaks a limit.
fn broken_at(limit: &Limit, run: &Timeline, decided_at: f64) -> f64 {
    let definition = Definition::of(limit.metric);
    let (mut first, mut since) = (None, None);
    (definition.read)(run, &mut |time, value| {
        since = if limit.allows(value) { None } else { since.or(Some(time)) };
        first = first.or(since);
    });
    match (definition.reduce, limit.bound) {
        (Reduce::Greatest | Reduce::Total, Bound::Max) | (Reduce::Least, Bound::Min) => first,
        (_, Bound::Min) if limit.metric == Metric::GroundShare => setback::loss_of_ground(run),
        (Reduce::Mean, _) => since,
        (_, Bound::Min)
            if matches!(limit.metric, Metric::Distance | Metric::Displacement | Metric::Climb) =>
        {
            setback::first(run, 0.0).map(|setback| setback.time)
        }
        _ => None,
    }
    .unwrap_or(decided_at)
}

fn reason(limit: &Limit, run: &Timeline, reading: Option<(f64, f64)>) -> Option<Reason> {
    let (metric, fault) = (limit.metric, Fault::Limit(limit.metric));
    if !limit.is_broken_by(reading.map(|(_, value)| value)) {
        return None;
    }
    let Some((decided_at, value)) = reading else {
        use Metric::{JumpHeight, LandingSpeed, LandingTilt, LowestJump, RightingTime, TapRatio};
        let flight = LastFlight::of(run);
        let needs_a_landing =
            matches!(metric, JumpHeight | LowestJump | LandingSpeed | LandingTilt | RightingTime | TapRatio);
        let text = if needs_a_landing && flight.is_cut_short() {
            format!("{}, so `{}` has no value{}", flight.unfinished().1, metric.key(), flight.mend())
        } else {
            let absent = Definition::of(metric).absent;
            format!("{absent} by the end, at {}, so `{}` has no value", at(run.end_time()), metric.key())
        };
        return Some(Reason::new(fault, run.end_time(), text));
    };
    let time = broken_at(limit, run, decided_at);
    let side = limit.bound.words();
    let verb = if limit.bound == Bound::Max { "allowed" } else { "needed" };
    let [shown, allowed] = limit.shown_with(value);
    let phrase = Definition::of(metric).phrase(&shown);
    let text = format!("at {} it {phrase}; {side} {} is {verb}", at(time), metric.with_unit(&allowed));
    let Some(severity) = grade::ratio(limit, value).filter(|_| !grade::sets_the_task(limit, &run.course))
    else {
        return Some(Reason::new(fault, time, text));
    };
    let (reason, [times, _]) =
        (Reason::new(fault, time, text.clone()).rough(severity), figures_apart(severity, 1.0));
    let excess = match limit.bound {
        Bound::Min if metric == Metric::GroundShare && limit.value < 1.0 => {
            format!("it was off it {times} times as long as is allowed")
        }
        Bound::Min if metric != Metric::GroundShare => format!("the limit is {times} times that"),
        Bound::Max if limit.value > 0.0 => return Some(reason),
        _ => format!("that counts as {times} times the limit"),
    };
    Some(Reason { text: format!("{text}, so {excess}"), ..reason })
}

/// Measures a metric, and adds a reason for each of its limits that is broken.
pub(crate) fn assess(run: &Timeline, metric: Metric, reasons: &mut Vec<Reason>) -> Option<f64> {
    let (&Definition { reduce, read, .. }, mut reading) = (Definition::of(metric), None);
    read(run, &mut |time, value| {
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
    reasons.extend(limits.filter_map(|limit| reason(limit, run, reading)));
    reasons.dedup();
    reading.map(|(_, value)| value)
}
