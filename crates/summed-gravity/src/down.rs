//! Down is along the sum of every planet's pull.

use gravlab_core::glam::Vec3;
use gravlab_core::{Bearing, Character, Down, DownRule, Needs, Planet, Surroundings, Tick};

use crate::SummedGravity;

impl SummedGravity {
    /// The acceleration at `point`. Each planet pulls with the set gravity on a body that stands on it.
    pub(crate) fn pull(planets: &[Planet], character: &Character, point: Vec3) -> Vec3 {
        let each = planets.iter().map(|planet| {
            let offset = planet.centre - point;
            let standing = planet.radius + character.capsule.half_height();
            // Well inside a planet the square would grow without bound.
            let falloff = standing / offset.length().max(standing / 2.0);
            offset.normalize_or_zero() * character.gravity * falloff * falloff
        });
        each.sum()
    }
}

impl DownRule for SummedGravity {
    fn find_down(&mut self, tick: &Tick, _: &Bearing, world: &dyn Surroundings) -> Option<Down> {
        Some(Down::new(Self::pull(world.planets(), &tick.character, tick.pose.position), None))
    }

    fn reads(&self) -> Needs {
        Needs::Centre
    }
}
