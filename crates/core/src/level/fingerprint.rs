//! Telling cheaply that a part of the level is as it was.

use glam::Vec3;

use crate::level::pose::Pose;
use crate::level::query::BodyId;

/// Stands for some colliders, with their places and shapes. It means nothing outside the running program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fingerprint(u64);

impl Fingerprint {
    /// With one more collider, in any order. Its shape is known by its address and by the corners of its box.
    #[must_use]
    #[inline]
    pub fn with<S: ?Sized>(
        self,
        body: BodyId,
        pose: Pose,
        shape: &S,
        (least, greatest): (Vec3, Vec3),
    ) -> Self {
        /// The golden ratio, whose multiples spread evenly.
        const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
        let pair = |a: f32, b: f32| u64::from(a.to_bits()) << 32 | u64::from(b.to_bits());
        let Pose { position, rotation } = pose;
        let words = [
            body.0,
            std::ptr::from_ref(shape).addr() as u64,
            pair(position.x, position.y),
            pair(position.z, rotation.w),
            pair(rotation.x, rotation.y),
            pair(rotation.z, 0.0),
            pair(least.x, greatest.x),
            pair(least.y, greatest.y),
            pair(least.z, greatest.z),
        ];
        let mix = |hash: u64, word: u64| (hash ^ word).wrapping_mul(SPREAD).rotate_left(29);
        Self(self.0.wrapping_add(words.into_iter().fold(SPREAD, mix)))
    }
}
