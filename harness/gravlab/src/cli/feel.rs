//! `gravlab feel`.

use clap::Args;
use gravlab_course::{Result, Settings};
use gravlab_report::pages;
use gravlab_study::Feel;

use super::console::ProgressBar;
use super::exit::Exit;
use super::options::{LineUp, Session};

#[derive(Args)]
pub(super) struct Options {
    #[command(flatten)]
    line_up: LineUp,
    /// The character's: instant, galaxy or precise [default: instant]
    #[arg(long, value_name = "PRESET")]
    feel: Option<String>,
}

pub(super) fn run(session: &Session, Options { line_up, feel }: Options) -> Result<Exit> {
    let preset = |settings: Settings, name| settings.set_from("character.feel", name, "--feel");
    let settings = feel.iter().try_fold(session.settings.clone(), preset)?;
    let any_trial = vec![session.course("start-stop-reverse")?];
    let comparison = session.on_named_or_home_engines(&line_up, session.runnable(&line_up)?.0, any_trial)?;
    let feels = comparison.map(&ProgressBar::new(), |job| {
        job.contestant.runs_on(job.engine).then(|| Feel::measure(job.contestant, job.engine, &settings))
    });
    let feels = feels.into_iter().flatten().collect::<Result<Vec<_>>>()?;
    session.print_records(&feels, || pages::feel::page(&feels))
}
