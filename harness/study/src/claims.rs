//! What the articles say about their techniques, each put to an experiment.

use gravlab_contestants::Registry;
use gravlab_course::{Course, Metric, Result, Settings, figure};
use gravlab_judge::{Fault, Outcome, Verdict};
use gravlab_sim::{Contestant, Engine};
use serde::Serialize;

use crate::progress::{Meter, sweep};

/// Jerks in the body's up above this are seen, degrees. The courses use the same limit.
const SEEN_JERK: f64 = 0.1;
/// An orbit that is true to this is perfect, m.
const PERFECT: f64 = 0.001;
/// A gap that a jump closes, so that the head touches the next planet.
const WITHIN_REACH: &str = "params.gap=character.height + 0.7 * character.jump_height";

/// A measurement, and whether it bears a claim out. `None` is only for context.
#[derive(Serialize)]
pub struct Evidence {
    /// What it was measured on.
    pub engine: Engine,
    /// What was measured, in words.
    pub measured: String,
    /// Whether that bears the claim out.
    pub supports: Option<bool>,
}

/// A claim, tested.
#[derive(Serialize)]
pub struct TestedClaim {
    /// Its place in the list, from 1.
    pub number: usize,
    /// What the article says.
    pub claim: &'static str,
    /// Whether all the evidence supports it.
    holds: bool,
    /// "holds", "holds in part" or "does not hold".
    pub verdict: &'static str,
    /// By engine.
    pub evidence: Vec<Evidence>,
}

type Experiment = fn(&mut Lab) -> Result<()>;

const CLAIMS: [(&str, Experiment); 9] = [
    (
        "raycast-normal goes from floor to wall and from world to world, but not smoothly over steep edges",
        any_surface,
    ),
    ("centre-attractor changes world by touching the next one", changes_by_touch),
    ("Aligning to the last surface changes planet only feet first; nearest-planet makes it easy", feet_first),
    ("down-ray is too jittery", jittery),
    ("summed-gravity is chaotic, and shoots off the surface", chaotic),
    ("pivot follows the terrain's height well", follows_terrain),
    ("hybrid gives a perfect orbit on the ground", perfect_orbit),
    ("The hit normal is enough for a wall jump", hit_normal),
    ("There is no universal solution", no_universal_solution),
];

/// Puts every claim to the test on each engine.
pub fn test_claims(
    registry: &Registry,
    settings: &Settings,
    engines: &[Engine],
    meter: &dyn Meter,
) -> Result<Vec<TestedClaim>> {
    sweep(meter, CLAIMS.into_iter().enumerate(), |(index, (claim, experiment))| {
        let each: Result<Vec<_>> = sweep(&(), engines, |&engine| {
            let mut lab = Lab { registry, settings, engine, evidence: Vec::new() };
            experiment(&mut lab).map(|()| lab.evidence)
        });
        let evidence: Vec<_> = each?.into_iter().flatten().collect();
        let any = |supports| evidence.iter().any(|each| each.supports == Some(supports));
        let verdict = match (any(true), any(false)) {
            (true, false) => "holds",
            (true, true) => "holds in part",
            (false, _) => "does not hold",
        };
        Ok(TestedClaim { number: index + 1, claim, holds: any(true) && !any(false), verdict, evidence })
    })
}

/// Runs experiments on one engine, and gathers what they show.
struct Lab<'a> {
    registry: &'a Registry,
    settings: &'a Settings,
    engine: Engine,
    evidence: Vec<Evidence>,
}

impl Lab<'_> {
    fn course(&self, name: &str, changes: &[&str]) -> Result<Course> {
        Course::load(name, &self.settings.clone().and(&Settings::parse(changes)?))
    }

    fn run(&self, contestant: &str, course: &str, changes: &[&str]) -> Result<Verdict> {
        Ok(Verdict::run(self.registry.get(contestant)?, &self.course(course, changes)?, self.engine))
    }

    /// Notes a metric of one run, and whether it is as the claim expects.
    fn measure(
        &mut self,
        what: &str,
        verdict: &Verdict,
        metric: Metric,
        expected: impl Fn(f64) -> Option<bool>,
    ) {
        let value = verdict.metrics[metric];
        let shown = value.map_or("none".into(), |value| metric.with_unit(&figure(value)));
        self.note(format!("{what}: {} {shown}", metric.key()), value.map_or(Some(false), expected));
    }

    /// Notes whether a run got where its course leads, and whether the claim expects it to.
    fn arrives(&mut self, what: &str, verdict: &Verdict, expected: bool) {
        let astray =
            [Fault::Checkpoint, Fault::WrongEnd, Fault::OffIntoSpace, Fault::Breakdown, Fault::Unsupported];
        let miss = verdict.reasons.iter().find(|reason| astray.contains(&reason.fault));
        let result = miss.map_or("got there", |reason| &reason.text);
        self.note(format!("{what}: {result}"), Some(miss.is_none() == expected));
    }

    fn note(&mut self, measured: String, supports: Option<bool>) {
        self.evidence.push(Evidence { engine: self.engine, measured, supports });
    }
}

fn any_surface(lab: &mut Lab) -> Result<()> {
    lab.arrives("from floor to wall to ceiling", &lab.run("raycast-normal", "inside-corner", &[])?, true);
    lab.arrives("jumping to another planet", &lab.run("raycast-normal", "planet-hop", &[])?, true);
    let edges = lab.run("raycast-normal", "cube-edges", &[])?;
    lab.measure("over a cube's edges", &edges, Metric::RawTiltShake, |jerk| Some(jerk > SEEN_JERK));
    lab.measure("over a cube's edges", &edges, Metric::GroundShare, |share| Some(share < 0.95));
    Ok(())
}

