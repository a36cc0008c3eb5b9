//! When a run that ends badly began to go wrong, and words for that which include the time.

use gravlab_core::glam::DVec2;
use gravlab_course::{EventKind, figure};

use crate::measure::flight::LATEST_TAKE_OFF;
use crate::reason::at;
use crate::timeline::{Stride, Timeline};

/// The first fall or long stop that began at `since` or later.
pub(crate) fn first(run: &Timeline, since: f64) -> Option<(f64, String)> {
    /// A shorter fall or stop is a stumble, s.
    const LASTING: f64 = 0.4;
    /// Slower than this share of what is asked is not getting anywhere.
    const STALLED: f64 = 0.1;

    let lasting = |(began, seconds): (f64, f64)| (began >= since && seconds >= LASTING).then_some(began);
    let is_asked_for = |began: f64| {
        let mut sent_up = run.strides().filter(|stride| stride.is_press() || stride.event().is_some());
        run.moments.first().is_some_and(|first| first.row.time == began && first.ground.is_none())
            || sent_up.any(|stride| (stride.time() - began).abs() <= LATEST_TAKE_OFF)
    };
    let fall = flights(run).into_iter().filter_map(lasting).find(|&began| !is_asked_for(began));
    let speed = f64::from(run.course.character().speed);
    let stops = stretches(run, |stride| {
        let walk = stride.input().walk;
        walk != DVec2::ZERO && stride.velocity().length() < STALLED * speed * walk.length()
    });
    let found =
        [fall.zip(Some("left the ground")), stops.into_iter().find_map(lasting).zip(Some("came to a stop"))];
    let (time, what) = found.into_iter().flatten().min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some((time, format!("{what} at {}", at(time))))
}

/// The start of the first flight that is not much shorter than the longest, s.
pub(crate) fn loss_of_ground(run: &Timeline) -> Option<f64> {
    let flights = flights(run);
    let longest = flights.iter().map(|&(_, seconds)| seconds).fold(0.0, f64::max);
    flights.into_iter().find(|&(_, seconds)| seconds >= longest / 4.0).map(|(began, _)| began)
}

fn flights(run: &Timeline) -> Vec<(f64, f64)> {
    stretches(run, |stride| stride.to.ground.is_none())
}

/// The start and length of each stretch in which a condition holds, s.
fn stretches(run: &Timeline, holds: impl Fn(Stride) -> bool) -> Vec<(f64, f64)> {
    let strides: Vec<_> = run.strides().collect();
    let held = strides.split(|&stride| !holds(stride));
    held.filter_map(|each| Some((each.first()?.from.row.time, each.iter().map(Stride::seconds).sum())))
        .collect()
}

/// When it was last on the ground, s.
fn last_stood(run: &Timeline) -> Option<f64> {
    run.moments.iter().rfind(|moment| moment.ground.is_some()).map(|moment| moment.row.time)
}

/// The start of the flight that a run ends in.
pub(crate) fn last_flight(run: &Timeline) -> (f64, String) {
    match last_stood(run) {
        Some(left) => (left, format!("left the ground at {}", at(left))),
        None => (run.end_time(), format!("had not touched the ground by {}", at(run.end_time()))),
    }
}

/// Blames an `outcome` on the course's length, if a jump that was asked for could rightly still be in the air.
pub(crate) fn cut_short(run: &Timeline, outcome: &str) -> Option<String> {
    /// It may come down on lower ground, or on another planet.
    const ALLOWANCE: f64 = 1.5;
    let (course, last) = (&run.course, run.moments.last().filter(|last| last.ground.is_none())?);
    let is_launch = |stride: &Stride| matches!(stride.event(), Some(EventKind::Launch(_)));
    let sent_up =
        run.strides().rfind(|each| each.is_press() || each.input().thrust > 0.0 || is_launch(each))?.time();
    let is_this_flight = sent_up >= last_stood(run).unwrap_or(0.0) - LATEST_TAKE_OFF;
    let flight = 2.0 * (2.0 * f64::from(course.character().jump_height) / course.weakest_gravity()).sqrt();
    (is_this_flight && last.row.time - sent_up <= ALLOWANCE * flight).then(|| {
        let ending =
            format!("was in mid-jump at the end, at {}, {} m up", at(last.row.time), figure(last.clearance));
        format!("{ending}, so {outcome}; a longer `duration` would let it land")
    })
}
