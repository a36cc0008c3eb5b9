//! Each metric on a constructed trace whose answer is known, and each limit on it.

mod play;

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use gravlab::gravlab_core::glam::{DQuat, DVec2, DVec3};
use gravlab::{Grade, Metric, Outcome, Verdict};
use gravlab_course::{Input, Place, Row, Trace};
use gravlab_judge::Fault;

use crate::fixture::{FLAT, SPHERE, assert_near, course};

const RATE: f64 = 100.0;
/// What the smoothing leaves of a flip on every tick. It is 3 L² - 2 L³, and at this rate a follower L of 50/s leaves a fifth.
const SMOOTHED: f64 = 3.0 * 0.2 * 0.2 - 2.0 * 0.2 * 0.2 * 0.2;
const OVERHEAD: &str =
    "[[planet]]\nname = 'other'\nshape = { kind = 'box', size = [400, 400, 400] }\nposition = [0, 204, 0]\n";

/// A level, and four seconds of poses and inputs as functions of time.
struct Case {
    level: String,
    pose: Box<dyn Fn(f64) -> Place>,
    input: fn(f64) -> Input,
    prop: Option<fn(f64) -> Place>,
    camera: Option<fn(f64) -> Place>,
}

impl Case {
    fn new(level: &str, pose: impl Fn(f64) -> Place + 'static, input: fn(f64) -> Input) -> Self {
        Self { level: level.into(), pose: Box::new(pose), input, prop: None, camera: None }
    }

    fn judge(&self, expect: &str) -> Verdict {
        let row = |tick: u32| {
            Row::new(
                f64::from(tick) / RATE,
                (self.pose)(f64::from(tick) / RATE),
                (self.input)((f64::from(tick) - 0.5) / RATE),
            )
        };
        let places = |place: fn(f64) -> Place| (0..=400).map(|tick| place(f64::from(tick) / RATE)).collect();
        let mut trace = Trace::new((0..=400).map(row).collect());
        trace.props.extend(self.prop.map(places));
        trace.camera = self.camera.map(places).unwrap_or_default();
        Verdict::of(&course(&format!("duration = 4\ntick_rate = {RATE}\n{}\n{expect}", self.level)), &trace)
    }
}

fn idle(_: f64) -> Input {
    Input::default()
}

fn walking(_: f64) -> Input {
    Input::new(DVec2::Y, 0.0, false)
}

/// Presses at 0.5 s and at 2.5 s.
fn pressing(time: f64) -> Input {
    Input::new(DVec2::ZERO, 0.0, (0.5..0.6).contains(&(time % 2.0)))
}

/// On flat ground: to the right, above standing height and ahead, leaning by `roll` degrees.
fn flat(right: f64, height: f64, ahead: f64, roll: f64) -> Place {
    Place::new(DVec3::new(right, 0.9 + height, -ahead), DQuat::from_rotation_z(roll.to_radians()))
}

/// Leaning with its rounded foot still on the ground.
fn leaning(roll: f64) -> Place {
    flat(0.0, 0.5 * (roll.to_radians().cos() - 1.0), 0.0, roll)
}

fn on_sphere(rotation: DQuat) -> Place {
    Place::new(rotation * DVec3::Y * 10.9, rotation)
}

/// A jump that lasts one second.
fn arc(time: f64, height: f64) -> f64 {
    (4.0 * height * time * (1.0 - time)).max(0.0)
}

fn flips(time: f64) -> f64 {
    (time * RATE * PI).cos()
}

fn two_jumps() -> Case {
    Case::new(FLAT, |time| flat(0.0, arc(time - 0.5, 2.0) + arc(time - 2.5, 1.5), 0.0, 0.0), pressing)
}

/// Rises to the planet overhead between 0.5 s and 1.5 s, and turns over between 1 s and 1.5 s.
fn hop() -> Case {
    let share = |time: f64, from: f64| ((time - from) / (1.5 - from)).clamp(0.0, 1.0);
    Case::new(
        &format!("{OVERHEAD}{FLAT}"),
        move |time| flat(0.0, 2.2 * share(time, 0.5), 0.0, 180.0 * share(time, 1.0)),
        |time| Input::new(DVec2::ZERO, 0.0, time > 0.5),
    )
}

