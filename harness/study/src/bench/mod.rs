//! Crowds of characters, for measuring what a tick costs. `gravlab bench` and `cargo bench` share them.

mod crowd;
mod measure;
mod queries;
mod scene;

pub use crowd::{Crowd, Setting, Timing};
pub use measure::{Cost, USUAL_CHARACTERS, USUAL_ROUNDS, costs};
pub use queries::queries_per_tick;
pub use scene::Scene;
