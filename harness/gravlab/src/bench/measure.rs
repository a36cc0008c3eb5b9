//! Timing crowds against each other.

use serde::Serialize;

use super::{Crowd, Scene, Setting, Timing};
use crate::contestant::Mind;
use crate::{Contestant, Engine};

const TICKS_A_ROUND: usize = 6;

/// What one contestant costs on one engine in one scene.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Cost {
    pub(crate) controller: String,
    pub(crate) engine: Engine,
    pub(crate) scene: Scene,
    pub(crate) characters: usize,
    /// The median of the rounds, with the engine's own step.
    pub(crate) ns_per_character_tick: f64,
    pub(crate) fastest_ns: f64,
    pub(crate) slowest_ns: f64,
    /// `None` for one whose work cannot be told from the engine's.
    pub(crate) controller_ns: Option<f64>,
    /// `None` for a rival, which asks its engine directly.
    pub(crate) queries_per_tick: Option<f64>,
    /// Of the controller itself, less anything that it keeps on the heap.
    pub(crate) bytes_per_character: Option<usize>,
    pub(crate) share_that_held: f64,
}

/// Times each entry in turn, round after round, so that a slow spell of the machine falls on all alike.
pub(crate) fn measure(
    setting: &Setting,
    entries: &[(&Contestant, Engine)],
    rounds: usize,
    done: &dyn Fn(),
) -> Vec<Cost> {
    let mut crowds: Vec<_> = entries
        .iter()
        .map(|&(contestant, engine)| (Crowd::new(setting, contestant, engine), Vec::new()))
        .inspect(|_| done())
        .collect();
    for _ in 0..rounds {
        for (crowd, timings) in &mut crowds {
            // The first tick after the others have run finds the caches cold.
            crowd.run(1);
            timings.push(crowd.run(TICKS_A_ROUND));
            done();
        }
    }

    let characters = setting.starts.len();
    let cost =
        |(&(contestant, engine), (mut crowd, timings)): (&(&Contestant, Engine), (Crowd, Vec<Timing>))| {
            let sorted = |part: fn(&Timing) -> std::time::Duration| {
                let mut each: Vec<_> = timings
                    .iter()
                    .map(|timing| {
                        (part(timing).as_secs_f64() * 1e9 / (characters * TICKS_A_ROUND) as f64).round()
                    })
                    .collect();
                each.sort_by(f64::total_cmp);
                each
            };
            let (whole, own) = (sorted(|timing| timing.whole), sorted(|timing| timing.controllers));
            let bytes = if let Mind::Controller(controller) = &contestant.mind {
                Some(size_of_val(controller.as_ref()))
            } else {
                None
            };
            Cost {
                controller: contestant.name().into(),
                engine,
                scene: setting.scene,
                characters,
                ns_per_character_tick: whole[rounds / 2],
                fastest_ns: whole[0],
                slowest_ns: whole[rounds - 1],
                controller_ns: (!contestant.mind.runs_in_the_engine()).then_some(own[rounds / 2]),
                share_that_held: crowd.share_that_held(),
                queries_per_tick: bytes.map(|_| crowd.count_queries(2)),
                bytes_per_character: bytes,
            }
        };
    entries.iter().zip(crowds).map(cost).collect()
}
