//! The Bevy world that runs Avian. Building and dropping one is a fifth of a usual run, so they are used again.

use std::sync::{Mutex, PoisonError};

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use gravlab_avian::avian3d::collider_tree::{ColliderTrees, MovedProxies};
use gravlab_avian::avian3d::dynamics::solver::ContactConstraints;
use gravlab_avian::avian3d::dynamics::solver::constraint_graph::ConstraintGraph;
use gravlab_avian::avian3d::dynamics::solver::islands::PhysicsIslands;
use gravlab_avian::avian3d::physics_transform::PhysicsTransformConfig;
use gravlab_avian::avian3d::prelude::*;

/// There are never more than were once in use together.
static SPARES: Mutex<Vec<World>> = Mutex::new(Vec::new());

/// The schedule of one step.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Tick;

/// A world with nothing in it but physics.
pub(super) fn build() -> World {
    let mut app = App::new();
    // Runs are parallel already, and costs are compared on one thread.
    let one_thread = TaskPoolPlugin { task_pool_options: TaskPoolOptions::with_num_threads(1) };
    app.add_plugins((MinimalPlugins.set(one_thread), TransformPlugin, PhysicsPlugins::new(Tick)))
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

/// One that was [put back](put_back), if there is any.
pub(super) fn spare() -> Option<World> {
    SPARES.lock().unwrap_or_else(PoisonError::into_inner).pop()
}

/// Empties a world of its `bodies`, and of all that Avian remembers, for another run.
pub(super) fn put_back(mut world: World, bodies: impl Iterator<Item = Entity>) {
    /// Some of Avian's tables are as long as the greatest index.
    const MOST_ENTITIES: u32 = 4096;
    if world.entities().len() > MOST_ENTITIES {
        return;
    }
    // No index is used twice, so that bodies' names sort in the order of their spawning, as in a new world.
    bodies.for_each(|body| _ = world.try_despawn_no_free(body));
    world.flush();
    world.insert_resource(ColliderTrees::default());
    world.insert_resource(MovedProxies::default());
    world.insert_resource(ContactGraph::default());
    world.insert_resource(ConstraintGraph::default());
    world.insert_resource(ContactConstraints::default());
    world.insert_resource(PhysicsIslands::default());
    world.insert_resource(<Time>::default());
    world.insert_resource(Time::<Physics>::default());
    world.insert_resource(Time::<Substeps>::default());
    world.clear_trackers();
    SPARES.lock().unwrap_or_else(PoisonError::into_inner).push(world);
}
