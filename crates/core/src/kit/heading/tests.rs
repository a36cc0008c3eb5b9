use super::*;

#[test]
fn a_hundredth_of_a_degree_is_followed() {
    let up = Quat::from_rotation_x(0.01_f32.to_radians()) * Vec3::Y;
    assert!((align(Quat::IDENTITY, up) * Vec3::Y).abs_diff_eq(up, 1e-6));
}

#[test]
fn a_half_turn_keeps_the_facing() {
    let body = Quat::from_rotation_x(0.4) * Quat::from_rotation_y(1.0);
    let turned = align(body, body * Vec3::NEG_Y);
    assert!((turned * Vec3::Y).abs_diff_eq(body * Vec3::NEG_Y, 1e-5));
    assert!((turned * Vec3::NEG_Z).abs_diff_eq(body * Vec3::NEG_Z, 1e-5));
}

#[test]
fn going_round_an_octant_turns_the_body_a_quarter() {
    let body = [Vec3::X, Vec3::Z, Vec3::Y].into_iter().fold(Quat::IDENTITY, align);
    assert!((body * Vec3::Y).abs_diff_eq(Vec3::Y, 1e-5));
    assert!(((body * Vec3::Z).x.abs() - 1.0).abs() < 1e-5);
}

#[test]
fn easing_and_approaching_turn_by_the_stated_angle() {
    let tilt = |rotation: Quat| (rotation * Vec3::Y).angle_between(Vec3::Y).to_degrees();
    assert!((tilt(ease(Quat::IDENTITY, Vec3::X, 0.2)) - 18.0).abs() < 0.01);
    assert!((tilt(approach(Quat::IDENTITY, Vec3::X, 30_f32.to_radians())) - 30.0).abs() < 0.01);
    assert!((tilt(approach(Quat::IDENTITY, Vec3::X, 3.0)) - 90.0).abs() < 0.01);
}
