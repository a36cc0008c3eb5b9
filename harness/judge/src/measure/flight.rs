//! Jumps, flights and landings.

use gravlab_core::glam::DVec3;
use gravlab_course::{EventKind, angle_between};

use super::readings::{Emit, arrivals, running_total, stretch};
use crate::timeline::{Stride, Timeline};

/// How long after a press its jump may begin, s.
pub(crate) const LATEST_TAKE_OFF: f64 = 0.25;

pub(crate) fn air_time(run: &Timeline, emit: Emit) {
    stretch(run, emit, |stride| stride.to.ground.is_none());
}

pub(crate) fn planet_changes(run: &Timeline, emit: Emit) {
    let mut arrives = arrivals(run);
    running_total(run, emit, |stride| arrives(stride).into());
}

/// A flight or the rest of one, as seen from its landing.
#[derive(Clone, Copy)]
struct Arc {
    peak_time: f64,
    peak: f64,
    lands_on: Option<usize>,
}

/// The press, the time of the peak and the height of each jump that lands on its own planet.
pub(super) fn jumps_that_land<'a>(run: &'a Timeline) -> Vec<(Stride<'a>, f64, f64)> {
    let mut found = Vec::new();
    // The next flight to end, and when it is next in the air. Going backward finds both in one pass.
    let (mut arc, mut airborne_at) = (None, f64::INFINITY);
    for stride in run.strides().rev() {
        let (time, clearance) = (stride.time(), stride.to.clearance);
        if stride.to.ground.is_none() {
            airborne_at = time;
            arc = arc.map(|arc: Arc| {
                if clearance > arc.peak { Arc { peak_time: time, peak: clearance, ..arc } } else { arc }
            });
        } else if stride.is_landing() && !stride.is_press() {
            arc = Some(Arc { peak_time: time, peak: clearance, lands_on: run.ground_planet(stride.to) });
        }
        if stride.is_press() {
            if airborne_at - time > LATEST_TAKE_OFF {
                let soon =
                    run.strides_from(stride.index).take_while(|later| later.time() - time <= LATEST_TAKE_OFF);
                let peak = soon.map(|later| later.to.clearance).fold(stride.from.clearance, f64::max);
                found.push((stride, time, peak - stride.from.clearance));
            } else if let Some(arc) =
                arc.filter(|arc| arc.lands_on == run.ground_planet(stride.from).or(Some(stride.from.planet)))
            {
                found.push((stride, arc.peak_time, (arc.peak - stride.from.clearance).max(0.0)));
            }
            if stride.is_landing() {
                arc = Some(Arc { peak_time: time, peak: clearance, lands_on: run.ground_planet(stride.to) });
            }
        }
    }
    found.reverse();
    found
}

pub(crate) fn jump_height(run: &Timeline, emit: Emit) {
    jumps_that_land(run).into_iter().for_each(|(_, time, height)| emit(time, height));
}

pub(crate) fn lowest_jump(run: &Timeline, emit: Emit) {
    let from_the_ground = jumps_that_land(run).into_iter().filter(|(press, ..)| press.from.ground.is_some());
    from_the_ground.for_each(|(_, time, height)| emit(time, height));
}

/// Tells which strides throw it upward as a jump does. Give it each in turn.
pub(super) fn throws() -> impl FnMut(Stride) -> bool {
    /// A jump gains at least this much upward speed in one stride, m/s.
    const KICK: f64 = 0.25;
    /// And leaves it rising at least this fast, which a bump does not, m/s.
    const RISING: f64 = 1.0;
    let mut last_rise = 0.0;
    move |stride| {
        let rise = stride.rise();
        rise - std::mem::replace(&mut last_rise, rise) > KICK && rise > RISING
    }
}

pub(crate) fn jumps(run: &Timeline, emit: Emit) {
    let (mut pressed_at, mut throws) = (f64::NEG_INFINITY, throws());
    running_total(run, emit, |stride| {
        if stride.is_press() {
            pressed_at = stride.time();
        }
        let thrown = throws(stride) && stride.time() - pressed_at <= LATEST_TAKE_OFF;
        if thrown {
            pressed_at = f64::NEG_INFINITY;
        }
        thrown.into()
    });
}

pub(crate) fn landing_speed(run: &Timeline, emit: Emit) {
    let mut last_fall = 0.0;
    for stride in run.strides() {
        let fall = -stride.velocity().dot(stride.to.up);
        // The ground cuts the last stride short, so the one before may be the faster.
        if stride.is_landing() {
            emit(stride.time(), fall.max(last_fall).max(0.0));
        }
        last_fall = fall;
    }
}

pub(crate) fn retarget_time(run: &Timeline, emit: Emit) {
    /// Gaining speed within this angle of the intended down is falling the right way, degrees.
    const TOWARD: f64 = 30.0;
    /// Less acceleration than this has no direction to speak of, m/s².
    const FAINTEST: f64 = 0.1;
    let (mut since, mut last_velocity) = (None, DVec3::ZERO);
    for stride in run.strides() {
        match stride.event() {
            Some(EventKind::Teleport(_)) => {
                (since, last_velocity) = (Some(stride.from.row.time), DVec3::ZERO)
            }
            Some(EventKind::Removal) => since = Some(stride.from.row.time),
            Some(EventKind::Launch(_)) | None => {}
        }
        let gain =
            (stride.velocity() - std::mem::replace(&mut last_velocity, stride.velocity())) / stride.seconds();
        if let Some(began) = since {
            let found = stride.to.ground.is_some()
                || (gain.length() > FAINTEST && angle_between(gain, -stride.to.up) < TOWARD);
            emit(stride.time(), if found { stride.from.row.time } else { stride.time() } - began);
            since = since.filter(|_| !found);
        }
    }
}
