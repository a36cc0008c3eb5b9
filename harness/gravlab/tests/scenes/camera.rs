//! The camera, at 144 frames a second.

use bevy::prelude::*;
use gravlab_bevy::prelude::*;

use crate::stage::*;

/// A walker that stands at the origin, and its camera.
fn followed(stage: &mut Stage, walker: Walker, settings: CameraSettings) -> [Thing; 2] {
    stage.set_frame_rate(144.0);
    let walker = stage.standing(walker);
    let camera = stage.spawn(Follow::new(stage.id(walker)).with_settings(settings));
    stage.run(0.2);
    [walker, camera]
}

#[test]
fn it_ignores_a_jump_within_its_dead_zone_and_follows_a_higher_one() {
    for (height, least, most) in [(2.0, 0.0, 0.02), (8.0, 4.5, 5.75)] {
        on_each(&PLUGINS, |mut stage| {
            let jumper = hero().with_character(Character::default().with_jump_height(height));
            let [walker, camera] =
                followed(&mut stage, jumper, CameraSettings::default().with_distance(12.0));
            let from = stage.place(camera).y;
            stage.steer(walker, Vec2::ZERO, true);
            require("its rise", (least..=most).contains(&(highest(&stage.path(camera, 2.0)) - from)))
        });
    }
}

#[test]
fn it_looks_ahead_by_its_lead_less_its_lag_and_rides_a_platform_with_neither() {
    on_each(&PLUGINS, |mut stage| {
        let [walker, camera] =
            followed(&mut stage, hero(), CameraSettings::default().with_look_ahead(0.4).with_damping(0.1));
        stage.steer(walker, Vec2::X, false);
        stage.run(2.5);
        near("its lead", stage.place(camera).x - stage.place(walker).x, 5.0 * (0.4 - 0.1), 0.05)
    });
    on_each(&PLUGINS, |mut stage| {
        stage.add(block([9.0, 1.0, 9.0], [0.0, -0.4, 0.0]).being(Role::Moving(Vec3::X * 3.0)));
        stage.floor();
        let walker = stage.walker(hero(), [0.0, 0.1, 0.0]);
        let camera = stage.spawn(Follow::new(stage.id(walker)));
        stage.run(2.0);
        near("its lag", stage.place(camera).x - stage.place(walker).x, 0.0, 0.01)
    });
}

#[test]
fn it_passes_posts_and_a_rail_and_comes_in_for_a_wall() {
    let posts = (1..8).map(|post| block([0.3, 9.0, 0.3], [2.0 * post as f32, 4.5, post as f32])).collect();
    let (rail, wall) =
        (block([20.0, 0.1, 0.1], [12.0, 2.83, 4.0]), block([20.0, 9.0, 1.0], [12.0, 4.0, 4.5]));
    let rigid = CameraSettings::default().with_damping(0.0).with_look_ahead(0.0);
    for (props, least) in [(posts, 9.0), (vec![rail], 9.0), (vec![wall], 3.75 / 0.45_f32.cos())] {
        on_each(&PLUGINS, |mut stage| {
            props.iter().for_each(|prop: &Prop| _ = stage.add(prop.clone()));
            let [walker, camera] = followed(&mut stage, hero(), rigid);
            stage.steer(walker, Vec2::X, false);
            stage.run(1.0);
            let distances = (0..300).map(|_| {
                stage.tick();
                stage.place(camera).distance(stage.place(walker))
            });
            near("its least distance", distances.fold(f32::MAX, f32::min), least, 0.05)
        });
    }
}

