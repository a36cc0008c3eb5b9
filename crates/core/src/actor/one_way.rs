//! Platforms that are solid only from above.

use arrayvec::ArrayVec;

use super::status::Status;
use crate::{BodyId, Contact, Marks, Surroundings, Tick};

/// The least cosine between up and the way from a platform to a capsule that is above it.
const ABOVE: f32 = 0.3;
/// A capsule that is this many radii into a platform is on its way through.
const THROUGH: f32 = 0.1;

/// The one-way platforms that a capsule may meet in this tick.
#[derive(Default)]
pub(super) struct Platforms {
    solid: ArrayVec<BodyId, 8>,
    /// Whether it may meet one that it must go through.
    pub(super) is_passing: bool,
}

impl Platforms {
    /// A drop lasts until the capsule is well into the platform that it stood on.
    #[inline]
    pub(super) fn near(
        tick: &Tick,
        status: &Status,
        is_dropping: &mut bool,
        world: &dyn Surroundings,
    ) -> Self {
        let (capsule, marks) = (tick.character.capsule, world.marks());
        if !marks.has_one_way() {
            *is_dropping = false;
            return Self::default();
        }
        let speed =
            status.velocity.length().max(tick.velocity.length()) + world.overview().top_speed.unwrap_or(0.0);
        let mut nearest = ArrayVec::<Contact, 8>::new();
        world.overlaps(capsule, tick.pose, capsule.radius + speed * tick.dt, &mut |contact| match nearest
            .iter_mut()
            .find(|known| known.body == contact.body)
        {
            Some(known) if contact.gap < known.gap => *known = contact,
            None if marks.is_one_way(contact.body) => _ = nearest.try_push(contact),
            _ => {}
        });

        let (ground, through) = (status.ground().map(|ground| ground.body), THROUGH * capsule.radius);
        let is_under = |each: &&Contact| {
            each.normal.dot(status.up) > ABOVE && (each.gap > -through || ground == Some(each.body))
        };
        let is_left = |each: &Contact| *is_dropping && each.gap < through;
        let solid: ArrayVec<_, 8> =
            nearest.iter().filter(is_under).filter(|each| !is_left(each)).map(|each| each.body).collect();
        *is_dropping = nearest.iter().filter(is_under).any(is_left);
        Self { is_passing: solid.len() < nearest.len(), solid }
    }

    pub(super) fn hides(&self, body: BodyId, marks: &Marks) -> bool {
        marks.is_one_way(body) && !self.solid.contains(&body)
    }
}
