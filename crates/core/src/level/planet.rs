//! A planet, and what its shape implies: its size, and its gravity if no field is authored for it.

use glam::{Mat3, Vec3};

use crate::field::{Aim, Field, Shape};
use crate::solid::{Primitive, Side, Solid};
use crate::{BodyId, Pose};

/// A body that characters gravitate to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Planet {
    /// The body whose colliders are its ground.
    pub body: BodyId,
    /// Its centre now, in world space.
    pub centre: Vec3,
    /// Its rough size, m: exact for a sphere.
    pub radius: f32,
}

impl Planet {
    /// A planet from its parts.
    pub fn new(body: BodyId, centre: Vec3, radius: f32) -> Self {
        Self { body, centre, radius }
    }

    /// The direction from the centre to a body, or the body's own up if it is at the centre.
    pub fn up_at(&self, pose: Pose) -> Vec3 {
        (pose.position - self.centre).normalize_or(pose.up())
    }
}

/// A planet's shape in its own frame, as far as gravity cares.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outline {
    /// Any shape, within these corners of a box in the planet's own frame.
    Within(Vec3, Vec3),
    /// Likewise, but walked on from inside.
    Hollow(Vec3, Vec3),
    /// One exact shape, and the side of it that is walked on.
    Exact(Primitive, Side),
}

/// A planet as its engine has it now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlanetBody {
    /// Its body.
    pub body: BodyId,
    /// Where it is.
    pub pose: Pose,
    /// Its shape.
    pub outline: Outline,
    /// Where the gravity that it implies points. `None` if it has authored fields instead.
    pub down: Option<Aim>,
    /// The [`strength`](Field::strength) of that gravity.
    pub strength: f32,
}

impl PlanetBody {
    /// A planet from its parts.
    pub fn new(body: BodyId, pose: Pose, outline: Outline, down: Option<Aim>) -> Self {
        Self { body, pose, outline, down, strength: 1.0 }
    }
}

crate::builders!(PlanetBody {
    with_strength => strength: f32,
});

impl Outline {
    /// The outline of a solid.
    pub fn of(solid: &Solid) -> Self {
        let (least, greatest) = solid.bounds();
        match solid.primitive() {
            Some(primitive) => Self::Exact(primitive, solid.side()),
            None => Self::boxed(least.as_vec3(), greatest.as_vec3(), solid.side()),
        }
    }

    fn boxed(least: Vec3, greatest: Vec3, side: Side) -> Self {
        if side == Side::Inside { Self::Hollow(least, greatest) } else { Self::Within(least, greatest) }
    }

    /// The outline of the same shape at `place`. It stays exact if that is the origin, to within rounding.
    #[must_use]
    pub fn placed(self, place: Pose) -> Self {
        let (least, greatest) = self.bounds();
        let is_unturned = place.rotation.xyz().length() < 1e-5
            || matches!(self.primitive(), Some(Primitive::Sphere { .. }));
        if is_unturned && place.position.length() < 1e-4 * least.distance(greatest) {
            return self;
        }
        let centre = place.to_world(least.midpoint(greatest));
        let half = Mat3::from_quat(place.rotation).abs() * (greatest - least) / 2.0;
        Self::boxed(centre - half, centre + half, self.side())
    }

    /// The outline of two colliders together. What is added to a hollow world leaves it hollow.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let side = if other.side() == Side::Inside { Side::Inside } else { self.side() };
        let (own, other) = (self.bounds(), other.bounds());
        Self::boxed(own.0.min(other.0), own.1.max(other.1), side)
    }

    /// The outline of the same shape, stretched along its own axes.
    #[must_use]
    pub fn scaled(self, scale: Vec3) -> Self {
        /// Scales that differ by less than this share are one scale, as a `Transform` rounds it.
        const ROUNDING: f32 = 1e-5;
        let is_even = scale.abs_diff_eq(Vec3::splat(scale.x), ROUNDING * scale.x);
        match self.primitive().filter(|_| is_even) {
            _ if scale.abs_diff_eq(Vec3::ONE, ROUNDING) => self,
            Some(primitive) => Self::Exact(primitive.scaled(scale.x.into()), self.side()),
            None => {
                let (a, b) = (self.bounds().0 * scale, self.bounds().1 * scale);
                Self::boxed(a.min(b), a.max(b), self.side())
            }
        }
    }

    fn primitive(self) -> Option<Primitive> {
        match self {
            Self::Exact(primitive, _) => Some(primitive),
            Self::Within(..) | Self::Hollow(..) => None,
        }
    }

    fn side(self) -> Side {
        match self {
            Self::Within(..) => Side::Outside,
            Self::Hollow(..) => Side::Inside,
            Self::Exact(_, side) => side,
        }
    }

    /// The least and greatest corners of a box that holds it.
    pub fn bounds(self) -> (Vec3, Vec3) {
        let half_size = match self {
            Self::Within(least, greatest) | Self::Hollow(least, greatest) => return (least, greatest),
            Self::Exact(primitive, _) => primitive.half_size().as_vec3(),
        };
        (-half_size, half_size)
    }

    /// The planet as controllers see it. Its radius is the mean half size of its bounding box.
    pub fn planet(self, body: BodyId, pose: Pose) -> Planet {
        let (least, greatest) = self.bounds();
        Planet::new(body, pose.position, (greatest - least).element_sum() / 6.0)
    }

    /// The field that the planet implies, in its own frame.
    ///
    /// A sphere, a sharp or rounded box, a torus and a capsule get an exact field, which needs no query
    /// and has no facets. Anything else pulls toward its colliders.
    pub fn implied_field(self, down: Aim) -> Field {
        let (shape, offset) = match (self.primitive(), down) {
            (Some(Primitive::Sphere { radius }), Aim::Surface | Aim::Centre) => (Shape::Point, radius),
            (Some(Primitive::Box { half_size }), Aim::Surface) => {
                (Shape::Cube { half_size: half_size.as_vec3() }, 0.0)
            }
            (Some(Primitive::RoundedBox { half_size, round }), Aim::Surface) => {
                (Shape::Cube { half_size: (half_size - round).as_vec3() }, round)
            }
            (Some(Primitive::Torus { radius, tube }), Aim::Surface) => {
                (Shape::Torus { radius: radius as f32 }, tube)
            }
            (Some(Primitive::Capsule { radius, half_segment }), Aim::Surface) => {
                (Shape::Segment { half_length: half_segment as f32 }, radius)
            }
            _ => (Shape::Collider { bounds: self.bounds(), aim: down }, 0.0),
        };
        let inverted = self.side() == Side::Inside && down != Aim::Flat;
        Field { inverted, ..Field::implied(shape, offset as f32) }
    }

    /// The field that the planet implies, where the planet is.
    pub fn field(self, down: Aim, body: BodyId, pose: Pose) -> Field {
        Field { pose, body: Some(body), ..self.implied_field(down) }
    }
}

#[cfg(test)]
mod tests;
