//! Getting a trace from something that can run a course, without knowing what that is.

use super::rows::Trace;
use crate::model::Course;

/// Something that can attempt a course. It lets `Verdict::run` take a contestant, of which the judge knows nothing.
pub trait Attempt {
    /// What it runs on.
    type Engine: Copy;

    /// Why it cannot attempt this course on this engine, if it cannot.
    fn why_unsupported(&self, course: &Course, engine: Self::Engine) -> Option<String>;

    /// Runs the course.
    fn attempt(&self, course: &Course, engine: Self::Engine) -> Trace;
}
