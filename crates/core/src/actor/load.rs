//! Going on from a save, in a level whose bodies have other names.

use glam::Vec3;

use super::think::Actor;
use crate::{BodyFilter, BodyId, BodyKind, CharacterController, Planet, Pose, Surroundings, Tick};

impl Actor {
    /// Says that the level may have been spawned afresh since its last tick. Reading it with serde says so too.
    pub fn mark_loaded(&mut self) {
        self.is_loaded = true;
    }

    /// Whether it has been loaded, and has not had a tick since.
    #[inline]
    pub fn is_loaded(&self) -> bool {
        self.is_loaded
    }

    /// The pose and the velocity with which the engine left its body after its last step, which took `dt` seconds.
    pub fn last_state(&self, dt: f32) -> Option<(Pose, Vec3)> {
        let (step, ground) = (self.step?, self.status.ground_velocity);
        let stopping = self.status.contacts().filter(|_| step.kind != BodyKind::Kinematic);
        let velocity = stopping.fold(step.velocity, |velocity, contact| {
            velocity - contact.normal * (velocity - ground).dot(contact.normal).min(0.0)
        });
        Some((Pose { position: step.pose.position + velocity * dt, ..step.pose }, velocity))
    }

    /// Finds each body that it remembers by where that was: what it touched, and its planet.
    pub(super) fn find_bodies_again(
        &mut self,
        controller: &mut dyn CharacterController,
        tick: &Tick,
        world: &dyn Surroundings,
    ) {
        let (status, capsule) = (&mut self.status, self.capsule.unwrap_or(tick.character.capsule));
        let (carried, mut names) = (status.ground_velocity * tick.dt, Vec::new());
        // First, since its centre tells a body more surely than a point of contact does.
        let planet = self.planet_centre.map_or_else(
            || Planet::underfoot(world, tick.pose.position),
            |centre| world.marks().nearest_centre(centre),
        );
        names.extend(status.planet.zip(planet.map(|planet| planet.body)));
        for contact in status.contacts.iter_mut().flatten() {
            let near = contact.point + contact.normal * capsule.radius / 2.0;
            let found = world.closest_point(near, capsule.radius + carried.length(), BodyFilter::Everything);
            names.extend(found.map(|hit| (contact.body, hit.body)));
            found.inspect(|hit| contact.collider = world.collider_at(hit.body, hit.point));
        }

        let mut rename = |body: &mut BodyId| {
            *body = names.iter().find(|(old, _)| old == body).map_or(BodyId::NONE, |&(_, new)| new)
        };
        controller.rename_bodies(&mut rename);
        let touched = status.contacts.iter_mut().flatten().map(|contact| &mut contact.body);
        touched.chain(&mut status.planet).chain(self.pusher.bodies_mut()).for_each(rename);
        self.foothold = None;
        // It was in these already, so the game is not told again.
        status.visits.0.clear();
        status.visits.follow(capsule, tick.pose.position, tick.pose, 0.0, world);
    }
}
