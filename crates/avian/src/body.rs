//! A character as an Avian body, and the names of bodies.

use avian3d::dynamics::solver::solver_body::{SolverBody, SolverBodyInertia};
use avian3d::prelude::*;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use gravlab_core::{BodyId, BodyKind, Capsule, Character, Pose, Step};

/// The collision layer of a [`character`], which collides with every other. The plugin gives a walker no layers.
pub const CHARACTER_LAYER: LayerMask = LayerMask(1 << 31);

pub(crate) fn character_layers() -> CollisionLayers {
    CollisionLayers::new(CHARACTER_LAYER, !CHARACTER_LAYER)
}

/// Marks a character's body. Queries skip all its colliders, whatever their layers.
#[derive(Component, Clone, Copy, Default)]
pub struct CharacterBody;

/// The name by which controllers know a body.
pub fn body_id(body: Entity) -> BodyId {
    BodyId(body.to_bits())
}

/// Averaged with the ground's, a friction of zero would not be zero.
fn own_friction(coefficient: f32) -> Friction {
    Friction::new(coefficient).with_combine_rule(CoefficientCombine::Min)
}

/// A body and collider set up as a [`Step`] expects: no gravity, no sleep and no turning. It has the
/// default character's mass.
pub fn character(capsule: Capsule, pose: Pose) -> impl Bundle {
    (
        RigidBody::Dynamic,
        Position(pose.position),
        Rotation(pose.rotation),
        capsule_collider(capsule),
        character_layers(),
        own_friction(0.0),
        Mass(Character::default().mass),
        GravityScale(0.0),
        LockedAxes::ROTATION_LOCKED,
        SleepingDisabled,
        CharacterBody,
    )
}

/// What the plugin takes away with a walker's body.
pub(crate) type Fittings = (RigidBody, Collider, CharacterBody, Position, Rotation, Mass, LinearVelocity);

pub(crate) fn capsule_collider(capsule: Capsule) -> Collider {
    Collider::capsule(capsule.radius, 2.0 * capsule.half_segment())
}

/// Puts a character's body in the state that its controller asked for.
pub fn apply(step: &Step, body: &mut EntityWorldMut) {
    if body.get::<RigidBody>() != Some(&rigid_body(step)) {
        body.insert(rigid_body(step));
    }
    if let Ok(state) = body.get_components_mut::<BodyState>() {
        state.set(step);
    }
    match (needs_solver(step), body.contains::<SolverBody>()) {
        (false, true) => _ = body.remove::<(SolverBody, SolverBodyInertia)>(),
        (true, false) if !body.contains::<RigidBodyDisabled>() => {
            body.insert((SolverBody::default(), SolverBodyInertia::default()));
        }
        _ => {}
    }
}

/// A kinematic walker on still ground has moved itself already. Avian takes a body that is not in its solver
/// for a fixed one, and so does not integrate it in every substep.
pub(crate) fn needs_solver(step: &Step) -> bool {
    step.kind != BodyKind::Kinematic || step.velocity != Vec3::ZERO
}

pub(crate) fn rigid_body(step: &Step) -> RigidBody {
    match step.kind {
        BodyKind::Kinematic => RigidBody::Kinematic,
        BodyKind::Dynamic { .. } => RigidBody::Dynamic,
    }
}

/// What a step sets, but for the kind of body. Avian would ignore a `Transform` that turned by under 0.1 degrees.
#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct BodyState {
    position: &'static mut Position,
    rotation: &'static mut Rotation,
    velocity: &'static mut LinearVelocity,
    friction: Option<&'static mut Friction>,
}

impl BodyStateItem<'_, '_> {
    pub(crate) fn set(mut self, step: &Step) {
        // Avian passes over a body that has not changed.
        self.position.set_if_neq(Position(step.pose.position));
        self.rotation.set_if_neq(Rotation(step.pose.rotation.normalize()));
        self.velocity.0 = step.velocity;
        if let (BodyKind::Dynamic { friction }, Some(mut own)) = (step.kind, self.friction) {
            own.set_if_neq(own_friction(friction));
        }
    }
}