fn changes_by_touch(lab: &mut Lab) -> Result<()> {
    let touching = lab.run("centre-attractor", "gap", &[WITHIN_REACH])?;
    lab.arrives("a jump that touches the next planet", &touching, true);
    lab.arrives("a jump that only comes near it", &lab.run("centre-attractor", "gap", &[])?, false);
    Ok(())
}

fn feet_first(lab: &mut Lab) -> Result<()> {
    lab.arrives("down-ray, dropping feet first", &lab.run("down-ray", "feet-first", &[])?, true);
    lab.arrives("down-ray, touching head first", &lab.run("down-ray", "gap", &[WITHIN_REACH])?, false);
    lab.arrives("nearest-planet, only jumping toward it", &lab.run("nearest-planet", "gap", &[])?, true);
    Ok(())
}

fn jittery(lab: &mut Lab) -> Result<()> {
    for (what, course) in [("on 320 faces", "facets-320"), ("on 5,120 faces", "facets-5120")] {
        let lap = lab.run("down-ray", course, &[])?;
        lab.measure(what, &lap, Metric::RawTiltShake, |jerk| Some(jerk > SEEN_JERK));
    }
    let exact = lab.run("down-ray", "equator-lap", &[])?;
    lab.measure("on an exact sphere", &exact, Metric::RawTiltShake, |_| None);
    Ok(())
}

fn chaotic(lab: &mut Lab) -> Result<()> {
    /// Starts 1 mm apart that end this far apart have been magnified a thousandfold, m.
    const DIVERGED: f64 = 1.0;
    const THROWS: u32 = 12;
    for (contestant, is_accused) in [("summed-gravity", true), ("nearest-planet", false)] {
        let mut farthest = 0_f64;
        for throw in 0..THROWS {
            let bearing = format!("params.bearing={}", throw * 360 / THROWS);
            let path = |nudge| -> Result<_> {
                let contestant = lab.registry.get(contestant)?;
                Ok(contestant.record(&lab.course("three-planets", &[&bearing, nudge])?, lab.engine).rows)
            };
            let (a, b) = (path("start.nudge=0,0,0")?, path("start.nudge=0.001,0,0")?);
            let gaps = a.iter().zip(&b).map(|(a, b)| a.place.position.distance(b.place.position));
            farthest = gaps.fold(farthest, f64::max);
        }
        let measured = format!(
            "{contestant}, thrown {THROWS} ways among three planets from starts 1 mm apart: paths up to {} m apart",
            figure(farthest)
        );
        lab.note(measured, is_accused.then_some(farthest > DIVERGED));
    }
    let speed = "character.speed=1.2 * sqrt(character.gravity * (params.radius + character.height / 2))";
    let running = lab.run("summed-gravity", "top-speed", &[speed])?;
    lab.measure("running a fifth faster than sqrt(g r)", &running, Metric::GroundShare, |share| {
        Some(share < 0.5)
    });
    Ok(())
}

fn follows_terrain(lab: &mut Lab) -> Result<()> {
    let hills = lab.run("pivot", "bumpy-planet", &[])?;
    lab.measure("over faceted hills", &hills, Metric::GroundShare, |share| Some(share >= 0.95));
    lab.measure("over faceted hills", &hills, Metric::Penetration, |depth| Some(depth <= 0.1));
    Ok(())
}

fn perfect_orbit(lab: &mut Lab) -> Result<()> {
    for (what, course) in [("on a still sphere", "equator-lap"), ("on a spinning one", "spinning-planet")] {
        let lap = lab.run("hybrid", course, &[])?;
        for metric in [Metric::SidewaysDrift, Metric::Bump] {
            lab.measure(what, &lap, metric, |error| Some(error <= PERFECT));
        }
    }
    let hills = lab.run("hybrid", "bumpy-planet", &[])?;
    lab.measure("over hills, the same orbit", &hills, Metric::Penetration, |_| None);
    Ok(())
}

fn hit_normal(lab: &mut Lab) -> Result<()> {
    lab.arrives("wall-jump, up a shaft", &lab.run("wall-jump", "shaft-flat", &[])?, true);
    for (contestant, votes) in [("wall-jump", true), ("wall-jump:published", false)] {
        let what = format!("{contestant}, pressing again after leaving the wall");
        lab.measure(&what, &lab.run(contestant, "wall-left", &[])?, Metric::Jumps, |jumps| {
            votes.then_some(jumps == 1.0)
        });
    }
    Ok(())
}

fn no_universal_solution(lab: &mut Lab) -> Result<()> {
    let courses = Course::built_in(lab.settings)?;
    let (registry, engine) = (lab.registry, lab.engine);
    let from_an_article = |name: &str| registry.get(&format!("{name}:published")).is_ok();
    let passes_all = |contestant: &&Contestant| {
        courses.iter().all(|course| Verdict::run(*contestant, course, engine).outcome == Outcome::Pass)
    };
    let universal: Vec<_> =
        registry.iter().filter(|each| !each.is_preset()).filter(passes_all).map(|each| each.name()).collect();
    for (group, is_articles) in [("the articles' techniques", true), ("the other contestants", false)] {
        let names: Vec<_> =
            universal.iter().copied().filter(|name| from_an_article(name) == is_articles).collect();
        let who = if names.is_empty() { "none".into() } else { names.join(", ") };
        lab.note(format!("of {group}, passing all {} courses: {who}", courses.len()), Some(names.is_empty()));
    }
    Ok(())
}
