//! A course on Avian, in a Bevy app that runs nothing but physics.

use std::any::{Any, TypeId};
use std::time::Duration;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::ecs::system::SystemState;
use bevy::prelude::*;
use bevy::time::TimePlugin;
use gravlab_avian::avian3d::physics_transform::PhysicsTransformConfig;
use gravlab_avian::avian3d::prelude::*;
use gravlab_avian::{CHARACTER_LAYER, Falling, LevelQuery};
use gravlab_core::{BodyId, Character, Marks, Pose, Step};
use gravlab_course::{Body, Course};

use super::{Backend, Surveyor};
use crate::driver::{BevySystems, NativeWorld, NativeWorldMut};
use crate::rounding::{first_pose, tick_length};

/// The schedule of one step.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Tick;

/// A world with nothing in it but physics.
fn empty_world() -> World {
    let mut app = App::new();
    // Runs are parallel already, and costs are compared on one thread.
    let one_thread = TaskPoolPlugin { task_pool_options: TaskPoolOptions::with_num_threads(1) };
    // Building a schedule takes longer than most runs do, so what no course uses is left out.
    let physics =
        PhysicsPlugins::new(Tick).build().disable::<PhysicsInterpolationPlugin>().disable::<JointPlugin>();
    app.add_plugins((one_thread, TimePlugin, physics))
        .insert_resource(Gravity::ZERO)
        // A tree rebuilt in the background would make results depend on timing.
        .insert_resource(ColliderTreeOptimization { use_async_tasks: false, ..default() })
        // Every `Transform` stays the identity. Avian reads a rotated one as scaled by a rounding
        // error, and a sphere that is scaled unevenly becomes a coarse polyhedron.
        .insert_resource(PhysicsTransformConfig {
            propagate_before_physics: false,
            transform_to_position: false,
            position_to_transform: false,
            transform_to_collider_scale: false,
        })
        .edit_schedule(Tick, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    gravlab_avian::skip_unused_contacts(&mut app);
    app.finish();
    app.cleanup();
    std::mem::take(app.world_mut())
}

pub(crate) struct AvianWorld {
    world: World,
    dt: Duration,
    level: SystemState<(LevelQuery<'static, 'static>, MoveAndSlide<'static, 'static>)>,
    bodies: Vec<Entity>,
    /// One for each planet and prop, though only a loose one uses it.
    falling: Vec<Falling>,
    /// The types of contestant whose systems it has.
    installed: Vec<TypeId>,
}

impl AvianWorld {
    pub(crate) fn new(course: &Course) -> Self {
        let mut world = empty_world();
        let spawn = |body: &Body| {
            let pose = first_pose(body);
            let kind = if body.is_still() { RigidBody::Static } else { RigidBody::Kinematic };
            let placed = (Transform::IDENTITY, Position(pose.position), Rotation(pose.rotation));
            let collider = body.surface().derived(gravlab_avian::collider);
            let Some(mass) = body.mass() else {
                return world.spawn((kind, placed, collider, gravlab_avian::level_body())).id();
            };
            let density = gravlab_avian::density(&collider, mass as f32);
            world.spawn((RigidBody::Dynamic, placed, collider, density)).id()
        };
        let bodies: Vec<_> = course.level().iter().map(spawn).collect();
        let (level, falling) = (SystemState::new(&mut world), vec![Falling::default(); bodies.len()]);
        Self { world, dt: tick_length(course), level, bodies, falling, installed: Vec::new() }
    }

    fn get<C: Component>(&self, body: usize) -> &C {
        self.world.get(self.bodies[body]).expect("every rigid body has these")
    }
}

impl Backend for AvianWorld {
    fn id(&self, body: usize) -> BodyId {
        gravlab_avian::body_id(self.bodies[body])
    }

    fn pose(&self, body: usize) -> Pose {
        Pose::new(self.get::<Position>(body).0, self.get::<Rotation>(body).0)
    }

    fn velocity(&self, body: usize) -> Vec3 {
        self.get::<LinearVelocity>(body).0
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

    fn add_character(&mut self, character: &Character, pose: Pose, is_blocking: bool) -> usize {
        let mut body =
            self.world.spawn((gravlab_avian::character(character.capsule, pose), Transform::IDENTITY));
        body.insert(Mass(character.mass));
        if is_blocking {
            body.insert(CollisionLayers::new(CHARACTER_LAYER, LayerMask::ALL));
        }
        self.bodies.push(body.id());
        self.bodies.len() - 1
    }

    fn shift(&mut self, character: usize, to: Vec3) {
        self.world.entity_mut(self.bodies[character]).insert(Position(to));
    }

    fn apply(&mut self, character: usize, step: &Step) {
        gravlab_avian::apply(step, &mut self.world.entity_mut(self.bodies[character]));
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
        Some(self.world.entity_mut(self.bodies[character]))
    }

    fn survey(&mut self, marks: &Marks, ask: Surveyor) {
        let world = &self.world;
        let (level, mover) = self.level.get(world).expect("the physics plugins are in");
        ask(&level.with(marks), &|character| NativeWorld::Avian {
            world,
            mover: &mover,
            body: self.bodies[character],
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
