//! Despawning from anywhere, and several physics worlds.

use bevy::prelude::*;
use gravlab_bevy::prelude::*;
use gravlab_rapier::bevy_rapier3d::prelude as rapier;
use gravlab_sim::Engine;

use crate::game::Kind;
use crate::stage::*;

#[test]
fn an_observer_despawns_a_crouching_walker_and_no_other_hears_of_it_again() {
    with_each(&GAMES, "", |mut stage, walker| {
        let walker = stage.standing(walker.with_move(Crouch::default()));
        (0..3).for_each(|_| _ = stage.add(ball(1.0, [0.0, 1.0, 0.0]).being(Role::Sensor)));
        stage.special::<Crouch>(walker).is_held = true;
        stage.app.add_observer(|entered: On<EnteredSensor>, mut commands: Commands| {
            commands.entity(entered.entity).despawn()
        });
        let entries = stage.count::<EnteredSensor>();
        stage.run(0.2);
        require("it is gone", stage.app.world().get_entity(stage.id(walker)).is_err())?;
        near("the events that were heard", entries() as f32, 1.0, 0.0)
    });
}

#[test]
fn an_observer_despawns_a_coin_in_its_first_tick() {
    on_each(&GAMES, |mut stage| {
        stage.standing(hero());
        stage.app.add_observer(|entered: On<EnteredSensor>, mut commands: Commands| {
            commands.entity(entered.sensor).despawn()
        });
        let (entries, exits) = (stage.count::<EnteredSensor>(), stage.count::<LeftSensor>());
        for _ in 0..5 {
            stage.add(ball(0.3, [0.0, 1.0, 0.0]).being(Role::Sensor));
            stage.tick();
        }
        stage.run(0.1);
        require("each is entered and left once", (entries(), exits()) == (5, 5))
    });
}

#[test]
fn anything_may_be_despawned_in_any_schedule() {
    use bevy::ecs::schedule::ScheduleLabel;
    let schedules = [
        FixedPreUpdate.intern(),
        FixedUpdate.intern(),
        FixedPostUpdate.intern(),
        FixedLast.intern(),
        Update.intern(),
    ];
    for seed in 0..20 {
        on_each(&GAMES, |mut stage| {
            let mut dice = fastrand::Rng::with_seed(seed);
            let ground = stage.add(Stage::floor_prop().being(Role::Moving(Vec3::X)));
            let walker =
                stage.walker(techniques()[dice.usize(..9)].1.clone().with_move(Crouch::default()), [0.0; 3]);
            let mut things = vec![
                stage.shaped(
                    (LevelBody, stage.under(ground), Transform::from_xyz(0.0, 1001.0, -2.0)),
                    Some(Solid::cuboid(Vec3::ONE)),
                    None,
                ),
                stage.add(ball(0.4, [0.3, 0.4, -1.0]).being(Role::Loose(5.0, Vec3::ZERO))),
                stage.add(ball(1.0, [0.0, 1.0, 0.0]).being(Role::Sensor)),
                stage.spawn(Follow::new(stage.id(walker))),
                ground,
                walker,
            ];
            stage.steer(walker, Vec2::Y, true);
            dice.shuffle(&mut things);
            for &thing in &things {
                let (entity, last) = (stage.id(thing), dice.u32(1..30));
                let despawn = move |mut commands: Commands, mut ticks: Local<u32>| {
                    *ticks += 1;
                    if *ticks == last {
                        _ = commands.get_entity(entity).map(|mut entity| entity.try_despawn());
                    }
                };
                stage.app.add_systems(schedules[dice.usize(..schedules.len())], despawn);
            }
            stage.run(0.6);
            require(
                "all are gone",
                things.iter().all(|&thing| stage.app.world().get_entity(stage.id(thing)).is_err()),
            )?;
            require("the level is empty", stage.gravity(Vec3::Y).0.is_none())
        });
    }
}

#[test]
fn a_crate_that_sleeps_wakes_when_its_planet_or_its_mark_is_gone() {
    on_each(&PLUGINS, |mut stage| {
        let planet = stage.add(block([20.0; 3], [0.0; 3]).planet());
        stage.add(block([20.0; 3], [0.0, -40.0, 0.0]).planet());
        let [top, side] = [[0.0, 10.5, 0.0], [10.5, 0.0, 0.0]]
            .map(|at| stage.add(block([1.0; 3], at).being(Role::Loose(20.0, Vec3::ZERO))));
        stage.run(4.0);
        require("they sleep", stage.is_asleep(top) && stage.is_asleep(side))?;
        stage.entity(side).remove::<Pulled>();
        stage.run(1.0);
        near("the fall under the engine's 9.81", stage.place(side).y, -9.81 / 2.0, 0.5)?;
        stage.entity(planet).despawn();
        stage.run(1.0);
        near("the other's fall", stage.place(top).y, 10.5 - GRAVITY / 2.0, 0.5)
    });
}

#[test]
fn two_contexts_of_rapier_keep_apart() {
    with_each(&[Host::Plugin(Engine::Rapier), Host::Crowd(Engine::Rapier)], "", |mut stage, walker| {
        let context =
            stage.spawn((rapier::RapierContextSimulation::default(), rapier::RapierConfiguration::new(1.0)));
        let link = rapier::RapierContextEntityLink(stage.id(context));
        // The second one's ground is 3 m below the first's, and its walker starts between the two.
        let second = stage.walker(walker.clone(), [0.0, -2.5, 0.0]);
        stage.entity(second).insert(link);
        let own = (Planet::SURFACE, link, Transform::from_xyz(0.0, -1003.0, 0.0));
        stage.shaped(own, Some(Solid::cuboid(Vec3::splat(2000.0))), Some(Kind::Fixed));
        let (floor, first) = (stage.floor(), stage.walker(walker, [0.0; 3]));
        stage.run(0.6);
        stage.steer(second, Vec2::Y, false);
        stage.run(1.0);
        at("the first ground", stage.place(floor), Vec3::Y * -1000.0, 0.0)?;
        at("the first walker", stage.place(first), Vec3::Y * 0.9, 0.03)?;
        near("the second one's height", stage.place(second).y, -2.1, 0.05)?;
        near("its walk", stage.place(second).z, -5.0, 0.6)
    });
}
