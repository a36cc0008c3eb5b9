//! It falls when nothing holds it.

use std::collections::VecDeque;

use gravlab_course::figure;

use super::reach::Reach;
use crate::reason::{Fault, Reason};
use crate::timeline::{Stride, Timeline};

/// The ways of not falling.
#[derive(Clone, Copy, PartialEq)]
enum Float {
    /// It keeps its height.
    Hover,
    /// It sinks, but as a feather does.
    Drift,
}

pub(super) fn find(run: &Timeline, reach: &Reach) -> Option<Reason> {
    let found = [Float::Hover, Float::Drift].map(|float| longest(run, reach, float));
    let weight = |reason: &Reason| reason.severity.unwrap_or(f64::MAX);
    found.into_iter().flatten().max_by(|a, b| weight(a).total_cmp(&weight(b)))
}

fn longest(run: &Timeline, reach: &Reach, float: Float) -> Option<Reason> {
    /// Between planets, their pulls may cancel for this long, s.
    const BALANCED: f64 = 1.0;
    // Games let a character run on past a ledge for less than this, or ease into a fall, s.
    let allowed = if float == Float::Hover { 0.2 } else { 0.5 };
    // From here on, a game may cap the speed of a fall.
    let terminal = (2.0 * reach.gravity * reach.jump_height.max(reach.height)).sqrt();
    let terminal = terminal.min(0.9 * reach.height * f64::from(run.course.character().feel.fastest_fall));
    let (mut flight, mut began, mut worst) = (VecDeque::<Stride>::new(), None, None::<Reason>);
    for stride in reach.strides(run) {
        let is_borne = stride.from.is_held || stride.to.is_held || stride.to.is_weightless;
        if is_borne || stride.is_driven() || stride.rise() < -terminal {
            flight.clear();
            began = None;
            continue;
        }
        flight.push_back(stride);
        let window = if reach.is_contested(stride.to) { BALANCED } else { allowed };
        while flight.get(1).is_some_and(|next| stride.time() - next.time() >= window) {
            flight.pop_front();
        }
        let (first, seconds) = (flight[0], stride.time() - flight[0].time());
        if seconds < window || !float.shows(first, stride, reach.gravity * seconds) {
            began = None;
            continue;
        }
        let time = *began.get_or_insert(first.from.row.time);
        let (hung, gap) = (stride.time() - time, flight.iter().map(|each| each.to.gap).fold(0.0, f64::max));
        let what = format!("did not fall, though it was {} m clear of everything", figure(gap));
        // With a feather's fall, or between two planets, it only looks wrong.
        let is_fixed =
            (first.rise() - stride.rise()).abs() < reach.gravity * seconds / 100.0 || hung > BALANCED;
        if float == Float::Hover && is_fixed && gap > reach.radius && !reach.is_contested(stride.to) {
            return Some(Reason::at(Fault::Floated, time, what));
        }
        let what = format!("{what}, for {} s; at most {window} s is allowed", figure(hung));
        Reason::at(Fault::Floated, time, what).keep_if_worse(hung / window, &mut worst);
    }
    worst
}

impl Float {
    /// Whether it floats so between two strides, in which gravity would change its velocity by `expected`.
    fn shows(self, first: Stride, last: Stride, expected: f64) -> bool {
        /// The least share of gravity that is a fall, in any direction: a technique may have a down of its own.
        const FAINTEST: f64 = 0.2;
        /// To keep one height over a small planet takes some of it too. Only an orbit takes more than this.
        const ORBIT: f64 = 0.6;
        let in_the_world = |stride: Stride| {
            (stride.to.row.place.position - stride.from.row.place.position) / stride.seconds()
        };
        let share =
            first.velocity().distance(last.velocity()).max(in_the_world(first).distance(in_the_world(last)))
                / expected;
        let still = expected / 20.0;
        match self {
            Self::Hover => first.rise().abs().max(last.rise().abs()) < still && share < ORBIT,
            Self::Drift => first.rise() < still && share < FAINTEST,
        }
    }
}
