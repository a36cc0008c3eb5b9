//! Frame rates, pauses, late loading, and platforms that a game moves by their `Transform`.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use gravlab_avian::avian3d::prelude as avian;
use gravlab_bevy::prelude::*;
use gravlab_rapier::bevy_rapier3d::prelude as rapier;

use crate::game::Kind;
use crate::stage::*;

fn start<M>(plugins: impl bevy::app::Plugins<M>) {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin)).add_plugins(plugins).finish();
    app.update();
}

#[test]
#[should_panic = "in_fixed_schedule()"]
fn rapier_outside_the_ticks_is_an_error_that_names_the_mend() {
    start((
        rapier::RapierPhysicsPlugin::<rapier::NoUserData>::default(),
        gravlab_rapier::WalkerPlugin::default(),
    ));
}

#[test]
#[should_panic = "WalkerPlugin::new"]
fn avian_in_another_schedule_is_an_error_that_names_the_mend() {
    start((avian::PhysicsPlugins::new(PostUpdate), gravlab_avian::WalkerPlugin::default()));
}

#[test]
fn a_lift_and_its_rider_go_as_far_at_any_frame_rate() {
    for rate in [30.0, 64.0, 144.0] {
        on_each(&GAMES, |mut stage| {
            stage.set_frame_rate(rate);
            stage.floor();
            let lift = stage.add(block([4.0, 1.0, 4.0], [0.0, 0.5, 0.0]).being(Role::Moving(Vec3::Y * 2.0)));
            let walker = stage.walker(hero(), [0.0, 1.0, 0.0]);
            stage.run(2.0);
            // What is drawn is up to a tick behind.
            near("the lift", stage.place(lift).y, 4.5, 2.5 * DT)?;
            near("the rider above it", stage.place(walker).y - stage.place(lift).y, 1.4, 0.01)
        });
    }
}

#[test]
fn a_walker_and_its_camera_move_evenly_between_ticks() {
    with_each(&GAMES, "", |mut stage, walker| {
        stage.set_frame_rate(144.0);
        let walker = stage.standing(walker);
        let camera = stage.spawn(Follow::new(stage.id(walker)));
        stage.steer(walker, Vec2::Y, false);
        stage.run(1.5);
        [walker, camera].into_iter().try_for_each(|thing| {
            let path = stage.path(thing, 0.25);
            path.windows(2)
                .try_for_each(|pair| near("a frame's speed", (pair[0].z - pair[1].z) * 144.0, 5.0, 0.5))
        })
    });
}

#[test]
fn taps_of_jump_during_a_pause_are_dropped() {
    for clock in [Clock::Game, Clock::Engine] {
        on_each(&GAMES, |mut stage| {
            let walker = stage.standing(hero().with_character(Character::default().with_air_jumps(2)));
            let jumps = stage.count::<Jumped>();
            stage.pause(clock, true);
            stage.run(0.1);
            for is_down in [true, false].repeat(3) {
                stage.steer(walker, Vec2::ZERO, is_down);
                stage.tick();
            }
            stage.pause(clock, false);
            stage.run(0.5);
            require("no jump", jumps() == 0)?;
            stage.steer(walker, Vec2::ZERO, true);
            stage.run(0.5);
            require("one jump for a press after it", jumps() == 1)
        });
    }
}

#[test]
fn a_rider_keeps_its_place_through_a_pause() {
    for clock in [Clock::Game, Clock::Engine] {
        with_each(&GAMES, "", |mut stage, walker| {
            let ground = stage.add(Stage::floor_prop().being(Role::Moving(Vec3::X * 10.0)));
            let walker = stage.settled(walker, [0.0; 3]);
            let offset = |stage: &Stage| stage.place(walker) - stage.place(ground);
            let before = offset(&stage);
            [true, false].into_iter().try_for_each(|is_paused| {
                stage.pause(clock, is_paused);
                stage.run(0.2);
                at("its place on the ground", offset(&stage), before, 0.01)
            })
        });
    }
}

#[test]
fn slow_motion_leaves_a_jump_as_it_is() {
    let jump = |mut stage: Stage, pace: f32| {
        let walker = stage.standing(hero());
        stage.app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(pace);
        stage.steer(walker, Vec2::Y, true);
        let path = stage.path(walker, 1.0 / pace);
        near("its height", highest(&path), 0.9 + Character::default().jump_height, 0.02)?;
        near("its length", path[path.len() - 1].z, -5.0, 0.1)
    };
    on_each(&GAMES, |stage| jump(stage, 0.25));
}

#[test]
fn a_walker_waits_for_a_level_that_loads_late() {
    with_each(&GAMES, "", |mut stage, walker| {
        let walker = stage.walker(walker, [0.0; 3]);
        stage.run(1.0);
        stage.floor();
        stage.run(0.5);
        at("its place", stage.place(walker), Vec3::Y * 0.9, 0.03)
    });
}

#[test]
fn flicks_of_the_mouse_add_up_at_any_frame_rate() {
    for rate in [25.0, 144.0, 500.0] {
        on_each(&GAMES, |mut stage| {
            let walker = stage.standing(hero());
            stage.set_frame_rate(rate);
            for frame in 0..100 {
                let turn = if frame % 5 == 0 { 0.05 * rate } else { 0.0 };
                stage.entity(walker).get_mut::<Steering>().unwrap().set(Intent::new(Vec2::ZERO, turn, false));
                stage.tick();
            }
            stage.run(0.2);
            near("its turn", stage.pose(walker).rotation.angle_between(Quat::IDENTITY), 20.0 * 0.05, 0.005)
        });
    }
}

