//! `gravlab invariance`.

use clap::Args;
use gravlab_course::Result;
use gravlab_report::pages;
use gravlab_study::{Change, JSON_VERSION, stability};
use serde_json::json;

use super::console::ProgressBar;
use super::exit::Exit;
use super::options::{Courses, LineUp, Session, reasons};
use super::runnable::check_attempts;

#[derive(Args)]
pub(super) struct Options {
    #[command(flatten)]
    line_up: LineUp,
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

pub(super) fn run(session: &Session, options: Options) -> Result<Exit> {
    let (contestants, courses) = (session.contestants(&options.line_up)?, session.courses(&options.courses)?);
    // The other engine is itself one of the changes.
    let comparison = session.on_named_or_home_engines(&options.line_up, contestants, courses)?;
    check_attempts(&comparison)?;
    let mut changes = if options.change.is_empty() { Change::OF_THE_WORLD.to_vec() } else { options.change };
    changes.dedup();
    let results = comparison.map(&ProgressBar::new(), |job| stability(job, &changes));
    let results = results.into_iter().collect::<Result<Vec<_>>>()?;

    session.print(
        &json!({ "version": JSON_VERSION, "changes": changes, "results": results }),
        || pages::invariance::flips(&results),
        || pages::invariance::page(&comparison, &changes, &results, reasons(options.why)),
    )?;
    Ok(Exit::checking(options.check, results.iter().any(|result| result.marginal == Some(false))))
}
