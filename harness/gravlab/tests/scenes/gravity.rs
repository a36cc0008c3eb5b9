//! Gravity: asking for it, its strength, scaled fields, and launches under it.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use gravlab_avian::avian3d::prelude as avian;
use gravlab_bevy::prelude::*;
use gravlab_rapier::bevy_rapier3d::prelude as rapier;

use crate::stage::*;

fn pull_at(stage: &mut Stage, point: Vec3) -> Option<Vec3> {
    stage.tick();
    let pull = if stage.is_avian() {
        stage.app.world_mut().run_system_once(move |gravity: gravlab_avian::GravityQuery| gravity.at(point))
    } else {
        stage.app.world_mut().run_system_once(move |gravity: gravlab_rapier::GravityQuery| gravity.at(point))
    };
    pull.unwrap().map(|pull| pull.acceleration(1.0))
}

#[test]
fn a_field_takes_its_entitys_scale() {
    on_each(&PLUGINS, |mut stage| {
        let region = FieldShape::Parallel(Region::Box { half_size: Vec3::ONE });
        let field = Field::new(region).with_pose(Pose::new(Vec3::X, Quat::IDENTITY)).with_strength(0.5);
        stage
            .app
            .world_mut()
            .spawn((FieldSource(vec![field]), Transform::from_scale(Vec3::new(10.0, 2.0, 1.0))));
        for (point, reaches) in [
            ([19.0, 1.9, 0.9], true),
            ([21.0, 0.0, 0.0], false),
            ([-1.0, 0.0, 0.0], false),
            ([5.0, 0.0, 1.1], false),
        ] {
            let pull = pull_at(&mut stage, point.into());
            require(&format!("at {point:?}, not {pull:?}"), pull == reaches.then_some(Vec3::NEG_Y * 0.5))?;
        }
        Ok(())
    });
}

#[test]
fn a_planet_needs_no_body_and_may_be_scaled() {
    on_each(&PLUGINS, |mut stage| {
        let is_avian = stage.is_avian();
        let mut planet = stage
            .app
            .world_mut()
            .spawn((Planet::SURFACE, Transform::from_xyz(20.0, 0.9, 0.0).with_scale(Vec3::splat(5.0))));
        if is_avian {
            planet.insert(avian::Collider::sphere(2.0))
        } else {
            planet.insert(rapier::Collider::ball(2.0))
        };
        let walker = stage.walker(hero(), [0.0; 3]);
        stage.run(2.0);
        near("where it lands", stage.place(walker).x, 9.1, 0.01)?;
        require("its pull", pull_at(&mut stage, Vec3::new(20.0, 0.9, 30.0)) == Some(Vec3::NEG_Z))
    });
}

#[test]
fn a_planets_strength_multiplies_gravity_for_walkers_and_crates() {
    // `hybrid`'s gravity grows with time.
    with_each(&HOSTS, "hybrid", |mut stage, walker| {
        stage.add(Prop { planet: Some(Planet::SURFACE.with_strength(0.25)), ..Stage::floor_prop() });
        let (walker, loose) = (stage.walker(walker, [0.0, 9.1, 0.0]), ball(0.5, [5.0, 10.0, 0.0]));
        let loose = stage.add(loose.being(Role::Loose(1.0, Vec3::ZERO)));
        stage.run(1.0);
        [walker, loose]
            .into_iter()
            .try_for_each(|each| near("its height", stage.place(each).y, 10.0 - 0.25 * GRAVITY / 2.0, 0.1))
    });
}

/// Those that keep only their upward speed from a launch.
const UPWARD_ONLY: &str = "hybrid pivot nearest-planet wall-jump";

#[test]
fn with_no_gravity_a_launch_is_a_straight_line() {
    with_each(&HOSTS, UPWARD_ONLY, |mut stage, walker| {
        stage.add(ball(10.0, [0.0, -10.0, 0.0]).planet());
        stage.add(ball(10.0, [45.0, 60.0, 0.0]).planet());
        let (walker, velocity) = (stage.settled(walker, [0.0; 3]), Vec3::new(24.0, 32.0, 0.0));
        let start = stage.place(walker);
        stage.of(walker).character.gravity = 0.0;
        stage.of(walker).launch(velocity);
        stage.run(1.2);
        near("its miss", stage.place(walker).distance(start + velocity * 1.2), 0.0, 0.05)
    });
}

/// The path of a ball that is pulled toward the origin, by small steps.
fn thrown(mut place: Vec3, mut velocity: Vec3, seconds: f32) -> Vec3 {
    for _ in 0..2000 {
        velocity -= place.normalize() * GRAVITY * seconds / 2000.0;
        place += velocity * seconds / 2000.0;
    }
    place
}

#[test]
fn a_launch_and_a_throw_fly_as_a_ball_does_round_a_globe() {
    let velocity = Vec3::new(12.0, 18.0, 0.0);
    let flies = |stage: &mut Stage, walker: Thing, within: f32| {
        let expected = thrown(stage.place(walker), velocity, 1.5);
        stage.run(1.5);
        near("its miss", stage.place(walker).distance(expected), 0.0, within)
    };
    on_each(&HOSTS, |mut stage| {
        stage.add(ball(10.0, [0.0; 3]).planet());
        let walker = stage.settled(hero(), [0.0, 10.0, 0.0]);
        stage.of(walker).launch(velocity);
        // Gravity that is added before each move is half a tick early.
        flies(&mut stage, walker, 1.2 * GRAVITY * 1.5 * DT / 2.0)
    });
    with_each(&HOSTS, "wall-jump", |mut stage, walker| {
        stage.add(ball(10.0, [0.0; 3]).planet());
        let walker = stage.settled(walker.with_move(Throw::default()), [0.0, 10.0, 0.0]);
        stage.special::<Throw>(walker).start(velocity);
        flies(&mut stage, walker, 0.1)?;
        stage.run(4.0);
        near("its height at the end", stage.place(walker).length(), 10.9, 0.05)?;
        require("it stands", stage.of(walker).is_grounded() && !stage.special::<Throw>(walker).is_active())
    });
}

#[test]
fn a_launch_along_the_ground_skids_and_control_comes_back() {
    on_each(&HOSTS, |mut stage| {
        let walker = stage.standing(hero());
        stage.of(walker).launch(Vec3::X * 10.0);
        stage.run(1.0);
        near("its skid", stage.place(walker).x, 10.0 * 10.0 / (2.0 * GRAVITY), 0.15)?;
        stage.steer(walker, Vec2::NEG_X, false);
        near("its walk", stage.velocity(walker).x, -5.0, 0.01)
    });
}
