//! What queries are asked with, and what they find.

use glam::Vec3;

use super::pose::Pose;

/// Names a body of the level. Only the adapter that issued it knows what the number means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BodyId(pub u64);

impl BodyId {
    /// A name that no body has.
    pub const NONE: Self = Self(u64::MAX);
}

/// Names one collider of a body. In Bevy, it is the bits of the collider's entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ColliderId(pub u64);

/// Which bodies a query can find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyFilter {
    /// Planets and props alike.
    Everything,
    /// Planets alone.
    Planets,
    /// One body.
    Body(BodyId),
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
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
        // A tie goes by the normal, because the order in which an engine reports contacts is its own.
        if slot.is_none_or(|kept| (self.gap, self.normal.to_array()) < (kept.gap, kept.normal.to_array())) {
            *slot = Some(self);
        }
    }
}

/// One collider of the level.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// Its name.
    pub collider: ColliderId,
    /// Whose it is.
    pub body: BodyId,
    /// Where it is.
    pub pose: Pose,
    /// The least and greatest corners of a box round it, in its own frame, m.
    pub bounds: [Vec3; 2],
}

impl Piece {
    /// A piece from its parts.
    pub fn new(collider: ColliderId, body: BodyId, pose: Pose, bounds: [Vec3; 2]) -> Self {
        Self { collider, body, pose, bounds }
    }
}

#[cfg(test)]
mod tests;