#[test]
fn with_no_room_behind_it_goes_up_the_wall_or_under_a_roof_along_it() {
    for (roof, width, room) in [(50.0, 50.0, 1.8), (2.0, 50.0, 1.8), (2.2, 1.6, 0.9)] {
        on_each(&PLUGINS, |mut stage| {
            [-1.0, 1.0].iter().for_each(|side| {
                _ = stage.add(block([1.0, 9.0, 40.0], [side * (width / 2.0 + 0.5), 4.0, 0.0]))
            });
            stage.add(block([20.0, 9.0, 1.0], [0.0, 4.0, 4.5]));
            stage.add(block([20.0, 1.0, 20.0], [0.0, roof + 0.5, 0.0]));
            let [walker, camera] = followed(&mut stage, hero(), CameraSettings::default());
            stage.steer(walker, Vec2::NEG_Y, false);
            for _ in 0..400 {
                stage.tick();
                let (eye, centre) = (stage.place(camera), stage.place(walker));
                let axis = centre.with_y(eye.y.clamp(centre.y - 0.5, centre.y + 0.5));
                require(
                    "it is outside the hero and the level",
                    eye.distance(axis) > 0.4 && eye.z < 4.0 && eye.y < roof,
                )?;
            }
            let to_the_hero = stage.place(walker) - stage.place(camera);
            require(
                "it has room, and looks at the hero",
                to_the_hero.length() > room && stage.pose(camera).forward().angle_between(to_the_hero) < 0.1,
            )
        });
    }
}

#[test]
fn it_scales_with_the_hero_and_does_first_person() {
    let small = Character::default().with_capsule(Capsule { height: 0.45, radius: 0.1 });
    let behind = Vec3::new(0.0, 0.45_f32.sin(), 0.45_f32.cos()) * 9.0 / 4.0;
    let aimed = CameraSettings::default().with_aim(Vec2::X * 2.0);
    for (settings, offset) in [
        (default(), behind),
        (aimed, behind + Vec3::X * 0.9),
        (CameraSettings::first_person(), Vec3::Y * 0.18),
    ] {
        on_each(&PLUGINS, |mut stage| {
            let [walker, camera] = followed(&mut stage, hero().with_character(small), settings);
            stage.run(2.0);
            at("its place", stage.place(camera) - stage.place(walker), offset, 0.01)
        });
    }
}

#[test]
fn it_blends_into_a_zone_and_out_again() {
    on_each(&PLUGINS, |mut stage| {
        let usual = CameraSettings::default().with_damping(0.0).with_look_ahead(0.0);
        let zone =
            CameraZone { size: Vec3::splat(10.0), settings: usual.with_distance(19.0).with_blend_time(1.0) };
        stage.spawn((zone, Transform::from_xyz(10.0, 0.0, 0.0)));
        let [walker, camera] = followed(&mut stage, hero(), usual);
        stage.steer(walker, Vec2::X, false);
        // It enters after 1 s, and leaves after 3.
        [(0.9, 9.0), (0.6, 14.0), (1.0, 19.0), (1.5, 9.0)].into_iter().try_for_each(|(seconds, distance)| {
            stage.run(seconds);
            near("its distance", stage.place(camera).distance(stage.place(walker)), distance, 0.5)
        })
    });
}

#[test]
fn a_held_stick_follows_a_flick_and_the_camera_recentres_after_its_delay() {
    on_each(&PLUGINS, |mut stage| {
        let [walker, camera] =
            followed(&mut stage, hero(), CameraSettings::default().with_recentre_after(Some(1.0)));
        let orbit = |stage: &mut Stage, angle| {
            stage.entity(camera).get_mut::<Follow>().unwrap().camera.orbit(Vec2::X * angle)
        };
        for frame in 0..150 {
            let view = stage.pose(camera).rotation;
            stage.entity(walker).get_mut::<Steering>().unwrap().set_stick(Vec2::Y, view, false);
            orbit(&mut stage, if frame % 25 == 10 { std::f32::consts::FRAC_PI_2 / 6.0 } else { 0.0 });
            stage.tick();
        }
        at("its velocity", stage.of(walker).status().velocity, Vec3::X * 5.0, 0.05)?;
        stage.steer(walker, Vec2::ZERO, false);
        stage.run(0.5);
        let yaw = |stage: &Stage| stage.pose(camera).right().angle_between(*stage.pose(walker).right());
        let before = yaw(&stage);
        orbit(&mut stage, 1.0);
        stage.run(0.9);
        near("its yaw, before the delay is up", yaw(&stage), before + 1.0, 0.02)?;
        stage.run(3.5);
        near("its yaw, after", yaw(&stage), 0.0, 0.02)
    });
}
