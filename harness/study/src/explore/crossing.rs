//! Where a character can leave one planet of a level for another.

use gravlab_core::field::Aim;
use gravlab_judge::Spot;

use super::probe::Probe;
use super::terrain::Terrain;

impl Terrain {
    /// The spot on a planet from which the least rise makes a round planet the nearest, with that planet
    /// and the rise in metres.
    pub(crate) fn easiest_crossing(&self, planet: usize) -> Option<(Spot, usize, f64)> {
        /// m.
        const LEAST_STEP: f64 = 0.05;
        let (probe, mut best) = (Probe { course: &self.course, time: 0.0 }, None);
        let (mut highest, head) = (self.size(), f64::from(self.course.character().capsule.half_height()));
        for &spot in self.ground.spots.iter().filter(|spot| spot.planet == planet) {
            let mut rise = 0.0;
            while rise < highest {
                let point = spot.centre + spot.up * rise;
                let own = probe.nearest_of(point, |index, _| index == planet)?;
                let other = probe.nearest_of(point, |index, body| {
                    index != planet && body.down().is_some_and(|down| down != Aim::Flat)
                })?;
                if other.distance >= own.distance {
                    // Neither distance changes faster than the point moves.
                    rise += ((other.distance - own.distance) / 2.0).max(LEAST_STEP);
                    continue;
                }
                let overhead = probe.ray(spot.centre, spot.up, rise + head);
                if overhead.is_none_or(|hit| hit.body == other.body) {
                    (best, highest) = (Some((spot, other.body, rise)), rise);
                }
                break;
            }
        }
        best
    }
}
