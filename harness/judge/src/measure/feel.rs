//! How it answers the player. These are figures to compare: no built-in course limits them.

use gravlab_core::glam::{DVec2, DVec3};
use gravlab_course::Input;

use super::flight::{LATEST_TAKE_OFF, jumps_from_the_ground, throws};
use super::readings::{Emit, INSTANT, rate_of_turn};
use crate::timeline::{Stride, Timeline};

/// The share of a change of speed by which it is over.
const MOSTLY: f64 = 0.9;

/// Its velocity to its own right and forward, as shares of the walking speed.
fn pace(run: &Timeline, stride: Stride) -> DVec2 {
    let own = stride.to.row.place.rotation.inverse() * stride.own_velocity();
    DVec2::new(own.x, -own.z) / f64::from(run.course.character().speed)
}

/// The stick, if there is one, since its walk changes as the body turns.
fn push(input: Input) -> DVec2 {
    if input.stick == DVec2::ZERO { input.walk } else { input.stick }
}

/// Emits the time since each change of walk on the ground that `counts`, until its pace has followed.
fn response(run: &Timeline, emit: Emit, counts: impl Fn(DVec2, DVec2) -> bool) {
    let mut asked = None;
    for stride in run.strides() {
        let before = if stride.index == 1 { DVec2::ZERO } else { push(stride.from.row.input) };
        let (walk, began) = (stride.input().walk, stride.from.row.time);
        if stride.walk_changes() && before != push(stride.input()) || stride.index == 1 {
            asked = (stride.from.ground.is_some() && counts(before, push(stride.input())))
                .then_some((began, before));
        }
        let Some((since, before)) = asked else { continue };
        emit(stride.time(), began - since);
        let has_followed = if walk == DVec2::ZERO {
            pace(run, stride).length() <= (1.0 - MOSTLY) * before.length()
        } else {
            pace(run, stride).dot(walk) >= MOSTLY * walk.length_squared()
        };
        asked = asked.filter(|_| !has_followed);
    }
}

pub(crate) fn start_time(run: &Timeline, emit: Emit) {
    response(run, emit, |before, walk| before == DVec2::ZERO && walk != DVec2::ZERO);
}

pub(crate) fn stop_time(run: &Timeline, emit: Emit) {
    response(run, emit, |before, walk| before != DVec2::ZERO && walk == DVec2::ZERO);
}

pub(crate) fn reverse_time(run: &Timeline, emit: Emit) {
    response(run, emit, |before, walk| before.normalize_or_zero().dot(walk.normalize_or_zero()) < -MOSTLY);
}

pub(crate) fn turn_speed(run: &Timeline, emit: Emit) {
    rate_of_turn(run, emit, |stride| DVec3::Y * stride.twists()[1]);
}

pub(crate) fn air_control(run: &Timeline, emit: Emit) {
    /// s.
    const ALLOWED: f64 = 0.25;
    /// A smaller change, as a share of the walking speed, is lost in the rest of its motion.
    const LEAST: f64 = 0.5;
    let (mut asked, mut last) = (None, None);
    for stride in run.strides() {
        let before = last.replace(stride);
        if stride.from.ground.is_some() || stride.to.ground.is_some() || stride.is_press() {
            asked = None;
        } else if stride.walk_changes() {
            // A character with a feel of its own is meant to coast when it is let go.
            let coasts = stride.input().walk == DVec2::ZERO && run.course.character().feel.air_control < 1.0;
            asked = before.filter(|_| !coasts).map(|before| (stride.from.row.time, pace(run, before)));
        }
        if let Some((_, from)) = asked.take_if(|&mut (since, _)| stride.time() - since > ALLOWED - INSTANT) {
            let change = stride.input().walk - from;
            if change.length() >= LEAST {
                emit(stride.time(), (pace(run, stride) - from).dot(change) / change.length_squared());
            }
        }
    }
}

/// A press in the air, by a character that has no air jump or wall jump to spend.
struct StrayPress {
    time: f64,
    /// How long it had been off the ground, if it had not jumped off it, s.
    fallen_for: Option<f64>,
    /// How long after it a jump began, if one did, s.
    waited: Option<f64>,
}

fn stray_presses(run: &Timeline) -> Vec<StrayPress> {
    let character = run.course.character();
    let mut presses = Vec::<StrayPress>::new();
    if character.air_jumps > 0 || character.wall_jumps || !run.strides().any(|stride| stride.is_press()) {
        return presses;
    }
    let (mut throws, mut stood_at, mut waits_until) = (throws(), None, f64::NEG_INFINITY);
    for stride in run.strides() {
        let began = stride.from.row.time;
        if stride.from.ground.is_some() {
            (stood_at, waits_until) = (Some(began), waits_until.min(began + LATEST_TAKE_OFF));
        }
        if stride.is_press() && stride.from.ground.is_none() {
            let fallen_for = stood_at.map(|then| began - then);
            presses.push(StrayPress { time: began, fallen_for, waited: None });
            waits_until = f64::INFINITY;
        } else if stride.is_driven() {
            waits_until = f64::NEG_INFINITY;
        }
        // Springing back from a hard landing is no jump.
        let mut soon =
            run.strides_from(stride.index).take_while(|later| later.time() <= began + LATEST_TAKE_OFF);
        if throws(stride) && soon.any(|later| later.to.ground.is_none()) {
            if let Some(press) = presses.last_mut().filter(|_| began <= waits_until) {
                press.waited = Some(began - press.time);
            }
            (stood_at, waits_until) = (None, f64::NEG_INFINITY);
        }
    }
    presses
}

/// A jump that begins this soon after its press did not wait for the ground, s.
const AT_ONCE: f64 = 0.02;

pub(crate) fn coyote_time(run: &Timeline, emit: Emit) {
    for StrayPress { time, fallen_for, waited } in stray_presses(run) {
        let is_forgiven = waited.is_some_and(|waited| waited <= AT_ONCE);
        fallen_for.into_iter().for_each(|late| emit(time, if is_forgiven { late } else { 0.0 }));
    }
}

pub(crate) fn jump_buffer(run: &Timeline, emit: Emit) {
    for StrayPress { time, waited, .. } in stray_presses(run) {
        emit(time, waited.filter(|&waited| waited > AT_ONCE).unwrap_or(0.0));
    }
}

pub(crate) fn tap_ratio(run: &Timeline, emit: Emit) {
    /// s.
    const LONGEST_TAP: f64 = 0.1;
    let (mut taps, mut held) = (Vec::new(), None::<f64>);
    for (press, peak_time, height) in jumps_from_the_ground(run) {
        let holding = run.strides_from(press.index).take_while(|stride| stride.input().jump);
        let let_go = holding.last().map_or(0.0, |stride| stride.time());
        if let_go - press.from.row.time <= LONGEST_TAP + INSTANT {
            taps.push((peak_time, height));
        } else if let_go >= peak_time {
            held = Some(held.unwrap_or(0.0).max(height));
        }
    }
    held.into_iter().for_each(|held| taps.iter().for_each(|&(time, tap)| emit(time, tap / held)));
}
