//! The settings that a search found, and what they are worth.

use gravlab_study::{Budget, HeldOut, SettingChange, Tuning};

use super::standings::TALLY_LEGEND;
use crate::choices::counts;
use crate::page::Page;
use crate::standing::graded;
use crate::table::{Table, Tone};

/// A row for each changed setting.
pub fn table(tuning: &Tuning) -> Table {
    let mut table = Table::new(["setting", "was", "now", "unit"]);
    for SettingChange { key, unit, from, to } in &tuning.changes {
        let key = format!("{}.{key}", tuning.contestant.name());
        table.push([key, from.to_string(), to.to_string(), (*unit).into()]);
    }
    table
}

/// The changes, the tallies before and after, and what is still wrong.
pub fn page(tuning: &Tuning, budget: Budget) -> Page {
    let (mut page, name, Budget { trials, seed }) = (Page::default(), tuning.contestant.name(), budget);
    let found = match (tuning.changes.is_empty(), tuning.vetoed) {
        (false, _) => "these settings do better",
        (true, 0) => "no change does better",
        (true, _) => {
            "the changes that did better on these courses did worse on their variations, so none is kept"
        }
    };
    page.paragraph(format!("{name}, in {trials} trials from seed {seed}: {found}."), Tone::Heading);
    page.list(table(tuning));

    let (mut tallies, HeldOut { before, after }) = (Table::new(["", "before", "after"]), tuning.held_out);
    tallies.push(["the courses".into(), counts(tuning.before), counts(tuning.after())]);
    tallies.push(["held-out variations".into(), counts(before), counts(after)]);
    page.list(tallies);
    page.note(TALLY_LEGEND);

    let mut left = Table::new(["still wrong", "grade", "why"]);
    for cell in &tuning.cells {
        if let Some(reason) = cell.verdict.chief_reason() {
            let grade = graded(cell.grade(), cell.verdict.severity);
            left.push([(&cell.course).into(), grade, (&reason.text).into()]);
        }
    }
    page.list(left);
    page
}
