//! Whether it stands upright, and how it gets there.

use gravlab_core::glam::DVec3;

use super::readings::{Emit, arrivals, rate_of_turn, running_total, settled};
use crate::timeline::Timeline;

pub(crate) fn up_error(run: &Timeline, emit: Emit) {
    let Some(first) = run.moments.first() else { return };
    if first.ground.is_some() {
        emit(first.row.time, first.tilt());
    }
    settled(run).for_each(|stride| emit(stride.time(), stride.to.tilt()));
}

pub(crate) fn on_landing(run: &Timeline, emit: Emit) {
    let mut has_flown = false;
    for stride in run.strides() {
        // A body that only swings clear of the ground as it turns has not flown.
        has_flown = stride.from.ground.is_none() && (has_flown || stride.from.is_aloft);
        if has_flown && stride.is_landing() {
            emit(stride.time(), stride.to.tilt());
        }
    }
}

pub(crate) fn turn_rate(run: &Timeline, emit: Emit) {
    rate_of_turn(run, emit, |stride| stride.change.swing);
}

pub(crate) fn righting_time(run: &Timeline, emit: Emit) {
    /// Degrees.
    const UPRIGHT: f64 = 5.0;
    let (mut arrives, mut neared) = (arrivals(run), 1);
    for stride in run.strides() {
        if stride.from.planet != stride.to.planet {
            neared = stride.index;
        }
        if arrives(stride) {
            let since = run.moments[neared].row.time;
            for moment in run.moments[neared..].iter().take_while(|moment| moment.planet == stride.to.planet)
            {
                emit(moment.row.time, moment.row.time - since);
                if moment.tilt() <= UPRIGHT {
                    break;
                }
            }
        }
    }
}

pub(crate) fn total(run: &Timeline, emit: Emit) {
    running_total(run, emit, |stride| stride.change.swing.length());
}

pub(crate) fn reversals(run: &Timeline, emit: Emit) {
    /// Turning back by less than this is not seen, degrees.
    const SEEN: f64 = 1.0;
    // The way that it was last seen to turn, and its turn since.
    let (mut direction, mut since) = (DVec3::ZERO, DVec3::ZERO);
    running_total(run, emit, |stride| {
        since += stride.change.swing;
        // Going on the same way moves the point that a reversal is measured from.
        since -= direction * since.dot(direction).max(0.0);
        if since.length() < SEEN {
            return 0.0;
        }
        let reversed = since.normalize().dot(direction) < -0.5;
        direction = std::mem::take(&mut since).normalize();
        reversed.into()
    });
}