/// A case for a metric, the value that it must have, and the tolerance. A new metric must be given one.
fn case(metric: Metric) -> (Case, f64, f64) {
    let lap =
        || Case::new(SPHERE, |time| on_sphere(DQuat::from_rotation_x(-FRAC_PI_2 * time / 4.0)), walking);
    let dip = || {
        Case::new(
            FLAT,
            |time| flat(0.0, if (1.005..1.305).contains(&time) { -0.07 } else { 0.0 }, 0.0, 0.0),
            idle,
        )
    };
    let rocking = || Case::new(FLAT, |time| leaning(6.0 * (TAU * time).sin()), idle);
    match metric {
        Metric::Distance => (lap(), FRAC_PI_2 * 10.9, 1e-4),
        Metric::Displacement => (lap(), 10.9 * 2_f64.sqrt(), 1e-6),
        Metric::Speed => (lap(), FRAC_PI_2 * 10.9 / 4.0, 1e-4),
        Metric::JumpHeight => (two_jumps(), 2.0, 1e-6),
        Metric::LowestJump => (two_jumps(), 1.5, 1e-6),
        Metric::Jumps => (two_jumps(), 2.0, 0.0),
        Metric::AirTime => (two_jumps(), 1.0, 0.011),
        Metric::GroundShare => (two_jumps(), 0.5, 0.006),
        Metric::LandingSpeed => (two_jumps(), 8.0, 0.09),
        Metric::UpError => (rocking(), 6.0, 1e-6),
        Metric::TurnRate => {
            (Case::new(FLAT, |time| leaning(300.0 * (time - 1.0).clamp(0.0, 0.1)), idle), 300.0, 1e-3)
        }
        Metric::TotalTilt => (rocking(), 4.0 * 24.0, 1e-4),
        Metric::TiltReversals => (rocking(), 8.0, 0.0),
        Metric::Penetration => (Case::new(FLAT, |time| flat(0.0, -0.07, time, 0.0), idle), 0.07, 1e-6),
        Metric::Bump => (dip(), 0.07, 1e-6),
        Metric::OverlapTime => (dip(), 0.3, 1e-6),
        Metric::PlanetChanges => (hop(), 1.0, 0.0),
        Metric::RightingTime => (hop(), 0.5 * 175.0 / 180.0, 0.02),
        Metric::HeadingDrift => {
            let turning =
                |time: f64| Place::new(DVec3::Y * 0.9, DQuat::from_rotation_y((33.0 * time).to_radians()));
            (Case::new(FLAT, turning, |_| Input::new(DVec2::ZERO, 30.0, false)), 12.0, 1e-6)
        }
        Metric::RawShake => {
            (Case::new(FLAT, |time| flat(0.004 * flips(time), 0.0, 5.0 * time, 0.0), walking), 0.004, 1e-9)
        }
        Metric::RawShakePeak => (
            Case::new(
                FLAT,
                |time| flat(if time > 3.0 { 0.01 * flips(time) } else { 0.0 }, 0.0, 0.0, 0.0),
                idle,
            ),
            0.01,
            1e-6,
        ),
        // It grows over the first second, so its mean square is five sixths of the whole.
        Metric::Shake => {
            let growing = |time: f64| flat(0.0, 0.002 * time.min(1.0) * flips(time), 0.0, 0.0);
            (Case::new(FLAT, growing, idle), 0.002 * SMOOTHED * (5.0_f64 / 6.0).sqrt(), 1e-5)
        }
        Metric::ShakePeak => {
            let growing = |time: f64| flat(0.0, 0.002 * (time / 2.0).min(1.0) * flips(time), 0.0, 0.0);
            (Case::new(FLAT, growing, idle), 0.002 * SMOOTHED, 1e-5)
        }
        Metric::TiltShake => {
            let growing = |time: f64| leaning(0.5 * time.min(1.0) * flips(time));
            (Case::new(FLAT, growing, idle), 0.5 * SMOOTHED * (5.0_f64 / 6.0).sqrt(), 2e-3)
        }
        Metric::RawTiltShake => (Case::new(FLAT, |time| leaning(0.5 * flips(time)), idle), 0.5, 1e-4),
        // It is given a quarter of a second to stop.
        Metric::IdleDrift => {
            (Case::new(FLAT, |time| flat(0.02 * time, 0.0, 0.0, 0.0), idle), 0.02 * 3.75, 1e-6)
        }
        Metric::SidewaysDrift => (
            Case::new(FLAT, |time| flat(0.3 * (PI * time / 4.0).sin(), 0.0, 5.0 * time, 0.0), walking),
            0.3,
            1e-6,
        ),
        Metric::StepRatio => (
            Case::new(
                FLAT,
                |time| flat(0.0, 0.0, 5.0 * time + if time > 2.0 { 0.1 } else { 0.0 }, 0.0),
                walking,
            ),
            3.0,
            1e-6,
        ),
        Metric::InputDelay => {
            (Case::new(FLAT, |time| flat(0.0, 0.0, 5.0 * (time - 0.3).max(0.0), 0.0), walking), 0.3, 1e-6)
        }
        Metric::StuckTime => {
            (Case::new(FLAT, |time| flat(0.0, 0.0, 50.0 * time.min(1.5), 0.0), walking), 2.5, 1e-6)
        }
        Metric::LandingTilt => {
            (Case::new(FLAT, |time| flat(0.0, (1.0 - time).max(0.0), 0.0, 12.0), idle), 12.0, 1e-6)
        }
        Metric::Climb => {
            let crate_underfoot = format!(
                "[[prop]]\nshape = {{ kind = 'box', size = [2, 1.5, 2] }}\nposition = [0, 0, -5]\n{FLAT}"
            );
            (
                Case::new(
                    &crate_underfoot,
                    |time| flat(0.0, 0.75 * time.min(1.0), 5.0 * (time - 1.0).clamp(0.0, 1.0), 0.0),
                    idle,
                ),
                0.75,
                1e-6,
            )
        }
        Metric::RetargetTime => {
            let teleport = format!("[[event]]\nat = 1\nteleport = {{ feet = [5, 3, 0] }}\n{FLAT}");
            let hangs_then_falls = |time: f64| {
                if time <= 1.0 {
                    flat(0.0, 0.0, 0.0, 0.0)
                } else {
                    flat(5.0, (3.0 - 10.0 * (time - 1.4).max(0.0).powi(2)).max(0.0), 0.0, 0.0)
                }
            };
            (Case::new(&teleport, hangs_then_falls, idle), 0.4, 1e-6)
        }
        _ => play::case(metric),
    }
}

