//! Both engines, held to the one contract of `Surroundings`.

use gravlab::gravlab_core::axis::Axis;
use gravlab::gravlab_core::glam::{Quat, Vec3};
use gravlab::gravlab_core::{BodyFilter, Capsule, Contact, Pose, Ray, Surroundings};
use gravlab_sim::Simulation;
use proptest::prelude::*;

use crate::fixture::{ENGINES, contestant, course, direction, seeded};

const CAPSULE: Capsule = Capsule { height: 1.8, radius: 0.4 };

/// A turned sphere at the origin, a cube and its meshed twin, a hollow cube, a spinning mover and a wall.
const LEVEL: &str = "duration = 5
planet = [
  { shape = { kind = 'sphere', radius = 10 }, rotation = [40, 25, -65] },
  { shape = { kind = 'box', size = [4, 4, 4] }, position = [50, 0, 0] },
  { shape = { kind = 'box', size = [4, 4, 4], tile = 1 }, position = [100, 0, 0] },
  { shape = { kind = 'box', size = [8, 8, 8] }, position = [150, 0, 0], hollow = true },
  { name = 'mover', shape = { kind = 'torus', radius = 3, tube = 1 }, position = [0, 0, 100], velocity = [2, 0, 0], spin = [0, 5, 0] },
]
prop = [{ shape = { kind = 'box', size = [2, 2, 2] }, position = [0, -20, 0], wall_jump = true }]
event = [{ at = 3, remove = 'mover' }]
start = { feet = [0, 10, 0] }";

/// Asks each engine after `ticks`, with a dynamic and a kinematic character standing on the sphere.
fn on_both(ticks: usize, ask: impl Fn(&dyn Surroundings)) {
    for engine in ENGINES {
        let mut simulation = Simulation::new(&course(LEVEL), engine);
        simulation.add(&contestant("down-ray"));
        simulation.add(&contestant("pivot"));
        (0..ticks).for_each(|_| simulation.step());
        println!("on {engine}");
        simulation.survey(&ask);
    }
}

fn upright(x: f32, y: f32) -> Pose {
    Pose::new(Vec3::new(x, y, 0.1), Quat::IDENTITY)
}

fn closest_contact(world: &dyn Surroundings, at: Pose, margin: f32) -> Option<Contact> {
    let mut closest = None;
    world.overlaps(CAPSULE, at, margin, &mut |contact| contact.keep_if_closer(&mut closest));
    closest
}

