//! What the measurements share.

use std::collections::VecDeque;

use gravlab_core::glam::DVec3;

use crate::timeline::{Stride, Timeline};

/// Takes a time and a reading.
pub(crate) type Emit<'a> = &'a mut dyn FnMut(f64, f64);

/// The time allowed to settle after a landing or a jump in the intended up, s.
pub(super) const SETTLING: f64 = 0.5;

/// The time allowed to get up to speed or to come to a stop, s.
pub(super) const GETTING_GOING: f64 = 0.25;

/// Absorbs the rounding in sums of tick times, s.
pub(super) const INSTANT: f64 = 1e-9;

/// Emits zero at the start, then the sum so far after each stride.
pub(super) fn running_total(run: &Timeline, emit: Emit, mut amount: impl FnMut(Stride) -> f64) {
    let Some(first) = run.moments.first() else { return };
    emit(first.row.time, 0.0);
    let mut total = 0.0;
    for stride in run.strides() {
        total += amount(stride);
        emit(stride.time(), total);
    }
}

/// Emits the mean so far, weighted by time, of the strides that give a value.
pub(super) fn running_mean(run: &Timeline, emit: Emit, mut value: impl FnMut(Stride) -> Option<f64>) {
    let (mut sum, mut seconds) = (0.0, 0.0);
    for stride in run.strides() {
        if let Some(value) = value(stride) {
            sum += value * stride.seconds();
            seconds += stride.seconds();
            emit(stride.time(), sum / seconds);
        }
    }
}

/// Emits how long a condition has held without a break: zero where it does not.
pub(super) fn stretch(run: &Timeline, emit: Emit, holds: impl Fn(Stride) -> bool) {
    let mut seconds = 0.0;
    for stride in run.strides() {
        seconds = if holds(stride) { seconds + stride.seconds() } else { 0.0 };
        emit(stride.time(), seconds);
    }
}

/// Tells which strides end on a planet other than the last one stood on.
pub(super) fn arrivals<'a>(run: &'a Timeline) -> impl FnMut(Stride) -> bool + 'a {
    let mut last = run.moments.first().map(|first| run.ground_planet(first).unwrap_or(first.planet));
    move |stride| run.ground_planet(stride.to).is_some_and(|planet| last.replace(planet) != Some(planet))
}

/// The strides that end on the ground, but for those just after a new planet or a jump in the intended up.
pub(crate) fn settled(run: &Timeline) -> impl Iterator<Item = Stride<'_>> {
    let (mut arrives, mut excused_until) = (arrivals(run), f64::NEG_INFINITY);
    let mut has_stood = run.moments.first().is_some_and(|first| first.ground.is_some());
    run.strides().filter(move |&stride| {
        let first_landing = stride.to.ground.is_some() && !std::mem::replace(&mut has_stood, true);
        if arrives(stride) || first_landing || stride.up_jumps() {
            excused_until = stride.time() + SETTLING - INSTANT;
        }
        stride.to.ground.is_some() && stride.time() > excused_until
    })
}

/// Emits how fast something turns, in degrees/s. `turn` gives a stride's, as an axis times degrees.
pub(super) fn rate_of_turn(run: &Timeline, emit: Emit, turn: impl Fn(Stride) -> DVec3) {
    /// The eye does not tell apart the ticks within one frame, s.
    const FRAME: f64 = 1.0 / 60.0;
    let (mut recent, mut turned) = (VecDeque::new(), DVec3::ZERO);
    for stride in run.strides() {
        recent.push_back((stride.from.row.time, turned));
        turned += turn(stride);
        while recent.get(1).is_some_and(|&(began, _)| stride.time() - began >= FRAME - INSTANT) {
            recent.pop_front();
        }
        let (began, before) = recent[0];
        emit(stride.time(), turned.distance(before) / (stride.time() - began).max(FRAME));
    }
}
