//! One shape, as the judge measures it and as each engine collides with it.

use std::sync::OnceLock;

use gravlab_avian::avian3d::prelude::{Collider, TrimeshFlags};
use gravlab_core::glam::DVec3;
use gravlab_rapier::rapier3d::parry::query::{PointProjection, PointQueryWithLocation};
use gravlab_rapier::rapier3d::prelude::{SharedShape, TriMeshFlags};

use super::{Mesh, Nearest, Primitive, tessellate};

/// The side of a surface that is walked on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Outside,
    Inside,
    /// It has holes or no thickness, so neither side is inside.
    Both,
}

/// A shape in its own frame. Its meshes and colliders are built once, when first needed.
pub(crate) struct Surface {
    /// The exact form, if it has one.
    pub(crate) primitive: Option<Primitive>,
    pub(crate) side: Side,
    /// The least and greatest corners of its bounding box.
    pub(crate) bounds: (DVec3, DVec3),
    mesh: OnceLock<Mesh>,
    rapier: OnceLock<SharedShape>,
    avian: OnceLock<Collider>,
}

impl Surface {
    pub(crate) fn exact(primitive: Primitive, side: Side) -> Self {
        let bounds = (-primitive.half_size(), primitive.half_size());
        Self {
            primitive: Some(primitive),
            side,
            bounds,
            mesh: OnceLock::new(),
            rapier: OnceLock::new(),
            avian: OnceLock::new(),
        }
    }

    /// A mesh of at least one triangle. A closed one is wound to face `side`, however it came.
    pub(crate) fn from_mesh(mut mesh: Mesh, side: Side) -> Self {
        let side = if mesh.is_closed() && mesh.volume() != 0.0 { side } else { Side::Both };
        if side != Side::Both && (mesh.volume() > 0.0) != (side == Side::Outside) {
            mesh.flip();
        }
        Self {
            primitive: None,
            side,
            bounds: mesh.bounds(),
            mesh: mesh.into(),
            rapier: OnceLock::new(),
            avian: OnceLock::new(),
        }
    }

    pub(crate) fn mesh(&self) -> &Mesh {
        self.mesh.get_or_init(|| {
            let mut mesh = self.primitive.map(tessellate::primitive).unwrap_or_default();
            if self.side == Side::Inside {
                mesh.flip();
            }
            mesh
        })
    }

    pub(crate) fn size(&self) -> DVec3 {
        self.bounds.1 - self.bounds.0
    }

    /// A distance that the true one from `point` is not below. Cheap.
    pub(crate) fn distance_at_least(&self, point: DVec3) -> f64 {
        let outside = point.distance(point.clamp(self.bounds.0, self.bounds.1));
        if outside > 0.0 && self.side != Side::Inside { outside } else { f64::NEG_INFINITY }
    }

    /// The distance is negative within an exact shape, but never within a mesh: a model's normals are
    /// too often wrong for a verdict to rest on them.
    pub(crate) fn nearest(&self, point: DVec3) -> Nearest {
        let Some(primitive) = self.primitive else { return self.nearest_on_mesh(point) };
        let nearest = primitive.nearest(point);
        if self.side == Side::Inside {
            Nearest { distance: -nearest.distance, away: -nearest.away }
        } else {
            nearest
        }
    }

    fn nearest_on_mesh(&self, point: DVec3) -> Nearest {
        unsigned(point, self.rapier().project_local_point(point.as_vec3(), false))
    }

    /// As `nearest`, but also negative within a closed mesh, and with a face's normal for a point on it.
    /// It may visit every triangle, so it is for placing a character and not for each tick.
    pub(crate) fn nearest_signed(&self, point: DVec3) -> Nearest {
        /// Nearer than this, the way to the surface is rounding error, m.
        const ON: f64 = 1e-3;
        /// Any deeper, and the nearest face is not trusted alone, m.
        const SHALLOW: f64 = 0.05;
        let Some(shape) = self.primitive.is_none().then(|| self.rapier().as_trimesh()).flatten() else {
            return self.nearest(point);
        };
        let (projection, (face, _)) = shape.project_local_point_and_get_location(point.as_vec3(), false);
        let nearest = unsigned(point, projection);
        if nearest.distance < ON {
            let normal = shape.triangle(face).scaled_normal().as_dvec3().normalize_or(DVec3::Y);
            let is_back = self.side == Side::Both && normal.y < 0.0;
            return Nearest { distance: 0.0, away: if is_back { -normal } else { normal } };
        }
        let least_winding = match self.side {
            Side::Outside => 0.5,
            Side::Inside => -0.5,
            Side::Both => return nearest,
        };
        if projection.is_inside && (nearest.distance < SHALLOW || self.mesh().winding(point) > least_winding)
        {
            Nearest { distance: -nearest.distance, away: -nearest.away }
        } else {
            nearest
        }
    }

    /// The form that both engines have built in. They have nothing hollow and no torus.
    fn built_in(&self) -> Option<Primitive> {
        self.primitive
            .filter(|primitive| self.side == Side::Outside && !matches!(primitive, Primitive::Torus { .. }))
    }

    pub(crate) fn rapier(&self) -> &SharedShape {
        self.rapier.get_or_init(|| match self.built_in() {
            Some(Primitive::Sphere { radius }) => SharedShape::ball(radius as f32),
            Some(Primitive::Box { half_size }) => {
                SharedShape::cuboid(half_size.x as f32, half_size.y as f32, half_size.z as f32)
            }
            Some(Primitive::Cylinder { radius, half_height }) => {
                SharedShape::cylinder(half_height as f32, radius as f32)
            }
            Some(Primitive::Capsule { radius, half_segment }) => {
                SharedShape::capsule_y(half_segment as f32, radius as f32)
            }
            Some(Primitive::Torus { .. }) | None => {
                let Mesh { vertices, triangles } = self.mesh().clone();
                // Mending the seams between triangles takes an outside to tell them by.
                let mended = TriMeshFlags::FIX_INTERNAL_EDGES | TriMeshFlags::ORIENTED;
                let flags = if self.side == Side::Both { TriMeshFlags::empty() } else { mended };
                SharedShape::trimesh_with_flags(vertices, triangles, flags)
                    .expect("a course has no empty mesh")
            }
        })
    }

    pub(crate) fn avian(&self) -> &Collider {
        self.avian.get_or_init(|| match self.built_in() {
            Some(Primitive::Sphere { radius }) => Collider::sphere(radius as f32),
            Some(Primitive::Box { .. }) => {
                Collider::cuboid(self.size().x as f32, self.size().y as f32, self.size().z as f32)
            }
            Some(Primitive::Cylinder { radius, half_height }) => {
                Collider::cylinder(radius as f32, 2.0 * half_height as f32)
            }
            Some(Primitive::Capsule { radius, half_segment }) => {
                Collider::capsule(radius as f32, 2.0 * half_segment as f32)
            }
            Some(Primitive::Torus { .. }) | None => {
                let Mesh { vertices, triangles } = self.mesh().clone();
                let mended = TrimeshFlags::FIX_INTERNAL_EDGES | TrimeshFlags::ORIENTED;
                Collider::trimesh_with_config(
                    vertices,
                    triangles,
                    if self.side == Side::Both { TrimeshFlags::empty() } else { mended },
                )
            }
        })
    }
}

fn unsigned(point: DVec3, projection: PointProjection) -> Nearest {
    let offset = point - projection.point.as_dvec3();
    Nearest { distance: offset.length(), away: offset.normalize_or(DVec3::Y) }
}
