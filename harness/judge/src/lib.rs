//! gravlab's judge: pure functions of a course and a trace of poses.
//!
//! It depends on no engine and no technique, and never reads a controller's own idea of ground or of
//! up. So a recording from another engine is judged by the same code.
//!
//! The `gravlab` crate re-exports the part of it that keeps working from release to release.

mod crossing;
mod defect;
mod definition;
mod faults;
mod limit;
mod measure;
mod metrics;
mod moment;
mod physics;
mod reason;
mod setback;
mod standing;
mod timeline;
mod verdict;

pub use defect::Defect;
pub use metrics::Metrics;
pub use moment::Moment;
pub use reason::{Fault, Reason};
pub use standing::{Sampler, Spot};
pub use timeline::Timeline;
pub use verdict::{Grade, Outcome, Verdict};
