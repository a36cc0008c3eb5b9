//! Where the character can stand, and how much of that has been walked on.

use std::collections::HashMap;

use fastrand::Rng;
use gravlab_core::glam::{DVec3, I64Vec3};
use gravlab_course::Course;
use gravlab_judge::{Moment, Sampler, Spot};

/// Ground this near to a walker's soles counts as covered, m.
const COVERS: f64 = 1.0;

/// Even samples of the ground.
pub(super) struct Ground {
    /// Of every surface that is not loose, m².
    pub(super) surface_area: f64,
    pub(super) spots: Vec<Spot>,
    /// What they stand for, m².
    pub(super) standing_area: f64,
    /// The index of each, and where it is on its planet, by that planet and a cell of it.
    cells: HashMap<(usize, I64Vec3), Vec<(usize, DVec3)>>,
}

fn cell(point: DVec3) -> I64Vec3 {
    (point / COVERS).floor().as_i64vec3()
}

impl Ground {
    pub(super) fn of(course: &Course) -> Self {
        const SAMPLES: usize = 5000;
        /// Of all the points tried, few may be near a side-on game's plane.
        const MAX_TRIES: usize = 40 * SAMPLES;
        let sampler = Sampler::new(course);
        let mut ground = Self {
            surface_area: sampler.area(),
            spots: Vec::new(),
            standing_area: 0.0,
            cells: HashMap::new(),
        };
        let (mut random, mut tries) = (Rng::with_seed(0), 0);
        while ground.spots.len() < SAMPLES && tries < MAX_TRIES {
            tries += 1;
            let Some(spot) = sampler.sample(&mut random) else { continue };
            let local = course.bodies()[spot.planet].place_at(0.0).to_local(spot.point);
            ground.cells.entry((spot.planet, cell(local))).or_default().push((ground.spots.len(), local));
            ground.spots.push(spot);
        }
        ground.standing_area = ground.surface_area * ground.spots.len() as f64 / tries as f64;
        ground
    }

    /// For each spot, whether it is near the soles at any of these moments.
    pub(super) fn covered<'a>(
        &self,
        course: &Course,
        moments: impl Iterator<Item = &'a Moment>,
    ) -> Vec<bool> {
        let (mut covered, half_height) =
            (vec![false; self.spots.len()], f64::from(course.character().capsule.half_height()));
        for &Moment { row, up, planet, .. } in moments {
            let soles =
                course.bodies()[planet].place_at(row.time).to_local(row.place.position - up * half_height);
            let around =
                (0..27).map(|index| cell(soles) + I64Vec3::new(index % 3, index / 3 % 3, index / 9) - 1);
            for &(index, point) in around.filter_map(|cell| self.cells.get(&(planet, cell))).flatten() {
                covered[index] |= point.distance(soles) <= COVERS;
            }
        }
        covered
    }
}
