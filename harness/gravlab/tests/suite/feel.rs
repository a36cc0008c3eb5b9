//! A stated feel, from the course file to the printed program.

use gravlab::gravlab_core::glam::{Quat, Vec2, Vec3};
use gravlab::gravlab_core::{Character, Pose, Smoother};
use gravlab::{Course, Engine, Grade, Metric, Settings, Verdict};
use gravlab_study::Feel;
use proptest::prelude::*;
use rayon::prelude::*;

use crate::fixture::*;

#[test]
fn each_preset_is_within_a_tenth_of_the_game_that_it_is_named_for() {
    let keys =
        ["start_time", "stop_time", "reverse_time", "air_control", "tap_ratio", "fall_speed", "turn_speed"];
    let galaxy = [0.5, 0.25, 0.43, 0.38, 0.73, 13.0, 516.0];
    for (preset, figures) in [("galaxy", &galaxy[..]), ("precise", &[0.08, 0.08, 0.16, 0.9, 0.55, 14.5])] {
        let printed = gravlab(&format!("feel --set character.feel={preset} --format json")).json();
        for row in printed["results"].as_array().unwrap() {
            // Its article's gravity grows with the time in the air.
            let missed: &[&str] = if row["controller"] == "hybrid" { &["tap_ratio"] } else { &[] };
            if row["controller"] != "tnua" {
                assert_eq!(row["cannot_give"], serde_json::json!(missed), "{row}");
                for (key, figure) in keys.iter().zip(figures).filter(|(key, _)| !missed.contains(key)) {
                    assert_near(
                        row[key].as_f64().unwrap(),
                        *figure,
                        figure / 10.0,
                        &format!("{key} in {row}"),
                    );
                }
            }
        }
    }
}

#[test]
fn gravity_field_breaks_no_course_with_any_feel_and_is_rough_on_few() {
    let own = [
        "start_time=1.1",
        "stop_time=0.6",
        "air_control=0.24",
        "tap_ratio=0.4",
        "fall_gravity=2",
        "turn_speed=338",
    ];
    for feel in [
        &["feel=instant"][..],
        &["feel=galaxy", "speed=8.8"],
        &["feel=precise"],
        &["start_time=0.35", "speed=8"],
        &own,
    ] {
        let settings = Settings::parse(feel.iter().map(|change| format!("character.{change}"))).unwrap();
        let grade = |name| {
            let course = Course::load(name, &settings).unwrap();
            (name, Verdict::run(&contestant("gravity-field"), &course, Engine::Rapier).grade.unwrap())
        };
        let names: Vec<_> = Course::built_in_names().collect();
        let failed: Vec<_> =
            names.into_par_iter().map(grade).filter(|&(_, grade)| grade != Grade::Clean).collect();
        assert!(
            failed.len() <= 3 && failed.iter().all(|&(_, grade)| grade == Grade::Rough),
            "{feel:?}: {failed:?}"
        );
    }
}

#[test]
fn a_key_overrides_the_preset_and_survives_saving() {
    let text = format!("duration = 1\n[character]\nfeel = 'Precise'\nstop_time = 0.3\n{FLAT}");
    let set = course(&text).with(&settings(&["character.feel=galaxy", "character.turn_speed=90"])).unwrap();
    let expected =
        gravlab::gravlab_core::Feel::GALAXY.with_stop_time(0.3).with_turn_speed(90_f32.to_radians());
    assert_eq!(set.character().feel, expected);
    assert_eq!(course(&set.to_standalone().to_toml()).character().feel, expected);
    let error = Course::from_text("own.toml", &text.replace("Precise", "galxy"), &Settings::new())
        .err()
        .unwrap()
        .to_string();
    assert!(error.contains("own.toml:3") && error.contains("`galaxy`"), "{error}");
}

