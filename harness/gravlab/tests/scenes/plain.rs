//! A stage on Rapier with no plugin, driven as the manual says.

use bevy::prelude::*;
use gravlab_bevy::prelude::*;
use gravlab_core::actor::{Actor, Crowd};
use gravlab_core::{BodyId, ColliderId, Marks, Outline, PlanetBody, Tick};
use gravlab_rapier::rapier3d::prelude::*;
use gravlab_rapier::{CHARACTER_GROUP, Falling, RapierSurroundings, body_id, collider_id, pose_of};

use crate::stage::{DT, GRAVITY, Prop, Role, Thing};

#[derive(Default)]
pub struct Plain {
    physics: PhysicsWorld,
    things: Vec<(RigidBodyHandle, Option<Prop>, Falling)>,
    marks: Marks,
    crowd: Crowd,
}

impl Plain {
    pub fn add(&mut self, prop: Prop) -> Thing {
        let (physics, shape) = (&mut self.physics, gravlab_rapier::shape(&prop.solid));
        let at = |body: RigidBodyBuilder| body.translation(prop.at).gravity_scale(0.0);
        let body = match prop.role {
            Role::Fixed => gravlab_rapier::insert_level_body(physics, at(RigidBodyBuilder::fixed()), shape),
            Role::Moving(velocity) => {
                let body = RigidBodyBuilder::kinematic_velocity_based().linvel(velocity);
                gravlab_rapier::insert_level_body(physics, at(body), shape)
            }
            Role::Loose(mass, velocity) => {
                physics
                    .insert(
                        at(RigidBodyBuilder::dynamic().linvel(velocity)),
                        ColliderBuilder::new(shape).mass(mass),
                    )
                    .0
            }
            Role::Sensor => {
                physics.insert(at(RigidBodyBuilder::fixed()), ColliderBuilder::new(shape).sensor(true)).0
            }
        };
        self.things.push((body, Some(prop), Falling::default()));
        Thing(self.things.len() - 1)
    }

    pub fn add_walker(&mut self, capsule: gravlab_core::Capsule, at: Vec3) {
        let (body, collider) =
            gravlab_rapier::character(capsule, gravlab_core::Pose::new(at, Quat::IDENTITY));
        self.things.push((self.physics.insert(body, collider).0, None, Falling::default()));
    }

    pub fn body(&self, thing: Thing) -> BodyId {
        body_id(self.things[thing.0].0)
    }

    fn handle(&self, thing: Thing) -> ColliderHandle {
        self.physics.bodies[self.things[thing.0].0].colliders()[0]
    }

    pub fn collider(&self, thing: Thing) -> ColliderId {
        collider_id(self.handle(thing))
    }

    pub fn is_asleep(&self, thing: Thing) -> bool {
        self.physics.bodies[self.things[thing.0].0].is_sleeping()
    }

    fn mark(&mut self) {
        let bodies = &self.physics.bodies;
        let props = self.things.iter().filter_map(|(body, prop, _)| Some((*body, prop.as_ref()?)));
        let planets = props.clone().filter_map(|(body, prop)| {
            let (planet, outline) = (prop.planet?, Outline::of(&prop.solid));
            Some(
                PlanetBody::new(body_id(body), pose_of(&bodies[body]), outline, Some(planet.down))
                    .with_strength(planet.strength),
            )
        });
        self.marks.set_level(planets, []);
        self.marks.set_surfaces(
            props.filter_map(|(body, prop)| Some((collider_id(bodies[body].colliders()[0]), prop.surface?))),
        );
    }

    /// Each thing has an entity in `world`, which holds its walker and is given its pose.
    pub fn tick(&mut self, world: &mut World, entities: &[Entity]) {
        self.mark();
        let mut walkers = world.query::<(&mut Walker, &mut Steering, Has<Blocking>)>();
        let mut members = Vec::new();
        for (index, &entity) in entities.iter().enumerate() {
            if let Ok((walker, _, true)) = walkers.get(world, entity) {
                let (thing, handle) = (Thing(index), self.handle(Thing(index)));
                let pose = pose_of(&self.physics.bodies[self.things[index].0]);
                members.push(walker.as_member(
                    self.body(thing),
                    self.collider(thing),
                    pose,
                    &walker.character,
                ));
                self.physics.colliders[handle]
                    .set_collision_groups(InteractionGroups::all().with_memberships(CHARACTER_GROUP));
            }
        }
        self.crowd.set(members, DT);
        for (index, &entity) in entities.iter().enumerate() {
            let collider = self.handle(Thing(index));
            let (body, prop, falling) = &mut self.things[index];
            let level = RapierSurroundings::new(self.physics.query_pipeline(), &self.marks);
            let (pose, velocity) =
                (pose_of(&self.physics.bodies[*body]), self.physics.bodies[*body].linvel());
            if let Ok((mut walker, mut steering, is_blocking)) = walkers.get_mut(world, entity) {
                let (character, mut controller) = (walker.character, walker.controller.clone());
                let (tick, actor): (_, &mut Actor) =
                    (Tick::new(DT, pose, velocity, character, steering.next_tick()), &mut walker);
                if is_blocking {
                    let own = actor.as_member(body_id(*body), collider_id(collider), pose, &character);
                    actor.meet(&self.crowd, own, DT);
                }
                actor.think(&mut *controller, tick, &level);
                gravlab_rapier::apply_held(actor, &mut self.physics.bodies);
                gravlab_rapier::apply_actor(
                    actor,
                    &character,
                    &mut self.physics.bodies[*body],
                    collider,
                    &mut self.physics.colliders,
                );
                walker.controller = controller;
            } else if prop.as_ref().is_some_and(|prop| matches!(prop.role, Role::Loose(..))) {
                let pull = self.marks.fields().pull_at(pose.position, Some(&level));
                falling.pull(
                    &mut self.physics.bodies[*body],
                    pull.map_or(Vec3::ZERO, |pull| pull.acceleration(GRAVITY)),
                );
            }
        }
        self.physics.step();
        for ((body, ..), &entity) in self.things.iter().zip(entities) {
            let body = &mut self.physics.bodies[*body];
            world.get::<Walker>(entity).inspect(|walker| gravlab_rapier::confine(walker, body));
            world.entity_mut(entity).insert(crate::game::transform(pose_of(body)));
        }
    }
}
