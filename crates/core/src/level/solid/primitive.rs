//! Shapes that a few numbers describe exactly.

use glam::DVec3;

/// A shape centred on its origin, in metres. The round ones are turned about their own Y axis.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Primitive {
    /// A ball.
    Sphere {
        /// Of the ball.
        radius: f64,
    },
    /// A box with sharp edges.
    Box {
        /// From its centre to a corner.
        half_size: DVec3,
    },
    /// A ring.
    Torus {
        /// From its centre to the middle of its tube.
        radius: f64,
        /// The tube's radius.
        tube: f64,
    },
    /// A cylinder with flat ends.
    Cylinder {
        /// Of its ends.
        radius: f64,
        /// From its centre to either end.
        half_height: f64,
    },
    /// A cylinder with round ends.
    Capsule {
        /// Of its ends.
        radius: f64,
        /// From its centre to the centre of either end.
        half_segment: f64,
    },
    /// A box with round edges and corners.
    RoundedBox {
        /// From its centre to each face.
        half_size: DVec3,
        /// The radius of its edges, which is less than each half size.
        round: f64,
    },
}

/// The side of a surface that is walked on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// It is solid.
    Outside,
    /// It is hollow.
    Inside,
    /// It has holes or no thickness, so neither side is inside.
    Both,
}

impl Primitive {
    pub(crate) fn scaled(self, by: f64) -> Self {
        match self {
            Self::Sphere { radius } => Self::Sphere { radius: radius * by },
            Self::Box { half_size } => Self::Box { half_size: half_size * by },
            Self::Torus { radius, tube } => Self::Torus { radius: radius * by, tube: tube * by },
            Self::Cylinder { radius, half_height } => {
                Self::Cylinder { radius: radius * by, half_height: half_height * by }
            }
            Self::Capsule { radius, half_segment } => {
                Self::Capsule { radius: radius * by, half_segment: half_segment * by }
            }
            Self::RoundedBox { half_size, round } => {
                Self::RoundedBox { half_size: half_size * by, round: round * by }
            }
        }
    }

    /// Half the size of its bounding box.
    pub(crate) fn half_size(self) -> DVec3 {
        let round = |radius, half_height| DVec3::new(radius, half_height, radius);
        match self {
            Self::Sphere { radius } => DVec3::splat(radius),
            Self::Box { half_size } | Self::RoundedBox { half_size, .. } => half_size,
            Self::Torus { radius, tube } => round(radius + tube, tube),
            Self::Cylinder { radius, half_height } => round(radius, half_height),
            Self::Capsule { radius, half_segment } => round(radius, half_segment + radius),
        }
    }
}
