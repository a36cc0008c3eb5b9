//! What a game adds takes effect with no second thing to remember.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use gravlab_avian::avian3d::prelude as avian;
use gravlab_bevy::prelude::*;
use gravlab_rapier::bevy_rapier3d::prelude as rapier;

use crate::stage::*;

#[test]
fn only_the_fields_pull_what_is_pulled_and_the_engine_takes_over_after() {
    on_each(&PLUGINS, |mut stage| {
        stage.add(ball(10.0, [-100.0, 0.0, 0.0]).planet());
        let loose = stage.add(ball(0.5, [0.0; 3]).being(Role::Loose(5.0, Vec3::ZERO)));
        stage.run(1.0);
        at("its fall", stage.place(loose), Vec3::NEG_X * GRAVITY / 2.0, 0.35)?;
        near("its sag", stage.place(loose).y, 0.0, 1e-3)?;
        stage.entity(loose).remove::<Pulled>();
        stage.run(0.5);
        near("its fall under the engine's 9.81", stage.place(loose).y, -9.81 / 8.0, 0.1)
    });
}

#[test]
fn a_heap_of_coins_and_a_hail_of_bullets_are_all_noticed() {
    on_each(&GAMES, |mut stage| {
        stage.standing(hero());
        let entries = stage.count::<EnteredSensor>();
        (0..12).for_each(|_| _ = stage.add(ball(0.3, [0.0, 1.0, 0.0]).being(Role::Sensor)));
        stage.run(0.1);
        near("coins", entries() as f32, 12.0, 0.0)?;
        for index in 0..20 {
            let bullet = stage.add(
                ball(0.05, [-10.0 - 1.37 * index as f32, 1.0, 0.0]).being(Role::Moving(Vec3::X * 100.0)),
            );
            stage.entity(bullet).remove::<LevelBody>().insert((avian::Sensor, rapier::Sensor));
        }
        stage.run(0.6);
        near("bullets", entries() as f32, 32.0, 0.0)
    });
}

/// Turns no faster than 1 rad/s.
#[derive(Clone)]
struct Sluggish;

impl SpecialMove for Sluggish {
    fn update(&mut self, control: &mut Control, _: &dyn Surroundings) {
        control.intent.turn = control.intent.turn.clamp(-1.0, 1.0);
    }
}

#[test]
fn a_stick_leads_where_it_points_whatever_a_move_does_to_the_turn() {
    type Begin = fn(&mut Walker);
    let moves: [Begin; 3] = [
        |walker| walker.add_move(Sluggish),
        |walker| walker.special_mut::<Throw>().unwrap().start(Vec3::Y * 8.0),
        |walker| {
            walker
                .special_mut::<LaunchStar>()
                .unwrap()
                .start(Target { body: None, place: Vec3::Z * -8.0, up: Vec3::Y }, 1.0)
        },
    ];
    for begin in moves {
        on_each(&GAMES, |mut stage| {
            let walker = stage.standing(hero().with_move(Throw::default()).with_move(LaunchStar::default()));
            begin(stage.of(walker));
            stage.run(0.1);
            stage.entity(walker).get_mut::<Steering>().unwrap().set_stick(
                Vec2::X,
                Quat::from_rotation_x(-0.5),
                false,
            );
            stage.run(1.4);
            at("its velocity", stage.velocity(walker), Vec3::X * 5.0, 0.1)
        });
    }
}

#[test]
fn a_held_stick_follows_a_camera_that_the_player_turns() {
    on_each(&GAMES, |mut stage| {
        let walker = stage.standing(hero());
        let camera = stage.spawn(Follow::new(stage.id(walker)));
        for frame in 0..120 {
            stage.tick();
            let view = stage.pose(camera).rotation;
            stage.entity(walker).get_mut::<Steering>().unwrap().set_stick(Vec2::Y, view, false);
            if (10..70).contains(&frame) {
                stage.entity(camera).get_mut::<Follow>().unwrap().camera.orbit(Vec2::X * FRAC_PI_2 / 60.0);
            }
        }
        let ahead = stage.pose(camera).forward().with_y(0.0).normalize();
        near("the camera's turn", ahead.x.abs(), 1.0, 0.02)?;
        at("its velocity", stage.velocity(walker), ahead * 5.0, 0.3)
    });
}

/// Flies along the ground or above it for ten ticks, and then sets a rise of 10 m/s.
#[derive(Clone)]
struct Vault {
    ticks: u32,
    climb: f32,
}

impl SpecialMove for Vault {
    fn update(&mut self, control: &mut Control, _: &dyn Surroundings) {
        self.ticks += 1;
        match self.ticks {
            ..=10 => control.fly(Vec3::new(1.0, self.climb, 0.0), Vec3::Y),
            11 => control.set_rise(10.0),
            _ => {}
        }
    }
}

