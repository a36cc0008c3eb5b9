//! One row of a benchmark: who is timed, where, and through what.

use std::fmt;

use gravlab_core::BodyKind;
use gravlab_sim::{Contestant, Engine, Simulation};
use serde::Serialize;

use super::crowd::{Crowd, Timing};
use super::floor::Floor;
use super::game::{Bodies, Game};
use super::setting::Setting;

/// What the row of one ray for each character is called.
pub const FLOOR: &str = "floor";

/// What steps a crowd.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Through {
    /// The simulation that runs the courses.
    Harness,
    /// A whole frame of a Bevy app that has the engine's plugin.
    Plugin,
    /// The same, with walkers that are `Bodiless`.
    Crowd,
}

impl fmt::Display for Through {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["harness", "plugin", "crowd"][*self as usize])
    }
}

/// Something to time.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub(super) setting: &'a Setting,
    /// `None` for the [`FLOOR`].
    pub(super) contestant: Option<&'a Contestant>,
    pub(super) engine: Engine,
    pub(super) through: Through,
}

/// An [`Entry`] that is under way.
pub(super) enum Running {
    Harness(Box<Crowd>),
    Game(Box<Game>),
    Floor(Box<Floor>),
}

impl<'a> Entry<'a> {
    /// `None` if it cannot run so: a rival has no plugin here, and a dynamic technique needs a body.
    pub fn new(
        setting: &'a Setting,
        contestant: &'a Contestant,
        engine: Engine,
        through: Through,
    ) -> Option<Self> {
        let is_kinematic = || {
            let mut simulation = Simulation::new(&setting.course, engine);
            simulation.add_at(contestant, setting.starts[0]);
            simulation.step();
            simulation.runners()[0].last_step().kind == BodyKind::Kinematic
        };
        let can_run = contestant.runs_on(engine)
            && (through == Through::Harness || contestant.controller().is_some())
            && (through != Through::Crowd || is_kinematic());
        can_run.then_some(Self { setting, contestant: Some(contestant), engine, through })
    }

    /// One ray for each character, and nothing else.
    pub fn floor(setting: &'a Setting, engine: Engine) -> Self {
        Self { setting, contestant: None, engine, through: Through::Harness }
    }

    pub(super) fn start(&self) -> Running {
        let Self { setting, engine, through, .. } = *self;
        let Some(contestant) = self.contestant else {
            return Running::Floor(Box::new(Floor::new(setting, engine)));
        };
        let bodies = if through == Through::Crowd { Bodies::None } else { Bodies::Own };
        match contestant.controller().filter(|_| through != Through::Harness) {
            Some(controller) => Running::Game(Box::new(Game::new(setting, controller, engine, bodies))),
            None => Running::Harness(Box::new(Crowd::new(setting, contestant, engine))),
        }
    }
}

impl Running {
    pub(super) fn run(&mut self, ticks: usize) -> Timing {
        match self {
            Self::Harness(crowd) => crowd.run(ticks),
            Self::Game(game) => game.run(ticks),
            Self::Floor(floor) => floor.run(ticks),
        }
    }

    pub(super) fn share_that_held(&mut self) -> f64 {
        match self {
            Self::Harness(crowd) => crowd.share_that_held(),
            Self::Game(game) => game.share_that_held(),
            Self::Floor(floor) => floor.share_that_held(),
        }
    }

    /// For each character and tick, where they can be counted.
    pub(super) fn count_queries(&mut self) -> Option<f64> {
        match self {
            Self::Harness(crowd) => Some(crowd.count_queries(2)),
            Self::Game(_) => None,
            Self::Floor(_) => Some(1.0),
        }
    }
}
