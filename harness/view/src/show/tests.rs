use bevy::math::Vec2;
use gravlab_core::Intent;
use gravlab_course::{ModelOptions, Row};
use gravlab_judge::Verdict;

use super::*;

fn show(course: &str, changes: &[&str], engine: Engine) -> Show {
    let settings = Settings::parse(changes).unwrap();
    let names = ["raycast-normal", "hybrid", "gravity-field"].map(String::from);
    Show::new(
        Registry::standard(),
        settings.clone(),
        Level::open(course.as_ref(), ModelOptions::default(), &settings).unwrap(),
        engine,
        &names,
    )
    .unwrap()
}

fn saved(file: Result<Saving>) -> std::path::PathBuf {
    let Saving { path, text, .. } = file.unwrap();
    std::fs::write(&path, text).unwrap();
    path
}

fn rows(take: &Take) -> Vec<Row> {
    take.frames.iter().map(|frame| frame.moment.row).collect()
}

/// The judge makes each rotation unit length, so the runner's rows are put through it too.
fn as_run(take: &Take, course: &Course) -> (Vec<Row>, Verdict) {
    let trace = take.contestant.record(course, take.engine);
    (
        trace.rows.iter().map(|&row| gravlab_judge::Moment::of(course, row, 0.0).row).collect(),
        Verdict::of(course, &trace),
    )
}

#[test]
fn what_is_shown_is_the_trace_of_gravlab_run() {
    for &engine in Engine::ALL {
        let show = show("planet-hop", &[], engine);
        for take in &show.takes {
            assert_eq!((rows(take), take.verdict.clone().unwrap()), as_run(take, &show.course));
            assert!(take.frames.iter().any(|frame| !frame.probes.is_empty()));
        }
    }
}

#[test]
fn what_was_played_replays_from_its_file_with_no_settings() {
    let mut show =
        show("spinning-planet", &["character.speed=7", "params.radius=6", "tick_rate=50"], Engine::Avian);
    show.set_mode(Mode::Play);
    for frame in 0..100 {
        let intent = Intent::new(Vec2::from_angle(frame as f32 / 9.0), (frame / 30) as f32, frame % 40 == 7);
        show.advance(1.0 / 37.0, |steering, _| steering.set(intent));
    }
    let folder = tempfile::tempdir().unwrap();
    let path = saved(show.played_file(folder.path()));
    assert_ne!(saved(show.played_file(folder.path())), path);

    let saved = Course::load(path.to_str().unwrap(), &Settings::new()).unwrap();
    for take in &show.takes {
        let (replayed, verdict) = as_run(take, &saved);
        assert_eq!(
            rows(take).iter().map(|row| row.place).collect::<Vec<_>>(),
            replayed.iter().map(|row| row.place).collect::<Vec<_>>()
        );
        assert!(verdict.metrics[gravlab_course::Metric::Jumps] >= Some(1.0));
    }
}

#[test]
fn a_slider_is_saved_for_its_own_contestant_alone() {
    let mut show = show("planet-hop", &["character.speed=7"], Engine::Rapier);
    show.focus = 1;
    show.takes[1].contestant.set("refresh_interval", "0.125").unwrap();
    show.retune();
    let folder = tempfile::tempdir().unwrap();
    let settings = Settings::load(&saved(show.settings_file(folder.path()))).unwrap();
    let expected = [
        ("character.speed", "7"),
        ("hybrid.refresh_interval", "0.125"),
        // `hybrid.` also sets its other forms, so the file holds each at its default.
        ("hybrid+mover.refresh_interval", "0.5"),
        ("hybrid:published.refresh_interval", "0.5"),
        ("hybrid+rapier-kcc.refresh_interval", "0.5"),
        ("hybrid+avian-slide.refresh_interval", "0.5"),
        ("hybrid+tnua.refresh_interval", "0.5"),
    ];
    assert_eq!(settings.iter().collect::<Vec<_>>(), expected);
}

#[test]
fn stepping_moves_one_tick_either_way_and_stops_at_the_ends() {
    let mut show = show("standing-jump", &[], Engine::Rapier);
    for expected in 1..200 {
        show.step(1.0);
        assert_eq!(show.ticks() as usize, expected);
    }
    show.step(-1000.0);
    assert_eq!((show.time, show.paused), (0.0, true));
}

