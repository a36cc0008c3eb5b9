//! Poses that were recorded elsewhere.

use std::fs;

use gravlab::{Engine, Metric, Outcome, Verdict};
use gravlab_course::{Convention, Trace};
use proptest::prelude::*;

use crate::fixture::*;

fn load(text: &str, course: &gravlab::Course) -> gravlab::Result<Trace> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("trace.csv"), text).unwrap();
    Trace::load(&folder.path().join("trace.csv"), course, Convention::default())
}

/// A trace's CSV with each row's cells changed.
fn rewritten(trace: &Trace, change: impl Fn(Vec<String>) -> Vec<String>) -> String {
    trace
        .to_csv()
        .lines()
        .map(|line| change(line.split(',').map(String::from).collect()).join(",") + "\n")
        .collect()
}

#[test]
fn scoring_a_runs_trace_gives_that_runs_result() {
    let folder = tempfile::tempdir().unwrap();
    for (name, course) in [
        ("hybrid", "planet-hop"),
        ("down-ray", "torus-inner-rim"),
        ("rapier-kcc", "teleport"),
        ("pivot", "three-right-angles"),
        ("centre-attractor", "see-saw"),
        ("gravity-field", "meet-npc"),
        ("hybrid", "stick-through-hop"),
        ("gravity-field", "jetpack-hop"),
    ] {
        let ran =
            gravlab_in(folder.path(), &format!("run {name} {course} --trace run.csv --format json")).json();
        let scored = gravlab_in(folder.path(), &format!("score {course} run.csv --format json")).json();
        assert_eq!(
            (&scored["results"][0]["controller"], &scored["results"][0]["engine"]),
            (&"external".into(), &"external".into())
        );
        for key in ["metrics", "outcome", "reasons"] {
            assert_eq!(ran["results"][0][key], scored["results"][0][key], "{name} on {course}");
        }
    }
}

#[test]
fn a_trace_reads_the_same_however_it_was_saved() {
    let course = built_in("three-right-angles", &[]);
    let trace = contestant("pivot").record(&course, Engine::Rapier);
    let clean = trace.to_csv();
    for saved in [
        clean.clone(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace(',', ";").replace('.', ","),
        clean.replace(',', "\t").to_uppercase(),
        format!(
            "Recorded on Tuesday, level 3\n\n{}\n,,,\n",
            clean.replacen("time,x,", "Time (s), X [m] ,", 1)
        ),
        clean.replacen('\n', "\ns,m,m,m,-,-,-,-,,,deg/s,,m\n", 1),
        rewritten(&trace, |cells| cells.into_iter().rev().collect()),
        rewritten(&trace, |cells| {
            cells.iter().map(|cell| format!("\"{}\"", cell.replace('.', ","))).collect()
        }),
        rewritten(&trace, |cells| cells[..8].to_vec()),
    ] {
        assert!(load(&saved, &course).unwrap() == trace, "{}", &saved[..200]);
    }
    assert!(load(&clean.replace('.', ","), &course).unwrap_err().to_string().contains("semicolons"));
}

#[test]
fn milliseconds_are_read_when_named_and_asked_about_when_not() {
    let course = course(&format!("duration = 2\ntick_rate = 50\n{SPHERE}"));
    let rows: String = (0..=100).map(|tick| format!("{},0,10.9,0,0,0,0,1\n", tick * 20)).collect();
    for header in ["Time [ms],x,y,z,qx,qy,qz,qw", "time,x,y,z,qx,qy,qz,qw\nms,m,m,m,,,,"] {
        let trace = load(&format!("{header}\n{rows}"), &course).unwrap();
        assert_eq!((trace.rows.len(), trace.rows[50].time), (101, 1.0));
    }
    let error = load(&format!("time,x,y,z,qx,qy,qz,qw\n{rows}"), &course).unwrap_err().to_string();
    assert!(error.contains("20 s apart") && error.contains("time (ms)"), "{error}");
}

#[test]
fn an_uneven_rate_gives_the_same_verdict() {
    let course = built_in("three-right-angles", &[]);
    let mut trace = contestant("hybrid").record(&course, Engine::Rapier);
    let (whole, mut random) = (Verdict::of(&course, &trace), fastrand::Rng::with_seed(1));
    trace.rows.retain(|row| row.time == 0.0 || random.bool());
    let thinned =
        Verdict::of(&course, &load(&rewritten(&trace, |cells| cells[..8].to_vec()), &course).unwrap());
    assert_eq!(thinned.outcome, Outcome::Pass, "{:?}", thinned.reasons);
    assert_near(
        thinned.metrics[Metric::Distance].unwrap(),
        whole.metrics[Metric::Distance].unwrap(),
        0.01,
        "distance",
    );
}

#[test]
fn unity_axes_centimetres_and_feet_are_read_or_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let rows = contestant("pivot").record(&built_in("strafe-lap", &[]), Engine::Rapier).rows;
    let lines = rows.iter().map(|row| {
        let (feet, turn) = ((row.place.position - row.place.up() * 0.9) * 100.0, row.place.rotation);
        format!(
            "{},{},{},{},{},{},{},{}\n",
            row.time + 7.0,
            feet.x,
            feet.y,
            -feet.z,
            -turn.x,
            -turn.y,
            turn.z,
            turn.w
        )
    });
    fs::write(
        folder.path().join("unity.csv"),
        format!("time,x,y,z,qx,qy,qz,qw\n{}", lines.collect::<String>()),
    )
    .unwrap();
    let (flags, unflagged) =
        ("--axes unity --unit cm --pivot feet", gravlab_in(folder.path(), "score strafe-lap unity.csv"));
    assert!(unflagged.code == 2 && unflagged.err.contains(flags), "{}", unflagged.err);
    assert_eq!(gravlab_in(folder.path(), &format!("score strafe-lap unity.csv {flags} --check")).code, 0);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_trace_is_refused_or_judged_but_never_panics(
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(vec!["", ",", ";", "\n", "\"", "e308", "nan", "-", "é", "\0"])), 1..6),
    ) {
        let course = course(&format!("duration = 0.1\n{SPHERE}[[input]]\nwalk = [0, 1]\njump = true"));
        let mut letters: Vec<_> = contestant("pivot").record(&course, Engine::Rapier).to_csv().chars().map(String::from).collect();
        for (place, damage) in edits {
            *place.get_mut(&mut letters) = damage.into();
        }
        match load(&letters.concat(), &course) {
            Ok(trace) => prop_assert_ne!(Verdict::of(&course, &trace).outcome, Outcome::Unsupported),
            Err(error) => prop_assert!(error.to_string().contains("trace.csv")),
        }
    }
}

