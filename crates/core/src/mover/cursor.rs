//! A capsule on its way through one part of a tick, and how it rises and falls.

use glam::Vec3;

use super::nearby::{Nearby, Planes};
use super::scene::Scene;
use super::solver;
use crate::{Contact, Pose};

/// The most queries that one stage of a move makes. If they run out, it stops short.
pub(super) const MAX_LOOKS: usize = 8;
/// A wall that overhangs by less than this sine, as a plumb one does on a curved world, does not stop a climb.
const UPRIGHT: f32 = 0.1;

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

    /// Goes `height` metres straight up, or down if that is negative, until it touches something in its way.
    pub(super) fn go_straight(&mut self, height: f32) {
        let target = self.pose.position + self.up * height;
        for look in 0..MAX_LOOKS {
            let mut left = self.up * (target - self.pose.position).dot(self.up);
            if height > 0.0 {
                let walls = self.nearby.iter().map(|each| &each.contact).filter(|wall| {
                    wall.gap <= self.scene.tolerances.touch && wall.normal.dot(self.up).abs() < UPRIGHT
                });
                let planes: Planes = walls.map(|wall| self.nearby.no_deeper(wall)).collect();
                left = solver::closest(&planes, left).unwrap_or(left);
            }
            let shift = left * self.free_share(left);
            if !self.is_worth_moving(shift, look) {
                break;
            }
            self.shift(shift);
        }
    }

    /// Goes `height` metres up or down, and slides along what it meets. A fall ends on the first thing that
    /// holds it, wherever in the move that is.
    pub(super) fn go_sliding(&mut self, height: f32) {
        let (target, touch) = (self.pose.position + self.up * height, self.scene.tolerances.touch);
        for look in 0..MAX_LOOKS {
            if height < 0.0 && self.support().is_some() {
                break;
            }
            let touched = self.nearby.iter().filter(|surface| surface.contact.gap <= touch);
            let planes: Planes = touched.map(|surface| self.nearby.no_deeper(&surface.contact)).collect();
            let slide = solver::closest(&planes, target - self.pose.position).unwrap_or(Vec3::ZERO);
            let shift = slide * self.free_share(slide);
            if !self.is_worth_moving(shift, look) {
                break;
            }
            self.shift(shift);
        }
    }

    /// A first shift is made however slow the capsule is. A later one must be more than rounding.
    fn is_worth_moving(&self, shift: Vec3, look: usize) -> bool {
        shift.length() > if look == 0 { 0.0 } else { self.scene.tolerances.slop }
    }
}
