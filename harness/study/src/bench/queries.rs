//! A cost that is the same on every machine.

use gravlab_course::{Course, Result, Settings};
use gravlab_sim::Contestant;

/// The mean number of queries in a tick of a lap. `None` for a rival, which asks its engine directly.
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
