//! How close is close.

use glam::Vec3;

use crate::Capsule;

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
