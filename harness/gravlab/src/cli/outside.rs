//! Entering traces from another engine as a contestant.

use std::collections::HashMap;
use std::path::Path;

use gravlab_course::{Course, Error, Result, Settings, file_name};
use gravlab_sim::Contestant;
use gravlab_study::Comparison;

use super::options::Session;
use super::recording::Recording;

/// What a recorder calls the trace that it leaves in an export's folder.
pub(super) const TRACE: &str = "trace.csv";

/// Refuses a name that is not free for a column beside `others`.
pub(super) fn check_name(session: &Session, name: &str, others: &[Contestant]) -> Result<()> {
    let is_taken = session.registry.get(name).is_ok() || others.iter().any(|other| other.name() == name);
    if name.is_empty() || name.contains(':') || is_taken {
        return Err(Error::new(format!("a column cannot be called `{name}`"))
            .help("give it a name that no contestant has, with no colon"));
    }
    Ok(())
}

/// From `NAME=FOLDER`. It attempts those of the comparison's courses whose exports there have a trace.
pub(super) fn in_exports(session: &Session, comparison: &Comparison, entry: &str) -> Result<Contestant> {
    let (name, folder) = entry.split_once('=').ok_or_else(|| {
        Error::new(format!("`--recorded {entry}` has no name")).help("write it as mine=gravlab-exports")
    })?;
    check_name(session, name, &comparison.contestants)?;
    let mut traces = HashMap::new();
    for course in &comparison.courses {
        let export = Path::new(folder).join(file_name(course.name()));
        if !export.join(TRACE).exists() {
            continue;
        }
        let played = Course::load(&export.display().to_string(), &Settings::new())?;
        if played.to_standalone().to_toml() != course.to_standalone().to_toml() {
            return Err(Error::file("compare", &export, "it is not of the course as that is here")
                .help("export it again with the same --set, or use `gravlab score`"));
        }
        let trace = Recording::default().load(&export.join(TRACE), &played, true)?;
        traces.insert(course.name().to_owned(), trace);
    }
    if traces.is_empty() {
        let mend =
            format!("each should be COURSE/{TRACE}, as `gravlab export --all` and a recorder leave it");
        let cause = "it has no trace of any of these courses";
        return Err(Error::file("compare", Path::new(folder), cause).help(mend));
    }
    Ok(Contestant::recorded(name, traces))
}
