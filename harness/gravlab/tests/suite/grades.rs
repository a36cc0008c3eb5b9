//! What every built-in course holds to, and what each level is given.

use gravlab::{Course, Engine, Grade, Metric, Outcome, Settings, Verdict};
use gravlab_course::{Bound, Given, Limit};
use gravlab_judge::Fault;

use crate::fixture::*;

#[test]
fn every_built_in_course_keeps_the_standard_limits_or_says_why_not() {
    for course in Course::built_in(&Settings::new()).unwrap() {
        for standard in Limit::standard(course.character(), course.tick_rate(), course.inputs()) {
            let is_kept = course.limits().iter().any(|limit| {
                (limit.metric, limit.bound) == (standard.metric, Bound::Max) && limit.value <= standard.value
            });
            let has_reason =
                course.spec().expect.except.get(&standard.metric).is_some_and(|why| why.ends_with('.'));
            assert!(is_kept != has_reason, "{} of {}", standard.metric.key(), course.name());
        }
    }
}

#[test]
fn an_exception_to_no_limit_is_refused_with_its_mend() {
    for (expect, mend) in [
        ("except.stuck_time = 'Why.'", "add `standard_limits = true`"),
        ("standard_limits = true\nexcept.speed = 'Why.'", "those that do are penetration"),
    ] {
        let text = format!("duration = 1\n{SPHERE}[expect]\n{expect}");
        let error = Course::from_text("test.toml", &text, &Settings::new()).err().unwrap().to_string();
        assert!(error.contains(mend) && error.contains("test.toml:"), "{error}");
    }
}

#[test]
fn rocking_sinking_and_flipping_do_not_pass() {
    for (name, course, metric) in [
        ("down-ray:published", "ramp-idle", Metric::ShakePeak),
        ("pivot", "wall-left-behind", Metric::Penetration),
        ("nearest-planet:published", "half-turn", Metric::TurnRate),
    ] {
        let reasons = Verdict::run(&contestant(name), &built_in(course, &[]), Engine::Rapier).reasons;
        assert!(reasons.iter().any(|reason| reason.fault == Fault::Limit(metric)), "{name}: {reasons:#?}");
    }
}

#[test]
fn nobody_passes_a_wall_jump_course_with_wall_jumps_off() {
    let found = gravlab("--need wall-jumps --set character.wall_jumps=false --format json").json();
    let results = found["results"].as_array().unwrap();
    assert!(results.len() > 40 && results.iter().all(|result| result["outcome"] != "pass"));
}

#[test]
fn a_ground_mask_keeps_a_wall_a_wall() {
    let lean =
        |contestant| measure(&contestant, &built_in("thin-fin", &[]), Engine::Rapier, Metric::TotalTilt);
    let mut unmasked = tuned("raycast-normal", "ground_mask", "everything");
    unmasked.set("search_mask", "everything").unwrap();
    // The wall is 4.6 degrees round the planet, and climbing it is a right angle more.
    assert!(lean(contestant("raycast-normal")) < 10.0 && lean(unmasked) > 80.0);
}

#[test]
fn every_technique_can_turn_with_spinning_ground() {
    let spinning =
        course(&format!("duration = 3\n{}", SPHERE.replace("[start]", "spin = [0, 20, 0]\n[start]")));
    for name in TECHNIQUES.into_iter().filter(|&name| name != "hybrid") {
        let drift = |turns| {
            measure(&tuned(name, "turn_with_ground", turns), &spinning, Engine::Rapier, Metric::HeadingDrift)
        };
        // At the pole, 3 s of spin is 60 degrees.
        assert_near(drift(false), 60.0, 1.0, name);
        assert_near(drift(true), 0.0, 1.0, name);
    }
}

#[test]
fn a_provision_changes_what_a_contestant_is_told_and_not_what_the_judge_expects() {
    let own = contestant("gravity-field");
    let cube = |given: Given| built_in("cube-edges", &[&format!("given={given}")]);
    let trace = own.record(&cube(Given::Centres), Engine::Rapier);
    let verdict = Verdict::of(&cube(Given::Centres), &trace);
    // Toward a cube's centre, it leans by 45 degrees at an edge.
    assert_near(verdict.metrics[Metric::UpError].unwrap(), 45.0, 5.0, "the lean");
    assert_eq!(verdict, Verdict::of(&cube(Given::Fields), &trace));
    assert_eq!(Verdict::run(&own, &cube(Given::Colliders), Engine::Rapier).grade, Some(Grade::Clean));

    // Only its authored fields make the nearest centre pull.
    let hop =
        |given| gravlab(&format!("run gravity-field little-world --given {given} --format json")).json();
    assert_eq!(hop("colliders")["results"][0]["given"], "colliders");
    assert_ne!(hop("colliders")["results"][0]["metrics"], hop("fields")["results"][0]["metrics"]);
    assert!(built_in("little-world", &["given=centres"]).fields().iter().all(|field| field.is_implied()));
    assert!(gravlab("--given nothing").err.contains("colliders"));
}

#[test]
fn a_grade_follows_the_outcome_and_a_severity_the_grade() {
    let found = gravlab("--need stairs --need cubes --format json").json();
    let mut seen = Vec::new();
    for result in found["results"].as_array().unwrap() {
        let outcome: Outcome = serde_json::from_value(result["outcome"].clone()).unwrap();
        let over = result["severity"].as_f64().map(|severity| severity > 1.0);
        seen.push((outcome, result["grade"].as_str(), over));
    }
    let kinds = [
        (Outcome::Pass, Some("clean"), Some(false)),
        (Outcome::Fail, Some("rough"), Some(true)),
        (Outcome::Fail, Some("broken"), None),
        (Outcome::Unsupported, None, None),
    ];
    assert!(seen.iter().all(|kind| kinds.contains(kind)) && kinds.iter().all(|kind| seen.contains(kind)));
}
