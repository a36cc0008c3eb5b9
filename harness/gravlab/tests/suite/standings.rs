//! What the whole table must show.

use std::sync::LazyLock;

use gravlab::{Cell, Comparison, Course, Metric, Outcome, Registry, Results, Settings, Verdict};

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

#[test]
fn gravity_field_passes_everything_turned_and_at_any_tick_rate() {
    for changes in [&[][..], &["world.rotation=17,203,-71"], &["tick_rate=30"], &["tick_rate=144"]] {
        for Cell { course, engine, verdict, .. } in compare(&["gravity-field"], changes).cells {
            assert_eq!(verdict.reasons, [], "{course} on {engine:?} with {changes:?}");
        }
    }
}

#[test]
fn each_rival_passes_the_lap_and_the_jump_on_its_own_engine_alone() {
    let registry = Registry::standard();
    let rivals: Vec<_> = registry.iter().filter(|each| each.is_rival()).collect();
    assert_eq!(rivals.len(), 2 + usize::from(cfg!(feature = "tnua")));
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
    let passed = ARTICLES
        .cells
        .iter()
        .filter(|cell| cell.controller == "wall-jump" && cell.verdict.outcome == Outcome::Pass)
        .map(|cell| cell.course.as_str());
    assert_eq!(
        passed.collect::<Vec<_>>(),
        ["seams-of-triangles", "seams-of-boxes", "ledge-flat", "shaft-flat"].map(|name| [name; 2]).concat()
    );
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
fn built_in_courses_are_described_and_survive_a_users_numbers() {
    for course in Course::built_in(&Settings::new()).unwrap() {
        assert!(course.about().ends_with('.') && !course.tags().is_empty(), "{}", course.name());
        assert!(
            course.limits().iter().all(|limit| limit.metric != Metric::Distance),
            "jitter adds to distance"
        );
    }
    for change in [
        "character.speed=1",
        "character.speed=20",
        "params.radius=3",
        "params.radius=100",
        "character.jump_height=0.5",
        "character.gravity=9.81",
        "character.height=2.4",
    ] {
        Course::built_in(&settings(&[change])).unwrap();
    }
}
