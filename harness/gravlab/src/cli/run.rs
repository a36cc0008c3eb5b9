//! `gravlab run`.

use std::path::PathBuf;

use clap::Args;
use gravlab_course::{Course, Result, Trace, check_output, write_files};
use gravlab_judge::Verdict;
use gravlab_report::pages;
use gravlab_study::{Cell, Results};

use super::console::warn;
use super::exit::Exit;
use super::options::Session;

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

pub(super) fn run(session: &Session, options: Options) -> Result<Exit> {
    let contestant = session.registry.get(&options.controller)?;
    let engine = options.engine.as_deref().map_or(Ok(contestant.home_engine()), str::parse)?;
    let course = session.course(&options.course)?;
    options.trace.as_deref().map(check_output).transpose()?;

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
pub(super) fn print_one(session: &Session, course: &Course, cell: Cell, check: bool) -> Result<Exit> {
    let results = Results::new(vec![cell]);
    session.print(
        &results,
        || pages::compare::table(&results),
        || pages::run::page(course, &results.cells[0]),
    )?;
    Ok(Exit::checking(check, results.any_failed()))
}
