//! A solid as it is saved: what to make it from again.

use glam::Vec3;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::primitive::{Primitive, Side};
use super::shape::Solid;

#[derive(Serialize, Deserialize)]
struct Saved {
    shape: Shape,
    is_hollow: bool,
}

/// Each has the arguments of the constructor of that name.
#[derive(Serialize, Deserialize)]
enum Shape {
    Sphere(f32),
    Cuboid(Vec3),
    RoundedCuboid(Vec3, f32),
    Torus(f32, f32),
    Cylinder(f32, f32),
    Capsule(f32, f32),
    Triangles(Vec<Vec3>, Vec<[u32; 3]>),
}

impl Serialize for Solid {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let size = (self.bounds().1 - self.bounds().0).as_vec3();
        let shape = match self.primitive() {
            Some(Primitive::Sphere { radius }) => Shape::Sphere(radius as f32),
            Some(Primitive::Box { .. }) => Shape::Cuboid(size),
            Some(Primitive::RoundedBox { round, .. }) => Shape::RoundedCuboid(size, round as f32),
            Some(Primitive::Torus { radius, tube }) => Shape::Torus(radius as f32, tube as f32),
            Some(Primitive::Cylinder { radius, .. }) => Shape::Cylinder(radius as f32, size.y),
            Some(Primitive::Capsule { radius, .. }) => Shape::Capsule(radius as f32, size.y),
            None => Shape::Triangles(self.mesh().vertices.clone(), self.mesh().triangles.clone()),
        };
        Saved { shape, is_hollow: self.side() == Side::Inside }.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Solid {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let Saved { shape, is_hollow } = Saved::deserialize(from)?;
        let solid = match shape {
            Shape::Sphere(radius) => Self::sphere(radius),
            Shape::Cuboid(size) => Self::cuboid(size),
            Shape::RoundedCuboid(size, round) => Self::rounded_cuboid(size, round),
            Shape::Torus(radius, tube) => Self::torus(radius, tube),
            Shape::Cylinder(radius, height) => Self::cylinder(radius, height),
            Shape::Capsule(radius, height) => Self::capsule(radius, height),
            Shape::Triangles(vertices, triangles) => {
                Self::from_triangles(&vertices, &triangles).map_err(D::Error::custom)?
            }
        };
        Ok(if is_hollow { solid.hollow() } else { solid })
    }
}
