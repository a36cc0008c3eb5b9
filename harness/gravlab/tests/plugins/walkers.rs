//! Walkers in a running game: frame rates, presses, crowds, and things that come and go.

use std::collections::HashSet;
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread::{self, ThreadId};

use bevy::prelude::*;
use gravlab_avian::avian3d::prelude as avian;
use gravlab_bevy::prelude::*;
use gravlab_core::field::{Field, Region, Shape};
use gravlab_core::jump::Button;
use gravlab_core::{CharacterController, Step, Surroundings, Tick};
use gravlab_course::{Course, Settings};
use gravlab_gravity_field::GravityField;
use gravlab_rapier::bevy_rapier3d::prelude as rapier;
use gravlab_sim::{Contestant, Engine};

use crate::game::{ENGINES, Path, game, position, run};

fn ball(app: &mut App, engine: Engine, radius: f32, at: Vec3, moves: bool) -> Entity {
    let mut entity =
        app.world_mut().spawn(Transform::from_translation(at).with_rotation(Quat::from_rotation_x(0.7)));
    match (engine, moves) {
        (Engine::Avian, false) => {
            entity.insert((avian::RigidBody::Static, avian::Collider::sphere(radius), Planet::SURFACE))
        }
        (Engine::Avian, true) => entity.insert((
            avian::RigidBody::Dynamic,
            avian::Collider::sphere(radius),
            avian::GravityScale(0.0),
            Pulled(20.0),
        )),
        (_, false) => {
            entity.insert((rapier::RigidBody::Fixed, rapier::Collider::ball(radius), Planet::SURFACE))
        }
        (_, true) => entity.insert((
            rapier::RigidBody::Dynamic,
            rapier::Collider::ball(radius),
            rapier::GravityScale(0.0),
            Pulled(20.0),
        )),
    };
    entity.id()
}

fn walks_the_lap_as_the_harness_does(technique: impl CharacterController + Clone) {
    let lap = Course::load("equator-lap", &Settings::new()).unwrap();
    for (engine, frame_rate) in ENGINES.into_iter().flat_map(|engine| [(engine, 30.0), (engine, 144.0)]) {
        let (mut app, start) = (game(engine, frame_rate), lap.start().to_pose());
        ball(&mut app, engine, 10.0, Vec3::ZERO, false);
        app.world_mut().spawn((
            Walker::new(technique.clone()),
            Transform::from_translation(start.position).with_rotation(start.rotation),
        ));
        // The course starts walking on tick 30.
        app.add_systems(FixedFirst, |path: Res<Path>, mut steering: Single<&mut Steering>| {
            steering.set(Intent::new(Vec2::Y * f32::from(path.0.len() >= 30), 0.0, false))
        });
        while app.world().resource::<Path>().0.len() < lap.ticks() {
            app.update();
        }
        let rows = Contestant::new("same", technique.clone()).record(&lap, engine).rows;
        let misses = app
            .world()
            .resource::<Path>()
            .0
            .iter()
            .zip(&rows[1..])
            .map(|(point, row)| point.distance(row.place.position.as_vec3()));
        let worst = misses.fold(0.0, f32::max);
        assert!(
            worst < 0.05,
            "{} on {engine} at {frame_rate} frames a second is {worst} m off",
            std::any::type_name_of_val(&technique)
        );
    }
}

#[test]
fn each_plugin_walks_the_lap_as_the_harness_does_at_any_frame_rate() {
    walks_the_lap_as_the_harness_does(GravityField::default());
    walks_the_lap_as_the_harness_does(gravlab_raycast_normal::RaycastNormal::default());
    walks_the_lap_as_the_harness_does(gravlab_hybrid::Hybrid::default());
}

#[test]
fn no_press_is_lost_or_doubled_at_any_frame_rate() {
    #[derive(Clone)]
    struct Counter(Button, Arc<AtomicU32>);
    impl CharacterController for Counter {
        fn step(&mut self, tick: &Tick, _: &dyn Surroundings) -> Step {
            self.1.fetch_add(self.0.pressed(tick.intent.jump).into(), Ordering::Relaxed);
            Step::kinematic(tick.pose, Vec3::ZERO)
        }
    }
    for (engine, frame_rate) in
        ENGINES.into_iter().flat_map(|engine| [10, 30, 60, 144, 1000].map(|rate| (engine, rate)))
    {
        let (mut app, seen) = (game(engine, frame_rate.into()), Arc::new(AtomicU32::new(0)));
        let walker = app.world_mut().spawn(Walker::new(Counter(Button::default(), seen.clone()))).id();
        // Five double taps, each tap one frame long.
        for frame in 0..5 * frame_rate {
            app.world_mut().get_mut::<Steering>(walker).unwrap().set(Intent::new(
                Vec2::ZERO,
                0.0,
                [0, 2].contains(&(frame % frame_rate)),
            ));
            app.update();
        }
        assert_eq!(seen.load(Ordering::Relaxed), 10, "{engine} at {frame_rate} frames a second");
    }
}

