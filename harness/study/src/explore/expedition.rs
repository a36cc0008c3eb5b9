//! The plan of a survey.

use std::ops::Range;
use std::path::Path;

use gravlab_course::{Course, Result, file_name};
use gravlab_sim::{Contestant, Engine};
use rayon::prelude::*;

use super::patrol::{IN_TURN, Log, Patrol};
use super::terrain::Terrain;
use crate::progress::Meter;

/// Who walks, and for how long.
pub struct Expedition<'a> {
    /// Each contestant, on each engine that it is to walk on.
    pub walkers: Vec<(&'a Contestant, Engine)>,
    /// The techniques that may be offered as remedies.
    pub techniques: Vec<&'a Contestant>,
    /// One for each walk.
    pub seeds: Range<u64>,
    /// The length of each, s.
    pub seconds: f64,
    /// Where the finds' courses will be saved. It must exist.
    pub folder: &'a Path,
    /// What their names begin with.
    pub stem: &'a str,
}

impl Expedition<'_> {
    /// One contestant's walks on one engine.
    pub(super) fn patrol(
        &self,
        terrain: &Terrain,
        level: &Course,
        (contestant, engine): (&Contestant, Engine),
        meter: &dyn Meter,
    ) -> Result<Vec<Log>> {
        let firsts: Vec<_> = self.seeds.clone().step_by(IN_TURN).collect();
        let run = |first: u64| {
            let seeds = first..self.seeds.end.min(first + IN_TURN as u64);
            Patrol { terrain, level, contestant, engine, seeds, seconds: self.seconds }.run(meter)
        };
        firsts.into_par_iter().with_max_len(1).map(run).collect()
    }

    /// Whether a find's course could have this file name.
    pub fn may_write(&self, name: &str) -> bool {
        self.walkers.iter().any(|(contestant, engine)| {
            name.starts_with(&format!("{}-{}-", self.stem, file_name(contestant.name())))
                && ["", "-trial", "-cured"]
                    .iter()
                    .any(|ending| name.ends_with(&format!("-{engine}{ending}.toml")))
        })
    }
}
