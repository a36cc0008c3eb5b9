//! A capsule against one triangle, ball or other convex shape, for engine adapters.
//!
//! A general engine iterates to this answer. A walker on a mesh asks it of a dozen triangles a
//! tick, most of which a dot product can dismiss.

use glam::{Vec3, Vec3A};

use crate::{Capsule, Pose};

/// The line through a capsule between the centres of its rounded ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    /// One end.
    pub from: Vec3,
    /// The other.
    pub to: Vec3,
}

/// How an [`Axis`] lies to a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Approach {
    /// The surface's closest point.
    pub point: Vec3,
    /// The unit direction from there to the axis.
    pub normal: Vec3,
    /// m. Where the axis goes through, minus the length of its shorter side.
    pub distance: f32,
}

impl Axis {
    /// The axis of a capsule at a pose.
    #[inline]
    pub fn of(capsule: Capsule, pose: Pose) -> Self {
        let half = pose.up() * capsule.half_segment();
        Self { from: pose.position - half, to: pose.position + half }
    }

    /// The least and greatest corners of a box around everything within `reach` of it.
    #[inline]
    pub fn bounds(self, reach: f32) -> (Vec3, Vec3) {
        (self.from.min(self.to) - reach, self.from.max(self.to) + reach)
    }

    /// Its closest approach to a ball at the origin, if that is within `reach`.
    #[inline]
    pub fn approach_ball(self, radius: f32, reach: f32) -> Option<Approach> {
        let (closest, _) = self.closest_points((Vec3::ZERO, Vec3::ZERO));
        let (normal, length) = closest.normalize_and_length();
        (length - radius <= reach).then_some(Approach {
            point: normal * radius,
            normal,
            distance: length - radius,
        })
    }

    /// Its closest approach to a convex solid, given the solid's `closest` point to any other. `None` if it
    /// goes into the solid, or so nearly that there is no direction out.
    #[inline]
    pub fn approach_convex(self, closest: impl Fn(Vec3) -> Vec3) -> Option<Approach> {
        /// Enough to find the place along the axis to one part in a million.
        const MAX_HALVINGS: usize = 20;
        /// Of the axis's length.
        const INSIDE: f32 = 1e-3;
        let line = self.to - self.from;
        // The distance is convex along the axis, so its slope says on which side the least is.
        let at = |along: f32| {
            let on_axis = self.from + line * along;
            let point = closest(on_axis);
            (point, on_axis - point)
        };
        let (mut point, mut away) = at(0.0);
        if away.dot(line) < 0.0 {
            let mut low = (0.0, away.dot(line));
            (point, away) = at(1.0);
            let mut high = (1.0, away.dot(line));
            if high.1 > 0.0 {
                for round in 0..2 * MAX_HALVINGS {
                    // Beside a flat face or a straight edge the slope is linear, and the first guess is exact.
                    let share = if round % 2 == 0 { low.1 / (low.1 - high.1) } else { 0.5 };
                    let along = low.0 + (high.0 - low.0) * share;
                    (point, away) = at(along);
                    let slope = away.dot(line);
                    if slope * slope <= 1e-10 * away.length_squared() * line.length_squared()
                        || high.0 - low.0 < 1e-6
                    {
                        break;
                    }
                    *(if slope < 0.0 { &mut low } else { &mut high }) = (along, slope);
                }
                away = away.reject_from(line);
            }
        }
        let (normal, distance) = away.normalize_and_length();
        (distance > INSIDE * line.length()).then_some(Approach { point, normal, distance })
    }

    /// Its closest approach to everything within `round` of a box at the origin, which reaches `core` each
    /// way. `None` if it goes into that box.
    pub fn approach_rounded_box(self, core: Vec3, round: f32) -> Option<Approach> {
        let Approach { point, normal, distance } = self.approach_convex(|point| point.clamp(-core, core))?;
        Some(Approach { point: point + normal * round, normal, distance: distance - round })
    }

    /// Its closest approach to a triangle, if that is within `reach`.
    #[inline]
    pub fn approach(self, corners: [Vec3; 3], reach: f32) -> Option<Approach> {
        let ([a, b, c], [from, to]) = (corners.map(Vec3A::from), [self.from, self.to].map(Vec3A::from));
        let edges = [(a, b), (b, c), (c, a)];
        let face = (b - a).cross(c - a).try_normalize()?;
        let heights = [from, to].map(|end| (end - a).dot(face));
        // Look from the side that most of the axis is on.
        let side = (heights[0] + heights[1]).signum();
        let (low, high) = if heights[0] * side < heights[1] * side { (0, 1) } else { (1, 0) };
        let (ends, height) = ([from, to], heights[low] * side);
        if height > reach {
            return None;
        }

        // Where the axis meets the plane, or else the foot of its lower end.
        let along = if height < 0.0 { heights[low] / (heights[low] - heights[high]) } else { 0.0 };
        let foot = ends[low].lerp(ends[high], along) - face * side * height.max(0.0);
        let outward = edges.map(|(start, end)| (end - start).cross(face));
        let beyond = |point: Vec3A, edge: usize| (point - edges[edge].0).dot(outward[edge]);
        if (0..3).all(|edge| beyond(foot, edge) <= 0.0) {
            return Some(Approach { point: foot.into(), normal: (face * side).into(), distance: height });
        }

        // Only an edge that some of the axis lies beyond can be the closest, and not if it lies far beyond.
        let room = reach * reach - height.max(0.0).powi(2);
        let mut closest = (reach * reach, None);
        for edge in 0..3 {
            let (first, second) = (beyond(from, edge), beyond(to, edge));
            if first.min(second).max(0.0).powi(2) > room * outward[edge].length_squared() {
                return None;
            }
            if first.max(second) > 0.0 {
                let (on_axis, on_edge) = closest_points((from, to), edges[edge]);
                if on_axis.distance_squared(on_edge) <= closest.0 {
                    closest = (on_axis.distance_squared(on_edge), Some((on_axis, on_edge)));
                }
            }
        }
        let (on_axis, point) = closest.1?;
        Some(Approach {
            point: point.into(),
            normal: (on_axis - point).normalize_or(face * side).into(),
            distance: closest.0.sqrt(),
        })
    }

    /// The closest pair of points on the axis and on an edge.
    #[inline]
    pub(crate) fn closest_points(self, (start, end): (Vec3, Vec3)) -> (Vec3, Vec3) {
        let (on_axis, on_edge) =
            closest_points((self.from.into(), self.to.into()), (start.into(), end.into()));
        (on_axis.into(), on_edge.into())
    }
}

#[inline]
fn closest_points((from, to): (Vec3A, Vec3A), (start, end): (Vec3A, Vec3A)) -> (Vec3A, Vec3A) {
    let (own, other, between) = (to - from, end - start, from - start);
    let share = |along: f32, length_squared: f32| {
        if length_squared > 0.0 { (along / length_squared).clamp(0.0, 1.0) } else { 0.0 }
    };
    let across = own.cross(other);
    let unbounded = share(other.cross(between).dot(across), across.length_squared());
    let on_edge = start + other * share((between + own * unbounded).dot(other), other.length_squared());
    (from + own * share((on_edge - from).dot(own), own.length_squared()), on_edge)
}
