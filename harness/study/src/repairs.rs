//! What each repair of an article's technique buys, found by undoing it.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::LazyLock;

use gravlab_contestants::Registry;
use gravlab_course::{Course, Result};
use gravlab_sim::{Contestant, Engine};
use serde::{Deserialize, Serialize};

use crate::progress::{Meter, sweep};
use crate::results::Cell;
use crate::tally::{Tally, worst_cells};
use crate::target::Target;

/// What a reader of a technique's article has in front of them.
#[derive(Deserialize)]
pub struct Article {
    /// What it is written for.
    pub engine: Target,
    /// What it calls a setting or a number of the character, by gravlab's key.
    pub names: HashMap<String, String>,
    repairs: Vec<Repair>,
}

/// A change to what an article does.
#[derive(Deserialize, Serialize)]
pub struct Repair {
    /// The settings whose published values undo it.
    pub undo: Vec<String>,
    /// What goes wrong without it.
    pub symptom: String,
    /// What to do.
    pub repair: String,
    /// The same in the article's own language.
    pub code: String,
}

/// How a contestant does without one repair.
#[derive(Serialize)]
pub struct Worth {
    /// The contestant's name.
    pub controller: String,
    /// What was undone.
    #[serde(flatten)]
    pub repair: &'static Repair,
    /// Its grades with every repair.
    pub with: Tally,
    /// Its grades without this one.
    pub without: Tally,
    /// The courses whose grade is then lower.
    pub worse: Vec<String>,
    /// Those whose grade is then higher.
    pub better: Vec<String>,
}

impl Article {
    /// `None` for a contestant that comes from no article.
    pub fn of(contestant: &Contestant) -> Option<&'static Self> {
        static ALL: LazyLock<HashMap<String, Article>> =
            LazyLock::new(|| toml::from_str(include_str!("articles.toml")).expect("a test reads this file"));
        ALL.get(contestant.technique())
    }

    /// Undoes each of a contestant's repairs in turn. Those that buy most come first. A pairing has only those of its rule.
    pub fn undo_repairs(
        &'static self,
        contestant: &Contestant,
        registry: &Registry,
        courses: &[Course],
        engines: &[Engine],
        meter: &dyn Meter,
    ) -> Result<Vec<Worth>> {
        let published = registry.get(&format!("{}:published", contestant.technique()))?.describe();
        let is_its_own =
            |key: &String| contestant.own_key(&format!("{}.{key}", contestant.technique())).is_some();
        let repaired = worst_cells(contestant, courses, engines);
        let repairs = self.repairs.iter().filter(|repair| repair.undo.iter().all(is_its_own));
        let all: Result<Vec<_>> = sweep(meter, repairs, |repair| {
            let mut undone = contestant.clone();
            for setting in published.iter().filter(|setting| repair.undo.iter().any(|key| key == setting.key))
            {
                undone.set(setting.key, &setting.value)?;
            }
            let cells = worst_cells(&undone, courses, engines);
            let [with, without] = [&repaired, &cells].map(Tally::of);
            let [worse, better] = [lower(&cells, &repaired), lower(&repaired, &cells)];
            Ok(Worth { controller: contestant.name().into(), repair, with, without, worse, better })
        });
        let mut all = all?;
        all.sort_by_key(|worth| Reverse(worth.gain()));
        Ok(all)
    }
}

impl Worth {
    /// How many more courses the repair helps than harms.
    pub fn gain(&self) -> isize {
        self.worse.len().cast_signed() - self.better.len().cast_signed()
    }
}

/// The courses on which `cells` have a lower grade than `others`.
fn lower(cells: &[Cell], others: &[Cell]) -> Vec<String> {
    let pairs = cells.iter().zip(others).filter(|(cell, other)| cell.grade() > other.grade());
    pairs.map(|(cell, _)| cell.course.clone()).collect()
}

#[cfg(test)]
mod tests;
