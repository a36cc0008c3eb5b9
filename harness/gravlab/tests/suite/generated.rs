//! Random worlds and inputs, in which `gravity-field` must never break, go through or get stuck.
//!
//! `GRAVLAB_RUNS=10000` runs more than the quick share. A run that fails is written out as a course.

use std::fmt::Write;
use std::path::Path;

use fastrand::Rng;
use gravlab::gravlab_core::glam::DVec3;
use gravlab::{Course, Fault, Metric, Moment, Settings, Trace, Verdict};
use rayon::prelude::*;

use crate::fixture::{ENGINES, contestant};

const QUICK_SHARE: u64 = 300;
/// Random input lasts this long, and then it must get away, s.
const ROAMING: f64 = 6.0;
const ESCAPE: f64 = 3.2;

struct Dice(Rng);

impl Dice {
    fn within(&mut self, least: f64, most: f64) -> f64 {
        ((least + (most - least) * self.0.f64()) * 1000.0).round() / 1000.0
    }

    fn triple(&mut self, least: f64, most: f64) -> [f64; 3] {
        [(); 3].map(|()| self.within(least, most))
    }

    fn direction(&mut self) -> DVec3 {
        DVec3::from(self.triple(-1.0, 1.0)).normalize_or(DVec3::Y)
    }

    fn one_in(&mut self, times: u32) -> bool {
        self.0.u32(..times) == 0
    }

    /// A shape that reaches no farther than `size` from its origin.
    fn planet(&mut self, size: f64) -> String {
        let half = size / 2.0;
        match self.0.u32(..8) {
            0 | 1 => format!("kind = 'sphere', radius = {size}"),
            2 => format!("kind = 'box', size = {:?}", self.triple(0.3, size)),
            3 => format!("kind = 'torus', radius = {}, tube = {}", 0.7 * size, self.within(0.1, 0.3) * size),
            4 => format!("kind = 'cylinder', radius = {half}, height = {}", self.within(0.3, size)),
            5 => format!("kind = 'capsule', radius = {half}, height = {}", 2.0 * size),
            6 => format!("kind = 'box', size = {:?}, tile = 1.5", self.triple(half, size)),
            _ => format!(
                "kind = 'faceted', radius = {}, subdivisions = {}, bumps = {}, seed = {}",
                0.8 * size,
                self.0.u32(..4),
                self.within(0.0, 0.2) * size,
                self.0.u32(..100)
            ),
        }
    }

    fn prop(&mut self) -> String {
        let (a, b, c) = (self.within(0.05, 0.6), self.within(0.5, 2.5), self.within(0.5, 3.0));
        match self.0.u32(..7) {
            0 | 1 => format!("kind = 'box', size = {:?}", self.triple(0.02, 4.0)),
            2 => format!("kind = 'sphere', radius = {b}"),
            3 => format!("kind = 'ramp', angle = {}, height = {b}, width = {c}", self.within(35.0, 85.0)),
            4 => format!(
                "kind = 'stairs', steps = 5, rise = {a}, tread = {}, width = {c}",
                self.within(0.05, 0.6)
            ),
            5 => format!("kind = 'cylinder', radius = {a}, height = {c}"),
            _ => format!("kind = 'sheet', size = [{b}, {c}]"),
        }
    }
}

/// A course whose bodies never run into each other, so that nothing can be crushed.
fn generate(seed: u64) -> String {
    let mut dice = Dice(Rng::with_seed(seed));
    let (radius, size) = (dice.within(0.2, 0.6), dice.within(4.0, 12.0));
    let mut text = format!(
        "name = 'generated-{seed}'\nduration = {}\ntick_rate = {}\n\n[character]\nradius = {radius}\nheight = {}\nspeed = {}\n\
         jump_height = {}\ngravity = {}\nair_jumps = {}\nwall_jumps = true\n\n[world]\nrotation = {:?}\nposition = {:?}\nvelocity = {:?}\n",
        ROAMING + ESCAPE,
        [30, 60, 60, 144][dice.0.usize(..4)],
        2.0 * radius + dice.within(0.0, 1.4),
        dice.within(2.0, 14.0),
        dice.within(0.5, 4.0),
        dice.within(10.0, 50.0),
        dice.0.u32(..3),
        dice.triple(-180.0, 180.0),
        dice.triple(-300.0, 300.0),
        if dice.one_in(4) { dice.triple(-8.0, 8.0) } else { [0.0; 3] },
    );

    let (hollow, spins) = (dice.one_in(6), dice.one_in(4));
    let shape = match (hollow, dice.0.bool()) {
        (false, _) => dice.planet(size),
        (true, true) => format!("kind = 'sphere', radius = {}", size + 3.0),
        (true, false) => format!("kind = 'box', size = {:?}", dice.triple(size + 6.0, 2.0 * size + 6.0)),
    };
    let down = if dice.one_in(3) && !shape.contains("torus") { "centre" } else { "surface" };
    let spin = if spins { dice.triple(-30.0, 30.0) } else { [0.0; 3] };
    _ = writeln!(
        text,
        "\n[[planet]]\nname = 'home'\nshape = {{ {shape} }}\nhollow = {hollow}\ndown = '{down}'\nspin = {spin:?}"
    );
    if !hollow && dice.0.bool() {
        let other = dice.within(2.0, 8.0);
        let gap = dice.within(0.5, 5.0) + if spins { 10.0 } else { 0.0 };
        let position = (DVec3::Y + dice.direction()).normalize_or(DVec3::X) * (size + other + gap);
        _ = writeln!(
            text,
            "\n[[planet]]\nshape = {{ {} }}\nposition = {:?}",
            dice.planet(other),
            position.to_array()
        );
    }

    // Props crowd round the place where it will land, and it starts in the clear above them.
    let bare = Course::from_text(
        "bare",
        &format!(
            "{text}[start]\nfeet = [0, {}, 0]\nup = [0, 1, 0]",
            if hollow { 0.0 } else { -3.0 * size - 40.0 }
        ),
        &Settings::new(),
    )
    .unwrap();
    let vertices = &bare.bodies()[0].mesh().vertices;
    let landing = vertices[dice.0.usize(..vertices.len())].as_dvec3();
    for _ in 0..dice.0.u32(..14) {
        let position = landing + dice.direction() * dice.within(0.5, 4.5);
        _ = writeln!(
            text,
            "\n[[prop]]\non = 'home'\nshape = {{ {} }}\nposition = {:?}\nrotation = {:?}\nwall_jump = true",
            dice.prop(),
            position.to_array(),
            dice.triple(-180.0, 180.0)
        );
    }
    let text = (1..).find_map(|tries| {
        let feet = landing + dice.direction() * (1.0 + 0.2 * f64::from(tries));
        let text = format!("{text}\n[start]\nfeet = {:?}\n", feet.to_array());
        let course = Course::from_text("trial", &text, &Settings::new()).ok()?;
        let start = Trace::new(vec![gravlab::Row::new(0.0, course.start(), Default::default())]);
        let clear = Verdict::of(&course, &start).metrics[Metric::Penetration] == Some(0.0);
        clear.then_some(text)
    });
    text.unwrap() + &inputs(&mut dice)
}

