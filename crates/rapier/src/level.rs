//! Planets and props as Rapier bodies.

use gravlab_core::LEVEL_FRICTION;
use rapier3d::prelude::{
    CoefficientCombineRule, Collider, ColliderBuilder, ColliderHandle, DefaultBroadPhase,
    IntegrationParameters, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, SharedShape,
};

/// Adds a planet or a prop, as the plugin sets up a `LevelBody`. `body` is fixed or kinematic.
///
/// It never sleeps, it turns about its own origin, and a walker's own friction applies on it. Queries
/// find it at once.
pub fn insert_level_body(
    physics: &mut PhysicsWorld,
    body: RigidBodyBuilder,
    shape: SharedShape,
) -> RigidBodyHandle {
    // With no mass it has no centre of mass to turn about. Under `Min`, a dynamic body keeps its own friction too.
    let collider = ColliderBuilder::new(shape)
        .density(0.0)
        .friction(LEVEL_FRICTION)
        .friction_combine_rule(CoefficientCombineRule::Min);
    let (body, collider) = physics.insert(body.can_sleep(false), collider);
    reveal(collider, &physics.colliders[collider], &mut physics.broad_phase, &physics.integration_parameters);
    body
}

/// Adds a loose prop of `mass` kg. `body` is dynamic, and [`Falling`](crate::Falling) is to pull it.
///
/// Queries find it at once.
pub fn insert_dynamic_body(
    physics: &mut PhysicsWorld,
    body: RigidBodyBuilder,
    shape: SharedShape,
    mass: f32,
) -> RigidBodyHandle {
    let (body, collider) = physics.insert(body.gravity_scale(0.0), ColliderBuilder::new(shape).mass(mass));
    reveal(collider, &physics.colliders[collider], &mut physics.broad_phase, &physics.integration_parameters);
    body
}

/// Lets queries find a new collider, which Rapier would do only after its next step.
pub(crate) fn reveal(
    handle: ColliderHandle,
    collider: &Collider,
    tree: &mut DefaultBroadPhase,
    parameters: &IntegrationParameters,
) {
    if collider.is_enabled() {
        let bounds = collider.compute_collision_aabb(parameters.prediction_distance() / 2.0);
        tree.set_aabb(parameters, handle, bounds);
    }
}