/// Moves a thing along X at 4 m/s from now on, by its `Transform`.
fn animate(stage: &mut Stage, thing: Thing, schedule: impl ScheduleLabel) {
    let entity = stage.id(thing);
    stage.app.add_systems(schedule, move |time: Res<Time>, mut all: Query<&mut Transform>| {
        all.get_mut(entity).unwrap().translation.x += 4.0 * time.delta_secs();
    });
}

#[test]
fn a_jump_on_a_platform_that_is_moved_by_its_transform_lands_where_it_left() {
    let ways = [
        (Update.intern(), 60.0, Some(Kind::Kinematic)),
        (Update.intern(), 144.0, Some(Kind::Fixed)),
        (Update.intern(), 25.0, None),
        (FixedPreUpdate.intern(), 60.0, Some(Kind::Fixed)),
        (FixedUpdate.intern(), 144.0, Some(Kind::Kinematic)),
    ];
    for (schedule, rate, kind) in ways {
        on_each(&GAMES, |mut stage| {
            stage.set_frame_rate(rate);
            stage.floor();
            let own = (LevelBody, Transform::from_xyz(0.0, 1.0, 0.0));
            let platform = stage.shaped(own, Some(Solid::cuboid(Vec3::new(6.0, 1.0, 6.0))), kind);
            let walker = stage.settled(hero(), [0.0, 1.5, 0.0]);
            animate(&mut stage, platform, schedule);
            stage.run(0.6);
            let (offset, landings) =
                (|stage: &Stage| stage.place(walker) - stage.place(platform), stage.count::<Landed>());
            let before = offset(&stage);
            at(&format!("its place at {rate} in {schedule:?}"), before, Vec3::Y * 1.4, 0.25)?;
            stage.steer(walker, Vec2::ZERO, true);
            stage.run(1.4);
            require("it lands", landings() == 1)?;
            near("the platform", stage.place(platform).x, 8.0, 0.1)?;
            at(&format!("where it lands at {rate} in {schedule:?}"), offset(&stage), before, 0.02)
        });
    }
}

#[test]
fn a_wall_that_is_moved_by_its_transform_pushes_as_one_with_a_velocity_does() {
    // `raycast-normal` would take the wall for its floor.
    with_each(&GAMES, &format!("{BLIND} raycast-normal"), |stage, walker| {
        let [animated, driven] = [Kind::Fixed, Kind::Kinematic].map(|kind| {
            let mut stage = Stage::new(stage.host);
            let wall = stage.shaped((LevelBody, Transform::from_xyz(-3.0, 2.1, 0.0)), None, Some(kind));
            stage.shaped(
                (stage.under(wall), Transform::IDENTITY),
                Some(Solid::cuboid(Vec3::new(1.0, 4.0, 8.0))),
                None,
            );
            let walker = stage.standing(walker.clone());
            match kind {
                Kind::Fixed => animate(&mut stage, wall, FixedPreUpdate),
                Kind::Kinematic => stage.set_velocity(wall, Vec3::X * 4.0, Vec3::ZERO),
            }
            stage.run(1.5);
            stage.place(walker).x - stage.place(wall).x
        });
        near("the gap", driven, 0.5 + Character::default().capsule.radius, 4.0 * DT + 0.01)?;
        near("the gap when it is animated", animated, driven, 0.01)
    });
}

#[test]
fn a_platform_that_is_put_somewhere_else_throws_nobody() {
    on_each(&GAMES, |mut stage| {
        let platform = stage.add(block([6.0, 1.0, 6.0], [0.0, 0.5, 0.0]));
        stage.floor();
        let walker = stage.settled(hero(), [0.0, 1.0, 0.0]);
        stage.entity(platform).insert(Transform::from_xyz(50.0, 0.5, 0.0));
        stage.run(1.0);
        near("its speed", stage.velocity(walker).length(), 0.0, 0.01)
    });
}

#[test]
fn a_game_that_squashes_and_nudges_a_walker_in_every_frame_does_not_slow_it() {
    for rate in [24.0, 64.0, 144.0] {
        with_each(&GAMES, "", |mut stage, walker| {
            stage.set_frame_rate(rate);
            let walker = stage.standing(walker);
            stage.app.add_systems(
                Update,
                |time: Res<Time>, mut own: Single<&mut Transform, With<Walker>>| {
                    own.scale.y = 1.0 + 0.1 * time.elapsed_secs().sin();
                    own.rotate_y(1e-5);
                },
            );
            stage.steer(walker, Vec2::Y, false);
            stage.run(0.5);
            let before = stage.place(walker);
            stage.run(1.0);
            near("its walk", stage.place(walker).distance(before), 5.0, 0.05)?;
            stage.steer(walker, Vec2::ZERO, false);
            stage.entity(walker).get_mut::<Transform>().unwrap().translation = Vec3::new(9.0, 0.9, 0.0);
            stage.run(0.2);
            near("its place after a write", stage.place(walker).x, 9.0, 0.03)
        });
    }
}
