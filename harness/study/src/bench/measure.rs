//! Timing crowds against each other.

use std::time::Duration;

use gravlab_course::{Course, Result, Settings};
use gravlab_sim::{Contestant, Engine};
use itertools::Itertools;
use serde::Serialize;

use super::crowd::Timing;
use super::entry::{Entry, FLOOR, Running, Through};
use super::scene::Scene;
use super::setting::Setting;
use crate::progress::Meter;

/// The size of a crowd, unless another is asked for.
pub const USUAL_CHARACTERS: u32 = 1000;
/// How many times each contestant is timed, likewise.
pub const USUAL_ROUNDS: u32 = 7;
const TICKS_A_ROUND: usize = 6;
/// In all the crowds that take turns, so that they fit in 2 GB. The rest wait until those are done.
const MAX_AT_ONCE: usize = 210_000;

/// What one contestant costs on one engine in one scene.
#[derive(Clone, Debug, Serialize)]
pub struct Cost {
    /// The contestant's name.
    pub controller: String,
    /// What it ran on.
    pub engine: Engine,
    /// Where it ran.
    pub scene: Scene,
    /// The size of the crowd.
    pub characters: usize,
    /// The median of the rounds, with the engine's own step.
    pub ns_per_character_tick: f64,
    /// The fastest round.
    pub fastest_ns: f64,
    /// The slowest round.
    pub slowest_ns: f64,
    /// `None` for one whose work cannot be told from the engine's.
    pub controller_ns: Option<f64>,
    /// `None` for a rival, which asks its engine directly.
    pub queries_per_tick: Option<f64>,
    /// Of the controller itself, less anything that it keeps on the heap.
    pub bytes_per_character: Option<usize>,
    /// See [`Crowd::share_that_held`](super::Crowd::share_that_held).
    pub share_that_held: f64,
    /// What stepped it.
    pub through: Through,
    /// How many the scene has.
    pub planets: usize,
}

/// Times every contestant in the harness, on each engine that it runs on.
pub fn costs(
    setting: &Setting,
    contestants: &[Contestant],
    engines: &[Engine],
    rounds: u32,
    meter: &dyn Meter,
) -> Vec<Cost> {
    let on = |&engine| {
        contestants.iter().filter_map(move |each| Entry::new(setting, each, engine, Through::Harness))
    };
    measure(&engines.iter().flat_map(on).collect::<Vec<_>>(), rounds, meter)
}

/// Times them all. They take turns, round after round, so that a slow spell of the machine falls on all alike.
pub fn measure(entries: &[Entry], rounds: u32, meter: &dyn Meter) -> Vec<Cost> {
    /// A level with no crowd takes as much memory as this many characters.
    const LEVEL: usize = 2000;
    meter.start(entries.len() * (rounds as usize + 1));
    let (mut costs, mut waiting) = (Vec::new(), entries);
    while !waiting.is_empty() {
        let totals = waiting.iter().scan(0, |total, entry| {
            *total += entry.setting.starts.len().max(LEVEL);
            Some(*total)
        });
        let batch;
        (batch, waiting) = waiting.split_at(totals.take_while(|&total| total <= MAX_AT_ONCE).count().max(1));
        let mut all: Vec<_> =
            batch.iter().map(|entry| (entry.start(), Vec::new())).inspect(|_| meter.advance()).collect();
        for _ in 0..rounds {
            for (running, timings) in &mut all {
                // The first tick after the others have run finds the caches cold.
                running.run(1);
                timings.push(running.run(TICKS_A_ROUND));
                meter.advance();
            }
        }
        costs.extend(batch.iter().zip(all).map(|(entry, (running, timings))| cost(entry, running, &timings)));
    }
    costs
}

fn cost(entry: &Entry, mut running: Running, timings: &[Timing]) -> Cost {
    let Entry { setting, contestant, engine, through } = *entry;
    let (characters, rounds) = (setting.starts.len(), timings.len());
    let sorted = |part: fn(&Timing) -> Duration| {
        let nanoseconds =
            |timing| (part(timing).as_secs_f64() * 1e9 / (characters * TICKS_A_ROUND) as f64).round();
        timings.iter().map(nanoseconds).sorted_by(f64::total_cmp).collect_vec()
    };
    let (whole, own) = (sorted(|timing| timing.whole), sorted(|timing| timing.controllers));
    let (share_that_held, queries_per_tick) = match &mut running {
        Running::Harness(crowd) => {
            let can_count = !contestant.is_some_and(Contestant::is_rival);
            (crowd.share_that_held(), can_count.then(|| crowd.count_queries(2)))
        }
        Running::Game(game) => {
            let held = (0..characters).filter(|&character| game.ranges.has_held(character, 0.0));
            (held.count() as f64 / characters as f64, None)
        }
        Running::Floor { rays, hits, .. } => (*hits as f64 / rays.len() as f64, Some(1.0)),
    };
    Cost {
        controller: contestant.map_or(FLOOR, Contestant::name).into(),
        engine,
        scene: setting.scene,
        characters,
        ns_per_character_tick: whole[rounds / 2],
        fastest_ns: whole[0],
        slowest_ns: whole[rounds - 1],
        controller_ns: (!contestant.is_some_and(Contestant::has_systems)).then_some(own[rounds / 2]),
        share_that_held,
        queries_per_tick,
        bytes_per_character: contestant.and_then(Contestant::controller_bytes),
        through,
        planets: setting.course.planets_at(0.0).count(),
    }
}

/// The mean number of queries in a tick of a lap, which is a cost that is the same on every machine.
///
/// `None` for a rival, which asks its engine directly.
pub fn queries_per_tick(contestant: &Contestant) -> Result<Option<f64>> {
    let (lap, mut queries) = (Course::load("equator-lap", &Settings::new())?, 0);
    Ok((!contestant.is_rival()).then(|| {
        contestant.record_watching(&lap, contestant.home_engine(), |simulation| {
            let runner = &mut simulation.runners_mut()[0];
            queries += runner.probes().len();
            runner.record_probes();
        });
        queries as f64 / lap.ticks() as f64
    }))
}
