//! A course on Avian, in a Bevy app that runs nothing but physics.

use std::any::{Any, TypeId};
use std::time::Duration;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::ecs::system::SystemState;
use bevy::prelude::*;
use gravlab_avian::avian3d::prelude::*;
use gravlab_avian::{CHARACTER_LAYER, Falling, LevelQuery};
use gravlab_core::{BodyId, Character, Marks, Pose, Step};
use gravlab_course::{Body, Course};

use super::avian_app::{self, Tick};
use super::interface::{Backend, Presence, Surveyor};
use crate::driver::{BevySystems, NativeWorld, NativeWorldMut};
use crate::rounding::{first_pose, tick_length};

pub(super) struct AvianWorld {
    world: World,
    dt: Duration,
    level: SystemState<(LevelQuery<'static, 'static>, MoveAndSlide<'static, 'static>)>,
    bodies: Vec<Entity>,
    /// One for each body, though only a loose one uses it.
    falling: Vec<Falling>,
    characters: Vec<Entity>,
    /// The types of contestant whose systems it has.
    installed: Vec<TypeId>,
}

impl AvianWorld {
    pub(super) fn new(course: &Course) -> Self {
        let mut world = avian_app::build();
        let spawn = |body: &Body| {
            let pose = first_pose(body);
            let kind = if body.is_still() { RigidBody::Static } else { RigidBody::Kinematic };
            let placed = (Transform::IDENTITY, Position(pose.position), Rotation(pose.rotation));
            let collider = body.surface().derived(gravlab_avian::collider);
            let Some(mass) = body.mass() else {
                return world.spawn((kind, placed, collider, gravlab_avian::level_body())).id();
            };
            // A `Mass` would leave the inertia that of water.
            let density = ColliderDensity(mass as f32 / collider.shape().mass_properties(1.0).mass());
            world.spawn((RigidBody::Dynamic, placed, collider, density)).id()
        };
        let bodies: Vec<_> = course.level().iter().map(spawn).collect();
        let (level, falling) = (SystemState::new(&mut world), vec![Falling::default(); bodies.len()]);
        Self {
            world,
            dt: tick_length(course),
            level,
            bodies,
            falling,
            characters: Vec::new(),
            installed: Vec::new(),
        }
    }

    fn state(&self, entity: Entity) -> (Pose, Vec3) {
        let state = self.world.entity(entity).get_components::<(&Position, &Rotation, &LinearVelocity)>();
        let (position, rotation, velocity) = state.expect("every rigid body has these");
        (Pose::new(position.0, rotation.0), velocity.0)
    }
}

impl Backend for AvianWorld {
    fn body_id(&self, body: usize) -> BodyId {
        gravlab_avian::body_id(self.bodies[body])
    }

    fn body_pose(&self, body: usize) -> Pose {
        self.state(self.bodies[body]).0
    }

    fn drive(&mut self, body: usize, linear: Vec3, angular: Vec3) {
        self.world.entity_mut(self.bodies[body]).insert((LinearVelocity(linear), AngularVelocity(angular)));
    }

    fn pull(&mut self, body: usize, acceleration: Vec3) {
        let mut entity = self.world.entity_mut(self.bodies[body]);
        if let Ok((forces, is_asleep)) = entity.get_components_mut::<(Forces, Has<Sleeping>)>() {
            self.falling[body].pull(forces, is_asleep, acceleration);
        }
    }

    fn remove(&mut self, body: usize) {
        self.world.despawn(self.bodies[body]);
    }

    fn add_character(&mut self, character: &Character, pose: Pose, presence: Presence) -> usize {
        let mut body =
            self.world.spawn((gravlab_avian::character(character.capsule, pose), Transform::IDENTITY));
        body.insert(Mass(character.mass));
        if presence == Presence::Blocks {
            body.insert(CollisionLayers::new(CHARACTER_LAYER, LayerMask::ALL));
        }
        self.characters.push(body.id());
        self.characters.len() - 1
    }

    fn character_id(&self, character: usize) -> BodyId {
        gravlab_avian::body_id(self.characters[character])
    }

    fn shift(&mut self, character: usize, to: Vec3) {
        self.world.entity_mut(self.characters[character]).insert(Position(to));
    }

    fn character(&self, character: usize) -> (Pose, Vec3) {
        self.state(self.characters[character])
    }

    fn apply(&mut self, character: usize, step: &Step) {
        gravlab_avian::apply(step, &mut self.world.entity_mut(self.characters[character]));
    }

    fn install(&mut self, systems: &dyn BevySystems) {
        let kind = (systems as &dyn Any).type_id();
        if self.installed.contains(&kind) {
            return;
        }
        self.installed.push(kind);
        // A finished app refuses plugins, so a new one borrows the world.
        let mut host = App::empty();
        std::mem::swap(host.world_mut(), &mut self.world);
        systems.install(&mut host, Tick.intern());
        host.finish();
        host.cleanup();
        std::mem::swap(host.world_mut(), &mut self.world);
    }

    fn entity(&mut self, character: usize) -> Option<EntityWorldMut<'_>> {
        Some(self.world.entity_mut(self.characters[character]))
    }

    fn survey(&mut self, marks: &Marks, ask: Surveyor) {
        let world = &self.world;
        let (level, mover) = self.level.get(world).expect("the physics plugins are in");
        ask(&level.with(marks), &|character| NativeWorld::Avian {
            world,
            mover: &mover,
            body: self.characters[character],
        });
    }

    fn native(&mut self) -> NativeWorldMut<'_> {
        NativeWorldMut::Avian(&mut self.world)
    }

    fn step(&mut self) {
        let world = &mut self.world;
        world.resource_mut::<Time>().advance_by(self.dt);
        world.run_schedule(Tick);
        // What `App::update` would do: without it, removals pile up for as long as the run lasts.
        world.clear_trackers();
    }
}
