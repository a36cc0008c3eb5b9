//! Each metric's readings over time. A metric that emits nothing does not apply.

pub(super) mod flight;
pub(super) mod ground;
pub(super) mod smoothness;
pub(super) mod tilt;
pub(super) mod travel;

use super::Run;
use super::run::Stride;

/// Takes a time and a reading.
pub(super) type Emit<'a> = &'a mut dyn FnMut(f64, f64);

/// The time allowed to settle after a landing or a jump in the intended up, s.
const SETTLING: f64 = 0.5;

/// The time allowed to get up to speed or to come to a stop, s.
const GETTING_GOING: f64 = 0.25;

/// Absorbs the rounding in sums of tick times, s.
const INSTANT: f64 = 1e-9;

/// Emits zero at the start, then the sum so far after each stride.
fn running_total(run: &Run, emit: Emit, mut amount: impl FnMut(Stride) -> f64) {
    let Some(first) = run.moments.first() else { return };
    emit(first.row.time, 0.0);
    let mut total = 0.0;
    for stride in run.strides() {
        total += amount(stride);
        emit(stride.time(), total);
    }
}

/// Emits the mean so far, weighted by time, of the strides that give a value.
fn running_mean(run: &Run, emit: Emit, mut value: impl FnMut(Stride) -> Option<f64>) {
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
fn stretch(run: &Run, emit: Emit, holds: impl Fn(Stride) -> bool) {
    let mut seconds = 0.0;
    for stride in run.strides() {
        seconds = if holds(stride) { seconds + stride.seconds() } else { 0.0 };
        emit(stride.time(), seconds);
    }
}

/// Tells which strides end on a planet other than the last one stood on.
fn arrivals<'a>(run: &'a Run) -> impl FnMut(Stride) -> bool + 'a {
    let mut last = run.moments.first().map(|first| run.ground_planet(first).unwrap_or(first.planet));
    move |stride| run.ground_planet(stride.to).is_some_and(|planet| last.replace(planet) != Some(planet))
}
