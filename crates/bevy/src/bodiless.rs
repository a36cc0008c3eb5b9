//! Walkers that have no body in the engine.

use std::sync::{Mutex, PoisonError};

use bevy::ecs::query::QueryFilter;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use gravlab_core::{BodyId, Surroundings};

use crate::events;
use crate::pose::pose_of;
use crate::steering::Steering;
use crate::walker::Walker;

/// Keeps a [`Walker`] out of the engine, so that a crowd costs less. Spawn it with the walker, and remove it
/// to give the walker a body.
///
/// It walks, rides, makes its moves and sends its events as any walker does. But the engine's own queries and
/// events never find it, and it never moves a loose body. Its technique must be a kinematic one.
#[derive(Component, Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(Reflect), reflect(Component))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias("crowd", "npc"))]
pub struct Bodiless;

type Parts = (Entity, &'static mut Walker, &'static mut Steering, &'static mut Transform);

/// For a plugin: the [`Bodiless`] walkers that pass the filter `F`.
#[derive(SystemParam)]
#[doc(hidden)]
pub struct BodilessWalkers<'w, 's, F: QueryFilter + 'static> {
    walkers: Query<'w, 's, Parts, (With<Bodiless>, F)>,
    /// Spares a second pass over a crowd that does not fit in the cache.
    eventful: Local<'s, Mutex<Vec<Entity>>>,
    commands: Commands<'w, 's>,
}

impl<F: QueryFilter> BodilessWalkers<'_, '_, F> {
    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.walkers.is_empty()
    }

    /// Moves them all, in parallel, and sends their events. `lend` lends the level, and `named` finds a body's entity.
    pub fn step(
        &mut self,
        dt: f32,
        lend: impl Fn(&mut dyn FnMut(&dyn Surroundings)) + Sync,
        named: impl Fn(BodyId) -> Option<Entity>,
    ) {
        let eventful = &*self.eventful;
        self.walkers.par_iter_mut().for_each(|(entity, mut walker, mut steering, mut transform)| {
            lend(&mut |world| {
                let pose = walker.think_without_body(&mut steering, dt, pose_of(&transform), world);
                let scale = transform.scale;
                transform.set_if_neq(Transform {
                    translation: pose.position,
                    rotation: pose.rotation,
                    scale,
                });
            });
            if walker.status().is_eventful() {
                eventful.lock().unwrap_or_else(PoisonError::into_inner).push(entity);
            }
        });
        let eventful = self.eventful.get_mut().unwrap_or_else(PoisonError::into_inner);
        // The threads found them in any order.
        eventful.sort_unstable();
        for (entity, walker, ..) in self.walkers.iter_many(eventful.drain(..)) {
            events::send(&mut self.commands, entity, walker, &named);
        }
    }
}
