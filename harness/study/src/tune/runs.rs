//! One trial's runs, made a few at a time so that a hopeless trial can be dropped early.

use gravlab_course::Course;
use gravlab_sim::{Contestant, Engine};
use itertools::iproduct;

use crate::comparison::Job;
use crate::progress::sweep;
use crate::results::Cell;

pub(super) struct Runs<'a> {
    contestant: Contestant,
    courses: Vec<&'a Course>,
    engines: &'a [Engine],
    /// For each course, those made so far, in the order of `engines`.
    cells: Vec<Vec<Cell>>,
}

impl<'a> Runs<'a> {
    pub(super) fn new(contestant: Contestant, courses: Vec<&'a Course>, engines: &'a [Engine]) -> Self {
        Self { contestant, cells: vec![Vec::new(); courses.len()], courses, engines }
    }

    /// Makes each run that is `wanted`, by its course's index and its engine, and is not yet made.
    pub(super) fn make(&mut self, wanted: impl Fn(usize, Engine) -> bool) {
        let due = iproduct!(0..self.courses.len(), self.engines).filter(|&(course, &engine)| {
            wanted(course, engine) && self.cells[course].iter().all(|cell| cell.engine != Some(engine))
        });
        let made: Vec<_> = sweep(&(), due, |(course, &engine)| {
            let job = Job { contestant: &self.contestant, course: self.courses[course], engine };
            (course, job.cell(job.verdict()))
        });
        for (course, cell) in made {
            self.cells[course].push(cell);
            self.cells[course]
                .sort_by_key(|cell| self.engines.iter().position(|&on| cell.engine == Some(on)));
        }
    }

    /// Each course's worst cell so far, if it has been attempted. More runs can only make it worse.
    pub(super) fn worst_so_far(&self) -> impl Iterator<Item = Option<&Cell>> {
        self.cells.iter().map(|cells| Cell::worst(cells))
    }

    /// Makes the rest, and returns each course's worst cell.
    pub(super) fn finish(mut self) -> Vec<Cell> {
        self.make(|_, _| true);
        self.cells.iter().map(|cells| Cell::worst_or_first(cells).clone()).collect()
    }
}
