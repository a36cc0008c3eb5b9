//! Jitter and lurches on the ground.

use gravlab_core::glam::DVec3;

use super::Emit;
use crate::judge::run::Stride;
use crate::judge::{Moment, Run};

pub(in crate::judge) fn shake(run: &Run, emit: Emit) {
    jitter(run, emit, |moment| moment.planet_place.to_local(moment.row.place.position));
}

pub(in crate::judge) fn tilt_shake(run: &Run, emit: Emit) {
    let up = |moment: &Moment| moment.planet_place.rotation.inverse() * moment.row.place.up();
    jitter(run, &mut |time, radians| emit(time, radians.to_degrees()), up);
}

/// The running root mean square of what is left of `signal` once its smooth part is taken away.
///
/// A fourth difference is blind to any cubic, and so very nearly to the curve of a planet. It is
/// scaled so that a signal which flips between +a and -a on every row reads a.
fn jitter(run: &Run, emit: Emit, signal: impl Fn(&Moment) -> DVec3) {
    const ROWS: usize = 5;
    let mut recent = [(0.0, DVec3::ZERO); ROWS];
    let (mut steady_rows, mut squares, mut count) = (0, 0.0, 0.0);
    for stride in run.strides() {
        recent.rotate_left(1);
        recent[ROWS - 1] = (stride.time(), signal(stride.to));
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
        squares += (sum / weights).length_squared();
        count += 1.0;
        emit(stride.time(), (squares / count).sqrt());
    }
}

/// On one planet's ground, with no sudden change in what is asked, which is rightly a corner.
fn is_steady(stride: Stride) -> bool {
    stride.is_grounded()
        && stride.from.planet == stride.to.planet
        && !stride.walk_changes()
        && !stride.is_press()
}

pub(in crate::judge) fn step_ratio(run: &Run, emit: Emit) {
    let speed = f64::from(run.course.character().speed);
    for stride in run.strides().filter(|stride| stride.is_grounded() && !stride.input().jump) {
        emit(stride.time(), stride.velocity().length() / speed);
    }
}
