//! What has changed since some stored results.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use gravlab_course::caps::TRACE_MEGABYTES;
use gravlab_course::{Course, Error, Result, Source, figure};
use gravlab_judge::Outcome;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::results::{Cell, JSON_VERSION};

/// A metric has moved if it differs by this share, and by more than `NOISE` in its own unit.
const MOVED: f64 = 0.1;
const NOISE: f64 = 1e-3;

/// Results from an earlier run. Fields that this release does not know are passed over.
#[derive(Deserialize)]
pub struct Baseline {
    version: u32,
    results: Vec<Stored>,
}

#[derive(Deserialize)]
struct Stored {
    controller: String,
    course: String,
    engine: String,
    outcome: Outcome,
    #[serde(default)]
    metrics: BTreeMap<String, Option<f64>>,
}

/// How a result differs from the baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum DifferenceKind {
    /// It passed, and no longer does.
    Regression,
    /// It did not pass, and now does.
    Fixed,
    /// Its outcome changed otherwise, or a metric that the course limits has moved.
    Changed,
    /// The baseline does not have it.
    New,
}

/// One difference from the baseline.
#[derive(Serialize)]
pub struct Difference {
    /// How it differs.
    pub kind: DifferenceKind,
    /// The contestant's name.
    pub controller: String,
    /// The course's name.
    pub course: String,
    /// The engine's name.
    pub engine: &'static str,
    /// The baseline's outcome.
    pub was: Option<Outcome>,
    /// This run's.
    pub now: Outcome,
    /// The reason, or the metrics that moved.
    pub detail: String,
}

impl Baseline {
    /// Reads a `results.json`.
    pub fn load(path: &Path) -> Result<Self> {
        let source = Source::read(path, TRACE_MEGABYTES)?;
        let mend = "make one with `gravlab compare --format json`, or take results.json from `--out`";
        let baseline: Self = serde_json::from_str(source.text()).map_err(|cause| {
            Error::new(format!("these are not gravlab's results: {cause}")).help(mend).within(&source)
        })?;
        if baseline.version > JSON_VERSION {
            let version = baseline.version;
            let cause = format!(
                "these results are of version {version}, and this gravlab reads up to {JSON_VERSION}"
            );
            return Err(Error::new(cause).help("update gravlab").within(&source));
        }
        Ok(baseline)
    }

    /// The differences, regressions first. What was not run this time is not one.
    pub fn differences(&self, cells: &[Cell], courses: &[Course]) -> Vec<Difference> {
        let stored =
            self.results.iter().map(|each| ((&*each.controller, &*each.course, &*each.engine), each));
        let stored: HashMap<_, _> = stored.collect();
        let difference = |cell: &Cell| {
            let (before, now) =
                (stored.get(&(&*cell.controller, &*cell.course, cell.engine_name())), cell.verdict.outcome);
            let reason = || cell.reasons().first().copied().unwrap_or_default().to_owned();
            let (kind, detail) = match before {
                None => (DifferenceKind::New, reason()),
                Some(before) if before.outcome == now => (
                    DifferenceKind::Changed,
                    before.moves(cell, courses.iter().find(|course| course.name() == cell.course)?)?,
                ),
                Some(before) if before.outcome == Outcome::Pass => (DifferenceKind::Regression, reason()),
                Some(_) if now == Outcome::Pass => (DifferenceKind::Fixed, reason()),
                Some(_) => (DifferenceKind::Changed, reason()),
            };
            Some(Difference {
                kind,
                controller: cell.controller.clone(),
                course: cell.course.clone(),
                engine: cell.engine_name(),
                was: before.map(|before| before.outcome),
                now,
                detail,
            })
        };
        let mut differences: Vec<_> = cells.iter().filter_map(difference).collect();
        differences.sort_by_key(|difference| difference.kind);
        differences
    }
}

impl Stored {
    fn moves(&self, cell: &Cell, course: &Course) -> Option<String> {
        let is_limited = |metric| course.limits().iter().any(|limit| limit.metric == metric);
        let limited = cell.verdict.metrics.rounded().filter(|&(metric, _)| is_limited(metric));
        let mut moved = limited.filter_map(|(metric, now)| {
            let (before, now) = ((*self.metrics.get(metric.key())?)?, now?);
            ((now - before).abs() > NOISE.max(MOVED * before.abs()))
                .then(|| format!("{} {} to {}", metric.key(), figure(before), metric.with_unit(&figure(now))))
        });
        Some(moved.join(", ")).filter(|moves| !moves.is_empty())
    }
}
