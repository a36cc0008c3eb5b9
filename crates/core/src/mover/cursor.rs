//! A capsule on its way through one part of a tick.

use glam::Vec3;

use super::nearby::Nearby;
use super::scene::Scene;
use crate::{Contact, Pose};

/// The most queries that one stage of a move makes. If they run out, it stops short.
pub(super) const MAX_LOOKS: usize = 8;

/// A pose, and what is around it.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    pub(super) scene: &'a Scene<'a>,
    pub(super) up: Vec3,
    pub(super) pose: Pose,
    pub(super) nearby: Nearby,
    /// How far it has gone since it last looked, m.
    unseen: f32,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(scene: &'a Scene<'a>, pose: Pose, up: Vec3) -> Self {
        Self { scene, up, pose, nearby: Nearby::gather(scene, pose, up), unseen: 0.0 }
    }

    /// Moves by `shift`, or by as much of it as it has looked, and looks again unless that was slight.
    pub(super) fn shift(&mut self, shift: Vec3) {
        /// Over this many radii, an edge's gap is off by less than the slop if it is taken for a plane's.
        const SLIGHT: f32 = 0.02;
        let before = self.pose.position;
        self.pose.position += shift.clamp_length_max(self.scene.tolerances.stride - self.unseen);
        self.unseen += shift.length();
        if self.unseen <= SLIGHT * self.scene.capsule.radius {
            self.nearby.shift(self.pose.position - before);
        } else {
            *self = Self::new(self.scene, self.pose, self.up);
        }
    }

    pub(super) fn support(&self) -> Option<Contact> {
        self.nearby.support(self.scene, self.up)
    }

    /// The share of `shift` that it can make before it meets a surface.
    pub(super) fn free_share(&self, shift: Vec3) -> f32 {
        let planes = self.nearby.iter().map(|surface| self.nearby.no_deeper(&surface.contact));
        let met = planes.filter(|plane| !plane.allows(shift));
        met.map(|plane| plane.least / plane.normal.dot(shift)).fold(1.0, f32::min)
    }
}
