//! Avian's `MoveAndSlide`, which has no notion of ground: that, and the snap to it, are added here.

use std::cell::RefCell;
use std::time::Duration;

use gravlab_avian::avian3d::prelude::*;
use gravlab_avian::{CHARACTER_LAYER, body_id};
use gravlab_core::Capsule;
use gravlab_gravity_field::Upright;

use super::{Moved, Request, SKIN};

thread_local! {
    /// Building a collider allocates, which a game would not do on every tick.
    static SHAPE: RefCell<Option<(Capsule, Collider)>> = const { RefCell::new(None) };
}

pub(super) fn advance(request: &Request, mover: &MoveAndSlide) -> Moved {
    let capsule = request.tick.character.capsule;
    SHAPE.with_borrow_mut(|shape| {
        shape.take_if(|(known, _)| *known != capsule);
        slide(
            request,
            mover,
            &shape
                .get_or_insert_with(|| {
                    (capsule, Collider::capsule(capsule.radius, 2.0 * capsule.half_segment()))
                })
                .1,
        )
    })
}

fn slide(request: &Request, mover: &MoveAndSlide, shape: &Collider) -> Moved {
    let Request { tick, settings, pose, up, velocity, .. } = *request;
    let (config, filter) = (
        MoveAndSlideConfig { skin_width: SKIN, ..Default::default() },
        SpatialQueryFilter::from_mask(!CHARACTER_LAYER),
    );

    let mut moved = Moved::at(pose.position);
    let output = mover.move_and_slide(
        shape,
        pose.position,
        pose.rotation,
        velocity,
        Duration::from_secs_f32(tick.dt),
        &config,
        &filter,
        |hit| {
            // Ground takes up the fall, or it would slide down every slope.
            if moved.note(request, body_id(hit.entity), hit.point, **hit.normal) {
                *hit.velocity -= up * hit.velocity.dot(up).min(0.0);
            }
            MoveAndSlideHitResponse::Accept
        },
    );
    moved.position = output.position;

    // Until it has turned to a new down, the ground there is not under its feet.
    if request.ground.is_some()
        && Upright::is_near(pose, up)
        && moved.touch.ground.is_none()
        && let Some(hit) =
            mover.cast_move(shape, moved.position, pose.rotation, -up * settings.snap, SKIN, &filter)
        && moved.note(request, body_id(hit.entity), hit.point1, hit.normal1)
    {
        moved.position -= up * hit.distance;
    }
    moved
}
