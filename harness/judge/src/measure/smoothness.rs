//! Jitter and lurches on the ground.

use std::collections::VecDeque;

use gravlab_core::glam::DVec3;

use super::readings::Emit;
use crate::timeline::{Stride, Timeline};

pub(crate) fn shake(run: &Timeline, emit: Emit) {
    let centre = |Stride { to, .. }: Stride| to.planet_place.to_local(to.row.place.position);
    jitter(run, &mut root_mean_square(emit), centre);
}

pub(crate) fn tilt_shake(run: &Timeline, emit: Emit) {
    let up = |Stride { to, .. }: Stride| to.planet_place.rotation.inverse() * to.row.place.up();
    jitter(run, &mut root_mean_square(&mut |time, radians| emit(time, radians.to_degrees())), up);
}

pub(crate) fn shake_peak(run: &Timeline, emit: Emit) {
    let crown = DVec3::Y * f64::from(run.course.character().capsule.half_height());
    let crown = |Stride { to, .. }: Stride| to.planet_place.to_local(to.row.place.to_world(crown));
    jitter(run, &mut lately(run, emit), crown);
}

/// Turns squares into the root of their mean over the last quarter second.
pub(super) fn lately(run: &Timeline, emit: Emit) -> impl FnMut(f64, f64) {
    /// Long enough that one jolt is not a shake, s.
    const WINDOW: f64 = 0.25;
    let (mut recent, mut squares) = (VecDeque::<(f64, f64)>::new(), 0.0);
    let fewest = (WINDOW * run.moments.len() as f64 / run.end_time()).floor();
    move |time, square| {
        recent.push_back((time, square));
        squares += square;
        while let Some((_, old)) = recent.pop_front_if(|&mut (then, _)| then <= time - WINDOW) {
            squares -= old;
        }
        emit(time, (squares / fewest.max(recent.len() as f64)).max(0.0).sqrt());
    }
}

/// Turns squares into the root of their mean so far.
fn root_mean_square(emit: Emit) -> impl FnMut(f64, f64) {
    let (mut squares, mut count) = (0.0, 0.0);
    move |time, square| {
        (squares, count) = (squares + square, count + 1.0);
        emit(time, (squares / count).sqrt());
    }
}

/// Emits the square of what is left of `signal` once its smooth part is taken away.
///
/// A fourth difference is blind to any cubic, and so very nearly to the curve of a planet. It is
/// scaled so that a signal which flips between +a and -a on every row reads a.
pub(super) fn jitter(run: &Timeline, emit: Emit, signal: impl Fn(Stride) -> DVec3) {
    const ROWS: usize = 5;
    let mut recent = [(0.0, DVec3::ZERO); ROWS];
    let mut steady_rows = 0;
    for stride in run.strides() {
        recent.rotate_left(1);
        recent[ROWS - 1] = (stride.time(), signal(stride));
        steady_rows = if is_steady(stride) { steady_rows + 1 } else { 0 };
        if steady_rows < ROWS {
            continue;
        }
        // Divided differences, so that the rows need not be evenly spaced.
        let (mut sum, mut weights) = (DVec3::ZERO, 0.0);
        for (index, &(time, value)) in recent.iter().enumerate() {
            let others = recent.iter().enumerate().filter(|&(other, _)| other != index);
            let weight = others.map(|(_, &(other_time, _))| time - other_time).product::<f64>().recip();
            sum += (value - recent[0].1) * weight;
            weights += weight.abs();
        }
        emit(stride.time(), (sum / weights).length_squared());
    }
}

/// On one planet's ground, with no sudden change in what is asked, which is rightly a corner.
fn is_steady(stride: Stride) -> bool {
    stride.is_grounded()
        && stride.from.planet == stride.to.planet
        && !stride.walk_changes()
        && !stride.is_press()
}

pub(crate) fn step_ratio(run: &Timeline, emit: Emit) {
    let speed = f64::from(run.course.character().speed);
    for stride in run.strides().filter(|stride| stride.is_grounded() && !stride.input().jump) {
        emit(stride.time(), stride.velocity().length() / speed);
    }
}
