//! What the level doctor says is true.

use std::fs;
use std::path::Path;

use gravlab::gravlab_core::glam::Vec3;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::fixture::*;
use crate::sculpt::{Sculpture, arc, cuboid, lathe};

/// A node's name, place and triangles.
type Node<'a> = (&'a str, [f32; 3], Vec<Vec3>);

fn explore(folder: &Path, nodes: &[Node], flags: &str) -> Value {
    let mut model = Sculpture::new();
    for (name, place, corners) in nodes {
        model.node(json!({ "name": name, "translation": place }), corners);
    }
    fs::write(folder.join("level.glb"), model.to_glb()).unwrap();
    gravlab_in(folder, &format!("explore level.glb --format json {flags}")).json()
}

fn finds(found: &Value) -> &[Value] {
    found["finds"].as_array().unwrap()
}

/// A ball of radius 10, with a hole of this width at its top.
fn holed_ball(width: f32) -> Vec<Node<'static>> {
    vec![("Ball", [0.0; 3], lathe(&arc(10.0, (width / 20.0).asin().to_degrees(), 180.0)))]
}

fn three_planets() -> Vec<Node<'static>> {
    vec![
        ("Home-planet-centre", [0.0; 3], lathe(&arc(7.0, 0.0, 180.0))),
        ("Moon-planet-centre", [0.0, 13.5, 0.0], lathe(&arc(4.0, 0.0, 180.0))),
        ("Cube-planet", [13.5, 0.0, 0.0], cuboid([8.0; 3])),
    ]
}

fn arena() -> Vec<Node<'static>> {
    vec![
        ("Floor-planet-flat", [0.0, -0.5, 0.0], cuboid([50.0, 1.0, 50.0])),
        ("Rock", [5.0, 0.5, 5.0], cuboid([30.0, 1.0, 2.0])),
    ]
}

#[test]
fn every_command_on_a_page_gives_the_pages_own_grade() {
    for level in [holed_ball(5.0), three_planets(), arena()] {
        let folder = tempfile::tempdir().unwrap();
        let found = explore(folder.path(), &level, "--walkers 2 --seconds 20");
        let page = fs::read_to_string(folder.path().join("gravlab-finds/index.html")).unwrap();
        assert!(!finds(&found).is_empty());
        finds(&found).par_iter().for_each(|find| {
            for (command, grade) in [
                (&find["replay"], &find["grade"]),
                (&find["trial"], &find["grade"]),
                (&find["cured"], &json!("clean")),
            ] {
                let Some(arguments) = command.as_str().and_then(|command| command.strip_prefix("gravlab"))
                else {
                    continue;
                };
                let ran = gravlab_in(folder.path(), &format!("{arguments} --check --format json"));
                assert_eq!(
                    (&ran.json()["results"][0]["grade"], ran.code),
                    (grade, i32::from(grade != "clean")),
                    "{command}"
                );
            }
        });
        let commands = finds(&found).iter().map(|find| 1 + usize::from(find["cured"].is_string()));
        assert_eq!(
            page.matches("gravlab run ").count(),
            commands.sum::<usize>(),
            "the page has no other commands"
        );
    }
}

#[test]
fn a_cure_holds_on_the_whole_level_and_gets_between_its_planets() {
    let folder = tempfile::tempdir().unwrap();

    let found = explore(
        folder.path(),
        &three_planets(),
        "--controller down-ray --controller pivot --controller gravity-field",
    );
    assert!(found["recommended"]["stranded"].as_array().unwrap().contains(&json!("pivot")));
    let count =
        |found: &Value, name: &Value| finds(found).iter().filter(|find| &find["controller"] == name).count();
    assert!(finds(&found).iter().any(|find| find["remedy"].is_string()));
    for find in finds(&found).iter().filter(|find| find["remedy"].is_string()) {
        let (change, own) =
            (find["remedy"].as_str().unwrap().split('`').nth(1).unwrap(), &find["controller"]);
        let after = match find["remedy_kind"].as_str().unwrap() {
            "technique" => count(&found, &json!(change)),
            "setting" => count(
                &explore(folder.path(), &three_planets(), &format!("--controller {own} --set {change}")),
                own,
            ),
            _ => continue,
        };
        assert!(change != "pivot" && after <= count(&found, own), "{find}");
    }
}

