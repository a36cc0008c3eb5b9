//! The poses of one run: all that the judge is given.

mod columns;
mod contradiction;
mod convention;
mod layout;
mod read;
mod rows;
mod start;
mod write;

pub use contradiction::Contradiction;
pub use convention::{AngleUnit, Axes, Convention, Pivot};
pub use rows::{Attempt, Breakdown, Row, Trace};
pub use start::{WrongStart, wrong_start};
