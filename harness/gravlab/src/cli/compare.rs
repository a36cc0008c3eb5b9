//! `gravlab compare`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use serde::Serialize;

use super::Finish;
use super::options::{Courses, Field, Session, progress, to_json};
use crate::baseline::{self, Baseline, Difference, Kind};
use crate::bench::{Scene, Setting};
use crate::comparison::Job;
use crate::output::{Grouping, Matrix, Page, Tone, check_writable, printable, write_files};
use crate::report::{Report, Story};
use crate::study::invariance::is_marginal;
use crate::{Comparison, Result, Results};

/// With no more failures than this, their reasons are shown without being asked for.
const FEW_REASONS: usize = 12;

#[derive(Args, Clone, Default, PartialEq)]
#[group(id = "compare")]
pub(super) struct Options {
    #[command(flatten)]
    field: Field,
    #[command(flatten)]
    courses: Courses,
    /// What each row stands for [default: need, unless courses or needs are named]
    #[arg(long, value_enum, ignore_case = true)]
    by: Option<Grouping>,
    /// Give the reason for every failure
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
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Extra {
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

pub(super) fn run(session: &Session, options: Options) -> Result<Finish> {
    let comparison = session.comparison(&options.field, &options.courses)?;
    let baseline = options.baseline.as_deref().map(Baseline::load).transpose()?;
    options.out.as_deref().map(check_writable).transpose()?;

    let bar = progress(comparison.len());
    let judge = |job: Job| {
        let (verdict, story) =
            if options.out.is_some() { Story::record(job) } else { (job.verdict(), Story::default()) };
        let mut cell = job.cell(verdict);
        cell.marginal = options.marginal.then(|| is_marginal(job, cell.verdict.outcome)).transpose()?;
        Ok((cell, story))
    };
    let (cells, stories) = comparison.map(&|| bar.inc(1), judge).into_iter().collect::<Result<_>>()?;
    drop(bar);

    let results = Results { cells };
    let matrix = Matrix { comparison: &comparison, results: &results };
    if let Some(folder) = &options.out {
        write_report(session, folder, matrix, stories, &options.with)?;
    }
    let changes = baseline.map(|baseline| baseline.differences(&results.cells, &comparison.courses));
    let document = Document { results: &results, changes: changes.as_deref() };
    session.print(&document, || results.to_sheet(), || page(matrix, &options, changes.as_deref()))?;
    // A baseline that has none of these runs excuses nothing, or a renamed course would end the check.
    let failed = changes
        .filter(|changes| {
            changes.iter().filter(|change| change.kind == Kind::New).count() < results.cells.len()
        })
        .map_or(results.any_failed(), |changes| changes.iter().any(|change| change.kind == Kind::Regression));
    Ok(Finish::checking(options.check, failed))
}

fn write_report(
    session: &Session,
    folder: &Path,
    matrix: Matrix,
    stories: Vec<Story>,
    extras: &[Extra],
) -> Result<()> {
    let Comparison { contestants, courses, engines } = matrix.comparison;
    let presets = session.registry.iter().filter(|each| {
        each.is_preset() && contestants.iter().any(|entered| entered.name() == each.technique())
    });
    let published = Comparison::new(presets.cloned().collect(), courses.clone(), engines.clone());
    let bar = progress(published.len());
    let published_results = Results { cells: published.map(&|| bar.inc(1), |job| job.cell(job.verdict())) };
    drop(bar);

    let wanted = |extra| extras.contains(&extra);
    let costs = || {
        let setting = Setting::new(Scene::Mesh, super::bench::USUAL_CHARACTERS as usize, &session.settings)?;
        let costs = super::bench::costs(&setting, contestants, engines, super::bench::USUAL_ROUNDS);
        Ok::<_, crate::Error>((costs.clone(), super::bench::table(&costs)))
    };
    let report = Report {
        matrix,
        stories,
        published: Matrix { comparison: &published, results: &published_results },
        settings: &session.settings,
        limits: wanted(Extra::Limits)
            .then(|| {
                super::limits::search(
                    &crate::study::limits::standard(&session.settings)?,
                    contestants,
                    engines,
                )
            })
            .transpose()?,
        claims: wanted(Extra::Claims).then(|| super::claims::test(session, engines)).transpose()?,
        costs: wanted(Extra::Cost).then(costs).transpose()?,
    };
    let page = folder.join("index.html");
    write_files(&[
        (&page, report.to_html()?.as_bytes()),
        (&folder.join("results.json"), to_json(matrix.results).as_bytes()),
    ])?;
    eprintln!("The report is {}", printable(&page.display().to_string()));
    Ok(())
}

fn page(matrix: Matrix, options: &Options, changes: Option<&[Difference]>) -> Page {
    let grouping = options.by.unwrap_or(if options.courses == Courses::default() {
        Grouping::Need
    } else {
        Grouping::Course
    });
    let mut page = Page::default();
    page.grid(matrix.sheet(grouping));
    page.paragraph(matrix.legend(grouping), Tone::Faint);
    page.list(matrix.disagreements());
    let reasons = matrix.reasons();
    if options.why || reasons.rows.len() <= FEW_REASONS {
        page.list(reasons);
    } else {
        let more = if grouping == Grouping::Need {
            "--by course shows each course, --need TAG one row's, and "
        } else {
            ""
        };
        page.paragraph(format!("{more}--why gives the reason for each failure."), Tone::Faint);
    }
    if let Some(changes) = changes {
        page.list(baseline::sheet(changes));
        let [regressions, fixed, changed, new] = [Kind::Regression, Kind::Fixed, Kind::Changed, Kind::New]
            .map(|kind| changes.iter().filter(|change| change.kind == kind).count());
        page.paragraph(format!("Against the baseline: {regressions} regressed, {fixed} fixed, {changed} changed, and {new} that it does not have."), Tone::Heading);
    }
    page
}
