//! What the whole table must show.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use gravlab::gravlab_core::{CharacterController, Step, Surroundings, Tick};
use gravlab::{Contestant, Course, Grade, Metric, Outcome, Registry, Settings, Verdict};
use gravlab_study::{Cell, Comparison, Results};
use rayon::prelude::*;

use crate::fixture::*;

fn compare(names: &[&str], changes: &[&str]) -> Results {
    Comparison::new(
        names.iter().map(|name| contestant(name)).collect(),
        Course::built_in(&settings(changes)).unwrap(),
        ENGINES.to_vec(),
    )
    .run()
}

static ARTICLES: LazyLock<Results> = LazyLock::new(|| compare(&TECHNIQUES, &[]));

/// A line for each run that does not pass.
fn failures(results: &Results, changes: &str) -> Vec<String> {
    let line = |Cell { controller, course, engine, .. }: &Cell| {
        format!("{controller} {course} {} {changes}", engine.unwrap())
    };
    let failed = results.cells.iter().filter(|cell| cell.verdict.outcome == Outcome::Fail);
    failed.map(|cell| line(cell).trim_end().into()).collect()
}

/// Any change of verdict fails this, for better or worse and whoever's it is, so that it is made on
/// purpose. `GRAVLAB_BLESS=1` rewrites the baseline. It is of one platform: on another, a marginal
/// verdict may differ.
#[test]
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
fn every_verdict_is_as_the_baseline_has_it() {
    let registry = Registry::standard();
    let others = registry
        .all()
        .map(|each| each.name())
        .filter(|name| !name.contains(':') && !TECHNIQUES.contains(name));
    let others = others.filter(|name| {
        name.split_once('+').is_none_or(|(rule, mover)| TECHNIQUES.contains(&rule) && mover == "mover")
    });
    let mut now =
        [failures(&ARTICLES, ""), failures(&compare(&others.collect::<Vec<_>>(), &[]), "")].concat();
    for change in ["world.rotation=17,203,-71", "tick_rate=30", "tick_rate=144"] {
        now.extend(failures(&compare(&["gravity-field"], &[change]), change));
    }

    let path = root().join("harness/gravlab/tests/failures.txt");
    let stored = std::fs::read_to_string(&path).unwrap();
    let stored: BTreeSet<_> = stored.lines().collect();
    // A rival that this build leaves out keeps its lines.
    let absent = stored.iter().copied().filter(|line| registry.get(line.split(' ').next().unwrap()).is_err());
    let now: BTreeSet<_> = now.iter().map(String::as_str).chain(absent).collect();
    if std::env::var_os("GRAVLAB_BLESS").is_some() {
        return std::fs::write(&path, now.iter().map(|line| format!("{line}\n")).collect::<String>())
            .unwrap();
    }
    assert!(now == stored, "now fail: {:#?}\nnow pass: {:#?}", &now - &stored, &stored - &now);
}

#[test]
fn each_rival_passes_the_lap_and_the_jump_on_its_own_engine_alone() {
    let registry = Registry::standard();
    let rivals: Vec<_> = registry.iter().filter(|each| each.is_rival()).collect();
    assert!(rivals.len() >= 2);
    for (rival, engine) in rivals.into_iter().flat_map(|rival| ENGINES.map(|engine| (rival, engine))) {
        for name in ["equator-lap", "standing-jump"] {
            let verdict = Verdict::run(rival, &built_in(name, &[]), engine);
            let expected = if engine == rival.home_engine() { Outcome::Pass } else { Outcome::Unsupported };
            assert_eq!(verdict.outcome, expected, "{} on {name}: {:?}", rival.name(), verdict.reasons);
        }
    }
}

