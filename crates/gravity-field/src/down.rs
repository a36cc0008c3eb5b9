//! Down from the fields.

use gravlab_core::field::Pull;
use gravlab_core::glam::Vec3;
use gravlab_core::{Bearing, Disturbance, Down, DownRule, Needs, Surroundings, Tick};

use crate::smoothing::Smoothing;

/// The fields are read this far toward the present down, in radii. That favours the ground it has over a
/// rival at the same distance, so it does not flip to and fro between two.
const HYSTERESIS: f32 = 0.05;
/// The cosine of the greatest turn that one move within a field makes: 18 degrees.
const SAME_FIELD: f32 = 0.95;

/// Down is where the level's fields pull. On a mesh it turns smoothly from facet to facet, and still turns fully at a real edge.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct FieldRule(Option<Smoothing>);

impl DownRule for FieldRule {
    fn find_down(&mut self, tick: &Tick, bearing: &Bearing, world: &dyn Surroundings) -> Option<Down> {
        let (Bearing { up, walk, .. }, capsule) = (*bearing, tick.character.capsule);
        // Turning shifts the body, which must not hand it back to the ground that it is leaving.
        let hysteresis = capsule.radius * HYSTERESIS.max(up.distance(tick.pose.up()).min(1.0) / 2.0);
        let pull_at = |point: Vec3| world.marks().fields().pull_at(point - up * hysteresis, Some(world));
        let smoothing = self.0.take().filter(|_| tick.disturbance != Some(Disturbance::Teleported));
        let is_kept = |pull: &Pull| -pull.down.dot(up) > SAME_FIELD;
        let mut here = pull_at(tick.pose.position)?;
        if !is_kept(&here) && tick.disturbance.is_none() && tick.dt > 0.0 {
            // Its present down may point across the border that it has just come over.
            here = pull_at(tick.pose.position + up * 2.0 * hysteresis).filter(is_kept).unwrap_or(here);
        }
        let mut down = Down::new(here.down, here.body);
        if let Some(mut smoothing) = smoothing.filter(|_| here.is_faceted && here.body == bearing.planet) {
            let delay = Smoothing::delay(capsule.half_height(), walk.length());
            let ahead = (walk != Vec3::ZERO).then(|| pull_at(tick.pose.position + walk * delay)).flatten();
            let ahead = ahead.filter(|ahead| ahead.body == here.body).unwrap_or(here);
            if let Some(up) = smoothing.carried_to(up).follow(-here.down, -ahead.down, delay, tick.dt) {
                (self.0, down.direction, down.is_smoothed) = (Some(smoothing), -up, true);
                return Some(down);
            }
        }
        self.0 = here.is_faceted.then(|| Smoothing::new(-here.down));
        Some(down)
    }

    fn reads(&self) -> Needs {
        Needs::Fields
    }

    fn is_local(&self) -> bool {
        true
    }
}
