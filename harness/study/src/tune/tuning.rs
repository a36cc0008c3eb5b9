//! A search from start to end, and the check of its answer on courses that it never saw.

use gravlab_contestants::Registry;
use gravlab_course::{Course, Result, Settings};
use gravlab_sim::{Contestant, Engine};
use serde::Serialize;

use super::search::{Budget, Search};
use super::space::{Change, Space};
use super::variation::{searched_variations, unseen_variations};
use crate::progress::Meter;
use crate::results::Cell;
use crate::tally::{Tally, worst_cells};

/// Tunes contestants for some courses.
pub struct Tuner<'a> {
    /// Where a contestant's published form is found.
    pub registry: &'a Registry,
    /// What the user has set, which stays as it is.
    pub held: &'a Settings,
    /// What to run on.
    pub engines: &'a [Engine],
    /// What to spend on each.
    pub budget: Budget,
}

/// Tallies on variations of the courses that the search never ran.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct HeldOut {
    /// With the settings that it started from.
    pub before: Tally,
    /// With those that it found.
    pub after: Tally,
}

/// What a search found.
pub struct Tuning {
    /// With the settings that were found.
    pub contestant: Contestant,
    /// How they differ from those that it started from.
    pub changes: Vec<Change>,
    /// On the courses, as it started.
    pub before: Tally,
    /// Its worst cell on each course now.
    pub cells: Vec<Cell>,
    /// On their variations.
    pub held_out: HeldOut,
    /// How many better answers were thrown out for doing worse there.
    pub vetoed: usize,
}

impl Tuning {
    /// On the courses, with the settings that were found.
    pub fn after(&self) -> Tally {
        Tally::of(&self.cells)
    }

    /// Its changes, as `--set` takes them.
    pub fn settings(&self) -> Result<Settings> {
        self.changes
            .iter()
            .try_fold(Settings::new(), |settings, change| settings.set(&self.key(change), change.to))
    }

    /// Its changes as JSON.
    pub fn settings_by_key(&self) -> serde_json::Map<String, serde_json::Value> {
        self.changes.iter().map(|change| (self.key(change), serde_json::json!(change.to))).collect()
    }

    fn key(&self, change: &Change) -> String {
        format!("{}.{}", self.contestant.name(), change.key)
    }
}

impl Tuner<'_> {
    /// Searches a contestant's settings. `meter` advances once for each trial in the budget.
    pub fn tune(&self, contestant: &Contestant, courses: &[Course], meter: &dyn Meter) -> Result<Tuning> {
        /// The held-out courses may throw out this many answers. After that it keeps its start.
        const MAX_VETOES: usize = 3;
        let (engines, Budget { trials, seed }) = (self.engines, self.budget);
        let published = self.registry.get(&format!("{}:published", contestant.technique())).ok();
        let space = Space::new(contestant, published.filter(|_| !contestant.is_preset()), self.held);
        let unseen = unseen_variations(courses, seed);
        let variations = if trials == 0 { Vec::new() } else { searched_variations(courses, seed) };

        let search = Search { space: &space, courses, variations: &variations, engines };
        let start = search.start()?;
        let better = search.improve(&start, trials, seed, meter)?;

        let held_out = |contestant: &Contestant| Tally::of(&worst_cells(contestant, &unseen, engines));
        let before = held_out(contestant);
        let mut tuning = Tuning {
            contestant: contestant.clone(),
            changes: Vec::new(),
            before: Tally::of(&start.cells),
            cells: start.cells,
            held_out: HeldOut { before, after: before },
            vetoed: 0,
        };
        for trial in better.into_iter().take(MAX_VETOES) {
            let tuned = space.at(&trial.point)?;
            let after = held_out(&tuned);
            if after.is_no_worse_than(before) {
                let (changes, held_out) = (Change::between(contestant, &tuned), HeldOut { before, after });
                return Ok(Tuning { contestant: tuned, changes, cells: trial.cells, held_out, ..tuning });
            }
            tuning.vetoed += 1;
        }
        Ok(tuning)
    }
}
