//! `gravlab compare`.

use std::path::PathBuf;

use clap::Args;

use super::Finish;
use super::options::{Courses, Field, Session, progress, to_json};
use crate::comparison::Job;
use crate::output::{Grouping, Matrix, Page, Tone, write_files};
use crate::study::invariance::is_marginal;
use crate::{Result, Results};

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
    /// Exit with 1 if any verdict is a failure
    #[arg(long)]
    check: bool,
    /// Also write results.json in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub(super) fn run(session: &Session, options: Options) -> Result<Finish> {
    let comparison = session.comparison(&options.field, &options.courses)?;
    let bar = progress(comparison.len());
    let cell = |job: Job| {
        let mut cell = job.cell(job.verdict());
        cell.marginal = options.marginal.then(|| is_marginal(job, cell.verdict.outcome)).transpose()?;
        Ok(cell)
    };
    let results = Results { cells: comparison.map(&|| bar.inc(1), cell).into_iter().collect::<Result<_>>()? };
    drop(bar);

    if let Some(folder) = &options.out {
        write_files(&[(&folder.join("results.json"), to_json(&results).as_bytes())])?;
    }
    session.print(
        &results,
        || results.to_sheet(),
        || page(Matrix { comparison: &comparison, results: &results }, &options),
    )?;
    Ok(Finish::checking(options.check, results.any_failed()))
}

fn page(matrix: Matrix, options: &Options) -> Page {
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
    page
}
