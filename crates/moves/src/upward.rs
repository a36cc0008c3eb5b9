//! Up, while a move flies the body and the technique rests.

use gravlab_core::Surroundings;
use gravlab_core::actor::Control;
use gravlab_core::glam::Vec3;

/// That of the fields, so that it follows a round world. It keeps its own where they differ sharply, as by a planet's wall.
pub(crate) fn up_at(control: &Control, world: &dyn Surroundings) -> Vec3 {
    let pull = world.marks().fields().pull_at(control.pose.position, Some(world));
    pull.map(|pull| -pull.down).filter(|up| up.dot(control.status.up) > 0.99).unwrap_or(control.status.up)
}
