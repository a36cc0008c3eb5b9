//! Gravity for things that are not walkers.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_rapier3d::prelude::*;
use gravlab_bevy::Pulled;
use gravlab_core::Hit;
use gravlab_core::field::Pull;

use super::context::LevelReader;
use crate::falling::Falling;
use crate::surroundings::Survey;

/// The system parameter that tells gravity anywhere, as of the last tick.
#[derive(SystemParam)]
pub struct GravityQuery<'w, 's> {
    reader: LevelReader<'w, 's>,
}

impl GravityQuery<'_, '_> {
    /// Its direction and strength at `point`, or `None` where no field reaches.
    pub fn at(&self, point: Vec3) -> Option<Pull> {
        self.reader.read(Survey::default(), |world| self.reader.level.fields().pull_at(point, Some(&world)))
    }

    /// The first surface that something at `point` would fall on, within `reach` metres: the place for its shadow.
    pub fn ground_below(&self, point: Vec3, reach: f32) -> Option<Hit> {
        self.reader
            .read(Survey::default(), |world| self.reader.level.fields().ground_below(point, reach, &world))
    }
}

/// A pulled body's memory, and the acceleration that it is about to get, m/s².
#[derive(Component)]
pub(super) struct Pulling(Falling, Vec3);

/// Apart from `push`, because the query borrows every body.
pub(super) fn pull(
    mut commands: Commands,
    gravity: GravityQuery,
    mut pulled: Query<(Entity, &Pulled, &RapierRigidBodyHandle, Option<&mut Pulling>)>,
) {
    for (entity, Pulled(strength), handle, known) in &mut pulled {
        let pull =
            gravity.reader.context.1.bodies.get(handle.0).and_then(|body| gravity.at(body.translation()));
        let acceleration = pull.map_or(Vec3::ZERO, |pull| pull.acceleration(*strength));
        match known {
            Some(mut known) => known.1 = acceleration,
            None => _ = commands.entity(entity).insert(Pulling(Falling::default(), acceleration)),
        }
    }
}

type Active = (With<Pulled>, Without<RigidBodyDisabled>);

pub(super) fn push(
    mut bodies: Single<&mut RapierRigidBodySet, With<DefaultRapierContext>>,
    mut pulled: Query<(&mut Pulling, &RapierRigidBodyHandle), Active>,
) {
    for (pulling, handle) in &mut pulled {
        let Pulling(falling, acceleration) = pulling.into_inner();
        if let Some(body) = bodies.bodies.get_mut(handle.0) {
            falling.pull(body, *acceleration);
        }
    }
}

pub(super) fn let_go(
    mut bodies: Single<&mut RapierRigidBodySet, With<DefaultRapierContext>>,
    mut pulled: Query<(&mut Pulling, &RapierRigidBodyHandle), Active>,
) {
    for (mut pulling, handle) in &mut pulled {
        bodies.bodies.get_mut(handle.0).into_iter().for_each(|body| pulling.0.let_go(body));
    }
}
