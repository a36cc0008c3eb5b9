//! The Bevy program that `recommend` prints.

mod code;
mod level;

pub use code::Program;
