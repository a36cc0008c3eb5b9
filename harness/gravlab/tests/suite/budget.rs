//! What is past a limit is refused with its cause, however few bytes ask for it.

use std::fs;

use serde_json::{Value, json};

use crate::fixture::*;

/// Runs a command in a folder that has these files.
fn with_files(files: &[(&str, &str)], command: &str) -> (Ran, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    (gravlab_in(folder.path(), command), folder)
}

#[track_caller]
fn assert_refused(files: &[(&str, &str)], command: &str, words: &[&str]) -> String {
    let (ran, _) = with_files(files, command);
    assert!(ran.code == 2 && words.iter().all(|word| ran.err.contains(word)), "{command}: {}", ran.err);
    ran.err
}

/// `SPHERE`, and 200 props far from it.
fn with_props(prop: impl Fn(f64) -> String) -> String {
    let each =
        |index: u32| format!("[[prop]]\nposition = [{}, 0, 0]\n{}\n", 300 * (index + 1), prop(index.into()));
    format!("duration = 0.1\n{SPHERE}{}", (0..200).map(each).collect::<String>())
}

#[test]
fn the_triangles_of_exact_shapes_count_when_something_must_make_them() {
    let torus = |radius: f64| format!("shape = {{ kind = 'torus', radius = {radius}, tube = 3 }}");
    let ball = |index: f64| format!("shape = {{ kind = 'sphere', radius = {} }}", 100.0 + index / 100.0);
    for course in [
        with_props(|index| torus(100.0 + index / 100.0)),
        with_props(|index| ball(index) + "\nhollow = true"),
    ] {
        assert_refused(
            &[("own.toml", &course)],
            "run pivot own.toml",
            &["own.toml:", "triangles", "one size"],
        );
    }
    for course in [with_props(|_| torus(100.0)), with_props(ball)] {
        assert_eq!(with_files(&[("own.toml", &course)], "run pivot own.toml").0.code, 0);
    }
    for command in ["export own.toml", "explore own.toml"] {
        assert_refused(&[("own.toml", &with_props(ball))], command, &["drawing `own`", "triangles"]);
    }
    let capsules = with_props(|index| {
        format!("shape = {{ kind = 'capsule', radius = {}, height = 250 }}", 100.0 + index / 100.0)
    });
    assert_refused(&[("own.toml", &capsules)], "--course own.toml --out report", &["drawing `own`"]);
}

#[test]
fn copies_share_one_mesh_in_an_export() {
    let copies = "[[prop]]\nshape = { kind = 'sphere', radius = 100 }\nposition = [300, 0, 0]\ncopies = 200\nspacing = [300, 0, 0]";
    let (ran, folder) =
        with_files(&[("own.toml", &format!("duration = 1\n{SPHERE}{copies}"))], "export own.toml --out out");
    assert_eq!(ran.code, 0, "{}", ran.err);
    let model = gltf::Gltf::from_slice(&fs::read(folder.path().join("out/level.glb")).unwrap()).unwrap();
    assert_eq!(
        (model.meshes().count(), model.nodes().filter(|node| node.mesh().is_some()).count()),
        (2, 201)
    );
}

#[test]
fn a_toml_file_of_too_many_values_or_tables_is_refused_before_it_is_parsed() {
    let ones = format!("duration = 1\nx = [{}]", "1,".repeat(7_900_000));
    for command in ["run pivot big.toml", "--settings big.toml", "recommend big.toml"] {
        assert_refused(&[("big.toml", &ones)], command, &["big.toml", "line 2", "4000000 values"]);
    }
    for tables in [
        format!("x = [{}]", "{},".repeat(1_100_000)),
        "a.b.c.d.e = 1.5\n".repeat(300_000),
        "[a.b]\n".repeat(600_000),
    ] {
        assert_refused(&[("big.toml", &tables)], "run pivot big.toml", &["1000000 tables"]);
    }
}

#[test]
fn buffers_that_name_one_file_count_as_one() {
    let corners = [[-9_f32, 0.0, -9.0], [-9.0, 0.0, 20.0], [20.0, 0.0, -9.0]];
    let mut bytes: Vec<u8> = corners.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
    // Two hundred of these would be past the limit of 512 MB.
    bytes.resize(3 << 20, 0);
    let buffer =
        |index: usize| json!({ "uri": format!("{}one.bin", "./".repeat(index)), "byteLength": bytes.len() });
    let model = json!({
        "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
        "bufferViews": [{ "buffer": 199, "byteLength": 36 }], "buffers": (0..200).map(buffer).collect::<Value>(),
    });
    let course =
        "duration = 0.2\n[[planet]]\nshape = { kind = 'mesh', file = 'm.gltf' }\n[start]\nfeet = [0, 0, 0]";
    let (_, folder) = with_files(&[("m.gltf", &model.to_string()), ("own.toml", course)], "--version");
    fs::write(folder.path().join("one.bin"), bytes).unwrap();
    assert_eq!(gravlab_in(folder.path(), "run gravity-field own.toml --check").code, 0);
}

