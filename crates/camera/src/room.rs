//! Finding room for the camera.

use gravlab_core::Ray;
use gravlab_core::glam::{Quat, Vec3};

use crate::focus::Subject;

/// The level, as seen from the subject. Each `direction` is a unit one, from the subject toward the camera.
pub(crate) struct Room<'a, S> {
    pub(crate) subject: &'a Subject,
    pub(crate) clearance: f32,
    pub(crate) sweep: S,
}

impl<S: FnMut(Ray, f32) -> Option<f32>> Room<'_, S> {
    /// How far the camera can go, of `reach` metres. It passes what hides little of the subject, if it is clear of that at `next` metres.
    pub(crate) fn along(&mut self, direction: Vec3, reach: f32, next: f32) -> f32 {
        let (centre, capsule, up) = (self.subject.pose.position, self.subject.capsule, self.subject.up);
        let Some(free) = (self.sweep)(Ray::new(centre, direction, reach), self.clearance) else {
            return reach;
        };
        // On a slant, so that neither a post nor a rail crosses two of the three lines.
        let slant = (up.cross(direction).normalize_or_zero() + up) * 0.9 * capsule.radius;
        let is_blocked = |from: &Vec3| (self.sweep)(Ray::new(*from, direction, reach), 0.0).is_some();
        let is_hidden = [centre - slant, centre, centre + slant].into_iter().filter(is_blocked).count() > 1;
        let arrival = Ray::new(centre + direction * (next - self.clearance), direction, self.clearance);
        if is_hidden || (self.sweep)(arrival, self.clearance).is_some() { free } else { reach }
    }

    /// The turn that takes the camera from `free` metres away to `wanted`: up what is in its way, or else along it.
    pub(crate) fn swing(&mut self, direction: Vec3, free: f32, wanted: f32) -> Quat {
        let (up, stop) = (self.subject.up, direction * free);
        let (side, mut best) = (up.cross(direction).normalize_or_zero(), stop);
        for way in [up, side, -side] {
            let gained = stop.dot(way);
            let needed = (gained * gained + wanted * wanted - free * free).sqrt() - gained;
            // A thinner ball, since it slides along what has stopped it.
            let hit =
                (self.sweep)(Ray::new(self.subject.pose.position + stop, way, needed), self.clearance / 2.0);
            let place = stop + way * hit.map_or(needed, |hit| hit - self.clearance);
            if place.length() > best.length() || hit.is_none() {
                best = place;
            }
            if hit.is_none() {
                break;
            }
        }
        gravlab_core::heading::between(direction, best.normalize_or(direction), side)
    }

    /// The least distance at which the camera is outside the subject, m.
    pub(crate) fn outside(&self, direction: Vec3) -> f32 {
        let (capsule, level) = (self.subject.capsule, direction.cross(self.subject.pose.up()).length());
        let past_an_end =
            capsule.radius + capsule.half_segment() * direction.dot(self.subject.pose.up()).abs();
        1.1 * (capsule.radius / level).min(past_an_end)
    }
}
