//! A job that did nothing is no success.

use crate::fixture::*;

#[test]
fn where_nothing_can_run_the_cause_is_told() {
    let elsewhere =
        ["compare --check", "explore cube-edges", "bench", "feel", "limits", "invariance", "standings"].map(
            |command| {
                (format!("{command} --controller rapier-kcc --engine avian"), "its own engine|only on rapier")
            },
        );
    let jumpless = "--controller pivot:published --course standing-jump";
    let others = [
        ("run rapier-kcc equator-lap --engine avian --check".into(), "only on rapier"),
        ("run rapier-kcc equator-lap --engine avian --trace t.csv".into(), "only on rapier"),
        ("bench --plugin --controller rapier-kcc".into(), "only in the harness"),
        ("bench --crowd --controller down-ray".into(), "kinematic"),
        (format!("compare --check {jumpless}"), "jump"),
        (format!("invariance {jumpless}"), "jump"),
        ("tune pivot:published --course standing-jump".into(), "jump"),
    ];
    for (command, causes) in elsewhere.into_iter().chain(others) {
        let folder = tempfile::tempdir().unwrap();
        let ran = gravlab_in(folder.path(), &command);
        assert!(
            ran.code == 2 && causes.split('|').any(|cause| ran.err.contains(cause)),
            "{command}: {}",
            ran.err
        );
        assert!(ran.out.is_empty() && folder.path().read_dir().unwrap().count() == 0, "{command}");
    }
}

#[test]
fn one_that_is_left_out_among_others_is_named() {
    let both = "--controller rapier-kcc --controller pivot --engine avian";
    for command in ["feel", "explore equator-lap --walkers 1 --seconds 1", "bench --characters 2 --rounds 1"]
    {
        let ran = gravlab(&format!("{command} {both}"));
        assert!(ran.code == 0 && ran.err.contains("rapier-kcc"), "{command}: {}", ran.err);
    }
}

#[test]
fn a_recorder_that_crashed_fails_the_check() {
    let folder = tempfile::tempdir().unwrap();
    let run = |command: &str| gravlab_in(folder.path(), command).code;
    let record =
        |name: &str, flags: &str| run(&format!("run pivot {name} --trace all/{name}/trace.csv {flags}"));
    for name in ["standing-jump", "equator-lap"] {
        run(&format!("export {name} --out all/{name}"));
    }
    let score = "score all --controller pivot --engine rapier";
    record("standing-jump", "");
    assert_eq!([run(score), run(&format!("{score} --check"))], [0, 1]);
    record("equator-lap", "--set duration=1");
    assert_eq!(run(&format!("{score} --check")), 1);
    record("equator-lap", "");
    assert_eq!(run(&format!("{score} --check")), 0);
    std::fs::remove_file(folder.path().join("all/equator-lap/course.json")).unwrap();
    assert_eq!(run(&format!("{score} --check")), 2);
}

#[test]
fn a_dash_is_standard_output_and_the_results_make_way() {
    for command in ["run pivot standing-jump --trace", "tune pivot --course standing-jump --trials 2 --out"] {
        let folder = tempfile::tempdir().unwrap();
        let dashed = gravlab_in(folder.path(), &format!("{command} -"));
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
        let named = gravlab_in(folder.path(), &format!("{command} file"));
        assert_eq!(
            [dashed.out, dashed.err],
            [std::fs::read_to_string(folder.path().join("file")).unwrap(), named.out]
        );
    }
    let plot = gravlab("bench --controller pivot --characters 2 --rounds 1 --plot -").out;
    assert!(plot.starts_with("<svg") && plot.trim_end().ends_with("</svg>"), "{plot}");
}

#[test]
fn a_folder_a_number_that_is_none_and_an_old_model_are_each_called_what_they_are() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("levels")).unwrap();
    let binary = [&b"glTF"[..], &1_u32.to_le_bytes(), &20_u32.to_le_bytes(), &[0; 8]].concat();
    for (name, contents) in [
        ("stated.gltf", &br#"{ "asset": { "version": "1.0.1" }, "nodes": {} }"#[..]),
        ("unstated.gltf", br#"{ "meshes": { "box": {} } }"#),
        ("old.glb", &binary),
    ] {
        std::fs::write(folder.path().join(name), contents).unwrap();
    }
    for (command, words) in [
        ("run pivot levels", "levels: it is a folder"),
        ("run pivot ./levels/", "it is a folder"),
        ("--settings levels", "levels: it is a folder"),
        ("--set character.gravity=nan", "`character.gravity` cannot be NaN"),
        ("--set tick_rate=-inf", "`tick_rate` cannot be -inf"),
        ("--set world.position=0,nan,0", "cannot be NaN"),
        ("--set hybrid.refresh_interval=NaN", "cannot be NaN"),
        ("explore stated.gltf", "it is glTF 1.0.1"),
        ("explore unstated.gltf", "it is glTF 1.0"),
        ("explore old.glb", "it is glTF 1.0"),
    ] {
        let ran = gravlab_in(folder.path(), command);
        assert!(ran.code == 2 && ran.err.contains(words), "{command}: {}", ran.err);
    }
}
