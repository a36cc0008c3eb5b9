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
mod tests {
    use std::f32::consts::{FRAC_PI_2, PI};

    use super::*;

    const DT: f32 = 1.0 / 60.0;

    /// Turns the body as a controller would, and returns the walk in world space.
    fn walk(stick: &mut Stick, push: Vec2, camera: Quat, body: &mut Quat) -> Vec3 {
        let intent = stick.intent(push, camera, *body, DT);
        *body *= Quat::from_rotation_y(intent.turn * DT);
        intent.direction(*body)
    }

    #[test]
    fn right_is_right_on_the_screen_upside_down_and_up_is_up_on_a_wall() {
        for (roll, push, expected) in [
            (0.0, Vec2::X, Vec3::X),
            (PI, Vec2::X, Vec3::X),
            (FRAC_PI_2, Vec2::Y, Vec3::Y),
            (-FRAC_PI_2, Vec2::Y, Vec3::Y),
        ] {
            let mut body = Quat::from_rotation_z(roll) * Quat::from_rotation_y(1.0);
            let went = walk(&mut Stick::default(), push, Quat::IDENTITY, &mut body);
            assert!(went.abs_diff_eq(expected, 1e-5), "{went} at a roll of {roll}");
        }
    }

    #[test]
    fn forward_walks_away_from_the_camera_at_any_pitch_upside_down() {
        for pitch in [0.0, -0.7, -FRAC_PI_2] {
            let mut body = Quat::from_rotation_z(PI);
            let camera = body * Quat::from_rotation_y(FRAC_PI_2) * Quat::from_rotation_x(pitch);
            let intent = Stick::default().with_turn_gain(2.0).intent(Vec2::Y, camera, body, DT);
            // The camera looks along the body's left, a quarter turn away.
            assert!((intent.turn - PI).abs() < 1e-4);
            let left = body * Vec3::NEG_X;
            assert!(walk(&mut Stick::default(), Vec2::Y, camera, &mut body).abs_diff_eq(left, 1e-5));
        }
    }

    #[test]
    fn a_centred_stick_asks_for_nothing() {
        let intent = Stick::default().intent(Vec2::ZERO, Quat::from_rotation_y(2.0), Quat::IDENTITY, DT);
        assert_eq!(intent, Intent::default());
    }

    #[test]
    fn a_held_stick_keeps_its_heading_while_the_camera_swings_and_the_body_turns() {
        let (mut stick, mut body) = (Stick::default(), Quat::IDENTITY);
        for tick in 0..120 {
            let camera = Quat::from_rotation_y(tick as f32 * PI / 120.0);
            assert!(walk(&mut stick, Vec2::X, camera, &mut body).abs_diff_eq(Vec3::X, 1e-4));
        }
        assert!((body * Vec3::NEG_Z).abs_diff_eq(Vec3::X, 1e-4), "it faces its walk");
        let behind = Quat::from_rotation_y(PI);
        assert!(
            walk(&mut stick, Vec2::Y, behind, &mut body).abs_diff_eq(Vec3::Z, 1e-4),
            "a new push reads it again"
        );
    }
}
