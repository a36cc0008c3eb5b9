//! gravlab's studies: the questions that take many runs to answer.
//!
//! Each returns data, and none prints or writes anything.
//!
//! The `gravlab` crate re-exports the part of it that keeps working from release to release.

#![deny(clippy::print_stdout, clippy::print_stderr, clippy::dbg_macro)]

mod baseline;
pub mod bench;
mod blame;
mod claims;
mod comparison;
mod explore;
mod feel;
mod invariance;
mod limits;
mod progress;
mod recommend;
mod repairs;
mod reproduce;
mod results;
mod search;
mod tally;
mod target;
mod tune;

pub use baseline::{Baseline, Difference, DifferenceKind};
pub use claims::{Evidence, TestedClaim, test_claims};
pub use comparison::{Comparison, Job};
pub use explore::{
    Cause, Coverage, CutOff, Expedition, Found, Mishap, Recommended, RemedyKind, Shown, Spot, Survey, Terrain,
};
pub use feel::Feel;
pub use invariance::{Change, Flip, Stability, is_marginal, stability};
pub use limits::{Limits, MeasuredLimit, Sweep, standard_sweeps};
pub use progress::Meter;
pub use recommend::{
    Advice, Candidate, Failure, Game, GameCourse, Scorecard, Suggestion, Unshown, suggestions,
};
pub use repairs::{Article, Repair, Worth};
pub use reproduce::{command_line, reproduce};
pub use results::{Blame, Cell, Culprit, JSON_VERSION, Results, needs_name};
pub use search::{Finding, Span, Status};
pub use tally::{GLARING, Tally, Total, totals};
pub use target::Target;
pub use tune::{Budget, HeldOut, SettingChange, SettingValue, Tuner, Tuning};
