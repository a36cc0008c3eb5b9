//! `gravlab claims`.

use clap::Args;
use gravlab_course::Result;
use gravlab_report::pages;
use gravlab_study::{JSON_VERSION, test_claims};
use serde_json::json;

use super::console::ProgressBar;
use super::exit::Exit;
use super::options::Session;

#[derive(Args)]
pub(super) struct Options {
    /// rapier or avian [default: both]
    #[arg(long)]
    engine: Vec<String>,
}

pub(super) fn run(session: &Session, options: Options) -> Result<Exit> {
    session.check_params_of_trials()?;
    let engines = session.engines(&options.engine)?;
    let claims = test_claims(&session.registry, &session.settings, &engines, &ProgressBar::new())?;
    session.print(
        &json!({ "version": JSON_VERSION, "claims": claims }),
        || pages::claims::table(&claims),
        || pages::claims::page(&claims, engines.len()),
    )
}
