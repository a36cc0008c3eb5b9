//! What counts as ground and as a step.

use crate::Capsule;

/// What a [`Mover`](crate::mover::Mover) can stand on and walk over.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// The steepest ground, rad. Anything steeper is a wall.
    pub max_slope: f32,
    /// The highest step that it walks up, m.
    #[doc(alias = "step offset")]
    pub step_height: f32,
    /// The narrowest ledge in front of a wall that is a step, m. Too low, and a ribbed wall is a ladder.
    pub min_tread: f32,
    /// The deepest drop that it follows down, m. Too low, and it flies off the top of stairs.
    #[doc(alias = "snap to ground")]
    pub snap: f32,
}

impl Default for Rules {
    /// Its lengths are those of a hero of 1.8 m, and follow the hero's size. Any that you set stays as it is.
    fn default() -> Self {
        let [step_height, min_tread, snap] = [0.4, 0.15, 0.5].map(f32::next_up);
        Self { max_slope: 50_f32.to_radians(), step_height, min_tread, snap }
    }
}

impl Rules {
    /// The same, with each length that is still the default scaled to a capsule.
    #[must_use]
    #[inline]
    pub fn sized_for(self, capsule: Capsule) -> Self {
        let usual = Self::default();
        Self {
            step_height: capsule.sized(self.step_height, usual.step_height),
            min_tread: capsule.sized(self.min_tread, usual.min_tread),
            snap: capsule.sized(self.snap, usual.snap),
            ..self
        }
    }
}
