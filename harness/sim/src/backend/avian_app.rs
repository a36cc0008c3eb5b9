//! The Bevy world that runs Avian.

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy::time::TimePlugin;
use gravlab_avian::avian3d::physics_transform::PhysicsTransformConfig;
use gravlab_avian::avian3d::prelude::*;

/// The schedule of one step.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Tick;

/// A world with nothing in it but physics.
pub(super) fn build() -> World {
    let mut app = App::new();
    // Runs are parallel already, and costs are compared on one thread.
    let one_thread = TaskPoolPlugin { task_pool_options: TaskPoolOptions::with_num_threads(1) };
    // Building a schedule takes longer than most runs do, so what no course uses is left out.
    let physics =
        PhysicsPlugins::new(Tick).build().disable::<PhysicsInterpolationPlugin>().disable::<JointPlugin>();
    app.add_plugins((one_thread, TimePlugin, physics))
        .insert_resource(Gravity::ZERO)
        // A tree rebuilt in the background would make results depend on timing.
        .insert_resource(ColliderTreeOptimization { use_async_tasks: false, ..default() })
        // Every `Transform` stays the identity. Avian reads a rotated one as scaled by a rounding
        // error, and a sphere that is scaled unevenly becomes a coarse polyhedron.
        .insert_resource(PhysicsTransformConfig {
            propagate_before_physics: false,
            transform_to_position: false,
            position_to_transform: false,
            transform_to_collider_scale: false,
        })
        .edit_schedule(Tick, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    gravlab_avian::skip_unused_contacts(&mut app);
    app.finish();
    app.cleanup();
    std::mem::take(app.world_mut())
}
