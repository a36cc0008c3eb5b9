//! Whether a held stick keeps its heading.

use gravlab_core::glam::{DQuat, DVec2, DVec3};
use gravlab_course::angle_between;

use super::readings::{Emit, GETTING_GOING, INSTANT};
use crate::timeline::Timeline;

/// Sets the way that it walks against the way that the stick pointed on the screen when it was pushed,
/// carried along the ground since with no twist.
pub(crate) fn veer(run: &Timeline, emit: Emit) {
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
