//! `gravlab standings`.

use clap::Args;
use gravlab_course::{Given, Result};
use gravlab_report::pages;
use gravlab_study::totals;

use super::console::ProgressBar;
use super::exit::Exit;
use super::options::{Courses, LineUp, Session};
use super::runnable::check_attempts;

#[derive(Args)]
pub(super) struct Options {
    #[command(flatten)]
    line_up: LineUp,
    #[command(flatten)]
    courses: Courses,
}

pub(super) fn run(session: &Session, options: Options) -> Result<Exit> {
    let comparison = session.comparison(&options.line_up, &options.courses)?;
    check_attempts(&comparison)?;
    let provisions = session.settings.given().map_or(Given::ALL.to_vec(), |given| vec![given]);
    let totals = totals(&comparison, &provisions, &ProgressBar::new())?;
    session.print_records(&totals, || pages::standings::page(&comparison, &totals))
}
