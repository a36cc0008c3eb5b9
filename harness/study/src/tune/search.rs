//! The search itself: argmin's simulated annealing, over a cost that is made of grades.

use std::cell::RefCell;

use argmin::core::{CostFunction, Error as SearchError, Executor};
use argmin::solver::simulatedannealing::{Anneal, SimulatedAnnealing};
use fastrand::Rng;
use gravlab_course::{Course, Error, Limit, Metric, Result};
use gravlab_judge::Grade;
use gravlab_sim::Engine;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::SeedableRng;

use super::moves::Proposer;
use super::runs::Runs;
use super::space::{Point, Space};
use crate::progress::Meter;
use crate::results::Cell;
use crate::tally::Tally;

/// At first the search may take a step that costs about this much more.
const TEMPERATURE: f64 = 0.25;

/// What a search may spend. It is the same for every contestant.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Sets of settings to try.
    pub trials: usize,
    /// Decides the order of the trials, and the variations of the courses.
    pub seed: u64,
}

impl Budget {
    /// The seed unless another is asked for.
    pub const USUAL_SEED: u64 = 0;
    /// The trials in one search. `recommend` gives each technique as many, unless it is told otherwise.
    pub const ONE_SEARCH: u16 = 40;
    /// The trials that `tune` takes unless it is told otherwise.
    pub const THOROUGH: u16 = 3 * Self::ONE_SEARCH;
}

/// Clean is free, rough costs from 1 to 1.25, and broken costs 2. So it does not pay to make one clean
/// course rough, only to make a broken one rough too.
fn cost_of(cell: &Cell) -> f64 {
    match (cell.verdict.grade, cell.verdict.severity) {
        (Some(Grade::Clean), _) => 0.0,
        (_, Some(severity)) => 1.25 - 0.25 / severity,
        (_, None) => 2.0,
    }
}

/// Settings that were run on everything.
#[derive(Clone)]
pub(super) struct Trial {
    pub(super) point: Point,
    /// On the courses as they were given.
    pub(super) cells: Vec<Cell>,
    cost: f64,
}

/// What a search runs.
pub(super) struct Search<'a> {
    pub(super) space: &'a Space<'a>,
    pub(super) courses: &'a [Course],
    /// Run too, so that a marginal verdict that happens to flip does not pass for a gain.
    pub(super) variations: &'a [Course],
    pub(super) engines: &'a [Engine],
}

struct Problem<'a> {
    search: &'a Search<'a>,
    start: &'a Trial,
    meter: &'a dyn Meter,
    state: RefCell<State>,
}

struct State {
    proposer: Proposer,
    trials_left: usize,
    tried: Vec<Point>,
    /// Each trial that was run on everything, and the one that the search now stands on.
    complete: Vec<Trial>,
    current: usize,
}

impl Search<'_> {
    /// Runs the settings that it starts from.
    pub(super) fn start(&self) -> Result<Trial> {
        Ok(self.complete(self.space.start(), self.runs(&self.space.start())?))
    }

    /// The trials that cost less than `start`, the best first.
    pub(super) fn improve(
        &self,
        start: &Trial,
        trials: usize,
        seed: u64,
        meter: &dyn Meter,
    ) -> Result<Vec<Trial>> {
        let mut better = Vec::new();
        // One search ends near its first gain, which may not be the best one. So a larger budget starts afresh.
        let searches = (trials / usize::from(Budget::ONE_SEARCH)).max(1);
        let mut random = Rng::with_seed(seed);
        for search in 0..searches {
            better.extend(self.anneal(start, (trials + search) / searches, random.u64(..), meter)?);
        }
        // The search may pass through a worse tally, but may not end on one.
        better.retain(|trial| {
            trial.cost < start.cost && Tally::of(&trial.cells).is_no_worse_than(Tally::of(&start.cells))
        });
        better.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        better.dedup_by(|a, b| a.point == b.point);
        Ok(better)
    }

    /// One search from `start`. Returns each trial that it ran on everything.
    fn anneal(&self, start: &Trial, trials: usize, seed: u64, meter: &dyn Meter) -> Result<Vec<Trial>> {
        let (proposer, tried) = (Proposer::new(self.space, seed), vec![start.point.clone()]);
        let state = State { proposer, trials_left: trials, tried, complete: vec![start.clone()], current: 0 };
        let problem = Problem { search: self, start, meter, state: state.into() };
        SimulatedAnnealing::new_with_rng(TEMPERATURE, Xoshiro256PlusPlus::seed_from_u64(seed))
            .and_then(|solver| {
                let from = |state: argmin::core::IterState<_, _, _, _, _, _>| {
                    state.param(start.point.clone()).cost(start.cost).max_iters(trials as u64)
                };
                Executor::new(&problem, solver).configure(from).run().map(drop)
            })
            .map_err(|cause| Error::new(format!("the search failed: {cause}")))?;
        Ok(problem.state.into_inner().complete)
    }

    /// What each unit of [`Space::distance`] costs. More courses give more small gains by chance.
    fn cost_of_change(&self) -> f64 {
        0.02 + 0.002 * self.courses.len() as f64
    }

    fn runs(&self, point: &Point) -> Result<Runs<'_>> {
        let courses = self.courses.iter().chain(self.variations).collect();
        Ok(Runs::new(self.space.at(point)?, courses, self.engines))
    }

    fn cost<'a>(&self, point: &Point, cells: impl Iterator<Item = &'a Cell>) -> f64 {
        cells.map(cost_of).sum::<f64>() + self.cost_of_change() * self.space.distance(point)
    }

    fn complete(&self, point: Point, runs: Runs) -> Trial {
        let mut cells = runs.finish();
        let cost = self.cost(&point, cells.iter());
        cells.truncate(self.courses.len());
        Trial { cost, point, cells }
    }
}

