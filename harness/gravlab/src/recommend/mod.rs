//! Which technique fits a game: its courses, run with its own numbers.

mod game;

pub(crate) use game::Game;
use gravlab_core::Needs;
use serde::Serialize;

use crate::bench::Cost;
use crate::output::{figure, reproduce};
use crate::results::needs_name;
use crate::{Comparison, Contestant, Course, Outcome, Result, Results, Settings};

/// The built-in obstacles are laid out for a planet of at least this radius, m.
const ROOM_FOR_PROPS: f64 = 20.0;
/// From this many characters on, cost comes before code in the pick.
const CROWD: u32 = 100;

/// The built-in courses that matter to a game, at each of its planet sizes, and a run at top speed.
pub(crate) fn courses(game: &Game, settings: &Settings) -> Result<Vec<Course>> {
    let settings = settings.clone().and(&game.settings()?);
    let mut courses: Vec<Course> = Vec::new();
    for name in Course::built_in_names().chain(["top-speed"]) {
        let course = Course::load(name, &Settings::new())?;
        if !course.tags().iter().all(|tag| game.needs(tag)) {
            continue;
        }
        let has = |param: &str| course.params().any(|(name, _)| name == param);
        let has_props = course.bodies().iter().any(|body| !body.is_planet());
        let mut sizes: Vec<_> = game
            .radius
            .iter()
            .map(|&radius| match () {
                () if has("params.radius") => {
                    Some(("params.radius", if has_props { radius.max(ROOM_FOR_PROPS) } else { radius }))
                }
                () if course.tags().iter().any(|tag| tag == "cubes") => {
                    Some(("params.size", (2.0 * radius).max(6.0)))
                }
                () => None,
            })
            .collect();
        sizes.dedup();
        for size in sizes {
            courses.push(
                course.with(
                    &size
                        .into_iter()
                        .try_fold(settings.clone(), |settings, (key, value)| settings.set(key, value))?,
                )?,
            );
        }
    }
    Ok(courses)
}

/// A measured reason against a technique.
#[derive(Clone, Serialize)]
pub(crate) struct Failure {
    pub(crate) course: String,
    pub(crate) reason: String,
    /// The command that shows it.
    pub(crate) command: String,
}

/// How one technique does for the game.
#[derive(Serialize)]
pub(crate) struct Candidate {
    pub(crate) controller: String,
    pub(crate) fits: bool,
    pub(crate) failures: Vec<Failure>,
    pub(crate) needs: &'static str,
    #[serde(skip)]
    authoring: u8,
    pub(crate) lines_of_code: Option<u32>,
    /// For the whole crowd, on one thread and the slower engine.
    pub(crate) ms_per_tick: Option<f64>,
}

/// The answer.
#[derive(Serialize)]
pub(crate) struct Advice {
    /// The simplest that fits.
    pub(crate) pick: Option<String>,
    /// Those with the fewest failures, if none fits.
    pub(crate) closest: Vec<String>,
    /// Those that fit, simplest first; then the rest, nearest first.
    pub(crate) candidates: Vec<Candidate>,
}

impl Candidate {
    pub(crate) fn new(contestant: &Contestant, comparison: &Comparison, results: &Results) -> Self {
        let by_course = results
            .cells
            .chunks(comparison.contestants.len() * comparison.engines.len())
            .zip(&comparison.courses);
        let failures: Vec<_> = by_course
            .filter_map(|(cells, course)| {
                let cell = cells.iter().find(|cell| {
                    cell.controller == contestant.name() && cell.verdict.outcome != Outcome::Pass
                })?;
                let size = course.parts().settings.iter().find(|(key, _)| key.starts_with("params."));
                Some(Failure {
                    course: size.map_or(course.name().into(), |(_, metres)| {
                        format!("{} at {metres} m", course.name())
                    }),
                    reason: cell.reasons().first().copied().unwrap_or_default().into(),
                    command: reproduce(
                        &["gravlab", "run", contestant.name(), course.name(), "--engine", cell.engine_name()],
                        &course.parts().settings,
                    ),
                })
            })
            .collect();
        let authoring = [Needs::Colliders, Needs::Centre]
            .iter()
            .position(|&needs| needs == contestant.needs())
            .map_or(2, |rank| rank as u8);
        let lines_of_code = contestant.package.map(|package| package.lines);
        Self {
            controller: contestant.name().into(),
            fits: failures.is_empty(),
            failures,
            needs: needs_name(contestant.needs()),
            authoring,
            lines_of_code,
            ms_per_tick: None,
        }
    }

    /// Takes in what its crowd costs, which rules it out if that is over `budget` milliseconds.
    pub(crate) fn charge(&mut self, costs: &[Cost], budget: f64) {
        let Some(cost) = costs
            .iter()
            .filter(|cost| cost.controller == self.controller)
            .max_by(|a, b| a.ns_per_character_tick.total_cmp(&b.ns_per_character_tick))
        else {
            return;
        };
        let milliseconds =
            *self.ms_per_tick.insert(cost.ns_per_character_tick * cost.characters as f64 / 1e6);
        if milliseconds > budget {
            self.fits = false;
            let words = [
                "gravlab",
                "bench",
                "--controller",
                &self.controller,
                "--scene",
                &cost.scene.to_string(),
                "--characters",
                &cost.characters.to_string(),
            ];
            self.failures.push(Failure {
                course: "the crowd".into(),
                reason: format!(
                    "a tick takes {} ms on {}; at most {} ms is allowed",
                    figure(milliseconds),
                    cost.engine,
                    figure(budget)
                ),
                command: reproduce(&words, &Settings::new()),
            });
        }
    }
}

impl Advice {
    /// There is no blended score: each measure only breaks the ties of the one before.
    pub(crate) fn new(mut candidates: Vec<Candidate>, game: &Game) -> Self {
        let cost = |candidate: &Candidate| candidate.ms_per_tick.unwrap_or(f64::INFINITY);
        candidates.sort_by(|a, b| {
            let by_cost = cost(a).total_cmp(&cost(b));
            let by_simplicity = (a.authoring, a.lines_of_code).cmp(&(b.authoring, b.lines_of_code));
            a.failures.len().cmp(&b.failures.len()).then(if Self::is_crowd(game) {
                by_cost.then(by_simplicity)
            } else {
                by_simplicity.then(by_cost)
            })
        });
        let fewest = candidates.first().map_or(0, |best| best.failures.len());
        let closest = candidates
            .iter()
            .filter(|each| !each.fits && each.failures.len() == fewest)
            .map(|each| each.controller.clone())
            .collect();
        Self {
            pick: candidates.first().filter(|best| best.fits).map(|best| best.controller.clone()),
            closest,
            candidates,
        }
    }

    pub(crate) fn is_crowd(game: &Game) -> bool {
        game.crowd.is_some_and(|crowd| crowd >= CROWD)
    }
}
