//! Whatever a release stored still opens, whole.
//!
//! The released program wrote the results, the trace and the export in `tests/stored`, and read the
//! rest. They are never rewritten: a new version of a format gets a new folder.

use std::fs;
use std::path::{Path, PathBuf};

use gravlab::gravlab_core::field::{Aim, Blend, Region, Shape};
use gravlab::gravlab_core::glam::Vec3;
use gravlab::spec::{self, CourseSpec, Planet, Start};
use gravlab::{Course, Metric, Settings};
use gravlab_course::{Bound, Convention, Trace};
use serde_json::{Value, json};

use crate::fixture::*;

fn stored(file: &str) -> PathBuf {
    root().join("harness/gravlab/tests/stored/version-1").join(file)
}

fn stored_course() -> Course {
    Course::load(stored("course.toml").to_str().unwrap(), &Settings::new()).unwrap()
}

/// Whether `now` has all that `then` has. It may have more keys.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (_, Value::Object(keys)) => {
            keys.iter().all(|(key, then)| now.get(key).is_some_and(|now| holds(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| holds(now, then))
        }
        (Value::Number(now), Value::Number(then)) => {
            (now.as_f64().unwrap() - then.as_f64().unwrap()).abs() < 1e-9
        }
        _ => now == then,
    }
}

/// An exported file as JSON. A table is its rows, by their headings.
fn exported(path: &Path) -> Value {
    let text = fs::read_to_string(path).unwrap();
    serde_json::from_str(&text).unwrap_or_else(|_| {
        let header: Vec<_> = text.lines().next().unwrap().split(',').collect();
        let cell = |text: &str| text.parse::<f64>().map_or(text.into(), Value::from);
        let row = |line: &str| header.iter().copied().zip(line.split(',').map(cell)).collect::<Value>();
        text.lines().skip(1).map(row).collect()
    })
}

/// The area of a model, and the sum of its triangles' centres weighted by area.
fn moments(path: &Path) -> Value {
    let planet = Planet::new(spec::Shape::mesh(path.to_str().unwrap()));
    let course = Course::new(CourseSpec::new(1, planet, Start::new([0, 900, 0])), &Settings::new()).unwrap();
    let each = course.bodies()[0]
        .mesh()
        .corners()
        .map(|[a, b, c]| (a + b + c).extend(1.0) * (b - a).cross(c - a).length());
    json!(each.sum::<gravlab::gravlab_core::glam::DVec4>().map(|sum| (sum * 100.0).round()).to_array())
}

#[test]
fn a_stored_course_has_the_level_start_inputs_and_events_of_its_stored_export() {
    let folder = tempfile::tempdir().unwrap();
    let ran = gravlab_in(&stored(""), &format!("export course.toml --out '{}'", folder.path().display()));
    assert_eq!(ran.code, 0, "{}", ran.err);
    for file in ["course.json", "inputs.csv", "motion.csv"] {
        assert!(
            holds(&exported(&folder.path().join(file)), &exported(&stored("export").join(file))),
            "{file}"
        );
    }
    assert_eq!(moments(&folder.path().join("level.glb")), moments(&stored("export/level.glb")));
}

