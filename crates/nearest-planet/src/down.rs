//! Down is toward one centre, which a jump may change for a nearer.

use gravlab_core::settings::Setting;
use gravlab_core::{Bearing, BodyId, Disturbance, Down, DownRule, Needs, Planet, Surroundings, Tick};

use crate::NearestPlanet;

impl NearestPlanet {
    pub(crate) fn choose_planet(&mut self, tick: &Tick, world: &dyn Surroundings) -> Option<Planet> {
        if tick.disturbance == Some(Disturbance::Teleported) {
            self.planet = None;
        }
        let due = self.refresh.fires(self.settings.refresh_interval, tick.dt);
        let position = tick.pose.position;
        let mut planet =
            self.planet.and_then(|body| world.planet(body)).or_else(|| Planet::underfoot(world, position))?;
        if due
            && self.jumping
            && let Some(nearest) = world.marks().nearest_centre(position)
            && nearest.body != planet.body
        {
            (planet, self.jumping, self.rise) = (nearest, false, -self.settings.dive_speed);
        }
        self.planet = Some(planet.body);
        Some(planet)
    }
}

impl DownRule for NearestPlanet {
    fn find_down(&mut self, tick: &Tick, bearing: &Bearing, world: &dyn Surroundings) -> Option<Down> {
        self.jumping = bearing.ground.is_none() && (self.jumping || bearing.rise > 0.0);
        Some(Down::toward(self.choose_planet(tick, world)?, tick.pose))
    }

    fn rename_planets(&mut self, rename: &mut dyn FnMut(&mut BodyId)) {
        self.planet.iter_mut().for_each(rename);
    }

    fn reads(&self) -> Needs {
        Needs::Centre
    }

    fn down_settings(&mut self) -> Vec<Setting<'_>> {
        Setting::only(self.settings.describe(), &["refresh_interval"])
    }
}