#[test]
fn every_metric_has_its_known_value_and_is_held_to_its_limits() {
    for &metric in Metric::ALL {
        let ((case, expected, tolerance), key) = (case(metric), metric.key());
        assert_near(case.judge("").metrics[metric].expect(key), expected, tolerance, key);

        let (low, high) = (0.9 * expected, 1.1 * expected);
        // A constructed trace need not be one that a character could make, so other faults are left aside.
        let is_broken = |limits: &str| {
            let verdict = case.judge(&format!("[expect]\n{limits}"));
            verdict.outcome == Outcome::Fail
                && verdict.reasons.iter().any(|reason| reason.fault == Fault::Limit(metric))
        };
        assert!(!is_broken(&format!("min.{key} = {low}\nmax.{key} = {high}")), "{key}");
        for limit in [format!("max.{key} = {low}"), format!("min.{key} = {high}")] {
            assert!(is_broken(&limit), "{limit}");
        }
    }
}

#[test]
fn a_limit_is_broken_when_it_is_first_crossed() {
    let verdict = Case::new(FLAT, |time| leaning(4.0 * time), idle).judge("[expect]\nmax.up_error = 10.02");
    assert_eq!(
        verdict.reasons[0].text,
        "at 2.51 s it began to lean too far, by up to 16 degrees; at most 10 degrees is allowed, so that is 1.6 times the limit"
    );
}

