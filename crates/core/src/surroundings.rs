//! The questions a controller may ask of an engine.

use glam::Vec3;

use crate::{Capsule, Marks, Motion, Planet, Pose};

/// The level, as it stands at the start of a tick.
///
/// Every engine gives the same answers, to these rules:
///
/// - Everything is in world space, directions and normals are unit length, and distances are metres.
/// - Characters and sensors are never found.
/// - Surfaces have two sides. A normal points to the side that the question came from.
/// - Nothing beyond the stated reach is found.
pub trait Surroundings {
    /// The first surface along a ray. From inside a solid, that is where the ray leaves it.
    fn cast_ray(&self, ray: Ray, among: Among) -> Option<Hit>;

    /// The first surface that a capsule meets when moved along `direction`. A surface it starts in
    /// is a hit at distance zero if it moves further in, and is ignored if it moves out.
    ///
    /// Engines iterate toward the answer and stop a little short on large curved colliders.
    /// [`overlaps`](Self::overlaps) gives the exact gap that remains.
    fn cast_capsule(&self, capsule: Capsule, from: Pose, direction: Vec3, reach: f32) -> Option<Hit>;

    /// The point on any surface that is nearest to `point`.
    fn closest_point(&self, point: Vec3, reach: f32, among: Among) -> Option<Hit>;

    /// Calls `each` for every convex piece of the level, such as a box or one triangle of a mesh,
    /// that the capsule overlaps or is within `margin` of.
    fn overlaps(&self, capsule: Capsule, at: Pose, margin: f32, each: &mut dyn FnMut(Contact));

    /// A body's pose and motion, or `None` if it is gone.
    fn motion(&self, body: BodyId) -> Option<Motion>;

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
    fn carrying(&self, body: BodyId, point: Vec3, dt: f32) -> Vec3 {
        self.motion(body).map_or(Vec3::ZERO, |motion| motion.carrying(point, dt))
    }
}

/// Names a body of the level. Only the adapter that issued it knows what the number means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BodyId(pub u64);

/// Which bodies a query can find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Among {
    /// Planets and props alike.
    Everything,
    /// Planets alone.
    Planets,
    /// One body.
    Body(BodyId),
}

impl Among {
    /// Whether `body` is one of them.
    pub fn includes(self, body: BodyId, world: &dyn Surroundings) -> bool {
        match self {
            Self::Everything => true,
            Self::Planets => world.planet(body).is_some(),
            Self::Body(only) => body == only,
        }
    }
}

/// A straight line of limited length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Which way it goes, as a unit vector.
    pub direction: Vec3,
    /// How far it goes, m.
    pub reach: f32,
}

impl Ray {
    /// A ray from its parts.
    pub fn new(origin: Vec3, direction: Vec3, reach: f32) -> Self {
        Self { origin, direction, reach }
    }

    /// The hit at `distance` along the ray, with an engine's normal turned to face the origin.
    pub fn hit(&self, body: BodyId, distance: f32, normal: Vec3) -> Hit {
        let normal = normal.normalize_or(-self.direction);
        let normal = if normal.dot(self.direction) > 0.0 { -normal } else { normal };
        Hit::new(body, self.origin + self.direction * distance, normal, distance)
    }
}

/// A place on a surface that a query found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Whose surface it is.
    pub body: BodyId,
    /// The place.
    pub point: Vec3,
    /// The surface's unit normal there.
    pub normal: Vec3,
    /// How far the query went to find it, m.
    pub distance: f32,
}

impl Hit {
    /// A hit from its parts.
    pub fn new(body: BodyId, point: Vec3, normal: Vec3, distance: f32) -> Self {
        Self { body, point, normal, distance }
    }

    /// The hit for a `point` that is the closest to `from`. Its normal is arbitrary if they coincide.
    pub fn closest(body: BodyId, point: Vec3, from: Vec3) -> Self {
        Self::new(body, point, (from - point).normalize_or(Vec3::Y), from.distance(point))
    }
}

/// A piece of the level that is against a capsule, or nearly.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// Whose surface it is.
    pub body: BodyId,
    /// The place on that surface.
    pub point: Vec3,
    /// The unit direction from the surface to the capsule.
    pub normal: Vec3,
    /// The space between them, m. Negative where they overlap.
    pub gap: f32,
}

impl Contact {
    /// A contact from its parts.
    pub fn new(body: BodyId, point: Vec3, normal: Vec3, gap: f32) -> Self {
        Self { body, point, normal, gap }
    }

    /// Keeps this contact in `slot` unless a closer one is there.
    #[inline]
    pub fn keep_if_closer(self, slot: &mut Option<Self>) {
        if slot.is_none_or(|kept| self.gap < kept.gap) {
            *slot = Some(self);
        }
    }
}
