//! What `bench` times. How long that takes is for the benchmarks to say.

use serde_json::Value;

use crate::fixture::*;

const SMALL: &str = "bench --characters 10 --rounds 5 --format json";

fn rows(flags: &str) -> Vec<Value> {
    gravlab(&format!("{SMALL} {flags}")).json()["results"].as_array().unwrap().clone()
}

#[test]
fn a_crowd_does_its_job_in_every_scene_through_the_harness_the_plugins_and_with_no_bodies() {
    let scenes = "--scene sphere --scene mesh --scene hopping --scene corner --scene idle --scene props";
    let rows = rows(&format!(
        "--controller gravity-field --controller floor --harness --plugin --crowd --planets 8 {scenes}"
    ));
    assert_eq!(rows.len(), 6 * ENGINES.len() * 4);
    for row in rows {
        assert!(
            row["share_that_held"].as_f64() >= Some(0.9) && row["ns_per_character_tick"].is_number(),
            "{row}"
        );
    }
}

#[test]
fn only_what_can_run_is_timed_and_the_floor_is_there_unless_others_are_named() {
    let names = |flags: &str| {
        let rows = rows(&format!("--scene sphere --engine avian {flags}"));
        rows.iter()
            .map(|row| format!("{} {}", row["controller"], row["through"]).replace('"', ""))
            .collect::<Vec<_>>()
    };
    let three = "--controller pivot --controller down-ray --controller avian-slide";
    assert_eq!(names(&format!("{three} --plugin")), ["pivot plugin", "down-ray plugin"]);
    assert_eq!(names(&format!("{three} --crowd")), ["pivot crowd"]);
    assert!(gravlab(&format!("{SMALL} {three} --crowd")).err.contains("down-ray was not timed"));
    assert_eq!(names("").last().unwrap(), "floor harness");
}

#[test]
fn the_plot_has_a_dot_for_each_row() {
    let folder = tempfile::tempdir().unwrap();
    let rows = gravlab_in(
        folder.path(),
        &format!("{SMALL} --scene idle --controller pivot --controller floor --plot p.svg"),
    )
    .json();
    let picture = std::fs::read_to_string(folder.path().join("p.svg")).unwrap();
    assert_eq!(picture.matches("</circle>").count(), rows["results"].as_array().unwrap().len());
}