#[test]
fn any_two_techniques_differ_by_a_verdict_on_both_engines() {
    let passes = |name: &str| {
        let own: Vec<_> = ARTICLES
            .cells
            .iter()
            .filter(|cell| cell.controller == name)
            .map(|cell| cell.verdict.outcome == Outcome::Pass)
            .collect();
        own.chunks(2).map(|engines| (engines[0] == engines[1]).then_some(engines[0])).collect::<Vec<_>>()
    };
    for (index, first) in TECHNIQUES.iter().enumerate() {
        for second in &TECHNIQUES[..index] {
            assert!(
                passes(first).iter().zip(passes(second)).any(|(a, b)| a.zip(b).is_some_and(|(a, b)| a != b)),
                "{first} and {second}"
            );
        }
    }
}

#[test]
fn the_flat_world_control_passes_only_on_flat_ground() {
    let passed: Vec<_> = ARTICLES
        .cells
        .iter()
        .filter(|cell| cell.controller == "wall-jump" && cell.verdict.outcome == Outcome::Pass)
        .map(|cell| cell.course.as_str())
        .collect();
    let is_flat = |name: &&str| built_in(name, &[]).tags().iter().any(|tag| tag == "flat");
    assert!(passed.iter().all(is_flat), "{passed:?}");
    for name in ["flat-square", "flat-jump", "ledge-flat", "shaft-flat", "wall-jump-level"] {
        assert_eq!(passed.iter().filter(|&&own| own == name).count(), ENGINES.len(), "{name}");
    }
}

#[test]
fn every_reason_says_when() {
    let reasons: Vec<_> = ARTICLES.cells.iter().flat_map(|cell| &cell.verdict.reasons).collect();
    assert!(reasons.len() > 100);
    for reason in reasons {
        assert!(
            reason.text.contains(&format!(" {} s", (reason.time * 100.0).round() / 100.0)),
            "{}",
            reason.text
        );
    }
}

#[test]
fn built_in_courses_are_described_and_ask_for_real_progress() {
    for course in Course::built_in(&Settings::new()).unwrap() {
        assert!(course.about().ends_with('.') && !course.tags().is_empty(), "{}", course.name());
        assert!(
            course.limits().iter().all(|limit| limit.metric != Metric::Distance),
            "jitter adds to distance"
        );
    }
}

/// A course survives if someone can still get through it, and standing still cannot. Who is not asked,
/// nor how smoothly: limits of quality do not scale.
#[test]
fn built_in_courses_survive_a_users_numbers() {
    #[derive(Clone)]
    struct Statue;
    impl CharacterController for Statue {
        fn step(&mut self, tick: &Tick, _: &dyn Surroundings) -> Step {
            Step::kinematic(tick.pose, tick.velocity)
        }

        fn wants_pusher(&self) -> bool {
            false
        }
    }
    let (registry, statue) = (Registry::standard(), Contestant::new("statue", Statue));
    // Those that pass most come first, which saves running the rest.
    let mut contestants: Vec<_> =
        registry.iter().filter(|each| !each.is_preset() && each.name() != "tnua").collect();
    contestants.sort_by_key(|each| TECHNIQUES.contains(&each.name()));
    let changes = [
        "character.speed=1",
        "character.speed=20",
        "params.radius=3",
        "params.radius=100",
        "character.jump_height=0.5",
        "character.gravity=9.81",
        "character.height=2.4",
    ];
    let mut runs: Vec<_> =
        changes.iter().flat_map(|change| Course::built_in_names().map(move |name| (change, name))).collect();
    // An article's own level keeps its distances. A low jump cannot cross them, nor can a slow leap.
    runs.retain(|&(&change, name)| {
        !(name.starts_with("little-world") && change == "character.jump_height=0.5"
            || (change, name) == ("character.speed=1", "little-world-tour"))
    });
    let fault = |&(change, name): &(&&str, &str)| {
        let course = built_in(name, &[change]);
        let passes = |each: &&Contestant| {
            let grade = Verdict::run(*each, &course, each.home_engine()).grade;
            grade.is_some_and(|grade| grade != Grade::Broken)
        };
        match (contestants.iter().any(passes), passes(&&statue)) {
            (true, false) => None,
            (false, _) => Some(format!("nobody passes {name} with {change}")),
            (true, true) => Some(format!("standing still passes {name} with {change}")),
        }
    };
    let faults: Vec<_> = runs.par_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}
