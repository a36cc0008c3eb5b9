//! A comparison of many results.

use gravlab_course::Metric;
use gravlab_study::{Cell, Difference, DifferenceKind, Results};
use itertools::Itertools;

use super::answer;
use crate::matrix::{Grouping, Matrix};
use crate::page::{Page, Reasons};
use crate::table::{Table, Text, Tone};

/// With no more failures than this, their reasons are shown without being asked for.
const FEW_REASONS: usize = 12;

/// The grid with these rows, or else the answer; and what has changed since a baseline.
pub fn page(
    matrix: Matrix,
    rows: Option<Grouping>,
    reasons: Reasons,
    changes: Option<&[Difference]>,
) -> Page {
    let mut page = Page::default();
    if let Some(rows) = rows {
        page.grid(matrix.table(rows));
        page.note(matrix.legend(rows));
    } else {
        answer::add(&mut page, matrix);
    }
    let why = matrix.reasons();
    if reasons == Reasons::All {
        page.list(matrix.causes());
        page.list(why);
        page.list(matrix.disagreements());
    } else if rows.is_none() {
        answer::add_next_steps(&mut page);
    } else if why.rows.len() <= FEW_REASONS {
        page.list(why);
    } else {
        page.note("--why gives the reason for each failure, whose it is, and where the engines disagree.");
    }
    if let Some(changes) = changes {
        page.list(differences(changes));
        let [regressions, fixed, changed, new] =
            [DifferenceKind::Regression, DifferenceKind::Fixed, DifferenceKind::Changed, DifferenceKind::New]
                .map(|kind| changes.iter().filter(|change| change.kind == kind).count());
        page.paragraph(format!("Against the baseline: {regressions} regressed, {fixed} fixed, {changed} changed, and {new} that it does not have."), Tone::Heading);
    }
    page
}

/// One row for each cell, with every metric.
pub fn table(results: &Results) -> Table {
    // Released columns keep their places, so newer metrics go at the end.
    const RELEASED: usize = Metric::TurnRate as usize + 1;
    fn text(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let labels = ["controller", "course", "engine", "outcome", "reasons", "failed_at"];
    let keys = Metric::ALL.iter().map(|metric| metric.key()).collect_vec();
    let (released, newer) = keys.split_at(RELEASED);
    let mut table =
        Table::new([&labels, released, &["grade", "severity", "given"], newer, &["blame"]].concat());
    for cell @ Cell { verdict, .. } in results.distinct() {
        let labels = [
            cell.controller.clone(),
            cell.course.clone(),
            cell.engine_name().into(),
            verdict.outcome.to_string(),
            cell.reasons().join("; "),
            text(verdict.failed_at()),
        ];
        let values = verdict.metrics.rounded().map(|(_, value)| text(value)).collect_vec();
        let (released, newer) = values.split_at(RELEASED);
        let grading = [text(verdict.grade), text(cell.severity()), cell.given.to_string()];
        let blame = text(cell.blame.map(|blame| blame.culprit.name()));
        table.push([&labels, released, &grading, newer, &[blame]].concat());
    }
    table
}

fn differences(differences: &[Difference]) -> Table {
    let mut table = Table::new(["since the baseline", "controller", "course", "what"]);
    for Difference { kind, controller, course, engine, was, now, detail } in differences {
        let kind = match kind {
            DifferenceKind::Regression => Text("REGRESSION".into(), Tone::Bad),
            DifferenceKind::Fixed => Text("fixed".into(), Tone::Good),
            DifferenceKind::Changed => "changed".into(),
            DifferenceKind::New => continue,
        };
        let outcome =
            was.filter(|was| was != now).map_or(format!("still {now}"), |was| format!("{was} to {now}"));
        let what = format!("on {engine}, {outcome}: {detail}");
        table.push([kind, controller.into(), course.into(), what.trim_end_matches([':', ' ']).into()]);
    }
    table
}
