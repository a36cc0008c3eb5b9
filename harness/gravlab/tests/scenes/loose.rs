//! Loose bodies: pushing, being pushed and weighing on them.

use bevy::prelude::*;

use crate::stage::*;

/// How far a 1 m crate of this mass goes when it is walked into for 3 s, and how far the walker stays from it.
fn pushed(stage: &mut Stage, walker: gravlab_bevy::Walker, mass: f32) -> (f32, f32) {
    let crate_ = stage.add(block([3.0, 1.2, 2.0], [0.0, 0.6, -2.0]).being(Role::Loose(mass, Vec3::ZERO)));
    let walker = stage.standing(walker);
    let start = stage.place(crate_).z;
    stage.steer(walker, Vec2::Y, false);
    stage.run(3.0);
    (start - stage.place(crate_).z, stage.place(walker).z - stage.place(crate_).z - 1.4)
}

#[test]
fn a_light_crate_is_pushed_along_at_walking_speed() {
    with_each(&HOSTS, BLIND, |mut stage, walker| {
        let (distance, gap) = pushed(&mut stage, walker, 1.0);
        // 3 s at 5 m/s, less the 0.6 m to reach it.
        near("the crate's travel", distance, 14.4, 1.0)?;
        near("the gap", gap, 0.0, 0.2)
    });
}

#[test]
fn a_crate_of_100_tonnes_stays_put_and_stops_the_walker() {
    with_each(&HOSTS, BLIND, |mut stage, walker| {
        let (distance, gap) = pushed(&mut stage, walker, 1e5);
        near("the crate's travel", distance, 0.0, 0.01)?;
        near("the gap", gap, 0.0, 0.03)
    });
}

/// Friction holds a crate with 0.5 m g, which is the 1,000 N of the push at 100 kg.
#[test]
fn a_crate_moves_on_only_if_the_push_beats_its_friction() {
    for mass in [70.0_f32, 140.0] {
        on_each(&HOSTS, |mut stage| {
            let (distance, _) = pushed(&mut stage, hero(), mass);
            let (speed, acceleration) =
                (5.0 * 70.0 / (70.0 + mass), (1000.0 - 0.5 * mass * GRAVITY) / (70.0 + mass));
            if acceleration < 0.0 {
                near("the slide after the blow", distance, speed * speed / (-2.0 * acceleration), 0.3)
            } else {
                let speeding_up = (5.0 - speed) / acceleration;
                near("the travel", distance, 5.0 * 2.88 - (5.0 - speed) * speeding_up / 2.0, 0.6)
            }
        });
    }
}

#[test]
fn a_crate_that_is_jammed_against_a_wall_stops_the_walker() {
    on_each(&HOSTS, |mut stage| {
        stage.add(block([9.0, 4.0, 1.0], [0.0, 2.0, -5.5]));
        let (distance, gap) = pushed(&mut stage, hero(), 5.0);
        near("the crate's travel", distance, 2.0, 0.05)?;
        near("the gap", gap, 0.0, 0.05)
    });
}

#[test]
fn a_boulder_keeps_most_of_its_speed_and_shoves_the_walker() {
    with_each(&HOSTS, BLIND, |mut stage, walker| {
        let walker = stage.standing(walker);
        let boulder = stage.add(ball(1.0, [0.0, 1.0, -10.0]).being(Role::Loose(5000.0, Vec3::Z * 8.0)));
        stage.run(2.0);
        // A ball that slides ends up rolling at 5/7 of its speed. The walker then takes its share, and resists.
        let rolling = 8.0 * 5.0 / 7.0;
        near("its speed", stage.velocity(boulder).z, 0.95 * rolling, 0.05 * rolling)?;
        near("the walker's lead", stage.place(walker).distance(stage.place(boulder)), 1.4, 0.1)
    });
}

#[test]
fn a_light_ball_does_not_shove_the_walker() {
    on_each(&HOSTS, |mut stage| {
        let walker = stage.standing(hero());
        let thrown = stage.add(ball(0.3, [0.0, 1.2, -3.0]).being(Role::Loose(1.0, Vec3::Z * 20.0)));
        stage.run(0.5);
        // It is left with 20 / 71 m/s, which its footing stops within 3 mm.
        near("the walker's travel", stage.place(walker).z, 0.0, 0.02)?;
        require("the ball is stopped", stage.place(thrown).z < 0.0)
    });
}

