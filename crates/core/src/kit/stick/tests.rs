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
