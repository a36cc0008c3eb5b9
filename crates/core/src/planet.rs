//! What a level's author marks, beyond its colliders.

use glam::Vec3;

use crate::{BodyId, Pose, Surroundings};

/// A body that characters gravitate to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Planet {
    /// The body whose colliders are its ground.
    pub body: BodyId,
    /// Its centre now, in world space.
    pub centre: Vec3,
    /// Its rough size, m: exact for a sphere.
    pub radius: f32,
}

impl Planet {
    /// A planet from its parts.
    pub fn new(body: BodyId, centre: Vec3, radius: f32) -> Self {
        Self { body, centre, radius }
    }

    /// The radius to give a planet of any shape: the mean half size of its own bounding box.
    pub fn radius_of(size: Vec3) -> f32 {
        size.element_sum() / 6.0
    }

    /// The planet whose centre is nearest to `point`.
    pub fn nearest_centre(planets: &[Self], point: Vec3) -> Option<Self> {
        let distance = |planet: &Self| planet.centre.distance_squared(point);
        planets.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The planet to start with: the one whose ground is closest, or else roughly so.
    ///
    /// The nearest centre would pick a small moon overhead before the large planet underfoot.
    pub fn underfoot(world: &dyn Surroundings, point: Vec3) -> Option<Self> {
        let altitude = |planet: &Self| planet.centre.distance(point) - planet.radius;
        let closest = world.closest_point(point, f32::MAX).and_then(|hit| world.planet(hit.body));
        closest.or_else(|| world.planets().iter().copied().min_by(|a, b| altitude(a).total_cmp(&altitude(b))))
    }

    /// The direction from the centre to a body, or the body's own up if it is at the centre.
    pub fn up_at(&self, pose: Pose) -> Vec3 {
        (pose.position - self.centre).normalize_or(pose.up())
    }
}

/// The bodies that a level marks. The host keeps it current and lends it to an engine's adapter.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Marks {
    /// Every planet.
    pub planets: Vec<Planet>,
    /// The bodies that allow a wall jump.
    pub jump_walls: Vec<BodyId>,
}
