//! `gravlab score`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use clap::Args;
use gravlab_course::{Course, Error, Exported, Result, file_name};
use gravlab_judge::Verdict;
use gravlab_report::{Grouping, Matrix, pages};
use gravlab_sim::Contestant;
use gravlab_study::{Cell, Comparison, Results};
use itertools::Itertools;

use super::console::{ProgressBar, warn};
use super::exit::Exit;
use super::options::{Courses, LineUp, Session, reasons};
use super::outside::{TRACE, check_name};
use super::recording::Recording;
use super::{compare, report};

#[derive(Args)]
pub(super) struct Options {
    /// The course that it was recorded on, or that course's export, or a folder of exports
    course: String,
    /// A CSV file with the columns time,x,y,z,qx,qy,qz,qw, or time,x,y,angle from a 2D game; or a folder
    /// with a COURSE.csv for each export [default: the trace.csv in each export]
    trace: Option<PathBuf>,
    #[command(flatten)]
    recording: Recording,
    /// What to call the controller
    #[arg(long, default_value = "external")]
    name: String,
    /// Exit with 1 if a trace fails, or if an export has none
    #[arg(long)]
    check: bool,
    /// Whom to set the traces beside
    #[command(flatten)]
    line_up: LineUp,
    /// What each row of a table stands for [default: need, unless there are few courses]
    #[arg(long, value_enum, ignore_case = true)]
    by: Option<Grouping>,
    /// Give the reason for every failure
    #[arg(long)]
    why: bool,
    /// Also write a report, index.html, and results.json in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub(super) fn run(session: &Session, options: Options) -> Result<Exit> {
    let folder = Path::new(&options.course);
    if folder.is_dir() && !Course::is_built_in(&options.course) && Exported::file_in(folder).is_none() {
        let courses = session.courses(&Courses { course: exports_in(folder)?, need: Vec::new() })?;
        let traces =
            courses.iter().map(|course| trace_of(course, &courses, options.trace.as_deref())).collect_vec();
        check_all_are_scored(options.trace.as_deref(), &traces)?;
        let found = traces.into_iter().map(|path| path.exists().then_some(path));
        return tabulate(session, &options, courses, found);
    }
    let course = session.course(&options.course)?;
    let path = match (&options.trace, Exported::file_in(Path::new(&course.argument()))) {
        (Some(file), _) if !file.is_dir() => file.clone(),
        (None, None) => {
            return Err(Error::new("there is no trace to score").help("name its file after the course"));
        }
        (folder, _) => trace_of(&course, &[], folder.as_deref()),
    };
    if options.out.is_some() || options.line_up != LineUp::default() {
        return tabulate(session, &options, vec![course], [Some(path)]);
    }
    let trace = options.recording.load(&path, &course, options.check)?;
    let mut cell = Cell::external(&course, Verdict::of(&course, &trace));
    cell.controller = options.name;
    super::run::print_one(session, &course, cell, options.check)
}

/// Their paths, with the built-in courses in their usual order.
fn exports_in(folder: &Path) -> Result<Vec<String>> {
    let entries = folder.read_dir().map_err(|cause| Error::file("read", folder, cause))?;
    let mut exports: Vec<_> = entries
        .flatten()
        .map(|entry| entry.path())
        // One that has lost its description is then refused, and not passed over.
        .filter(|path| Exported::file_in(path).is_some() || path.join("course.schema.json").exists())
        .collect();
    let position =
        |path: &PathBuf| Course::built_in_names().position(|name| path.ends_with(name)).unwrap_or(usize::MAX);
    exports.sort_by_cached_key(|path| (position(path), path.clone()));
    if exports.is_empty() {
        return Err(Error::file("score", folder, "it is not an export, and has none in it")
            .help("name the folder that `gravlab export` wrote, and then the traces"));
    }
    Ok(exports.iter().map(|path| path.display().to_string()).collect())
}

/// In a folder, it has the course's own name, or else that name as a file's if no other of `all` shares that.
fn trace_of(course: &Course, all: &[Course], folder: Option<&Path>) -> PathBuf {
    let Some(folder) = folder else { return Path::new(&course.argument()).join(TRACE) };
    let (exact, plain) =
        (folder.join(course.name().replace(['/', '\\'], "_") + ".csv"), file_name(course.name()));
    let is_shared = all.iter().filter(|other| file_name(other.name()) == plain).count() > 1;
    if is_shared || exact.exists() { exact } else { folder.join(plain + ".csv") }
}

/// A misnamed trace would otherwise be left out in silence.
fn check_all_are_scored(folder: Option<&Path>, traces: &[PathBuf]) -> Result<()> {
    if let Some(folder) = folder {
        let entries = folder.read_dir().map_err(|cause| Error::file("read the folder", folder, cause))?;
        let is_stray = |path: &PathBuf| {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv"))
                && !traces.contains(path)
        };
        for stray in entries.flatten().map(|entry| entry.path()).filter(is_stray) {
            warn(&format!("{} is not named after any of the courses, so it is left out", stray.display()));
        }
    }
    let missing = traces.iter().filter(|path| !path.exists()).collect_vec();
    let Some(first) = missing.first().map(|path| path.display()) else { return Ok(()) };
    if missing.len() == traces.len() {
        return Err(Error::new("there are no traces to score").help(format!("the first would be {first}")));
    }
    warn(&format!("{} of the {} courses have no trace, such as {first}", missing.len(), traces.len()));
    Ok(())
}

/// Prints the usual table, with one more column. `traces` go with `courses`.
fn tabulate(
    session: &Session,
    options: &Options,
    courses: Vec<Course>,
    traces: impl IntoIterator<Item = Option<PathBuf>>,
) -> Result<Exit> {
    /// With no more courses than this, each gets a row.
    const FEW: usize = 24;
    let name = options.name.trim();
    check_name(session, name, &[])?;
    let mut recorded = HashMap::new();
    for (course, path) in courses.iter().zip(traces).filter_map(|(course, path)| Some((course, path?))) {
        let trace = options.recording.load(&path, course, options.check)?;
        recorded.insert(course.name().to_owned(), trace);
    }
    let is_any_missing = recorded.len() < courses.len();
    let mut contestants = session.contestants(&options.line_up)?;
    contestants.push(Contestant::recorded(name, recorded));
    let grouping = options.by.unwrap_or(if courses.len() > FEW { Grouping::Need } else { Grouping::Course });
    let comparison = Comparison::new(contestants, courses, session.engines(&options.line_up.engine)?);
    let folder = options.out.as_deref().map(|path| report::folder(path, "score", &[])).transpose()?;

    let (results, sketches) = report::run(&comparison, &ProgressBar::new(), options.out.is_some());
    let matrix = Matrix { comparison: &comparison, results: &results };
    if let Some(folder) = folder {
        compare::write_report(session, folder, matrix, sketches, &[], None)?;
    }
    let page = || pages::compare::page(matrix, Some(grouping), reasons(options.why), None);
    session.print(&results, || pages::compare::table(&results), page)?;
    let own = Results::new(results.cells.iter().filter(|cell| cell.engine.is_none()).cloned().collect());
    Ok(Exit::checking(options.check, own.any_failed() || is_any_missing))
}
