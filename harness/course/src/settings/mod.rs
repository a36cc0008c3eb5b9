//! Changes to courses and contestants, from `--set` or from a settings file.

mod changes;
mod file;
mod keys;

pub use changes::{Assignment, Settings};
pub(crate) use keys::{CHARACTER_NUMBERS, DEFAULT_TICK_RATE, DURATION, MASS, NUDGE};
pub use keys::{TICK_RATE, course_keys, describe_course_keys};
