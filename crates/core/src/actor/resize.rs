//! Changing size, with the feet kept down.

use arrayvec::ArrayVec;
use glam::Vec3;

use crate::mover::Tolerances;
use crate::mover::solver::{self, Plane};
use crate::{Capsule, Pose, Surroundings, Tick, Touch};

/// More surfaces than this in the way leave no room.
const MAX_SURFACES: usize = 32;

/// Gives the tick's character the size that it asks for if there is room, and otherwise the one that it
/// has `now`.
pub(super) fn resize(now: Capsule, tick: &mut Tick, world: &dyn Surroundings) {
    let wanted = tick.character.capsule;
    if wanted == now {
        return;
    }
    let lift = tick.pose.up() * (wanted.half_height() - now.half_height());
    let at = Pose { position: tick.pose.position + lift, ..tick.pose };
    let shrinks = wanted.height <= now.height && wanted.radius == now.radius;
    let aside = if shrinks {
        Some(Vec3::ZERO)
    } else {
        make_room(wanted, (wanted.radius - now.radius).abs(), at, world)
    };
    match aside {
        Some(aside) => tick.pose.position += lift + aside,
        None => tick.character.capsule = now,
    }
}

/// The shift that clears a capsule of the level, if its change of radius explains it.
fn make_room(capsule: Capsule, widening: f32, at: Pose, world: &dyn Surroundings) -> Option<Vec3> {
    // A solver leaves a dynamic body a little way into the ground and walls.
    let (slop, farthest) = (Tolerances::of(capsule, at.position).touch, 2.0 * widening + Touch::MARGIN);
    let (mut planes, mut is_packed) = (ArrayVec::<_, MAX_SURFACES>::new(), false);
    world.overlaps(capsule, at, farthest, &mut |contact| {
        let is_left_out =
            planes.try_push(Plane { normal: contact.normal, least: -contact.gap, slop }).is_err();
        is_packed |= is_left_out && contact.gap < -slop;
    });
    solver::closest(&planes, Vec3::ZERO).filter(|shift| !is_packed && shift.length() <= farthest)
}
