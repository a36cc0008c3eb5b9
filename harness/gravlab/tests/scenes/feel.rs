//! A character's feel, its drawn pose and its ways of sliding, with each technique.

use bevy::prelude::*;
use gravlab_bevy::prelude::*;

use crate::stage::*;

fn feeling(walker: Walker, feel: Feel) -> Walker {
    walker.with_character(Character::default().with_feel(feel))
}

#[test]
fn a_start_and_a_stop_cover_what_steady_rates_give() {
    with_each(&HOSTS, "", |mut stage, walker| {
        let walker = stage.standing(feeling(walker, Feel::INSTANT.with_start_time(0.9).with_stop_time(0.45)));
        stage.steer(walker, Vec2::X, false);
        stage.run(1.0);
        near("the start, at 5 m/s²", stage.place(walker).x, 2.5, 0.1)?;
        stage.run(0.5);
        stage.steer(walker, Vec2::ZERO, false);
        let from = stage.place(walker).x;
        stage.run(1.0);
        near("the stop, at 10 m/s²", stage.place(walker).x - from, 1.25, 0.1)
    });
}

#[test]
fn a_running_jump_keeps_its_momentum_and_a_heavier_fall_is_shorter() {
    with_each(&HOSTS, "hybrid", |mut stage, walker| {
        let walker =
            stage.standing(feeling(walker, Feel::INSTANT.with_air_control(0.0).with_fall_gravity(4.0)));
        stage.steer(walker, Vec2::X, false);
        stage.run(0.5);
        let from = stage.place(walker).x;
        stage.steer(walker, Vec2::X, true);
        stage.tick();
        stage.steer(walker, Vec2::ZERO, true);
        let path = stage.path(walker, 1.5);
        near("its height", highest(&path), 2.9, 0.05)?;
        // Four times the gravity halves the way down.
        near("its length", stage.place(walker).x - from, 5.0 * 1.5 * (4.0 / GRAVITY).sqrt(), 0.25)
    });
}

#[test]
fn any_tap_rises_by_the_stated_share_and_a_longer_press_by_more() {
    with_each(&HOSTS, "hybrid", |mut stage, walker| {
        let walker = stage.standing(feeling(walker, Feel::PRECISE));
        let heights = [1, 6, 12, 60].map(|ticks| {
            stage.steer(walker, Vec2::ZERO, true);
            let mut path = stage.path(walker, ticks as f32 * DT);
            stage.steer(walker, Vec2::ZERO, false);
            path.extend(stage.path(walker, 1.2));
            highest(&path) - 0.9
        });
        near("the shortest tap", heights[0], 1.1, 0.04)?;
        near("the longest", heights[1], 1.1, 0.04)?;
        require("a press between", heights[2] > 1.2 && heights[2] < 1.9)?;
        near("a hold", heights[3], 2.0, 0.04)
    });
}

#[test]
fn a_jump_is_nudged_round_a_corner_but_not_out_from_under_a_ceiling() {
    for (edge, top, aside) in [(0.15, 2.9, -0.27), (-0.1, 1.6, 0.0)] {
        with_each(&HOSTS, "hybrid pivot", |mut stage, walker| {
            stage.add(block([4.0, 1.0, 8.0], [edge + 2.0, 3.0, 0.0]));
            let walker = stage.standing(feeling(walker, Feel::PRECISE));
            stage.steer(walker, Vec2::ZERO, true);
            // A solver lets a dynamic body a little way in.
            near("its top", highest(&stage.path(walker, 1.5)), top, 0.12)?;
            near("its shift", stage.place(walker).x, aside, 0.03)
        });
    }
}

#[test]
fn a_reversal_skids_and_a_wall_takes_the_speed_that_would_skid() {
    with_each(&HOSTS, BLIND, |mut stage, walker| {
        stage.add(block([1.0, 4.0, 8.0], [-3.0, 2.0, 0.0]));
        let walker = stage.standing(feeling(walker, Feel::GALAXY));
        for (walk, seconds, slip) in
            [(1.0, 1.0, None), (-1.0, 0.1, Some(Slip::Skid)), (-1.0, 2.5, None), (1.0, 0.1, None)]
        {
            stage.steer(walker, Vec2::X * walk, false);
            stage.run(seconds);
            require("its slip", stage.of(walker).status().slip() == slip)?;
        }
        near("its speed, off the wall", stage.velocity(walker).x, 0.1 * 4.5 / 0.5, 0.2)
    });
}

