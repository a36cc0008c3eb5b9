//! The document and its buffers.

use std::sync::Arc;

use base64::Engine;
use gltf::json::validation::{self, Validate};
use gltf::{Document, Glb, buffer};
use serde_json::{Map, Value};

/// Extensions with these words in their names change only how a model looks.
const LOOKS_ONLY: [&str; 6] = ["material", "texture", "light", "animation", "visibility", "xmp"];
pub(super) const INSTANCING: &str = "EXT_mesh_gpu_instancing";
const DRACO: &str = "KHR_draco_mesh_compression";
const READ: [&str; 2] = [INSTANCING, "KHR_mesh_quantization"];

/// A glTF or GLB file.
pub struct Gltf {
    pub(super) document: Document,
    /// Each node's `extras` and `extensions`, which the document leaves out.
    pub(super) additions: Vec<[Value; 2]>,
    pub(super) buffers: Vec<Arc<Vec<u8>>>,
    beside: Vec<(usize, String)>,
}

impl Gltf {
    /// Reads its bytes. Then [`supply`](Self::supply) the buffers that are [`beside`](Self::beside) it.
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let (json, blob) = split(bytes)?;
        let mut root = serde_json::from_slice(&json).map_err(invalid)?;
        check_version(&root).and(check_extensions(&root))?;
        let additions = objects(&mut root, "nodes")
            .map(|node| ["extras", "extensions"].map(|key| node.remove(key).unwrap_or_default()))
            .collect();
        let (document, blob, mut beside) = (parse(root)?, Arc::new(blob), Vec::new());
        let buffers = document.buffers().map(|buffer| {
            let buffer::Source::Uri(uri) = buffer.source() else { return Ok(blob.clone()) };
            let Some((_, data)) = uri.strip_prefix("data:").and_then(|data| data.split_once(";base64,"))
            else {
                beside.push((
                    buffer.index(),
                    percent_encoding::percent_decode_str(uri).decode_utf8_lossy().into(),
                ));
                return Ok(Arc::default());
            };
            base64::prelude::BASE64_STANDARD
                .decode(data)
                .map(Arc::new)
                .map_err(|cause| format!("an embedded buffer is damaged: {cause}"))
        });
        Ok(Self { buffers: buffers.collect::<Result<_, _>>()?, document, additions, beside })
    }

    /// The number and the relative path of each buffer that is a file of its own.
    pub fn beside(&self) -> Vec<(usize, String)> {
        self.beside.clone()
    }

    /// Gives one of those its contents.
    pub fn supply(&mut self, buffer: usize, bytes: Arc<Vec<u8>>) {
        self.buffers[buffer] = bytes;
    }

    /// The program that wrote it, if it says.
    pub fn generator(&self) -> Option<&str> {
        self.document.as_json().asset.generator.as_deref()
    }
}

fn invalid(cause: impl std::fmt::Display) -> String {
    format!("it is not valid glTF 2.0: {cause}")
}

/// The JSON and the binary chunk.
fn split(bytes: &[u8]) -> Result<(Vec<u8>, Vec<u8>), String> {
    const HEADER: usize = 12;
    if !bytes.starts_with(b"glTF") {
        return Ok((encoding_rs::UTF_8.decode(bytes).0.as_bytes().to_vec(), Vec::new()));
    }
    let word = |start: usize| bytes.get(start..start + 4)?.try_into().ok().map(u32::from_le_bytes);
    if let Some(version) = word(4).filter(|&version| version != 2) {
        return Err(other_version(&format!("{version}.0")));
    }
    if word(8).is_none_or(|length| !(HEADER..=bytes.len()).contains(&(length as usize))) {
        return Err("it is cut short; export or copy it again".into());
    }
    let glb = Glb::from_slice(bytes).map_err(|cause| format!("it is not valid GLB: {cause}"))?;
    Ok((glb.json.into_owned(), glb.bin.unwrap_or_default().into_owned()))
}

fn other_version(version: &str) -> String {
    format!("it is glTF {version}, and gravlab reads 2.0; export or convert it to glTF 2.0")
}

