use std::f32::consts::{PI, TAU};

use super::*;

const DT: f32 = 1.0 / 60.0;

fn at(pose: Pose, up: Vec3) -> Subject {
    Subject::new(pose, up, gravlab_core::Character::default().capsule)
}

fn free(_: Ray, _: f32) -> Option<f32> {
    None
}

#[test]
fn a_lap_through_both_poles_turns_it_steadily_with_no_roll() {
    let mut camera = FollowCamera::new(Settings { trailing: 3.0, ..Settings::default() });
    let mut last: Option<Pose> = None;
    for frame in 0..=600 {
        let rotation = Quat::from_rotation_x(-TAU * frame as f32 / 600.0);
        let walker = Pose::new(rotation * Vec3::Y * 11.0, rotation);
        let view = camera.follow(&at(walker, walker.up()), DT, free);
        // The lap is about X, so a camera with no roll or swing of its own keeps X as its right.
        assert!((view.rotation * Vec3::X).abs_diff_eq(Vec3::X, 1e-3), "frame {frame}");
        assert!(view.forward().abs_diff_eq((walker.position - view.position).normalize(), 1e-4));
        assert!(last.is_none_or(|last| last.forward().distance(view.forward()) < 1.01 * TAU / 600.0));
        last = Some(view);
    }
}

#[test]
fn a_reversal_of_up_is_one_smooth_half_turn() {
    let mut camera = FollowCamera::default();
    let mut view = camera.follow(&at(Pose::default(), Vec3::Y), DT, free);
    let (upside_down, mut turned) = (Pose::new(Vec3::ZERO, Quat::from_rotation_z(PI)), 0.0);
    for _ in 0..240 {
        let next = camera.follow(&at(upside_down, Vec3::NEG_Y), DT, free);
        let step = 2.0 * (view.rotation.inverse() * next.rotation).xyz().length().asin();
        assert!(step <= 1.001 * TAU * DT);
        (view, turned) = (next, turned + step);
    }
    assert!((turned - PI).abs() < 0.01, "{turned}");
    assert!(view.position.y < 0.0 && view.position.z > 0.0);
}

#[test]
fn from_the_side_it_looks_into_the_plane_however_the_character_turns_or_hangs() {
    let settings = Settings::default().with_pitch(0.0).with_facing(Some(Vec3::NEG_X));
    for (up, expected) in [(None, Vec3::NEG_Y), (Some(Vec3::Y), Vec3::Y)] {
        let mut camera = FollowCamera::new(settings.with_up(up));
        let first = camera.follow(&at(Pose::default(), Vec3::Y), DT, free);
        let hanging = Pose::new(Vec3::ZERO, Quat::from_rotation_x(PI) * Quat::from_rotation_y(2.0));
        let views: Vec<_> = (0..300).map(|_| camera.follow(&at(hanging, Vec3::NEG_Y), DT, free)).collect();
        assert!([first, views[299]].iter().all(|view| view.position.abs_diff_eq(Vec3::X * 9.0, 1e-2)));
        assert!(views[299].up().abs_diff_eq(expected, 1e-3));
    }
}

#[test]
fn it_comes_in_at_once_and_backs_out_gently() {
    let (mut camera, walker) = (FollowCamera::default(), Pose::default());
    camera.follow(&at(walker, Vec3::Y), DT, free);
    assert!((camera.follow(&at(walker, Vec3::Y), DT, |_, _| Some(3.0)).position.length() - 3.0).abs() < 1e-5);
    let expected = 9.0 - 6.0 * (-4.0 * DT).exp();
    assert!((camera.follow(&at(walker, Vec3::Y), DT, free).position.length() - expected).abs() < 1e-4);
}
