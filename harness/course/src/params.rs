//! Which `params.*` settings some courses take notice of.

use crate::error::{Error, Result};
use crate::model::Course;
use crate::names::{canonical, choose, same_name};
use crate::settings::{Assignment, Settings};

impl Settings {
    /// Refuses a `params.*` change that none of these courses would notice.
    pub fn check_params(&self, courses: &[Course]) -> Result<()> {
        let mut known: Vec<_> = courses.iter().flat_map(Course::params).map(|(name, _)| name).collect();
        known.sort_unstable();
        known.dedup();
        for each in self.0.iter().filter(|each| canonical(&each.key).starts_with("params.")) {
            let error = |error: Error| {
                if known.is_empty() { error.help("no chosen course has any [params]") } else { error }
            };
            choose("parameter", &each.key, known.iter().map(|name| (name, ())))
                .map_err(|unknown| each.blame(error(unknown)))?;
        }
        Ok(())
    }

    /// These settings, less any `params.*` that a course does not have.
    pub fn noticed_by(&self, course: &Course) -> Self {
        let noticed = |each: &&Assignment| {
            !canonical(&each.key).starts_with("params.")
                || course.params().any(|(name, _)| same_name(name, &each.key))
        };
        Self(self.0.iter().filter(noticed).cloned().collect())
    }
}
