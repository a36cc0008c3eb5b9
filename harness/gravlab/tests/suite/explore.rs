//! The level doctor.

use std::fs;
use std::path::Path;

use gravlab::gravlab_core::glam::DVec3;
use gravlab::{Course, Settings};
use gravlab_study::Terrain;
use serde_json::{Value, json};

use crate::fixture::*;
use crate::models::CUBE;
use crate::sculpt::{Sculpture, cuboid, marked_level};

/// The result of a command that `explore` printed.
fn rerun(folder: &Path, command: &Value) -> Value {
    let arguments = command.as_str().unwrap().replacen("gravlab", "", 1) + " --format json";
    gravlab_in(folder, &arguments).json()["results"][0].clone()
}

#[test]
fn what_it_finds_replays_wherever_the_project_is_moved() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("my cube.obj"), CUBE).unwrap();
    let found = gravlab_in(folder.path(), "explore 'my cube.obj' --scale 4 --walkers 2 --seconds 15 --out 'my finds' --set character.speed=6 --format json").json();
    let finds = found["finds"].as_array().unwrap();
    assert!(finds.iter().any(|find| find["controller"] == "down-ray" && find["kind"] == "fell-off"));
    assert!(
        finds.iter().all(|find| find["controller"] != "gravity-field")
            && found["area"] == 384.0
            && found["share_covered"].as_f64().unwrap() > 0.3
    );
    let elsewhere = tempfile::tempdir().unwrap();
    let moved = elsewhere.path().join("project");
    fs::rename(folder.path(), &moved).unwrap();
    for find in finds {
        assert!(
            rerun(&moved, &find["replay"])["reasons"].as_array().unwrap().contains(&find["reason"]),
            "{find}"
        );
    }
}

#[test]
fn marks_say_what_each_node_of_a_model_is() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("level.glb"), marked_level()).unwrap();
    let found =
        gravlab_in(folder.path(), "explore level.glb --controller gravity-field --format json").json();
    let fall = found["finds"].as_array().unwrap().iter().find(|find| find["cause"] == "drop").unwrap();
    let course = folder.path().join(fall["course"].as_str().unwrap());
    let course = Course::load(course.to_str().unwrap(), &Settings::new()).unwrap();
    let read = |body: &gravlab_course::Body| {
        (
            body.name().to_owned(),
            json!([body.down().map(|aim| format!("{aim:?}")), body.strength(), body.mass()]),
        )
    };
    let expected = json!({
        "Floor-planet-flat": ["Flat", 1.0, null], "Moon": ["Centre", 0.5, null],
        "Crate-loose.001": [null, 1.0, 5.0], "model": [null, 1.0, null],
    });
    assert_eq!(Value::Object(course.bodies().iter().map(read).collect()), expected);
}

#[test]
fn no_walker_starts_inside_a_solid_where_meshes_overlap() {
    let (folder, centres) = (tempfile::tempdir().unwrap(), [DVec3::ZERO, DVec3::new(3.0, 4.0, 2.0)]);
    let mut model = Sculpture::new();
    for centre in centres {
        model.node(json!({ "translation": centre.to_array() }), &cuboid([12.0; 3]));
    }
    fs::write(folder.path().join("boxes.glb"), model.to_glb()).unwrap();
    let text =
        "duration = 1\nstart.feet = [0, 90, 0]\n[[planet]]\nshape = { kind = 'mesh', file = 'boxes.glb' }";
    fs::write(folder.path().join("boxes.toml"), text).unwrap();
    let course = Course::load(folder.path().join("boxes.toml").to_str().unwrap(), &Settings::new()).unwrap();
    let terrain = Terrain::of_course(&course).unwrap();
    for seed in 0..100 {
        let start = terrain.walk(seed, 1.0).unwrap().start().position;
        assert!(centres.iter().all(|&centre| (start - centre).abs().max_element() > 6.0), "{start}");
    }
}

#[test]
fn it_warns_of_an_origin_outside_the_model_and_of_an_odd_scale() {
    let folder = tempfile::tempdir().unwrap();
    let glb = Sculpture::new().node(json!({ "translation": [30, 0, 0] }), &cuboid([10.0; 3])).to_glb();
    fs::write(folder.path().join("box.glb"), glb).unwrap();
    let warnings = |flags: &str| {
        let quick = "explore box.glb --controller pivot --walkers 1 --seconds 1 --format json";
        gravlab_in(folder.path(), &format!("{quick} {flags}")).json()["warnings"].to_string()
    };
    assert_eq!(warnings(""), "[]");
    assert!(warnings("--down centre").contains("[30.0, 0.0, 0.0]"));
    assert!(warnings("--scale 0.1").contains("--scale 1.8"));
    assert!(warnings("--scale 100").contains("centimetres"));
}
