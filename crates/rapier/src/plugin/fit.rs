//! Giving walkers and the level their bodies and colliders.

use std::iter::once;

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use gravlab_bevy::backend::ModelBody;
use gravlab_bevy::{Blocking, Bodiless, LevelBody, LevelCollider, Walker};
use gravlab_core::LEVEL_FRICTION;

use crate::body::CHARACTER_GROUP;
use crate::level::{reveal, shape};

/// Marks a walker that has its body.
#[derive(Component)]
pub struct Fitted;

type LacksBody = (Without<Fitted>, Without<Bodiless>);
type Given = (Option<&'static ColliderMassProperties>, Option<&'static LockedAxes>, Has<Blocking>);

pub(super) fn fit_bodies(
    mut commands: Commands,
    mut walkers: Query<(Entity, &mut Walker, Given), LacksBody>,
) {
    for (entity, mut walker, (mass, locked, is_blocking)) in &mut walkers {
        let mass = if let Some(&ColliderMassProperties::Mass(mass)) = mass { Some(mass) } else { None };
        let locked = locked.copied().unwrap_or_default();
        let axes = [
            LockedAxes::TRANSLATION_LOCKED_X,
            LockedAxes::TRANSLATION_LOCKED_Y,
            LockedAxes::TRANSLATION_LOCKED_Z,
        ];
        walker.adopt(mass, axes.map(|axis| locked.contains(axis)));
        let (capsule, own) = (walker.capsule(), Group::from_bits_retain(CHARACTER_GROUP.bits()));
        commands
            .entity(entity)
            .insert((
                Collider::capsule_y(capsule.half_segment(), capsule.radius),
                ColliderMassProperties::Mass(walker.character.mass),
                locked | LockedAxes::ROTATION_LOCKED,
                Fitted,
            ))
            .insert_if_new((
                RigidBody::Dynamic,
                Velocity::zero(),
                CollisionGroups::new(own, if is_blocking { Group::ALL } else { !own }),
                Friction { coefficient: 0.0, combine_rule: CoefficientCombineRule::Min },
                GravityScale(0.0),
                Sleeping::disabled(),
            ));
    }
}

pub(super) fn fit_model(mut commands: Commands, parts: Query<(Entity, &ModelBody), Added<ModelBody>>) {
    for (entity, &part) in &parts {
        match part {
            ModelBody::Fixed => commands.entity(entity).insert_if_new(RigidBody::Fixed),
            ModelBody::Dynamic { mass } => commands.entity(entity).insert((
                RigidBody::Dynamic,
                GravityScale(0.0),
                ColliderMassProperties::Mass(mass),
            )),
        };
    }
}

pub(super) fn fit_shapes(
    mut commands: Commands,
    shapes: Query<(Entity, &LevelCollider), Changed<LevelCollider>>,
) {
    for (entity, LevelCollider(solid)) in &shapes {
        commands.entity(entity).insert(Collider::from(shape(solid)));
    }
}

/// Does through components what [`insert_level_body`](crate::insert_level_body) does.
pub(super) fn fit_level(
    mut commands: Commands,
    new_bodies: Query<Entity, Added<LevelBody>>,
    new_colliders: Query<Entity, Added<Collider>>,
    bodies: Query<(&RigidBody, Has<LevelBody>)>,
    colliders: Query<(), With<Collider>>,
    (parents, children): (Query<&ChildOf>, Query<&Children>),
) {
    let of_new_bodies = new_bodies.iter().flat_map(|body| once(body).chain(children.iter_descendants(body)));
    for collider in of_new_bodies.filter(|&part| colliders.contains(part)).chain(&new_colliders) {
        let body =
            once(collider).chain(parents.iter_ancestors(collider)).find_map(|entity| bodies.get(entity).ok());
        if body.is_some_and(|(kind, is_level)| is_level && *kind != RigidBody::Dynamic) {
            let friction =
                Friction { coefficient: LEVEL_FRICTION, combine_rule: CoefficientCombineRule::Min };
            commands.entity(collider).insert_if_new((friction, ColliderMassProperties::Density(0.0)));
        }
    }
    for body in
        new_bodies.iter().filter(|&body| bodies.get(body).is_ok_and(|(kind, _)| *kind != RigidBody::Dynamic))
    {
        commands.entity(body).insert_if_new(Sleeping::disabled());
    }
}

type Placed = (Changed<GlobalTransform>, Without<Walker>);

/// So that a walker finds the ground that was spawned with it, or that was moved by its `Transform`.
pub(super) fn reveal_level(
    context: Single<
        (&mut RapierContextSimulation, &RapierRigidBodySet, &mut RapierContextColliders),
        With<DefaultRapierContext>,
    >,
    added: Query<&RapierColliderHandle, (Added<RapierColliderHandle>, Without<Walker>)>,
    placed: Query<&RapierRigidBodyHandle, Placed>,
) {
    let (simulation, bodies, colliders) = context.into_inner();
    let (simulation, colliders) = (simulation.into_inner(), &mut colliders.into_inner().colliders);
    let RapierContextSimulation { broad_phase, integration_parameters, .. } = simulation;
    for body in placed.iter().filter_map(|handle| bodies.bodies.get(handle.0)) {
        for &handle in body.colliders() {
            let place =
                body.position() * colliders[handle].position_wrt_parent().copied().unwrap_or_default();
            if *colliders[handle].position() != place {
                colliders[handle].set_position(place);
                reveal(handle, &colliders[handle], broad_phase, integration_parameters);
            }
        }
    }
    for (handle, collider) in added.iter().filter_map(|handle| Some((handle.0, colliders.get(handle.0)?))) {
        reveal(handle, collider, broad_phase, integration_parameters);
    }
}
