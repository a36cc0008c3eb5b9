//! One contestant's grades over many courses.

use std::fmt;

use gravlab_course::{Course, Given, Result, Settings};
use gravlab_judge::Grade;
use gravlab_sim::{Contestant, Engine};
use itertools::iproduct;
use serde::Serialize;

use crate::comparison::Comparison;
use crate::progress::{Meter, sweep};
use crate::results::Cell;

/// From this severity on, a blemish is one that no player could miss.
pub const GLARING: f64 = 3.0;

/// How many courses got each grade, each on the engine where it did worse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// Those that it passed.
    pub clean: usize,
    /// Those that it did, but not well enough.
    pub rough: usize,
    /// Those that it did not do, or could not attempt.
    pub broken: usize,
}

impl Tally {
    /// Of each course's worst cell.
    pub fn of<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> Self {
        cells.into_iter().map(|cell| cell.verdict.grade).collect()
    }

    /// Whether it has as many clean as `other`, and no more broken.
    pub fn is_no_worse_than(self, other: Self) -> bool {
        self.clean >= other.clean && self.broken <= other.broken
    }

    /// A key that sorts the better first.
    pub fn rank(self) -> (usize, usize) {
        (self.broken, self.rough)
    }
}

impl FromIterator<Option<Grade>> for Tally {
    fn from_iter<I: IntoIterator<Item = Option<Grade>>>(grades: I) -> Self {
        let mut tally = Self::default();
        for grade in grades {
            *match grade {
                Some(Grade::Clean) => &mut tally.clean,
                Some(Grade::Rough) => &mut tally.rough,
                _ => &mut tally.broken,
            } += 1;
        }
        tally
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} clean, {} rough, {} broken", self.clean, self.rough, self.broken)
    }
}

/// A contestant's worst cell on each course.
pub(crate) fn worst_cells(contestant: &Contestant, courses: &[Course], engines: &[Engine]) -> Vec<Cell> {
    let results = Comparison::new(vec![contestant.clone()], courses.to_vec(), engines.to_vec()).run();
    results.cells.chunks(engines.len()).map(Cell::worst_or_first).cloned().collect()
}

/// The same courses under another provision.
pub(crate) fn providing<'a>(
    courses: impl IntoIterator<Item = &'a Course>,
    given: Given,
) -> Result<Vec<Course>> {
    let settings = Settings::new().set("given", given)?;
    courses.into_iter().map(|course| course.with(&settings)).collect()
}

/// One contestant's tally under one provision.
#[derive(Serialize)]
pub struct Total {
    /// Its name.
    pub controller: String,
    /// What the levels provided.
    pub given: Given,
    /// How it did.
    #[serde(flatten)]
    pub grades: Tally,
}

/// Each contestant's tally under each provision: by contestant, then provision.
pub fn totals(comparison: &Comparison, provisions: &[Given], meter: &dyn Meter) -> Result<Vec<Total>> {
    let levels = provisions.iter().map(|&given| providing(&comparison.courses, given));
    let levels = levels.collect::<Result<Vec<_>>>()?;
    let cases = iproduct!(&comparison.contestants, provisions.iter().zip(&levels));
    Ok(sweep(meter, cases, |(contestant, (&given, courses))| {
        let grades = Tally::of(&worst_cells(contestant, courses, comparison.engines()));
        Total { controller: contestant.name().into(), given, grades }
    }))
}
