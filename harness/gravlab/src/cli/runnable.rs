//! A job in which nothing can run is refused, since it would pass for a success.

use gravlab_course::{Error, Result};
use gravlab_sim::{Contestant, Engine};
use gravlab_study::{Comparison, Job};

use super::console::warn;

pub(super) fn nothing_to_run(cause: &str) -> Error {
    Error::new(format!("there is nothing to run: {cause}"))
}

/// Refuses contestants that all need another engine.
pub(super) fn check_engines(contestants: &[Contestant], engines: &[Engine]) -> Result<()> {
    let cause = |each: &Contestant| {
        let can_run = engines.iter().any(|&engine| each.runs_on(engine));
        (!can_run).then(|| format!("{} runs only on {}", each.name(), each.home_engine()))
    };
    match contestants.iter().map(cause).collect::<Option<Vec<_>>>().as_deref() {
        Some([cause, ..]) => Err(nothing_to_run(cause).help("leave out --engine")),
        _ => Ok(()),
    }
}

/// Refuses a comparison in which nobody can attempt any course.
pub(super) fn check_attempts(comparison: &Comparison) -> Result<()> {
    let cause = |Job { contestant, course, engine }: Job| {
        let cause = contestant.unsupported(course, engine)?;
        let mend = if contestant.runs_on(engine) {
            "name another course or controller"
        } else {
            "leave out --engine"
        };
        let (name, course) = (contestant.name(), course.name());
        Some(nothing_to_run(&format!("{name} cannot attempt {course}, since {cause}")).help(mend))
    };
    let causes = comparison.map(&(), cause).into_iter().collect::<Option<Vec<_>>>();
    causes.into_iter().flatten().next().map_or(Ok(()), Err)
}

/// For a command whose results have no place to say so.
pub(super) fn warn_of_other_engines(named: &[Contestant], engines: &[Engine]) {
    for each in named.iter().filter(|each| engines.iter().all(|&engine| !each.runs_on(engine))) {
        warn(&format!("{} is left out, since it runs only on {}", each.name(), each.home_engine()));
    }
}
