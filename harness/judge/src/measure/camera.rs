//! What the player sees.

use gravlab_core::glam::DVec3;
use gravlab_course::{Place, angle_between};

use super::readings::{Emit, rate_of_turn, settled, stretch};
use super::smoothness::{Raw, jitter, lately};
use crate::crossing::crosses;
use crate::timeline::{Stride, Timeline};

pub(crate) fn roll(run: &Timeline, emit: Emit) {
    for stride in settled(run).take(run.camera.len()) {
        let right = run.camera[stride.index].rotation * DVec3::X;
        emit(stride.time(), (90.0 - angle_between(right, stride.to.up)).abs());
    }
}

pub(crate) fn turn(run: &Timeline, emit: Emit) {
    if run.camera.is_empty() {
        return;
    }
    rate_of_turn(run, emit, |stride| {
        let [before, after] = [stride.index - 1, stride.index].map(|index| run.camera[index].rotation);
        let turn = after * (stride.carried_turn() * before).inverse();
        // A teleport is a cut.
        if stride.is_teleport() {
            DVec3::ZERO
        } else {
            (turn * turn.w.signum()).to_scaled_axis().map(f64::to_degrees)
        }
    });
}

/// The worse of the jitter in where it points and in where it is. The second is an angle as seen from the character.
pub(crate) fn shake(run: &Timeline, emit: Emit) {
    if run.camera.is_empty() {
        return;
    }
    let distances = run
        .camera
        .iter()
        .zip(&run.moments)
        .map(|(camera, moment)| camera.position.distance(moment.row.place.position));
    let distance = distances.sum::<f64>() / run.camera.len() as f64;
    let squares = |signal: &dyn Fn(Place) -> DVec3| {
        let mut squares = Vec::new();
        let over_planet =
            |stride: Stride| signal(stride.to.planet_place.inverse() * run.camera[stride.index]);
        jitter::<Raw>(run, &mut |time, square| squares.push((time, square)), over_planet);
        squares
    };
    let (back, up) = (squares(&|camera| camera.rotation * DVec3::Z), squares(&|camera| camera.up()));
    let mut in_degrees = |time, radians: f64| emit(time, radians.to_degrees());
    let mut window = lately(run, &mut in_degrees);
    for (index, (time, shift)) in squares(&|camera| camera.position / distance).into_iter().enumerate() {
        window(time, shift.max(back[index].1).max(up[index].1));
    }
}

pub(crate) fn hidden_time(run: &Timeline, emit: Emit) {
    /// From the middle of the picture to about its side, degrees.
    const IN_VIEW: f64 = 45.0;
    if run.camera.is_empty() {
        return;
    }
    let capsule = run.course.character().capsule;
    stretch(run, emit, |stride| {
        let (camera, body) = (run.camera[stride.index], stride.to.row.place);
        let is_seen = |point: DVec3| {
            let mut there = run.course.bodies().iter().filter(|each| each.exists_at(stride.time()));
            angle_between(camera.to_local(point), DVec3::NEG_Z) <= IN_VIEW
                && !there.any(|each| {
                    let frame = each.place_at(stride.time());
                    crosses(each.surface(), frame.to_local(camera.position), frame.to_local(point))
                })
        };
        let head = body.to_world(DVec3::Y * f64::from(capsule.half_segment()));
        camera.position.distance(body.position) < f64::from(capsule.radius)
            || !(is_seen(body.position) || is_seen(head))
    });
}
