//! The separate pieces of a mesh, which may lie one inside another.

use std::collections::BTreeMap;

use gravlab_core::glam::{DVec3, Vec3};
use gravlab_core::solid::Mesh;
use parry3d::query::{PointQueryWithLocation, Ray, RayCast};
use parry3d::shape::{TriMesh, TriMeshFlags};

/// An open shell holds what it wraps by more than this share, as a box with no bottom does.
const MOSTLY: f64 = 0.51;

/// Triangles that are joined to each other.
pub(super) struct Shell {
    pub(super) mesh: Mesh,
    pub(super) bounds: (DVec3, DVec3),
    /// Wound so that its inside is behind its faces.
    shape: TriMesh,
    is_closed: bool,
    /// 1, or -1 if it is closed and faces inward, as a cave's wall does.
    sign: i32,
}

pub(super) fn shells(mesh: &Mesh) -> Vec<Shell> {
    let mut parents: Vec<_> = (0..mesh.vertices.len()).collect();
    let root = |parents: &mut [usize], mut vertex: usize| {
        while parents[vertex] != vertex {
            (parents[vertex], vertex) = (parents[parents[vertex]], parents[vertex]);
        }
        vertex
    };
    for triangle in &mesh.triangles {
        let [a, b, c] = triangle.map(|vertex| root(&mut parents, vertex as usize));
        (parents[b], parents[c]) = (a, a);
    }
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (triangle, corners) in mesh.triangles.iter().zip(mesh.corners()) {
        groups.entry(root(&mut parents, triangle[0] as usize)).or_default().push(corners);
    }
    groups.into_values().map(Mesh::weld).filter_map(Shell::new).collect()
}

impl Shell {
    fn new(mut mesh: Mesh) -> Option<Self> {
        let is_closed = mesh.is_closed();
        let sign = if is_closed && mesh.volume() < 0.0 { -1 } else { 1 };
        let (least, greatest) = mesh.bounds();
        if sign < 0 || (!is_closed && mesh.winding(least.midpoint(greatest)) < -MOSTLY) {
            mesh.flip();
        }
        let shape =
            TriMesh::with_flags(mesh.vertices.clone(), mesh.triangles.clone(), TriMeshFlags::ORIENTED);
        Some(Self { bounds: (least, greatest), shape: shape.ok()?, mesh, is_closed, sign })
    }

    /// Its sign if it holds `point`, or else 0.
    pub(super) fn holding(&self, point: DVec3) -> i32 {
        let holds = point == point.clamp(self.bounds.0, self.bounds.1)
            && self.shape.project_local_point_and_get_location(point.as_vec3(), false).0.is_inside
            && (self.is_closed || self.mesh.winding(point) > MOSTLY);
        if holds { self.sign } else { 0 }
    }

    /// Whether it has an opening, and a floor of its own under `point`.
    pub(super) fn is_room_at(&self, point: DVec3) -> bool {
        !self.is_closed && self.shape.intersects_local_ray(&Ray::new(point.as_vec3(), Vec3::NEG_Y), f32::MAX)
    }
}
