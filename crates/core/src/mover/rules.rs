//! What counts as ground and as a step, and how close is close.

use glam::Vec3;

use crate::contract::character::Capsule;

/// What a [`Mover`](super::Mover) can stand on and walk over.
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

/// Every length by which a [`Mover`](super::Mover) judges closeness, in m. Each is a share of the capsule's radius.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tolerances {
    /// Overlap that is put down to rounding. Far from the origin it grows, as rounding does.
    pub slop: f32,
    /// A surface this close is touched, and can hold the capsule up.
    #[doc(alias = "skin")]
    pub touch: f32,
    /// An overlap this deep, with no way out, is a crush.
    pub crush: f32,
    /// How far behind an edge its tread is looked for.
    pub nosing: f32,
    /// A wall this close is reported.
    pub near: f32,
    /// With nothing but ground this close, one query settles a move.
    pub open: f32,
    /// The farthest that anything moves between two queries.
    pub stride: f32,
}

impl Tolerances {
    /// Those of a capsule that is at `position`.
    pub fn of(capsule: Capsule, position: Vec3) -> Self {
        let rounding = 2.0 * f32::EPSILON * position.abs().max_element();
        let (radius, slop) = (capsule.radius, rounding.max(capsule.radius / 4000.0));
        let touch = (radius / 200.0).max(4.0 * slop);
        Self {
            slop,
            touch,
            crush: 5.0 * touch,
            nosing: radius / 20.0,
            near: 0.075 * radius,
            // An edge that was grazed a stride ago is 0.118 radii away, and must still be seen.
            open: 0.15 * radius,
            stride: radius / 2.0,
        }
    }
}
