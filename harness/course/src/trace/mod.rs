//! The poses of one run: all that the judge is given.

mod attempt;
mod columns;
mod contradiction;
mod convention;
mod grain;
mod layout;
mod read;
mod replay;
mod rows;
mod screen;
mod start;
mod write;

pub use attempt::Attempt;
pub use contradiction::Contradiction;
pub use convention::{AngleUnit, Axes, Convention, Pivot};
pub use rows::{Breakdown, Row, Trace};
pub use start::{WrongStart, wrong_start};