#[test]
fn recommend_keeps_the_feel_tells_who_cannot_give_it_and_prints_it() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.toml"), "feel = 'galaxy'\nstop_time = 0.4\n").unwrap();
    let words = "--quick --engine rapier --controller hybrid --controller gravity-field --format json";
    let advice = gravlab_in(folder.path(), &format!("recommend game.toml {words}")).json();
    assert_eq!((&advice["ship"], &advice["game"]["feel"]), (&"gravity-field".into(), &"galaxy".into()));
    assert!(
        advice["code"]
            .as_str()
            .unwrap()
            .contains("hero.feel = Feel::GALAXY;\n    hero.feel.stop_time = 0.4;")
    );
    let hybrid =
        advice["candidates"].as_array().unwrap().iter().find(|each| each["controller"] == "hybrid").unwrap();
    assert!(hybrid["failures"].to_string().contains("as high for a tap as for a hold"), "{hybrid}");
    let clash = gravlab("recommend --feel galaxy --set character.feel=precise");
    assert!(clash.code == 2 && clash.err.contains("keep one"), "{}", clash.err);
}

#[test]
fn the_judge_keeps_the_raw_shake_and_counts_the_drawn_pose_in_penetration() {
    let metrics =
        Verdict::run(&contestant("gravity-field"), &built_in("flat-stairs", &[]), Engine::Rapier).metrics;
    let [drawn, raw, depth] =
        [Metric::ShakePeak, Metric::RawShakePeak, Metric::Penetration].map(|key| metrics[key].unwrap());
    // The capsule itself stays within a millimetre, and the drawn one within a fifth of its radius.
    assert!(drawn < raw / 2.0 && (0.01..0.08).contains(&depth), "{drawn} {raw} {depth}");
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn any_stated_feel_is_what_is_measured(
        [start, stop, reverse] in [0.0..1.5, 0.0..1.0, 0.05..2.0],
        [air, tap] in [0.0..1.0, 0.45..1.0],
        tick_rate in 30_u32..150,
        name in prop::sample::select(&["gravity-field", "nearest-planet", "rapier-kcc", "raycast-normal+mover"][..]),
    ) {
        let stated = [("start_time", start), ("stop_time", stop), ("reverse_time", reverse), ("air_control", air), ("tap_ratio", tap)];
        let changes = stated.map(|(key, value)| format!("character.{key}={value}"));
        let changes = Settings::parse(changes).unwrap().set("tick_rate", tick_rate).unwrap();
        let feel = Feel::measure(&contestant(name), Engine::Rapier, &changes).unwrap();
        let measured = [feel.start_time, feel.stop_time, feel.reverse_time, feel.air_control, feel.tap_ratio];
        for ((key, value), measured) in stated.into_iter().zip(measured) {
            assert_near(measured.unwrap(), value, 2.0 / f64::from(tick_rate), key);
        }
    }

    #[test]
    fn whatever_the_motion_the_drawn_pose_keeps_its_bounds_and_comes_back(moves in prop::collection::vec([direction(), direction()], 30)) {
        let (mut smoother, mut pose, capsule) = (Smoother::default(), Pose::default(), Character::default().capsule);
        let mut offset = pose;
        for [shift, turn] in moves.into_iter().chain([[Vec3::ZERO; 2]; 40]) {
            let next = Pose::new(pose.position + shift, (Quat::from_scaled_axis(turn) * pose.rotation).normalize());
            offset = smoother.follow([std::mem::replace(&mut pose, next), next], Some(Vec2::ZERO), capsule, 1.0 / 60.0);
            prop_assert!(offset.position.length() <= capsule.radius / 5.0 && offset.up().angle_between(Vec3::Y) < 9_f32.to_radians());
        }
        prop_assert_eq!(offset, Pose::default());
    }
}

#[test]
fn a_sharp_curve_is_clean_and_a_reversal_by_stick_takes_the_stated_time() {
    let run = |key: &str, second: &str| {
        let inputs = format!("[[input]]\nto = 2\n{key} = [0, 1]\n[[input]]\nfrom = 2\n{key} = {second}");
        let course = course(&format!("duration = 4\n[character]\nfeel = 'galaxy'\n{FLAT}{inputs}"));
        Verdict::run(&contestant("gravity-field"), &course, Engine::Rapier)
    };
    assert_eq!(run("walk", "['sin(133)', 'cos(133)']").reasons, []);
    assert_near(
        run("stick", "[0, -1]").metrics[Metric::ReverseTime].unwrap(),
        0.45,
        2.0 / 60.0,
        "reverse_time",
    );
}
