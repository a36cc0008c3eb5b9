//! The walks of one contestant over a level, and how it fares on the whole.

use std::ops::Range;

use fastrand::Rng;
use gravlab_course::{Course, Result};
use gravlab_judge::Grade;
use gravlab_sim::{Contestant, Engine};

use super::roam::Roam;
use super::seeker::Seeker;
use super::sighting::Sighting;
use super::terrain::Terrain;
use super::walk::Walk;
use crate::comparison::Job;
use crate::progress::Meter;

/// The most walks that take turns, each knowing what those before it covered. Further ones can run beside them.
pub(super) const IN_TURN: usize = 8;

/// Some walks to make.
#[derive(Clone)]
pub(super) struct Patrol<'a> {
    pub(super) terrain: &'a Terrain,
    /// The terrain's own, or that with other gravity.
    pub(super) level: &'a Course,
    pub(super) contestant: &'a Contestant,
    pub(super) engine: Engine,
    pub(super) seeds: Range<u64>,
    /// Of each walk.
    pub(super) seconds: f64,
}

/// What they came to.
pub(super) struct Log {
    /// For each goal of the ground.
    pub(super) covered: Vec<bool>,
    pub(super) sightings: Vec<Sighting>,
}

/// How a contestant fared, leaving out the holes and drops that would catch anyone.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    pub(super) broken: usize,
    /// Those included.
    pub(super) finds: usize,
    /// At those holes and drops.
    pub(super) accidents: usize,
    /// The number of spots.
    covered: usize,
}

impl Tally {
    pub(super) fn of(logs: &[Log]) -> Self {
        let own = logs.iter().flat_map(|log| &log.sightings).filter(|each| !each.is_the_levels_fault);
        let spots = logs.first().map_or(0, |log| log.covered.len());
        Self {
            broken: own.clone().filter(|each| each.grade == Grade::Broken).count(),
            accidents: logs.iter().flat_map(|log| &log.sightings).count() - own.clone().count(),
            finds: own.count(),
            covered: (0..spots).filter(|&spot| logs.iter().any(|log| log.covered[spot])).count(),
        }
    }

    /// Whether it got about so much less than another that it had no chance of their mishaps.
    pub(super) fn stayed_home(self, other: Self) -> bool {
        2 * self.covered < other.covered
    }

    pub(super) fn improves_on(self, other: Self) -> bool {
        (self.broken, self.finds) < (other.broken, other.finds)
            && self.finds <= other.finds
            && !self.stayed_home(other)
    }
}

impl Patrol<'_> {
    pub(super) fn run(&self, meter: &dyn Meter) -> Result<Log> {
        let Self { terrain, level, contestant, engine, .. } = *self;
        let (ground, ticks) = (&terrain.ground, (self.seconds * level.tick_rate()).round() as usize);
        let mut log = Log { covered: vec![false; ground.goals().count()], sightings: Vec::new() };
        let mut is_done = ground.is_roof.clone();
        is_done.resize(log.covered.len(), false);
        for seed in self.seeds.clone() {
            // Each technique starts elsewhere, so that together they cover more.
            let mix = |sum: u64, letter: u8| Rng::with_seed(sum).u64(..) ^ u64::from(letter);
            let mut random = Rng::with_seed(contestant.technique().bytes().fold(seed, mix));
            let told = seed
                .checked_rem(terrain.starts.len() as u64)
                .map(|index| terrain.starts[index as usize].start(&terrain.course));
            let start = match told.or(terrain.first_start.clone().filter(|_| seed == self.seeds.start)) {
                Some(start) => start,
                None => terrain.start(|spot, _| !is_done[spot], &mut random)?,
            };
            let mut walk = Walk { seed, start, legs: Vec::new() };
            let job = Job { contestant, course: &walk.until(ticks).on(level)?, engine };

            walk.legs = Seeker { job, ground, is_done: &mut is_done, random }.play(ticks * 3 / 4);

            // What counts is the run of the course that a user would be given.
            let walk = walk.until(ticks);
            let job = Job { course: &walk.on(level)?, ..job };
            let roam = Roam::of(job);
            roam.on_the_ground()
                .flat_map(|moment| ground.underfoot(level, moment))
                .for_each(|spot| log.covered[spot] = true);
            log.sightings
                .extend(roam.finds.iter().filter_map(|find| Sighting::of(job, level, &walk, &roam, find)));
            meter.advance();
        }
        Ok(log)
    }
}
