//! Down is toward the planet underfoot, and in the air toward the one that a ray hits soonest.

use gravlab_core::glam::Vec3;
use gravlab_core::settings::Setting;
use gravlab_core::{
    Bearing, BodyFilter, BodyId, Disturbance, Down, DownRule, Needs, Planet, Ray, Surroundings, Tick,
};

use crate::{Aim, Hybrid, Pull};

impl DownRule for Hybrid {
    fn find_down(&mut self, tick: &Tick, bearing: &Bearing, world: &dyn Surroundings) -> Option<Down> {
        self.pull
            .take_if(|_| matches!(tick.disturbance, Some(Disturbance::Teleported | Disturbance::Launched)));
        let due = self.refresh.fires(self.settings.refresh_interval, tick.dt);
        let mut planet = self.pull.and_then(|pull| world.planet(pull.planet));
        let attached = bearing.ground.and_then(|body| world.planet(body));
        if due || planet.is_none() || attached.is_some_and(|attached| Some(attached) != planet) {
            planet = attached.or_else(|| nearest_by_ray(tick.pose.position, world));
            self.pull = planet.map(|planet| Pull { planet: planet.body, up: planet.up_at(tick.pose) });
        }
        match self.settings.aim {
            Aim::EveryTick => Some(Down::toward(planet?, tick.pose)),
            Aim::OnRefresh => self.pull.map(|pull| Down::new(-pull.up, Some(pull.planet))),
        }
    }

    fn rename_planets(&mut self, rename: &mut dyn FnMut(&mut BodyId)) {
        self.pull.iter_mut().for_each(|pull| rename(&mut pull.planet));
    }

    fn reads(&self) -> Needs {
        Needs::Centre
    }

    fn down_settings(&mut self) -> Vec<Setting<'_>> {
        Setting::only(self.settings.describe(), &["refresh_interval", "aim"])
    }
}

/// Casts a ray at every planet's centre, and returns the planet that is hit soonest.
fn nearest_by_ray(from: Vec3, world: &dyn Surroundings) -> Option<Planet> {
    let hits = world.planets().iter().filter_map(|planet| {
        let (direction, reach) = (planet.centre - from).normalize_and_length();
        world.cast_ray(Ray::new(from, direction, reach), BodyFilter::Planets)
    });
    match hits.min_by(|a, b| a.distance.total_cmp(&b.distance)) {
        Some(hit) => world.planet(hit.body),
        None => world.marks().nearest_centre(from),
    }
}
