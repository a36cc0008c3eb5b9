//! gravlab's simulation: a course, a contestant and an engine in, and a trace out.
//!
//! It knows of no judge and of no contestant by name.
//!
//! The `gravlab` crate re-exports the part of it that keeps working from release to release.

mod backend;
mod configure;
mod contestant;
mod driver;
mod engine;
mod level;
mod probe;
mod record;
mod rounding;
mod runner;
mod simulation;

pub use configure::Description;
pub use contestant::{Contestant, MOVER, Package};
pub use driver::{BevySystems, Driver, NativeWorld, NativeWorldMut};
pub use engine::Engine;
pub use probe::{Probe, ProbeKind};
pub use record::record_together;
pub use runner::Runner;
pub use simulation::Simulation;
