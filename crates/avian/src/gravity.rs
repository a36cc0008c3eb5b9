//! Gravity for things that are not walkers.

use avian3d::dynamics::rigid_body::forces::ForcesItem;
use avian3d::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use gravlab_bevy::{Level, Pulled};
use gravlab_core::Hit;
use gravlab_core::field::{self, Pull};

use crate::surroundings::LevelQuery;

/// The system parameter that tells gravity anywhere, as of the last tick.
///
/// It borrows every `Position` and velocity, so a system that has it cannot also change those.
#[derive(SystemParam)]
pub struct GravityQuery<'w, 's> {
    level: Res<'w, Level>,
    query: LevelQuery<'w, 's>,
}

impl GravityQuery<'_, '_> {
    /// Its direction and strength at `point`, or `None` where no field reaches.
    pub fn at(&self, point: Vec3) -> Option<Pull> {
        self.level.fields().pull_at(point, Some(&self.query.for_points(&self.level)))
    }

    /// The first surface that something at `point` would fall on, within `reach` metres: the place for its shadow.
    pub fn ground_below(&self, point: Vec3, reach: f32) -> Option<Hit> {
        self.level.fields().ground_below(point, reach, &self.query.for_points(&self.level))
    }
}

/// Pulls one loose body as gravity does, and lets it sleep. Turn Avian's own gravity off for the body.
///
/// The plugin does this for each [`Pulled`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Falling {
    /// m/s².
    when_last_awake: Vec3,
}

impl Falling {
    /// Gives the body an `acceleration` for the next step. A sleeping one wakes only if that has changed.
    pub fn pull(&mut self, mut forces: ForcesItem, is_asleep: bool, acceleration: Vec3) {
        if !is_asleep {
            forces.non_waking().apply_linear_acceleration(acceleration);
        } else if field::wakes(self.when_last_awake, acceleration) {
            forces.apply_linear_acceleration(acceleration);
        } else {
            return;
        }
        self.when_last_awake = acceleration;
    }
}

/// A pulled body's memory, and the acceleration that it is about to get, m/s².
#[derive(Component)]
pub(crate) struct Pulling(Falling, Vec3);

/// Apart from `push`, because the level's query borrows every velocity.
pub(crate) fn pull(
    mut commands: Commands,
    gravity: GravityQuery,
    mut bodies: Query<(Entity, &Pulled, &Position, Option<&mut Pulling>)>,
) {
    for (entity, Pulled(strength), position, known) in &mut bodies {
        let now = gravity.at(position.0).map_or(Vec3::ZERO, |pull| pull.acceleration(*strength));
        match known {
            Some(mut known) => known.1 = now,
            None => _ = commands.entity(entity).insert(Pulling(Falling::default(), now)),
        }
    }
}

pub(crate) fn push(mut bodies: Query<(&mut Pulling, Forces, Has<Sleeping>), With<Pulled>>) {
    for (pulling, forces, is_asleep) in &mut bodies {
        let Pulling(falling, acceleration) = pulling.into_inner();
        falling.pull(forces, is_asleep, *acceleration);
    }
}
