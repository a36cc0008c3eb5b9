//! Changes to courses and contestants, from `--set` or from a settings file.

mod changes;
mod file;
mod keys;

pub use changes::{Assignment, Settings};
pub(crate) use keys::{AIR_JUMPS, DEFAULT_TICK_RATE, MASS, NUDGE, character_numbers};
pub use keys::{CharacterNumber, FEEL_NUMBERS, TICK_RATE, course_keys, describe_course_keys, feel_named};
