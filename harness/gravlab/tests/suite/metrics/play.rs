//! The metrics of loose props, the plane, the camera, the stick and feel.

use super::*;

fn standing(_: f64) -> Place {
    flat(0.0, 0.0, 0.0, 0.0)
}

fn with_crate(path: fn(f64) -> Place) -> Case {
    let level = format!(
        "[[prop]]\nshape = {{ kind = 'box', size = [1, 1, 1] }}\nposition = [5, 0.5, 0]\nmass = 10\n{FLAT}"
    );
    Case { prop: Some(path), ..Case::new(&level, standing, idle) }
}

/// Level with the character's centre, 8 m behind its start.
fn behind(rotation: DQuat) -> Place {
    Place::new(DVec3::new(0.0, 0.9, 8.0), rotation)
}

fn watched(camera: fn(f64) -> Place) -> Case {
    Case { camera: Some(camera), ..Case::new(FLAT, standing, idle) }
}

fn pushing_the_stick(_: f64) -> Input {
    let mut input = walking(0.0);
    input.stick = DVec2::Y;
    input
}

/// How far it has gone after `time`, if its speed goes from `from` to `to` at 10 m/s².
fn covered(time: f64, from: f64, to: f64) -> f64 {
    let changing = time.clamp(0.0, (to - from).abs() / 10.0);
    from * time.min(changing)
        + 5.0 * (to - from).signum() * changing.powi(2)
        + to * (time - changing).max(0.0)
}

/// Walks at full speed for a second, and is then asked for `input` and goes over to `speed`.
fn changing_pace(speed: f64, input: fn(f64) -> Input) -> Case {
    Case::new(FLAT, move |time| flat(0.0, 0.0, 5.0 + covered(time - 1.0, 5.0, speed), 0.0), input)
}

fn pressing_if(is_down: bool) -> Input {
    Input::new(DVec2::ZERO, 0.0, is_down)
}

pub(super) fn case(metric: Metric) -> (Case, f64, f64) {
    let sliding =
        || with_crate(|time| Place::new(DVec3::new(5.0 + 0.5 * time.min(3.0), 0.5, 0.0), DQuat::IDENTITY));
    match metric {
        Metric::PropTravel => (sliding(), 1.5, 1e-6),
        Metric::PropSpeed => (sliding(), 0.5, 1e-6),
        Metric::PropTilt => {
            (with_crate(|time| flat(5.0, -0.4, 0.0, 10.0 * (PI * time / 4.0).sin())), 10.0, 1e-6)
        }
        Metric::PlaneDrift => {
            let weaving = |time: f64| flat(0.3 * (PI * time / 4.0).sin(), 0.0, time, 0.0);
            (Case::new(&format!("character.plane = [2, 0, 0]\n{FLAT}"), weaving, idle), 0.3, 1e-6)
        }
        Metric::CameraRoll => (watched(|_| behind(DQuat::from_rotation_z(7_f64.to_radians()))), 7.0, 1e-6),
        Metric::CameraTurn => (
            watched(|time| {
                behind(DQuat::from_rotation_y((100.0 * (time - 1.0).clamp(0.0, 0.2)).to_radians()))
            }),
            100.0,
            1e-3,
        ),
        Metric::CameraShake => {
            (watched(|time| behind(DQuat::from_rotation_x((0.2 * flips(time)).to_radians()))), 0.2, 1e-4)
        }
        Metric::HiddenTime => {
            // Half way to the camera, a screen 1 m wide hides 2 m of its walk.
            let level = format!(
                "[[prop]]\nshape = {{ kind = 'sheet', size = [1, 6] }}\nposition = [1, 0, 4]\n{FLAT}"
            );
            let passing = Case::new(&level, |time| flat(time, 0.0, 0.0, 0.0), idle);
            (Case { camera: Some(|_| behind(DQuat::IDENTITY)), ..passing }, 2.0, 0.011)
        }
        Metric::StickVeer => {
            let (sin, cos) = 12_f64.to_radians().sin_cos();
            let veering = Case::new(
                FLAT,
                move |time| flat(5.0 * time * sin, 0.0, 5.0 * time * cos, 0.0),
                pushing_the_stick,
            );
            (Case { camera: Some(|_| behind(DQuat::IDENTITY)), ..veering }, 12.0, 1e-6)
        }
        Metric::StartTime => {
            (Case::new(FLAT, |time| flat(0.0, 0.0, covered(time, 0.0, 5.0), 0.0), walking), 0.45, 0.011)
        }
        Metric::StopTime => {
            (changing_pace(0.0, |time| if time < 1.0 { walking(time) } else { idle(time) }), 0.45, 0.011)
        }
        Metric::ReverseTime => (
            changing_pace(-5.0, |time| Input::new(DVec2::Y * (1.0 - time).signum(), 0.0, false)),
            0.95,
            0.011,
        ),
        Metric::AirControl => {
            // In a quarter of a second it gains 2.5 m/s of the 5 that are asked for.
            let steered =
                |time: f64| flat(0.0, arc(time - 0.5, 2.0), covered((time - 0.7).max(0.0), 0.0, 5.0), 0.0);
            let input = |time: f64| Input::new(DVec2::Y * f64::from(time > 0.7), 0.0, time > 0.5);
            (Case::new(FLAT, steered, input), 0.5, 0.011)
        }
        Metric::CoyoteTime => {
            let level = format!(
                "[[prop]]\nname = 'trapdoor'\nshape = {{ kind = 'box', size = [2, 0.2, 2] }}\nposition = [0, 2.9, 0]\n\
                 [[event]]\nat = 1\nremove = 'trapdoor'\n{FLAT}"
            );
            let height = |time: f64| {
                let (falling, flying) = ((time - 1.0).clamp(0.0, 0.2), (time - 1.2).max(0.0));
                (3.0 - 10.0 * falling.powi(2) + 8.0 * flying - 10.0 * flying.powi(2)).max(0.0)
            };
            (
                Case::new(
                    &level,
                    move |time| flat(0.0, height(time), 0.0, 0.0),
                    |time| pressing_if(time > 1.2),
                ),
                0.2,
                0.011,
            )
        }
        Metric::JumpBuffer => {
            let bouncing =
                |time: f64| flat(0.0, (5.0 - 5.0 * time * time).max(0.0) + arc(time - 1.0, 2.0), 0.0, 0.0);
            (Case::new(FLAT, bouncing, |time| pressing_if((0.8..0.85).contains(&time))), 0.2, 0.011)
        }
        Metric::TurnSpeed => {
            let turning =
                |time: f64| Place::new(DVec3::Y * 0.9, DQuat::from_rotation_y((-200.0 * time).to_radians()));
            (Case::new(FLAT, turning, idle), 200.0, 1e-6)
        }
        Metric::TapRatio => {
            let input = |time: f64| pressing_if((0.5..1.2).contains(&time) || (2.5..2.55).contains(&time));
            (Case { input, ..two_jumps() }, 0.75, 1e-6)
        }
        _ => panic!("{} has no test", metric.key()),
    }
}

