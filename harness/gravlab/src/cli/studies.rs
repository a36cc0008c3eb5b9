//! The commands that only run a study and print it: `claims`, `feel`, `invariance`, `repairs` and `standings`.

use clap::Args;
use gravlab_course::{Error, Given, Result, Settings};
use gravlab_report::pages;
use gravlab_study::{Article, Change, Feel, JSON_VERSION, stability, test_claims, totals};
use itertools::Itertools;
use serde_json::json;

use super::console::ProgressBar;
use super::exit::Exit;
use super::options::{Courses, LineUp, Session, reasons};
use super::runnable::check_attempts;

#[derive(Args)]
pub(super) struct ClaimsOptions {
    /// rapier or avian [default: both]
    #[arg(long)]
    engine: Vec<String>,
}

pub(super) fn claims(session: &Session, options: ClaimsOptions) -> Result<Exit> {
    session.check_params_of_trials()?;
    let engines = session.engines(&options.engine)?;
    let claims = test_claims(&session.registry, &session.settings, &engines, &ProgressBar::new())?;
    session.print(
        &json!({ "version": JSON_VERSION, "claims": claims }),
        || pages::claims::table(&claims),
        || pages::claims::page(&claims, engines.len()),
    )
}

#[derive(Args)]
pub(super) struct FeelOptions {
    #[command(flatten)]
    line_up: LineUp,
    /// The character's: instant, galaxy or precise [default: instant]
    #[arg(long, value_name = "PRESET")]
    feel: Option<String>,
}

pub(super) fn feel(session: &Session, options: FeelOptions) -> Result<Exit> {
    let line_up = &options.line_up;
    let preset = |settings: Settings, name| settings.set_from("character.feel", name, "--feel");
    let settings = options.feel.iter().try_fold(session.settings.clone(), preset)?;
    let any_trial = vec![session.course("start-stop-reverse")?];
    let comparison = session.on_named_or_home_engines(line_up, session.runnable(line_up)?.0, any_trial)?;
    let feels = comparison.map(&ProgressBar::new(), |job| {
        job.contestant.runs_on(job.engine).then(|| Feel::measure(job.contestant, job.engine, &settings))
    });
    let feels = feels.into_iter().flatten().collect::<Result<Vec<_>>>()?;
    session.print_records(&feels, || pages::feel::page(&feels))
}

#[derive(Args)]
pub(super) struct InvarianceOptions {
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

pub(super) fn invariance(session: &Session, options: InvarianceOptions) -> Result<Exit> {
    let (contestants, courses) = (session.contestants(&options.line_up)?, session.courses(&options.courses)?);
    // The other engine is itself one of the changes.
    let comparison = session.on_named_or_home_engines(&options.line_up, contestants, courses)?;
    check_attempts(&comparison)?;
    let named = if options.change.is_empty() { Change::OF_THE_WORLD.to_vec() } else { options.change };
    let changes: Vec<_> = named.into_iter().unique().collect();
    let results = comparison.map(&ProgressBar::new(), |job| stability(job, &changes));
    let results = results.into_iter().collect::<Result<Vec<_>>>()?;

    session.print(
        &json!({ "version": JSON_VERSION, "changes": changes, "results": results }),
        || pages::invariance::flips(&results),
        || pages::invariance::page(&comparison, &changes, &results, reasons(options.why)),
    )?;
    Ok(Exit::checking(options.check, results.iter().any(|result| result.marginal == Some(false))))
}

#[derive(Args)]
pub(super) struct RepairsOptions {
    /// An article's technique, such as raycast-normal. `gravlab list` has them all
    #[arg(value_name = "TECHNIQUE")]
    controller: String,
    #[command(flatten)]
    courses: Courses,
    /// rapier or avian [default: both]
    #[arg(long)]
    engine: Vec<String>,
}

pub(super) fn repairs(session: &Session, options: RepairsOptions) -> Result<Exit> {
    let line_up =
        LineUp { controller: vec![options.controller], engine: options.engine, ..LineUp::default() };
    let comparison = session.comparison(&line_up, &options.courses)?;
    let contestant = &comparison.contestants[0];
    let article = Article::of(contestant).filter(|_| !contestant.is_preset()).ok_or_else(|| {
        Error::new(format!("{} has no repairs to undo", contestant.name()))
            .help("name an article's technique, such as raycast-normal")
    })?;
    let meter = &ProgressBar::new();
    let all = article.undo_repairs(
        contestant,
        &session.defaults,
        &comparison.courses,
        comparison.engines(),
        meter,
    )?;
    session.print_records(&all, || pages::repairs::page(article, &all))
}

#[derive(Args)]
pub(super) struct StandingsOptions {
    #[command(flatten)]
    line_up: LineUp,
    #[command(flatten)]
    courses: Courses,
}

pub(super) fn standings(session: &Session, options: StandingsOptions) -> Result<Exit> {
    let comparison = session.comparison(&options.line_up, &options.courses)?;
    check_attempts(&comparison)?;
    let provisions = session.settings.given().map_or(Given::ALL.to_vec(), |given| vec![given]);
    let totals = totals(&comparison, &provisions, &ProgressBar::new())?;
    session.print_records(&totals, || pages::standings::page(&comparison, &totals))
}
