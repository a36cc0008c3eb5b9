//! A job in which nothing can run is refused, since it would pass for a success.

use gravlab_course::{Error, Result};
use gravlab_study::{Comparison, Job};

pub(super) fn nothing_to_run(cause: &str) -> Error {
    Error::new(format!("there is nothing to run: {cause}"))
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
