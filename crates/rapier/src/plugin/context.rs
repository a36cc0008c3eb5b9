//! Reading bevy_rapier's contexts.

use bevy::ecs::query::ROQueryItem;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use gravlab_bevy::backend::Space;
use gravlab_bevy::{Bodiless, LevelBody, Walker};
use gravlab_core::{BodyId, ColliderId, Marks};
use rapier3d::geometry::Collider as RawCollider;

use crate::body::{Owner, body_id, owner_id};
use crate::surroundings::{RapierSurroundings, Survey};

type Context =
    (&'static RapierContextSimulation, &'static RapierRigidBodySet, &'static RapierContextColliders);

/// Marks the name of a `LevelBody` or a walker that is not a rigid body. The rest is its entity.
pub(super) const PART: u64 = 1 << 62;

type Part = (Or<(With<LevelBody>, With<Bodiless>)>, Without<RigidBody>);

/// bevy_rapier keeps the entity of each body and collider in its user data.
fn entity_of(user_data: u128) -> Option<Entity> {
    Entity::try_from_bits(user_data as u64)
}

/// The system parameter that goes between entities and the names by which controllers know bodies.
#[derive(SystemParam)]
pub struct BodyIds<'w, 's> {
    usual: Option<Single<'w, 's, Context, With<DefaultRapierContext>>>,
    pub(super) others: Query<'w, 's, (Entity, Context), Without<DefaultRapierContext>>,
    links: Query<'w, 's, &'static RapierContextEntityLink>,
    kin: Query<'w, 's, (Option<&'static ChildOf>, Option<&'static Children>)>,
    parts: Query<'w, 's, (), Part>,
    walkers: Query<'w, 's, (), With<Walker>>,
}

impl BodyIds<'_, '_> {
    pub(super) fn context(&self, space: Space) -> Option<ROQueryItem<'_, '_, Context>> {
        space.map_or(self.usual.as_deref().copied(), |space| Some(self.others.get(space).ok()?.1))
    }

    /// Lends the level on every layer, without walkers and what they carry.
    pub(super) fn read<T>(
        &self,
        (space, marks, survey): (Space, &Marks, Survey),
        reader: impl FnOnce(RapierSurroundings) -> T,
    ) -> Option<T> {
        let (simulation, RapierRigidBodySet { bodies, .. }, colliders) = self.context(space)?;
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
        Some(reader(world))
    }

    /// The context that an entity is linked to, or else its nearest ancestor, or else its first child.
    pub(super) fn space_of(&self, entity: Entity) -> Space {
        if self.others.is_empty() {
            return None;
        }
        let above = std::iter::successors(Some(entity), |&each| Some(self.kin.get(each).ok()?.0?.parent()));
        let below =
            self.kin.get(entity).ok().and_then(|(_, children)| children).into_iter().flatten().copied();
        let link = above.chain(below).find_map(|each| self.links.get(each).ok())?;
        self.others.contains(link.0).then_some(link.0)
    }

    /// The name of an entity's rigid body, or else of its collider's.
    pub(super) fn engine_id(&self, entity: Entity) -> Option<BodyId> {
        let (_, bodies, colliders) = self.context(self.space_of(entity))?;
        if let Some(&body) = bodies.entity2body().get(&entity) {
            return Some(body_id(body));
        }
        let &collider = colliders.entity2collider().get(&entity)?;
        Some(owner_id(collider, colliders.colliders.get(collider)?))
    }

    /// The name of a planet or a rigid body, or of a collider's, once Rapier has it.
    pub fn id(&self, entity: Entity) -> Option<BodyId> {
        if self.parts.contains(entity) {
            Some(BodyId(PART | entity.to_bits()))
        } else {
            self.engine_id(entity)
        }
    }

    /// The entity of a body in the default context, unless it is gone.
    pub fn entity(&self, body: BodyId) -> Option<Entity> {
        self.entity_in(None, body)
    }

    pub(super) fn entity_in(&self, space: Space, body: BodyId) -> Option<Entity> {
        if body.0 & PART != 0 {
            return Entity::try_from_bits(body.0 ^ PART).filter(|&part| self.parts.contains(part));
        }
        let (_, bodies, colliders) = self.context(space)?;
        entity_of(match Owner::from(body) {
            Owner::Body(handle) => bodies.bodies.get(handle)?.user_data,
            Owner::Collider(handle) => colliders.colliders.get(handle)?.user_data,
        })
    }
}
