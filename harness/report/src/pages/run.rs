//! One result in full.

use gravlab_course::{Course, Limit, Metric, figure};
use gravlab_judge::Outcome;
use gravlab_study::Cell;

use crate::notes::blamed;
use crate::page::Page;
use crate::standing::graded;
use crate::table::{Table, Text, Tone};

/// The verdict, its reasons and every metric.
pub fn page(course: &Course, cell: &Cell) -> Page {
    let (mut page, verdict) = (Page::default(), &cell.verdict);
    let Text(grade, tone) =
        verdict.grade.map_or(Text(String::new(), Tone::Faint), |grade| graded(grade, verdict.severity));
    let grade = if verdict.outcome == Outcome::Fail { format!(", {grade}") } else { String::new() };
    let title = format!("{} on {} ({})", cell.controller, cell.course, cell.engine_name());
    page.paragraph(format!("{title}: {}{grade}", verdict.outcome), tone);
    let mut reasons = Table::new(["", ""]);
    cell.reasons().into_iter().for_each(|reason| reasons.push(["-", reason]));
    page.list(reasons);
    blamed(cell).into_iter().for_each(|blame| page.text(blame));

    let mut metrics = Table::new(["metric", "value", "allowed"]);
    for &metric in Metric::ALL.iter().filter(|_| verdict.outcome != Outcome::Unsupported) {
        let value = verdict.metrics[metric];
        let limits: Vec<_> = course.limits().iter().filter(|limit| limit.metric == metric).collect();
        let broken = limits.iter().find(|limit| limit.is_broken_by(value));
        if value.is_none() && broken.is_none() {
            continue;
        }
        let bound = |limit: &&Limit| {
            let [_, shown] = limit.shown_with(value.unwrap_or(limit.value));
            format!("{} {shown}", limit.bound.words())
        };
        let allowed = limits.iter().map(bound).collect::<Vec<_>>().join(", ");
        let shown = value.map_or("none".into(), |value| {
            metric.with_unit(&broken.map_or(figure(value), |limit| limit.shown_with(value)[0].clone()))
        });
        let (mark, tone) = if broken.is_some() { (": NOT MET", Tone::Bad) } else { ("", Tone::Plain) };
        metrics.push([metric.key().into(), shown, allowed + mark].map(|text| Text(text, tone)));
    }
    page.list(metrics);
    page
}
