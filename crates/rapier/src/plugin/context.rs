//! Reading bevy_rapier's default context.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use gravlab_bevy::Walker;
use gravlab_core::{BodyId, ColliderId, Marks};
use rapier3d::geometry::Collider as RawCollider;

use crate::body::{Owner, body_id, owner_id};
use crate::surroundings::{RapierSurroundings, Survey};

type Context =
    (&'static RapierContextSimulation, &'static RapierRigidBodySet, &'static RapierContextColliders);

/// Reads the level.
#[derive(SystemParam)]
pub struct LevelReader<'w, 's> {
    pub(super) ids: BodyIds<'w, 's>,
    walkers: Query<'w, 's, (), With<Walker>>,
}

impl LevelReader<'_, '_> {
    /// Lends the level, without walkers and what they carry.
    pub(super) fn read<T>(
        &self,
        marks: &Marks,
        survey: Survey,
        reader: impl FnOnce(RapierSurroundings) -> T,
    ) -> T {
        let (simulation, RapierRigidBodySet { bodies, .. }, colliders) = *self.ids.context;
        let is_level = |_, collider: &RawCollider| {
            let body = collider.parent().and_then(|body| bodies.get(body)).filter(|body| !body.is_fixed());
            body.is_none_or(|body| {
                !entity_of(body.user_data).is_some_and(|entity| self.walkers.contains(entity))
            })
        };
        let filter = rapier3d::pipeline::QueryFilter::default().predicate(&is_level);
        let dispatcher = simulation.narrow_phase.query_dispatcher();
        let queries =
            simulation.broad_phase.as_query_pipeline(dispatcher, bodies, &colliders.colliders, filter);
        let mut world = RapierSurroundings::surveyed(queries, marks, survey);
        world.name = |_, collider| ColliderId(collider.user_data as u64);
        reader(world)
    }
}

/// bevy_rapier keeps the entity of each body and collider in its user data.
fn entity_of(user_data: u128) -> Option<Entity> {
    Entity::try_from_bits(user_data as u64)
}

/// The system parameter that goes between entities and the names by which controllers know bodies.
#[derive(SystemParam)]
pub struct BodyIds<'w, 's> {
    pub(super) context: Single<'w, 's, Context, With<DefaultRapierContext>>,
}

impl BodyIds<'_, '_> {
    /// The name of a rigid body, or of a collider's, once Rapier has it.
    pub fn id(&self, entity: Entity) -> Option<BodyId> {
        let (_, bodies, colliders) = *self.context;
        let of_collider = || {
            colliders
                .entity2collider()
                .get(&entity)
                .map(|&handle| owner_id(handle, &colliders.colliders[handle]))
        };
        bodies.entity2body().get(&entity).map(|&handle| body_id(handle)).or_else(of_collider)
    }

    /// The entity of a body, unless it is gone.
    pub fn entity(&self, body: BodyId) -> Option<Entity> {
        let (_, bodies, colliders) = *self.context;
        entity_of(match Owner::from(body) {
            Owner::Body(handle) => bodies.bodies.get(handle)?.user_data,
            Owner::Collider(handle) => colliders.colliders.get(handle)?.user_data,
        })
    }
}
