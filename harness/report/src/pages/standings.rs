//! Each contestant's totals under each provision.

use gravlab_study::{Comparison, Total};

use crate::choices::counts;
use crate::page::Page;
use crate::table::{Table, Tone};

/// What a tally's three numbers are.
pub(crate) const TALLY_LEGEND: &str = "Courses are counted as clean / rough / broken. Clean is a pass, rough does the task but breaks a limit on \
     quality, and broken does not do the task.";

/// A row for each contestant, and a column for each provision.
pub fn page(comparison: &Comparison, totals: &[Total]) -> Page {
    let mut rows = totals.chunk_by(|a, b| a.controller == b.controller).peekable();
    let provisions =
        rows.peek().copied().unwrap_or_default().iter().map(|total| format!("given {}", total.given));
    let mut table = Table::new(std::iter::once("controller".into()).chain(provisions));
    for row in rows {
        table.push(
            std::iter::once(row[0].controller.clone()).chain(row.iter().map(|total| counts(total.grades))),
        );
    }
    let engines: Vec<_> = comparison.engines().iter().map(|engine| engine.name()).collect();
    let mut page = Page::default();
    page.grid(table);
    page.paragraph(format!("On {}. {TALLY_LEGEND}", engines.join(" and ")), Tone::Faint);
    page
}
