//! Riding ground that is moved by setting its position, as an animation does.

use crate::{BodyId, Motion, Pose, Surroundings};

/// Where the ground should be at the next tick, by its velocity.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct GroundAnchor {
    body: BodyId,
    expected: Pose,
    /// Whether it has a velocity, which the engine follows only to within rounding.
    is_moving: bool,
}

impl GroundAnchor {
    pub(super) fn on(body: BodyId, motion: Motion, dt: f32) -> Self {
        let is_moving = !motion.is_still();
        Self { body, expected: if is_moving { motion.pose_after(dt) } else { motion.pose }, is_moving }
    }

    /// `pose`, moved by as much as the ground has beyond what its velocity explains.
    pub(super) fn carry(self, pose: Pose, world: &dyn Surroundings) -> Pose {
        /// For each metre from the ground's origin, or from the world's.
        const ROUNDING: f32 = 2e-6;
        /// What an engine's own way of stepping a velocity may add, m.
        const STEPPING: f32 = 2e-3;
        let Some(now) = world.motion(self.body).map(|motion| motion.pose).filter(|&now| now != self.expected)
        else {
            return pose;
        };
        let (turn, arm) =
            (now.rotation * self.expected.rotation.inverse(), pose.position - self.expected.position);
        let position = now.position + turn * arm;
        let noise =
            ROUNDING * (arm.length() + position.length()) + if self.is_moving { STEPPING } else { 0.0 };
        let is_turned = turn.xyz().length() > ROUNDING + if self.is_moving { STEPPING } else { 0.0 };
        if position.distance(pose.position) <= noise && !is_turned {
            return pose;
        }
        Pose::new(position, (turn * pose.rotation).normalize())
    }
}
