//! What makes a crowd cheap must not change what a character does: resting, having no body, and contacts that
//! are left out.

use bevy::prelude::*;
use gravlab_avian::avian3d::prelude as avian;
use gravlab_bevy::prelude::*;
use gravlab_core::actor::Event as Happened;
use gravlab_gravity_field::GravityField;
use gravlab_rapier::bevy_rapier3d::prelude as rapier;
use gravlab_sim::Engine;

use crate::game;
use crate::stage::*;

/// Changes something about a walker that stands on a floor.
type Disturbance = fn(&mut Stage, Thing, Thing);

const DISTURBANCES: [(&str, Disturbance); 9] = [
    ("the stick", |stage, walker, _| stage.steer(walker, Vec2::Y, false)),
    ("a launch", |stage, walker, _| stage.of(walker).launch(Vec3::Y * 5.0)),
    ("growing", |stage, walker, _| stage.of(walker).character.capsule.height = 2.5),
    ("the floor going", |stage, _, floor| stage.entity(floor).despawn()),
    ("the floor being moved", |stage, _, floor| {
        stage.entity(floor).get_mut::<Transform>().unwrap().translation.x += 0.1
    }),
    ("a block appearing", |stage, _, _| _ = stage.add(block([1.0; 3], [0.8, 0.5, 0.0]))),
    ("a fast wall", |stage, _, _| {
        _ = stage.add(block([1.0, 3.0, 3.0], [4.0, 1.6, 0.0]).being(Role::Moving(Vec3::X * -20.0)))
    }),
    ("a thrown ball", |stage, _, _| {
        _ = stage.add(ball(0.4, [2.0, 1.0, 0.0]).being(Role::Loose(200.0, Vec3::X * -10.0)))
    }),
    ("a new field", |stage, _, _| {
        let field = Field::new(FieldShape::Point).with_priority(1);
        stage.app.world_mut().spawn((FieldSource(vec![field]), Transform::from_xyz(0.0, 50.0, 0.0)));
    }),
];

/// Turns by too little to matter, but a walker that is asked for anything never rests.
#[derive(Clone)]
struct Fidget;

impl SpecialMove for Fidget {
    fn update(&mut self, control: &mut Control, _: &dyn Surroundings) {
        control.intent.turn += 1e-20;
    }
}

#[test]
fn one_at_rest_wakes_on_the_very_tick_that_one_which_never_rests_is_moved() {
    for (host, (what, disturb)) in PLUGINS.into_iter().flat_map(|host| DISTURBANCES.map(|each| (host, each)))
    {
        let [resting, restless] = [hero(), hero().with_move(Fidget)].map(|walker| {
            let mut stage = Stage::new(host);
            // Something must still pull it once the floor has gone.
            stage.add(ball(1.0, [0.0, -100.0, 0.0]).planet());
            let floor = stage.add(block([20.0, 1.0, 20.0], [0.0, -0.5, 0.0]).planet());
            let walker = stage.settled(walker, [0.0; 3]);
            stage.run(0.5);
            disturb(&mut stage, walker, floor);
            stage.path(walker, 0.5)
        });
        assert!(
            restless.iter().any(|place| place.distance(Vec3::Y * 0.9) > 0.05),
            "{host:?}: {what} moves it"
        );
        for (tick, (own, expected)) in resting.iter().zip(restless).enumerate() {
            assert!(
                own.distance(expected) < 1e-4,
                "{host:?}, {what}: {own} and not {expected} in tick {tick}"
            );
        }
    }
}

#[test]
fn with_no_body_it_climbs_jumps_rides_and_tells_as_it_does_with_one() {
    for host in PLUGINS {
        let [(path, events), (expected, told)] = [true, false].map(|is_bodiless| {
            let mut stage = Stage::new(host);
            stage.floor();
            stage.add(block([4.0, 0.2, 9.0], [0.0, 0.1, -6.0]).being(Role::Moving(Vec3::X * 0.3)));
            stage.add(ball(0.5, [0.0, 1.0, -1.0]).being(Role::Sensor));
            let walker = stage.walker(hero(), [0.0; 3]);
            if is_bodiless {
                stage.entity(walker).insert(Bodiless);
            }
            let path = [false, true, false].map(|jump| {
                stage.steer(walker, Vec2::Y, jump);
                stage.path(walker, 0.6)
            });
            let entity = stage.entity(walker);
            assert_eq!(
                entity.contains::<avian::RigidBody>() || entity.contains::<rapier::RigidBody>(),
                !is_bodiless
            );
            (
                path.concat(),
                stage.events(walker).map(|event| std::mem::discriminant(&event)).collect::<Vec<_>>(),
            )
        });
        assert!(expected[107].x > 0.05 && highest(&expected) > 2.9, "{host:?}: it rides and jumps");
        assert!(path.iter().zip(expected).all(|(own, expected)| own.distance(expected) < 1e-3), "{host:?}");
        assert_eq!(events, told, "{host:?}");
    }
}

#[test]
fn with_no_body_it_is_stopped_by_a_crate_until_it_is_given_one() {
    on_each(&PLUGINS, |mut stage| {
        stage.floor();
        let loose = stage.add(block([1.0; 3], [0.0, 0.5, -2.0]).being(Role::Loose(10.0, Vec3::ZERO)));
        let walker = stage.walker(hero(), [0.0; 3]);
        stage.entity(walker).insert(Bodiless);
        stage.steer(walker, Vec2::Y, false);
        stage.run(1.0);
        near("the crate's place", stage.place(loose).z, -2.0, 0.005)?;
        near("its own", stage.place(walker).z, -1.1, 0.02)?;
        require("it is told", stage.events(walker).any(|event| matches!(event, Happened::Touched(_))))?;
        stage.entity(walker).remove::<Bodiless>();
        stage.run(1.0);
        require("it then pushes", stage.place(loose).z < -3.0)
    });
}

#[test]
fn avian_still_reports_the_contacts_that_a_game_asks_for() {
    for asks_on_the_walker in [true, false] {
        let mut stage = Stage::new(Host::Plugin(Engine::Avian));
        let floor = stage.floor();
        let walker = stage.walker(hero(), [0.0, 1.0, 0.0]);
        let [asker, other] = if asks_on_the_walker { [walker, floor] } else { [floor, walker] };
        stage.entity(asker).insert(avian::CollidingEntities::default());
        stage.run(1.0);
        let other = stage.entity(other).id();
        assert!(stage.entity(asker).get::<avian::CollidingEntities>().unwrap().contains(&other));
    }
}

#[test]
fn a_swap_in_mid_air_keeps_the_jump() {
    for engine in game::ENGINES {
        let mut stage = Stage::new(Host::Plugin(engine));
        let walker = stage.standing(hero());
        stage.steer(walker, Vec2::ZERO, true);
        stage.run(0.1);
        stage.of(walker).swap(GravityField::default());
        near("the top of the jump", highest(&stage.path(walker, 1.0)), 0.9 + 2.0, 0.05).unwrap();
    }
}
