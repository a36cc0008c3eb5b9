//! A crowd in the harness.

use std::time::{Duration, Instant};

use gravlab_sim::{Contestant, Engine, Runner, Simulation};

use super::setting::{Ranges, SETTLING, Setting};

/// Many copies of one contestant, kept on the move in one simulation.
pub struct Crowd {
    simulation: Simulation,
    ranges: Ranges,
}

/// The time that some ticks took.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Timing {
    /// All of it, the engine's own step included.
    pub whole: Duration,
    /// The part in the controllers and their queries. A contestant's Bevy systems run in the engine's part.
    pub controllers: Duration,
}

impl Crowd {
    /// A crowd that has settled on the ground and is under way.
    pub fn new(setting: &Setting, contestant: &Contestant, engine: Engine) -> Self {
        let mut simulation = Simulation::new(&setting.course, engine);
        setting.starts.iter().for_each(|&start| _ = simulation.add_at(contestant, start));
        let mut crowd = Self { simulation, ranges: Ranges::new(setting) };
        crowd.run(SETTLING);
        crowd
    }

    /// Ticks done so far.
    pub fn ticks(&self) -> usize {
        self.simulation.ticks()
    }

    /// Advances by some ticks, and times them.
    pub fn run(&mut self, ticks: usize) -> Timing {
        let mut timing = Timing::default();
        for _ in 0..ticks {
            let (scene, time, began) = (self.ranges.setting.scene, self.simulation.time(), Instant::now());
            timing.controllers += self.simulation.step_timed(|character| scene.input(character, time));
            timing.whole += began.elapsed();
        }
        for (index, runner) in self.simulation.runners().iter().enumerate() {
            self.ranges.see(index, runner.pose().into());
        }
        timing
    }

    /// The share of the characters that have got somewhere and are where they should be: on the
    /// ground or, if they hop, within a jump of it. A low cost means little without a high share.
    pub fn share_that_held(&self) -> f64 {
        let runners = self.simulation.runners();
        let held = |&(index, runner): &(usize, &Runner)| {
            !runner.has_broken_down() && self.ranges.has_held(index, runner.ride_height())
        };
        runners.iter().enumerate().filter(held).count() as f64 / runners.len() as f64
    }

    /// The mean number of questions that a character asks in a tick. Timing is slower afterward.
    pub(super) fn count_queries(&mut self, ticks: usize) -> f64 {
        self.simulation.runners_mut().iter_mut().for_each(Runner::record_probes);
        let each_tick = |_| {
            self.run(1);
            self.simulation.runners().iter().map(|runner| runner.probes().len()).sum::<usize>()
        };
        (0..ticks).map(each_tick).sum::<usize>() as f64 / (ticks * self.simulation.runners().len()) as f64
    }
}