#[test]
fn a_lap_in_2d_passes_in_metres_and_in_pixels_with_y_down() {
    let folder = tempfile::tempdir().unwrap();
    // Clockwise round a planet of radius 5, at 5 m/s from 0.5 s. `flip` is -1 where Y points down.
    let score = |(scale, flip, per_radian): (f64, f64, f64), flags: &str| {
        let row = |tick: u32| {
            let (time, orbit) = (f64::from(tick) / 60.0, 5.9);
            let round = 5.0 * (time - 0.5).max(0.0) / orbit;
            let (x, y) = (scale * orbit * round.sin(), flip * scale * orbit * round.cos());
            format!("{time},{x},{y},{}\n", -flip * round * per_radian)
        };
        let text = "time,x,y,angle\n".to_owned() + &(0..=500).map(row).collect::<String>();
        fs::write(folder.path().join("lap.csv"), text).unwrap();
        gravlab_in(folder.path(), &format!("score side-on-lap lap.csv --check {flags}"))
    };
    let degrees = 1_f64.to_degrees();
    for (recorded, flags) in [
        ((1.0, 1.0, degrees), ""),
        ((100.0, -1.0, degrees), "--axes y-down --unit px"),
        ((32.0, -1.0, 1.0), "--axes y-down --pixels-per-metre 32 --angle radians"),
    ] {
        let ran = score(recorded, flags);
        assert!(ran.code == 0 && ran.err.is_empty(), "{flags}: {}{}", ran.out, ran.err);
    }
    assert!(score((100.0, -1.0, degrees), "").err.contains("--axes y-down --unit px"));
    let in_radians = score((1.0, 1.0, 1.0), "");
    assert!(in_radians.code == 1 && in_radians.err.contains("--angle radians"), "{}", in_radians.err);
}

#[test]
fn a_trace_without_the_props_of_its_course_is_refused() {
    let course = built_in("push-crate", &[]);
    let trace = contestant("gravity-field").record(&course, Engine::Rapier);
    let error = load(&rewritten(&trace, |cells| cells[..8].to_vec()), &course).unwrap_err();
    assert!(error.to_string().contains("prop1_x"), "{error}");
}
