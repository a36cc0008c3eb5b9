//! A solid, and how points lie to it.

use std::any::Any;
use std::sync::{Mutex, OnceLock, PoisonError};

use gravlab_core::glam::DVec3;
use gravlab_core::solid::{Mesh, Side, Solid};
use parry3d::query::{PointProjection, PointQuery, PointQueryWithLocation};
use parry3d::shape::{TriMesh, TriMeshFlags};

use super::nearest::{Nearest, on_primitive};
use super::shells::{Shell, shells};

/// A clearance under this is on the ground, m.
pub const GROUND_CLEARANCE: f64 = 0.05;

/// A shape in its own frame. Bodies of the same shape share one, and so do reloads of their course.
pub struct Surface {
    solid: Solid,
    triangles: OnceLock<TriMesh>,
    shells: OnceLock<Vec<Shell>>,
    derived: Mutex<Vec<Box<dyn Any + Send>>>,
}

impl Surface {
    pub(crate) fn new(solid: Solid) -> Self {
        Self { solid, triangles: OnceLock::new(), shells: OnceLock::new(), derived: Mutex::default() }
    }

    /// The shape, as a game would give it.
    pub fn solid(&self) -> &Solid {
        &self.solid
    }

    /// What `make` makes of the shape, such as an engine's collider. It is made once for each type.
    pub fn derived<T: Any + Clone + Send>(&self, make: impl FnOnce(&Solid) -> T) -> T {
        let mut derived = self.derived.lock().unwrap_or_else(PoisonError::into_inner);
        derived.iter().find_map(|known| known.downcast_ref().cloned()).unwrap_or_else(|| {
            let made = make(&self.solid);
            derived.push(Box::new(made.clone()));
            made
        })
    }

    /// A distance that the true one from `point` is not below. Cheap.
    #[inline]
    pub fn distance_at_least(&self, point: DVec3) -> f64 {
        let (least, greatest) = self.solid.bounds();
        let outside = point.distance(point.clamp(least, greatest));
        if outside > 0.0 && self.solid.side() != Side::Inside { outside } else { f64::NEG_INFINITY }
    }

    /// How a point lies to it. An exact shape is measured in double precision, and a mesh in single.
    ///
    /// The distance is negative within an exact shape, but never within a mesh: a model's normals are
    /// too often wrong for a verdict to rest on them.
    pub fn nearest(&self, point: DVec3) -> Nearest {
        match self.solid.primitive().and_then(|primitive| on_primitive(primitive, point)) {
            Some(nearest) if self.solid.side() == Side::Inside => nearest.flipped(),
            Some(nearest) => nearest,
            None => unsigned(point, self.triangles().project_local_point(point.as_vec3(), false)),
        }
    }

    /// As `nearest`, but also negative within a closed mesh, and with a face's normal for a point on it.
    /// It may visit every triangle, so it is for placing a character and not for each tick.
    pub fn nearest_signed(&self, point: DVec3) -> Nearest {
        /// Nearer than this, the way to the surface is rounding error, m.
        const ON: f64 = 1e-3;
        /// Any deeper, and the nearest face is not trusted alone, m.
        const SHALLOW: f64 = 0.05;
        let Some(shape) = self.solid.primitive().is_none().then(|| self.triangles()) else {
            return self.nearest(point);
        };
        let (projection, (face, _)) = shape.project_local_point_and_get_location(point.as_vec3(), false);
        let nearest = unsigned(point, projection);
        if nearest.distance < ON {
            let normal = shape.triangle(face).scaled_normal().as_dvec3().normalize_or(DVec3::Y);
            let is_back = self.solid.side() == Side::Both && normal.y < 0.0;
            return Nearest { distance: 0.0, away: if is_back { -normal } else { normal } };
        }
        let least_winding = match self.solid.side() {
            Side::Outside => 0.5,
            Side::Inside => -0.5,
            Side::Both => return nearest,
        };
        let is_within = projection.is_inside
            && (nearest.distance < SHALLOW || self.solid.mesh().winding(point) > least_winding);
        if is_within { nearest.flipped() } else { nearest }
    }

    /// Whether it encloses a point, whichever side is walked on. Pieces of a mesh may overlap, or have small holes.
    pub fn encloses(&self, point: DVec3) -> bool {
        self.depth(point) != 0
    }

    /// Whether a point is within its solid: inside it, or in a hollow one, outside it or inside a pillar.
    pub fn buries(&self, point: DVec3) -> bool {
        self.depth(point) != if self.solid.side() == Side::Inside { -1 } else { 0 }
    }

    /// Whether all that encloses a point is a room, which has an opening and a floor toward -Y.
    pub fn is_room_at(&self, point: DVec3) -> bool {
        self.solid.side() == Side::Both
            && self.shells().iter().all(|shell| shell.is_room_at(point) || shell.holding(point) == 0)
    }

    /// The bounds of each of its separate pieces, and its number of triangles.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = ((DVec3, DVec3), usize)> {
        self.shells().iter().map(|shell| (shell.bounds, shell.mesh.triangles.len()))
    }

    fn shells(&self) -> &[Shell] {
        self.shells.get_or_init(|| shells(self.solid.mesh()))
    }

    /// How many of its shells hold a point. One that faces inward counts as -1.
    fn depth(&self, point: DVec3) -> i32 {
        match self.solid.primitive().and_then(|primitive| on_primitive(primitive, point)) {
            Some(nearest) if self.solid.side() == Side::Inside => -i32::from(nearest.distance < 0.0),
            Some(nearest) => (nearest.distance < 0.0).into(),
            None => self.shells().iter().map(|shell| shell.holding(point)).sum(),
        }
    }

    fn triangles(&self) -> &TriMesh {
        self.triangles.get_or_init(|| {
            let Mesh { vertices, triangles, .. } = self.solid.mesh().clone();
            let flags =
                if self.solid.side() == Side::Both { TriMeshFlags::empty() } else { TriMeshFlags::ORIENTED };
            TriMesh::with_flags(vertices, triangles, flags).expect("a solid has triangles")
        })
    }
}

fn unsigned(point: DVec3, projection: PointProjection) -> Nearest {
    let offset = point - projection.point.as_dvec3();
    Nearest { distance: offset.length(), away: offset.normalize_or(DVec3::Y) }
}
