//! A search for the settings with which a contestant does best on some courses.

mod moves;
mod runs;
mod search;
mod space;
mod tuning;
mod variation;

pub use search::Budget;
pub use space::{Change as SettingChange, Level as SettingValue};
pub use tuning::{HeldOut, Tuner, Tuning};
pub(crate) use variation::unseen_variations;
