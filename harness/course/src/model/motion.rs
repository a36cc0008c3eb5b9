//! Where a body is at any time: by its course, or by a trace.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use gravlab_core::Portable;
use gravlab_core::glam::{DQuat, DVec3};

use crate::geometry::Place;
use crate::spec::Ease;

/// A place as a closed form of time.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Path {
    pub(crate) start: Place,
    pub(crate) velocity: DVec3,
    /// About its own origin, rad/s.
    pub(crate) spin: DVec3,
    pub(crate) orbit: Option<Orbit>,
    pub(crate) bob: Option<Bob>,
    pub(crate) animation: Option<Arc<Animation>>,
    /// The engine treats it as moving, even if it is not.
    pub(crate) kinematic: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Orbit {
    pub(crate) around: DVec3,
    /// rad/s.
    pub(crate) spin: DVec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bob {
    pub(crate) offset: DVec3,
    pub(crate) period: f64,
}

impl Path {
    pub(crate) fn fixed(start: Place) -> Self {
        Self { start, ..Self::default() }
    }

    fn is_still(&self) -> bool {
        *self == Self::fixed(self.start)
    }

    pub(crate) fn at(&self, time: f64) -> Place {
        let Place { mut position, mut rotation } = self.start;
        if let Some(change) = self.animation.as_ref().map(|animation| animation.at(time)) {
            (position, rotation) = (position + change.position, change.rotation * rotation);
        }
        if let Some(Orbit { around, spin }) = self.orbit {
            position = around + DQuat::from_scaled_axis(spin * time) * (position - around);
        }
        if let Some(Bob { offset, period }) = self.bob {
            position += offset * (TAU * time / period).portable_sin();
        }
        if self.spin != DVec3::ZERO {
            rotation = DQuat::from_scaled_axis(self.spin * time) * rotation;
        }
        Place::new(position + self.velocity * time, rotation)
    }
}

/// A motion, then that of each frame that carries it.
#[derive(Clone, Debug)]
pub(crate) struct Frames(pub(crate) Vec<Path>);

impl Frames {
    pub(crate) fn at(&self, time: f64) -> Place {
        self.0.iter().map(|path| path.at(time)).reduce(|inner, outer| outer * inner).unwrap_or_default()
    }

    pub(super) fn is_still(&self) -> bool {
        self.0.iter().all(Path::is_still)
    }

    /// Folds away the frames that do nothing, so that `at` skips them.
    pub(crate) fn simplify(&mut self) {
        self.0.retain(|path| *path != Path::default());
        if self.is_still() {
            self.0 = vec![Path::fixed(self.at(0.0))];
        }
    }
}

/// A checked animation.
#[derive(Debug, PartialEq)]
pub(crate) struct Animation {
    /// At least one, each later than the one before.
    pub(crate) keyframes: Vec<Keyframe>,
    pub(crate) pivot: DVec3,
    pub(crate) ease: Ease,
    pub(crate) repeat: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Keyframe {
    pub(crate) time: f64,
    pub(crate) offset: DVec3,
    /// An axis times an angle, rad. Unlike a rotation, it can say more than half a turn.
    pub(crate) turn: DVec3,
}

impl Animation {
    /// The body's shift and turn at `time`.
    pub(crate) fn at(&self, time: f64) -> Place {
        let last = self.keyframes.len() - 1;
        let time = if self.repeat { time.rem_euclid(self.keyframes[last].time) } else { time };
        let next = self.keyframes.partition_point(|keyframe| keyframe.time <= time);
        let (from, to) = (self.keyframes[next.saturating_sub(1)], self.keyframes[next.min(last)]);
        let share = if to.time > from.time { (time - from.time) / (to.time - from.time) } else { 0.0 };
        let share = match self.ease {
            Ease::Linear => share,
            Ease::Smooth => (1.0 - (PI * share).portable_cos()) / 2.0,
        };
        let turn = DQuat::from_scaled_axis(from.turn + (to.turn - from.turn) * share);
        Place::new(from.offset + (to.offset - from.offset) * share + (self.pivot - turn * self.pivot), turn)
    }
}

/// At least one time and place, in order.
pub(crate) struct Track(pub(crate) Vec<(f64, Place)>);

impl Track {
    /// It moves steadily between rows, and stays at the last.
    pub(crate) fn at(&self, time: f64) -> Place {
        let next = self.0.partition_point(|&(then, _)| then <= time);
        let ((began, from), (ended, to)) =
            (self.0[next.saturating_sub(1)], self.0[next.min(self.0.len() - 1)]);
        if time <= began || ended <= began {
            return from;
        }
        let share = (time - began) / (ended - began);
        Place::new(from.position.lerp(to.position, share), from.rotation.slerp(to.rotation, share))
    }
}
