//! A comparison of many results.

use gravlab_course::Metric;
use gravlab_study::{Difference, DifferenceKind, Results};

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
    let mut page = rows.map_or_else(|| answer::page(matrix), |rows| grid(matrix, rows));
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
        page.paragraph(
            "--why gives the reason for each failure, whose it is, and where the engines disagree.",
            Tone::Faint,
        );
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

fn grid(matrix: Matrix, rows: Grouping) -> Page {
    let mut page = Page::default();
    page.grid(matrix.table(rows));
    page.paragraph(matrix.legend(rows), Tone::Faint);
    page
}

/// One row for each cell, with every metric.
pub fn table(results: &Results) -> Table {
    let labels = ["controller", "course", "engine", "outcome", "reasons", "failed_at"];
    // Released columns keep their places, so newer metrics go at the end.
    let released = Metric::TurnRate as usize + 1;
    let mut header: Vec<_> =
        labels.into_iter().chain(Metric::ALL.iter().map(|metric| metric.key())).collect();
    let grades_at = labels.len() + released;
    header.splice(grades_at..grades_at, ["grade", "severity", "given"]);
    header.push("blame");
    let mut table = Table::new(header);
    for cell in results.distinct() {
        let labels = [
            cell.controller.clone(),
            cell.course.clone(),
            cell.engine_name().into(),
            cell.verdict.outcome.to_string(),
            cell.reasons().join("; "),
        ];
        let grading = [
            cell.verdict.grade.map(|grade| grade.to_string()),
            cell.severity().map(|severity| severity.to_string()),
            Some(cell.given.to_string()),
        ];
        let numbers = std::iter::once(cell.verdict.failed_at())
            .chain(cell.verdict.metrics.rounded().map(|(_, value)| value));
        let numbers = numbers.map(|value| value.map(|value| value.to_string()).unwrap_or_default());
        let mut row: Vec<_> = labels.into_iter().chain(numbers).collect();
        row.splice(grades_at..grades_at, grading.map(Option::unwrap_or_default));
        row.push(cell.blame.map_or("", |blame| blame.culprit.name()).into());
        table.push(row);
    }
    table
}

fn differences(differences: &[Difference]) -> Table {
    let mut table = Table::new(["since the baseline", "controller", "course", "what"]);
    for Difference { kind, controller, course, engine, was, now, detail } in
        differences.iter().filter(|difference| difference.kind != DifferenceKind::New)
    {
        let kind = match kind {
            DifferenceKind::Regression => Text("REGRESSION".into(), Tone::Bad),
            DifferenceKind::Fixed => Text("fixed".into(), Tone::Good),
            DifferenceKind::Changed | DifferenceKind::New => "changed".into(),
        };
        let outcome =
            was.filter(|was| was != now).map_or(format!("still {now}"), |was| format!("{was} to {now}"));
        table.push([
            kind,
            controller.into(),
            course.into(),
            format!("on {engine}, {outcome}: {detail}").trim_end_matches([':', ' ']).into(),
        ]);
    }
    table
}
