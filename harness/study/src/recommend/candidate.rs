//! How one technique does for a game.

use gravlab_core::Needs;
use gravlab_course::{Given, Result, Settings, figures_apart};
use gravlab_judge::{Fault, Grade};
use gravlab_sim::Contestant;
use serde::Serialize;

use super::courses::GameCourse;
use super::game::Game;
use crate::bench::Cost;
use crate::progress::Meter;
use crate::reproduce::{command_line, reproduce};
use crate::results::{Cell, needs_name};
use crate::tally::{GLARING, Tally, providing, worst_cells};
use crate::tune::{Tuner, Tuning};

/// A measured reason against a technique.
#[derive(Clone, Serialize)]
pub struct Failure {
    /// What it fails.
    pub course: String,
    /// How badly.
    pub grade: Grade,
    /// How many times its limit the worst quality is, if it did the task.
    pub severity: Option<f64>,
    /// Why.
    pub reason: String,
    /// The command that shows it.
    pub command: String,
    /// The kind of thing that went wrong. `None` for a crowd that is over its budget.
    #[serde(skip)]
    pub fault: Option<Fault>,
}

/// How one technique does for the game.
#[derive(Serialize)]
pub struct Candidate {
    /// Its name.
    pub controller: String,
    /// Whether it has no failures.
    pub fits: bool,
    /// What the search changed.
    pub settings: serde_json::Map<String, serde_json::Value>,
    /// On the game's courses, with those settings.
    pub grades: Tally,
    /// Likewise, without them.
    pub untuned: Tally,
    /// On variations of the courses that the search never saw.
    pub held_out: Tally,
    /// What is past the game's tolerance, the worst first.
    pub failures: Vec<Failure>,
    /// What is rough but within it.
    pub tolerated: Vec<Failure>,
    /// What it reads of a level.
    pub needs: &'static str,
    /// What the levels provided in these runs.
    pub given: Given,
    /// Whether it moves by the shared mover, for which a port may use its engine's own.
    pub is_on_mover: bool,
    /// What a port rewrites, shared code included, but not that mover.
    pub lines_of_code: Option<u32>,
    /// Those of its rule for down alone.
    pub lines_of_rule: Option<u32>,
    /// For the whole crowd, on one thread and the slower engine.
    pub ms_per_tick: Option<f64>,
    /// The search, and the contestant that came of it.
    #[serde(skip)]
    pub tuning: Tuning,
}

/// The provisions under which a contestant might do its best, the least first. A user's own courses are played as
/// they are marked, and with no less.
pub(super) fn worth_trying(contestant: &Contestant, willing: Given, has_own: bool) -> Vec<Given> {
    match contestant.needs() {
        _ if has_own => vec![willing],
        Needs::Colliders => vec![Given::Colliders],
        Needs::Centre => vec![willing.min(Given::Centres)],
        _ => Given::ALL.iter().copied().filter(|&given| given <= willing).collect(),
    }
}

/// A key that sorts the better first. There is no blended score: each measure only breaks the ties of the one before.
pub(super) fn merit(grades: Tally, is_over_budget: bool, glaring: usize, failures: usize) -> [usize; 5] {
    [grades.broken, is_over_budget.into(), glaring, failures, grades.rough]
}

impl Failure {
    fn new(cell: &Cell, course: &GameCourse, own: &Settings) -> Self {
        let words = [course.words(&cell.controller), vec!["--engine", cell.engine_name()]].concat();
        Self {
            course: cell.course.clone(),
            grade: cell.grade(),
            severity: cell.severity(),
            reason: cell.verdict.chief_reason().map(|reason| reason.text.clone()).unwrap_or_default(),
            command: reproduce(&words, &course.course.settings().noticed_by(&course.course).and(own)),
            fault: cell.verdict.chief_reason().map(|reason| reason.fault),
        }
    }

    fn weight(&self) -> f64 {
        self.severity.unwrap_or(f64::INFINITY)
    }
}

