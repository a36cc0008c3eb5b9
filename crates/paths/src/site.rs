//! The level as a search sees it.

use gravlab_core::glam::Vec3;
use gravlab_core::{BodyFilter, BodyId, Hit, Motion, Overview, Pose, Ray, Screened, Surroundings};

use crate::layout::Layout;

/// The level at one instant, in which nothing moves or gives way.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub(crate) world: &'a dyn Surroundings,
    pub(crate) layout: &'a Layout,
}

impl Site<'_> {
    pub(crate) fn pose(&self, body: BodyId) -> Pose {
        self.layout.pose(body).unwrap_or_default()
    }

    /// Only what moves with `body`. The rest will be elsewhere by the time that a walker comes.
    pub(crate) fn with(&self, body: BodyId) -> impl Surroundings {
        let frame = self.layout.frame(body);
        Screened::new(self, move |other| self.layout.frame(other) != frame)
    }

    /// Of those, what can be in the way.
    pub(crate) fn obstacles(&self, body: BodyId) -> impl Surroundings {
        let frame = self.layout.frame(body);
        Screened::new(self, move |other| self.layout.frame(other) != frame || self.marks().is_one_way(other))
    }

    /// The bodies that move with `body` and may be within `reach` of `point`, in order.
    pub(crate) fn bodies(&self, body: BodyId, point: Vec3, reach: f32) -> Vec<BodyId> {
        let mut bodies = Vec::new();
        self.bodies_near(point, reach, &mut |near| bodies.push(near));
        bodies.sort_unstable();
        bodies.dedup();
        bodies.retain(|&near| self.layout.frame(near) == self.layout.frame(body));
        bodies
    }

    /// With no field in reach, it is that of an ordinary level.
    pub(crate) fn up_at(&self, point: Vec3) -> Vec3 {
        self.marks().fields().pull_at(point, Some(self.world)).map_or(Vec3::Y, |pull| -pull.down)
    }

    /// Whether nothing that moves with `body` is on the line through these points.
    pub(crate) fn is_clear(&self, body: BodyId, points: &[Vec3]) -> bool {
        points.windows(2).all(|pair| {
            let (way, length) = (pair[1] - pair[0]).normalize_and_length();
            length == 0.0 || cast(&self.obstacles(body), pair[0], way, length).is_none()
        })
    }
}

pub(crate) fn cast(world: &dyn Surroundings, from: Vec3, way: Vec3, reach: f32) -> Option<Hit> {
    world.cast_ray(Ray::new(from, way, reach), BodyFilter::Everything)
}

impl Surroundings for Site<'_> {
    fn motion(&self, body: BodyId) -> Option<Motion> {
        Some(Motion { pose: self.layout.pose(body)?, ..Motion::default() })
    }

    fn is_dynamic(&self, _: BodyId) -> bool {
        false
    }

    fn overview(&self) -> Overview {
        Overview { top_speed: Some(0.0), ..Overview::default() }
    }

    gravlab_core::pass_on!(world: cast_ray, cast_capsule, closest_point, overlaps, bodies_near, collider_at);
    gravlab_core::pass_on!(world: sensors, pieces, marks);
}
