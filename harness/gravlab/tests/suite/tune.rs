//! `gravlab tune`.

use gravlab::gravlab_core::settings::Setting;
use gravlab::gravlab_core::{CharacterController, Step, Surroundings, Tick};
use gravlab::{Contestant, Engine, Metric, Registry, Settings};
use gravlab_gravity_field::GravityField;
use gravlab_study::{Budget, Tuner, Tuning};
use serde_json::Value;

use crate::fixture::*;

/// A tally's clean and broken counts.
pub fn counts(tally: &Value) -> [u64; 2] {
    ["clean", "broken"].map(|grade| tally[grade].as_u64().unwrap())
}

pub fn is_no_worse(tally: &Value, other: &Value) -> bool {
    let ([clean, broken], [other_clean, other_broken]) = (counts(tally), counts(other));
    clean >= other_clean && broken <= other_broken
}

/// `gravity-field`, with its speed multiplied by a setting, and another setting that does nothing.
#[derive(Clone)]
struct Miscalibrated {
    sound: GravityField,
    gain: f32,
    unused: f32,
}

impl CharacterController for Miscalibrated {
    fn step(&mut self, tick: &Tick, world: &dyn Surroundings) -> Step {
        let mut tick = *tick;
        tick.character.speed *= self.gain;
        self.sound.step(&tick, world)
    }

    fn settings(&mut self) -> Vec<Setting<'_>> {
        vec![
            Setting::number("gain", "", 0.01..=10.0, &mut self.gain),
            Setting::number("unused", "", 0.0..=10.0, &mut self.unused),
        ]
    }
}

fn tune(contestant: &Contestant, courses: &[gravlab::Course], held: &Settings, seed: u64) -> Tuning {
    let budget = Budget { trials: Budget::ONE_SEARCH.into(), seed };
    let tuner = Tuner { registry: &Registry::standard(), held, engines: &[Engine::Rapier], budget };
    tuner.tune(contestant, courses, &()).unwrap()
}

#[test]
fn it_finds_the_one_setting_that_matters_in_a_users_own_controller() {
    let own =
        Contestant::new("mine", Miscalibrated { sound: GravityField::default(), gain: 0.3, unused: 1.0 });
    let walk = "[[input]]\nfrom = 0\nwalk = [0, 1]\n[expect]\n\
                min.speed = '0.85 * character.speed'\nmax.speed = '1.15 * character.speed'";
    let courses = [course(&format!("duration = 2\n{SPHERE}{walk}"))];
    for seed in 0..5 {
        let tuning = tune(&own, &courses, &Settings::new(), seed);
        assert_eq!(
            (tuning.before.rough, tuning.after().clean, tuning.held_out.after.clean),
            (1, 1, 2),
            "seed {seed}"
        );
        assert_eq!(tuning.changes.iter().map(|change| change.key).collect::<Vec<_>>(), ["gain"]);
    }
    assert!(
        tune(&own, &courses, &settings(&["mine.gain=0.3"]), 0).changes.is_empty(),
        "what the user set is held"
    );
}

#[test]
fn it_never_buys_a_pass_with_a_flip() {
    // Only a turn faster than 10,000 degrees/s is upright this soon.
    let hasty = built_in("half-turn", &[]).edited(|spec| {
        (spec.expect.standard_limits, spec.expect.max) = Default::default();
        spec.expect.max.set(Metric::RightingTime, 0.02);
    });
    let tuning = tune(&contestant("nearest-planet"), &[hasty.unwrap()], &Settings::new(), 0);
    assert!(tuning.cells[0].verdict.metrics[Metric::TurnRate].unwrap() <= 2700.0);
    assert_eq!(tuning.after().clean, 0);
}

#[test]
fn its_file_reproduces_its_tally_and_equal_seeds_give_equal_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let chosen = "--need walls --set character.speed=6 --set avian-slide.snap=0.4 --trials 40 --format json";
    let ran = |threads| {
        gravlab_in(
            folder.path(),
            &format!("tune avian-slide {chosen} --seed 3 --out tuned.toml --threads {threads}"),
        )
    };
    let first = ran(1);
    assert_eq!(first.out, ran(3).out);
    let found = first.json();
    assert!(is_no_worse(&found["after"], &found["before"]) && found["after"] != found["before"], "{found}");
    assert!(is_no_worse(&found["held_out"]["after"], &found["held_out"]["before"]));

    let again =
        "standings --controller avian-slide --need walls --given fields --settings tuned.toml --format json";
    assert_eq!(counts(&gravlab_in(folder.path(), again).json()["results"][0]), counts(&found["after"]));
}

#[test]
fn it_refuses_what_it_cannot_do_before_it_searches() {
    let folder = tempfile::tempdir().unwrap();
    let text = format!("duration = 1\n{SPHERE}");
    std::fs::write(folder.path().join("mine.toml"), &text).unwrap();
    for (flags, words) in [
        ("avian-slide --engine rapier", "runs only on avian"),
        ("pivot --course mine.toml --out mine.toml", "it is the input"),
        ("pivot --out .", "it is a folder"),
        ("pivot --trials 0", "--trials"),
    ] {
        let ran = gravlab_in(folder.path(), &format!("tune {flags}"));
        assert!(ran.code == 2 && ran.err.contains(words), "{flags}: {}", ran.err);
    }
    assert_eq!(std::fs::read_to_string(folder.path().join("mine.toml")).unwrap(), text);
}