#[test]
fn planets_and_walkers_come_and_go_and_fields_pull_other_bodies() {
    for engine in ENGINES {
        let mut app = game(engine, 60.0);
        let (first, coin) = (
            ball(&mut app, engine, 5.0, Vec3::ZERO, false),
            ball(&mut app, engine, 0.5, Vec3::Z * 9.0, true),
        );
        let [walker, leaver] = [(); 2].map(|()| {
            app.world_mut()
                .spawn((Walker::new(GravityField::default()), Transform::from_xyz(0.0, 7.0, 0.0)))
                .id()
        });
        let camera = app.world_mut().spawn(Follow::new(walker)).id();
        app.world_mut().get_mut::<Follow>(camera).unwrap().camera.settings.pitch = -1.4;
        run(&mut app, 90);
        assert!(
            position(&app, walker).abs_diff_eq(Vec3::Y * 5.9, 0.01)
                && position(&app, coin).abs_diff_eq(Vec3::Z * 5.5, 0.05),
            "{engine}"
        );
        assert!(
            position(&app, camera).length() > 5.0
                && position(&app, camera).distance(position(&app, walker)) > 2.0,
            "the camera, aimed from under the ground, stays above it and finds room"
        );

        app.world_mut().despawn(first);
        app.world_mut().despawn(leaver);
        ball(&mut app, engine, 3.0, Vec3::new(10.0, 5.9, 0.0), false);
        run(&mut app, 90);
        assert!(
            (position(&app, walker).distance(Vec3::new(10.0, 5.9, 0.0)) - 3.9).abs() < 0.01
                && app.world().get::<Walker>(walker).unwrap().is_grounded(),
            "{engine}: {}",
            position(&app, walker)
        );

        app.world_mut().spawn((
            FieldSource(vec![Field::new(Shape::Parallel(Region::Sphere { radius: 30.0 }))]),
            Transform::from_xyz(500.0, 0.0, 0.0),
        ));
        run(&mut app, 2);
        app.world_mut().get_mut::<Walker>(walker).unwrap().teleport(Transform::from_xyz(500.0, 0.0, 0.0));
        run(&mut app, 60);
        assert!(
            position(&app, walker).abs_diff_eq(Vec3::new(500.0, -10.0, 0.0), 0.6),
            "{}",
            position(&app, walker)
        );
    }
}

/// A crowd thinks on every core. Each of it must still do just what it does alone.
#[test]
fn a_crowd_on_several_threads_gives_the_same_result_as_each_of_it_alone() {
    static THREADS: LazyLock<Mutex<HashSet<ThreadId>>> = LazyLock::new(Mutex::default);
    #[derive(Clone)]
    struct NoteThread;
    impl SpecialMove for NoteThread {
        fn update(&mut self, _: &mut Control, _: &dyn Surroundings) {
            THREADS.lock().unwrap().insert(thread::current().id());
        }
    }
    // Bevy has one pool for a whole process, and in this one another test may have given it a single thread.
    if std::env::var_os("GRAVLAB_ALONE").is_none() {
        let mut alone = Command::new(std::env::current_exe().unwrap());
        let output = alone.arg("a_crowd_on_several_threads").env("GRAVLAB_ALONE", "1").output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        return assert!(printed.contains(" 1 passed"), "{printed}");
    }
    assert_eq!(gravlab_study::bench::use_threads(4), 4);
    for engine in ENGINES {
        THREADS.lock().unwrap().clear();
        let ends = |members: &[u16]| {
            let mut app = game(engine, 60.0);
            ball(&mut app, engine, 20.0, Vec3::ZERO, false);
            let mut spawn = |member: u16| {
                let (rotation, mut steering) =
                    (Quat::from_scaled_axis(Vec3::new(f32::from(member), 1.0, 2.0)), Steering::default());
                steering.set(Intent::new(Vec2::Y, f32::from(member % 5), true));
                app.world_mut()
                    .spawn((
                        Walker::new(GravityField::default()).with_move(NoteThread),
                        steering,
                        Transform::from_translation(rotation * Vec3::Y * 20.9).with_rotation(rotation),
                    ))
                    .id()
            };
            let walkers: Vec<_> = members.iter().map(|&member| spawn(member)).collect();
            run(&mut app, 90);
            walkers.iter().map(|&walker| position(&app, walker)).collect::<Vec<_>>()
        };
        let crowd = ends(&(0..300).collect::<Vec<_>>());
        assert!(THREADS.lock().unwrap().len() > 1, "{engine}");
        for member in [0, 149, 299] {
            assert_eq!(ends(&[member]), [crowd[usize::from(member)]], "{engine}");
        }
    }
}