#[test]
fn a_rise_that_is_set_just_after_a_flight_is_kept() {
    for climb in [0.0, 3.0] {
        with_each(&HOSTS, "hybrid", |mut stage, walker| {
            let walker = stage.standing(walker);
            stage.of(walker).add_move(Vault { ticks: 0, climb });
            near(
                "its peak",
                highest(&stage.path(walker, 1.0)),
                0.9 + climb / 6.0 + 100.0 / (2.0 * GRAVITY),
                0.25,
            )
        });
    }
}

#[test]
fn an_observer_of_a_jump_reads_its_count() {
    #[derive(Resource, Default)]
    struct Counts(Vec<u32>);
    on_each(&GAMES, |mut stage| {
        let walker = stage.standing(hero().with_move(TripleJump::default()));
        stage.app.init_resource::<Counts>().add_observer(
            |_: On<Jumped>, walker: Single<&Walker>, mut counts: ResMut<Counts>| {
                counts.0.push(walker.special::<TripleJump>().unwrap().count().into())
            },
        );
        for _ in 0..200 {
            let is_rising = stage.of(walker).status().stance == Stance::Rising;
            let is_grounded = stage.of(walker).is_grounded();
            stage.steer(walker, Vec2::Y, is_grounded || is_rising);
            stage.tick();
        }
        require("1, 2 and 3", stage.app.world().resource::<Counts>().0.starts_with(&[1, 2, 3]))
    });
}

#[test]
fn a_long_jump_from_a_crouch_is_as_long_in_either_order() {
    on_each(&PLUGINS, |mut stage| {
        stage.floor();
        let pair = [
            hero().with_move(LongJump::default()).with_move(Crouch::default()),
            hero().with_move(Crouch::default()).with_move(LongJump::default()),
        ]
        .map(|walker| stage.walker(walker, [0.0; 3]));
        for is_jumping in [false, true] {
            for walker in pair {
                stage.special::<Crouch>(walker).is_held = true;
                stage.special::<LongJump>(walker).is_armed = true;
                stage.steer(walker, Vec2::Y, is_jumping);
            }
            stage.run(0.4);
        }
        require("it is faster than a walk", stage.velocity(pair[0]).z < -6.0)?;
        at("the other", stage.place(pair[1]), stage.place(pair[0]), 1e-4)
    });
}

#[test]
fn a_belt_carries_a_plain_walker() {
    with_each(&GAMES, "", |mut stage, walker| {
        stage.add(Prop { surface: Some(Surface::belt(Vec3::X * 3.0)), ..Stage::floor_prop() });
        let walker = stage.settled(walker, [0.0; 3]);
        stage.run(0.5);
        near("its speed", stage.velocity(walker).x, 3.0, 0.3)
    });
}

#[test]
fn a_jump_wall_lets_a_plain_walker_jump() {
    on_each(&GAMES, |mut stage| {
        let wall = stage.add(block([8.0, 20.0, 1.0], [0.0, 10.0, -1.5]));
        stage.entity(wall).insert(JumpWall);
        let (walker, jumps) = (stage.standing(hero()), stage.count::<Jumped>());
        for is_down in [true, false, true] {
            stage.steer(walker, Vec2::Y, is_down);
            stage.run(0.2);
        }
        near("its jumps", jumps() as f32, 2.0, 0.0)
    });
}

#[test]
fn locked_axes_blocking_and_bodiless_count_whenever_they_come_and_go() {
    with_each(&PLUGINS, BLIND, |mut stage, walker| {
        let [first, second] = [stage.standing(walker.clone()), stage.settled(walker, [0.0, 0.0, -3.0])];
        [first, second].iter().for_each(|&each| _ = stage.entity(each).insert(Blocking));
        match stage.is_avian() {
            true => stage.entity(first).insert(avian::LockedAxes::new().lock_translation_x()),
            false => stage.entity(first).insert(rapier::LockedAxes::TRANSLATION_LOCKED_X),
        };
        stage.steer(first, Vec2::ONE, false);
        stage.run(1.0);
        near("its drift", stage.place(first).x, 0.0, 1e-3)?;
        require("it is blocked", stage.place(first).z > stage.place(second).z + 0.5)?;
        stage.entity(first).remove::<Blocking>().insert(Bodiless);
        stage.run(1.0);
        require("it has passed", stage.place(first).z < stage.place(second).z - 0.5)?;
        let has_body = |stage: &mut Stage| {
            stage.entity(first).contains::<avian::RigidBody>()
                || stage.entity(first).contains::<rapier::RigidBody>()
        };
        require("it has no body", !has_body(&mut stage))?;
        stage.entity(first).remove::<Bodiless>();
        let before = stage.place(first);
        stage.tick();
        require("it has one again", has_body(&mut stage))?;
        at("its place", stage.place(first), before, 0.1)
    });
}

#[test]
fn writing_a_walkers_transform_moves_it() {
    with_each(&GAMES, "", |mut stage, walker| {
        let walker = stage.standing(walker);
        stage.entity(walker).get_mut::<Transform>().unwrap().translation.x = 10.0;
        stage.run(0.3);
        at("its place", stage.place(walker), Vec3::new(10.0, 0.9, 0.0), 0.05)
    });
}
