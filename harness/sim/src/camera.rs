//! The camera that follows a character, as the plugins' `Follow` does.

use gravlab_camera::{FollowCamera, Settings, Subject};
use gravlab_core::{Pose, Surroundings};

pub(crate) struct Camera {
    pub(crate) follow: FollowCamera,
    pub(crate) pose: Pose,
}

impl Camera {
    /// It shows where it will start, but like a game's it starts only after the first tick.
    pub(crate) fn new(settings: Settings, subject: &Subject, world: &dyn Surroundings) -> Self {
        let follow = FollowCamera::new(settings);
        Self { follow, pose: { follow }.follow_in(subject, 0.0, world) }
    }

    pub(crate) fn update(&mut self, subject: &Subject, dt: f32, world: &dyn Surroundings) {
        self.pose = self.follow.follow_in(subject, dt, world);
    }
}
