//! `gravlab invariance`.

use clap::Args;
use serde_json::json;

use super::Finish;
use super::options::{Courses, Field, Session, progress};
use crate::output::{Page, Sheet, Text, Tone};
use crate::results::JSON_VERSION;
use crate::study::invariance::{Change, Stability, stability};
use crate::{Contestant, Engine, Result};

#[derive(Args)]
pub(super) struct Options {
    #[command(flatten)]
    field: Field,
    #[command(flatten)]
    courses: Courses,
    /// A change to try; repeat for more [default: all but tuning]
    #[arg(long, value_enum, ignore_case = true)]
    change: Vec<Change>,
    /// List every verdict that changed
    #[arg(long)]
    why: bool,
    /// Exit with 1 if a verdict that is not marginal changes
    #[arg(long)]
    check: bool,
}

pub(super) fn run(session: &Session, options: Options) -> Result<Finish> {
    /// With no more changed verdicts than this, they are listed without being asked for.
    const FEW: usize = 20;
    let mut comparison = session.comparison(&options.field, &options.courses)?;
    let mut changes = if options.change.is_empty() { Change::OF_THE_WORLD.to_vec() } else { options.change };
    changes.dedup();
    // The other engine is itself one of the changes.
    let one_engine = options.field.engine.is_empty();
    if one_engine {
        comparison.engines = vec![Engine::Rapier];
    }
    let bar = progress(comparison.len());
    let results = comparison.map(&|| bar.inc(1), |mut job| {
        if one_engine {
            job.engine = job.contestant.home_engine();
        }
        stability(job, &changes)
    });
    let results = results.into_iter().collect::<Result<Vec<_>>>()?;
    drop(bar);

    let page = || {
        let mut page = Page::default();
        page.grid(summary(&results, &comparison.contestants, &changes));
        let legend = format!(
            "Verdicts changed, of {} each. Those after + are marginal: a shift of the start by 1 cm or less flips them too.",
            comparison.courses.len() * comparison.engines.len()
        );
        page.paragraph(legend, Tone::Faint);
        let flips = flips(&results);
        if options.why || flips.rows.len() <= FEW {
            page.list(flips);
        } else {
            page.paragraph("--why lists them, each with the flag that reproduces it.", Tone::Faint);
        }
        page
    };
    session.print(
        &json!({ "version": JSON_VERSION, "changes": changes, "results": results }),
        || flips(&results),
        page,
    )?;
    Ok(Finish::checking(options.check, results.iter().any(|result| result.marginal == Some(false))))
}

fn summary(results: &[Stability], contestants: &[Contestant], changes: &[Change]) -> Sheet {
    let mut sheet =
        Sheet::new(std::iter::once("controller".into()).chain(changes.iter().map(|change| change.name())));
    for contestant in contestants {
        let cell = |&change: &Change| {
            let count = |marginal| {
                let own = results.iter().filter(|result| {
                    result.controller == contestant.name() && result.marginal == Some(marginal)
                });
                own.filter(|result| result.changed_by.iter().any(|flip| flip.change == change)).count()
            };
            match (count(false), count(true)) {
                (0, 0) => Text("0".into(), Tone::Good),
                (firm, 0) => Text(firm.to_string(), Tone::Bad),
                (firm, marginal) => {
                    Text(format!("{firm}+{marginal}"), if firm == 0 { Tone::Mixed } else { Tone::Bad })
                }
            }
        };
        sheet.push(std::iter::once(contestant.name().into()).chain(changes.iter().map(cell)));
    }
    sheet
}

fn flips(results: &[Stability]) -> Sheet {
    let mut sheet = Sheet::new(["controller", "course", "engine", "was", "becomes"]);
    for result in results.iter().filter(|result| !result.changed_by.is_empty()) {
        let flags: Vec<_> = result.changed_by.iter().map(|flip| flip.flag.as_str()).collect();
        let was =
            format!("{}{}", result.outcome, if result.marginal == Some(true) { ", marginal" } else { "" });
        let becomes = format!("{} with {}", result.changed_by[0].outcome, flags.join(", or "));
        sheet.push([&result.controller, &result.course, result.engine.name(), &was, &becomes]);
    }
    sheet
}
