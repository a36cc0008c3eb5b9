//! Gravity for things that are not walkers.

use bevy::ecs::system::{StaticSystemParam, SystemParam};
use bevy::prelude::*;
use gravlab_core::field::Pull;
use gravlab_core::{Hit, Surroundings};

use crate::backend::{Backend, Pulling};
use crate::level::{Level, Pulled};

/// The system parameter that tells gravity anywhere, as of the last tick.
#[derive(SystemParam)]
pub struct GravityQuery<'w, 's, B: Backend> {
    level: Res<'w, Level>,
    reader: StaticSystemParam<'w, 's, <B as Backend>::Reader>,
}

impl<B: Backend> GravityQuery<'_, '_, B> {
    /// Its direction and strength at `point`, or `None` where no field reaches.
    pub fn at(&self, point: Vec3) -> Option<Pull> {
        self.lend(None, |world| self.level.fields().pull_at(point, Some(world)))
    }

    /// The first surface that something at `point` would fall on, within `reach` metres: the place for its shadow.
    pub fn ground_below(&self, point: Vec3, reach: f32) -> Option<Hit> {
        self.lend(None, |world| self.level.fields().ground_below(point, reach, world))
    }

    pub(crate) fn lend<T>(&self, layers: Option<B::Layers>, ask: impl FnOnce(&dyn Surroundings) -> T) -> T {
        B::lend(&self.reader, &self.level, default(), layers, ask)
    }
}

/// The engine's own system applies the result, because the query borrows every body.
pub(crate) fn pull<B: Backend>(
    mut commands: Commands,
    gravity: GravityQuery<B>,
    mut bodies: Query<(Entity, &Pulled, Option<&mut Pulling<B>>)>,
) {
    for (entity, &Pulled(strength), known) in &mut bodies {
        let pull = B::placed(&gravity.reader, entity).and_then(|(_, pose)| gravity.at(pose.position));
        let acceleration = pull.map_or(Vec3::ZERO, |pull| pull.acceleration(strength));
        match known {
            Some(mut known) => known.1 = acceleration,
            None => _ = commands.entity(entity).insert(Pulling::<B>(default(), acceleration)),
        }
    }
}
