//! Looking up and down the hierarchy.

use std::iter::once;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::backend::Backend;

#[derive(SystemParam)]
pub(crate) struct Family<'w, 's, B: Backend> {
    all: Query<'w, 's, ()>,
    parents: Query<'w, 's, &'static ChildOf>,
    children: Query<'w, 's, &'static Children>,
    bodies: Query<'w, 's, &'static <B as Backend>::RigidBody>,
}

impl<B: Backend> Family<'_, '_, B> {
    pub(crate) fn exists(&self, entity: Entity) -> bool {
        self.all.contains(entity)
    }

    /// An entity and its ancestors, the nearest first.
    pub(crate) fn line(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        once(entity).chain(self.parents.iter_ancestors(entity))
    }

    /// An entity and its descendants.
    pub(crate) fn tree(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        once(entity).chain(self.children.iter_descendants(entity))
    }

    /// What kind of rigid body this very entity is.
    pub(crate) fn kind(&self, entity: Entity) -> Option<B::RigidBody> {
        self.bodies.get(entity).ok().copied()
    }

    /// The rigid body that an entity is, or else is part of.
    pub(crate) fn body(&self, entity: Entity) -> Option<Entity> {
        self.line(entity).find(|&each| self.bodies.contains(each))
    }

    /// Whether an entity is part of a fixed body, or of none.
    pub(crate) fn is_fixed(&self, entity: Entity) -> bool {
        self.body(entity).is_none_or(|body| self.kind(body) == Some(B::FIXED))
    }
}
