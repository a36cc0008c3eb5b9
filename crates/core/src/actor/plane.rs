//! Keeping to a plane, for side-on games.

use glam::Vec3;

use crate::{Capsule, Contact, Pose, Step, Surroundings, Tick, heading};

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Plane {
    pub(super) normal: Vec3,
    /// Its distance from the origin, along the normal, m.
    offset: f32,
}

impl Plane {
    /// The plane that it has `kept` to, or else the one through `position`. `None` if `normal` is zero.
    pub(super) fn new(normal: Vec3, position: Vec3, kept: Option<Self>) -> Option<Self> {
        let normal = normal.try_normalize()?;
        kept.filter(|kept| kept.normal == normal).or(Some(Self { normal, offset: normal.dot(position) }))
    }

    pub(super) fn confine(self, position: Vec3) -> Vec3 {
        position + self.normal * (self.offset - self.normal.dot(position))
    }

    pub(super) fn confine_tick(self, tick: &mut Tick) {
        tick.pose.position = self.confine(tick.pose.position);
        tick.velocity = tick.velocity.reject_from_normalized(self.normal);
        let across = heading::as_walk(self.normal, tick).normalize_or_zero();
        tick.intent.walk = tick.intent.walk.reject_from_normalized(across);
    }

    pub(super) fn confine_step(self, step: &mut Step) {
        step.pose.position = self.confine(step.pose.position);
        step.velocity = step.velocity.reject_from_normalized(self.normal);
    }
}

/// The level, with each surface cut by a plane so that none pushes out of it.
pub(super) struct CrossSection<'a> {
    pub(super) world: &'a dyn Surroundings,
    pub(super) normal: Vec3,
}

impl Surroundings for CrossSection<'_> {
    fn overlaps(&self, capsule: Capsule, at: Pose, margin: f32, each: &mut dyn FnMut(Contact)) {
        /// A surface that lies this nearly along the plane is a backdrop, and never in the way.
        const BACKDROP: f32 = 0.05;
        self.world.overlaps(capsule, at, margin, &mut |contact| {
            let (normal, facing) = contact.normal.reject_from_normalized(self.normal).normalize_and_length();
            if facing > BACKDROP && contact.gap / facing <= margin {
                each(Contact { normal, gap: contact.gap / facing, ..contact });
            }
        });
    }

    crate::pass_on!(world: cast_ray, cast_capsule, closest_point, motion, bodies_near, collider_at);
    crate::pass_on!(world: is_dynamic, sensors, pieces, overview, marks);
}
