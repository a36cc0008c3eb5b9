//! What a game can know: velocity, state, contacts and events.

use bevy::prelude::*;
use gravlab_avian::avian3d::prelude as avian;
use gravlab_bevy::prelude::*;
use gravlab_core::actor::Event as Happened;
use gravlab_rapier::bevy_rapier3d::prelude as rapier;

use crate::game::{self, ENGINES, Kind};
use crate::stage::*;

#[test]
fn its_velocity_ground_and_stance_are_true_through_a_walk_and_a_jump() {
    with_each(&HOSTS, "", |mut stage, walker| {
        let floor = stage.floor();
        let walker = stage.settled(walker, [0.0; 3]);
        let status = stage.of(walker).status().clone();
        require("it stands still", status.stance == Stance::Standing && status.velocity.length() < 0.05)?;
        require(
            "its ground",
            status
                .ground()
                .is_some_and(|ground| ground.collider == stage.collider(floor) && ground.normal.y > 0.999),
        )?;

        stage.steer(walker, Vec2::Y, false);
        stage.run(0.5);
        let mut stances = Vec::new();
        for tick in 0..120 {
            stage.steer(walker, Vec2::Y, tick == 5);
            let (measured, status) = (stage.velocity(walker), stage.of(walker).status().clone());
            stances.push(status.stance);
            if tick < 30 {
                near("the error in its velocity", measured.distance(status.velocity), 0.0, 0.25)?;
            }
        }
        stances.dedup();
        require(
            &format!("four stances, and not {stances:?}"),
            stances == [Stance::Walking, Stance::Rising, Stance::Falling, Stance::Walking],
        )?;
        let events: Vec<_> =
            stage.events(walker).filter(|event| !matches!(event, Happened::Touched(_))).collect();
        require(
            &format!("a jump and a landing, and not {events:?}"),
            matches!(events[..], [Happened::Jumped(Jump::Ground), Happened::Landed(_)]),
        )
    });
}

#[test]
fn a_landing_has_the_speed_of_the_fall() {
    // `hybrid`'s gravity grows with time, and `pivot` snaps down at its start.
    with_each(&HOSTS, "hybrid pivot", |mut stage, walker| {
        stage.floor();
        let walker = stage.walker(walker, [0.0, 5.0, 0.0]);
        stage.run(1.5);
        let Some(Happened::Landed(ground)) = stage.events(walker).next() else {
            return require("a landing", false);
        };
        near("its speed", ground.speed, (2.0 * GRAVITY * 5.0).sqrt(), 2.0 * GRAVITY * DT)
    });
}

#[test]
fn a_game_is_told_what_was_hit_where_and_how_fast() {
    with_each(&HOSTS, "hybrid pivot raycast-normal", |mut stage, walker| {
        let overhead = stage.add(block([2.0, 1.0, 2.0], [0.0, 3.3, 0.0]));
        let wall = stage.add(block([9.0, 4.0, 1.0], [0.0, 2.0, -6.5]));
        let walker = stage.standing(walker);
        stage.steer(walker, Vec2::ZERO, true);
        stage.run(1.0);
        stage.steer(walker, Vec2::Y, false);
        stage.run(2.0);
        let (&[head], &[side]) = (&stage.touches(walker, overhead)[..], &stage.touches(walker, wall)[..])
        else {
            return Err(format!("{:?}", stage.events(walker).collect::<Vec<_>>()));
        };
        require(
            "a ceiling, then a wall",
            (head.kind, side.kind) == (TouchingKind::Ceiling, TouchingKind::Wall),
        )?;
        near("the block's underside", head.point.distance(Vec3::Y * 2.8), 0.0, 0.02)?;
        // It had 1 m of its 2 m jump still to rise.
        near("the head's speed", head.speed, (2.0 * GRAVITY).sqrt(), 2.0 * GRAVITY * DT)?;
        near("the wall's face", side.point.z, -6.0, 0.01)?;
        near("the speed into the wall", side.speed, 5.0, 0.2)
    });
}

#[test]
fn a_press_is_told_once_and_does_not_drive_it_into_the_floor() {
    on_each(&HOSTS, |mut stage| {
        let walker = stage.standing(hero());
        let press = stage.add(block([6.0, 1.0, 6.0], [0.0, 3.0, 0.0]).being(Role::Moving(Vec3::NEG_Y * 2.0)));
        stage.run(0.8);
        near("its height", stage.place(walker).y, 0.9, 0.01)?;
        let crushes: Vec<_> =
            stage.events(walker).filter(|event| matches!(event, Happened::Crushed(_))).collect();
        require("one crush", crushes == [Happened::Crushed(stage.body(press))])
    });
}

#[test]
fn a_thin_sensor_is_entered_and_left_once_at_any_speed_and_across_a_crouch() {
    for speed in [2.0, 80.0] {
        with_each(&HOSTS, "", |mut stage, walker| {
            let sensor = stage.add(block([4.0, 8.0, 0.05], [0.0, 2.0, -2.0]).being(Role::Sensor));
            let character = Character::default().with_speed(speed);
            let walker =
                stage.standing(walker.with_character(character).with_move(Crouch::default().with_speed(1.0)));
            stage.steer(walker, Vec2::Y, false);
            for tick in 0..(4.0 / speed / DT) as u32 + 15 {
                stage.special::<Crouch>(walker).is_held = tick % 10 > 5;
                stage.tick();
            }
            let id = stage.collider(sensor);
            let told = stage
                .events(walker)
                .filter(|event| matches!(event, Happened::EnteredSensor(_) | Happened::LeftSensor(_)));
            require(
                "one enter and one leave",
                told.eq([Happened::EnteredSensor(id), Happened::LeftSensor(id)]),
            )
        });
    }
}

