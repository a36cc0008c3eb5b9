//! Down is into whatever is under the feet.

use gravlab_core::settings::Setting;
use gravlab_core::{Bearing, Down, DownRule, Ray, Surroundings, Tick};

use crate::DownRay;

impl DownRule for DownRay {
    fn find_down(&mut self, tick: &Tick, bearing: &Bearing, world: &dyn Surroundings) -> Option<Down> {
        let ray = Ray::new(tick.pose.position, -bearing.up, self.settings.range);
        Some(Down::into_surface(
            world.cast_ray(ray, self.settings.ground_mask.filter(world))?,
            bearing,
            world,
        ))
    }

    fn down_settings(&mut self) -> Vec<Setting<'_>> {
        Setting::only(self.settings.describe(), &["range", "ground_mask"])
    }
}
