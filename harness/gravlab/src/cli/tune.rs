//! `gravlab tune`.

use std::path::PathBuf;

use clap::Args;
use gravlab_course::Result;
use gravlab_report::pages;
use gravlab_study::{Budget, Comparison, JSON_VERSION, Meter, Tuner};
use serde_json::json;

use super::console::ProgressBar;
use super::exit::Exit;
use super::interrupt::write_file;
use super::options::{Courses, Search, Session};
use super::runnable::check_attempts;

#[derive(Args)]
pub(super) struct Options {
    /// A contestant, such as raycast-normal or avian-slide
    controller: String,
    #[command(flatten)]
    courses: Courses,
    /// rapier or avian [default: both, or a rival's own]
    #[arg(long)]
    engine: Vec<String>,
    #[command(flatten)]
    search: Search,
    /// Write the settings to this file, for --settings
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub(super) fn run(session: &Session, options: Options) -> Result<Exit> {
    let (contestant, budget) =
        (session.registry.get(&options.controller)?, options.search.budget(Budget::THOROUGH));
    let (courses, engines) = (session.courses(&options.courses)?, session.engines(&options.engine)?);
    check_attempts(&Comparison::new(vec![contestant.clone()], courses.clone(), engines.clone()))?;
    session.will_write(options.out.as_deref())?;

    let meter = ProgressBar::new();
    meter.start(budget.trials + 1);
    let tuner = Tuner { registry: &session.defaults, held: &session.settings, engines: &engines, budget };
    let tuning = tuner.tune(contestant, &courses, &meter)?;
    meter.advance();

    if let Some(path) = &options.out {
        write_file(path, session.settings.clone().and(&tuning.settings()?).to_toml())?;
    }
    let document = json!({
        "version": JSON_VERSION, "controller": contestant.name(), "settings": tuning.settings_by_key(),
        "before": tuning.before, "after": tuning.after(), "held_out": tuning.held_out,
        "trials": budget.trials, "seed": budget.seed, "given": session.settings.given().unwrap_or_default(),
    });
    session.print(&document, || pages::tune::table(&tuning), || pages::tune::page(&tuning, budget))
}
