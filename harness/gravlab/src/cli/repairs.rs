//! `gravlab repairs`.

use clap::Args;
use gravlab_course::{Error, Result};
use gravlab_report::pages;
use gravlab_study::Article;

use super::console::ProgressBar;
use super::exit::Exit;
use super::options::{Courses, LineUp, Session};

#[derive(Args)]
pub(super) struct Options {
    /// An article's technique, such as raycast-normal. `gravlab list` has them all
    #[arg(value_name = "TECHNIQUE")]
    controller: String,
    #[command(flatten)]
    courses: Courses,
    /// rapier or avian [default: both]
    #[arg(long)]
    engine: Vec<String>,
}

pub(super) fn run(session: &Session, Options { controller, courses, engine }: Options) -> Result<Exit> {
    let line_up = LineUp { controller: vec![controller], engine, ..LineUp::default() };
    let comparison = session.comparison(&line_up, &courses)?;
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
