//! The plan of a survey, and one contestant's walks by that plan.

use std::ops::Range;
use std::path::Path;

use fastrand::Rng;
use gravlab_course::{Result, file_name};
use gravlab_sim::{Contestant, Engine};
use rayon::prelude::*;

use super::roam::Roam;
use super::seeker::Seeker;
use super::sighting::Sighting;
use super::terrain::Terrain;
use super::walk::Walk;
use crate::comparison::Job;
use crate::progress::Meter;

/// The most walks that take turns, each knowing what those before it covered. Further ones can run beside them.
const IN_TURN: usize = 8;

/// Who walks, where, and for how long.
pub struct Expedition<'a> {
    /// The level.
    pub terrain: &'a Terrain,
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

/// What some walks came to.
pub(super) struct Log {
    /// For each goal of the ground.
    pub(super) covered: Vec<bool>,
    pub(super) sightings: Vec<Sighting>,
}

impl Expedition<'_> {
    /// All of one contestant's walks. The job's course is the terrain's own, or that with other gravity.
    pub(super) fn patrol(&self, job: Job, meter: &dyn Meter) -> Result<Log> {
        let seeds: Vec<_> = self.seeds.clone().collect();
        let logs = seeds.par_chunks(IN_TURN).with_max_len(1).map(|seeds| self.take_turns(job, seeds, meter));
        let logs = logs.collect::<Result<Vec<_>>>()?;
        let is_covered = |goal: usize| logs.iter().any(|log| log.covered[goal]);
        let covered = (0..self.terrain.ground.goals().count()).map(is_covered).collect();
        Ok(Log { covered, sightings: logs.into_iter().flat_map(|log| log.sightings).collect() })
    }

    fn take_turns(&self, job: Job, seeds: &[u64], meter: &dyn Meter) -> Result<Log> {
        let (terrain, level) = (self.terrain, job.course);
        let (ground, ticks) = (&terrain.ground, (self.seconds * level.tick_rate()).round() as usize);
        let mut log = Log { covered: vec![false; ground.goals().count()], sightings: Vec::new() };
        let mut is_done = ground.is_roof.clone();
        is_done.resize(log.covered.len(), false);
        for &seed in seeds {
            // Each technique starts elsewhere, so that together they cover more.
            let mix = |sum: u64, letter: u8| Rng::with_seed(sum).u64(..) ^ u64::from(letter);
            let mut random = Rng::with_seed(job.contestant.technique().bytes().fold(seed, mix));
            let told = seed
                .checked_rem(terrain.starts.len() as u64)
                .map(|index| terrain.starts[index as usize].start(&terrain.course));
            let start = match told.or(terrain.first_start.clone().filter(|_| seed == seeds[0])) {
                Some(start) => start,
                None => terrain.start(|spot, _| !is_done[spot], &mut random)?,
            };
            let mut walk = Walk { seed, start, legs: Vec::new() };
            let job = Job { course: &walk.until(ticks).on(level)?, ..job };

            walk.legs = Seeker { job, ground, is_done: &mut is_done, random }.play(ticks * 3 / 4);

            // What counts is the run of the course that a user would be given.
            let walk = walk.until(ticks);
            let roam = Roam::of(job.contestant, walk.on(level)?, job.engine);
            for spot in roam.on_the_ground().flat_map(|moment| ground.underfoot(level, moment)) {
                log.covered[spot] = true;
            }
            log.sightings
                .extend(roam.finds.iter().filter_map(|find| Sighting::of(level, &walk, &roam, find)));
            meter.advance();
        }
        Ok(log)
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
