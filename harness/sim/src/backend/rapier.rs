//! A course on Rapier.

use gravlab_core::glam::Vec3;
use gravlab_core::{BodyId, Character, Marks, Pose, Step};
use gravlab_course::{Body, Course};
use gravlab_rapier::rapier3d::math;
use gravlab_rapier::rapier3d::prelude::{InteractionGroups, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};
use gravlab_rapier::{CHARACTER_GROUP, Falling, RapierSurroundings};

use super::{Backend, Surveyor};
use crate::driver::{NativeWorld, NativeWorldMut};
use crate::rounding::{first_pose, tick_length};

pub(crate) struct RapierWorld {
    physics: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
    /// One for each planet and prop, though only a loose one uses it.
    falling: Vec<Falling>,
    /// The characters that block each other.
    blocking: Vec<usize>,
}

impl RapierWorld {
    pub(crate) fn new(course: &Course) -> Self {
        let mut physics = PhysicsWorld::new();
        physics.gravity = Vec3::ZERO;
        physics.integration_parameters.dt = tick_length(course).as_secs_f32();
        let insert = |body: &Body| {
            let builder = if body.mass().is_some() {
                RigidBodyBuilder::dynamic()
            } else if body.is_still() {
                RigidBodyBuilder::fixed()
            } else {
                RigidBodyBuilder::kinematic_velocity_based()
            };
            let Pose { position, rotation } = first_pose(body);
            let builder = builder.pose(math::Pose::from_parts(position, rotation));
            let shape = body.surface().derived(gravlab_rapier::shape);
            match body.mass() {
                Some(mass) => gravlab_rapier::insert_dynamic_body(&mut physics, builder, shape, mass as f32),
                None => gravlab_rapier::insert_level_body(&mut physics, builder, shape),
            }
        };
        let bodies: Vec<_> = course.level().iter().map(insert).collect();
        Self { physics, falling: vec![Falling::default(); bodies.len()], bodies, blocking: Vec::new() }
    }
}

/// The groups that the plugin gives a `Blocking` walker.
fn blocking_groups() -> InteractionGroups {
    InteractionGroups::all().with_memberships(CHARACTER_GROUP)
}

impl Backend for RapierWorld {
    fn id(&self, body: usize) -> BodyId {
        gravlab_rapier::body_id(self.bodies[body])
    }

    fn pose(&self, body: usize) -> Pose {
        gravlab_rapier::pose_of(&self.physics.bodies[self.bodies[body]])
    }

    fn velocity(&self, body: usize) -> Vec3 {
        let body = &self.physics.bodies[self.bodies[body]];
        // Rapier disables a body that goes non-finite, and leaves it at its last good pose.
        if body.is_enabled() { body.linvel() } else { Vec3::NAN }
    }

    fn drive(&mut self, body: usize, linear: Vec3, angular: Vec3) {
        let body = &mut self.physics.bodies[self.bodies[body]];
        body.set_linvel(linear, true);
        body.set_angvel(angular, true);
    }

    fn pull(&mut self, body: usize, acceleration: Vec3) {
        self.falling[body].pull(&mut self.physics.bodies[self.bodies[body]], acceleration);
    }

    fn remove(&mut self, body: usize) {
        self.physics.remove_body(self.bodies[body]);
    }

    fn add_character(&mut self, character: &Character, pose: Pose, is_blocking: bool) -> usize {
        let (body, mut collider) = gravlab_rapier::character(character.capsule, pose);
        if is_blocking {
            collider = collider.collision_groups(blocking_groups());
            self.blocking.push(self.bodies.len());
        }
        self.bodies.push(self.physics.insert(body, collider.mass(character.mass)).0);
        self.bodies.len() - 1
    }

    fn shift(&mut self, character: usize, to: Vec3) {
        self.physics.bodies[self.bodies[character]].set_translation(to, true);
    }

    fn apply(&mut self, character: usize, step: &Step) {
        let body = &mut self.physics.bodies[self.bodies[character]];
        gravlab_rapier::apply(step, body, &mut self.physics.colliders);
    }

    fn survey(&mut self, marks: &Marks, ask: Surveyor) {
        let level = RapierSurroundings::new(self.physics.query_pipeline(), marks);
        ask(&level, &|character| {
            let (body, mut queries) = (self.bodies[character], level.queries());
            if self.blocking.contains(&character) {
                queries.filter = queries.filter.groups(blocking_groups()).exclude_rigid_body(body);
            }
            NativeWorld::Rapier { world: &self.physics, queries, body }
        });
    }

    fn native(&mut self) -> NativeWorldMut<'_> {
        NativeWorldMut::Rapier(&mut self.physics)
    }

    fn step(&mut self) {
        self.physics.step();
    }
}