#[test]
fn a_limit_on_a_metric_that_does_not_apply_fails() {
    let verdict = hop().judge("[expect]\nmax.jump_height = 99");
    assert_eq!((verdict.metrics[Metric::JumpHeight], verdict.outcome), (None, Outcome::Fail));
}

#[test]
fn riding_a_spinning_travelling_planet_is_standing_still() {
    let level = SPHERE.replace("[start]", "spin = [20, 30, 0]\nvelocity = [3, 0, 0]\n[start]");
    let riding = |time: f64| {
        let place =
            on_sphere(DQuat::from_scaled_axis(DVec3::new(20.0, 30.0, 0.0).map(f64::to_radians) * time));
        Place { position: place.position + DVec3::X * 3.0 * time, ..place }
    };
    let metrics = Case::new(&level, riding, idle).judge("").metrics;
    for metric in [
        Metric::Distance,
        Metric::HeadingDrift,
        Metric::IdleDrift,
        Metric::UpError,
        Metric::Shake,
        Metric::TotalTilt,
    ] {
        assert_near(metrics[metric].unwrap(), 0.0, 1e-6, metric.key());
    }
}

#[test]
fn the_turn_from_walking_round_an_octant_is_no_drift_and_its_curve_is_no_shake() {
    let round = |time: f64| {
        let leg = |start: f64| FRAC_PI_2 * (time - start).clamp(0.0, 1.0);
        on_sphere(
            DQuat::from_rotation_x(-leg(0.0))
                * DQuat::from_rotation_z(-leg(1.0))
                * DQuat::from_rotation_x(leg(2.0)),
        )
    };
    let stick = |time: f64| {
        Input::new([DVec2::Y, DVec2::X, DVec2::NEG_Y, DVec2::ZERO][time.max(0.0) as usize], 0.0, false)
    };
    let metrics = Case::new(SPHERE, round, stick).judge("").metrics;
    assert!(
        round(4.0).position.abs_diff_eq(DVec3::Y * 10.9, 1e-9)
            && (round(4.0).rotation * DVec3::Z).z.abs() < 1e-9
    );
    assert!(metrics[Metric::HeadingDrift].unwrap() < 1e-9 && metrics[Metric::RawShake].unwrap() < 1e-6);
}

#[test]
fn up_error_excuses_half_a_second_on_a_new_planet_and_no_more() {
    for (leans_until, expected) in [(1.9, 0.0), (2.1, 10.0)] {
        let (level, Case { pose, .. }) = (format!("{OVERHEAD}{FLAT}"), hop());
        let late = move |time: f64| {
            if (1.5..leans_until).contains(&time) { flat(0.0, 2.2, 0.0, 170.0) } else { pose(time) }
        };
        assert_near(
            Case::new(&level, late, idle).judge("").metrics[Metric::UpError].unwrap(),
            expected,
            1e-6,
            "up_error",
        );
    }
}

#[test]
fn some_things_fail_on_any_course() {
    let first = |case: Case| case.judge("").reasons[0].text.clone();
    assert_eq!(
        first(Case::new(FLAT, |time| flat(0.0, -time / 2.0, 0.0, 0.0), idle)),
        "went through the surface of `home` at 1.8 s"
    );
    assert!(
        first(Case::new(FLAT, |time| flat(0.0, 20.0 * (time - 3.2).max(0.0), 0.0, 0.0), idle))
            .starts_with("left the ground at 3.2 s, and went off into space")
    );
    assert_eq!(
        first(Case::new(FLAT, |time| flat((1.0 - time).sqrt(), 0.0, 0.0, 0.0), idle)),
        "went non-finite at 1 s"
    );
    // A whole fin is passed between two rows.
    let fin = format!(
        "[[prop]]\nname = 'fin'\nshape = {{ kind = 'sheet', size = [4, 4] }}\nposition = [0, 0, -50.5]\n{FLAT}"
    );
    assert_eq!(
        first(Case::new(&fin, |time| flat(0.0, 0.0, 100.0 * time.min(1.0), 0.0), idle)),
        "went through the surface of `fin` at 0.51 s"
    );
}

