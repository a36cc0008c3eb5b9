//! An up that turns smoothly over the facets of a mesh.

use gravlab_core::glam::Vec3;
use gravlab_core::heading;

/// Each lag takes the corners off the one before.
const LAGS: usize = 3;
/// Directions further apart than this cosine, 45 degrees, are of different faces and not of one curve.
const SAME_CURVE: f32 = 0.707;

/// A chain of lags. It is fed the up from as far ahead as it lags behind, so on a steady curve it has no error.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Smoothing([Vec3; LAGS]);

impl Smoothing {
    pub(crate) fn new(up: Vec3) -> Self {
        Self([up; LAGS])
    }

    /// By how long it lags, s, for a character of `half_height` that goes at `speed`.
    pub(crate) fn delay(half_height: f32, speed: f32) -> f32 {
        /// It blends over this many half heights.
        const LENGTH: f32 = 0.7;
        /// At a standstill, s.
        const LONGEST: f32 = 0.25;
        LONGEST.min(LENGTH * half_height / speed)
    }

    /// The up after `seconds`, from the nearest facet's `here` and `ahead`. `None` if `here` has jumped.
    pub(crate) fn follow(&mut self, here: Vec3, ahead: Vec3, delay: f32, seconds: f32) -> Option<Vec3> {
        let share = seconds / (seconds + delay / LAGS as f32);
        let aim = if ahead.dot(here) > SAME_CURVE { ahead } else { here };
        let up = self.0.iter_mut().fold(aim, |before, lag| {
            *lag = lag.lerp(before, share).normalize_or(before);
            *lag
        });
        (up.dot(here) > SAME_CURVE).then_some(up)
    }

    /// Turns it as spinning ground has turned its last answer, which is now `up`.
    pub(crate) fn carried_to(&mut self, up: Vec3) -> &mut Self {
        if up != self.0[LAGS - 1] {
            let turn = heading::between(self.0[LAGS - 1], up, Vec3::X);
            self.0 = self.0.map(|lag| turn * lag);
        }
        self
    }
}
