//! The poses of one run: all that the judge is given.

mod convention;
mod layout;
mod read;
mod write;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub use convention::{Axes, Convention, Pivot};

use crate::simulation::panic_message;
use crate::{Contestant, Course, Engine, Input, Place, Simulation};

/// A character's poses over time. The first row is the start.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Trace {
    /// In order of time.
    pub rows: Vec<Row>,
    /// How far above the ground a contestant that floats means to ride, m. At most 0.5 counts.
    pub ride_height: f64,
    /// Why it ends early, if it does.
    pub(crate) breakdown: Option<Breakdown>,
}

/// A character after one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// Seconds since the start.
    pub time: f64,
    /// The capsule's centre and rotation, in world space.
    pub place: Place,
    /// What was asked for since the row before.
    pub input: Input,
}

/// What stops a run before its end.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Breakdown {
    NonFinite,
    Panic(String),
}

impl Row {
    /// A row from its parts.
    pub fn new(time: f64, place: Place, input: Input) -> Self {
        Self { time, place, input }
    }
}

impl Trace {
    /// A trace of these rows.
    pub fn new(rows: Vec<Row>) -> Self {
        Self { rows, ..Self::default() }
    }

    /// Runs a contestant through a course.
    pub fn record(contestant: &Contestant, course: &Course, engine: Engine) -> Self {
        Self::record_watching(contestant, course, engine, |_| {})
    }

    /// Runs a contestant through a course, and shows `watch` the simulation at each row.
    pub fn record_watching(
        contestant: &Contestant,
        course: &Course,
        engine: Engine,
        mut watch: impl FnMut(&mut Simulation),
    ) -> Self {
        let mut trace = Self::new(Vec::with_capacity(course.ticks() + 1));
        // The simulation catches a controller's panic; this catches one that it provokes in the engine.
        let run = catch_unwind(AssertUnwindSafe(|| {
            let mut simulation = Simulation::new(course, engine);
            let character = simulation.add(contestant);
            while trace.extend(&simulation, character) {
                watch(&mut simulation);
                if simulation.ticks() == course.ticks() {
                    break;
                }
                simulation.step();
            }
        }));
        if let Err(payload) = run {
            trace.breakdown = Some(Breakdown::Panic(panic_message(&*payload)));
        }
        trace
    }

    /// Adds a character's present row, unless it has broken down. Returns whether it did.
    pub fn extend(&mut self, simulation: &Simulation, character: usize) -> bool {
        let runner = &simulation.runners()[character];
        (self.breakdown, self.ride_height) = (runner.breakdown.clone(), runner.ride_height());
        if self.breakdown.is_none() {
            self.rows.push(simulation.row(character));
        }
        self.breakdown.is_none()
    }
}
