//! What a field pulls toward.

use std::sync::Arc;

use glam::{Vec2, Vec3};

/// The shape of a field, in its own frame. The round ones are turned about its Y axis.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Shape {
    /// Toward the origin.
    Point,
    /// Along -Y, within a region. The distance is from the region's bottom.
    Parallel(Region),
    /// Toward the nearest face, edge or corner of a box.
    Cube {
        /// Half the box's size, m.
        half_size: Vec3,
    },
    /// Toward either face of a flat disk, or its rim.
    Disk {
        /// m.
        radius: f32,
    },
    /// Toward a ring. The field's offset is the tube's radius.
    Torus {
        /// Of the ring, m.
        radius: f32,
    },
    /// Toward the nearest point of a cone that stands on the origin.
    Cone {
        /// Of its base, m.
        radius: f32,
        /// m.
        height: f32,
    },
    /// Toward a straight line along Y.
    Segment {
        /// From the origin to either end, m.
        half_length: f32,
    },
    /// Toward a line through these points.
    Wire(#[cfg_attr(feature = "reflect", reflect(ignore, clone))] Arc<[Vec3]>),
    /// At the distance of the colliders of the field's body, whatever their shape.
    Collider {
        /// The least and greatest corners of a box that holds them.
        bounds: (Vec3, Vec3),
        /// Which way it pulls.
        aim: Aim,
    },
}

/// Where a [`Shape::Collider`] pulls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Aim {
    /// To the nearest point of the surface, so that every face is a floor.
    Surface,
    /// To the field's origin, so that hills are hills.
    Centre,
    /// Along the field's own -Y everywhere, as in an ordinary level.
    Flat,
}

/// The space that a [`Shape::Parallel`] fills, centred on its origin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Region {
    /// A ball.
    Sphere {
        /// m.
        radius: f32,
    },
    /// A box.
    Box {
        /// Half its size, m.
        half_size: Vec3,
    },
    /// A cylinder along Y.
    Cylinder {
        /// m.
        radius: f32,
        /// m.
        half_height: f32,
    },
}

impl Region {
    fn half_size(self) -> Vec3 {
        match self {
            Self::Sphere { radius } => Vec3::splat(radius),
            Self::Box { half_size } => half_size,
            Self::Cylinder { radius, half_height } => Vec3::new(radius, half_height, radius),
        }
    }

    fn contains(self, point: Vec3) -> bool {
        point.abs().cmple(self.half_size()).all()
            && match self {
                Self::Sphere { radius } => point.length() <= radius,
                Self::Box { .. } => true,
                Self::Cylinder { radius, .. } => point.with_y(0.0).length() <= radius,
            }
    }
}

fn nearest_on_segment(from: Vec3, to: Vec3, point: Vec3) -> Vec3 {
    let line = to - from;
    from + line * ((point - from).dot(line) / line.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
}

impl Shape {
    /// The unit direction out of the shape at `point`, and the distance, which is negative inside it.
    pub(super) fn nearest(&self, point: Vec3) -> Option<(Vec3, f32)> {
        let level = point.with_y(0.0);
        let target = match *self {
            Self::Point => Vec3::ZERO,
            Self::Parallel(region) => {
                return region.contains(point).then_some((Vec3::Y, point.y + region.half_size().y));
            }
            Self::Cube { half_size } => {
                let excess = point.abs() - half_size;
                if excess.max_element() <= 0.0 {
                    return Some((Vec3::AXES[excess.max_position()] * point.signum(), excess.max_element()));
                }
                point.clamp(-half_size, half_size)
            }
            Self::Disk { radius } => level.clamp_length_max(radius),
            Self::Torus { radius } => level.normalize_or(Vec3::X) * radius,
            Self::Cone { radius, height } => {
                let outward = level.normalize_or(Vec3::X);
                let slope = Vec2::new(height, radius).normalize_or(Vec2::Y);
                let beyond_side = slope.dot(Vec2::new(level.length() - radius, point.y));
                if beyond_side <= 0.0 && point.y >= 0.0 {
                    let side = (outward * slope.x + Vec3::Y * slope.y, beyond_side);
                    return Some(if beyond_side > -point.y { side } else { (Vec3::NEG_Y, -point.y) });
                }
                let rim = outward * radius;
                let [base, side] =
                    [Vec3::ZERO, Vec3::Y * height].map(|end| nearest_on_segment(rim, end, point));
                if base.distance_squared(point) < side.distance_squared(point) { base } else { side }
            }
            Self::Segment { half_length } => Vec3::Y * point.y.max(-half_length).min(half_length),
            Self::Wire(ref points) => {
                let nearest = points
                    .windows(2)
                    .map(|ends| nearest_on_segment(ends[0], ends[1], point))
                    .chain(points.first().copied());
                nearest.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))?
            }
            Self::Collider { .. } => return None,
        };
        let (away, distance) = (point - target).normalize_and_length();
        (distance > 0.0).then_some((away, distance))
    }

    pub(super) fn scaled(self, scale: Vec3) -> Self {
        let across = scale.x.max(scale.z);
        match self {
            Self::Point => self,
            Self::Parallel(region) => Self::Parallel(match region {
                Region::Sphere { radius } => Region::Sphere { radius: radius * scale.max_element() },
                Region::Box { half_size } => Region::Box { half_size: half_size * scale },
                Region::Cylinder { radius, half_height } => {
                    Region::Cylinder { radius: radius * across, half_height: half_height * scale.y }
                }
            }),
            Self::Cube { half_size } => Self::Cube { half_size: half_size * scale },
            Self::Disk { radius } => Self::Disk { radius: radius * across },
            Self::Torus { radius } => Self::Torus { radius: radius * across },
            Self::Cone { radius, height } => Self::Cone { radius: radius * across, height: height * scale.y },
            Self::Segment { half_length } => Self::Segment { half_length: half_length * scale.y },
            Self::Wire(points) => Self::Wire(points.iter().map(|&point| point * scale).collect()),
            Self::Collider { bounds, aim } => {
                Self::Collider { bounds: (bounds.0 * scale, bounds.1 * scale), aim }
            }
        }
    }

    /// The least and greatest corners of a box that holds it.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let half = match *self {
            Self::Point => Vec3::ZERO,
            Self::Parallel(region) => region.half_size(),
            Self::Cube { half_size } => half_size,
            Self::Disk { radius } | Self::Torus { radius } => Vec3::new(radius, 0.0, radius),
            Self::Segment { half_length } => Vec3::Y * half_length,
            Self::Cone { radius, height } => {
                return (Vec3::new(-radius, 0.0, -radius), Vec3::new(radius, height, radius));
            }
            Self::Wire(ref points) => {
                let corner =
                    |pick: fn(Vec3, Vec3) -> Vec3| points.iter().copied().reduce(pick).unwrap_or_default();
                return (corner(Vec3::min), corner(Vec3::max));
            }
            Self::Collider { bounds, .. } => return bounds,
        };
        (-half, half)
    }
}
