//! Where each contestant breaks.

use gravlab_course::figure;
use gravlab_study::{Finding, Limits, MeasuredLimit, Status};
use itertools::Itertools;

use crate::page::{Page, Reasons};
use crate::table::{Table, Text, Tone};

pub(crate) const LEGEND: &str = "The hardest value passed, on the worse engine. >= and <= mark a search that hit its bound; none, a \
        failure at the easiest value; ?, a result that is not monotonic: it passes again further on.";

/// The limits, under the user's own sweep as a heading if there is one.
pub fn page(sweep: Option<&str>, limits: &Limits, given: Reasons) -> Page {
    let mut page = Page::default();
    sweep.into_iter().for_each(|sweep| page.heading(sweep));
    page.grid(summary(limits));
    page.note(LEGEND);
    if given == Reasons::All {
        page.list(reasons(limits));
    }
    page
}

/// Limits against contestants.
pub(crate) fn summary(limits: &Limits) -> Table {
    let worst: Vec<_> = limits.worst().collect();
    let rows: Vec<_> = worst.chunk_by(|a, b| a.limit == b.limit).collect();
    let names = rows.first().into_iter().copied().flatten().map(|each| each.controller.as_str());
    let mut table = Table::new(std::iter::once("limit").chain(names));
    for row in rows {
        let label = format!("{} {}", row[0].limit, row[0].unit.replace("degrees", "deg"));
        table.push(std::iter::once(label.trim_end().into()).chain(row.iter().map(|each| cell(each))));
    }
    table
}

/// What goes wrong just beyond each limit.
pub(crate) fn reasons(limits: &Limits) -> Table {
    let mut table = Table::new(["limit", "controller", "beyond it"]);
    for MeasuredLimit { limit, controller, unit, setting, engine, finding, .. } in limits.worst() {
        if let (Some(value), Some(reason)) = (finding.fails_at, &finding.reason) {
            let again = match &finding.passes_again_at[..] {
                [] => String::new(),
                values => format!("; passes again at {}", values.iter().copied().map(figure).join(", ")),
            };
            // A user's own sweep has no known unit.
            let value = figure(value);
            let value =
                if unit.is_empty() { format!("{setting}={value}") } else { format!("{value} {unit}") };
            table.push([limit, controller, &format!("with {value} on {engine}, {reason}{again}")]);
        }
    }
    table
}

fn cell(limit: &MeasuredLimit) -> Text {
    let Finding { value, status, monotonic, .. } = limit.finding;
    let value = value
        .map(|value| if value >= 1e4 { figure(value / 1000.0) + "k" } else { figure(value) })
        .unwrap_or_default();
    let (text, tone) = match status {
        Status::Found => (value, Tone::Plain),
        Status::HitBound if limit.searched.hardest > limit.searched.easiest => {
            (format!(">={value}"), Tone::Good)
        }
        Status::HitBound => (format!("<={value}"), Tone::Good),
        Status::FailsAtEasiest => ("none".into(), Tone::Bad),
        Status::Unsupported => ("n/a".into(), Tone::Faint),
    };
    Text(if monotonic { text } else { text + "?" }, tone)
}
