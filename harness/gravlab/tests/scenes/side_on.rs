//! Side-on games, the stick and the camera.

use std::f32::consts::TAU;

use bevy::prelude::*;
use gravlab_avian::avian3d::prelude as avian;
use gravlab_bevy::prelude::*;
use gravlab_rapier::bevy_rapier3d::prelude as rapier;

use crate::game::{self, ENGINES, Kind};
use crate::stage::*;

/// Walks and jumps into a boulder that is 5 cm off the plane z = 0, with a stick that is a little off too.
fn keeps_to_the_plane(stage: &mut Stage, walker: Thing) -> Check {
    stage.floor();
    stage.add(ball(0.7, [3.0, 0.5, 0.05]));
    for tick in 0..240 {
        stage.steer(walker, Vec2::new(1.0, 0.1), tick == 90);
        stage.tick();
        near("its distance from the plane", stage.place(walker).z, 0.0, 0.001)?;
    }
    require("it gets past", stage.place(walker).x > 6.0)
}

#[test]
fn a_plane_or_a_locked_axis_holds_it_within_a_millimetre() {
    with_each(&HOSTS, "", |mut stage, walker| {
        let walker =
            stage.walker(walker.with_character(Character::default().with_plane(Some(Vec3::Z))), [0.0; 3]);
        keeps_to_the_plane(&mut stage, walker)
    });
    with_each(&PLUGINS, "", |mut stage, walker| {
        let walker = stage.walker(walker, [0.0; 3]);
        stage.entity(walker).insert((
            avian::LockedAxes::new().lock_translation_z(),
            rapier::LockedAxes::TRANSLATION_LOCKED_Z,
        ));
        keeps_to_the_plane(&mut stage, walker)
    });
}

#[test]
fn a_held_stick_laps_a_globe_without_veering_at_any_frame_rate() {
    for (engine, frame_rate) in ENGINES.into_iter().flat_map(|engine| [25, 144].map(|rate| (engine, rate))) {
        let mut app = game::game(engine, frame_rate.into());
        let mut planet = app.world_mut().spawn((Planet::SURFACE, Transform::IDENTITY));
        game::rigid_body(&mut planet, engine, Kind::Fixed);
        game::collider(&mut planet, engine, &Solid::sphere(10.0));
        app.world_mut().spawn((hero(), Transform::from_xyz(0.0, 10.9, 0.0)));
        // The camera looks on from the side and swings to and fro, and no plane is set.
        app.add_systems(PreUpdate, |mut steering: Single<&mut Steering>, path: Res<game::Path>| {
            steering.set_stick(Vec2::X, Quat::from_rotation_y((path.0.len() as f32 * DT).sin()), false);
        });
        game::run(&mut app, 30 * frame_rate);
        let path = &app.world().resource::<game::Path>().0;
        let angle = path.len() as f32 * DT * 5.0 / 10.9;
        assert!(angle > 2.0 * TAU && path.iter().all(|place| place.z.abs() < 0.01), "{engine}");
        assert!(
            path[path.len() - 1].distance(Vec3::new(angle.sin(), angle.cos(), 0.0) * 10.9) < 0.1,
            "{engine}"
        );
    }
}

#[test]
fn a_teleport_is_a_cut_for_the_walker_and_the_camera() {
    for engine in ENGINES {
        let mut app = game::game(engine, 250.0);
        let mut planet = app.world_mut().spawn((Planet::SURFACE, Transform::IDENTITY));
        game::rigid_body(&mut planet, engine, Kind::Fixed);
        game::collider(&mut planet, engine, &Solid::sphere(10.0));
        let walker = app
            .world_mut()
            .spawn((hero(), Transform::from_xyz(0.0, 10.9, 0.0), avian::TransformInterpolation))
            .id();
        let camera = app.world_mut().spawn(Follow::new(walker)).id();
        game::run(&mut app, 50);
        let above = game::position(&app, camera).y;

        let below = Transform::from_xyz(0.0, -10.9, 0.0).with_rotation(Quat::from_rotation_z(TAU / 2.0));
        app.world_mut().get_mut::<Walker>(walker).unwrap().teleport(below);
        for _ in 0..12 {
            app.update();
            let (own, seen_from) = (game::position(&app, walker).y, game::position(&app, camera).y);
            assert!(
                (own.abs() - 10.9).abs() < 0.01 && (seen_from - above * own.signum()).abs() < 0.01,
                "{engine}: {own}, {seen_from}"
            );
        }
        assert!(game::position(&app, walker).y < 0.0);
    }
}
