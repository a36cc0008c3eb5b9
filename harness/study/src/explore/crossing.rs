//! Where a character can leave one planet of a level for another.

use gravlab_core::field::Aim;
use gravlab_core::glam::DVec3;
use gravlab_course::spec::{self, Event, Expect};
use gravlab_course::{Course, Metric, Result};
use gravlab_judge::Spot;
use itertools::Itertools;

use super::terrain::Terrain;

impl Terrain {
    /// A course for each of its first few planets, in which the character leaves that one for another.
    pub(crate) fn hops(&self, can_jump: bool) -> Result<Vec<Course>> {
        const MAX_HOPS: usize = 8;
        let planets = self.spots().iter().map(|spot| spot.planet).sorted().dedup();
        planets.take(MAX_HOPS).filter_map(|planet| self.hop(planet, can_jump).transpose()).collect()
    }

    /// From the place on a planet where another is easiest to reach. It is a launch if no jump is high enough.
    fn hop(&self, planet: usize, can_jump: bool) -> Result<Option<Course>> {
        /// The flight would rise this many times as high as the place where the other planet takes over.
        const MARGIN: f64 = 1.4;
        const TAKE_OFF: f64 = 0.5;
        let Some((spot, other, rise)) = self.easiest_crossing(planet) else { return Ok(None) };
        let (level, height) = (self.course(), MARGIN * rise);
        let (character, [from, to]) =
            (level.character(), [planet, other].map(|index| &level.bodies()[index]));
        let jump_height = f64::from(character.jump_height);
        let hop = level.edited(|spec| {
            spec.name = Some(format!("hop from {} to {}", from.name(), to.name()));
            spec.about = "Leave one planet of a level, and land on the next.".into();
            (spec.start, spec.expect) = (spot.start(level), Expect::new());
            spec.duration =
                (2.0 + 8.0 * (2.0 * height.max(jump_height) / level.weakest_gravity()).sqrt()).into();
            spec.expect.min.set(Metric::PlanetChanges, 1.0);
            if can_jump && height <= jump_height {
                let mut press = spec::Input::new();
                (press.from, press.jump) = (TAKE_OFF.into(), true);
                spec.inputs.push(press);
            } else {
                let speed = (2.0 * f64::from(character.gravity) * from.strength() * height).sqrt();
                let mut launch = Event::new(TAKE_OFF);
                launch.launch = Some((DVec3::Y * speed).into());
                spec.events.push(launch);
            }
        });
        hop.map(Some)
    }

    /// The spot on a planet from which the least rise makes a round planet the nearest, with that planet
    /// and the rise in metres.
    fn easiest_crossing(&self, planet: usize) -> Option<(Spot, usize, f64)> {
        /// m.
        const LEAST_STEP: f64 = 0.05;
        let (probe, mut best) = (self.probe(), None);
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
