//! Gravity for things that are not walkers.

use bevy::ecs::system::{StaticSystemParam, SystemParam};
use bevy::prelude::*;
use gravlab_core::field::Pull;
use gravlab_core::{Hit, Surroundings};

use crate::backend::{Backend, Pulling, Space};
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
        self.pull(None, point)
    }

    /// Likewise, in the physics world that an entity is in, for a game that has several.
    pub fn near(&self, entity: Entity, point: Vec3) -> Option<Pull> {
        self.pull(self.space_of(entity), point)
    }

    /// The first surface that something at `point` would fall on, within `reach` metres: the place for its shadow.
    pub fn ground_below(&self, point: Vec3, reach: f32) -> Option<Hit> {
        self.lend(None, None, |world| world.marks().fields().ground_below(point, reach, world))?
    }

    fn pull(&self, space: Space, point: Vec3) -> Option<Pull> {
        self.lend(space, None, |world| world.marks().fields().pull_at(point, Some(world)))?
    }

    pub(crate) fn space_of(&self, entity: Entity) -> Space {
        if self.level.others.is_empty() { None } else { B::space_of(&self.reader, entity) }
    }

    pub(crate) fn lend<T>(
        &self,
        space: Space,
        layers: Option<B::Layers>,
        ask: impl FnOnce(&dyn Surroundings) -> T,
    ) -> Option<T> {
        B::lend(&self.reader, (space, self.level.of(space)?, default()), layers, ask)
    }
}

/// The engine's own system applies the result, because the query borrows every body.
pub(crate) fn pull<B: Backend>(
    gravity: GravityQuery<B>,
    marks: Query<&Pulled>,
    mut bodies: Query<(Entity, &mut Pulling<B>)>,
) {
    for (entity, mut pulling) in &mut bodies {
        let pull = B::placed(&gravity.reader, entity)
            .and_then(|(_, motion)| gravity.near(entity, motion.pose.position));
        let planet = pull.and_then(|pull| pull.body);
        // That wakes it, since what it lay on may be gone.
        if std::mem::replace(&mut pulling.planet, planet) != planet {
            pulling.falling = default();
        }
        pulling.acceleration = pull
            .zip(marks.get(pulling.mark).ok())
            .map_or(Vec3::ZERO, |(pull, mark)| pull.acceleration(mark.0));
    }
}
