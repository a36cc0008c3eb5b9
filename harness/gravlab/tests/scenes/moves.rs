//! Each special move, with each technique that it can apply to.
//!
//! `hybrid` is left out of those in the air, because its gravity grows with time.

use bevy::prelude::*;
use gravlab_bevy::prelude::*;
use gravlab_gravity_field::GravityField;

use crate::stage::*;

#[test]
fn a_dash_covers_its_speed_times_its_duration_and_a_wall_stops_it() {
    with_each(&HOSTS, "", |mut stage, walker| {
        let walker = stage.standing(walker.with_move(Dash::default().with_speed(20.0).with_duration(0.25)));
        stage.special::<Dash>(walker).start(Vec3::X);
        stage.run(0.25);
        near("its length", stage.place(walker).x, 5.0, 0.1)
    });
    on_each(&HOSTS, |mut stage| {
        stage.add(block([0.1, 4.0, 9.0], [2.0, 2.0, 0.0]));
        let walker = stage.standing(hero().with_move(Dash::default().with_speed(80.0)));
        stage.special::<Dash>(walker).start(Vec3::X);
        stage.run(0.5);
        near("where it stops", stage.place(walker).x, 1.55, 0.01)
    });
}

#[test]
fn a_dash_in_the_air_is_level() {
    with_each(&HOSTS, "hybrid", |mut stage, walker| {
        let walker = stage.standing(walker.with_move(Dash::default()));
        stage.steer(walker, Vec2::ZERO, true);
        stage.run(0.2);
        let start = stage.place(walker);
        stage.special::<Dash>(walker).start(Vec3::ZERO);
        stage.run(0.2);
        near("its miss", stage.place(walker).distance(start + Vec3::NEG_Z * 3.0), 0.0, 0.1)
    });
}

#[test]
fn a_knock_back_skids_and_control_comes_back() {
    with_each(&HOSTS, "", |mut stage, walker| {
        let walker = stage.standing(walker.with_move(KnockBack::default()));
        stage.special::<KnockBack>(walker).start(Vec3::X * 10.0);
        stage.run(0.6);
        near("its skid", stage.place(walker).x, 10.0 * 10.0 / (2.0 * 20.0), 0.15)?;
        stage.steer(walker, Vec2::NEG_X, false);
        stage.run(0.3);
        near("its walk", stage.velocity(walker).x, -5.0, 0.2)
    });
}

#[test]
fn a_wall_slide_limits_the_fall_only_while_pushing() {
    with_each(&HOSTS, "hybrid pivot", |mut stage, walker| {
        stage.floor();
        stage.add(block([9.0, 40.0, 1.0], [0.0, 20.0, -0.9]));
        let walker = stage.walker(walker.with_move(WallSlide::default()), [0.0, 20.0, 0.0]);
        stage.steer(walker, Vec2::Y, false);
        stage.run(1.0);
        near("its slide", stage.velocity(walker).y, -2.0, 0.3)?;
        stage.steer(walker, Vec2::ZERO, false);
        stage.run(0.5);
        near("its fall", stage.velocity(walker).y, -2.0 - GRAVITY * 0.5, 0.8)
    });
}

#[test]
fn a_ground_pound_hangs_and_then_drops_straight_down() {
    with_each(&HOSTS, "hybrid", |mut stage, walker| {
        let floor = stage.floor();
        let walker = stage.settled(walker.with_move(GroundPound::default()), [0.0; 3]);
        stage.steer(walker, Vec2::Y, true);
        stage.run(0.4);
        let start = stage.place(walker);
        stage.special::<GroundPound>(walker).start();
        stage.run(0.15);
        near("its drift in the wind-up", stage.place(walker).distance(start), 0.0, 0.02)?;
        stage.run(0.2);
        let landing = stage.touches(walker, floor).last().copied().ok_or("no landing")?;
        near("its speed", landing.speed, 25.0, 0.5)?;
        near("where it lands", landing.point.z, start.z, 0.1)
    });
}

/// The height of one jump on the move, and how far it goes. It ends on the tick of its landing.
fn jump(stage: &mut Stage, walker: Thing) -> (f32, f32) {
    let mut path = vec![stage.place(walker)];
    stage.steer(walker, Vec2::Y, true);
    while path.len() < 3 || !stage.of(walker).is_grounded() && path.len() < 300 {
        path.extend(stage.path(walker, DT));
        stage.steer(walker, Vec2::Y, false);
    }
    (highest(&path) - 0.9, path[0].z - path[path.len() - 1].z)
}

#[test]
fn three_jumps_in_a_row_grow_and_a_pause_starts_again() {
    with_each(&HOSTS, "hybrid", |mut stage, walker| {
        let walker = stage.standing(walker.with_move(TripleJump::default()));
        for (pause, share) in [(0.1, 1.0), (0.1, 1.4), (0.1, 2.68), (0.1, 1.0), (0.4, 1.0)] {
            stage.steer(walker, Vec2::Y, false);
            stage.run(pause);
            near("its height", jump(&mut stage, walker).0, 2.0 * share, 0.08 * share)?;
        }
        Ok(())
    });
}

