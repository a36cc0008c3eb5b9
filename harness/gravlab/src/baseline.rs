//! What has changed since some stored results.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::limits::TRACE_MEGABYTES;
use crate::output::{Sheet, Text, Tone, figure};
use crate::read::Source;
use crate::results::JSON_VERSION;
use crate::{Cell, Course, Error, Outcome, Result};

/// A metric has moved if it differs by this share, and by more than `NOISE` in its own unit.
const MOVED: f64 = 0.1;
const NOISE: f64 = 1e-3;

/// Results from an earlier run. Fields that this release does not know are passed over.
#[derive(Deserialize)]
pub(crate) struct Baseline {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    /// It passed, and no longer does.
    Regression,
    Fixed,
    /// Its outcome changed otherwise, or a metric that the course limits has moved.
    Changed,
    /// The baseline does not have it.
    New,
}

/// One difference from the baseline.
#[derive(Serialize)]
pub(crate) struct Difference {
    pub(crate) kind: Kind,
    controller: String,
    course: String,
    engine: &'static str,
    was: Option<Outcome>,
    now: Outcome,
    detail: String,
}

impl Baseline {
    pub(crate) fn load(path: &Path) -> Result<Self> {
        let source = Source::read(path, TRACE_MEGABYTES)?;
        let mend = "make one with `gravlab compare --format json`, or take results.json from `--out`";
        let baseline: Self = serde_json::from_str(source.text()).map_err(|cause| {
            Error::new(format!("these are not gravlab's results: {cause}")).help(mend).within(&source)
        })?;
        if baseline.version > JSON_VERSION {
            return Err(Error::new(format!(
                "these results are of version {}, and this gravlab reads up to {JSON_VERSION}",
                baseline.version
            ))
            .help("update gravlab")
            .within(&source));
        }
        Ok(baseline)
    }

    /// The differences, regressions first. What was not run this time is not one.
    pub(crate) fn differences(&self, cells: &[Cell], courses: &[Course]) -> Vec<Difference> {
        let stored: HashMap<_, _> = self
            .results
            .iter()
            .map(|each| ((&*each.controller, &*each.course, &*each.engine), each))
            .collect();
        let difference = |cell: &Cell| {
            let (before, now) =
                (stored.get(&(&*cell.controller, &*cell.course, cell.engine_name())), cell.verdict.outcome);
            let reason = || cell.reasons().first().copied().unwrap_or_default().to_owned();
            let (kind, detail) = match before {
                None => (Kind::New, reason()),
                Some(before) if before.outcome == now => (
                    Kind::Changed,
                    before.moves(cell, courses.iter().find(|course| course.name() == cell.course)?)?,
                ),
                Some(before) if before.outcome == Outcome::Pass => (Kind::Regression, reason()),
                Some(_) if now == Outcome::Pass => (Kind::Fixed, reason()),
                Some(_) => (Kind::Changed, reason()),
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
        let limited = cell
            .verdict
            .metrics
            .rounded()
            .filter(|(metric, _)| course.limits().iter().any(|limit| limit.metric == *metric));
        let moved = limited.filter_map(|(metric, now)| {
            let (before, now) = ((*self.metrics.get(metric.key())?)?, now?);
            ((now - before).abs() > NOISE.max(MOVED * before.abs()))
                .then(|| format!("{} {} to {}", metric.key(), figure(before), metric.with_unit(&figure(now))))
        });
        Some(moved.collect::<Vec<_>>().join(", ")).filter(|moves| !moves.is_empty())
    }
}

pub(crate) fn sheet(differences: &[Difference]) -> Sheet {
    let mut sheet = Sheet::new(["since the baseline", "controller", "course", "what"]);
    for Difference { kind, controller, course, engine, was, now, detail } in
        differences.iter().filter(|difference| difference.kind != Kind::New)
    {
        let kind = match kind {
            Kind::Regression => Text("REGRESSION".into(), Tone::Bad),
            Kind::Fixed => Text("fixed".into(), Tone::Good),
            Kind::Changed | Kind::New => "changed".into(),
        };
        let outcome =
            was.filter(|was| was != now).map_or(format!("still {now}"), |was| format!("{was} to {now}"));
        sheet.push([
            kind,
            controller.into(),
            course.into(),
            format!("on {engine}, {outcome}: {detail}").trim_end_matches([':', ' ']).into(),
        ]);
    }
    sheet
}
