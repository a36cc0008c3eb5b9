//! `gravlab limits`.

use clap::Args;
use gravlab_course::{Bounds, Course, Error, Result, Scope, Settings, choose, same_name};
use gravlab_report::pages;
use gravlab_sim::Contestant;
use gravlab_study::{Comparison, Limits, Span, Sweep, standard_sweeps};
use itertools::Itertools;

use super::console::ProgressBar;
use super::exit::Exit;
use super::options::{Courses, LineUp, Session, reasons};
use super::runnable::check_attempts;

#[derive(Args)]
pub(super) struct Options {
    #[command(flatten)]
    line_up: LineUp,
    /// Search only for this limit, such as top_speed; repeat for more
    #[arg(long, value_name = "NAME")]
    limit: Vec<String>,
    /// Sweep this setting instead, from its easiest value to its hardest, on each --course
    #[arg(long, value_name = "KEY=FROM..TO", requires = "course", conflicts_with = "limit")]
    sweep: Option<String>,
    /// A built-in course or a course file to sweep on; repeat for more
    #[arg(long, requires = "sweep")]
    course: Vec<String>,
    /// Say what goes wrong beyond each limit
    #[arg(long)]
    why: bool,
}

pub(super) fn run(session: &Session, options: Options) -> Result<Exit> {
    let (mut contestants, engines) =
        (session.contestants(&options.line_up)?, session.engines(&options.line_up.engine)?);
    let sweeps = match &options.sweep {
        Some(text) => own_sweeps(session, text, &options.course, &mut contestants)?,
        None => {
            let all = standard_sweeps(&session.settings)?;
            session.check_params_of_trials()?;
            let names = || all.iter().map(|sweep| (&sweep.name, &sweep.name));
            let wanted: Vec<_> =
                options.limit.iter().map(|name| choose("limit", name, names())).try_collect()?;
            all.iter().filter(|sweep| wanted.is_empty() || wanted.contains(&&sweep.name)).cloned().collect()
        }
    };
    let courses = sweeps.iter().flat_map(|sweep| sweep.courses.clone()).collect();
    check_attempts(&Comparison::new(contestants.clone(), courses, engines.clone()))?;
    let limits = Limits::search(&sweeps, &contestants, &engines, &ProgressBar::new())?;
    let reasons = reasons(options.why || sweeps.len() == 1 || contestants.len() == 1);
    session.print_records(&limits.0, || pages::limits::page(options.sweep.as_deref(), &limits, reasons))
}

/// One sweep for each course. If the key is a contestant's, the others are dropped.
fn own_sweeps(
    session: &Session,
    text: &str,
    courses: &[String],
    contestants: &mut Vec<Contestant>,
) -> Result<Vec<Sweep>> {
    let malformed = || {
        Error::new(format!("`{text}` is not a sweep"))
            .help("write KEY=FROM..TO, easiest first, as in character.speed=1..30")
    };
    let (key, range) = text.split_once('=').ok_or_else(malformed)?;
    let (from, to) = range.split_once("..").ok_or_else(malformed)?;
    let [easiest, hardest] = [from, to].map(|end| Bounds::ANY.check(key, Scope::default().evaluate(end)?));
    let span = Span { easiest: easiest?, hardest: hardest?, is_whole: same_name(key, "character.air_jumps") };
    if span.easiest == span.hardest {
        return Err(malformed());
    }

    let courses = session.courses(&Courses { course: courses.to_vec(), need: Vec::new() })?;
    for end in [span.easiest, span.hardest] {
        let settings = Settings::new().set(key, end)?;
        session.registry.configured(&settings)?;
        courses.chunks(1).try_for_each(|course| settings.check_params(course))?;
    }
    if session.registry.all().any(|each| each.own_key(key).is_some()) {
        contestants.retain(|each| each.own_key(key).is_some());
        if contestants.is_empty() {
            return Err(Error::new(format!("`{key}` is a setting of none of the chosen controllers"))
                .help("leave out --controller"));
        }
    }
    let sweep = |course: &Course| Sweep {
        name: course.name().into(),
        unit: "",
        key: key.into(),
        span,
        courses: vec![course.clone()],
    };
    Ok(courses.iter().map(sweep).collect())
}
