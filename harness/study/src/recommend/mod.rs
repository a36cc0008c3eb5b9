//! Which technique fits a game: its courses, run with its own numbers.

mod advice;
mod candidate;
mod courses;
mod game;
mod game_file;
mod relevance;
mod scorecard;

pub use advice::{Advice, StepDown};
pub use candidate::{Candidate, Failure};
pub use courses::GameCourse;
pub use game::Game;
pub use scorecard::Scorecard;
