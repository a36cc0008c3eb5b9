//! An exact shape or a mesh, and the side of it that is walked on.

use std::fmt;
use std::sync::{Arc, OnceLock};

use glam::{DVec3, Vec3};

use super::mesh::Mesh;
use super::primitive::{Primitive, Side};
use super::tessellate;

/// The shape of a planet or a prop, in its own frame. Cheap to clone.
///
/// Lengths are in metres, and are kept between a millimetre and 1,000 km.
#[derive(Clone, Debug)]
pub struct Solid {
    primitive: Option<Primitive>,
    side: Side,
    bounds: (DVec3, DVec3),
    /// An exact shape's triangles are made when first needed.
    mesh: Arc<OnceLock<Mesh>>,
}

/// Why some triangles cannot be a [`Solid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MeshError {
    /// The triangle at this index names a vertex that is missing or not finite.
    BadTriangle(usize),
    /// No triangle has any area.
    NoArea,
    /// What was given is not a list of triangles whose positions can be read.
    NotTriangles,
}

fn length(metres: f32) -> f64 {
    const SHORTEST: f64 = 1e-3;
    const LONGEST: f64 = 1e6;
    if metres.is_nan() { SHORTEST } else { f64::from(metres).clamp(SHORTEST, LONGEST) }
}

impl Solid {
    /// A ball.
    pub fn sphere(radius: f32) -> Self {
        Primitive::Sphere { radius: length(radius) }.into()
    }

    /// A box with edges of these whole lengths.
    #[doc(alias("box", "cube"))]
    pub fn cuboid(size: Vec3) -> Self {
        Primitive::Box { half_size: DVec3::from(size.to_array().map(length)) / 2.0 }.into()
    }

    /// A box with edges of these whole lengths, rounded to the radius `round`. That is kept below half the shortest.
    pub fn rounded_cuboid(size: Vec3, round: f32) -> Self {
        let half_size = DVec3::from(size.to_array().map(length)) / 2.0;
        Primitive::RoundedBox { half_size, round: length(round).min(0.999 * half_size.min_element()) }.into()
    }

    /// A ring around its own Y axis. `radius` is to the middle of the tube, and `tube` is the tube's radius.
    #[doc(alias = "ring")]
    pub fn torus(radius: f32, tube: f32) -> Self {
        Primitive::Torus { radius: length(radius), tube: length(tube) }.into()
    }

    /// A cylinder along its own Y axis.
    pub fn cylinder(radius: f32, height: f32) -> Self {
        Primitive::Cylinder { radius: length(radius), half_height: length(height) / 2.0 }.into()
    }

    /// A capsule along its own Y axis. `height` includes its round ends.
    pub fn capsule(radius: f32, height: f32) -> Self {
        let (radius, height) = (length(radius), length(height));
        Primitive::Capsule { radius, half_segment: (height / 2.0 - radius).max(0.0) }.into()
    }

    /// A mesh, as a modelling program exports it.
    ///
    /// Split vertices are joined, and triangles with no area are dropped. A closed mesh may be wound
    /// either way, and the engines smooth its seams. One with holes is ground on both sides.
    pub fn from_triangles(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<Self, MeshError> {
        let is_sound = |&index: &u32| vertices.get(index as usize).is_some_and(|vertex| vertex.is_finite());
        if let Some(index) = triangles.iter().position(|triangle| !triangle.iter().all(is_sound)) {
            return Err(MeshError::BadTriangle(index));
        }
        let corners = |triangle: &[u32; 3]| triangle.map(|index| vertices[index as usize].as_dvec3());
        Self::from_mesh(Mesh::weld(triangles.iter().map(corners)))
    }

    /// As [`from_triangles`](Self::from_triangles), for a mesh that is welded already.
    pub fn from_mesh(mut mesh: Mesh) -> Result<Self, MeshError> {
        if mesh.triangles.is_empty() {
            return Err(MeshError::NoArea);
        }
        let volume = if mesh.is_closed() { mesh.volume() } else { 0.0 };
        if volume < 0.0 {
            mesh.flip();
        }
        let side = if volume == 0.0 { Side::Both } else { Side::Outside };
        Ok(Self { primitive: None, side, bounds: mesh.bounds(), mesh: Arc::new(mesh.into()) })
    }

    /// The same shape, walked on from within. A mesh with holes has no inside, and stays as it is.
    #[must_use]
    #[doc(alias("interior", "inside"))]
    pub fn hollow(mut self) -> Self {
        if self.side == Side::Outside {
            self.side = Side::Inside;
            Arc::make_mut(&mut self.mesh).get_mut().map(Mesh::flip);
        }
        self
    }

    /// Its exact form, if it has one.
    pub fn primitive(&self) -> Option<Primitive> {
        self.primitive
    }

    /// Its exact form, unless it is hollow: the engines have no hollow shapes but meshes.
    pub fn filled_primitive(&self) -> Option<Primitive> {
        self.primitive.filter(|_| self.side == Side::Outside)
    }

    /// The side that is walked on.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The least and greatest corners of its bounding box.
    pub fn bounds(&self) -> (DVec3, DVec3) {
        self.bounds
    }

    /// Its triangles. Those of an exact shape are within 5 mm of it, up to a radius of about 130 m.
    pub fn mesh(&self) -> &Mesh {
        self.mesh.get_or_init(|| {
            let mut mesh = self.primitive.map(tessellate::primitive).unwrap_or_default();
            if self.side == Side::Inside {
                mesh.flip();
            }
            mesh
        })
    }
}

impl From<Primitive> for Solid {
    fn from(primitive: Primitive) -> Self {
        let bounds = (-primitive.half_size(), primitive.half_size());
        Self { primitive: Some(primitive), side: Side::Outside, bounds, mesh: Arc::default() }
    }
}

impl fmt::Display for MeshError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadTriangle(index) => {
                write!(formatter, "triangle {index} names a vertex that is missing or not finite")
            }
            Self::NotTriangles => {
                formatter.write_str("the mesh is not a triangle list with readable positions")
            }
            Self::NoArea => formatter.write_str("the mesh has no triangle with any area"),
        }
    }
}

impl std::error::Error for MeshError {}

#[cfg(test)]
mod tests;
