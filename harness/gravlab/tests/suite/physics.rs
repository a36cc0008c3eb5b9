//! The judge fails motion that the character could not have made, and passes motion that it could.

use std::sync::LazyLock;

use gravlab::gravlab_core::glam::{DQuat, DVec2, DVec3};
use gravlab::{Course, Engine, Grade, Metric, Registry, Settings, Verdict};
use gravlab_course::{Input, Place, Row, Trace};
use gravlab_judge::Fault;
use proptest::prelude::*;
use proptest::test_runner::Config;
use rayon::prelude::*;

use crate::fixture::*;

const FLOOR: &str = "[[planet]]\nname = 'home'\nshape = { kind = 'box', size = [80, 40, 80] }\nposition = [0, -20, 0]\ndown = 'flat'\n";

static BUILT_IN: LazyLock<Vec<Course>> = LazyLock::new(|| Course::built_in(&Settings::new()).unwrap());

static CLEAN: LazyLock<Vec<(&Course, Trace)>> = LazyLock::new(|| {
    let runs =
        BUILT_IN.iter().map(|course| (course, contestant("gravity-field").record(course, Engine::Rapier)));
    runs.filter(|(course, trace)| Verdict::of(course, trace).grade == Some(Grade::Clean)).collect()
});

#[derive(Clone, Copy, Debug)]
enum Spoiling {
    /// Degrees/s.
    Spin(f64),
    /// Degrees to or fro, on every row.
    Twitch(f64),
    /// Metres up.
    Hover(f64),
    /// The number of rows that are left.
    Rows(usize),
    /// Degrees.
    Lean(f64),
    /// Metres to the side, from halfway.
    Leap(f64),
    /// Metres high, three times a second.
    Hop(f64),
    /// Metres/s to the side.
    Slide(f64),
}

impl Spoiling {
    fn of(self, clean: &Trace) -> Trace {
        let (mut trace, end) = (clean.clone(), clean.rows[clean.rows.len() - 1].time);
        let side = clean.rows[0].place.rotation * DVec3::X;
        for (index, Row { time, place, .. }) in trace.rows.iter_mut().enumerate() {
            // It comes on gently, so that the start gives nothing away.
            let eased = (*time / 0.4).min(1.0);
            match self {
                Self::Spin(rate) => place.rotation *= DQuat::from_rotation_y((rate * *time).to_radians()),
                Self::Twitch(angle) => {
                    place.rotation *= DQuat::from_rotation_y(angle.to_radians() * (index % 2) as f64)
                }
                Self::Hover(height) => place.position += place.up() * height * eased,
                Self::Lean(angle) => place.rotation *= DQuat::from_rotation_z((angle * eased).to_radians()),
                Self::Leap(length) if *time > end / 2.0 => place.position += side * length,
                Self::Hop(height) => {
                    place.position += place.up() * height * (*time * 3.0 * std::f64::consts::PI).sin().abs()
                }
                Self::Slide(speed) => place.position += side * speed * *time,
                Self::Rows(_) | Self::Leap(_) => {}
            }
        }
        match self {
            Self::Rows(count) => thinned(&trace, (trace.rows.len() - 1).div_ceil(count - 1)),
            _ => trace,
        }
    }
}

/// Every so many rows, and the last. Each has the mean of the inputs since the one before.
fn thinned(trace: &Trace, apart: usize) -> Trace {
    let last = trace.rows.len() - 1;
    let kept: Vec<_> = (0..last).step_by(apart).chain([last]).collect();
    let pick = |places: &Vec<Place>| kept.iter().filter_map(|&index| places.get(index).copied()).collect();
    let mut thin = trace.clone();
    (thin.props, thin.camera) = (trace.props.iter().map(pick).collect(), pick(&trace.camera));
    thin.rows.truncate(1);
    for pair in kept.windows(2) {
        let (rows, mut row) = (&trace.rows[pair[0] + 1..=pair[1]], trace.rows[pair[1]]);
        let mean =
            |of: fn(&Input) -> f64| rows.iter().map(|row| of(&row.input)).sum::<f64>() / rows.len() as f64;
        (row.input.turn, row.input.thrust) = (mean(|input| input.turn), mean(|input| input.thrust));
        row.input.jump = rows.iter().any(|row| row.input.jump);
        thin.rows.push(row);
    }
    thin
}

