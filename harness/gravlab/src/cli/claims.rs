//! `gravlab claims`.

use clap::Args;
use serde_json::json;

use super::Finish;
use super::options::{Session, progress};
use crate::output::{Page, Sheet, Text, Tone};
use crate::results::JSON_VERSION;
use crate::study::claims::{CLAIMS, Evidence, Tested, test_all};
use crate::{Engine, Result};

#[derive(Args)]
pub(super) struct Options {
    /// rapier or avian [default: both]
    #[arg(long)]
    engine: Vec<String>,
}

pub(super) fn test(session: &Session, engines: &[Engine]) -> Result<Vec<Tested>> {
    let bar = progress(CLAIMS.len());
    test_all(&session.registry, &session.settings, engines, &|| bar.inc(1))
}

pub(super) fn run(session: &Session, options: Options) -> Result<Finish> {
    session.check_params_of_trials()?;
    let engines = session.engines(&options.engine)?;
    let claims = test(session, &engines)?;
    session.print(
        &json!({ "version": JSON_VERSION, "claims": claims }),
        || sheet(&claims),
        || page(&claims, engines.len()),
    )?;
    Ok(Finish::Done)
}

fn sheet(claims: &[Tested]) -> Sheet {
    let mut sheet = Sheet::new(["number", "claim", "verdict", "engine", "measured", "bearing"]);
    for claim in claims {
        for evidence in &claim.evidence {
            sheet.push([
                &claim.number.to_string(),
                claim.claim,
                claim.verdict,
                evidence.engine.name(),
                &evidence.measured,
                &evidence.bearing().0,
            ]);
        }
    }
    sheet
}

fn page(claims: &[Tested], engines: usize) -> Page {
    let (mut page, mut summary) = (Page::default(), Sheet::new(["number", "verdict", "claim"]));
    claims.iter().for_each(|claim| summary.push([&claim.number.to_string(), claim.verdict, claim.claim]));
    page.list(summary);
    for claim in claims {
        page.heading(format!("{}. {}: {}", claim.number, claim.claim, claim.verdict.to_uppercase()));
        let mut sheet = Sheet::new(["", ""]);
        claim
            .merged_evidence(engines)
            .into_iter()
            .for_each(|(evidence, text): (&Evidence, _)| sheet.push([evidence.bearing(), Text::from(text)]));
        page.list(sheet);
    }
    page.paragraph("The repaired forms are tested unless one is named as published, so that a bug is not held against an idea.", Tone::Faint);
    page
}
