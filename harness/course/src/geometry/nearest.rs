//! The nearest point of a shape, where that has a closed form.

use gravlab_core::glam::{DVec2, DVec3};
use gravlab_core::solid::Primitive;

/// How a point lies to a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nearest {
    /// To the nearest point of the surface, m. Negative on the side that is not walked on.
    pub distance: f64,
    /// The unit direction in which that distance grows.
    pub away: DVec3,
}

impl Nearest {
    /// For a surface at `radius` around a core, from which the point is `offset`.
    pub(crate) fn around(offset: DVec3, radius: f64) -> Self {
        Self { distance: offset.length() - radius, away: offset.normalize_or(DVec3::Y) }
    }

    /// As from the other side of the surface.
    pub(crate) fn flipped(self) -> Self {
        Self { distance: -self.distance, away: -self.away }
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

/// `None` for a shape that has no closed form here.
pub(crate) fn on_primitive(shape: Primitive, point: DVec3) -> Option<Nearest> {
    let level = point.with_y(0.0);
    Some(match shape {
        Primitive::Sphere { radius } => Nearest::around(point, radius),
        Primitive::Torus { radius, tube } => {
            Nearest::around(point - level.normalize_or(DVec3::X) * radius, tube)
        }
        Primitive::Capsule { radius, half_segment } => {
            Nearest::around(point - DVec3::Y * point.y.clamp(-half_segment, half_segment), radius)
        }
        Primitive::Box { half_size } => {
            Nearest::beyond_faces(point.abs() - half_size, DVec3::AXES.map(|axis| axis * point.signum()))
        }
        Primitive::Cylinder { radius, half_height } => {
            let excess = DVec2::new(level.length() - radius, point.y.abs() - half_height).extend(f64::MIN);
            Nearest::beyond_faces(
                excess,
                [level.normalize_or(DVec3::X), DVec3::Y * point.y.signum(), DVec3::ZERO],
            )
        }
        Primitive::RoundedBox { half_size, round } => {
            let core = on_primitive(Primitive::Box { half_size: half_size - round }, point)?;
            Nearest { distance: core.distance - round, ..core }
        }
        _ => return None,
    })
}