impl Problem<'_> {
    /// Whether it is no worse than the start in how sharply it turns and how late it answers.
    fn keeps_its_feel(&self, trial: &Trial) -> bool {
        /// A player does not feel a shorter wait, s.
        const PROMPT: f64 = 0.1;
        /// A figure that was already past its limit may wander by this factor.
        const NOISE: f64 = 1.05;
        let standard =
            |course: &Course| Limit::standard(course.character(), course.tick_rate(), course.inputs());
        let limits = self.search.courses.first().map(standard).into_iter().flatten();
        let feel =
            limits.filter(|limit| limit.metric == Metric::TurnRate).map(|limit| (limit.metric, limit.value));
        feel.chain([(Metric::InputDelay, PROMPT)]).all(|(metric, limit)| {
            let worst = |trial: &Trial| {
                trial.cells.iter().filter_map(|cell| cell.verdict.metrics[metric]).fold(0.0, f64::max)
            };
            worst(trial) <= limit.max(NOISE * worst(self.start))
        })
    }
}

impl Anneal for &Problem<'_> {
    type Param = Point;
    type Output = Point;
    type Float = f64;

    fn anneal(&self, point: &Point, _: f64) -> Result<Point, SearchError> {
        let State { proposer, trials_left, tried, complete, current } = &mut *self.state.borrow_mut();
        *current = complete.iter().position(|trial| trial.point == *point).unwrap_or(*current);
        let next = proposer.propose(self.search.space, point, *trials_left, |each| !tried.contains(each));
        tried.extend(next.clone());
        *trials_left -= 1;
        Ok(next.unwrap_or_else(|| point.clone()))
    }
}

impl CostFunction for &Problem<'_> {
    type Param = Point;
    type Output = f64;

    /// Most proposals mend nothing. So what fails now is run first, and the rest only after a gain.
    fn cost(&self, point: &Point) -> Result<f64, SearchError> {
        /// The search would all but never take a step that costs this much more.
        const HOPELESS: f64 = 4.0 * TEMPERATURE;
        let (search, state) = (self.search, &mut *self.state.borrow_mut());
        let current = &state.complete[state.current];
        self.meter.advance();
        if current.point == *point {
            return Ok(current.cost);
        }
        let failure = |course: usize| current.cells.get(course).filter(|cell| cost_of(cell) > 0.0);
        let least_cost = |runs: &Runs| search.cost(point, runs.worst_so_far().flatten());
        let cost_of_failures = search.cost(&current.point, current.cells.iter());
        let mut runs = search.runs(point).map_err(|error| SearchError::msg(error.to_string()))?;

        runs.make(|course, engine| failure(course).is_some_and(|cell| cell.engine == Some(engine)));
        let differs = |(now, before): (Option<&Cell>, _)| now.is_some_and(|now| now != before);
        state.proposer.note_effect(runs.worst_so_far().zip(&current.cells).any(differs));
        if least_cost(&runs) < cost_of_failures {
            runs.make(|course, _| failure(course).is_some());
        }
        if least_cost(&runs) >= cost_of_failures {
            return Ok(f64::INFINITY);
        }
        // Rapier comes first, and takes a tenth of Avian's time.
        runs.make(|_, engine| engine == search.engines[0]);
        if least_cost(&runs) > current.cost + HOPELESS {
            return Ok(f64::INFINITY);
        }
        let trial = search.complete(point.clone(), runs);
        if !self.keeps_its_feel(&trial) {
            return Ok(f64::INFINITY);
        }
        let cost = trial.cost;
        state.complete.push(trial);
        Ok(cost)
    }
}
