//! One row of a benchmark: who is timed, where, and through what.

use std::fmt;
use std::time::Instant;

use gravlab_core::{BodyFilter, BodyKind, Ray};
use gravlab_course::Place;
use gravlab_sim::{Contestant, Engine, Simulation};
use serde::Serialize;

use super::crowd::{Crowd, Timing};
use super::game::Game;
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
    /// The least that a character could cost: one ray, with no body, no controller and no step of the engine.
    Floor {
        level: Box<Simulation>,
        rays: Vec<Ray>,
        hits: usize,
    },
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
            let height = setting.course.character().capsule.height;
            let down = |start: &Place| Ray::new(start.position.as_vec3(), -start.up().as_vec3(), height);
            let level = Box::new(Simulation::new(&setting.course, engine));
            return Running::Floor { level, rays: setting.starts.iter().map(down).collect(), hits: 0 };
        };
        let is_bodiless = through == Through::Crowd;
        match contestant.controller().filter(|_| through != Through::Harness) {
            Some(controller) => Running::Game(Box::new(Game::new(setting, controller, engine, is_bodiless))),
            None => Running::Harness(Box::new(Crowd::new(setting, contestant, engine))),
        }
    }
}

impl Running {
    pub(super) fn run(&mut self, ticks: usize) -> Timing {
        match self {
            Self::Harness(crowd) => crowd.run(ticks),
            Self::Game(game) => game.run(ticks),
            Self::Floor { level, rays, hits } => {
                let began = Instant::now();
                for _ in 0..ticks {
                    level.survey(|world| {
                        *hits =
                            rays.iter().filter_map(|&ray| world.cast_ray(ray, BodyFilter::Everything)).count()
                    });
                }
                Timing { whole: began.elapsed(), controllers: began.elapsed() }
            }
        }
    }
}
