//! What the player sees, and whether a stick that is read through the camera keeps its heading.

use gravlab_core::glam::{DQuat, DVec2, DVec3};
use gravlab_course::{Place, angle_between};

use super::readings::{Emit, GETTING_GOING, INSTANT, rate_of_turn, settled, stretch};
use super::smoothness::{RAW, jitter, lately};
use crate::crossing::crosses;
use crate::moment::Moment;
use crate::timeline::Timeline;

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
        let degrees = (turn * turn.w.signum()).to_scaled_axis().map(f64::to_degrees);
        // A teleport is a cut.
        if stride.is_teleport() { DVec3::ZERO } else { degrees }
    });
}

/// The worse of the jitter in where it points and in where it is. The second is an angle as seen from the character.
pub(crate) fn shake(run: &Timeline, emit: Emit) {
    if run.camera.is_empty() {
        return;
    }
    let away = |(camera, moment): (&Place, &Moment)| camera.position.distance(moment.row.place.position);
    let distance = run.camera.iter().zip(&run.moments).map(away).sum::<f64>() / run.camera.len() as f64;
    let squares = |signal: &dyn Fn(Place) -> DVec3| {
        jitter(run, RAW, |stride| signal(stride.to.planet_place.inverse() * run.camera[stride.index]))
    };
    let mut worst = squares(&|camera| camera.position / distance);
    for other in [squares(&|camera| camera.rotation * DVec3::Z), squares(&|camera| camera.up())] {
        worst.iter_mut().zip(other).for_each(|((_, kept), (_, square))| *kept = kept.max(square));
    }
    lately(run, worst).for_each(|(time, radians)| emit(time, radians.to_degrees()));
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

/// Sets the way that it walks against the way that the stick pointed on the screen when it was pushed,
/// carried along the ground since with no twist.
pub(crate) fn stick_veer(run: &Timeline, emit: Emit) {
    /// A stick that turns by more than this is a new push, degrees.
    const NEW_PUSH: f64 = 20.0;
    /// Slower than this share of what is asked, its direction means little.
    const MOVING: f64 = 0.25;
    let speed = f64::from(run.course.character().speed);
    // Where the stick pointed, and the screen's right along the ground.
    let (mut held, mut steady_for) = (None::<(DVec2, DVec3)>, 0.0);
    for stride in run.strides().take(run.camera.len()) {
        let stick = stride.input().stick;
        if stick == DVec2::ZERO || stride.is_teleport() {
            held = None;
            continue;
        }
        held = held.filter(|(pointed, _)| pointed.angle_to(stick).to_degrees().abs() <= NEW_PUSH);
        steady_for = if held.is_some() && stride.is_grounded() { steady_for + stride.seconds() } else { 0.0 };
        let (_, right) = held.get_or_insert_with(|| {
            (stick, screen_right(run.camera[stride.index - 1].rotation, stride.from.up))
        });

        let spin = if stride.is_grounded() { stride.carried_turn() } else { DQuat::IDENTITY };
        let (before, after) = (spin * stride.from.up, stride.to.up);
        let (halfway, carried) = ((before + after).normalize_or(after), spin * *right);
        // Reflecting across the up halfway between is the shortest turn, and has no least angle.
        *right = carried.reflect(halfway).reject_from_normalized(after).normalize_or(carried);

        let wanted = (*right * stick.x + after.cross(*right) * stick.y).reject_from_normalized(halfway);
        let went = stride.own_velocity().reject_from_normalized(halfway);
        if steady_for > GETTING_GOING + run.response_time() - INSTANT
            && went.length() > MOVING * speed * stick.length()
        {
            emit(stride.time(), angle_between(wanted, went));
        }
    }
}

fn screen_right(camera: DQuat, up: DVec3) -> DVec3 {
    /// Where the ground is a wall on the screen, less of its right than this lies along it.
    const EDGE_ON: f64 = 0.2;
    let right = (camera * DVec3::X).reject_from_normalized(up);
    if right.length() > EDGE_ON { right } else { (camera * DVec3::Y).cross(up) }.normalize_or_zero()
}
