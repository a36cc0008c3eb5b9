//! The level as a GLB file.

use std::borrow::Cow;
use std::collections::HashMap;

use gravlab_core::glam::{DQuat, DVec3, Vec3};
use gravlab_course::{Axes, Body, Course, Error, Exported, Place, Result, angle_between};
use serde_json::{Value, json};

const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;

/// A node for each body, in the course's order, and then one for the start. Copies share a mesh.
pub(super) fn glb(course: &Course, axes: Axes) -> Result<Vec<u8>> {
    let own = Exported::node_turn(axes);
    let node = |name: &str, place: Place| json!({ "name": name, "translation": place.position.to_array(), "rotation": (place.rotation * own).normalize().to_array() });
    let (mut data, mut meshes, mut known, mut nodes) =
        (Data::default(), Vec::new(), HashMap::new(), Vec::new());
    for body in course.bodies() {
        let mesh = *known.entry(std::ptr::from_ref(body.mesh())).or_insert_with(|| {
            meshes.push(data.mesh(body, own));
            meshes.len() - 1
        });
        let mut node = node(body.name(), body.place_at(0.0));
        node["mesh"] = mesh.into();
        nodes.push(node);
    }
    nodes.push(node("start", course.start()));
    let document = json!({
        "asset": { "version": "2.0", "generator": "gravlab" },
        "scene": 0,
        "scenes": [{ "name": course.name(), "nodes": (0..nodes.len()).collect::<Vec<_>>() }],
        "nodes": nodes, "meshes": meshes, "accessors": data.accessors, "bufferViews": data.views,
        "buffers": [{ "byteLength": data.bytes.len() }],
    });
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    let glb =
        gltf::Glb { header, json: Cow::Owned(document.to_string().into()), bin: Some(data.bytes.into()) };
    glb.to_vec().map_err(|cause| Error::new(format!("cannot encode the level: {cause}")))
}

/// The buffer, and a view and an accessor for each list in it.
#[derive(Default)]
struct Data {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Data {
    /// `own` is the turn of the frame that the mesh is given in.
    fn mesh(&mut self, body: &Body, own: DQuat) -> Value {
        let (positions, normals, indices) = shaded(body);
        let is_short = positions.len() < usize::from(u16::MAX);
        let [positions, normals] = [positions, normals].map(|vectors| {
            let turned: Vec<_> = vectors.into_iter().map(|vector| own.as_quat().inverse() * vector).collect();
            let [least, greatest] = [Vec3::min, Vec3::max].map(|pick| turned.iter().copied().reduce(pick).unwrap_or_default().to_array());
            let accessor = json!({ "componentType": FLOAT, "type": "VEC3", "count": turned.len(), "min": least, "max": greatest });
            self.list(accessor, turned.iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes))
        });
        let (kind, size) = if is_short { (UNSIGNED_SHORT, 2) } else { (UNSIGNED_INT, 4) };
        let accessor = json!({ "componentType": kind, "type": "SCALAR", "count": indices.len() });
        let indices = self
            .list(accessor, indices.into_iter().flat_map(|index| index.to_le_bytes().into_iter().take(size)));
        json!({ "name": body.name(), "primitives": [{ "attributes": { "POSITION": positions, "NORMAL": normals }, "indices": indices }] })
    }

    fn list(&mut self, mut accessor: Value, bytes: impl Iterator<Item = u8>) -> usize {
        let start = self.bytes.len();
        self.bytes.extend(bytes);
        accessor["bufferView"] = self.views.len().into();
        self.views.push(json!({ "buffer": 0, "byteOffset": start, "byteLength": self.bytes.len() - start }));
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }
}

/// A body's positions, normals and indices. A vertex is repeated only where it is on a sharp edge.
fn shaded(body: &Body) -> (Vec<Vec3>, Vec<Vec3>, Vec<u32>) {
    let (mesh, is_exact) = (body.mesh(), body.solid().primitive().is_some());
    // Faces that differ by less than this stand for one curve, degrees. A mesh's facets are its true shape.
    let smooth = if is_exact { 25.0 } else { 5.0 };
    // Each smooth patch around a vertex: its position, and the sum of its faces' facings.
    let (mut patches, mut indices) = (Vec::new(), Vec::new());
    // For each vertex, the number of each of its patches, and the facing of the first face of that.
    let mut around = vec![Vec::<(usize, DVec3)>::new(); mesh.vertices.len()];
    for (triangle, [a, b, c]) in mesh.triangles.iter().zip(mesh.corners()) {
        let facing = (b - a).cross(c - a);
        for vertex in triangle.map(|vertex| vertex as usize) {
            // Looking at only the latest keeps a vertex of very many faces quick.
            let mut latest = around[vertex].iter().rev().take(16);
            let known = latest.find(|(_, first)| angle_between(*first, facing) < smooth);
            let patch = known.map(|&(patch, _)| patch).unwrap_or_else(|| {
                around[vertex].push((patches.len(), facing));
                patches.push((mesh.vertices[vertex], DVec3::ZERO));
                patches.len() - 1
            });
            patches[patch].1 += facing;
            indices.push(patch as u32);
        }
    }
    let with_normal = |(position, sum): (Vec3, DVec3)| {
        let (exact, mean) =
            (is_exact.then(|| body.surface().nearest(position.as_dvec3()).away), sum.normalize());
        (position, exact.filter(|&exact| angle_between(exact, mean) < smooth).unwrap_or(mean).as_vec3())
    };
    let (positions, normals) = patches.into_iter().map(with_normal).unzip();
    (positions, normals, indices)
}
