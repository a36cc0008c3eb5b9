//! The published presets, held to what their articles' code works out to.

use gravlab::gravlab_core::glam::DVec3;
use gravlab::{Contestant, Engine, Metric, Outcome, Verdict};

use crate::fixture::*;

/// The acceleration of a free fall at Unity's 50 Hz, from the drop in two equal spans of time.
fn fall(contestant: &Contestant, gravity: f64, engine: Engine) -> f64 {
    let level = SPHERE.replace("feet = [0, 10, 0]", "feet = [0, 40, 0]");
    let path = path_of(
        contestant,
        &course(&format!("duration = 1\ntick_rate = 50\ncharacter.gravity = {gravity}\n{level}")),
        engine,
    );
    (2.0 * path[25].y - path[0].y - path[50].y) / 0.25
}

#[test]
fn raycast_normal_multiplies_gravity_by_the_step_twice() {
    let published = contestant("raycast-normal:published");
    let jump = course(&format!(
        "duration = 27\ntick_rate = 50\ncharacter.jump_height = 0.625\n{SPHERE}[[input]]\nfrom = 0.5\njump = true"
    ));
    for engine in ENGINES {
        assert_near(fall(&published, 20.0, engine), 0.4, 0.004, "gravity");
        assert_near(measure(&published, &jump, engine, Metric::JumpHeight), 31.20, 0.03, "a 5 m/s jump");
        assert_near(measure(&published, &jump, engine, Metric::AirTime), 24.98, 0.05, "its flight");
    }
}

#[test]
fn raycast_normal_curves_into_the_south_pole() {
    // With gravity mended, so that it stays on the ground, and slowly, so that its up keeps pace.
    let published = tuned("raycast-normal:published", "gravity_scaling", "once");
    let lap = built_in("equator-lap", &["character.speed=2"]);
    for engine in ENGINES {
        // Its heading is fixed in the stereographic map from the south pole, where it walks a straight
        // line: so on the sphere, the circle x - y = r, which ends at that pole.
        let path = path_of(&published, &lap, engine);
        let arrives = path
            .iter()
            .position(|point| point.distance(DVec3::NEG_Y * 10.9) < 1.0)
            .expect("it reaches the pole");
        assert!(path[..arrives].iter().all(|point| (point.x - point.y - 10.9).abs() < 0.5));
    }
}

#[test]
fn raycast_normal_floats_off_by_less_at_a_higher_frame_rate() {
    let walk = course(&format!(
        "duration = 10\ntick_rate = 50\ncharacter.speed = 10\n{SPHERE}[[input]]\nwalk = [0, 1]"
    ));
    for (engine, (frame_rate, on_physx)) in ENGINES
        .into_iter()
        .flat_map(|engine| [(30, 10.04), (60, 5.17), (144, 1.97)].map(|case| (engine, case)))
    {
        let path = path_of(&tuned("raycast-normal:published", "frame_rate", frame_rate), &walk, engine);
        let highest = path.iter().map(|point| point.length() - 10.9).fold(0.0, f64::max);
        assert_near(highest, on_physx, 0.07 * on_physx, &format!("{frame_rate} frames a second"));
    }
}

#[test]
fn centre_attractor_adds_gravity_once_a_frame() {
    for engine in ENGINES {
        for (frame_rate, expected) in [(30, 6.0), (60, 12.0), (144, 28.8)] {
            assert_near(
                fall(&tuned("centre-attractor:published", "frame_rate", frame_rate), 10.0, engine),
                expected,
                0.01 * expected,
                "gravity",
            );
        }
        let walk = course(&format!(
            "duration = 10\ntick_rate = 50\ncharacter = {{ speed = 10, gravity = 10 }}\n{SPHERE}[[input]]\nwalk = [0, 1]"
        ));
        let covered = |friction| {
            measure(
                &tuned("centre-attractor:published", "friction", friction),
                &walk,
                engine,
                Metric::Distance,
            )
        };
        assert_near(covered(0.6), 99.99, 1.0, "with friction");
        assert!(covered(0.0) > 105.0);
        assert_eq!(
            Verdict::run(&contestant("centre-attractor:published"), &built_in("standing-jump", &[]), engine)
                .outcome,
            Outcome::Unsupported
        );
    }
}

/// The flat world at the article's usual numbers, with presses that begin at these times.
fn platformer(tick_rate: u32, extra: &str, presses: &[f64]) -> gravlab::Course {
    let presses: String = presses
        .iter()
        .map(|from| {
            format!("[[input]]\nfrom = {from}\nto = {}\njump = true\n", from + 1.5 / f64::from(tick_rate))
        })
        .collect();
    course(&format!(
        "duration = 5\ntick_rate = {tick_rate}\ncharacter = {{ gravity = 60, jump_height = 1.875 }}\n{FLAT}{extra}\n{presses}"
    ))
}

