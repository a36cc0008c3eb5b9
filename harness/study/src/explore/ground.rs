//! Where the character can stand, and how much of that has been walked on.

use std::collections::HashMap;

use fastrand::Rng;
use gravlab_core::glam::{DVec3, I64Vec3};
use gravlab_course::Course;
use gravlab_judge::{Moment, Sampler, Spot};
use itertools::Itertools;

use super::probe::Probe;

/// Ground this near to a walker's soles counts as covered, m.
pub(super) const COVERS: f64 = 1.0;

/// Even samples of the ground.
pub(super) struct Ground {
    /// Of every surface that is not loose, m².
    pub(super) surface_area: f64,
    pub(super) spots: Vec<Spot>,
    /// A few places that are too steep to stand on. Walkers make for them too, since they may be traps.
    slopes: Vec<Spot>,
    /// For each spot, whether it is under the open sky and over a room. A player is not expected there.
    pub(super) is_roof: Vec<bool>,
    /// What the spots stand for, m².
    pub(super) standing_area: f64,
    /// The index of each goal, and where it is on its planet, by that planet and a cell of it.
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
        let (mut random, mut tries, mut spots) = (Rng::with_seed(0), 0, Vec::new());
        while spots.len() < SAMPLES && tries < MAX_TRIES {
            tries += 1;
            spots.extend(sampler.sample(&mut random));
        }
        let standing_area = sampler.area() * spots.len() as f64 / tries as f64;
        let is_roof = roofs(course, &spots, standing_area);
        let slopes = (0..SAMPLES).filter_map(|_| sampler.sample_sloping(45.0..85.0, &mut random));
        let slopes: Vec<_> = slopes.take(SAMPLES / 50).collect();
        let cells = spots.iter().chain(&slopes).enumerate().map(|(index, spot)| {
            let local = course.bodies()[spot.planet].place_at(0.0).to_local(spot.point);
            ((spot.planet, cell(local)), (index, local))
        });
        let cells = cells.into_group_map();
        Self { surface_area: sampler.area(), spots, slopes, is_roof, standing_area, cells }
    }

    /// What each spot stands for, m².
    pub(super) fn spot_area(&self) -> f64 {
        self.standing_area / self.spots.len() as f64
    }

    /// What walkers make for: the spots, and then the slopes.
    pub(super) fn goals(&self) -> impl Iterator<Item = &Spot> {
        self.spots.iter().chain(&self.slopes)
    }

    /// The goals that are near the soles at a moment.
    pub(super) fn underfoot(&self, course: &Course, moment: &Moment) -> impl Iterator<Item = usize> {
        let Moment { row, up, planet, .. } = *moment;
        let half_height = f64::from(course.character().capsule.half_height());
        let soles =
            course.bodies()[planet].place_at(row.time).to_local(row.place.position - up * half_height);
        let around =
            (0..27).map(move |index| cell(soles) + I64Vec3::new(index % 3, index / 3 % 3, index / 9) - 1);
        let near = around.filter_map(move |cell| self.cells.get(&(planet, cell))).flatten();
        near.filter(move |(_, point)| point.distance(soles) <= COVERS).map(|&(index, _)| index)
    }
}

fn roofs(course: &Course, spots: &[Spot], area: f64) -> Vec<bool> {
    let height = f64::from(course.character().capsule.height);
    // The tops of its walls are roof too.
    let near = 2.0 * height.max((area / spots.len() as f64).sqrt());
    let is_over = |upper: &Spot, lower: &Spot| {
        let way = upper.point - lower.point;
        way.dot(upper.up) > height
            && upper.planet == lower.planet
            && upper.up.dot(lower.up) > 0.9
            && way.reject_from_normalized(upper.up).length() < near
    };
    let has_ceiling =
        |spot: &Spot| Probe { course, time: 0.0 }.ray(spot.centre, spot.up, 20.0 * height).is_some();
    let is_indoors = |lower: &&Spot| spots.iter().any(|upper| is_over(upper, lower)) && has_ceiling(lower);
    let indoors: Vec<_> = spots.iter().filter(is_indoors).collect();
    let is_roof = |upper: &Spot| indoors.iter().any(|lower| is_over(upper, lower)) && !has_ceiling(upper);
    spots.iter().map(is_roof).collect()
}