proptest! {
#![proptest_config(Config { max_shrink_iters: 0, ..seeded(4) })]

#[test]
fn no_spoiled_trace_stays_clean(size in 0.0..1.0) {
use Spoiling::*;
let between = |least: f64, most: f64| least * (most / least).powf(size);
let spoilings = [
Spin(between(45.0, 720.0)), Twitch(between(6.0, 20.0)), Hover(between(0.5, 2.0)), Hover(between(4.0, 16.0)), Rows(between(2.0, 12.0) as usize),
Lean(between(30.0, 180.0)), Lean(180.0), Leap(between(1.5, 10.0)), Hop(between(0.4, 2.0)), Slide(between(3.0, 10.0)),
];
prop_assert!(CLEAN.len() > 100);
let missed: Vec<_> = CLEAN.par_iter().flat_map_iter(|(course, trace)| {
let is_clean = |spoiling: &Spoiling| Verdict::of(course, &spoiling.of(trace)).grade == Some(Grade::Clean);
spoilings.into_iter().filter(is_clean).map(|spoiling| format!("{}: {spoiling:.1?}", course.name())).collect::<Vec<_>>()
}).collect();
prop_assert!(missed.is_empty(), "{missed:#?}");
}
}

#[test]
fn at_30_hz_a_clean_run_is_clean_and_a_broken_one_is_broken() {
    const MARGINAL: f64 = 1.25;
    let registry = Registry::standard();
    let changed = BUILT_IN.par_iter().filter(|course| course.tick_rate() >= 60.0).flat_map_iter(|course| {
        let able = registry
            .iter()
            .filter(|each| !each.is_preset() && each.unsupported(course, each.home_engine()).is_none());
        able.filter_map(move |each| {
            let trace = each.record(course, each.home_engine());
            let [whole, thin] = [&trace, &thinned(&trace, (course.tick_rate() / 30.0) as usize)]
                .map(|trace| Verdict::of(course, trace));
            let is_marginal = thin.severity.is_some_and(|severity| severity < MARGINAL);
            // What made a run rough, such as a jolt in one tick, may fall between the rows that are left.
            let holds = whole.grade == thin.grade
                || whole.grade == Some(Grade::Rough)
                || whole.grade == Some(Grade::Clean) && is_marginal;
            let why = |verdict: &Verdict| {
                verdict.chief_reason().map(|reason| reason.text.clone()).unwrap_or_default()
            };
            (!holds).then(|| {
                format!("{} on {}: [{}] -> [{}]", each.name(), course.name(), why(&whole), why(&thin))
            })
        })
    });
    assert_eq!(changed.collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn the_number_after_rough_is_in_a_reason() {
    let mut rough = 0;
    for (course, name) in BUILT_IN.iter().zip(TECHNIQUES.into_iter().cycle()) {
        let verdict = Verdict::run(&contestant(name), course, Engine::Rapier);
        let Some(severity) = verdict.severity.filter(|&severity| severity > 1.0) else { continue };
        let text = &verdict.chief_reason().unwrap().text;
        let stated =
            text.rsplit_once(" times").and_then(|(before, _)| before.rsplit(' ').next()?.parse::<f64>().ok());
        assert!(stated.is_some_and(|stated| (stated / severity - 1.0).abs() < 0.01), "{severity}: {text}");
        rough += 1;
    }
    assert!(rough > 10);
}

/// The verdict on a body whose soles follow `soles`, and that is asked for what the course asks.
fn judged(course: &Course, soles: impl Fn(f64) -> DVec3) -> Verdict {
    let row = |tick: usize| {
        let (time, input) = (course.time_of(tick), tick.checked_sub(1).map(|tick| course.inputs()[tick]));
        Row::new(
            time,
            Place::new(soles(time) + DVec3::Y * 0.9, DQuat::IDENTITY),
            input.unwrap_or(Input::new(DVec2::ZERO, 0.0, false)),
        )
    };
    let mut trace = Trace::new((0..=course.ticks()).map(row).collect());
    for body in course.tracked().map(|index| &course.bodies()[index]) {
        // A loose prop keeps its distance ahead of it.
        let place = |row: &Row| Place::new(body.place_at(0.0).position + soles(row.time), DQuat::IDENTITY);
        trace.props.push(trace.rows.iter().map(place).collect());
    }
    Verdict::of(course, &trace)
}

fn on_the_floor(rest: &str) -> Course {
    course(&format!("duration = 3\n{FLOOR}[start]\nfeet = [0, 0, 0]\n{rest}"))
}

#[track_caller]
fn assert_has(verdict: &Verdict, grade: Grade, fault: Fault) {
    assert!(
        verdict.grade == Some(grade) && verdict.reasons.iter().any(|reason| reason.fault == fault),
        "{:?}",
        verdict.reasons
    );
}

#[test]
fn a_course_with_no_limits_still_forbids_the_impossible() {
    let (walk, ahead) = (on_the_floor("[[input]]\nwalk = [0, 1]"), |time: f64| DVec3::NEG_Z * 5.0 * time);
    assert_eq!(judged(&walk, ahead).reasons, []);
    assert_has(&judged(&walk, |time| -ahead(time)), Grade::Broken, Fault::Strayed);
    assert_has(&judged(&walk, |time| ahead(time) * 1.6), Grade::Rough, Fault::Strayed);
    assert_has(
        &judged(&walk, |time| ahead(time) + DVec3::X * 7.0 * time.floor()),
        Grade::Broken,
        Fault::Leapt,
    );
    assert_has(&judged(&walk, |time| ahead(time) + DVec3::Y * time.min(1.0)), Grade::Broken, Fault::Floated);
    // A jump of 2 m, with no press.
    let arc = |time: f64| (2.0 - 10.0 * (time - 1.0).powi(2)).max(0.0);
    assert_has(&judged(&walk, |time| ahead(time) + DVec3::Y * arc(time)), Grade::Rough, Fault::RoseTooHigh);
}

#[test]
fn on_flat_ground_a_run_up_adds_nothing_to_a_jump() {
    let course = on_the_floor("[[input]]\nwalk = [0, 1]\n[[input]]\nfrom = 1\njump = true");
    let jump = |scale: f64| {
        move |time: f64| {
            DVec3::new(
                0.0,
                scale * (2.0 - 10.0 * (time - 1.0 - 0.2_f64.sqrt()).powi(2)).max(0.0),
                -5.0 * time,
            )
        }
    };
    assert_eq!(judged(&course, jump(1.0)).reasons, []);
    assert_has(&judged(&course, jump(1.5)), Grade::Rough, Fault::RoseTooHigh);
}

#[test]
fn a_piloted_run_can_be_scored_at_30_hz_with_its_inputs_or_without() {
    let folder = tempfile::tempdir().unwrap();
    let piloted: Vec<_> = CLEAN
        .iter()
        .filter(|(course, _)| course.pilot_from().is_some() && course.tick_rate() == 60.0)
        .collect();
    assert!(piloted.len() > 3);
    for (course, trace) in
        piloted.into_iter().filter(|(_, trace)| trace.props.is_empty() && trace.camera.is_empty())
    {
        let whole = thinned(trace, 2).to_csv();
        let poses =
            whole.lines().map(|line| line.split(',').take(8).collect::<Vec<_>>().join(",") + "\n").collect();
        for csv in [whole.clone(), poses] {
            std::fs::write(folder.path().join("run.csv"), csv).unwrap();
            let ran = gravlab_in(folder.path(), &format!("score {} run.csv --check", course.name()));
            assert_eq!(ran.code, 0, "{}{}", ran.err, ran.out);
        }
    }
}

#[test]
fn hopping_on_the_spot_is_shake_of_half_its_height() {
    let hop = |time: f64| DVec3::Y * 0.09 * (1.0 - ((time / 0.2).fract() * 2.0 - 1.0).powi(2));
    let verdict = judged(&on_the_floor("[expect]\nstandard_limits = true"), hop);
    assert_near(verdict.metrics[Metric::ShakePeak].unwrap(), 0.045, 0.003, "shake_peak");
}

#[test]
fn a_prop_that_is_driven_into_a_wall_is_penetration() {
    let props = "[[prop]]\nshape = { kind = 'box', size = [1, 2, 1] }\nposition = [0, 1, -0.9]\nmass = 20\n\
[[prop]]\nshape = { kind = 'box', size = [8, 5, 2] }\nposition = [0, 2.5, -2.4]";
    let verdict = judged(&on_the_floor(props), |time| DVec3::NEG_Z * 0.5 * time.min(1.0));
    assert_near(verdict.metrics[Metric::Penetration].unwrap(), 0.5, 1e-3, "penetration");
}

#[test]
fn a_hill_is_not_a_jump() {
    let hill = "[[prop]]\nshape = { kind = 'ramp', angle = 30, height = 20, width = 6 }\nposition = [0, 0, -1]\n\
[[input]]\nwalk = [0, 1]\n[[input]]\nfrom = 1\njump = true";
    let (slope, round) = (30_f64.to_radians(), 0.4 / 30_f64.to_radians().cos() - 0.4);
    let climb = |time: f64| DVec3::new(0.0, ((5.0 * time - 1.0) * slope.tan() + round).max(0.0), -5.0 * time);
    assert_near(
        judged(&on_the_floor(hill), climb).metrics[Metric::JumpHeight].unwrap(),
        0.0,
        0.01,
        "jump_height",
    );
}

#[test]
fn heights_drift_and_twist_are_measured_against_what_it_stands_on() {
    let rocking = "animation.ease = 'smooth'\nanimation.keyframes = [{ at = 0.5 }, { at = 1.5, turn = [0, 0, 15] }, { at = 3, turn = [0, 0, -15] }]";
    for (motion, rest, metric, right) in [
        ("velocity = [0, 3, 0]", "[[input]]\nfrom = 0.5\njump = true", Metric::JumpHeight, 2.0),
        ("spin = [0, 45, 0]", "", Metric::HeadingDrift, 0.0),
        (rocking, "", Metric::IdleDrift, 0.0),
    ] {
        let deck = "[[prop]]\nshape = { kind = 'box', size = [6, 0.4, 6] }\nposition = [0, 2, 0]";
        let course =
            course(&format!("duration = 3\n{FLOOR}{deck}\n{motion}\n[start]\nfeet = [0, 2.2, 0]\n{rest}"));
        for engine in ENGINES {
            assert_near(measure(&contestant("gravity-field"), &course, engine, metric), right, 0.04, motion);
        }
    }
}

#[test]
fn a_recording_that_cannot_be_judged_is_refused_with_its_mend() {
    let (folder, course) = (tempfile::tempdir().unwrap(), built_in("flat-jump", &[]));
    let clean = contestant("gravity-field").record(&course, Engine::Rapier);
    let changed = |change: fn(&mut Row)| {
        let mut trace = clean.clone();
        trace.rows.iter_mut().for_each(change);
        trace.to_csv()
    };
    let line = |Row { time, place: Place { position: at, rotation: turn, .. }, .. }: &Row| {
        format!("{time:.2},{:.1},{:.1},{:.1},{},{},{},{}\n", at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w)
    };
    for (csv, cause, mend) in [
        (Spoiling::Rows(2).of(&clean).to_csv(), "too few rows", "after every tick"),
        (changed(|row| row.place.position.y += 0.08), "steady gap", "--ride-height 0.08"),
        (changed(|row| row.input = Input::default()), "the course asks for", "leave out its input columns"),
        (
            clean.rows.iter().map(line).fold("time,x,y,z,qx,qy,qz,qw\n".to_owned(), |all, line| all + &line),
            "rounded",
            "six decimals",
        ),
    ] {
        std::fs::write(folder.path().join("run.csv"), csv).unwrap();
        let ran = gravlab_in(folder.path(), "score flat-jump run.csv");
        assert!(
            ran.code == 2 && ran.err.contains(cause) && ran.err.contains(mend),
            "{cause}: {}{}",
            ran.err,
            ran.out
        );
    }
}
