//! Where walkers came to grief in a level, and what to do about it.

use std::collections::BTreeSet;
use std::path::Path;

use gravlab_study::Found;

use crate::findings::{Findings, middle, trouble, worst};
use crate::page::Page;
use crate::standing::graded;
use crate::table::{Table, Tone};

/// The page has the rest.
const MAX_PLACES: usize = 8;

/// The finds by contestant and by place. `index` is the path of their page.
pub fn page(findings: Findings, index: &Path) -> Page {
    let mut page = Page::default();
    findings.advice().into_iter().for_each(|advice| page.paragraph(advice, Tone::Heading));
    page.paragraph(findings.summary(), Tone::Plain);
    page.paragraph(findings.reach(), Tone::Plain);
    page.grid(findings.counts());
    findings.omissions().into_iter().for_each(|note| page.paragraph(note, Tone::Faint));

    let (finds, places) = (&findings.survey.finds, findings.places().count());
    let mut table = Table::new(["place", "near", "grade", "what happened, why, and what to do"]);
    for group in findings.places().take(MAX_PLACES) {
        let alike =
            |a: &Found, b: &Found| (a.grade, a.kind, a.cause.name()) == (b.grade, b.kind, b.cause.name());
        for (row, same) in group.chunk_by(alike).enumerate() {
            let (first, worst, at) = (&same[0], worst(same), middle(group));
            let distinct = |words: BTreeSet<&str>| Vec::from_iter(words).join(", ");
            let names = distinct(same.iter().map(|find| find.controller.as_str()).collect());
            let cures = distinct(same.iter().filter_map(|find| find.remedy.as_deref()).collect());
            let cured = same.iter().filter(|find| find.remedy.is_some()).count();
            let cure = match cured {
                0 => "Nothing that was tried cures it.".into(),
                _ if cured == same.len() => format!("Cure: {cures}."),
                _ => format!("Cure for {cured} of {}: {cures}.", same.len()),
            };
            let mend = first.mend.map(|mend| format!(" In the level: {mend}.")).unwrap_or_default();
            let [place, near] =
                if row == 0 { [first.place.to_string(), format!("{at:.1}")] } else { Default::default() };
            let text = format!("{names}: {}. Cause: {}. {cure}{mend}", trouble(worst), worst.why);
            table.push([place.into(), near.into(), graded(worst.grade, worst.severity), text.into()]);
        }
    }
    page.list(table);
    let index = index.display();
    let Some(first) = finds.iter().find(|find| find.cured.is_some()).or(finds.first()) else {
        page.paragraph("Nothing was found: every walk was clean.", Tone::Good);
        let note = format!("{index} shows the level, and any ground that they never reached.");
        page.paragraph(note, Tone::Plain);
        return page;
    };
    let all = if places > MAX_PLACES { format!("all {places} places") } else { "the places".into() };
    let (place, cure) = (first.place, if first.cured.is_some() { ", and then its cure" } else { "" });
    let note = format!(
        "{index} shows {all} on the level, and replays every find. Each is also a course beside it, which gravlab-view \
         opens too. For example, one at place {place}{cure}:"
    );
    page.paragraph(note, Tone::Plain);
    let commands = [first.trial.as_ref().unwrap_or(&first.replay)].into_iter().chain(&first.cured);
    page.code("sh", commands.cloned().collect::<Vec<_>>().join("\n"));
    page
}
