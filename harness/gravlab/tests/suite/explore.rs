//! The level doctor.

use std::fs;
use std::path::Path;

use gravlab::gravlab_core::glam::DVec3;
use gravlab::{Course, Settings};
use gravlab_study::Terrain;
use serde_json::{Value, json};

use crate::fixture::*;
use crate::models::CUBE;
use crate::sculpt::{Sculpture, arc, cuboid, lathe, marked_level};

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

/// A round planet's place in the plane of X and Y, and its outline.
type Spun = ([f32; 2], Vec<(f32, f32)>);

fn explore_planets(folder: &Path, planets: &[Spun], flags: &str) -> Value {
    let mut model = Sculpture::new();
    for (index, ([x, y], outline)) in planets.iter().enumerate() {
        // The one with four corners is a drum.
        let name = format!("P{index}-planet-{}", if outline.len() == 4 { "surface" } else { "centre" });
        model.node(json!({ "name": name, "translation": [x, y, 0] }), &lathe(outline));
    }
    fs::write(folder.join("level.glb"), model.to_glb()).unwrap();
    gravlab_in(folder, &format!("explore level.glb --seconds 20 --format json {flags}")).json()
}

#[test]
fn it_finds_five_planted_defects_and_names_their_causes_and_its_cures_work() {
    let (folder, lip) = (tempfile::tempdir().unwrap(), (0.5_f32 / 6.0).acos().to_degrees());
    let trench = [arc(6.0, 0.0, lip), vec![(3.0, 0.5), (3.0, -0.5)], arc(6.0, 180.0 - lip, 180.0)].concat();
    let planets = [
        ([0.0, 0.0], [vec![(0.0, 2.5)], arc(7.0, 20.0, 180.0)].concat()),
        ([60.0, 0.0], arc(5.0, 20.0, 180.0)),
        ([120.0, 0.0], vec![(0.0, 3.0), (4.0, 3.0), (4.0, -3.0), (0.0, -3.0)]),
        ([180.0, 0.0], trench),
        ([240.0, 0.0], arc(4.0, 0.0, 180.0)),
        ([240.0, 8.5], arc(3.0, 0.0, 180.0)),
    ];
    let line_up = "--controller gravity-field --controller raycast-normal --controller pivot --walkers 48";
    let found = explore_planets(folder.path(), &planets, line_up);
    let finds = found["finds"].as_array().unwrap();

    // Each defect is a ring about its planet's axis: the cause, the planet, and the ring's radius and height.
    for (cause, planet, radius, height) in [
        ("steep-face", 0, 1.0, 4.5),
        ("hole", 1, 1.0, 4.7),
        ("sharp-edge", 2, 4.0, 3.0),
        ("gap", 3, 5.0, 0.0),
        ("competing-planets", 4, 0.0, 4.7),
    ] {
        let is_there = |find: &Value| {
            let [x, y, z]: [f32; 3] = serde_json::from_value(find["position"].clone()).unwrap();
            ((x - planets[planet].0[0]).hypot(z) - radius).hypot(y.abs() - height) < 3.0
        };
        let there: Vec<_> = finds
            .iter()
            .filter(|find| is_there(find))
            .map(|find| [&find["cause"], &find["controller"], &find["kind"]])
            .collect();
        assert!(there.iter().any(|[named, ..]| *named == cause), "{cause}: {there:?}");
    }

    let cured: Vec<_> =
        finds.iter().filter(|find| find["cured"].is_string() && find["cause"] != "hole").collect();
    assert!(cured.iter().any(|find| find["cause"] == "steep-face" && find["remedy_kind"] == "field"));
    for find in cured {
        assert_eq!(rerun(folder.path(), &find["trial"])["outcome"], "fail", "{find}");
        assert_eq!(rerun(folder.path(), &find["cured"])["outcome"], "pass", "{find}");
    }
}

#[test]
fn on_a_clean_level_it_finds_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let planets = [([0.0, 0.0], arc(7.0, 0.0, 180.0)), ([60.0, 0.0], arc(5.0, 0.0, 180.0))];
    let line_up = "--controller gravity-field --controller raycast-normal --controller pivot";
    let found = explore_planets(folder.path(), &planets, line_up);
    assert_eq!((&found["finds"], &found["warnings"]), (&json!([]), &json!([])));
    assert!(found["share_covered"].as_f64().unwrap() > 0.5);
}

#[test]
fn a_mark_that_does_not_end_its_name_is_warned_of() {
    let folder = tempfile::tempdir().unwrap();
    for (name, is_warned_of) in
        [("Floor-planet-falt", true), ("Crate-loose_Cube.002", true), ("Planet_rock", false)]
    {
        fs::write(folder.path().join("box.obj"), format!("o {name}\n{CUBE}")).unwrap();
        let quick = "explore box.obj --scale 4 --controller pivot --walkers 1 --seconds 1 --format json";
        assert_eq!(
            gravlab_in(folder.path(), quick).json()["warnings"].to_string().contains(name),
            is_warned_of
        );
    }
}

#[test]
fn a_technique_that_takes_a_floor_for_a_planet_is_not_recommended_for_it() {
    let folder = tempfile::tempdir().unwrap();
    let glb =
        Sculpture::new().node(json!({ "name": "Floor-planet-flat" }), &cuboid([20.0, 1.0, 20.0])).to_glb();
    fs::write(folder.path().join("floor.glb"), glb).unwrap();
    let advice =
        gravlab_in(folder.path(), "recommend --quick --level floor.glb --engine rapier --format json").json();
    let summed =
        advice["candidates"].as_array().unwrap().iter().find(|each| each["controller"] == "summed-gravity");
    assert_eq!(summed.unwrap()["grades"]["clean"], 0);
}

#[test]
fn it_tells_what_cannot_be_reached_from_the_start() {
    let folder = tempfile::tempdir().unwrap();
    let level = "duration = 1\n[start]\nfeet = [0, 0, 0]\n\
        [[planet]]\nshape = { kind = 'box', size = [30, 2, 30] }\nposition = [0, -1, 0]\ndown = 'flat'\n\
        [[prop]]\nshape = { kind = 'box', size = [6, 3.2, 6] }\nposition = [8, 1.6, 0]\n\
        [[prop]]\nshape = { kind = 'box', size = [4, 1.5, 4] }\nposition = [-8, 0.75, 0]\n";
    fs::write(folder.path().join("towers.toml"), level).unwrap();
    let cut_off = |flags: &str| {
        let command =
            format!("explore towers.toml --controller gravity-field --seconds 5 --format json {flags}");
        gravlab_in(folder.path(), &command).json()["cut_off"].as_array().unwrap().clone()
    };
    // A jump is 2 m high, so only the taller one's top is out of reach.
    let [top] = &cut_off("")[..] else { panic!("{:?}", cut_off("")) };
    let (area, position) =
        (top["area"].as_f64().unwrap(), |axis: usize| top["position"][axis].as_f64().unwrap());
    assert!((area - 36.0).abs() < 8.0, "{top}");
    assert!(
        [8.0, 3.2, 0.0].iter().enumerate().all(|(axis, middle)| (position(axis) - middle).abs() < 1.0),
        "{top}"
    );
    assert!(cut_off("--set character.jump_height=4").is_empty());
    assert!(cut_off("--start 8,3.2,0").is_empty());
    fs::write(folder.path().join("towers.toml"), level.replace("3.2, 6", "24, 6").replace("1.6", "0"))
        .unwrap();
    assert!(cut_off("--start 8,12,0").is_empty(), "it can jump down from a tall tower");
}
