//! The articles' claims, with their evidence.

use gravlab_study::{Evidence, TestedClaim};

use crate::page::Page;
use crate::table::{Table, Text, Tone};

/// A row for each piece of evidence.
pub fn table(claims: &[TestedClaim]) -> Table {
    let mut table = Table::new(["number", "claim", "verdict", "engine", "measured", "bearing"]);
    for TestedClaim { number, claim, verdict, evidence, .. } in claims {
        for each in evidence {
            table.push([
                number.to_string().as_str(),
                claim,
                verdict,
                each.engine.name(),
                &each.measured,
                &bearing(each).0,
            ]);
        }
    }
    table
}

/// The verdicts, and then the evidence for each. They were tested on this many engines.
pub fn page(claims: &[TestedClaim], engines: usize) -> Page {
    let (mut page, mut summary) = (Page::default(), Table::new(["number", "verdict", "claim"]));
    claims.iter().for_each(|claim| summary.push([&claim.number.to_string(), claim.verdict, claim.claim]));
    page.list(summary);
    for claim in claims {
        page.heading(format!("{}. {}: {}", claim.number, claim.claim, claim.verdict.to_uppercase()));
        let mut table = Table::new(["", ""]);
        for (evidence, text) in merged_evidence(claim, engines) {
            table.push([bearing(evidence), text.into()]);
        }
        page.list(table);
    }
    page.note("The repaired forms are tested unless one is named as published, so that a bug is not held against an idea.");
    page
}

pub(crate) fn bearing(evidence: &Evidence) -> Text {
    match evidence.supports {
        Some(true) => Text("for".into(), Tone::Good),
        Some(false) => Text("against".into(), Tone::Bad),
        None => Text("aside".into(), Tone::Faint),
    }
}

/// The evidence in words. Where every engine gave the same, it stands once.
pub(crate) fn merged_evidence(claim: &TestedClaim, engines: usize) -> Vec<(&Evidence, String)> {
    let each = claim.evidence.len() / engines;
    let words = |index: usize| {
        let same: Vec<_> = claim.evidence.iter().skip(index).step_by(each).collect();
        if same.iter().all(|other| other.measured == same[0].measured) {
            return vec![(same[0], same[0].measured.clone())];
        }
        same.into_iter().map(|one| (one, format!("{} ({})", one.measured, one.engine))).collect()
    };
    (0..each).flat_map(words).collect()
}
