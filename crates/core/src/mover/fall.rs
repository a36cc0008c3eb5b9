//! Rising and falling.

use glam::Vec3;

use super::cursor::{Cursor, MAX_LOOKS};
use super::nearby::Planes;
use super::solver;

/// A wall that overhangs by less than this sine, as a plumb one does on a curved world, does not stop a climb.
const UPRIGHT: f32 = 0.1;

impl Cursor<'_> {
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