#[test]
fn a_wide_hole_is_called_a_hole() {
    let folder = tempfile::tempdir().unwrap();
    let found = explore(
        folder.path(),
        &holed_ball(10.0),
        "--controller gravity-field --controller summed-gravity --walkers 16",
    );
    let inside: Vec<_> = finds(&found).iter().filter(|find| find["kind"] == "went-through").collect();
    assert!(!inside.is_empty());
    for find in inside {
        assert_eq!(
            (&find["why"], &find["grade"], &find["remedy"]),
            (&json!("a hole in the mesh, 10 m across"), &json!("broken"), &Value::Null)
        );
    }
}

#[test]
fn walkers_start_in_a_room_and_not_on_its_roof_unless_they_are_told_to() {
    // One sheet, with a wall left out, and another sheet across that.
    let is_a_wall = |corners: &&[Vec3]| corners.iter().all(|corner| corner.x > 9.0);
    let room = cuboid([20.0, 4.0, 20.0])
        .chunks(3)
        .filter(|corners| !is_a_wall(corners))
        .flatten()
        .copied()
        .collect();
    let level =
        [("Room-planet-flat", [0.0, 2.0, 0.0], room), ("Door", [10.0, 0.0, 0.0], cuboid([0.5, 8.0, 21.0]))];
    let folder = tempfile::tempdir().unwrap();
    let inside = explore(folder.path(), &level, "--controller gravity-field");
    assert!(finds(&inside).is_empty() && inside["share_covered"].as_f64().unwrap() > 0.9, "{inside}");
    let on_top = explore(folder.path(), &level, "--controller gravity-field --start 0,4,0");
    assert!(
        !finds(&on_top).is_empty() && finds(&on_top).iter().all(|find| find["cause"] == "drop"),
        "{on_top}"
    );
    let ran = gravlab_in(folder.path(), "explore level.glb --start -400,0,0");
    assert!(ran.code == 2 && ran.err.contains("the nearest is at"), "{}", ran.err);
}

#[test]
fn a_fall_that_lands_soon_is_no_find_even_at_the_end_of_a_walk() {
    let level = [
        ("Floor-planet-flat", [0.0; 3], cuboid([10.0, 1.0, 10.0])),
        ("Sea", [0.0, -20.0, 0.0], cuboid([2000.0, 1.0, 2000.0])),
    ];
    let found = explore(
        tempfile::tempdir().unwrap().path(),
        &level,
        "--controller gravity-field --walkers 24 --seconds 6",
    );
    assert!(finds(&found).iter().all(|find| find["kind"] != "fell-off"), "{found}");
}

#[test]
fn walkers_seek_new_ground_whatever_is_far_round_it() {
    for backdrop in [
        None,
        Some(([0.0, -60.0, 0.0], [2000.0, 1.0, 2000.0])),
        Some(([0.0, -1.0, 0.0], [2000.0, 1.0, 2000.0])),
        Some(([0.0; 3], [2000.0; 3])),
    ] {
        let (folder, mut level) = (tempfile::tempdir().unwrap(), arena());
        level.extend(backdrop.map(|(place, size)| ("Far", place, cuboid(size))));
        let found = explore(folder.path(), &level, "--controller gravity-field");
        // Eight walkers that seek for 112 m each, 2 m wide, could cover 1,800 m² in that time.
        let covered = found["share_covered"].as_f64().unwrap() * found["ground_area"].as_f64().unwrap();
        assert!(
            covered > 0.7 * 1800.0 && found["ground_area"].as_f64().unwrap() < 4500.0,
            "{backdrop:?}: {covered} of {}",
            found["ground_area"]
        );
        let warnings = found["warnings"].to_string();
        assert!(
            !warnings.contains("--scale") && warnings.contains("backdrop") == backdrop.is_some(),
            "{warnings}"
        );
    }
}
