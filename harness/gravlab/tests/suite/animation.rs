//! Keyframes, a start on a moving prop, and a start inside a solid.

use gravlab::gravlab_core::glam::DVec3;
use gravlab::{Course, Metric, Settings, Verdict};
use gravlab_judge::Fault;

use crate::fixture::*;

/// A small box at 10 m along X.
fn animated(animation: &str) -> gravlab::Result<Course> {
    let prop = "[[prop]]\nshape = { kind = 'box', size = [1, 1, 1] }\nposition = [10, 5, 0]";
    Course::from_text("own.toml", &format!("duration = 9\n{FLAT}{prop}\n{animation}"), &Settings::new())
}

#[track_caller]
fn assert_shifts(animation: &str, expected: &[(f64, [f64; 3])]) {
    let course = animated(animation).unwrap();
    for &(time, shift) in expected {
        let found = course.bodies()[1].place_at(time).position - DVec3::new(10.0, 5.0, 0.0);
        assert!(found.abs_diff_eq(shift.into(), 1e-9), "{found} at {time} s");
    }
}

#[test]
fn a_body_waits_for_its_first_keyframe_and_stays_at_its_last() {
    let rise = "animation.keyframes = [{ at = 1 }, { at = 4, offset = [0, 6, 0] }]";
    assert_shifts(rise, &[(0.5, [0.0; 3]), (2.0, [0.0, 2.0, 0.0]), (8.0, [0.0, 6.0, 0.0])]);
    // A third of the way through, (1 - cos 60) / 2 is a quarter.
    assert_shifts(&format!("{rise}\nanimation.ease = 'smooth'"), &[(2.0, [0.0, 1.5, 0.0])]);
}

#[test]
fn a_turn_swings_about_its_pivot_and_may_go_all_the_way_round() {
    let swing = "animation = { pivot = [-2, 0, 0], repeat = true, keyframes = [{ at = 0 }, { at = 4, turn = [0, 360, 0] }] }";
    assert_shifts(swing, &[(1.0, [-2.0, 0.0, -2.0]), (2.0, [-4.0, 0.0, 0.0]), (7.0, [-2.0, 0.0, 2.0])]);
}

#[test]
fn a_mistake_in_an_animation_names_its_line_and_the_mend() {
    for (keyframes, mend) in [
        ("[{ at = 1 }]", "at least two keyframes"),
        ("[{ at = 1 }, { at = 1 }]", "a later `at`"),
        ("[{ at = 0 }, { at = 1e-9, offset = [9, 0, 0] }]", "give it more time"),
        ("[{ at = 0 }, { at = 1, ofset = [1, 0, 0] }]", "nearest is `offset`"),
        ("[{ at = 0 }, { at = 1, offset = [1, 0, 0] }], repeat = true", "the first one's `offset`"),
    ] {
        let error =
            animated(&format!("animation = {{ keyframes = {keyframes} }}")).err().unwrap().to_string();
        assert!(error.contains("own.toml:11:") && error.contains(mend), "{error}");
    }
}

#[test]
fn a_character_starts_at_rest_on_a_moving_prop() {
    let level = FLAT.replace("feet = [0, 0, 0]", "feet = [0, 1, 0]");
    let cart =
        "[[prop]]\nshape = { kind = 'box', size = [2, 1, 2] }\nposition = [0, 0.5, 0]\nvelocity = [12, 0, 0]";
    let ride = course(&format!("duration = 0.1\n{level}{cart}"));
    for (name, engine) in
        ["gravity-field", "down-ray"].into_iter().flat_map(|name| ENGINES.map(|on| (name, on)))
    {
        assert_near(path_of(&contestant(name), &ride, engine)[1].x, 12.0 / 60.0, 0.005, name);
    }
}

#[test]
fn a_start_inside_a_solid_must_be_asked_for_and_leaving_it_is_no_fault() {
    let crate_round_it = "[[prop]]\nshape = { kind = 'box', size = [2, 6, 2] }\nposition = [0.75, 1, 0]";
    let refusal =
        Course::from_text("own.toml", &format!("duration = 1\n{FLAT}{crate_round_it}"), &Settings::new());
    assert!(refusal.err().unwrap().to_string().contains("add `inside = true`"));

    let inside = course(&format!("duration = 1\n{FLAT}inside = true\n{crate_round_it}"));
    for engine in ENGINES {
        let verdict = Verdict::run(&contestant("gravity-field"), &inside, engine);
        assert!(verdict.reasons.iter().all(|reason| reason.fault != Fault::ThroughTheGround));
        // The nearest face is 0.25 m away, and its radius is 0.4 m.
        assert_near(verdict.metrics[Metric::Displacement].unwrap(), 0.65, 0.01, "the shortest way out");
    }
}