fn check_version(root: &Map<String, Value>) -> Result<(), String> {
    let stated = root
        .get("asset")
        .and_then(|asset| asset.get("version"))
        .map(|version| version.to_string().replace('"', ""));
    // Version 1.0 need not say so, and has tables where 2.0 has lists.
    let version = stated.or(root.get("meshes").is_some_and(Value::is_object).then(|| "1.0".into()));
    version
        .filter(|version| version.split('.').next() != Some("2"))
        .map_or(Ok(()), |version| Err(other_version(&version)))
}

fn check_extensions(root: &Map<String, Value>) -> Result<(), String> {
    let list = |value: Option<&Value>| value.and_then(Value::as_array).cloned().unwrap_or_default();
    let required = list(root.get("extensionsRequired"));
    let is_unknown = |name: &&str| !READ.contains(name) && !LOOKS_ONLY.iter().any(|word| name.contains(word));
    // With no plain copy to fall back on, a compressed mesh would read as zeros.
    let is_only_compressed = |primitive: Value| {
        let positions = primitive["attributes"]["POSITION"].as_u64().unwrap_or_default() as usize;
        !primitive["extensions"][DRACO].is_null()
            && root.get("accessors").is_some_and(|all| all[positions]["bufferView"].is_null())
    };
    let mut primitives = list(root.get("meshes")).into_iter().flat_map(|mesh| list(mesh.get("primitives")));
    let compressed = primitives.any(is_only_compressed).then_some(DRACO);
    required.iter().filter_map(Value::as_str).find(is_unknown).or(compressed).map_or(Ok(()), |name| {
Err(format!(
"it needs the extension {name}, which gravlab does not read; export it without compression. In Blender, \
untick Data, Compression. Or run `npx @gltf-transform/cli copy IN.glb OUT.glb`"
))
})
}

/// Keeps only what places triangles, so that a fault in anything else does not matter.
fn parse(mut root: Map<String, Value>) -> Result<Document, String> {
    const KEPT: [&str; 9] =
        ["asset", "accessors", "buffers", "bufferViews", "meshes", "nodes", "scene", "scenes", "skins"];
    root.retain(|key, _| KEPT.contains(&key.as_str()));
    let accessors = root.get("accessors").and_then(Value::as_array).map_or(0, Vec::len) as u64;
    objects(&mut root, "nodes").for_each(|node| _ = node.remove("camera"));
    for scene in objects(&mut root, "scenes") {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    for primitive in objects(&mut root, "meshes").flat_map(|mesh| objects(mesh, "primitives")) {
        primitive.retain(|key, _| ["attributes", "indices", "mode", "targets"].contains(&key.as_str()));
        objects(primitive, "targets").for_each(|target| target.retain(|key, _| key == "POSITION"));
        if let Some(attributes) = primitive.get_mut("attributes").and_then(Value::as_object_mut) {
            attributes.retain(|key, _| {
                ["POSITION", "JOINTS_", "WEIGHTS_"].iter().any(|kept| key.starts_with(kept))
            });
            // The library's own validation indexes with this before it checks it.
            if attributes.values().any(|index| index.as_u64().is_none_or(|index| index >= accessors)) {
                return Err(invalid("a mesh's attribute names no accessor"));
            }
        }
    }
    let root: gltf::json::Root = serde_json::from_value(Value::Object(root)).map_err(invalid)?;
    let mut fault = None;
    // The library also demands a POSITION and a bufferView, which glTF lets a file leave out.
    root.validate(&root, gltf::json::Path::new, &mut |path, error| {
        if error != validation::Error::Missing {
            fault.get_or_insert_with(|| invalid(format!("{}: {error}", path())));
        }
    });
    fault.map_or(Ok(Document::from_json_without_validation(root)), Err)
}

fn objects<'a>(
    parent: &'a mut Map<String, Value>,
    key: &str,
) -> impl Iterator<Item = &'a mut Map<String, Value>> + use<'a> {
    parent.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten().filter_map(Value::as_object_mut)
}
