//! Where each contestant breaks, as numbers.

use rayon::prelude::*;
use serde::Serialize;

use super::search::{Attempt, Finding, Span, Status};
use crate::comparison::Job;
use crate::output::{Sheet, Text, Tone, figure};
use crate::{Contestant, Course, Engine, Outcome, Result, Settings};

/// One setting to vary, and the courses that must all pass.
#[derive(Clone)]
pub(crate) struct Sweep {
    pub(crate) name: String,
    pub(crate) unit: &'static str,
    pub(crate) key: String,
    pub(crate) span: Span,
    pub(crate) courses: Vec<Course>,
}

/// The nine limits that `gravlab limits` looks for.
pub(crate) fn standard(settings: &Settings) -> Result<Vec<Sweep>> {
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
            let settings = Settings::new().set(&self.key, value)?;
            for course in &self.courses {
                let mut verdict = Job { contestant, course, engine }.verdict_with(&settings)?;
                match verdict.outcome {
                    Outcome::Pass => {}
                    Outcome::Fail => return Ok(Attempt::Fail(verdict.reasons.remove(0).text)),
                    Outcome::Unsupported => return Ok(Attempt::Unsupported(verdict.reasons.remove(0).text)),
                }
            }
            Ok(Attempt::Pass)
        })
    }
}

/// One contestant's limit on one engine.
#[derive(Serialize)]
pub(crate) struct Measured {
    controller: String,
    engine: Engine,
    limit: String,
    unit: &'static str,
    setting: String,
    searched: Span,
    #[serde(flatten)]
    finding: Finding,
}

/// Every sweep for every contestant and engine, in that order.
#[derive(Serialize)]
#[serde(transparent)]
pub(crate) struct Limits(Vec<Measured>);

impl Limits {
    pub(crate) fn search(
        sweeps: &[Sweep],
        contestants: &[Contestant],
        engines: &[Engine],
        done: &(dyn Fn() + Sync),
    ) -> Result<Self> {
        let pairs = |sweep| {
            contestants
                .iter()
                .flat_map(move |contestant| engines.iter().map(move |&engine| (sweep, contestant, engine)))
        };
        let jobs: Vec<(&Sweep, _, _)> = sweeps.iter().flat_map(pairs).collect();
        let measured = jobs.into_par_iter().with_max_len(1).map(|(sweep, contestant, engine)| {
            let finding = sweep.search(contestant, engine)?;
            done();
            let Sweep { name, unit, key, span, .. } = sweep.clone();
            Ok(Measured {
                controller: contestant.name().into(),
                engine,
                limit: name,
                unit,
                setting: key,
                searched: span,
                finding,
            })
        });
        measured.collect::<Result<_>>().map(Self)
    }

    /// For each limit and contestant, the engine on which it does worse.
    fn worst(&self) -> impl Iterator<Item = &Measured> {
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

    pub(crate) const LEGEND: &str = "The hardest value passed, on the worse engine. >= and <= mark a search that hit its bound; none, a \
        failure at the easiest value; ?, a result that is not monotonic: it passes again further on.";

    /// Limits against contestants.
    pub(crate) fn summary(&self) -> Sheet {
        let worst: Vec<_> = self.worst().collect();
        let rows: Vec<_> = worst.chunk_by(|a, b| a.limit == b.limit).collect();
        let names = rows.first().into_iter().copied().flatten().map(|each| each.controller.as_str());
        let mut sheet = Sheet::new(std::iter::once("limit").chain(names));
        for row in rows {
            let label = format!("{} {}", row[0].limit, row[0].unit.replace("degrees", "deg"));
            sheet.push(std::iter::once(label.trim_end().into()).chain(row.iter().map(|each| each.text())));
        }
        sheet
    }

    /// What goes wrong just beyond each limit.
    pub(crate) fn reasons(&self) -> Sheet {
        let mut sheet = Sheet::new(["limit", "controller", "beyond it"]);
        for Measured { limit, controller, unit, engine, finding, .. } in self.worst() {
            if let (Some(value), Some(reason)) = (finding.fails_at, &finding.reason) {
                let again: Vec<_> = finding.passes_again_at.iter().copied().map(figure).collect();
                let again = if again.is_empty() {
                    String::new()
                } else {
                    format!("; passes again at {}", again.join(", "))
                };
                sheet.push([
                    limit,
                    controller,
                    &format!(
                        "with {} on {engine}, {reason}{again}",
                        format!("{} {unit}", figure(value)).trim_end()
                    ),
                ]);
            }
        }
        sheet
    }

    /// One row for each search.
    pub(crate) fn to_sheet(&self) -> Sheet {
        Sheet::of_records(&self.0)
    }
}

impl Measured {
    fn text(&self) -> Text {
        let Finding { value, status, monotonic, .. } = self.finding;
        let value = value
            .map(|value| if value >= 1e4 { figure(value / 1000.0) + "k" } else { figure(value) })
            .unwrap_or_default();
        let (text, tone) = match status {
            Status::Found => (value, Tone::Plain),
            Status::HitBound => (
                format!("{}{value}", if self.searched.hardest > self.searched.easiest { ">=" } else { "<=" }),
                Tone::Good,
            ),
            Status::FailsAtEasiest => ("none".into(), Tone::Bad),
            Status::Unsupported => ("n/a".into(), Tone::Faint),
        };
        Text(if monotonic { text } else { text + "?" }, tone)
    }
}
