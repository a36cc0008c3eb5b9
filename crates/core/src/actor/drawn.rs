//! Where to draw an actor.

use glam::Vec3;

use super::think::Actor;
use crate::{Capsule, Pose, Smoother};

/// Runs a [`Smoother`] on an [`Actor`]. The Bevy plugins do so for each walker.
#[derive(Clone, Copy, Debug, Default)]
pub struct DrawnPose {
    smoother: Smoother,
    /// Its pose and size after the last tick, and whether it stood.
    last: Option<(Pose, Capsule, bool)>,
}

impl DrawnPose {
    /// Takes in the `pose` that the engine has left it in after a tick of `dt` seconds. Returns the drawn
    /// pose in that one's frame, so draw it at `pose * answer`.
    pub fn follow(&mut self, actor: &Actor, pose: Pose, dt: f32) -> Pose {
        if actor.has_just_teleported() {
            *self = Self::default();
        }
        let (status, Some(capsule)) = (actor.status(), actor.capsule()) else { return Pose::default() };
        let stands = status.ground().is_some();
        let Some((mut from, size, stood)) = self.last.replace((pose, capsule, stands)) else {
            return Pose::default();
        };
        let growth = pose.rotation * Vec3::Y * (capsule.half_height() - size.half_height());
        from.position += status.ground_velocity * dt + growth;
        self.smoother.follow([from, pose], (stood && stands).then_some(actor.walk), capsule, dt)
    }
}