#[test]
fn what_is_out_of_range_or_cannot_fit_is_refused_with_the_cause() {
    let copies = "[[prop]]\nshape = { kind = 'sphere', radius = 1 }\ncopies = 2000\nspacing = [1e7, 0, 0]";
    assert_refused(
        &[("own.toml", &format!("duration = 1\n{SPHERE}{copies}"))],
        "run pivot own.toml",
        &["own.toml:10", "last copy"],
    );
    for (shape, floor) in [
        ("'sphere', radius = 0.5", 0.5),
        ("'box', size = [9, 1.5, 9]", 0.75),
        ("'cylinder', radius = 0.2, height = 9", 4.5),
    ] {
        let course = format!(
            "duration = 1\n[[planet]]\nshape = {{ kind = {shape} }}\nhollow = true\n[start]\nfeet = [0, -{floor}, 0]\nup = [0, 1, 0]"
        );
        assert_refused(
            &[("own.toml", &course)],
            "run pivot own.toml",
            &["own.toml:6", "1.8 m tall", "no room"],
        );
    }
}

#[test]
fn loose_props_may_be_stacked_but_not_all_in_one_place() {
    let pile = |spacing: f64| {
        let prop = "[[prop]]\nshape = { kind = 'box', size = [1, 1, 1] }\nposition = [0, 11, -3]\nmass = 1\ncopies = 2000";
        format!("duration = 0.05\n{SPHERE}{prop}\nspacing = [0, {spacing}, 0]")
    };
    assert_refused(&[("own.toml", &pile(0.0))], "run pivot own.toml", &["own.toml:", "overlap", "`spacing`"]);
    assert_eq!(with_files(&[("own.toml", &pile(1.0))], "run pivot own.toml").0.code, 0);
}

const HEADER: &str = "time,x,y,z,qx,qy,qz,qw";

#[test]
fn a_trace_that_leaps_out_of_range_or_is_cut_in_mid_row_says_so() {
    let start = format!("{HEADER},jump\n0,0,10.9,0,0,0,0,1,0\n0.1,0,10.9,0,0,0,0,1,0\n");
    for (row, words) in [
        ("0.2,1e12,10.9,0,0,0,0,1,0", "leaps"),
        ("0.2,0,10.", "short: it has 3 cells"),
        ("0.2,0,10.9,0,0,0,0,", "short: it has 7 cells"),
        ("0.2,0,10.9,0,0,0,0,1", "short: it has 8 cells"),
    ] {
        assert_refused(
            &[("t.csv", &format!("{start}{row}"))],
            "score equator-lap t.csv",
            &["t.csv:4", words],
        );
    }
}

#[test]
fn an_optional_column_that_is_empty_throughout_is_absent() {
    let (_, folder) = with_files(&[], "run pivot standing-jump --trace own.csv");
    let own = fs::read_to_string(folder.path().join("own.csv")).unwrap();
    let poses: Vec<_> =
        own.lines().skip(1).map(|row| row.split(',').take(8).collect::<Vec<_>>().join(",")).collect();
    let file = |header: &str, ending: &str| {
        format!("{HEADER}{header}\n{}{ending}\n", poses.join(&format!("{ending}\n")))
    };
    let score =
        |text: &str| with_files(&[("t.csv", text)], "score standing-jump t.csv --format json").0.json();
    let absent = score(&file("", ""));
    assert_eq!(absent["results"][0]["metrics"]["jumps"], 1.0);
    for ending in [",,", ", , ", ""] {
        assert_eq!(score(&file(",jump,turn", ending)), absent);
    }
    let mixed = file(",jump,turn", ",,") + "99,0,10.9,0,0,0,0,1,1,";
    assert_refused(&[("t.csv", &mixed)], "score standing-jump t.csv", &["`jump` is empty in some rows"]);
}

#[test]
fn a_message_blames_what_the_user_gave() {
    for flag in ["speed", "gravity", "jump-height", "tick-rate", "hero-height", "hero-radius", "hero-mass"] {
        let said = assert_refused(&[], &format!("recommend --{flag} nan"), &[&format!("--{flag}"), "NaN"]);
        assert!(!said.contains("--set") && !said.contains(".toml"), "{said}");
    }
    assert!(!assert_refused(&[], "recommend --hero-radius 5", &["the game's hero radius"]).contains("--set"));
    assert_refused(&[("m.glb", "glTF")], "run pivot m.glb", &["it is a model"]);
    assert_refused(&[("t.csv", HEADER)], "score t.csv equator-lap", &["it is a trace"]);
    assert_refused(&[], "explore .", &["it is a folder"]);
    assert_refused(
        &[("m.obj", "v 0 0 0\nv 1 0 0\nf 1 2 9\n")],
        "explore m.obj",
        &["m.obj:3", "no vertex `9`"],
    );
}

#[test]
fn a_replay_in_a_folder_that_begins_with_a_dash_runs() {
    let (ran, folder) = with_files(
        &[],
        "explore cube-edges --controller down-ray --walkers 1 --seconds 12 --out=-o --format json",
    );
    let replay = ran.json()["finds"][0]["replay"].as_str().expect("down-ray walks off a cube").to_owned();
    assert_eq!(gravlab_in(folder.path(), replay.trim_start_matches("gravlab ")).code, 0, "{replay}");
}
