//! Where a body is, and how it moves.

use glam::{Quat, Vec3};

/// A position and a rotation in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pose {
    /// The body's origin, m. For a character, the centre of its capsule.
    pub position: Vec3,
    /// From the body's own axes to the world's.
    pub rotation: Quat,
}

impl Pose {
    /// A pose from its parts.
    pub fn new(position: Vec3, rotation: Quat) -> Self {
        Self { position, rotation }
    }

    /// The body's own +Y.
    #[inline]
    pub fn up(&self) -> Vec3 {
        self.rotation * Vec3::Y
    }

    /// The body's own -Z.
    #[inline]
    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// A point that is given in its frame, in the world's.
    #[inline]
    pub fn to_world(&self, point: Vec3) -> Vec3 {
        self.position + self.rotation * point
    }

    /// A point of the world, in its frame.
    #[inline]
    pub fn to_own(&self, point: Vec3) -> Vec3 {
        self.rotation.inverse() * (point - self.position)
    }
}

impl std::ops::Mul for Pose {
    type Output = Self;

    /// A pose that is given in this one's frame, in the world's.
    fn mul(self, own: Self) -> Self {
        Self::new(self.position + self.rotation * own.position, self.rotation * own.rotation)
    }
}

/// A body's pose at the start of a tick, and its motion during it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// Its pose now.
    pub pose: Pose,
    /// Velocity of its origin, m/s.
    pub linear: Vec3,
    /// Angular velocity in world axes, rad/s.
    pub angular: Vec3,
}

impl Motion {
    /// Whether it has no velocity.
    #[inline]
    pub fn is_still(&self) -> bool {
        self.linear == Vec3::ZERO && self.angular == Vec3::ZERO
    }

    /// The rotation it makes in `dt` seconds.
    pub fn turn(&self, dt: f32) -> Quat {
        Quat::from_scaled_axis(self.angular * dt)
    }

    /// Its pose after `dt` seconds.
    pub fn pose_after(&self, dt: f32) -> Pose {
        Pose::new(self.pose.position + self.linear * dt, self.turn(dt) * self.pose.rotation)
    }

    /// How far a `point` of it goes in `seconds`, m.
    pub fn travel(&self, point: Vec3, seconds: f32) -> Vec3 {
        if seconds > 0.0 { self.carrying(point, seconds) * seconds } else { Vec3::ZERO }
    }

    /// The velocity that keeps `point` in place on the body for `dt` seconds.
    ///
    /// It follows the chord of the point's circle. Along the tangent, a rider creeps outward.
    #[inline]
    pub fn carrying(&self, point: Vec3, dt: f32) -> Vec3 {
        if self.angular == Vec3::ZERO {
            return self.linear;
        }
        let (turn, arm) = (self.turn(dt), point - self.pose.position);
        // `turn * arm - arm`, expanded so that the two long vectors never cancel.
        let across = 2.0 * turn.xyz().cross(arm);
        self.linear + (turn.w * across + turn.xyz().cross(across)) / dt
    }
}

#[cfg(test)]
mod tests;