impl Candidate {
    /// Tunes a contestant for a game's courses, under the provision that suits it best.
    pub(super) fn new(
        contestant: &Contestant,
        game: &Game,
        courses: &[GameCourse],
        tuner: &Tuner,
        meter: &dyn Meter,
    ) -> Result<Self> {
        let provided = |given| providing(courses.iter().map(|each| &each.course), given);
        let tried = worth_trying(contestant, game.given.unwrap_or_default(), game.has_own());
        let mut ranks = Vec::new();
        for &given in tried.iter().filter(|_| tried.len() > 1) {
            ranks.push((Tally::of(&worst_cells(contestant, &provided(given)?, tuner.engines)).rank(), given));
        }
        let given = ranks.into_iter().min().map_or(tried[0], |(_, least)| least);
        let tuning = tuner.tune(contestant, &provided(given)?, meter)?;

        let own = tuning.settings()?.set("given", given)?;
        let flawed = tuning.cells.iter().zip(courses).filter(|(cell, _)| cell.grade() != Grade::Clean);
        let mut flaws: Vec<_> = flawed.map(|(cell, course)| Failure::new(cell, course, &own)).collect();
        flaws.sort_by(|a, b| b.weight().total_cmp(&a.weight()));
        let (tolerated, failures): (_, Vec<_>) =
            flaws.into_iter().partition(|flaw| flaw.weight() <= game.tolerance.unwrap_or(1.0));
        Ok(Self {
            controller: contestant.name().into(),
            fits: failures.is_empty(),
            settings: tuning.settings_by_key(),
            grades: tuning.after(),
            untuned: tuning.before,
            held_out: tuning.held_out.after,
            failures,
            tolerated,
            needs: needs_name(contestant.needs()),
            given,
            lines_of_code: contestant.package().map(|package| package.lines),
            lines_of_rule: contestant.package().map(|package| package.rule_lines),
            is_on_mover: contestant.mover().is_some(),
            ms_per_tick: None,
            tuning,
        })
    }

    /// What it does a grade worse than `better` does.
    pub fn losses_against(&self, better: &Self) -> Vec<Failure> {
        let is_lost = |own: &&Failure| {
            !better.flaws().any(|other| other.course == own.course && other.grade >= own.grade)
        };
        self.flaws().filter(is_lost).cloned().collect()
    }

    /// Everything that is not clean, the worst first.
    pub fn flaws(&self) -> impl Iterator<Item = &Failure> {
        self.failures.iter().chain(&self.tolerated)
    }

    /// Sorts the least code first.
    pub fn code_rank(&self) -> u32 {
        self.tuning.contestant.code_rank()
    }

    /// Whether it does the task on every course.
    pub fn breaks_nothing(&self) -> bool {
        self.grades.broken == 0
    }

    pub(super) fn merit(&self) -> [usize; 5] {
        let is_over_budget = self.failures.iter().any(|failure| failure.fault.is_none());
        let glaring = self.failures.iter().filter(|failure| failure.weight() >= GLARING).count();
        merit(self.grades, is_over_budget, glaring, self.failures.len())
    }

    /// Takes in what its crowd costs, which rules it out if that is over `budget` milliseconds.
    pub(super) fn charge(&mut self, costs: &[Cost], budget: f64) {
        let own = costs.iter().filter(|cost| cost.controller == self.controller);
        let slowest = own.max_by(|a, b| a.ns_per_character_tick.total_cmp(&b.ns_per_character_tick));
        let Some(Cost { engine, scene, characters, ns_per_character_tick, .. }) = slowest else { return };
        let milliseconds = *self.ms_per_tick.insert(ns_per_character_tick * *characters as f64 / 1e6);
        if milliseconds > budget {
            self.fits = false;
            let bench = ["gravlab", "bench", "--controller", &self.controller];
            let crowd = ["--scene", &scene.to_string(), "--characters", &characters.to_string()];
            let [taken, allowed] = figures_apart(milliseconds, budget);
            let failure = Failure {
                course: "the crowd".into(),
                grade: Grade::Broken,
                severity: None,
                reason: format!("a tick takes {taken} ms on {engine}; at most {allowed} ms is allowed"),
                command: command_line(bench.into_iter().chain(crowd)),
                fault: None,
            };
            self.failures.insert(0, failure);
        }
    }
}
