//! Crowds of characters, for measuring what a tick costs. `gravlab bench` and `cargo bench` share them.

mod crowd;
mod entry;
mod game;
mod measure;
mod scene;
mod setting;

pub use crowd::{Crowd, Timing};
pub use entry::{Entry, FLOOR, Through};
pub use game::{Game, use_threads};
pub use measure::{Cost, USUAL_CHARACTERS, USUAL_ROUNDS, costs, measure, queries_per_tick};
pub use scene::Scene;
pub use setting::Setting;
