//! A body with a centre.

use glam::Vec3;

use crate::{BodyId, Pose};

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

    /// The direction from the centre to a body, or the body's own up if it is at the centre.
    pub fn up_at(&self, pose: Pose) -> Vec3 {
        (pose.position - self.centre).normalize_or(pose.up())
    }
}
