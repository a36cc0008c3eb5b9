//! Verdicts with their labels: what `compare`, `run` and `score` print.

use gravlab_core::Needs;
use gravlab_course::{Course, Given};
use gravlab_judge::{Grade, Metrics, Outcome, Verdict};
use gravlab_sim::{Contestant, Engine};
use serde::Serialize;

/// The version of every JSON document that gravlab prints.
pub const JSON_VERSION: u32 = 1;

/// The verdict on one contestant, course and engine.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cell {
    /// The contestant's name.
    pub controller: String,
    /// The course's name.
    pub course: String,
    /// `None` for a trace that was recorded elsewhere.
    pub engine: Option<Engine>,
    /// What the contestant needs authored, if that is known.
    pub needs: Option<Needs>,
    /// What the level provided.
    pub given: Given,
    /// What the judge made of it.
    pub verdict: Verdict,
    /// Whether a small change of the start flips the outcome, if that was tried.
    pub marginal: Option<bool>,
    /// Whose its failure is, if that was worked out.
    pub blame: Option<Blame>,
}

/// Whose a failure is, and the runs that show it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blame {
    /// The part at fault.
    pub culprit: Culprit,
    /// How its rule for down does there on the shared mover.
    pub paired: Grade,
    /// How the level's intended down does on that mover.
    pub reference: Grade,
}

/// A part of a walker that is at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Culprit {
    /// Its rule for down.
    Down,
    /// Its way of moving.
    Moving,
    /// Each of them.
    Both,
}

impl Culprit {
    /// What results call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Down => "down",
            Self::Moving => "moving",
            Self::Both => "both",
        }
    }
}

/// What results call a contestant and an engine that gravlab did not run.
const EXTERNAL: &str = "external";

impl Cell {
    /// The verdict on a run.
    pub fn new(contestant: &Contestant, course: &Course, engine: Engine, verdict: Verdict) -> Self {
        let ran_here = contestant.recordings().is_none();
        Self {
            controller: contestant.name().into(),
            engine: ran_here.then_some(engine),
            needs: ran_here.then(|| contestant.needs()),
            ..Self::external(course, verdict)
        }
    }

    /// The verdict on a trace that was recorded elsewhere.
    pub fn external(course: &Course, verdict: Verdict) -> Self {
        Self {
            controller: EXTERNAL.into(),
            course: course.name().into(),
            engine: None,
            needs: None,
            given: course.given(),
            verdict,
            marginal: None,
            blame: None,
        }
    }

    /// What results call its engine.
    pub fn engine_name(&self) -> &'static str {
        self.engine.map_or(EXTERNAL, Engine::name)
    }

    /// Its grade, where a course that it could not attempt counts as broken.
    pub fn grade(&self) -> Grade {
        self.verdict.grade.unwrap_or(Grade::Broken)
    }

    /// Its severity as results print it: rounded up, so that a rough one stays above 1.
    pub fn severity(&self) -> Option<f64> {
        self.verdict.severity.map(|severity| (severity * 1e6).ceil() / 1e6)
    }

    /// The worst of some cells that were attempted: the first that is broken, or else the most severe.
    pub fn worst(cells: &[Self]) -> Option<&Self> {
        let weight = |cell: &Self| cell.verdict.severity.unwrap_or(f64::INFINITY);
        let attempted = cells.iter().filter(|cell| cell.verdict.grade.is_some());
        attempted.min_by(|a, b| weight(b).total_cmp(&weight(a)))
    }

    /// The [`worst`](Self::worst), or the first if none was attempted.
    pub fn worst_or_first(cells: &[Self]) -> &Self {
        Self::worst(cells).unwrap_or(&cells[0])
    }

    /// In words, the earliest first.
    pub fn reasons(&self) -> Vec<&str> {
        self.verdict.reasons.iter().map(|reason| reason.text.as_str()).collect()
    }
}

/// What output calls a need.
pub fn needs_name(needs: Needs) -> &'static str {
    match needs {
        Needs::Colliders => "colliders",
        Needs::Centre => "centre",
        _ => "fields",
    }
}

/// Some [`Cell`]s. It serialises to gravlab's results format, which has no timings in it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Results {
    /// By course, then contestant, then engine.
    pub cells: Vec<Cell>,
}

impl Results {
    /// From cells that are in order.
    pub fn new(cells: Vec<Cell>) -> Self {
        Self { cells }
    }

    /// Its cells, with a recording's only once and not for each engine.
    pub fn distinct(&self) -> impl Iterator<Item = &Cell> {
        let repeats = |a: &Cell, b: &Cell| a.engine.is_none() && a == b;
        self.cells.chunk_by(repeats).map(|same| &same[0])
    }

    /// Whether any verdict is a failure.
    pub fn any_failed(&self) -> bool {
        self.cells.iter().any(|cell| cell.verdict.outcome == Outcome::Fail)
    }
}

impl Serialize for Results {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Document<'a> {
            version: u32,
            results: Vec<Entry<'a>>,
        }
        #[derive(Serialize)]
        struct Entry<'a> {
            controller: &'a str,
            course: &'a str,
            engine: &'a str,
            outcome: Outcome,
            grade: Option<Grade>,
            severity: Option<f64>,
            reasons: Vec<&'a str>,
            failed_at: Option<f64>,
            blame: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            marginal: Option<bool>,
            needs: Option<&'a str>,
            given: Given,
            metrics: &'a Metrics,
        }
        let results = self.distinct().map(|cell| Entry {
            controller: &cell.controller,
            course: &cell.course,
            engine: cell.engine_name(),
            outcome: cell.verdict.outcome,
            grade: cell.verdict.grade,
            severity: cell.severity(),
            reasons: cell.reasons(),
            failed_at: cell.verdict.failed_at(),
            blame: cell.blame.map(|blame| blame.culprit.name()),
            marginal: cell.marginal,
            needs: cell.needs.map(needs_name),
            given: cell.given,
            metrics: &cell.verdict.metrics,
        });
        Document { version: JSON_VERSION, results: results.collect() }.serialize(serializer)
    }
}
