//! Giving walkers their bodies, and keeping those in step with them.

use avian3d::prelude::*;
use bevy::prelude::*;
use gravlab_bevy::{Bodiless, Place, Walker, pose_of};
use gravlab_core::{Capsule, Pose};

use crate::body::{CharacterBody, capsule_collider, character};
use crate::shapes::has_size;

/// What the plugin last gave a walker, so that it can tell a change from the game's own choice.
#[derive(Component)]
pub struct Fitted {
    capsule: Capsule,
    /// kg.
    mass: f32,
}

impl Fitted {
    fn of(walker: &Walker) -> Self {
        Self { capsule: walker.capsule(), mass: walker.character.mass }
    }

    /// Keeps the collider and the mass in step with a walker that changes, or is rolled back or replaced.
    pub(crate) fn follow(
        &mut self,
        walker: &Walker,
        mut collider: Mut<Collider>,
        entity: Entity,
        commands: &mut Commands,
    ) {
        let wanted = Self::of(walker);
        // Avian scales a collider with its entity, but a capsule's size is the character's own.
        if (collider.is_changed() || self.capsule != wanted.capsule)
            && (!has_size(&**collider.shape(), wanted.capsule) || collider.scale() != Vec3::ONE)
        {
            *collider = capsule_collider(wanted.capsule);
        }
        if self.mass != wanted.mass {
            commands.entity(entity).try_insert(Mass(wanted.mass));
        }
        *self = wanted;
    }
}

type LacksBody = (Or<(Without<Fitted>, Without<CharacterBody>)>, Without<Bodiless>);
type Unfitted<'a> = (
    Entity,
    &'a mut Walker,
    (&'a Transform, Option<&'a Place>, Option<(&'a Position, &'a Rotation)>),
    (Option<&'a CollisionLayers>, Option<&'a Mass>, Option<&'a LockedAxes>),
);

pub(crate) fn fit_bodies(mut commands: Commands, mut walkers: Query<Unfitted, LacksBody>) {
    for (entity, mut walker, (transform, place, placed), (layers, mass, locked)) in &mut walkers {
        let placed = placed.filter(|(position, _)| **position != Position::PLACEHOLDER);
        let spawned = place.map_or(pose_of(transform), |place| place.pose);
        let pose = placed.map_or(spawned, |(position, rotation)| Pose::new(position.0, rotation.0));
        walker.character.mass = mass.map_or(walker.character.mass, |mass| mass.0);
        let (layers, locked) = (layers.copied().unwrap_or_default(), locked.copied().unwrap_or_default());
        let own = (layers, Mass(walker.character.mass), locked, Fitted::of(&walker));
        commands.entity(entity).try_insert(character(walker.capsule(), pose)).try_insert(own);
    }
}

type Regiven = Or<(Changed<LockedAxes>, Changed<Mass>)>;
type Given<'a> = (&'a mut Walker, &'a Fitted, &'a mut LockedAxes, &'a Mass);

/// Takes on the locked axes and the mass that the game gives a walker's body, at any time.
pub(crate) fn adopt(mut walkers: Query<Given, Regiven>) {
    for (mut walker, fitted, mut locked, mass) in &mut walkers {
        walker.lock([
            locked.is_translation_x_locked(),
            locked.is_translation_y_locked(),
            locked.is_translation_z_locked(),
        ]);
        *locked = locked.lock_rotation_x().lock_rotation_y().lock_rotation_z();
        if mass.0 != fitted.mass {
            walker.character.mass = mass.0;
        }
    }
}
