//! Every contestant on every course and engine, in parallel.

use std::convert::identity;

use gravlab_course::{Course, Result, Settings, Trace};
use gravlab_judge::Verdict;
use gravlab_sim::{Contestant, Engine, record_together};
use itertools::{Itertools, iproduct};

use crate::progress::{Meter, sweep};
use crate::results::{Cell, Results};

/// What to compare.
#[derive(Clone)]
pub struct Comparison {
    /// Who runs.
    pub contestants: Vec<Contestant>,
    /// What they run.
    pub courses: Vec<Course>,
    /// With none, each contestant runs on its [home](Contestant::home_engine) alone.
    engines: Option<Vec<Engine>>,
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
        Self { contestants, courses, engines: Some(engines) }
    }

    /// A comparison in which each contestant runs only on its home engine.
    pub fn on_home_engines(contestants: Vec<Contestant>, courses: Vec<Course>) -> Self {
        Self { contestants, courses, engines: None }
    }

    /// The engines that each contestant runs on. On home engines, that is one, which Rapier stands for.
    pub fn engines(&self) -> &[Engine] {
        self.engines.as_deref().unwrap_or(&[Engine::Rapier])
    }

    /// Runs it on rayon's threads. The results do not depend on how many there are.
    pub fn run(&self) -> Results {
        self.run_metered(&())
    }

    /// As [`run`](Self::run), telling `meter` how far along it is.
    pub fn run_metered(&self, meter: &dyn Meter) -> Results {
        Results::new(self.map_recorded(meter, |job, trace| {
            job.cell(trace.map_or_else(identity, |trace| Verdict::of(job.course, &trace)))
        }))
    }

    /// Does `work` for every job: by course, then contestant, then engine.
    pub fn map<T: Send>(&self, meter: &dyn Meter, work: impl Fn(Job) -> T + Sync) -> Vec<T> {
        sweep(meter, self.jobs(), work)
    }

    /// As [`map`](Self::map), with each job's trace, or the verdict on a contestant that cannot attempt it.
    pub fn map_recorded<T: Send>(
        &self,
        meter: &dyn Meter,
        work: impl Fn(Job, Result<Trace, Verdict>) -> T + Sync,
    ) -> Vec<T> {
        /// Longer runs go alone, so that memory holds one of their traces for each thread.
        const SHORT: usize = 10_000;
        // Most of a run is the engine's own step, which those that can share a simulation pay only once.
        let company = |&(index, job): &(usize, Job)| {
            let shares = job.contestant.can_share(job.course) && job.course.ticks() <= SHORT;
            (std::ptr::from_ref(job.course).addr(), job.engine as u8, (!shares).then_some(index))
        };
        let jobs = self.jobs().enumerate().sorted_by_key(company).collect_vec();
        let done: Vec<Vec<_>> = sweep(meter, jobs.chunk_by(|a, b| company(a) == company(b)), |jobs| {
            let (index, job @ Job { contestant, course, engine }) = jobs[0];
            if jobs.len() == 1 {
                let unsupported = Verdict::unsupported(contestant, course, engine);
                let trace = unsupported.map_or_else(|| Ok(contestant.record(course, engine)), Err);
                return vec![(index, work(job, trace))];
            }
            let contestants = jobs.iter().map(|(_, job)| job.contestant).collect_vec();
            let traces = record_together(&contestants, course, engine, |_| {});
            jobs.iter().zip(traces).map(|(&(index, job), trace)| (index, work(job, Ok(trace)))).collect()
        });
        done.into_iter().flatten().sorted_by_key(|&(index, _)| index).map(|(_, answer)| answer).collect()
    }

    fn jobs(&self) -> impl Iterator<Item = Job<'_>> {
        iproduct!(&self.courses, &self.contestants, self.engines()).map(|(course, contestant, &engine)| {
            let engine = if self.engines.is_none() { contestant.home_engine() } else { engine };
            Job { course, contestant, engine }
        })
    }
}
