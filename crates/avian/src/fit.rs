//! Giving walkers and the level their bodies and colliders.

use avian3d::prelude::*;
use bevy::prelude::*;
use gravlab_bevy::backend::ModelBody;
use gravlab_bevy::{Blocking, Bodiless, LevelBody, LevelCollider, Walker, pose_of};
use gravlab_core::{Capsule, Pose};

use crate::body::{CHARACTER_LAYER, CharacterBody, capsule_collider, character};
use crate::level::{collider, level_body};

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
        collider: Ref<Collider>,
        entity: Entity,
        commands: &mut Commands,
    ) {
        let wanted = Self::of(walker);
        let size = || collider.shape().as_capsule().map(|has| (has.radius, has.segment.b.y.abs()));
        if (collider.is_changed() || self.capsule != wanted.capsule)
            && size() != Some((wanted.capsule.radius, wanted.capsule.half_segment()))
        {
            commands.entity(entity).insert(capsule_collider(wanted.capsule));
        }
        if self.mass != wanted.mass {
            commands.entity(entity).insert(Mass(wanted.mass));
        }
        *self = wanted;
    }
}

type LacksBody = (Or<(Without<Fitted>, Without<CharacterBody>)>, Without<Bodiless>);
type Unfitted = (
    Entity,
    &'static mut Walker,
    &'static Transform,
    Option<(&'static Position, &'static Rotation)>,
    (Option<&'static CollisionLayers>, Option<&'static Mass>, Option<&'static LockedAxes>, Has<Blocking>),
);

pub(crate) fn fit_bodies(mut commands: Commands, mut walkers: Query<Unfitted, LacksBody>) {
    for (entity, mut walker, transform, placed, (layers, mass, locked, is_blocking)) in &mut walkers {
        let placed = placed.filter(|(position, _)| **position != Position::PLACEHOLDER);
        let pose =
            placed.map_or(pose_of(transform), |(position, rotation)| Pose::new(position.0, rotation.0));
        // A collider brings the default layers with it, so those are not the game's choice.
        let own = CollisionLayers::new(
            CHARACTER_LAYER,
            if is_blocking { LayerMask::ALL } else { !CHARACTER_LAYER },
        );
        let layers = layers.copied().filter(|&layers| layers != CollisionLayers::default()).unwrap_or(own);
        let locked = locked.copied().unwrap_or_default();
        let axes = [
            locked.is_translation_x_locked(),
            locked.is_translation_y_locked(),
            locked.is_translation_z_locked(),
        ];
        walker.adopt(mass.map(|mass| mass.0), axes);
        commands.entity(entity).insert(character(walker.capsule(), pose)).insert((
            layers,
            Mass(walker.character.mass),
            locked.lock_rotation_x().lock_rotation_y().lock_rotation_z(),
            Fitted::of(&walker),
        ));
    }
}

pub(crate) fn fit_model(
    mut commands: Commands,
    parts: Query<(Entity, &ModelBody, &LevelCollider), Added<ModelBody>>,
) {
    for (entity, part, LevelCollider(solid)) in &parts {
        let mut entity = commands.entity(entity);
        match part {
            ModelBody::Fixed => entity.insert_if_new(RigidBody::Static),
            ModelBody::Dynamic { mass } => {
                // A `Mass` would leave the inertia that of water.
                let density = ColliderDensity(mass / solid.mesh().volume().max(f32::EPSILON.into()) as f32);
                entity.insert((RigidBody::Dynamic, GravityScale(0.0), density))
            }
        };
    }
}

pub(crate) fn fit_level(
    mut commands: Commands,
    shapes: Query<(Entity, &LevelCollider), Changed<LevelCollider>>,
    bodies: Query<(Entity, Option<&RigidBody>), Added<LevelBody>>,
) {
    for (entity, LevelCollider(solid)) in &shapes {
        commands.entity(entity).insert(collider(solid));
    }
    for (entity, _) in bodies.iter().filter(|(_, kind)| !kind.is_some_and(RigidBody::is_dynamic)) {
        commands.entity(entity).insert_if_new(level_body());
    }
}