#[test]
fn a_see_saw_tips_under_the_walker() {
    // `hybrid` stands only on planets.
    with_each(&HOSTS, "hybrid", |mut stage, walker| {
        stage.floor();
        stage.add(block([0.2, 0.3, 3.0], [0.0, 0.15, 0.0]));
        let plank = stage.add(block([6.0, 0.2, 2.0], [0.0, 0.4, 0.0]).being(Role::Loose(2.0, Vec3::ZERO)));
        let walker = stage.walker(walker, [2.0, 0.5, 0.0]);
        stage.run(1.5);
        // Its end is on the floor, 2.9 m from the edge that it turns on.
        let tilt = -stage.pose(plank).right().y.asin();
        near("the tilt", tilt, (0.3_f32 / 2.9).asin(), 0.02)?;
        near("where it stands", stage.place(walker).x, 2.0, 0.3)
    });
}

#[test]
fn pulled_crates_sleep_and_wake_when_their_gravity_changes() {
    on_each(&HOSTS, |mut stage| {
        stage.add(block([100.0, 2.0, 100.0], [0.0, -1.0, 0.0]).planet());
        let place = |index: u16| [f32::from(index % 20) * 2.0, 0.5, f32::from(index / 20) * 2.0];
        let crates: Vec<_> = (0..300)
            .map(|index| stage.add(block([0.6, 1.0, 0.6], place(index)).being(Role::Loose(1.0, Vec3::ZERO))))
            .collect();
        stage.run(4.0);
        near(
            "those asleep",
            crates.iter().filter(|&&each| stage.is_asleep(each)).count() as f32,
            300.0,
            0.0,
        )?;

        // Its ground is nearer than the floor to the first crate alone, and does not touch it.
        stage.add(ball(0.5, [-0.95, 0.5, 0.0]).planet());
        stage.run(0.1);
        require(
            "the first wakes, and not the last",
            !stage.is_asleep(crates[0]) && stage.is_asleep(crates[299]),
        )
    });
}

/// A globe of radius 10, whose top is at the origin.
fn globe(stage: &mut Stage) {
    stage.add(ball(10.0, [0.0, -10.0, 0.0]).planet());
}

/// Its weight is over the crate's base, so neither should go anywhere. On the globe the crate can rock.
#[test]
fn an_idle_walker_stays_where_it_is_on_a_crate() {
    for (is_round, within) in [(false, 0.03), (true, 0.3)] {
        on_each(&HOSTS, |mut stage| {
            if is_round {
                globe(&mut stage)
            } else {
                _ = stage.add(block([99.0, 2.0, 99.0], [0.0, -1.0, 0.0]).planet())
            }
            stage.add(block([1.0; 3], [0.0, 0.5, 0.0]).being(Role::Loose(20.0, Vec3::ZERO)));
            let walker = stage.settled(hero(), [0.2, 1.0, 0.0]);
            let start = stage.place(walker);
            let farthest = stage.path(walker, 30.0).iter().map(|at| at.distance(start)).fold(0.0, f32::max);
            near("its travel", farthest, 0.0, within)
        });
    }
}

/// On a globe, the crate's side leans away from the walker.
#[test]
fn leaning_on_a_heavy_crate_is_one_touch_and_keeps_the_feet_on_the_planet() {
    on_each(&HOSTS, |mut stage| {
        globe(&mut stage);
        let heavy = stage.add(block([1.0; 3], [0.0, 0.5, 0.0]).being(Role::Loose(1000.0, Vec3::ZERO)));
        let walker = stage.settled(hero(), [0.0, -0.2, 2.0]);
        stage.steer(walker, Vec2::Y, false);
        stage.run(1.0);
        let events = stage.events(walker).count();
        require("it has touched the crate", !stage.touches(walker, heavy).is_empty())?;
        stage.run(3.0);
        near("the later events", (stage.events(walker).count() - events) as f32, 0.0, 0.0)
    });
}

#[test]
fn a_light_ball_does_not_show_in_the_walkers_velocity() {
    on_each(&HOSTS, |mut stage| {
        let walker = stage.standing(hero());
        let thrown = stage.add(ball(0.9, [0.0, 0.9, -2.0]).being(Role::Loose(1.0, Vec3::Z * 8.0)));
        let speed = |_| {
            stage.tick();
            stage.of(walker).status().velocity.length()
        };
        // At most twice the ball's share of the mass: 2 x 8 / 71.
        near("its top speed", (0..30).map(speed).fold(0.0, f32::max), 0.0, 0.23)?;
        require("it was hit", !stage.touches(walker, thrown).is_empty())
    });
}
