//! `gravlab run`.

use std::path::PathBuf;

use clap::Args;

use super::Finish;
use super::options::{Session, warn};
use crate::output::{Page, Sheet, Text, Tone, figure, write_files};
use crate::{Cell, Course, Error, Fault, Metric, Outcome, Result, Results, Trace, Verdict};

#[derive(Args)]
pub(super) struct Options {
    /// A contestant, such as pivot or hybrid:published
    controller: String,
    /// A built-in course or a course file
    course: String,
    /// rapier or avian [default: rapier, or a rival's own]
    #[arg(long)]
    engine: Option<String>,
    /// Write the pose after every tick to this CSV file
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Exit with 1 if the verdict is a failure
    #[arg(long)]
    check: bool,
}

pub(super) fn run(session: &Session, options: Options) -> Result<Finish> {
    let contestant = session.registry.get(&options.controller)?;
    let engine = options.engine.as_deref().map_or(Ok(contestant.home_engine()), str::parse)?;
    let course = session.course(&options.course)?;
    if let Some(path) = &options.trace
        && let (Ok(trace), Ok(course)) = (path.canonicalize(), std::fs::canonicalize(&options.course))
        && trace == course
    {
        return Err(Error::file("write", path, "it is the course").help("give --trace another name"));
    }

    let verdict = match (Verdict::unsupported(contestant, &course, engine), &options.trace) {
        (Some(verdict), path) => {
            path.iter().for_each(|_| warn("nothing was run, so no trace is written"));
            verdict
        }
        (None, path) => {
            let trace = Trace::record(contestant, &course, engine);
            path.iter().try_for_each(|path| write_files(&[(path, trace.to_csv().as_bytes())]))?;
            Verdict::of(&course, &trace)
        }
    };
    print_one(session, &course, Cell::new(contestant, &course, engine, verdict), options.check)
}

/// Prints a single verdict, with every metric.
pub(super) fn print_one(session: &Session, course: &Course, cell: Cell, check: bool) -> Result<Finish> {
    let results = Results { cells: vec![cell] };
    session.print(&results, || results.to_sheet(), || page(course, &results.cells[0]))?;
    Ok(Finish::checking(check, results.any_failed()))
}

fn page(course: &Course, cell: &Cell) -> Page {
    let (mut page, verdict) = (Page::default(), &cell.verdict);
    let tone = if verdict.outcome == Outcome::Pass { Tone::Good } else { Tone::Bad };
    page.paragraph(
        format!("{} on {} ({}): {}", cell.controller, cell.course, cell.engine_name(), verdict.outcome),
        tone,
    );
    let mut reasons = Sheet::new(["", ""]);
    cell.reasons().into_iter().for_each(|reason| reasons.push(["-", reason]));
    page.list(reasons);

    let mut metrics = Sheet::new(["metric", "value", "allowed"]);
    for &metric in Metric::ALL {
        let limits = course.limits().iter().filter(|limit| limit.metric == metric);
        let allowed: Vec<_> =
            limits.map(|limit| format!("{} {}", limit.bound.words(), figure(limit.value))).collect();
        if verdict.outcome != Outcome::Unsupported
            && (verdict.metrics[metric].is_some() || !allowed.is_empty())
        {
            let broken = verdict.reasons.iter().any(|reason| reason.fault == Fault::Limit(metric));
            let value =
                verdict.metrics[metric].map_or("none".into(), |value| metric.with_unit(&figure(value)));
            let allowed = allowed.join(", ") + if broken { ": BROKEN" } else { "" };
            metrics.push(
                [metric.key().into(), value, allowed]
                    .map(|text: String| Text(text, if broken { Tone::Bad } else { Tone::Plain })),
            );
        }
    }
    page.list(metrics);
    page
}
