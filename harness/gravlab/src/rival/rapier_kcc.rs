//! Rapier's `KinematicCharacterController`.

use gravlab_core::Contact;
use gravlab_rapier::rapier3d::control::{
    CharacterAutostep, CharacterLength::Absolute, KinematicCharacterController,
};
use gravlab_rapier::rapier3d::math::Pose;
use gravlab_rapier::rapier3d::prelude::{Capsule, QueryPipeline};

use super::{Moved, Request, SKIN};

pub(super) fn advance(request: &Request, queries: QueryPipeline) -> Moved {
    let Request { tick, settings, pose, up, velocity, .. } = *request;
    // Lengths are absolute, because it misjudges the capsule's height when up is not Y.
    let autostep = CharacterAutostep {
        max_height: Absolute(settings.step_height),
        min_width: Absolute(settings.min_tread),
        include_dynamic_bodies: false,
    };
    let controller = KinematicCharacterController {
        up,
        offset: Absolute(SKIN),
        autostep: (settings.step_height > 0.0).then_some(autostep),
        max_slope_climb_angle: settings.max_slope,
        min_slope_slide_angle: settings.max_slope,
        snap_to_ground: (settings.snap > 0.0).then_some(Absolute(settings.snap)),
        ..Default::default()
    };
    let capsule = Capsule::new_y(tick.character.capsule.half_segment(), tick.character.capsule.radius);

    let mut moved = Moved::at(pose.position);
    let start = Pose::from_parts(pose.position, pose.rotation);
    let movement =
        controller.move_shape(tick.dt, &queries, &capsule, &start, velocity * tick.dt, |collision| {
            if let Some(body) = queries.colliders[collision.handle].parent() {
                moved.note(
                    request,
                    gravlab_rapier::body_id(body),
                    collision.hit.witness1,
                    collision.hit.normal1,
                );
            }
        });
    moved.position += movement.translation;
    // It says whether it is grounded but not on what, and its snap reports no collision.
    let last_ground = request
        .ground
        .or(moved.touch.wall.map(|wall| wall.body))
        .map(|body| Contact::new(body, moved.position, up, 0.0));
    moved.touch.ground = moved.touch.ground.or(last_ground).filter(|_| movement.grounded);
    moved
}
