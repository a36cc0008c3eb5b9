//! Steering by a stick that is relative to a camera.

use glam::{Quat, Vec2, Vec3};

use crate::{Intent, Portable};

crate::saved_struct! {
    /// Turns a stick into an [`Intent`], once a tick.
    ///
    /// When the stick is pushed, right is right on the screen, also upside down. While it is held, the
    /// character keeps its heading over the ground, however the camera swings or the planet curves.
    #[derive(Clone, Copy, Debug)]
    pub struct Stick {
        /// How fast the body turns to face its walk: rad/s for each radian still to go. At zero it strafes.
        pub turn_gain: f32 = 12.0 => with_turn_gain,
        /// A stick that turns by more than this since the camera was read, reads it again, rad.
        /// Below zero, it is read on every tick.
        pub hold: f32 = 20_f32.to_radians() => with_hold,
        /// Where the stick pointed when the camera was read, and the screen's right in the body's frame.
        held: Option<(Vec2, Vec2)> = None,
    }
}

impl Stick {
    /// Makes the next tick read the camera again. Call it when the player turns the camera, to steer by it.
    pub fn release(&mut self) {
        self.held = None;
    }

    /// Says that the body fell short of the turn that it was last asked for by this angle, rad.
    pub fn fell_short(&mut self, angle: f32) {
        self.held.iter_mut().for_each(|(_, right)| *right = Vec2::from_angle(angle).rotate(*right));
    }

    /// The intent for a tick of `dt` seconds. `stick` is right and forward, and the rotations are in world space.
    pub fn intent(&mut self, stick: Vec2, camera: Quat, body: Quat, dt: f32) -> Intent {
        if stick.try_normalize().is_none() {
            self.release();
            return Intent::default();
        }
        let held = self.held.filter(|(pointed, _)| pointed.angle_to(stick).abs() <= self.hold);
        let (pointed, right) = held.unwrap_or_else(|| (stick, screen_right(body.inverse() * camera)));
        let walk = right.rotate(stick);
        // `angle_to` goes by a cosine, and so cannot see the last fiftieth of a degree.
        let turn = (-walk.x).portable_atan2(walk.y) * self.turn_gain.min(dt.recip());
        // A controller turns before it walks, so a walk in the body's present frame would veer.
        let right = Vec2::from_angle(-turn * dt).rotate(right).normalize();
        self.held = Some((pointed, right));
        Intent::new(right.rotate(stick).clamp_length_max(1.0), turn, false)
    }
}

/// The screen's right along the ground, as the body's right and forward. `view` is in the body's frame.
fn screen_right(view: Quat) -> Vec2 {
    /// Less of it than this lies along ground that is a wall on the screen, and there it says little.
    const EDGE_ON: f32 = 0.2;
    let along_ground = |direction: Vec3| Vec2::new(direction.x, -direction.z);
    let (right, up) = (along_ground(view * Vec3::X), along_ground(view * Vec3::Y));
    if right.length() > EDGE_ON { right.normalize() } else { -up.perp().normalize() }
}

#[cfg(test)]
mod tests;
