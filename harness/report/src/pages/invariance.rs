//! Whose verdicts changed when nothing that matters had.

use gravlab_sim::Contestant;
use gravlab_study::{Change, Comparison, Stability};

use crate::page::{Page, Reasons};
use crate::table::{Table, Text, Tone};

/// Contestants against changes, and the verdicts that flipped.
pub fn page(comparison: &Comparison, changes: &[Change], results: &[Stability], reasons: Reasons) -> Page {
    /// With no more changed verdicts than this, they are listed without being asked for.
    const FEW: usize = 20;
    let mut page = Page::default();
    page.grid(summary(results, &comparison.contestants, changes));
    let legend = format!(
        "Verdicts changed, of {} each. Those after + are marginal: a shift of the start by 1 cm or less flips them too.",
        comparison.courses.len() * comparison.engines().len()
    );
    page.note(legend);
    let flips = flips(results);
    if reasons == Reasons::All || flips.rows.len() <= FEW {
        page.list(flips);
    } else {
        page.note("--why lists them, each with the flag that reproduces it.");
    }
    page
}

fn summary(results: &[Stability], contestants: &[Contestant], changes: &[Change]) -> Table {
    let mut table =
        Table::new(std::iter::once("controller".into()).chain(changes.iter().map(|change| change.name())));
    for contestant in contestants {
        let cell = |&change: &Change| {
            let own = results.iter().filter(|result| result.controller == contestant.name());
            let flipped = own.filter(|result| result.changed_by.iter().any(|flip| flip.change == change));
            let count = |marginal| flipped.clone().filter(|result| result.marginal == Some(marginal)).count();
            match (count(false), count(true)) {
                (0, 0) => Text("0".into(), Tone::Good),
                (firm, 0) => Text(firm.to_string(), Tone::Bad),
                (0, marginal) => Text(format!("0+{marginal}"), Tone::Mixed),
                (firm, marginal) => Text(format!("{firm}+{marginal}"), Tone::Bad),
            }
        };
        table.push(std::iter::once(contestant.name().into()).chain(changes.iter().map(cell)));
    }
    table
}

/// A row for each verdict that changed.
pub fn flips(results: &[Stability]) -> Table {
    let mut table = Table::new(["controller", "course", "engine", "was", "becomes"]);
    for result in results.iter().filter(|result| !result.changed_by.is_empty()) {
        let flags: Vec<_> = result.changed_by.iter().map(|flip| flip.flag.as_str()).collect();
        let was =
            format!("{}{}", result.outcome, if result.marginal == Some(true) { ", marginal" } else { "" });
        let becomes = format!("{} with {}", result.changed_by[0].outcome, flags.join(", or "));
        table.push([&result.controller, &result.course, result.engine.name(), &was, &becomes]);
    }
    table
}