#[test]
fn a_straight_walk_is_one_entry_and_can_be_saved_after_leaving_it() {
    let mut show = show("equator-lap", &[], Engine::Rapier);
    show.set_mode(Mode::Play);
    for frame in 0..30 {
        let noise = frame as f32 * 1e-8;
        show.advance(0.02, |steering, _| steering.set(Intent::new(Vec2::new(noise, 1.0), noise, false)));
    }
    show.set_course("cube-edges");
    show.set_mode(Mode::Course);
    let folder = tempfile::tempdir().unwrap();
    let text = show.played_file(folder.path()).unwrap().text;
    assert!(text.contains("on equator-lap"), "{text}");
    assert_eq!(text.matches("[[input]]").count(), 1, "{text}");
}

#[test]
fn a_characters_slider_reruns_the_course_as_the_flag_would_until_it_is_reset() {
    let (mut slid, flagged) = (
        show("equator-lap", &[], Engine::Rapier),
        show("equator-lap", &["character.speed=8"], Engine::Rapier),
    );
    let first = rows(&slid.takes[2]);
    slid.set_number("character.speed", 6.0);
    slid.set_number("character.speed", 8.0);
    assert_eq!(rows(&slid.takes[2]), rows(&flagged.takes[2]));
    assert_eq!(slid.changes().unwrap().iter().collect::<Vec<_>>(), [("character.speed", "8")]);

    slid.set_number("character.radius", 5.0);
    assert!(slid.error.take().is_some_and(|error| error.contains("radius")));
    assert_eq!(slid.course.character().capsule.radius, 0.4);
    slid.reset_character();
    assert_eq!(rows(&slid.takes[2]), first);
}

#[test]
fn a_tiny_model_is_made_to_fit_and_is_walked_on_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("slab.obj");
    let corners =
        (0..8).map(|bits| format!("v {} {} {}\n", bits & 1, f64::from(bits >> 1 & 1) / 4.0, bits >> 2));
    let faces = "f 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\nf 1 3 7 5\nf 2 6 8 4\n";
    std::fs::write(&path, corners.collect::<String>() + faces).unwrap();

    let mut show = show("equator-lap", &[], Engine::Rapier);
    show.open(&path, ModelOptions::default());
    let side = 14.0 * 1.8;
    assert!(show.mode == Mode::Play && (show.course.bounds().1.x - side).abs() < 1e-3, "{:?}", show.error);
    let start = show.course.start().position;
    assert!((start.y - side / 4.0 - 0.9).abs() < 1e-3, "it starts on top: {start}");
    show.advance(0.5, |steering, _| steering.set(Intent::new(Vec2::Y, 0.0, false)));
    let end = show.takes[2].last().moment;
    assert!(end.ground.is_some() && end.row.place.position.distance(start) > 1.5);

    std::fs::write(&path, "v 0 0 0\nf 1 2 3\n").unwrap();
    show.open(&path, ModelOptions::default());
    assert!(show.error.is_some_and(|error| error.contains("slab.obj:2")) && show.course.name() == "slab.obj");
}

#[test]
fn settings_that_the_course_refuses_change_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    let mut show = show("equator-lap", &[], Engine::Rapier);
    let step_heights = |show: &Show| {
        [show.registry.get("gravity-field").unwrap(), &show.takes[2].contestant].map(|contestant| {
            let mut contestant = contestant.clone();
            let setting = contestant.settings().into_iter().find(|setting| setting.key == "step_height");
            let gravlab_core::settings::Value::Number(number) = setting.unwrap().value else {
                panic!("it is a length")
            };
            number.get()
        })
    };
    let before = step_heights(&show);
    let mut open = |height: f32| {
        let text = format!("character.height = {height}\ngravity-field.step_height = 0.125\n");
        std::fs::write(&path, text).unwrap();
        show.open(&path, ModelOptions::default());
        (show.error.is_some(), show.notice.contains("now in use"), step_heights(&show))
    };
    // A capsule cannot be lower than it is wide.
    assert_eq!(open(0.1), (true, false, before));
    assert_eq!(open(1.5), (false, true, [0.125; 2]));
}

#[test]
fn on_a_long_narrow_model_it_starts_facing_along_it() {
    let folder = tempfile::tempdir().unwrap();
    for (x, z) in [(40.0, 2.0), (2.0, 40.0)] {
        let path = folder.path().join("pier.obj");
        std::fs::write(&path, format!("v -{x} 0 -{z}\nv -{x} 0 {z}\nv {x} 0 {z}\nv {x} 0 -{z}\nf 1 2 3 4\n"))
            .unwrap();
        let start =
            Level::open(&path, ModelOptions::default(), &Settings::new()).unwrap().course.start().to_pose();
        let ahead = start.position + start.forward() * 10.0;
        assert!(ahead.x.abs() < x && ahead.z.abs() < z, "after 10 m it is at {ahead}");
    }
}
