//! The parts of a level to which there is no way from its start.

use gravlab_core::glam::{DVec3, IVec3, Vec3};
use gravlab_judge::Spot;
use gravlab_paths::{Paths, Profile};
use gravlab_sim::{Engine, Simulation};
use itertools::Itertools;
use serde::Serialize;

use super::terrain::Terrain;

/// The most places that are looked at, which take some seconds.
const MAX_PLACES: usize = 200_000;
/// The deepest drop that is tried, in the character's heights.
const DEEPEST: f32 = 25.0;

/// A stretch of ground that cannot be reached by walking and jumping.
#[derive(Serialize)]
pub struct CutOff {
    /// A point of it, near its middle.
    pub position: [f64; 3],
    /// m².
    pub area: f64,
    /// Even samples of it.
    #[serde(skip)]
    pub spots: Vec<Spot>,
}

impl Terrain {
    /// Where the player's feet are taken to start. On a model, that is ground of a usual height on its largest planet.
    pub fn origins(&self) -> Vec<DVec3> {
        if !self.starts.is_empty() {
            return self.starts.iter().map(|spot| spot.point).collect();
        }
        let (start, half) = (self.course.start(), f64::from(self.course.character().capsule.half_height()));
        let largest = || {
            let planets = self.spots().iter().into_group_map_by(|spot| spot.planet);
            planets.into_iter().max_by_key(|(planet, spots)| (spots.len(), *planet))
        };
        let Some((planet, mut spots)) = self.first_start.is_none().then(largest).flatten() else {
            return vec![start.position - start.up() * half];
        };
        let centre = self.course.bodies()[planet].place_at(0.0).position;
        let height = |spot: &Spot| (spot.point - centre).dot(spot.up);
        spots.sort_by(|a, b| height(a).total_cmp(&height(b)));
        vec![spots[spots.len() / 2].point]
    }

    /// The parts that these samples are in, largest first. `None` if the level is too large to tell.
    pub(super) fn cut_off(&self, spots: impl Iterator<Item = Spot>) -> Option<Vec<CutOff>> {
        let (character, origins, spot_area) =
            (self.course.character(), self.origins(), self.ground.spot_area());
        let drop = (self.size() as f32).min(DEEPEST * character.capsule.height);
        let profile = Profile::new(&character, None, origins[0].as_vec3()).with_drop(drop);
        let (spacing, mut paths, mut reaches) = (profile.spacing(), Paths::default(), Vec::new());
        let place_area = f64::from(spacing).powi(2);
        if character.plane.is_none() && self.ground.standing_area > MAX_PLACES as f64 * place_area {
            return None;
        }
        paths.limit = MAX_PLACES;
        Simulation::new(&self.course, Engine::Rapier).survey(|world| {
            paths.update(world);
            reaches.extend(origins.iter().map(|origin| paths.reach(profile, origin.as_vec3(), world)));
        });
        let cell = |point: Vec3| (point / (2.0 * spacing)).floor().as_ivec3();
        let places = reaches.iter().flat_map(|reach| &reach.places);
        let reached = places.into_group_map_by(|place| cell(place.point));
        let is_reached = |spot: &Spot| {
            let point = spot.point.as_vec3();
            let around = (0..27).map(|each| cell(point) + IVec3::new(each % 3, each / 3 % 3, each / 9) - 1);
            around.filter_map(|cell| reached.get(&cell)).flatten().any(|place| {
                let offset = point - place.point;
                let step = offset.dot(place.normal).abs().min(offset.dot(spot.normal.as_vec3()).abs());
                offset.length() < 1.5 * spacing && step < character.capsule.height / 2.0
            })
        };

        let (mut left, mut parts) = (spots.filter(|spot| !is_reached(spot)).collect::<Vec<_>>(), Vec::new());
        let near = (3.0 * spot_area.sqrt()).max(f64::from(spacing));
        while let Some(first) = left.pop() {
            let (mut spots, mut done) = (vec![first], 0);
            while let Some(&Spot { point, .. }) = spots.get(done) {
                spots.extend(left.extract_if(.., |other| other.point.distance(point) < near));
                done += 1;
            }
            let points = spots.iter().map(|spot| spot.point);
            let mean = points.clone().sum::<DVec3>() / spots.len() as f64;
            let middle = points.min_by(|a, b| a.distance(mean).total_cmp(&b.distance(mean)));
            parts.push(CutOff { position: middle?.to_array(), area: spot_area * spots.len() as f64, spots });
        }
        // Paths are not found to what is narrower than their grid.
        parts.retain(|part| part.area >= place_area);
        parts.sort_by(|a, b| b.area.total_cmp(&a.area));
        (parts.is_empty() || reaches.iter().all(|reach| reach.is_whole)).then_some(parts)
    }
}