#[test]
fn a_long_jump_is_low_and_fast() {
    with_each(&HOSTS, "hybrid", |mut stage, walker| {
        let walker = stage.standing(walker.with_move(LongJump::default().with_height(0.5).with_speed(2.0)));
        stage.special::<LongJump>(walker).is_armed = true;
        let (height, length) = jump(&mut stage, walker);
        near("its height", height, 1.0, 0.05)?;
        near("its length", length, 10.0 * 2.0 * (2.0 / GRAVITY).sqrt(), 0.3)
    });
}

#[test]
fn a_jetpack_adds_its_thrust_to_gravity_up_to_its_top_speed() {
    with_each(&HOSTS, "hybrid", |mut stage, walker| {
        let walker = stage.standing(walker.with_move(Jetpack::default().with_thrust(30.0)));
        stage.special::<Jetpack>(walker).is_on = true;
        stage.run(0.8);
        near("its height", stage.place(walker).y - 0.9, (30.0 - GRAVITY) * 0.8 * 0.8 / 2.0, 0.2)?;
        stage.run(0.7);
        near("its speed", stage.velocity(walker).y, 10.0, 0.1)
    });
}

#[test]
fn ice_limits_the_change_of_a_walk_and_a_belt_carries() {
    let on = |stage: &mut Stage, walker: Walker, surface| {
        stage.add(Prop { surface: Some(surface), ..Stage::floor_prop() });
        stage.settled(walker.with_move(Footing::default()), [0.0; 3])
    };
    with_each(&HOSTS, "", |mut stage, walker| {
        let walker = on(&mut stage, walker, Surface::ice(2.0));
        for (walk, speed) in [(Vec2::X, 2.0), (Vec2::X, 4.0), (Vec2::ZERO, 2.0)] {
            stage.steer(walker, walk, false);
            stage.run(1.0);
            near("its speed", stage.velocity(walker).x, speed, 0.2)?;
        }
        Ok(())
    });
    with_each(&HOSTS, "", |mut stage, walker| {
        let walker = on(&mut stage, walker, Surface::belt(Vec3::X * 3.0));
        near("its speed, idle", stage.velocity(walker).x, 3.0, 0.1)?;
        stage.steer(walker, Vec2::NEG_X, false);
        stage.run(0.2);
        near("its speed, against it", stage.velocity(walker).x, -2.0, 0.1)
    });
}

#[test]
fn an_aimed_launch_goes_round_the_planets_at_its_ends() {
    for (moon, up) in
        [([0.0, 30.0, 0.0], Vec3::Y), ([0.0, -50.0, 0.0], Vec3::Y), ([0.0, -50.0, 0.0], Vec3::NEG_Y)]
    {
        on_each(&HOSTS, |mut stage| {
            stage.add(ball(10.0, [0.0, -10.0, 0.0]).planet());
            let moon = stage.add(ball(5.0, moon).planet());
            let walker = stage.settled(hero().with_move(LaunchStar::default()), [0.0; 3]);
            let target = Target { body: Some(stage.body(moon)), place: up * 5.0, up };
            stage.special::<LaunchStar>(walker).start(target, 2.0);
            stage.run(2.5);
            near("its miss", stage.place(walker).distance(stage.place(moon) + up * 5.9), 0.0, 0.02)
        });
    }
}

#[test]
fn an_aimed_launch_lands_on_its_place_on_a_moving_planet() {
    // These two never change planet.
    with_each(&HOSTS, "pivot wall-jump", |mut stage, walker| {
        stage.add(ball(10.0, [0.0, -10.0, 0.0]).planet());
        let moon = stage.add(ball(5.0, [50.0, 30.0, 0.0]).being(Role::Moving(Vec3::Z * 4.0)).planet());
        let walker = stage.settled(walker.with_move(LaunchStar::default()), [0.0; 3]);
        let target = Target { body: Some(stage.body(moon)), place: Vec3::NEG_X * 5.0, up: Vec3::NEG_X };
        stage.special::<LaunchStar>(walker).start(target, 2.0);
        for (seconds, within) in [(2.0 + DT, 0.02), (1.0, 0.2)] {
            stage.run(seconds);
            near(
                "its miss",
                (stage.place(walker) - stage.place(moon)).distance(Vec3::NEG_X * 5.9),
                0.0,
                within,
            )?;
        }
        require("it stands upright", stage.of(walker).is_grounded() && stage.pose(walker).up().x < -0.999)
    });
}

#[test]
fn no_speed_builds_against_a_wall_and_a_typed_setting_changes_in_play() {
    on_each(&HOSTS, |mut stage| {
        stage.add(block([9.0, 4.0, 1.0], [0.0, 2.0, -1.5]));
        let walker = stage.standing(hero());
        stage.of(walker).controller.downcast_mut::<GravityField>().unwrap().settings.acceleration = 10.0;
        stage.steer(walker, Vec2::Y, false);
        stage.run(2.0);
        stage.steer(walker, Vec2::NEG_Y, false);
        stage.run(2.0 * DT);
        near("its speed in the third tick", stage.velocity(walker).z, 3.0 * 10.0 * DT, 0.02)
    });
}