#[test]
fn a_stored_course_has_the_rest_of_what_it_says_and_keeps_it_when_written_again() {
    let read = stored_course();
    for course in [course(&read.to_standalone().to_toml()), read] {
        assert_eq!(
            (course.name(), course.about(), course.tags()),
            ("2026-01-31", "Every key.", &["spheres".into()][..])
        );
        assert_eq!(course.params().collect::<Vec<_>>(), [("params.big_radius", 2.0), ("params.ticks", 16.0)]);
        assert_eq!((course.end_on(), course.bodies()[0].down()), (Some(0), Some(Aim::Centre)));
        assert_eq!(
            course.limits().iter().map(|limit| (limit.metric, limit.bound, limit.value)).collect::<Vec<_>>(),
            [
                (Metric::GroundShare, Bound::Min, 0.25),
                (Metric::UpError, Bound::Max, 10.0),
                (Metric::Distance, Bound::Max, 9.0)
            ]
        );

        let authored = course.fields().iter().filter(|field| !field.is_implied());
        let fields: Vec<_> = authored.map(|field| field.at(&course, 0.0).unwrap()).collect();
        let half_size = Vec3::new(1.0, 2.0, 3.0);
        let room = Vec3::new(2.0, 2.5, 3.0);
        assert_eq!(
            fields.iter().map(|field| field.shape.clone()).collect::<Vec<_>>(),
            [
                Shape::Point,
                Shape::Parallel(Region::Box { half_size }),
                Shape::Parallel(Region::Cylinder { radius: 1.0, half_height: 2.0 }),
                Shape::Parallel(Region::Sphere { radius: 1.0 }),
                Shape::Cube { half_size },
                Shape::Disk { radius: 2.0 },
                Shape::Torus { radius: 3.0 },
                Shape::Cone { radius: 1.0, height: 2.0 },
                Shape::Segment { half_length: 4.0 },
                Shape::Wire([Vec3::ZERO, half_size].into()),
                Shape::Collider { bounds: (-room, room), aim: Aim::Surface },
            ]
        );
        let [point, upturned, ..] = &fields[..] else { panic!() };
        assert_eq!((point.offset, point.range, point.priority, point.blend), (2.0, 9.0, -3, Blend::Alone));
        assert!(upturned.inverted && upturned.pose.up().abs_diff_eq(Vec3::NEG_Y, 1e-6));
        assert!(upturned.pose.position.abs_diff_eq(Vec3::new(1.0, 52.0, 3.0), 1e-5));
    }
}

#[test]
fn stored_settings_open() {
    let settings = Settings::load(&stored("settings.toml")).unwrap();
    let expected = [
        ("character.speed", "8"),
        ("character.wall_jumps", "true"),
        ("world.rotation", "30,0,45"),
        ("hybrid:published.aim", "every-tick"),
        ("params.radius", "2 * 6"),
        ("hybrid.refresh_interval", "0.1"),
    ];
    assert_eq!(settings.iter().collect::<Vec<_>>(), expected);
    assert_eq!(gravlab_in(&stored(""), "run hybrid equator-lap --settings settings.toml").code, 0);
}

#[test]
fn a_stored_game_opens() {
    let expected = json!({
        "worlds": ["spheres", "cubes"], "moves": ["hops"], "radius": [5, 8], "speed": 6, "jump_height": 3, "gravity": 25,
        "tick_rate": 30, "crowd": 2, "budget": 1000, "engine": "rapier",
    });
    let game = &gravlab_in(&stored(""), "recommend game.toml --format json").json()["game"];
    assert!(holds(game, &expected), "{game}");
}

#[test]
fn stored_results_open_as_a_baseline_and_their_fields_are_still_printed() {
    // A short, slow run makes every stored outcome or metric differ, so each must have been read.
    let line = "--controller pivot --controller wall-jump --course equator-lap --engine rapier --format json";
    let now = gravlab_in(
        &stored(""),
        &format!("{line} --baseline results.json --set character.speed=2 --set duration=1"),
    )
    .json();
    let was: Vec<_> = now["changes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|change| (&change["controller"], &change["was"]))
        .collect();
    assert_eq!(was, [(&"pivot".into(), &"pass".into()), (&"wall-jump".into(), &"fail".into())]);

    let (now, then) = (&now["results"][0], &exported(&stored("results.json"))["results"][0]);
    for (now, then) in [(now, then), (&now["metrics"], &then["metrics"])] {
        assert!(then.as_object().unwrap().keys().all(|key| now.get(key).is_some()));
    }
}

#[test]
fn a_stored_trace_opens_to_the_last_digit() {
    let trace = Trace::load(&stored("trace.csv"), &stored_course(), Convention::default()).unwrap();
    assert_eq!(trace.rows.len(), 17);
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("again.csv"), trace.to_csv()).unwrap();
    assert!(holds(&exported(&folder.path().join("again.csv")), &exported(&stored("trace.csv"))));
}
