//! Every contestant on every course and engine, in parallel.

use rayon::prelude::*;

use crate::{Cell, Contestant, Course, Engine, Result, Results, Settings, Verdict};

/// What to compare.
#[derive(Clone)]
pub struct Comparison {
    pub(crate) contestants: Vec<Contestant>,
    pub(crate) courses: Vec<Course>,
    pub(crate) engines: Vec<Engine>,
}

/// One run of a [`Comparison`].
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub(crate) contestant: &'a Contestant,
    pub(crate) course: &'a Course,
    pub(crate) engine: Engine,
}

impl Job<'_> {
    pub(crate) fn verdict(self) -> Verdict {
        Verdict::run(self.contestant, self.course, self.engine)
    }

    /// The verdict with these settings on top of the course's and the contestant's own.
    pub(crate) fn verdict_with(self, settings: &Settings) -> Result<Verdict> {
        Ok(Verdict::run(&self.contestant.configured(settings)?, &self.course.with(settings)?, self.engine))
    }

    pub(crate) fn cell(self, verdict: Verdict) -> Cell {
        Cell::new(self.contestant, self.course, self.engine, verdict)
    }
}

impl Comparison {
    /// A comparison of each of these with each.
    pub fn new(contestants: Vec<Contestant>, courses: Vec<Course>, engines: Vec<Engine>) -> Self {
        Self { contestants, courses, engines }
    }

    /// Runs it on rayon's threads. The results do not depend on how many there are.
    pub fn run(&self) -> Results {
        Results { cells: self.map(&|| (), |job| job.cell(job.verdict())) }
    }

    pub(crate) fn len(&self) -> usize {
        self.contestants.len() * self.courses.len() * self.engines.len()
    }

    /// Does `work` for every job, and calls `done` after each.
    pub(crate) fn map<T: Send>(&self, done: &(dyn Fn() + Sync), work: impl Fn(Job) -> T + Sync) -> Vec<T> {
        let (contestants, engines) = (self.contestants.len(), self.engines.len());
        let job = |index: usize| Job {
            course: &self.courses[index / engines / contestants],
            contestant: &self.contestants[index / engines % contestants],
            engine: self.engines[index % engines],
        };
        // Runs differ a hundredfold in length, so threads take them one at a time.
        (0..self.len())
            .into_par_iter()
            .with_max_len(1)
            .map(|index| work(job(index)))
            .inspect(|_| done())
            .collect()
    }
}
