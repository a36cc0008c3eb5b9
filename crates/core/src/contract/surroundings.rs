//! The questions a controller may ask of an engine.

use glam::Vec3;

use crate::field::{Fields, Pull};
use crate::{BodyFilter, BodyId, Capsule, ColliderId, Contact, Hit, Marks, Motion, Piece, Planet, Pose, Ray};

/// The level, as it stands at the start of a tick.
///
/// Every engine gives the same answers, to these rules:
///
/// - Everything is in world space, directions and normals are unit length, and distances are metres.
/// - Characters and sensors are never found, but by [`sensors`](Self::sensors).
/// - Surfaces have two sides. A normal points to the side that the question came from.
/// - Collision layers hide bodies only from a query for [`BodyFilter::Everything`], so gravity never depends on them.
/// - Nothing beyond the stated reach is found.
pub trait Surroundings {
    /// The first surface along a ray. From inside a solid, that is where the ray leaves it.
    fn cast_ray(&self, ray: Ray, filter: BodyFilter) -> Option<Hit>;

    /// The first surface that a capsule meets when moved along `direction`. A surface it starts in
    /// is a hit at distance zero if it moves further in, and is ignored if it moves out.
    ///
    /// Engines iterate toward the answer and stop a little short on large curved colliders.
    /// [`overlaps`](Self::overlaps) gives the exact gap that remains.
    fn cast_capsule(&self, capsule: Capsule, from: Pose, direction: Vec3, reach: f32) -> Option<Hit>;

    /// The point on any surface that is nearest to `point`.
    fn closest_point(&self, point: Vec3, reach: f32, filter: BodyFilter) -> Option<Hit>;

    /// Calls `each` for every convex piece of the level, such as a box or one triangle of a mesh,
    /// that the capsule overlaps or is within `margin` of.
    fn overlaps(&self, capsule: Capsule, at: Pose, margin: f32, each: &mut dyn FnMut(Contact));

    /// A body's pose and motion, or `None` if it is gone.
    fn motion(&self, body: BodyId) -> Option<Motion>;

    /// Calls `each` for every body within `reach` of `point`. It may repeat one, and name some that are farther.
    fn bodies_near(&self, point: Vec3, reach: f32, each: &mut dyn FnMut(BodyId));

    /// Which of a body's colliders has its surface at `point`.
    fn collider_at(&self, body: BodyId, point: Vec3) -> ColliderId;

    /// Whether a body is dynamic, and so can be pushed.
    fn is_dynamic(&self, body: BodyId) -> bool;

    /// Calls `each` for every sensor that the capsule overlaps, other than a character's own. Each is where its velocity
    /// takes it in `later` seconds.
    fn sensors(&self, capsule: Capsule, at: Pose, later: f32, each: &mut dyn FnMut(ColliderId));

    /// Calls `each` for every solid collider, in any order.
    fn pieces(&self, each: &mut dyn FnMut(Piece));

    /// What is known of the whole level, which saves many queries.
    fn overview(&self) -> Overview;

    /// The planets, fields and walls that the level marks.
    fn marks(&self) -> &Marks;

    /// Every planet.
    fn planets(&self) -> &[Planet] {
        self.marks().planets()
    }

    /// The planet that `body` is, if it is one and is still there.
    fn planet(&self, body: BodyId) -> Option<Planet> {
        self.marks().planet(body)
    }

    /// The velocity that keeps `point` in place on `body` for `dt` seconds.
    #[doc(alias = "moving platform")]
    fn carrying(&self, body: BodyId, point: Vec3, dt: f32) -> Vec3 {
        self.motion(body).map_or(Vec3::ZERO, |motion| motion.carrying(point, dt))
    }
}

/// What is known of a whole level.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overview {
    /// A speed that no surface exceeds, m/s. If none is known, a body that moves more than a capsule's radius
    /// in a tick may be seen late.
    pub top_speed: Option<f32>,
    /// Whether any body is dynamic.
    pub has_dynamic_bodies: bool,
    /// The speed of the fastest sensor, m/s. `None` if there is no sensor.
    pub sensor_speed: Option<f32>,
}

impl BodyFilter {
    /// Whether `body` is one of them.
    pub fn includes(self, body: BodyId, world: &dyn Surroundings) -> bool {
        match self {
            Self::Everything => true,
            Self::Planets => world.planet(body).is_some(),
            Self::Body(only) => body == only,
        }
    }
}

impl Planet {
    /// The planet to start with: the one whose ground is closest.
    ///
    /// The nearest centre would pick a small moon overhead before the large planet underfoot.
    pub fn underfoot(world: &dyn Surroundings, point: Vec3) -> Option<Self> {
        let closest = world.closest_point(point, f32::INFINITY, BodyFilter::Planets);
        closest.and_then(|hit| world.planet(hit.body)).or_else(|| world.marks().nearest_centre(point))
    }
}

impl Fields {
    /// Gravity at `point`, or `None` where no field reaches.
    ///
    /// Fields of [`Shape::Collider`](crate::field::Shape::Collider) need `world`, and are left out without it.
    pub fn pull_at(&self, point: Vec3, world: Option<&dyn Surroundings>) -> Option<Pull> {
        self.pull_by(point, &|body, point, reach| world?.closest_point(point, reach, BodyFilter::Body(body)))
    }

    /// The first surface that something at `point` would fall on, within `reach` metres.
    pub fn ground_below(&self, point: Vec3, reach: f32, world: &dyn Surroundings) -> Option<Hit> {
        world.cast_ray(Ray::new(point, self.pull_at(point, Some(world))?.down, reach), BodyFilter::Everything)
    }

    /// The [`strength`](Pull::strength) of gravity at `point`: 1 where no field reaches. It makes no
    /// search unless some field has another.
    pub fn strength_at(&self, point: Vec3, world: Option<&dyn Surroundings>) -> f32 {
        let pull = self.varies_in_strength.then(|| self.pull_at(point, world)).flatten();
        pull.map_or(1.0, |pull| pull.strength)
    }
}
