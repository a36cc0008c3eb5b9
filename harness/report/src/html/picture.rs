//! A course seen from the side, in whole centimetres.

use std::fmt::Write;

use gravlab_core::glam::{DVec2, DVec3};
use gravlab_core::solid::Primitive;
use gravlab_course::{Body, Course, Place};
use serde_json::{Value, json};

/// The plane through a course's start that holds its up and the way that it first goes.
pub(super) struct Picture {
    planet: usize,
    /// These are in that planet's frame, so that its own motion does not smear the path.
    origin: DVec3,
    right: DVec3,
    up: DVec3,
}

impl Picture {
    pub(super) fn new(course: &Course) -> Self {
        let (planet, start) = (course.start_anchor().planet, course.start_anchor().place);
        let frame = course.bodies()[planet].place_at(0.0);
        let level = |direction: DVec3| {
            Some(direction.reject_from_normalized(start.up()))
                .filter(|level| level.length() > 1e-3)
                .map(DVec3::normalize)
        };
        let walk = course.inputs().iter().find_map(|input| {
            level(
                start.rotation * DVec3::new(input.walk.x + input.stick.x, 0.0, -input.walk.y - input.stick.y),
            )
        });
        let other = course
            .planets_at(0.0)
            .filter(|&(index, _)| index != planet)
            .find_map(|(_, other)| level(frame.to_local(other.place_at(0.0).position) - start.position));
        let right = if course.checkpoints().is_empty() { other.or(walk) } else { walk };
        Self {
            planet,
            origin: start.position,
            right: right.unwrap_or(start.rotation * DVec3::NEG_Z),
            up: start.up(),
        }
    }

    /// Across, down and out of the picture, m.
    fn flatten(&self, frame: Place, point: DVec3) -> DVec3 {
        let offset = frame.to_local(point) - self.origin;
        DVec3::new(offset.dot(self.right), -offset.dot(self.up), offset.dot(self.right.cross(self.up)))
    }

    pub(super) fn project(&self, course: &Course, time: f64, point: DVec3) -> [i64; 2] {
        centimetres(self.flatten(course.bodies()[self.planet].place_at(time), point).truncate())
    }

    /// Each body's outline at the start, as an SVG path, and each checkpoint's circle.
    pub(super) fn outlines(&self, course: &Course) -> Value {
        let bodies = course
            .bodies()
            .iter()
            .map(|body| json!({ "path": self.outline(course, body), "planet": body.is_planet() }));
        let checkpoints = course.checkpoints().iter().map(|each| {
            (self.project(course, 0.0, each.position_at(course, 0.0)), (each.within * 100.0).round())
        });
        json!({ "bodies": bodies.collect::<Vec<_>>(), "checkpoints": checkpoints.collect::<Vec<_>>() })
    }

    /// A sphere's silhouette, or anything else cut by the plane.
    fn outline(&self, course: &Course, body: &Body) -> String {
        /// Keeps the cut off the vertices and edges that lie exactly in the plane, m.
        const ASIDE: f64 = 0.003;
        /// Keeps a huge model from making a huge report.
        const MOST_SEGMENTS: usize = 3000;
        let (place, frame) = (body.place_at(0.0), course.bodies()[self.planet].place_at(0.0));
        if let Some(Primitive::Sphere { radius }) = body.solid().primitive() {
            let ([x, y], radius) =
                (self.project(course, 0.0, place.position), (radius * 100.0).round() as i64);
            return format!(
                "M{} {y}a{radius} {radius} 0 0 0 {across} 0a{radius} {radius} 0 0 0 -{across} 0",
                x - radius,
                across = 2 * radius
            );
        }
        let cut = |corners: [DVec3; 3]| {
            let [a, b, c] =
                corners.map(|corner| self.flatten(frame, place.to_world(corner)) - DVec3::Z * ASIDE);
            let edges =
                [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| (from.z < 0.0) != (to.z < 0.0));
            let mut ends =
                edges.map(|(from, to)| centimetres(from.lerp(to, from.z / (from.z - to.z)).truncate()));
            ends.next().zip(ends.next()).filter(|(from, to)| from != to)
        };
        let segments: Vec<_> = body.mesh().corners().filter_map(cut).collect();
        segments.iter().step_by(segments.len().div_ceil(MOST_SEGMENTS).max(1)).fold(
            String::new(),
            |mut path, ([x, y], [to_x, to_y])| {
                _ = write!(path, "M{x} {y}l{} {}", to_x - x, to_y - y);
                path
            },
        )
    }
}

fn centimetres(point: DVec2) -> [i64; 2] {
    (point * 100.0).round().as_i64vec2().to_array()
}
