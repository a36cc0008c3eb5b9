//! What a search may spend.

use serde::Serialize;

/// What a search may spend. It is the same for every contestant.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Budget {
    /// Sets of settings to try.
    pub trials: usize,
    /// Decides the order of the trials, and the variations of the courses.
    pub seed: u64,
}

impl Budget {
    /// The seed unless another is asked for.
    pub const USUAL_SEED: u64 = 0;
    /// The trials in one search. `recommend` gives each technique as many, unless it is told otherwise.
    pub const ONE_SEARCH: u16 = 40;
    /// The trials that `tune` takes unless it is told otherwise.
    pub const THOROUGH: u16 = 3 * Self::ONE_SEARCH;
}