#[test]
fn wall_jump_takes_gravity_once_a_frame() {
    for engine in ENGINES {
        for (frame_rate, expected) in [(30, 4.0), (60, 2.0), (144, 0.833)] {
            let published = tuned("wall-jump:published", "frame_rate", frame_rate);
            assert_near(
                measure(&published, &platformer(frame_rate, "", &[0.5]), engine, Metric::JumpHeight),
                expected,
                0.002,
                "one jump",
            );
        }
        // The second press adds its speed to the first's, a frame later.
        let doubled = platformer(240, "", &[0.5, 0.5 + 1.0 / 60.0]);
        assert_near(
            measure(&contestant("wall-jump:published"), &doubled, engine, Metric::JumpHeight),
            7.5,
            0.01,
            "a double jump",
        );
    }
}

#[test]
fn one_touch_of_a_wall_gives_the_published_wall_jump_endless_jumps() {
    let wall = "[[prop]]\nshape = { kind = 'box', size = [4, 6, 1] }\nposition = [0, 0, -1]\nwall_jump = true\n[[input]]\nfrom = 0.45\nto = 0.6\nwalk = [0, 1]";
    let presses: Vec<_> = (0..10).map(|press| 0.5 + 0.2 * f64::from(press)).collect();
    let level = platformer(60, wall, &presses).with(&settings(&["character.wall_jumps=true"])).unwrap();
    for engine in ENGINES {
        let highest = |name| {
            path_of(&contestant(name), &level, engine).iter().map(|point| point.y - 0.9).fold(0.0, f64::max)
        };
        assert_eq!(measure(&contestant("wall-jump:published"), &level, engine, Metric::Jumps), 10.0);
        assert!(highest("wall-jump:published") > 15.0 && highest("wall-jump") < 2.0 * 1.875);
    }
}

#[test]
fn hybrid_multiplies_gravity_by_the_flying_time() {
    let jump = course(&format!(
        "duration = 3\ntick_rate = 50\ncharacter.jump_height = 2.5\n{SPHERE}[[input]]\nfrom = 0.5\njump = true"
    ));
    for engine in ENGINES {
        assert_near(
            measure(&contestant("hybrid:published"), &jump, engine, Metric::JumpHeight),
            6.468,
            0.001,
            "height",
        );
        let path = path_of(&contestant("hybrid:published"), &jump, engine);
        assert_eq!(
            path[26..].iter().position(|point| point.y < 10.91),
            Some(86 - 1),
            "the step that it lands on"
        );
    }
}

#[test]
fn summed_gravity_lifts_off_at_the_speed_of_an_orbit() {
    for engine in ENGINES {
        let share = |factor: f64| {
            let speed = format!("character.speed={}", factor * 110_f64.sqrt());
            let run = built_in(
                "top-speed",
                &[&speed, "character.gravity=10", "character.height=2", "params.radius=10"],
            );
            measure(&contestant("summed-gravity:published"), &run, engine, Metric::GroundShare)
        };
        assert!(share(0.97) == 1.0 && share(1.03) < 0.5, "{} and {} on {engine}", share(0.97), share(1.03));
    }
}

/// The figures were measured on the author's own program, whose colliders are up to 2.6 cm off centre.
#[test]
fn nearest_planet_does_what_its_authors_program_does() {
    let (published, level) = (contestant("nearest-planet:published"), built_in("little-world", &[]));
    let alone = level
        .with_inputs("alone", "", &[])
        .unwrap()
        .replace("1.2194", "500")
        .replace("duration = 0.016666666666666666", "duration = 2");
    let alone = course(&(alone + "\n[[input]]\nfrom = 0.48\njump = true"));
    for engine in ENGINES {
        let path = path_of(&published, &level, engine);
        assert_near(path[42].distance(DVec3::new(4.710, 2.014, 0.0)), 0.0, 0.05, "where it switches");
        assert_near(path[42].distance(path[43]) * 60.0, 12.667, 0.01, "its dive");
        assert_near(path[62].distance(DVec3::new(10.830, 1.445, 0.0)), 0.0, 0.05, "where it lands");
        assert!(path[61].distance(path[62]) > 0.05 && path[62].distance(path[63]) < 0.005);

        assert_near(measure(&published, &alone, engine, Metric::JumpHeight), 3.900, 0.002, "its jump");
        let path = path_of(&published, &alone, engine);
        assert!(
            path[31].distance(path[30]) > 0.2
                && path[82].distance(path[0]) > 0.05
                && path[84].distance(path[0]) < 0.005
        );
    }
}