#[track_caller]
fn assert_same(actual: Vec3, expected: Vec3) {
    assert!(actual.abs_diff_eq(expected, 2e-3), "{actual}, and not {expected}");
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn every_query_finds_a_sphere_where_it_is(up in direction(), height in 1_f32..4.0, ticks in 0_usize..3) {
        on_both(ticks, |world| {
            let (from, ground) = (up * (10.0 + height), up * 10.0);
            let pose = Pose::new(from, Quat::from_rotation_arc(Vec3::Y, up));
            let hits = [world.cast_ray(Ray::new(from, -up, 9.0), BodyFilter::Everything), world.closest_point(from, 9.0, BodyFilter::Everything)];
            for hit in hits.map(Option::unwrap) {
                assert_same(hit.point, ground);
                assert_same(hit.normal, up);
                assert!((hit.distance - height).abs() < 1e-3 && world.planet(hit.body).unwrap().radius == 10.0);
            }
            let contact = closest_contact(world, pose, 4.0).unwrap();
            assert_same(contact.point, ground);
            assert_same(contact.normal, up);
            assert!((contact.gap - (height - 0.9)).abs() < 1e-4);
            let sweep = world.cast_capsule(CAPSULE, pose, -up, 9.0).unwrap();
            assert!((sweep.distance - contact.gap).abs() < 0.01 && sweep.normal.dot(up) > 0.999 && sweep.point.distance(ground) < 0.3, "{sweep:?}");
        });
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_closed_form_for_a_triangle_agrees_with_parry(points in [direction(), direction(), direction(), direction(), direction()], size in 0.3_f32..3.0) {
        use gravlab_rapier::rapier3d::parry::{math::Pose, query, shape};
        let [a, b, c, from, to] = points;
        let (corners, axis) = ([a, b, c].map(|corner| corner * size), Axis { from, to: to * 1.5 });
        let (triangle, segment) = (shape::Triangle::from(corners), shape::Segment::new(axis.from, axis.to));
        let expected = query::distance(&Pose::IDENTITY, &triangle, &Pose::IDENTITY, &segment).unwrap();
        match axis.approach(corners, 0.5) {
            Some(found) => prop_assert!((found.distance.max(0.0) - expected).abs() < 1e-3, "{found:?} against {expected}"),
            None => prop_assert!(expected > 0.499, "missed at {expected}"),
        }
    }

    #[test]
    fn the_approach_to_a_box_is_the_least_of_those_to_points_along_the_axis(from in direction(), to in direction(), half in [0.1_f32..1.0, 0.1_f32..1.0, 0.1_f32..1.0]) {
        let (axis, half) = (Axis { from: from * 2.0, to: to * 1.5 }, Vec3::from(half));
        let closest = |point: Vec3| point.clamp(-half, half);
        let along = (0..=2000).map(|step| axis.from.lerp(axis.to, step as f32 / 2000.0));
        let expected = along.map(|point| point.distance(closest(point))).fold(f32::MAX, f32::min);
        match axis.approach_convex(closest) {
            Some(found) => {
                prop_assert!((found.distance - expected).abs() < 1e-3, "{found:?} against {expected}");
                // The whole box is behind the plane, which the mover relies on.
                prop_assert!(found.normal.abs().dot(half) <= found.normal.dot(found.point) + 2e-3, "{found:?}");
            }
            None => prop_assert!(expected < 5e-3, "missed at {expected}"),
        }
    }
}

#[test]
fn a_box_and_a_mesh_of_it_give_the_same_answers() {
    on_both(1, |world| {
        for x in [50.0, 100.0] {
            let over_the_edge =
                world.closest_point(Vec3::new(x + 5.0, 6.0, 0.0), 9.0, BodyFilter::Everything).unwrap();
            assert_same(over_the_edge.normal * over_the_edge.distance, Vec3::new(3.0, 4.0, 0.0));
            let sunk = closest_contact(world, upright(x + 0.3, 2.8), 0.0).unwrap();
            assert_same(sunk.normal * sunk.gap, Vec3::NEG_Y * 0.1);
            let sweep = world.cast_capsule(CAPSULE, upright(x - 5.0, 0.3), Vec3::X, 9.0).unwrap();
            assert_same(sweep.normal * sweep.distance, Vec3::NEG_X * 2.6);
        }
    });
}

#[test]
fn from_inside_a_normal_faces_the_question() {
    on_both(1, |world| {
        for (x, distance) in [(0.0, 9.0), (50.0, 1.0), (100.0, 1.0), (150.0, 3.0)] {
            let from = Vec3::new(x, 1.0, 0.0001);
            for hit in [
                world.cast_ray(Ray::new(from, Vec3::Y, 20.0), BodyFilter::Everything),
                world.closest_point(from, 20.0, BodyFilter::Everything),
            ] {
                assert_same(hit.unwrap().normal * hit.unwrap().distance, Vec3::NEG_Y * distance);
            }
        }
    });
}

#[test]
fn nothing_is_found_beyond_reach_and_characters_never_are() {
    on_both(2, |world| {
        let above_the_characters = Vec3::Y * 13.0;
        assert_eq!(
            world.cast_ray(Ray::new(above_the_characters, Vec3::NEG_Y, 2.9), BodyFilter::Everything),
            None
        );
        assert_eq!(world.closest_point(above_the_characters, 2.9, BodyFilter::Everything), None);
        assert_eq!(world.cast_capsule(CAPSULE, upright(0.0, 13.0), Vec3::NEG_Y, 2.0), None);
        assert_eq!(closest_contact(world, upright(0.0, 11.5), 0.5), None);
    });
}

#[test]
fn a_sweep_ignores_a_surface_that_it_is_leaving() {
    on_both(1, |world| {
        assert_eq!(world.cast_capsule(CAPSULE, upright(50.0, 2.85), Vec3::Y, 1.0), None);
        assert_eq!(world.cast_capsule(CAPSULE, upright(50.0, 2.85), Vec3::NEG_Y, 1.0).unwrap().distance, 0.0);
    });
}

#[test]
fn props_can_be_left_out_and_walls_are_marked() {
    on_both(1, |world| {
        let ray = Ray::new(Vec3::NEG_Y * 30.0, Vec3::Y, 50.0);
        let [prop, planet] =
            [BodyFilter::Everything, BodyFilter::Planets].map(|filter| world.cast_ray(ray, filter).unwrap());
        assert_eq!((prop.distance.round(), planet.distance.round()), (9.0, 20.0));
        assert!(
            world.marks().allows_wall_jump(prop.body)
                && !world.marks().allows_wall_jump(planet.body)
                && world.planet(prop.body).is_none()
        );
        assert_eq!(
            world.closest_point(ray.origin, 50.0, BodyFilter::Body(planet.body)).unwrap().distance.round(),
            20.0
        );
    });
}

#[test]
fn a_slowly_spinning_planet_keeps_to_its_path_until_it_is_removed() {
    on_both(120, |world| {
        let mover = world.marks().nearest_centre(Vec3::Z * 100.0).unwrap();
        let motion = world.motion(mover.body).unwrap();
        assert_same(mover.centre, Vec3::new(4.0, 0.0, 100.0));
        assert_same(motion.pose.forward(), Quat::from_rotation_y(10_f32.to_radians()) * Vec3::NEG_Z);
        assert_same(motion.linear, Vec3::X * 2.0);
        assert_same(motion.angular, Vec3::Y * 5_f32.to_radians());
        let hit = world
            .cast_ray(Ray::new(Vec3::new(7.0, 5.0, 100.0), Vec3::NEG_Y, 9.0), BodyFilter::Planets)
            .unwrap();
        assert!(hit.body == mover.body && (hit.distance - 4.0).abs() < 0.01);
    });
    on_both(181, |world| {
        assert_eq!(world.planets().len(), 4);
        assert_eq!(world.closest_point(Vec3::Z * 100.0, 20.0, BodyFilter::Everything), None);
    });
}

#[test]
fn the_top_speed_covers_the_fastest_surface_and_is_zero_in_a_still_level() {
    // The ring's rim is 4 m from its hub.
    let fastest = 2.0 + 4.0 * 5_f32.to_radians();
    on_both(2, |world| assert!((fastest..1.5 * fastest).contains(&world.overview().top_speed.unwrap())));
    on_both(182, |world| assert_eq!(world.overview().top_speed, Some(0.0)));
}

#[test]
fn the_bodies_near_a_point_are_those_in_reach_and_no_characters() {
    on_both(2, |world| {
        let near = |point, reach| {
            let mut found = Vec::new();
            world.bodies_near(point, reach, &mut |body| found.push(body));
            found.dedup();
            found
        };
        let sphere = world.marks().nearest_centre(Vec3::ZERO).unwrap().body;
        assert_eq!(near(Vec3::Y * 12.0, 2.1), [sphere]);
        assert_eq!(near(Vec3::X * 30.0, 10.0), []);
    });
}
