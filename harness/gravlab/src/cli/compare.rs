//! `gravlab compare`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use gravlab_course::{Course, Result};
use gravlab_report::{Grouping, Matrix, Report, Sketch, pages};
use gravlab_study::bench::{Scene, Setting, USUAL_CHARACTERS, USUAL_ROUNDS, costs, queries_per_tick};
use gravlab_study::{
    Baseline, Comparison, Difference, DifferenceKind, Job, Limits, Results, Scorecard, Unshown, is_marginal,
    standard_sweeps, test_claims,
};
use serde::Serialize;

use super::console::{ProgressBar, warn_if_unoptimised};
use super::exit::Exit;
use super::folder::Folder;
use super::options::{Courses, LineUp, Session, reasons};
use super::runnable::check_attempts;
use super::{outside, report};

#[derive(Args, Clone, Default, PartialEq)]
#[group(id = "compare")]
pub(super) struct Options {
    #[command(flatten)]
    line_up: LineUp,
    #[command(flatten)]
    courses: Courses,
    /// Add a contestant from another engine: its name, and a folder of exports that each hold its trace.csv
    #[arg(long, value_name = "NAME=FOLDER")]
    recorded: Vec<String>,
    /// Show the grid, with these as its rows [default: course, if courses or needs are named]
    #[arg(long, value_enum, ignore_case = true)]
    by: Option<Grouping>,
    /// Give the reason for every failure, and say where the engines disagree
    #[arg(long)]
    why: bool,
    /// Also run each from slightly different starts, and mark the verdicts that flip
    #[arg(long)]
    marginal: bool,
    /// Show what has changed since these results
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Exit with 1 if any verdict is a failure; with --baseline, only if one is a regression
    #[arg(long)]
    check: bool,
    /// Also write a report, index.html, and results.json in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Add these to the report
    #[arg(long, value_enum, ignore_case = true, value_delimiter = ',', requires = "out")]
    with: Vec<Extra>,
    /// Link each run in the report to the browser's viewer at this address
    #[arg(long, value_name = "URL", requires = "out")]
    viewer: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Extra {
    Limits,
    Claims,
    Cost,
}

#[derive(Serialize)]
struct Document<'a> {
    #[serde(flatten)]
    results: &'a Results,
    #[serde(skip_serializing_if = "Option::is_none")]
    changes: Option<&'a [Difference]>,
}

pub(super) fn run(session: &Session, options: Options) -> Result<Exit> {
    let mut comparison = session.comparison(&options.line_up, &options.courses)?;
    for entry in &options.recorded {
        let entered = outside::in_exports(session, &comparison, entry)?;
        comparison.contestants.push(entered);
    }
    let baseline = options.baseline.as_deref().map(Baseline::load).transpose()?;
    if options.out.is_some() {
        comparison.courses.iter().try_for_each(Report::check_drawable)?;
    }
    if options.check {
        check_attempts(&comparison)?;
    }
    let folder = options.out.as_deref().map(|path| report::folder(path, "compare", &[])).transpose()?;

    let judge = |job: Job, trace| {
        let (mut cell, sketch) = report::judged(job, trace, options.out.is_some());
        cell.marginal = options.marginal.then(|| is_marginal(job, cell.verdict.outcome)).transpose()?;
        Ok((cell, sketch))
    };
    let (cells, sketches) =
        comparison.map_recorded(&ProgressBar::new(), judge).into_iter().collect::<Result<_>>()?;

    let mut results = Results::new(cells);
    comparison.blame(&mut results, &ProgressBar::new())?;
    let matrix = Matrix { comparison: &comparison, results: &results };
    if let Some(folder) = folder {
        write_report(session, folder, matrix, sketches, &options.with, options.viewer.as_deref())?;
    }
    let changes = baseline.map(|baseline| baseline.differences(&results.cells, &comparison.courses));
    let document = Document { results: &results, changes: changes.as_deref() };
    let grouping = options.by.or((options.courses != Courses::default()).then_some(Grouping::Course));
    let page = || pages::compare::page(matrix, grouping, reasons(options.why), changes.as_deref());
    session.print(&document, || pages::compare::table(&results), page)?;
    // A baseline that has none of these runs excuses nothing, or a renamed course would end the check.
    let count = |kind| changes.iter().flatten().filter(|change| change.kind == kind).count();
    let has_baseline = changes.is_some() && count(DifferenceKind::New) < results.cells.len();
    let failed = if has_baseline { count(DifferenceKind::Regression) > 0 } else { results.any_failed() };
    Ok(Exit::checking(options.check, failed))
}

pub(super) fn write_report(
    session: &Session,
    folder: Folder,
    matrix: Matrix,
    sketches: Vec<Sketch>,
    extras: &[Extra],
    viewer: Option<&str>,
) -> Result<()> {
    let (Comparison { contestants, courses, .. }, engines) = (matrix.comparison, matrix.comparison.engines());
    let presets = session.registry.iter().filter(|each| {
        each.is_preset() && contestants.iter().any(|entered| entered.name() == each.technique())
    });
    let published = Comparison::new(presets.cloned().collect(), courses.clone(), engines.to_vec());
    let meter = &ProgressBar::new();
    let published_results = published.run_metered(meter);

    let wanted = |extra| extras.contains(&extra);
    let limits = || Limits::search(&standard_sweeps(&session.settings)?, contestants, engines, meter);
    let claims = || test_claims(&session.registry, &session.settings, engines, meter);
    let timed = || {
        warn_if_unoptimised();
        let setting = Setting::new(Scene::Mesh, USUAL_CHARACTERS as usize, &session.settings);
        setting.map(|setting| costs(&setting, contestants, engines, USUAL_ROUNDS, meter))
    };
    let scorecard = Scorecard::of(matrix.comparison, &session.settings, meter)?;
    let replayed = |each: &Unshown| report::run(&each.comparison, &(), true);
    let unshown = scorecard.iter().flat_map(|scorecard| &scorecard.unshown).map(replayed).collect();
    let report = Report {
        matrix,
        arguments: courses.iter().map(Course::argument).collect(),
        advice: None,
        viewer,
        scorecard,
        unshown,
        defaults: &session.defaults,
        queries: contestants.iter().map(queries_per_tick).collect::<Result<_>>()?,
        sketches,
        published: Matrix { comparison: &published, results: &published_results },
        settings: &session.settings,
        limits: wanted(Extra::Limits).then(limits).transpose()?,
        claims: wanted(Extra::Claims).then(claims).transpose()?,
        costs: wanted(Extra::Cost).then(timed).transpose()?,
    };
    report::write(folder, &report, Vec::new())
}
