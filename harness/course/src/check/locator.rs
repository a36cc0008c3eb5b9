//! Finding the bodies or fields near a point at time zero, without a look at every one.

use gravlab_core::glam::{DVec3, Vec3};
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhNode};

use crate::model::Body;

/// The bounding boxes of some bodies or fields, which are named by their indices.
pub(super) struct Locator {
    tree: Bvh,
    /// Each leaf's. Parry panics unless the leaves of a tree of one or two are numbered from zero.
    indices: Vec<usize>,
}

/// More than single precision loses of a length of this size, m.
fn rounding(size: f64) -> f64 {
    1e-3 + 1e-6 * size
}

fn distance(node: &BvhNode, point: Vec3) -> f32 {
    point.distance(point.clamp(node.mins(), node.maxs()))
}

fn rounded_out((least, greatest): (DVec3, DVec3)) -> Aabb {
    let slack = rounding(least.abs().max(greatest.abs()).max_element());
    Aabb::new((least - slack).as_vec3(), (greatest + slack).as_vec3())
}

impl Locator {
    pub(super) fn new(bodies: &[Body]) -> Self {
        Self::of_boxes(bodies.iter().map(|body| body.bounds_at(0.0)).enumerate())
    }

    /// Each is an index, with its least and greatest corners.
    pub(super) fn of_boxes(boxes: impl Iterator<Item = (usize, (DVec3, DVec3))>) -> Self {
        let (indices, boxes): (_, Vec<_>) =
            boxes.map(|(index, corners)| (index, rounded_out(corners))).unzip();
        Self { tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes), indices }
    }

    /// How many boxes meet that of `body`.
    pub(super) fn count_meeting(&self, body: &Body) -> usize {
        self.tree.intersect_aabb(&rounded_out(body.bounds_at(0.0))).count()
    }

    /// In order, every one that is within `reach` of `point`, and perhaps a few more.
    pub(super) fn within(&self, point: DVec3, reach: f64) -> Vec<usize> {
        let (reach, point) = ((reach + rounding(reach + point.length())) as f32, point.as_vec3());
        let mut near: Vec<_> = self
            .tree
            .leaves(|node| distance(node, point) <= reach)
            .map(|leaf| self.indices[leaf as usize])
            .collect();
        near.sort_unstable();
        near
    }

    /// The least that `exact` gives, in single precision. It must never give less than the distance to a box.
    pub(super) fn least_distance(&self, point: DVec3, exact: impl Fn(usize) -> Option<f64>) -> Option<f64> {
        let best = self.tree.find_best(
            f32::MAX,
            |node, _| distance(node, point.as_vec3()),
            |leaf, _| exact(self.indices[leaf as usize]).map(|distance| distance as f32),
        );
        best.map(|(_, distance)| distance.into())
    }

    /// The one whose surface is the nearest. Of equals, it is the first.
    pub(super) fn nearest(&self, bodies: &[Body], point: DVec3) -> usize {
        let exact = |index: usize| {
            bodies[index].surface.nearest(bodies[index].place_at(0.0).to_local(point)).distance.abs()
        };
        let least = self.least_distance(point, |index| Some(exact(index)));
        let near = self.within(point, least.unwrap_or(f64::INFINITY));
        near.into_iter()
            .map(|index| (index, exact(index)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(0, |(index, _)| index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Course;
    use crate::settings::Settings;
    use crate::spec::{CourseSpec, Planet, Shape, Start};

    #[test]
    fn it_finds_the_planet_that_a_look_at_every_one_finds() {
        let scattered = |index: u32, size: f64| {
            DVec3::new(12.9898, 78.233, 37.719).map(|rate| (f64::from(index) * rate).sin() * size)
        };
        let mut spec = CourseSpec::new(
            1,
            Planet::new(Shape::sphere(1)),
            Start { inside: true, ..Start::new([0, 1, 0]) },
        );
        spec.planets.extend((1..200).map(|index| Planet {
            position: scattered(index, 100.0).into(),
            rotation: scattered(index + 7, 180.0).into(),
            ..Planet::new(if index % 2 == 0 {
                Shape::sphere(f64::from(index % 9 + 1))
            } else {
                Shape::cuboid([1, 4, 30])
            })
        }));
        let course = Course::new(spec, &Settings::new()).unwrap();
        let locator = Locator::new(course.bodies());
        for point in (1000..1500).map(|index| scattered(index, if index % 5 == 0 { 1e6 } else { 120.0 })) {
            let distance =
                |body: &Body| body.surface.nearest(body.place_at(0.0).to_local(point)).distance.abs();
            let least = course.bodies().iter().map(distance).fold(f64::INFINITY, f64::min);
            assert_eq!(distance(&course.bodies()[locator.nearest(course.bodies(), point)]), least, "{point}");
        }
    }
}
