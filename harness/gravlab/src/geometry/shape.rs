//! Shapes whose nearest point has a closed form.

use gravlab_core::glam::{DVec2, DVec3};

/// A shape centred on its origin. The round ones are turned about their own Y axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Primitive {
    Sphere { radius: f64 },
    Box { half_size: DVec3 },
    Torus { radius: f64, tube: f64 },
    Cylinder { radius: f64, half_height: f64 },
    Capsule { radius: f64, half_segment: f64 },
}

/// How a point lies to a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Nearest {
    /// To the nearest point of the surface, m. Negative on the side that is not walked on.
    pub(crate) distance: f64,
    /// The unit direction in which that distance grows.
    pub(crate) away: DVec3,
}

impl Nearest {
    /// For a surface at `radius` around a core, from which the point is `offset`.
    fn around(offset: DVec3, radius: f64) -> Self {
        Self { distance: offset.length() - radius, away: offset.normalize_or(DVec3::Y) }
    }

    /// For a point that is `excess` beyond each pair of faces, whose outward directions are `axes`.
    fn beyond_faces(excess: DVec3, axes: [DVec3; 3]) -> Self {
        let outside = excess.max(DVec3::ZERO);
        if outside == DVec3::ZERO {
            return Self { distance: excess.max_element(), away: axes[excess.max_position()] };
        }
        Self::around(axes[0] * outside.x + axes[1] * outside.y + axes[2] * outside.z, 0.0)
    }
}

impl Primitive {
    pub(crate) fn nearest(self, point: DVec3) -> Nearest {
        let level = point.with_y(0.0);
        match self {
            Self::Sphere { radius } => Nearest::around(point, radius),
            Self::Torus { radius, tube } => {
                Nearest::around(point - level.normalize_or(DVec3::X) * radius, tube)
            }
            Self::Capsule { radius, half_segment } => {
                Nearest::around(point - DVec3::Y * point.y.clamp(-half_segment, half_segment), radius)
            }
            Self::Box { half_size } => {
                Nearest::beyond_faces(point.abs() - half_size, DVec3::AXES.map(|axis| axis * point.signum()))
            }
            Self::Cylinder { radius, half_height } => {
                let excess =
                    DVec2::new(level.length() - radius, point.y.abs() - half_height).extend(f64::MIN);
                Nearest::beyond_faces(
                    excess,
                    [level.normalize_or(DVec3::X), DVec3::Y * point.y.signum(), DVec3::ZERO],
                )
            }
        }
    }

    /// Half the size of its bounding box.
    pub(crate) fn half_size(self) -> DVec3 {
        let round = |radius, half_height| DVec3::new(radius, half_height, radius);
        match self {
            Self::Sphere { radius } => DVec3::splat(radius),
            Self::Box { half_size } => half_size,
            Self::Torus { radius, tube } => round(radius + tube, tube),
            Self::Cylinder { radius, half_height } => round(radius, half_height),
            Self::Capsule { radius, half_segment } => round(radius, half_segment + radius),
        }
    }
}
