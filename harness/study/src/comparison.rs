//! Every contestant on every course and engine, in parallel.

use gravlab_course::{Course, Result, Settings, Trace};
use gravlab_judge::Verdict;
use gravlab_sim::{Contestant, Engine};
use itertools::iproduct;

use crate::progress::{Meter, sweep};
use crate::results::{Cell, Results};

/// What to compare.
#[derive(Clone)]
pub struct Comparison {
    /// Who runs.
    pub contestants: Vec<Contestant>,
    /// What they run.
    pub courses: Vec<Course>,
    engines: Engines,
}

/// The engines that a [`Comparison`] runs on.
#[derive(Clone)]
enum Engines {
    EachOf(Vec<Engine>),
    /// Each contestant's [home](Contestant::home_engine) alone.
    Home,
}

/// One run of a [`Comparison`].
#[derive(Clone, Copy)]
pub struct Job<'a> {
    /// Who runs.
    pub contestant: &'a Contestant,
    /// What it runs.
    pub course: &'a Course,
    /// What it runs on.
    pub engine: Engine,
}

impl Job<'_> {
    /// Runs it and judges it.
    pub fn verdict(self) -> Verdict {
        Verdict::run(self.contestant, self.course, self.engine)
    }

    /// Its trace, or the verdict on a contestant that cannot attempt it.
    pub fn record(self) -> Result<Trace, Verdict> {
        Verdict::unsupported(self.contestant, self.course, self.engine)
            .map_or_else(|| Ok(self.contestant.record(self.course, self.engine)), Err)
    }

    /// The verdict with these settings on top of the course's and the contestant's own.
    pub fn verdict_with(self, settings: &Settings) -> Result<Verdict> {
        Ok(Verdict::run(&self.contestant.configured(settings)?, &self.course.with(settings)?, self.engine))
    }

    /// A verdict, with its labels.
    pub fn cell(self, verdict: Verdict) -> Cell {
        Cell::new(self.contestant, self.course, self.engine, verdict)
    }
}

impl Comparison {
    /// A comparison of each of these with each.
    pub fn new(contestants: Vec<Contestant>, courses: Vec<Course>, engines: Vec<Engine>) -> Self {
        Self { contestants, courses, engines: Engines::EachOf(engines) }
    }

    /// A comparison in which each contestant runs only on its home engine.
    pub fn on_home_engines(contestants: Vec<Contestant>, courses: Vec<Course>) -> Self {
        Self { contestants, courses, engines: Engines::Home }
    }

    /// The engines that each contestant runs on. On home engines, that is one, which Rapier stands for.
    pub fn engines(&self) -> &[Engine] {
        if let Engines::EachOf(engines) = &self.engines { engines } else { &[Engine::Rapier] }
    }

    /// Runs it on rayon's threads. The results do not depend on how many there are.
    pub fn run(&self) -> Results {
        self.run_metered(&())
    }

    /// As [`run`](Self::run), telling `meter` how far along it is.
    pub fn run_metered(&self, meter: &dyn Meter) -> Results {
        Results::new(self.map(meter, |job| job.cell(job.verdict())))
    }

    /// Does `work` for every job: by course, then contestant, then engine.
    pub fn map<T: Send>(&self, meter: &dyn Meter, work: impl Fn(Job) -> T + Sync) -> Vec<T> {
        sweep(meter, self.jobs(), work)
    }

    fn jobs(&self) -> impl Iterator<Item = Job<'_>> {
        iproduct!(&self.courses, &self.contestants, self.engines()).map(|(course, contestant, &engine)| {
            let engine =
                if matches!(self.engines, Engines::Home) { contestant.home_engine() } else { engine };
            Job { course, contestant, engine }
        })
    }
}
