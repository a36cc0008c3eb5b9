//! Where each contestant breaks, as numbers.

use gravlab_course::{Course, Result, Settings};
use gravlab_judge::Outcome;
use gravlab_sim::{Contestant, Engine};
use itertools::iproduct;
use serde::Serialize;

use super::search::{Finding, Span, Status, Trial};
use crate::comparison::Job;
use crate::progress::{Meter, sweep};

/// One setting to vary, and the courses that must all pass.
#[derive(Clone)]
pub struct Sweep {
    /// What tables call it.
    pub name: String,
    /// Of the values.
    pub unit: &'static str,
    /// The setting to vary.
    pub key: String,
    /// The values to vary it over.
    pub span: Span,
    /// The courses that must all pass.
    pub courses: Vec<Course>,
}

/// The nine limits that `gravlab limits` looks for.
pub fn standard_sweeps(settings: &Settings) -> Result<Vec<Sweep>> {
    let character = Course::load("gap", settings)?.character();
    let (height, jump) = (f64::from(character.capsule.height), f64::from(character.jump_height));
    let sweeps: [(_, _, _, _, &[&str]); 9] = [
        ("top_speed", "m/s", "character.speed", Span::new(1.0, 200.0), &["top-speed"]),
        ("smallest_planet", "m", "params.size", Span::new(20.0, 0.25), &["tiny-planet"]),
        ("sharpest_edge", "degrees", "params.angle", Span::new(16.0, 160.0), &["edge"]),
        ("steepest_slope", "degrees", "params.angle", Span::new(8.0, 80.0), &["ramp-30"]),
        ("highest_step", "m", "params.rise", Span::new(0.02, 2.0), &["step"]),
        ("fastest_spin", "degrees/s", "params.spin", Span::new(0.01, 720.0), &["spinning-planet"]),
        ("widest_gap", "m", "params.gap", Span::new(height + 0.25 * jump, height + 4.0 * jump), &["gap"]),
        ("lowest_tick_rate", "Hz", "tick_rate", Span::new(60.0, 4.0), &["standing-jump", "equator-lap"]),
        ("farthest_from_origin", "m", "params.far", Span::new(100.0, 1e6), &["far-from-origin"]),
    ];
    let sweep = |(name, unit, key, span, courses): (&str, _, &str, _, &[&str])| {
        let courses = courses.iter().map(|name| Course::load(name, settings)).collect::<Result<_>>()?;
        Ok(Sweep { name: name.into(), unit, key: key.into(), span, courses })
    };
    sweeps.into_iter().map(sweep).collect()
}

impl Sweep {
    fn search(&self, contestant: &Contestant, engine: Engine) -> Result<Finding> {
        self.span.search(|value| {
            let settings = Settings::new().set_from(&self.key, value, "the sweep")?;
            for course in &self.courses {
                let mut verdict = Job { contestant, course, engine }.verdict_with(&settings)?;
                match verdict.outcome {
                    Outcome::Pass => {}
                    Outcome::Fail => return Ok(Trial::Fail(verdict.reasons.remove(0).text)),
                    _ => return Ok(Trial::Unsupported(verdict.reasons.remove(0).text)),
                }
            }
            Ok(Trial::Pass)
        })
    }
}

/// One contestant's limit on one engine.
#[derive(Serialize)]
pub struct MeasuredLimit {
    /// The contestant's name.
    pub controller: String,
    /// What it ran on.
    pub engine: Engine,
    /// The sweep's name.
    pub limit: String,
    /// Of the values.
    pub unit: &'static str,
    /// The key that was varied.
    pub setting: String,
    /// The values that it was varied over.
    pub searched: Span,
    /// Where it breaks.
    #[serde(flatten)]
    pub finding: Finding,
}

/// Every sweep for every contestant and engine, in that order.
pub struct Limits(pub Vec<MeasuredLimit>);

impl Limits {
    /// Searches each sweep for each contestant and engine.
    pub fn search(
        sweeps: &[Sweep],
        contestants: &[Contestant],
        engines: &[Engine],
        meter: &dyn Meter,
    ) -> Result<Self> {
        let measure = |(each, contestant, &engine): (&Sweep, &Contestant, &Engine)| {
            let Sweep { name: limit, unit, key: setting, span: searched, .. } = each.clone();
            let (controller, finding) = (contestant.name().into(), each.search(contestant, engine)?);
            Ok(MeasuredLimit { controller, engine, limit, unit, setting, searched, finding })
        };
        sweep::<_, _, Result<_>>(meter, iproduct!(sweeps, contestants, engines), measure).map(Self)
    }

    /// For each limit and contestant, the engine on which it does worse.
    pub fn worst(&self) -> impl Iterator<Item = &MeasuredLimit> {
        self.0.chunk_by(|a, b| (&a.limit, &a.controller) == (&b.limit, &b.controller)).filter_map(|engines| {
            engines.iter().reduce(|worst, other| match (worst.finding.value, other.finding.value) {
                _ if other.finding.status == Status::Unsupported => worst,
                _ if worst.finding.status == Status::Unsupported => other,
                (Some(kept), Some(value)) if other.searched.is_easier(value, kept) => other,
                (Some(_), None) => other,
                _ => worst,
            })
        })
    }
}
