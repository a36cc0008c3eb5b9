//! Passing the checkpoints.

use gravlab_core::glam::DVec3;

use super::course::Course;
use super::route::Checkpoint;

impl Checkpoint {
    /// Where it is on its course at `time`.
    pub fn position_at(&self, course: &Course, time: f64) -> DVec3 {
        self.anchor.at(course.bodies(), time).position
    }
}

/// How far along the checkpoints a character is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// How many it has passed.
    pub passed: usize,
}

impl Progress {
    /// Takes in a straight move that ends at `time`. Returns how far it missed the next checkpoint by.
    pub fn advance(&mut self, course: &Course, time: f64, from: DVec3, to: DVec3) -> Option<f64> {
        while let Some(checkpoint) = course.checkpoints().get(self.passed) {
            let (target, line) = (checkpoint.position_at(course, time) - from, to - from);
            let along = (target.dot(line) / line.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
            let miss = target.distance(line * along);
            if miss > checkpoint.within {
                return Some(miss);
            }
            self.passed += 1;
        }
        None
    }
}
