//! `claims`, `limits`, `invariance`, `recommend` and `bench`, through the command.

use gravlab_study::{Job, is_marginal};
use serde_json::Value;

use crate::fixture::*;

fn items<'a>(document: &'a Value, key: &str) -> &'a [Value] {
    document[key].as_array().unwrap()
}

#[test]
fn limits_finds_the_lift_off_speed_at_three_radii() {
    for radius in [3.0_f64, 10.0, 40.0] {
        let found = gravlab(&format!(
            "limits --controller summed-gravity --limit top_speed --set params.radius={radius} --format json"
        ))
        .json();
        let orbit = (20.0 * (radius + 0.9)).sqrt();
        assert_eq!(items(&found, "results").len(), 2);
        for result in items(&found, "results") {
            assert_near(result["value"].as_f64().unwrap(), orbit, 0.05 * orbit, &format!("radius {radius}"));
        }
    }
}

#[test]
fn a_sweep_finds_the_step_height_that_the_stairs_need() {
    let found = gravlab(
        "limits --sweep gravity-field.step_height=0.4..0.02 --course step --engine rapier --format json",
    )
    .json();
    assert_eq!(items(&found, "results").len(), 1);
    assert_near(found["results"][0]["value"].as_f64().unwrap(), 0.3, 0.01, "the step is 0.3 m");
}

#[test]
fn turning_the_world_changes_only_the_marginal_and_the_world_bound() {
    let names =
        TECHNIQUES.iter().chain(&["raycast-normal:published"]).map(|name| format!("--controller {name} "));
    let found =
        gravlab(&format!("invariance --change turn --format json {}", names.collect::<String>())).json();
    // What a verdict becomes can hang on a millimetre too, as when a ray goes down a seam.
    let becomes_firm = |result: &Value, flip: &Value| {
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let contestant = &contestant(&text(&result["controller"]));
        let course = &built_in(&text(&result["course"]), &[&text(&flip["flag"]).replace("--set ", "")]);
        let job = Job { contestant, course, engine: contestant.home_engine() };
        let verdict = job.verdict();
        let is_on_its_limit = verdict.severity.is_some_and(|severity| (severity - 1.0).abs() < 1e-3);
        !is_on_its_limit && !is_marginal(job, verdict.outcome).unwrap()
    };
    let firm_changes = items(&found, "results").iter().filter(|result| {
        result["marginal"] == false
            && items(result, "changed_by").iter().any(|flip| becomes_firm(result, flip))
    });
    let mut changed: Vec<_> = firm_changes.map(|result| result["controller"].as_str().unwrap()).collect();
    changed.sort_unstable();
    changed.dedup();
    assert_eq!(changed, ["raycast-normal:published", "wall-jump"]);
}

#[test]
fn a_verdict_that_hangs_on_its_tuning_is_shown_to() {
    let ran = gravlab(
        "invariance --change tuning --controller gravity-field --course ramp-60 --course equator-lap --set gravity-field.max_slope=55 --check",
    );
    assert!(ran.code == 1 && ran.out.contains("max_slope=66"), "{}", ran.out);
}

#[test]
fn a_change_that_is_named_twice_is_tried_once() {
    let flags = "--change turn --change tuning --change turn --controller pivot --course equator-lap";
    let document = gravlab(&format!("invariance {flags} --format json")).json();
    assert_eq!(items(&document, "changes"), ["turn", "tuning"]);
}

#[test]
fn a_claims_verdict_follows_its_evidence() {
    let verdict = |flags: &str| {
        let found = gravlab(&format!("claims --engine rapier --format json {flags}")).json();
        assert_eq!(items(&found, "claims").len(), 9);
        found["claims"][1]["holds"].clone()
    };
    assert_eq!(verdict(""), true);
    assert_eq!(verdict("--set centre-attractor.jump=false"), false);
}

#[test]
fn bench_prints_its_shape_and_its_crowds_keep_to_the_ground() {
    let found = gravlab("bench --controller gravity-field --characters 40 --rounds 5 --scene sphere --scene mesh --scene hopping --scene corner --format json").json();
    assert_eq!(items(&found, "results").len(), 8);
    for result in items(&found, "results") {
        assert!(
            result["ns_per_character_tick"].is_number()
                && result["characters"] == 40
                && result["share_that_held"].as_f64().unwrap() >= 0.9,
            "{result}"
        );
    }
    let lost =
        gravlab("bench --controller wall-jump --characters 40 --scene sphere --engine rapier --format json")
            .json();
    assert!(lost["results"][0]["share_that_held"].as_f64().unwrap() < 0.6);
}

#[test]
fn feel_finds_the_figures_that_a_contestant_was_given() {
    let ran = gravlab(
        "feel --controller gravity-field --format json --set gravity-field.acceleration=10 \
         --set gravity-field.coyote_time=0.2 --set gravity-field.buffer_time=0.3",
    );
    let tick = 1.0 / 60.0;
    // Nine tenths of 5 m/s at 10 m/s², and that much the other way.
    for (key, expected) in
        [("start_time", 0.45), ("reverse_time", 0.95), ("coyote_time", 0.2), ("jump_buffer", 0.3)]
    {
        assert_near(ran.json()["results"][0][key].as_f64().unwrap(), expected, 1.5 * tick, key);
    }
}
