//! Writes small glTF files for the tests.

use gravlab_core::glam::Vec3;
use gravlab_core::solid::Solid;
use serde_json::{Value, json};

/// A scene and its buffer.
pub struct Sculpture {
    pub document: Value,
    bytes: Vec<u8>,
}

impl Sculpture {
    pub fn new() -> Self {
        let document = json!({
            "asset": { "version": "2.0" }, "scene": 0, "scenes": [{ "nodes": [] }],
            "nodes": [], "meshes": [], "accessors": [], "bufferViews": [],
        });
        Self { document, bytes: Vec::new() }
    }

    /// Adds to one of the document's lists, and gives the index.
    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.document[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    /// Completes `accessor` with a view of these bytes.
    pub fn accessor(&mut self, mut accessor: Value, bytes: impl IntoIterator<Item = u8>) -> usize {
        let start = self.bytes.len();
        self.bytes.extend(bytes);
        let view = json!({ "buffer": 0, "byteOffset": start, "byteLength": self.bytes.len() - start });
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        accessor["bufferView"] = self.push("bufferViews", view).into();
        self.push("accessors", accessor)
    }

    pub fn vectors(&mut self, vectors: &[Vec3]) -> usize {
        let [least, greatest] =
            [Vec3::min, Vec3::max].map(|pick| vectors.iter().copied().reduce(pick).unwrap().to_array());
        let accessor = json!({ "componentType": 5126, "type": "VEC3", "count": vectors.len(), "min": least, "max": greatest });
        self.accessor(accessor, vectors.iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes))
    }

    /// Completes `node` with a mesh of these corners, in threes, and puts it in the scene.
    pub fn node(&mut self, mut node: Value, corners: &[Vec3]) -> &mut Self {
        let positions = self.vectors(corners);
        node["mesh"] = self
            .push("meshes", json!({ "primitives": [{ "attributes": { "POSITION": positions } }] }))
            .into();
        let node = self.push("nodes", node);
        self.document["scenes"][0]["nodes"].as_array_mut().unwrap().push(node.into());
        self
    }

    pub fn to_glb(&self) -> Vec<u8> {
        let mut document = self.document.clone();
        document["buffers"] = json!([{ "byteLength": self.bytes.len() }]);
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let (json, bin) = (document.to_string().into_bytes().into(), Some(self.bytes[..].into()));
        gltf::Glb { header, json, bin }.to_vec().unwrap()
    }
}

pub fn corners(solid: &Solid) -> Vec<Vec3> {
    solid.mesh().corners().flatten().map(|corner| corner.as_vec3()).collect()
}

pub fn cuboid(size: [f32; 3]) -> Vec<Vec3> {
    corners(&Solid::cuboid(size.into()))
}

/// An outline of radii and heights, from the top down, spun about Y.
pub fn lathe(outline: &[(f32, f32)]) -> Vec<Vec3> {
    const SIDES: usize = 32;
    let spun = |(radius, height), side: usize| {
        let (sin, cos) = ((side % SIDES) as f32 / SIDES as f32 * std::f32::consts::TAU).sin_cos();
        Vec3::new(radius * cos, height, radius * sin)
    };
    let quads = outline.windows(2).flat_map(|pair| (0..SIDES).map(move |side| (pair, side)));
    let corners = [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)];
    quads.flat_map(|(pair, side)| corners.map(|(ring, next)| spun(pair[ring], side + next))).collect()
}

/// Part of a ball's outline, between two angles from its top in degrees.
pub fn arc(radius: f32, from: f32, to: f32) -> Vec<(f32, f32)> {
    let point = |step: u8| {
        let angle = from + (to - from) * f32::from(step) / 16.0;
        (radius * angle.min(180.0 - angle).to_radians().sin(), radius * angle.to_radians().cos())
    };
    (0..=16).map(point).collect()
}

/// A floor, a moon and a crate, as Blender would mark them, with a cloud that is only seen and an unmarked rock.
pub fn marked_level() -> Vec<u8> {
    let weak = json!({ "gravlab": "planet centre", "gravlab_strength": 0.5 });
    Sculpture::new()
        .node(
            json!({ "name": "Floor-planet-flat", "translation": [0, -1, 0], "scale": [20, 1, 20] }),
            &cuboid([2.0; 3]),
        )
        .node(
            json!({ "name": "Moon", "translation": [0, 60, 0], "extras": weak }),
            &corners(&Solid::sphere(4.0)),
        )
        .node(
            json!({ "name": "Crate-loose.001", "translation": [6, 3, 0], "extras": { "gravlab_mass": 5 } }),
            &cuboid([1.0; 3]),
        )
        .node(json!({ "name": "Cloud-decor", "translation": [0, 1, -2] }), &cuboid([4.0, 4.0, 1.0]))
        .node(json!({ "name": "Rock", "translation": [0, 1, -6] }), &cuboid([4.0, 4.0, 2.0]))
        .to_glb()
}
