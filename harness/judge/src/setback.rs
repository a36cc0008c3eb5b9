//! When a run that ends badly began to go wrong.

use gravlab_core::glam::DVec2;

use crate::reason::at;
use crate::timeline::{Stride, Timeline};

/// The first thing that kept a character from getting on.
pub(crate) struct Setback {
    /// When it began, s.
    pub(crate) time: f64,
    /// What it was, with the time.
    pub(crate) words: String,
}

/// The first fall or long stop that began at `since` or later.
pub(crate) fn first(run: &Timeline, since: f64) -> Option<Setback> {
    /// A shorter fall or stop is a stumble, s.
    const LASTING: f64 = 0.4;
    /// A jump may leave the ground this long after its press, s.
    const TAKING_OFF: f64 = 0.25;
    /// Slower than this share of what is asked is not getting anywhere.
    const STALLED: f64 = 0.1;

    let lasting = |&(began, seconds): &(f64, f64)| began >= since && seconds >= LASTING;
    let is_asked_for = |began: f64| {
        let sends_it_up = |stride: &Stride| stride.is_press() || stride.event().is_some();
        let starts_in_the_air =
            run.moments.first().is_some_and(|first| first.row.time == began && first.ground.is_none());
        starts_in_the_air
            || run.strides().filter(sends_it_up).any(|stride| (stride.time() - began).abs() <= TAKING_OFF)
    };
    let fall = flights(run).into_iter().filter(lasting).find(|&(began, _)| !is_asked_for(began));
    let speed = f64::from(run.course.character().speed);
    let stops = stretches(run, |stride| {
        let walk = stride.input().walk;
        walk != DVec2::ZERO && stride.velocity().length() < STALLED * speed * walk.length()
    });
    let found = [(fall, "left the ground"), (stops.into_iter().find(lasting), "came to a stop")];
    let found = found.into_iter().filter_map(|(stretch, what)| Some((stretch?.0, what)));
    found
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(time, what)| Setback { time, words: format!("{what} at {}", at(time)) })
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
    let (mut found, mut held) = (Vec::new(), false);
    for stride in run.strides() {
        let before = std::mem::replace(&mut held, holds(stride));
        if held && !before {
            found.push((stride.from.row.time, 0.0));
        }
        if let Some((_, seconds)) = found.last_mut().filter(|_| held) {
            *seconds += stride.seconds();
        }
    }
    found
}
