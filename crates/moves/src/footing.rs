//! Ice and belts.

use gravlab_core::actor::{Control, SpecialMove};
use gravlab_core::glam::Vec3;
use gravlab_core::{Surface, Surroundings};

/// Makes it slip and be carried on ground that is marked with a [`Surface`](gravlab_core::Surface).
///
/// A jump from there keeps the slide or the belt's velocity until it lands.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Footing {
    /// Of the ground that it was last on.
    surface: Option<Surface>,
    /// Over that surface, m/s.
    walk: Vec3,
}

impl SpecialMove for Footing {
    fn update(&mut self, control: &mut Control, world: &dyn Surroundings) {
        let before = self.surface.filter(|_| control.disturbance.is_none());
        let was_slipping = before.is_some_and(|surface| surface.grip.is_some());
        self.surface =
            control.status.ground().map_or(before, |ground| world.marks().surface(ground.collider));
        let Some(Surface { grip, belt, .. }) = self.surface else { return };
        let sliding = if was_slipping { self.walk } else { control.status.walk() };
        let sliding = control.along_walls(control.along_ground(sliding));
        self.walk = grip.map_or(sliding, |grip| sliding.move_towards(control.walk(), grip * control.dt));
        grip.inspect(|_| control.set_walk(self.walk));
        control.belt = belt;
    }
}
