//! Asking for a path, with no walker and no Bevy.

use std::f32::consts::PI;

use gravlab::{Course, Engine, Settings};
use gravlab_core::glam::Quat;
use gravlab_paths::{Paths, Profile, Progress};
use gravlab_sim::Simulation;

#[test]
fn a_sphere_is_reached_whole_and_crossed_by_a_great_circle() {
    let course = Course::load("equator-lap", &Settings::new()).unwrap();
    let (from, half) = (course.start().position.as_vec3(), course.character().capsule.half_height());
    let (radius, profile) = (from.length(), Profile::new(&course.character(), None, from));
    let to = Quat::from_axis_angle(from.any_orthonormal_vector(), 0.7 * PI) * from;
    for &engine in Engine::ALL {
        Simulation::new(&course, engine).survey(|world| {
            let mut paths = Paths::default();
            paths.update(world);
            let points = paths.find(profile, [from, to], world).unwrap();
            let length: f32 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
            assert!((0.99..1.1).contains(&(length / (0.7 * PI * radius))), "{engine}: {length}");
            assert!(points.iter().all(|point| (point.length() - radius).abs() < 0.1), "{engine}");

            // A layer of cubes is from 1/sqrt(3) to 1 cube thick.
            let (reach, area) = (paths.reach(profile, from, world), 4.0 * PI * (radius - half).powi(2));
            let share = reach.places.len() as f32 * profile.spacing().powi(2) / area;
            assert!(reach.is_whole && (0.57..1.25).contains(&share), "{engine}: {share}");

            assert_eq!(paths.find(profile, [from, to * 100.0], world), Err(Progress::NoWay));
            paths.limit = 20;
            assert_eq!(paths.find(profile, [from, to], world), Err(Progress::TooFar));
        });
    }
}