#[test]
fn a_quality_past_its_limit_is_rough_by_that_ratio_and_a_task_undone_is_broken() {
    // It jumps 1.5 m and 2 m, and is on the ground for half of the time.
    let graded = |expect: &str| {
        let Verdict { grade, severity, .. } = two_jumps().judge(&format!("[expect]\n{expect}"));
        (grade.unwrap(), severity.map(|severity| (severity * 1000.0).round() / 1000.0))
    };
    assert_eq!(graded("max.jump_height = 4"), (Grade::Clean, Some(0.5)));
    assert_eq!(graded("max.jump_height = 1.6"), (Grade::Rough, Some(1.25)));
    assert_eq!(graded("max.jump_height = 1.6\nmin.lowest_jump = 3"), (Grade::Rough, Some(2.0)));
    assert_eq!(graded("max.jump_height = 1.6\nmin.jumps = 3"), (Grade::Broken, None));
    assert_eq!(graded("min.displacement = 1"), (Grade::Broken, None));
    assert_eq!(graded("max.retarget_time = 1"), (Grade::Broken, None));
    // A limit on the task says nothing of quality.
    assert_eq!(graded("max.jumps = 2"), (Grade::Clean, Some(0.0)));
}

#[test]
fn a_near_miss_is_never_printed_as_its_limit() {
    let shaking = Case::new(FLAT, |time| flat(0.002_000_4 * flips(time), 0.0, 5.0 * time, 0.0), walking);
    let verdict = shaking.judge("[expect]\nmax.raw_shake = 0.002");
    let text = &verdict.reasons[0].text;
    assert!(
        text.contains("by 0.0020004 m")
            && text.ends_with("at most 0.002 m is allowed, so that is 1.0002 times the limit"),
        "{text}"
    );
    assert!(serde_json::to_value(&verdict.metrics).unwrap()["raw_shake"].as_f64().unwrap() > 0.002);
}

#[test]
fn swinging_clear_of_the_ground_while_turning_is_no_landing() {
    // Rolled by 60 degrees about its centre, the capsule is 25 cm clear. It never rises.
    let roll = |time: f64| DQuat::from_rotation_z(PI / 3.0 * (PI * time / 4.0).sin());
    let rolling = Case::new(FLAT, move |time| Place::new(DVec3::Y * 0.9, roll(time)), idle);
    let metrics = rolling.judge("").metrics;
    assert!(metrics[Metric::AirTime].unwrap() > 1.0);
    assert_eq!(metrics[Metric::LandingTilt], None);
}

#[test]
fn trouble_begins_where_it_left_the_ground_or_stopped_and_not_where_it_was_nearest() {
    let behind = format!("[[checkpoint]]\nat = [0, 0.9, 3]\n{FLAT}");
    let floats = Case::new(&behind, |time| flat(0.0, (time - 2.0).max(0.0), 5.0 * time, 0.0), walking);
    // It is 5 cm up at 2.05 s.
    assert_near(floats.judge("").failed_at().unwrap(), 2.05, 0.011, "leaving the ground");
    let stops = Case::new(&behind, |time| flat(0.0, 0.0, 5.0 * time.min(1.5), 0.0), walking);
    assert_near(stops.judge("").failed_at().unwrap(), 1.5, 0.011, "stopping");
}

#[test]
fn the_standard_limits_are_one_key_away_and_give_way_to_a_courses_own() {
    let sunk = Case::new(FLAT, |_| flat(0.0, -0.15, 0.0, 0.0), idle);
    let faults = |expect: &str| -> Vec<_> {
        sunk.judge(&format!("[expect]\n{expect}")).reasons.iter().map(|reason| reason.fault).collect()
    };
    // It never lands, and that breaks no standard limit.
    assert_eq!(faults("standard_limits = true"), [Fault::Limit(Metric::Penetration)]);
    for spared in [
        "",
        "standard_limits = true\nmax.penetration = 0.2",
        "standard_limits = true\nexcept.penetration = 'Mud.'",
    ] {
        assert_eq!(faults(spared), [], "{spared}");
    }
}
