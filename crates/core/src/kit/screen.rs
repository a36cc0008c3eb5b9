//! The level, without some of its bodies.

use glam::Vec3;

use crate::{BodyFilter, BodyId, Capsule, Contact, Hit, Pose, Ray, Surroundings};

/// Hides bodies as collision layers do: from a query for [`BodyFilter::Everything`], so that gravity stays as it is.
pub struct Screened<'a, F> {
    world: &'a dyn Surroundings,
    hides: F,
}

impl<'a, F: Fn(BodyId) -> bool> Screened<'a, F> {
    /// `world` without the bodies that it `hides`.
    pub fn new(world: &'a dyn Surroundings, hides: F) -> Self {
        Self { world, hides }
    }

    fn is_hidden(&self, hit: &Hit, filter: BodyFilter) -> bool {
        filter == BodyFilter::Everything && (self.hides)(hit.body)
    }
}

impl<F: Fn(BodyId) -> bool> Surroundings for Screened<'_, F> {
    fn cast_ray(&self, ray: Ray, filter: BodyFilter) -> Option<Hit> {
        /// The most hidden surfaces that it looks through.
        const MAX_CASTS: usize = 16;
        let mut gone = 0.0;
        for _ in 0..MAX_CASTS {
            let rest =
                Ray::new(ray.origin + ray.direction * gone, ray.direction, (ray.reach - gone).max(0.0));
            let hit = self.world.cast_ray(rest, filter)?;
            if !self.is_hidden(&hit, filter) {
                return Some(Hit { distance: gone + hit.distance, ..hit });
            }
            gone += hit.distance + 1e-3_f32.max(1e-6 * hit.point.length());
        }
        None
    }

    /// A sweep cannot go on from inside a body, so it sees nothing behind one that is hidden.
    fn cast_capsule(&self, capsule: Capsule, from: Pose, direction: Vec3, reach: f32) -> Option<Hit> {
        self.world.cast_capsule(capsule, from, direction, reach).filter(|hit| !(self.hides)(hit.body))
    }

    fn closest_point(&self, point: Vec3, reach: f32, filter: BodyFilter) -> Option<Hit> {
        match self.world.closest_point(point, reach, filter) {
            Some(hit) if self.is_hidden(&hit, filter) => {
                self.world.closest_point(point, reach, BodyFilter::Planets)
            }
            hit => hit,
        }
    }

    fn overlaps(&self, capsule: Capsule, at: Pose, margin: f32, each: &mut dyn FnMut(Contact)) {
        self.world.overlaps(capsule, at, margin, &mut |contact| {
            if !(self.hides)(contact.body) {
                each(contact);
            }
        });
    }

    crate::pass_on!(world: motion, bodies_near, collider_at, is_dynamic, sensors, pieces, overview, marks);
}
