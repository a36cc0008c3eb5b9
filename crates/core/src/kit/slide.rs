//! Moving a kinematic capsule through the level, along any up.

use glam::Vec3;

use crate::{Capsule, Contact, Pose, Surroundings, Touch};

/// The longest move between two looks for overlap, in capsule radii. Under 1, nothing is skipped.
const LONGEST_MOVE: f32 = 0.5;
/// Bounds the work in one slide. Moves beyond this many grow longer, and may skip thin walls.
const MAX_MOVES: f32 = 256.0;
/// Enough pushes to settle into a corner of three surfaces.
const MAX_PUSHES: usize = 4;

/// A kinematic capsule on its way through one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slide {
    /// Where it has got to.
    pub pose: Pose,
    /// Its velocity, less whatever the level has stopped, m/s.
    pub velocity: Vec3,
    /// What it ran into on the way.
    pub touch: Touch,
    capsule: Capsule,
    up: Vec3,
}

impl Slide {
    /// A capsule that has not moved yet.
    pub fn new(capsule: Capsule, pose: Pose, velocity: Vec3, up: Vec3) -> Self {
        Self { pose, velocity, touch: Touch::default(), capsule, up }
    }

    /// Moves for `seconds`, standing on the ground and sliding along everything else.
    #[must_use]
    pub fn advance(mut self, world: &dyn Surroundings, seconds: f32) -> Self {
        let length = self.velocity.length() * seconds;
        let moves = (length / (LONGEST_MOVE * self.capsule.radius)).ceil().clamp(1.0, MAX_MOVES);
        for _ in 0..moves as u32 {
            self.pose.position += self.velocity * (seconds / moves);
            for _ in 0..MAX_PUSHES {
                let Some(overlap) = self.closest(world, 0.0).filter(|contact| contact.gap < 0.0) else {
                    break;
                };
                self.rest_against(overlap);
            }
        }
        self
    }

    /// Drops onto ground that is within `reach` metres below, unless it is on the ground already.
    #[must_use]
    pub fn snap(mut self, world: &dyn Surroundings, reach: f32) -> Self {
        if self.touch.ground.is_none()
            && let Some(hit) = world.cast_capsule(self.capsule, self.pose, -self.up, reach)
            && Touch::is_ground(hit.normal, self.up)
        {
            self.pose.position -= self.up * hit.distance;
            // The cast stops a little short, by a different amount each time.
            let ground = Touch::detect(world, self.capsule, self.pose, self.up).ground;
            self.rest_against(ground.unwrap_or(Contact::new(hit.body, hit.point, hit.normal, 0.0)));
        }
        self
    }

    fn closest(&self, world: &dyn Surroundings, margin: f32) -> Option<Contact> {
        let mut closest = None;
        world.overlaps(self.capsule, self.pose, margin, &mut |contact| contact.keep_if_closer(&mut closest));
        closest
    }

    fn rest_against(&mut self, contact: Contact) {
        // Ground pushes straight up. Along its normal, a standing character would creep downhill.
        let push = if Touch::is_ground(contact.normal, self.up) { self.up } else { contact.normal };
        self.pose.position -= push * (contact.gap / push.dot(contact.normal));
        self.velocity -= push * self.velocity.dot(push).min(0.0);
        self.touch.add(contact, self.up);
    }
}