#[test]
fn the_engines_own_events_tell_of_a_sensor_too() {
    #[derive(Resource, Default)]
    struct Told(Vec<bool>);
    for speed in [2.0, 80.0] {
        on_each(&PLUGINS, |mut stage| {
            stage.add(block([4.0, 4.0, 2.0], [0.0, 2.5, -3.0]).being(Role::Sensor));
            stage.app.init_resource::<Told>();
            if stage.is_avian() {
                stage
                    .app
                    .add_observer(|_: On<avian::CollisionStart>, mut told: ResMut<Told>| told.0.push(true));
                stage
                    .app
                    .add_observer(|_: On<avian::CollisionEnd>, mut told: ResMut<Told>| told.0.push(false));
            } else {
                stage.app.add_systems(
                    Update,
                    |mut events: MessageReader<rapier::CollisionEvent>, mut told: ResMut<Told>| {
                        told.0.extend(
                            events.read().map(|event| matches!(event, rapier::CollisionEvent::Started(..))),
                        );
                    },
                );
            }
            let character = Character::default().with_speed(speed);
            let walker =
                stage.standing(hero().with_character(character).with_move(Crouch::default().with_speed(1.0)));
            stage.steer(walker, Vec2::Y, false);
            for tick in 0..(5.0 / speed / DT) as u32 + 15 {
                stage.special::<Crouch>(walker).is_held = tick % 10 > 5;
                stage.tick();
            }
            let told = &stage.app.world().resource::<Told>().0;
            require(&format!("a start and an end at {speed} m/s, and not {told:?}"), *told == [true, false])
        });
    }
}

#[test]
fn no_event_of_a_hop_is_lost_at_any_frame_rate() {
    #[derive(Resource, Default)]
    struct Told(Vec<(&'static str, Option<Entity>)>, usize);
    for (engine, frame_rate) in ENGINES.into_iter().flat_map(|engine| [5, 60, 500].map(|rate| (engine, rate)))
    {
        let mut app = game::game(engine, frame_rate.into());
        let [home, moon] = [(10.0, -10.0), (3.0, 7.0)].map(|(radius, y)| {
            let mut planet = app.world_mut().spawn((Planet::SURFACE, Transform::from_xyz(0.0, y, 0.0)));
            game::rigid_body(&mut planet, engine, Kind::Fixed);
            game::collider(&mut planet, engine, &Solid::sphere(radius));
            planet.id()
        });
        let mut steering = Steering::default();
        steering.set(Intent::new(Vec2::ZERO, 0.0, true));
        app.world_mut().spawn((hero(), steering, Transform::from_xyz(0.0, 0.9, 0.0)));
        app.init_resource::<Told>()
            .add_observer(|_: On<Landed>, mut told: ResMut<Told>| told.1 += 1)
            .add_systems(
                Update,
                |mut jumps: MessageReader<Jumped>,
                 mut changes: MessageReader<ChangedPlanet>,
                 mut landings: MessageReader<Landed>,
                 mut told: ResMut<Told>| {
                    told.0.extend(jumps.read().map(|_| ("jumped", None)));
                    told.0.extend(
                        changes.read().flat_map(|change| [("left", change.from), ("chose", Some(change.to))]),
                    );
                    told.0.extend(landings.read().map(|landing| ("landed", Some(landing.ground))));
                },
            );
        game::run(&mut app, 2 * frame_rate);
        let told = app.world().resource::<Told>();
        let expected =
            [("jumped", None), ("left", Some(home)), ("chose", Some(moon)), ("landed", Some(moon))];
        assert_eq!((&told.0[..], told.1), (&expected[..], 1), "{engine} at {frame_rate} frames a second");
    }
}

#[test]
fn the_ground_is_the_very_collider_of_a_body_that_has_several() {
    on_each(&PLUGINS, |mut stage| {
        let floor = stage.floor();
        let (parent, place) = (stage.entity(floor).id(), Transform::from_xyz(0.0, 1000.0, -5.0));
        let is_avian = stage.is_avian();
        let mut tile = stage.app.world_mut().spawn((ChildOf(parent), place));
        if is_avian {
            tile.insert(avian::Collider::cuboid(4.0, 0.2, 4.0))
        } else {
            tile.insert(rapier::Collider::cuboid(2.0, 0.1, 2.0))
        };
        let (tile, walker) = (tile.id(), stage.settled(hero(), [0.0; 3]));
        stage.steer(walker, Vec2::Y, false);
        for expected in [tile, parent] {
            stage.run(1.0);
            let ground = stage.of(walker).status().ground().map(|ground| collider_entity(ground.collider));
            require("the collider underfoot", ground == Some(expected))?;
        }
        Ok(())
    });
}