#[test]
fn a_press_in_the_air_that_does_nothing_is_forgiven_by_no_time() {
    // It sinks in on landing, and springs back.
    let sunk = |time: f64| if (1.0..1.05).contains(&time) { 0.08 } else { 0.0 };
    let falls = move |time: f64| flat(0.0, (5.0 - 5.0 * time * time).max(0.0) - sunk(time), 0.0, 0.0);
    let metrics = Case::new(FLAT, falls, |time| pressing_if((0.8..0.85).contains(&time))).judge("").metrics;
    assert_eq!(metrics[Metric::JumpBuffer], Some(0.0));
}

#[test]
fn a_loose_prop_is_ground_where_the_trace_puts_it() {
    let lifted = |time: f64| Place::new(DVec3::new(5.0, 0.5 + time, 0.0), DQuat::IDENTITY);
    let riding = Case { pose: Box::new(|time| flat(5.0, 1.0 + time, 0.0, 0.0)), ..with_crate(lifted) };
    let metrics = riding.judge("").metrics;
    assert_near(metrics[Metric::GroundShare].unwrap(), 1.0, 1e-9, "ground_share");
    assert_near(metrics[Metric::IdleDrift].unwrap(), 0.0, 1e-6, "idle_drift");
}

#[test]
fn a_run_that_ends_in_mid_jump_is_told_so() {
    let late =
        Case::new(FLAT, |time| flat(0.0, arc(time - 3.5, 2.0), 0.0, 0.0), |time| pressing_if(time > 3.5));
    assert_eq!(late.judge("[expect]\nstandard_limits = true").reasons, []);
    for expect in ["end_on = 'home'", "max.jump_height = 3"] {
        let text = &late.judge(&format!("[expect]\n{expect}")).reasons[0].text;
        assert!(
            text.contains("mid-jump") && text.contains("`duration`") && !text.contains("never"),
            "{text}"
        );
    }
}

#[test]
fn on_a_deck_the_lean_is_from_the_authored_field_and_not_from_the_nearest_wall() {
    let ship = |down: &str| {
        let level = format!(
            "[[planet]]\nshape = {{ kind = 'box', size = [1.2, 4, 40] }}\nposition = [0, 2, 0]\nhollow = true\n\
             down = '{down}'\n[[field]]\nshape = {{ kind = 'parallel', size = [9, 9, 50] }}\n[start]\nfeet = [0, 0, 0]\nup = [0, 1, 0]"
        );
        Case::new(&level, |_| flat(0.1, 0.0, 0.0, 0.0), idle).judge("").metrics[Metric::UpError].unwrap()
    };
    assert_near(ship("fields"), 0.0, 1e-6, "by the fields");
    assert_near(ship("surface"), 90.0, 1e-6, "by the wall");
}
