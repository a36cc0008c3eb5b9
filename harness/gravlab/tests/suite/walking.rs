//! What every technique must do on a plain sphere, wherever it is.

use std::f64::consts::TAU;

use gravlab::gravlab_core::glam::DVec3;
use gravlab::{Metric, Outcome, Verdict};
use proptest::prelude::*;

use crate::fixture::*;

fn direction() -> impl Strategy<Value = DVec3> {
    [-1.0..1.0, -1.0..1.0, -1.0..1.0].prop_map(|parts| DVec3::from(parts).normalize_or(DVec3::X))
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_lap_keeps_its_speed_and_its_great_circle_and_a_jump_its_height(
        radius in prop_oneof![Just(5.0), Just(50.0), 5.0..50.0],
        far in prop_oneof![Just(1000.0), 0.0..1000.0],
        (toward, up, facing) in (direction(), direction(), direction()),
    ) {
        let (centre, lap) = (toward * far, TAU * (radius + 0.9) / 5.0);
        let level = format!(
            "[[planet]]\nshape = {{ kind = 'sphere', radius = {radius} }}\nposition = {:?}\n[start]\nfeet = {:?}\nup = {:?}\nfacing = {:?}\n[[input]]\n",
            centre.to_array(), (centre + up * radius).to_array(), up.to_array(), facing.to_array(),
        );
        let (walk, jump) = (course(&format!("duration = {lap}\n{level}walk = [0, 1]")), course(&format!("duration = 3\n{level}from = 0.5\njump = true")));
        for (name, engine) in TECHNIQUES[..7].iter().chain(&["gravity-field"]).flat_map(|name| ENGINES.map(|engine| (name, engine))) {
            let (path, what) = (path_of(&contestant(name), &walk, engine), format!("{name} on {engine}"));
            let across = up.cross(facing).normalize();
            assert_near(path.iter().map(|&point| (point - centre).dot(across).abs()).fold(0.0, f64::max), 0.0, 0.1, &what);
            assert_near(path.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f64>() / lap, 5.0, 0.15, &what);
            assert_near(measure(&contestant(name), &jump, engine, Metric::JumpHeight), 2.0, 0.04, &what);
        }
    }
}

#[test]
fn every_repaired_technique_jumps_the_set_height_at_any_tick_rate() {
    for (name, engine) in
        TECHNIQUES.iter().chain(&["gravity-field"]).flat_map(|name| ENGINES.map(|engine| (name, engine)))
    {
        for (rate, height) in [(30, 2.0), (60, 2.0), (144, 2.0), (30, 0.5), (144, 0.5), (60, 6.0)] {
            let jump = course(&format!(
                "duration = 5\ntick_rate = {rate}\ncharacter.jump_height = {height}\n{SPHERE}[[input]]\nfrom = 0.5\nto = 0.6\njump = true"
            ));
            assert_near(
                measure(&contestant(name), &jump, engine, Metric::JumpHeight),
                height,
                0.02 * height,
                &format!("{name} on {engine} at {rate} Hz"),
            );
        }
    }
}

#[test]
fn the_lap_stays_fair_with_a_users_own_numbers() {
    for change in
        ["character.speed=3", "params.radius=25", "params.radius=5", "character.height=1", "tick_rate=30"]
    {
        for (name, engine) in TECHNIQUES.iter().flat_map(|name| ENGINES.map(|engine| (name, engine))) {
            let verdict = Verdict::run(&contestant(name), &built_in("equator-lap", &[change]), engine);
            assert_eq!(
                verdict.outcome == Outcome::Pass,
                *name != "wall-jump",
                "{name} on {engine} with {change}: {:?}",
                verdict.reasons
            );
        }
    }
}

#[test]
fn every_technique_can_switch_on_the_double_jump_and_the_wall_jump() {
    for (name, engine) in TECHNIQUES.iter().flat_map(|name| ENGINES.map(|engine| (name, engine))) {
        for air_jumps in [0, 2] {
            let mash = course(&format!(
                "duration = 6\ncharacter.air_jumps = {air_jumps}\n{SPHERE}[[input]]\nfrom = 0.5\nto = 1.3\nevery = 0.2\njump = true"
            ));
            assert_eq!(
                measure(&contestant(name), &mash, engine, Metric::Jumps),
                f64::from(1 + air_jumps),
                "{name} on {engine}"
            );
        }
        // To raycast-normal a wall is more floor, so it never has one to jump off.
        for allowed in [true, false].into_iter().filter(|_| *name != "raycast-normal") {
            let shaft = built_in("shaft-flat", &[&format!("character.wall_jumps={allowed}")]);
            assert_eq!(
                Verdict::run(&contestant(name), &shaft, engine).outcome == Outcome::Pass,
                allowed,
                "{name} on {engine}"
            );
        }
    }
}