fn inputs(dice: &mut Dice) -> String {
    let mut text = String::new();
    let mut input = |from: f64, to: f64, what: String| {
        _ = writeln!(text, "\n[[input]]\nfrom = {from}\nto = {to}\n{what}")
    };
    let mut time = 0.0;
    while time < ROAMING {
        let until = (time + dice.within(0.05, 1.2)).min(ROAMING);
        let [right, forward, turn] = dice.triple(-1.5, 1.5);
        if !dice.one_in(6) {
            input(
                time,
                until,
                format!(
                    "walk = [{right}, {forward}]\nturn = {}",
                    if dice.one_in(3) { turn * 200.0 } else { 0.0 }
                ),
            );
        }
        if dice.one_in(3) {
            input(time, until, format!("jump = true\nevery = {}", dice.within(0.1, 1.0)));
        }
        time = until;
    }
    // Every way in turn, with a jump for each.
    for way in 0..8 {
        let (sin, cos) = (f64::from(way * 3) * std::f64::consts::FRAC_PI_4).sin_cos();
        let from = ROAMING + f64::from(way) * ESCAPE / 8.0;
        input(from, from + ESCAPE / 8.0, format!("walk = [{sin}, {cos}]"));
        input(from + 0.1, from + 0.3, "jump = true".into());
    }
    if dice.one_in(5) {
        _ = writeln!(
            text,
            "\n[[event]]\nat = {}\nlaunch = {:?}",
            dice.within(0.0, 3.0),
            (dice.direction().with_y(-1.0) * dice.within(5.0, 60.0)).to_array()
        );
    }
    text
}

/// What went wrong in a run, if anything did.
fn violation(course: &Course, trace: &Trace) -> Option<String> {
    let verdict = Verdict::of(course, trace);
    if let Some(reason) = verdict
        .reasons
        .iter()
        .find(|reason| matches!(reason.fault, Fault::Breakdown | Fault::ThroughTheGround))
    {
        return Some(reason.text.clone());
    }
    let escape = &trace.rows[trace.rows.partition_point(|row| row.time < ROAMING)..];
    let planet = &course.bodies()[Moment::of(course, escape[0], 0.0).planet];
    let local = |row: &gravlab::Row| planet.place_at(row.time).to_local(row.place.position);
    let farthest = escape.iter().map(|row| local(row).distance(local(&escape[0]))).fold(0.0, f64::max);
    if farthest < f64::from(course.character().capsule.radius) / 2.0 {
        return Some(format!("stuck: it could move only {farthest:.3} m"));
    }
    let depth = verdict.metrics[Metric::Penetration]?;
    (depth > f64::from(course.character().capsule.radius) / 4.0).then(|| format!("sank in by {depth:.3} m"))
}

#[test]
fn gravity_field_never_breaks_goes_through_or_sticks() {
    let runs = std::env::var("GRAVLAB_RUNS")
        .map_or(QUICK_SHARE, |runs| runs.parse().expect("GRAVLAB_RUNS is a count"));
    let walker = contestant("gravity-field");
    let failures: Vec<_> = (0..runs)
        .into_par_iter()
        .filter_map(|seed| {
            let (text, engine) = (generate(seed), ENGINES[seed as usize % ENGINES.len()]);
            let course = Course::from_text("generated.toml", &text, &Settings::new()).unwrap();
            let violation = violation(&course, &Trace::record(&walker, &course, engine))?;
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("generated-{seed}.toml"));
            std::fs::write(&path, text).unwrap();
            Some(format!("{violation}: gravlab run gravity-field {} --engine {engine}", path.display()))
        })
        .collect();
    assert!(failures.is_empty(), "{} of {runs} runs failed:\n{}", failures.len(), failures.join("\n"));
}
