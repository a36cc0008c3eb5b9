//! Each contestant's totals under each provision.

use gravlab_study::{Comparison, Total};
use itertools::{Itertools, chain};

use crate::choices::counts;
use crate::page::Page;
use crate::table::Table;

/// What a tally's three numbers are.
pub(crate) const TALLY_LEGEND: &str = "Courses are counted as clean / rough / broken. Clean is a pass, rough does the task but breaks a limit on \
     quality, and broken does not do the task.";

/// A row for each contestant, and a column for each provision.
pub fn page(comparison: &Comparison, totals: &[Total]) -> Page {
    let mut rows = totals.chunk_by(|a, b| a.controller == b.controller).peekable();
    let provisions =
        rows.peek().copied().unwrap_or_default().iter().map(|total| format!("given {}", total.given));
    let mut table = Table::new(chain!(["controller".into()], provisions));
    for row in rows {
        table.push(chain!([row[0].controller.clone()], row.iter().map(|total| counts(total.grades))));
    }
    let mut page = Page::default();
    page.grid(table);
    page.note(format!("On {}. {TALLY_LEGEND}", comparison.engines().iter().join(" and ")));
    page
}
