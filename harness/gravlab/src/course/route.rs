//! Places on a course, what happens along the way, and the pilot that steers between them.

use gravlab_core::glam::{DVec2, DVec3};

use super::{Course, Input};
use crate::geometry::Place;

/// A place that rides on a planet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub(crate) planet: usize,
    /// In the planet's own frame.
    pub(crate) place: Place,
}

impl Spot {
    pub(crate) fn at(&self, course: &Course, time: f64) -> Place {
        course.bodies()[self.planet].place_at(time) * self.place
    }
}

/// A place that the capsule's centre must pass near.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checkpoint {
    /// What reasons call it.
    pub name: String,
    /// How near is near enough, m.
    pub within: f64,
    pub(crate) spot: Spot,
}

impl Checkpoint {
    /// Where it is on its course at `time`.
    pub fn position_at(&self, course: &Course, time: f64) -> DVec3 {
        self.spot.at(course, time).position
    }
}

/// Something done at the start of a tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Event {
    pub(crate) tick: usize,
    pub(crate) kind: EventKind,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum EventKind {
    /// Sets the velocity, in the body's own axes and on top of the nearest planet's.
    Launch(DVec3),
    Teleport(Spot),
    /// A planet and its props vanish. [`super::Body::until`] says which.
    Removal,
}

/// How far along the checkpoints a character is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    pub(crate) passed: usize,
}

impl Progress {
    /// Takes in a straight move that ends at `time`. Returns how far it missed the next checkpoint by.
    pub(crate) fn advance(&mut self, course: &Course, time: f64, from: DVec3, to: DVec3) -> Option<f64> {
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

    /// `scripted`, plus the pilot's steering if the course has a pilot.
    pub(crate) fn steer(&mut self, course: &Course, time: f64, body: Place, scripted: Input) -> Input {
        /// Degrees a second of turn for each degree that the checkpoint is off to the side.
        const GAIN: f64 = 3.0;
        if course.parts().pilot_from.is_none_or(|from| time < from) {
            return scripted;
        }
        self.advance(course, time, body.position, body.position);
        let Some(checkpoint) = course.checkpoints().get(self.passed) else { return scripted };
        let target = body.to_local(checkpoint.position_at(course, time));
        let walk = DVec2::new(target.x, -target.z).normalize_or(DVec2::Y);
        scripted.plus(Input::new(walk, (-walk.x).atan2(walk.y).to_degrees() * GAIN, false)).clamped()
    }
}
