//! Which technique fits a game: its courses, run with its own numbers.

mod advice;
mod candidate;
mod courses;
mod game;
mod game_file;
mod give_up;
mod level;
mod relevance;
mod scorecard;
mod suggestion;

pub use advice::Advice;
pub use candidate::{Candidate, Failure};
pub use courses::GameCourse;
pub use game::Game;
pub use scorecard::{Scorecard, Unshown};
pub use suggestion::{Suggestion, suggestions};
