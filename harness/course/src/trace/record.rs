//! Getting a trace from something that can run a course, without knowing what that is.

use std::ops::Deref;

use super::rows::Trace;
use crate::model::Course;

/// Something that can attempt a course. The simulation's `Contestant` is one.
pub trait Attempt {
    /// What it runs on.
    type Engine: Copy;
    /// What can be watched while it runs.
    type Simulation;

    /// Why it cannot attempt this course on this engine, if it cannot.
    fn why_unsupported(&self, course: &Course, engine: Self::Engine) -> Option<String>;

    /// Runs the course, and shows `watch` the simulation at each row.
    fn attempt(
        &self,
        course: &Course,
        engine: Self::Engine,
        watch: &mut dyn FnMut(&mut Self::Simulation),
    ) -> Trace;

    /// The same run where nobody sees the simulation, which may be quicker.
    #[doc(hidden)]
    fn attempt_unwatched(&self, course: &Course, engine: Self::Engine) -> Trace {
        self.attempt(course, engine, &mut |_| {})
    }
}

/// Something that characters are running in. The `Simulation` is one.
pub trait Observe {
    /// Adds a character's present row to its trace, unless it has broken down. Returns whether it did.
    fn observe(&self, character: usize, trace: &mut Trace) -> bool;
}

// These two let a reference or a smart pointer stand in, as it would for a concrete type.
impl<T: Deref<Target: Attempt>> Attempt for T {
    type Engine = <T::Target as Attempt>::Engine;
    type Simulation = <T::Target as Attempt>::Simulation;

    fn why_unsupported(&self, course: &Course, engine: Self::Engine) -> Option<String> {
        self.deref().why_unsupported(course, engine)
    }

    fn attempt(
        &self,
        course: &Course,
        engine: Self::Engine,
        watch: &mut dyn FnMut(&mut Self::Simulation),
    ) -> Trace {
        self.deref().attempt(course, engine, watch)
    }

    fn attempt_unwatched(&self, course: &Course, engine: Self::Engine) -> Trace {
        self.deref().attempt_unwatched(course, engine)
    }
}

impl<T: Deref<Target: Observe>> Observe for T {
    fn observe(&self, character: usize, trace: &mut Trace) -> bool {
        self.deref().observe(character, trace)
    }
}

impl Trace {
    /// Runs a contestant through a course.
    pub fn record<C: Attempt>(contestant: &C, course: &Course, engine: C::Engine) -> Self {
        contestant.attempt_unwatched(course, engine)
    }

    /// Runs a contestant through a course, and shows `watch` the simulation at each row.
    pub fn record_watching<C: Attempt>(
        contestant: &C,
        course: &Course,
        engine: C::Engine,
        mut watch: impl FnMut(&mut C::Simulation),
    ) -> Self {
        contestant.attempt(course, engine, &mut watch)
    }

    /// Adds a character's present row, unless it has broken down. Returns whether it did.
    pub fn extend(&mut self, simulation: &impl Observe, character: usize) -> bool {
        simulation.observe(character, self)
    }
}
