//! An `Actor` as a Rapier body.

use gravlab_core::Character;
use gravlab_core::actor::Actor;
use rapier3d::prelude::{
    ActiveCollisionTypes, ColliderHandle, ColliderSet, RigidBody, RigidBodySet, SharedShape,
};

use crate::body::{Owner, apply};
use crate::shapes::has_size;

/// As [`apply`], for an [`Actor`]'s last step. It also keeps the size and the mass of the character's
/// `collider` right, and makes Rapier report the sensors that it is in.
pub fn apply_actor(
    actor: &Actor,
    character: &Character,
    body: &mut RigidBody,
    collider: ColliderHandle,
    colliders: &mut ColliderSet,
) {
    let Some((step, capsule)) = actor.step().zip(actor.capsule()) else { return };
    apply(step, body, colliders);
    // Borrowing a collider mutably makes Rapier treat it as changed.
    if !has_size(colliders[collider].shape(), capsule) {
        colliders[collider].set_shape(SharedShape::capsule_y(capsule.half_segment(), capsule.radius));
    }
    if colliders[collider].mass() != character.mass {
        colliders[collider].set_mass(character.mass);
    }
    // Rapier leaves out a kinematic body's pairs with what is fixed. They are costly, so only in a sensor are they on.
    let kinematic = ActiveCollisionTypes::KINEMATIC_FIXED | ActiveCollisionTypes::KINEMATIC_KINEMATIC;
    let (mut types, is_in_sensor) =
        (colliders[collider].active_collision_types(), actor.status().sensors().next().is_some());
    if is_in_sensor && !types.contains(kinematic)
        || !is_in_sensor && types == ActiveCollisionTypes::default() | kinematic
    {
        types.set(kinematic, is_in_sensor);
        colliders[collider].set_active_collision_types(types);
    }
}

/// Before Rapier's step, moves the body that one of an [`Actor`]'s moves holds, if any does.
pub fn apply_held(actor: &Actor, bodies: &mut RigidBodySet) {
    if let Some((body, velocity)) = actor.held()
        && let Owner::Body(handle) = Owner::from(body)
        && let Some(body) = bodies.get_mut(handle)
    {
        body.set_linvel(velocity, true);
        body.set_angvel(Default::default(), true);
    }
}

/// After Rapier's step, puts a character that the solver has pushed out of its plane back in it.
pub fn confine(actor: &Actor, body: &mut RigidBody) {
    let confined = actor.confine(body.translation());
    if confined != body.translation() {
        body.set_translation(confined, true);
    }
}
