//! Runs planet-gravity character controllers through identical courses on Rapier and Avian, and
//! judges them from their poses alone.
//!
//! ```text
//! course file -> Course -> Simulation (Contestant x Engine) -> Trace -> Verdict
//! ```
//!
//! To hold a controller to a course in a test:
//!
//! ```
//! use gravlab::{Contestant, Course, Engine, Outcome, Settings, Verdict};
//!
//! let contestant = Contestant::new("mine", gravlab_pivot::Pivot::default());
//! let course = Course::load("equator-lap", &Settings::parse(["character.speed=8"])?)?;
//! let verdict = Verdict::run(&contestant, &course, Engine::Rapier);
//! assert_eq!(verdict.outcome, Outcome::Pass, "{:?}", verdict.reasons);
//! # Ok::<(), gravlab::Error>(())
//! ```
//!
//! To get the whole command with your controller among the contestants, pass a [`Registry`] to [`main`].

mod baseline;
pub mod bench;
mod cli;
mod comparison;
mod contestant;
mod course;
mod engine;
mod error;
mod export;
mod geometry;
mod judge;
mod limits;
mod output;
mod probe;
mod read;
mod recommend;
mod registry;
mod report;
mod results;
mod rival;
mod settings;
mod simulation;
mod stage;
mod study;
mod trace;

pub use cli::main;
pub use comparison::Comparison;
pub use contestant::Contestant;
pub use course::{Body, Checkpoint, Course, Input, PlacedField};
pub use engine::Engine;
pub use error::{Error, Result};
pub use geometry::{Mesh, Place};
pub use gravlab_core;
pub use judge::{Bound, Fault, Limit, Metric, Metrics, Moment, Outcome, Reason, Verdict};
pub use output::write_files;
pub use probe::{Probe, ProbeKind};
pub use registry::Registry;
pub use results::{Cell, Results};
pub use settings::Settings;
pub use simulation::{Runner, Simulation};
pub use trace::{Axes, Convention, Pivot, Row, Trace};
