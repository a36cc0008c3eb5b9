//! The least that a character could cost: one ray, with no body, no controller and no step of the engine.

use std::time::Instant;

use gravlab_core::{BodyFilter, Ray};
use gravlab_sim::{Engine, Simulation};

use super::crowd::Timing;
use super::setting::Setting;

pub(super) struct Floor {
    level: Simulation,
    rays: Vec<Ray>,
    hits: usize,
}

impl Floor {
    pub(super) fn new(setting: &Setting, engine: Engine) -> Self {
        let height = setting.course.character().capsule.height;
        let rays = setting
            .starts
            .iter()
            .map(|start| Ray::new(start.position.as_vec3(), -start.up().as_vec3(), height));
        Self { level: Simulation::new(&setting.course, engine), rays: rays.collect(), hits: 0 }
    }

    pub(super) fn run(&mut self, ticks: usize) -> Timing {
        let began = Instant::now();
        for _ in 0..ticks {
            self.level.survey(|world| {
                self.hits =
                    self.rays.iter().filter_map(|&ray| world.cast_ray(ray, BodyFilter::Everything)).count()
            });
        }
        Timing { whole: began.elapsed(), controllers: began.elapsed() }
    }

    /// The share of the rays that met the ground.
    pub(super) fn share_that_held(&self) -> f64 {
        self.hits as f64 / self.rays.len() as f64
    }
}
