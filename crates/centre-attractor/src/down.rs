//! Down is toward the centre of the planet last touched.

use gravlab_core::{Bearing, BodyId, Disturbance, Down, DownRule, Needs, Planet, Surroundings, Tick, Touch};

use crate::CentreAttractor;

impl DownRule for CentreAttractor {
    fn find_down(&mut self, tick: &Tick, _: &Bearing, world: &dyn Surroundings) -> Option<Down> {
        if tick.disturbance == Some(Disturbance::Teleported) {
            self.attractor = None;
        }
        let before = std::mem::take(&mut self.touched);
        world.overlaps(tick.character.capsule, tick.pose, Touch::MARGIN, &mut |contact| {
            let body = Some(contact.body);
            if world.planet(contact.body).is_some()
                && !self.touched.contains(&body)
                && let Some(free) = self.touched.iter_mut().find(|slot| slot.is_none())
            {
                *free = body;
                if !before.contains(&body) {
                    self.attractor = body;
                }
            }
        });
        let planet = self.attractor.and_then(|body| world.planet(body));
        let planet = planet.or_else(|| Planet::underfoot(world, tick.pose.position));
        self.attractor = planet.map(|planet| planet.body);
        Some(Down::toward(planet?, tick.pose))
    }

    fn rename_planets(&mut self, rename: &mut dyn FnMut(&mut BodyId)) {
        self.touched.iter_mut().flatten().chain(&mut self.attractor).for_each(rename);
    }

    fn reads(&self) -> Needs {
        Needs::Centre
    }
}
