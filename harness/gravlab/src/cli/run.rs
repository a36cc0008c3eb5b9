//! `gravlab run`.

use std::path::PathBuf;

use clap::Args;
use gravlab_course::{Course, Result};
use gravlab_judge::Verdict;
use gravlab_report::pages;
use gravlab_study::{Cell, Comparison, Results};

use super::exit::Exit;
use super::interrupt::write_file;
use super::options::Session;
use super::runnable::check_attempts;

#[derive(Args)]
pub(super) struct Options {
    /// A contestant, such as pivot or hybrid:published
    controller: String,
    /// A built-in course or a course file
    course: String,
    /// rapier or avian [default: rapier, or a rival's own]
    #[arg(long)]
    engine: Option<String>,
    /// Write the pose after every tick to this CSV file, or with - to standard output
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
    let comparison = Comparison::new(vec![contestant.clone()], vec![course.clone()], vec![engine]);
    if options.check || options.trace.is_some() {
        check_attempts(&comparison)?;
    }
    session.will_write(options.trace.as_deref())?;

    let verdict = match &options.trace {
        Some(path) => {
            let trace = contestant.record(&course, engine);
            write_file(path, trace.to_csv())?;
            Verdict::of(&course, &trace)
        }
        None => Verdict::run(contestant, &course, engine),
    };
    let mut results = Results::new(vec![Cell::new(contestant, &course, engine, verdict)]);
    comparison.blame(&mut results, &())?;
    print_one(session, &course, results.cells.remove(0), options.check)
}

/// Prints a single verdict, with every metric.
pub(super) fn print_one(session: &Session, course: &Course, cell: Cell, check: bool) -> Result<Exit> {
    let results = Results::new(vec![cell]);
    let page = || pages::run::page(course, &results.cells[0]);
    session.print(&results, || pages::compare::table(&results), page)?;
    Ok(Exit::checking(check, results.any_failed()))
}
