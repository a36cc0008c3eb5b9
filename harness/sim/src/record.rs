//! Recording a run as a trace.

use std::panic::{AssertUnwindSafe, catch_unwind};

use gravlab_course::{Attempt, Breakdown, Course, Place, Trace};

use crate::contestant::{Contestant, MOVER};
use crate::engine::Engine;
use crate::runner::panic_message;
use crate::simulation::Simulation;

impl Attempt for Contestant {
    type Engine = Engine;

    fn why_unsupported(&self, course: &Course, engine: Engine) -> Option<String> {
        self.unsupported(course, engine)
    }

    fn attempt(&self, course: &Course, engine: Engine) -> Trace {
        self.record(course, engine)
    }
}

impl Contestant {
    /// Runs it through a course.
    pub fn record(&self, course: &Course, engine: Engine) -> Trace {
        self.record_watching(course, engine, |_| {})
    }

    /// Runs it through a course, and shows `watch` the simulation at each row.
    pub fn record_watching(
        &self,
        course: &Course,
        engine: Engine,
        watch: impl FnMut(&mut Simulation),
    ) -> Trace {
        if let Some(traces) = self.recordings() {
            return traces.get(course.name()).cloned().unwrap_or_default();
        }
        record_together(&[self], course, engine, watch).remove(0)
    }

    /// Whether it changes nothing in this course and leaves nothing to a solver, so that others of its kind can run beside it.
    pub fn can_share(&self, course: &Course) -> bool {
        self.mover() == Some(MOVER) && course.tracked().next().is_none()
    }
}

/// Runs contestants in one simulation, so that the engine steps once for all. Each gets the trace that it would
/// get alone, if all [can share](Contestant::can_share).
pub fn record_together(
    contestants: &[&Contestant],
    course: &Course,
    engine: Engine,
    mut watch: impl FnMut(&mut Simulation),
) -> Vec<Trace> {
    let mut traces: Vec<_> =
        contestants.iter().map(|_| Trace::new(Vec::with_capacity(course.ticks() + 1))).collect();
    // The simulation catches a controller's panic; this catches one that it provokes in the engine.
    let run = catch_unwind(AssertUnwindSafe(|| {
        let mut simulation = Simulation::new(course, engine);
        contestants.iter().for_each(|contestant| _ = simulation.add(contestant));
        while traces
            .iter_mut()
            .enumerate()
            .fold(false, |any, (index, trace)| simulation.observe(index, trace) | any)
        {
            watch(&mut simulation);
            if simulation.ticks() == course.ticks() {
                break;
            }
            simulation.step();
        }
    }));
    if let Err(payload) = run {
        let breakdown = Breakdown::Panic(panic_message(&*payload));
        traces.iter_mut().for_each(|trace| trace.breakdown = Some(breakdown.clone()));
    }
    traces
}

impl Simulation {
    /// Adds a character's present row to its trace, unless it has broken down. Returns whether it did.
    pub fn observe(&self, character: usize, trace: &mut Trace) -> bool {
        let runner = &self.runners()[character];
        (trace.breakdown, trace.ride_height) = (self.breakdown(character), runner.ride_height());
        if trace.breakdown.is_none() {
            trace.rows.push(self.row(character));
            trace.camera.extend(runner.camera().map(Place::from));
            // As in a game, it has no place of its own until after the first tick.
            if let [before, first] = &mut trace.camera[..] {
                *before = *first;
            }
            for (index, place) in self.props().enumerate() {
                trace.props.resize_with(trace.props.len().max(index + 1), Vec::new);
                trace.props[index].push(place);
            }
        }
        trace.breakdown.is_none()
    }
}
