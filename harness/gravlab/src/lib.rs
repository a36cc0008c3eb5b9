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
//! A controller that calls an engine directly, or is made of Bevy systems, enters as a [`Driver`].
//! To build or change a course in code, see [`spec`].

mod cli;

pub use cli::main;
pub use gravlab_contestants::Registry;
pub use gravlab_course::{Course, Error, Metric, Result, Settings, spec};
pub use gravlab_judge::{Grade, Outcome, Verdict};
pub use gravlab_sim::{BevySystems, Contestant, Driver, Engine, NativeWorld, NativeWorldMut};
// A contestant from outside must be built on these very versions.
pub use {bevy, gravlab_avian, gravlab_core, gravlab_rapier};
