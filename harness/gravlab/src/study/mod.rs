//! Questions that take many runs to answer.

pub(crate) mod claims;
pub(crate) mod invariance;
pub(crate) mod limits;
pub(crate) mod search;

use crate::{Course, Result, Settings};

/// Courses that exist to be varied by a study, and so are in no table.
const TRIALS: [(&str, &str); 7] = [
    ("top-speed", include_str!("../../trials/top-speed.toml")),
    ("edge", include_str!("../../trials/edge.toml")),
    ("step", include_str!("../../trials/step.toml")),
    ("gap", include_str!("../../trials/gap.toml")),
    ("feet-first", include_str!("../../trials/feet-first.toml")),
    ("wall-left", include_str!("../../trials/wall-left.toml")),
    ("three-planets", include_str!("../../trials/three-planets.toml")),
];

/// Every course that a study might load.
pub(crate) fn all_courses(settings: &Settings) -> Result<Vec<Course>> {
    TRIALS
        .iter()
        .map(|&(name, _)| name)
        .chain(Course::built_in_names())
        .map(|name| course(name, settings))
        .collect()
}

/// A trial or a built-in course.
fn course(name: &str, settings: &Settings) -> Result<Course> {
    match TRIALS.iter().find(|&&(trial, _)| trial == name) {
        Some((_, text)) => Course::from_text(&format!("{name}.toml"), text, settings),
        None => Course::load(name, settings),
    }
}
