//! Jumps, flights and landings.

use gravlab_core::glam::DVec3;
use gravlab_course::{EventKind, GROUND_CLEARANCE, angle_between};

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

/// The press, the time of the peak and the height of each jump that lands on its own planet.
fn jumps_that_land(run: &Timeline) -> Vec<(Stride<'_>, f64, f64)> {
    let (mut found, mut next_landing, mut airborne_at) = (Vec::new(), None::<Stride>, f64::INFINITY);
    let mut last_grounds: Vec<_> = run.moments.iter().map(|moment| moment.ground).collect();
    for index in 1..last_grounds.len() {
        last_grounds[index] = last_grounds[index].or(last_grounds[index - 1]);
    }
    // Going backward finds the landing that follows each press in one pass.
    for stride in run.strides().rev() {
        if stride.to.ground.is_none() {
            airborne_at = stride.time();
        }
        if stride.is_press() {
            let home = run.ground_planet(stride.from).or(Some(stride.from.planet));
            let landing = next_landing.filter(|landing| run.ground_planet(landing.to) == home);
            let stays_down = airborne_at - stride.time() > LATEST_TAKE_OFF;
            let end = stays_down.then(|| stride.time() + LATEST_TAKE_OFF).or(landing.map(|each| each.time()));
            let peak = end.map(|end| peak(run, stride, last_grounds[stride.index - 1], end));
            found.extend(peak.map(|(time, height)| (stride, time, height)));
        }
        if stride.is_landing() {
            next_landing = Some(stride);
        }
    }
    found.reverse();
    found
}

/// When a jump is highest before `end`, and how far it then is above the `ground` that it last stood on.
fn peak(run: &Timeline, press: Stride, ground: Option<usize>, end: f64) -> (f64, f64) {
    /// Bounds the work for presses that are mashed through one long flight, s.
    const LONGEST: f64 = 60.0;
    let (course, from) = (&run.course, press.from);
    let ride = |body, until| from.ride(course, body, from.foot(course), until).0;
    // A jump in the air is counted from a lift too.
    let is_a_lift = |&body: &usize| {
        !course.bodies()[body].is_planet() && ride(body, end).dot(from.up).abs() > GROUND_CLEARANCE
    };
    let prop = from.ground.or(ground.filter(is_a_lift)).filter(|&body| body != from.planet);
    // The height that a slope gains for each metre across it.
    let uphill = -from.normal.reject_from_normalized(from.up) / from.normal.dot(from.up).max(0.5)
        * f64::from(from.ground.is_some());
    let (mut best, mut rise, mut across) = ((press.time(), 0.0), 0.0, DVec3::ZERO);
    for stride in
        run.strides_from(press.index).take_while(|stride| stride.time() <= end.min(press.time() + LONGEST))
    {
        let height = match prop {
            None => stride.to.clearance - from.clearance,
            Some(prop) => {
                rise += stride.rise() * stride.seconds();
                across += stride.level(stride.shift());
                // A loose prop recoils from the jump, which is no higher for that.
                let time = if course.bodies()[prop].is_tracked() { from.row.time } else { stride.time() };
                let ride = ride(prop, time);
                let over = rise - ride.dot(from.up) - (across - ride).dot(uphill).max(0.0);
                let gained = stride.to.ground_clearance - from.ground_clearance;
                if stride.to.ground.is_some() { over.min(gained) } else { over }
            }
        };
        if height > best.1 {
            best = (stride.time(), height);
        }
    }
    best
}

pub(crate) fn jump_height(run: &Timeline, emit: Emit) {
    jumps_that_land(run).into_iter().for_each(|(_, time, height)| emit(time, height));
}

pub(super) fn jumps_from_the_ground(run: &Timeline) -> impl Iterator<Item = (Stride<'_>, f64, f64)> {
    jumps_that_land(run).into_iter().filter(|(press, ..)| press.from.ground.is_some())
}

pub(crate) fn lowest_jump(run: &Timeline, emit: Emit) {
    jumps_from_the_ground(run).for_each(|(_, time, height)| emit(time, height));
}

/// Tells which strides throw it upward as a jump does. Give it each in turn.
pub(super) fn throws() -> impl FnMut(Stride) -> bool {
    /// A jump gains at least this much upward speed, m/s. It may fall between two rows, and so take two strides.
    const KICK: f64 = 0.25;
    /// And leaves it rising at least this fast, which a bump does not, m/s.
    const RISING: f64 = 1.0;
    let mut last = [0_f64; 2];
    move |stride| {
        let rise = stride.rise();
        let is_thrown = rise - last[0].min(last[1]) > KICK && rise > RISING;
        last = [if is_thrown { rise } else { last[1] }, rise];
        is_thrown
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