#[test]
fn a_wall_slide_and_a_steep_slide_are_told_from_a_fall() {
    let wall = (block([2.0, 40.0, 8.0], [1.4, 0.0, 0.0]), Vec2::X, Some(Slip::Wall));
    // Its side leans back by 25 degrees where the walker meets it.
    let boulder = (ball(20.0, [20.4 * 0.906, 9.0 - 20.4 * 0.423, 0.0]), Vec2::ZERO, Some(Slip::Slope));
    for (prop, walk, slip) in [wall, boulder, (ball(1.0, [9.0; 3]), Vec2::ZERO, None)] {
        on_each(&HOSTS, |mut stage| {
            stage.floor();
            stage.add(prop.clone());
            let walker = stage.walker(hero(), [0.0, 8.7, 0.0]);
            stage.steer(walker, walk, false);
            stage.run(0.3);
            let status = stage.of(walker).status();
            require("its slip", (status.stance, status.slip()) == (Stance::Falling, slip))
        });
    }
}

#[test]
fn on_a_belt_it_stands_until_it_walks() {
    with_each(&HOSTS, "", |mut stage, walker| {
        stage.add(Prop { surface: Some(Surface::belt(Vec3::X * 3.0)), ..Stage::floor_prop() });
        let walker = stage.settled(feeling(walker, Feel::GALAXY).with_move(Footing::default()), [0.0; 3]);
        require("it stands", stage.of(walker).status().stance == Stance::Standing)?;
        stage.steer(walker, Vec2::NEG_X * 0.6, false);
        stage.run(1.0);
        require("it walks", stage.of(walker).status().stance == Stance::Walking)?;
        near("its speed in the world", stage.velocity(walker).x, 0.0, 0.1)
    });
}

/// The greatest change of velocity from one frame to the next, m/s.
fn worst_jolt(path: &[Vec3]) -> f32 {
    path.windows(3).map(|three| (three[0] - 2.0 * three[1] + three[2]).length() * 144.0).fold(0.0, f32::max)
}

#[test]
fn stairs_are_drawn_smoothly_and_nearby_and_open_ground_and_a_jump_as_they_are() {
    on_each(&GAMES, |mut stage| {
        stage.set_frame_rate(144.0);
        (0..8).for_each(|step| {
            _ = stage.add(block([20.0, 0.4, 8.0], [14.0 + 0.5 * step as f32, 0.2 * step as f32, 0.0]))
        });
        let walker = stage.standing(hero());
        // Each frame's drawn place, and the true one: a tick behind, between those of the last two ticks.
        let (mut ends, mut drawn, mut raw) = ([stage.place(walker); 2], Vec::new(), Vec::new());
        for frame in 0..400 {
            stage.steer(walker, Vec2::X * f32::from(frame > 150), frame < 50);
            stage.tick();
            let step = *stage.of(walker).step().unwrap();
            let time = stage.app.world().resource::<Time<Fixed>>();
            if time.overstep() < stage.app.world().resource::<Time>().delta() {
                ends = [ends[1], step.pose.position];
            }
            raw.push(ends[0].lerp(ends[1], time.overstep_fraction()));
            drawn.push(stage.place(walker));
        }
        let apart = |frames: usize| {
            drawn.iter().zip(&raw).take(frames).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max)
        };
        near("the lag before the stairs", apart(240), 0.0, 1e-3)?;
        require("it is within a fifth of its radius", apart(400) < 0.08)?;
        require("it has climbed", raw[399].y > 2.4)?;
        require("the jolts are less", worst_jolt(&drawn[240..]) < 0.6 * worst_jolt(&raw[240..]))
    });
}

#[test]
fn through_a_crouch_its_feet_are_drawn_on_the_ground() {
    on_each(&GAMES, |mut stage| {
        stage.set_frame_rate(144.0);
        let walker = stage.standing(hero().with_move(Crouch::default()));
        (0..60).try_for_each(|frame| {
            stage.special::<Crouch>(walker).is_held = (10..35).contains(&frame);
            stage.tick();
            near("its feet", stage.place(walker).y - stage.of(walker).capsule().half_height(), 0.0, 0.01)
        })
    });
}
