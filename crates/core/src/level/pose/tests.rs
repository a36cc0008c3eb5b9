use std::f32::consts::TAU;

use super::*;

#[test]
fn a_carried_point_comes_full_circle_without_creeping_outward() {
    let motion = Motion { angular: Vec3::Y * TAU, ..Motion::default() };
    let mut point = Vec3::X * 10.0;
    for _ in 0..30 {
        point += motion.carrying(point, 1.0 / 30.0) / 30.0;
    }
    assert!(point.abs_diff_eq(Vec3::X * 10.0, 1e-3), "{point}");
}
