//! Models in, and levels out.

use std::fs;
use std::path::Path;

use base64::Engine;
use gravlab::gravlab_core::glam::Vec3;
use gravlab::{Course, Settings};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::fixture::*;

/// A cube of side 2, as quads with texture coordinates that are not there and a material that is missing.
const CUBE: &str = "mtllib missing.mtl\nv -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\nusemtl stone\n\
    f 1/9 4/9 3/9 2/9\nf 5 6 7 8\nf 1 2 6 5\no second\nf 2 3 7 6\nf -6 -5 -1 -2\nf 4 1 5 8\nf 1 1 2\n";

fn load(folder: &Path, file: &str, contents: &[u8]) -> gravlab::Result<Course> {
    fs::write(folder.join(file), contents).unwrap();
    fs::write(folder.join("course.toml"), format!("duration = 1\nstart.feet = [0, 900, 0]\n[[planet]]\nshape = {{ kind = 'mesh', file = '{file}', scale = 2 }}")).unwrap();
    Course::load(folder.join("course.toml").to_str().unwrap(), &Settings::new())
}

fn volume(course: &Course) -> f64 {
    course.bodies()[0].mesh().corners().map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

/// A corner of the unit cube with split vertices, placed twice: once doubled, once mirrored under a shifted parent.
fn scene() -> Value {
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
    let bytes: Vec<_> = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3]
        .into_iter()
        .flat_map(|corner| corners[corner].to_array())
        .flat_map(f32::to_le_bytes)
        .collect();
    json!({
        "asset": { "version": "2.0" }, "extensionsRequired": ["KHR_materials_unlit"], "images": [{ "uri": "missing.png" }],
        "scenes": [{ "nodes": [0, 1] }],
        "nodes": [{ "mesh": 0, "scale": [2, 2, 2] }, { "translation": [-5, 0, 0], "children": [2] }, { "mesh": 0, "scale": [-1, 1, 1] }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 7 }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 12, "min": [0, 0, 0], "max": [1, 1, 1] }],
        "bufferViews": [{ "buffer": 0, "byteLength": 144 }],
        "buffers": [{ "byteLength": 144, "uri": format!("data:application/octet-stream;base64,{}", base64::prelude::BASE64_STANDARD.encode(bytes)) }],
    })
}

#[test]
fn an_obj_of_quads_is_a_solid_whichever_way_it_is_wound() {
    let folder = tempfile::tempdir().unwrap();
    for text in [CUBE.to_owned(), CUBE.replace("v 1", "v +1").replace("v -1", "v 1").replace("v +1", "v -1")]
    {
        let course = load(folder.path(), "cube.OBJ", text.as_bytes()).unwrap();
        assert_eq!(
            (volume(&course), course.bodies()[0].mesh().triangles.len(), course.warnings().len()),
            (64.0, 12, 0)
        );
    }
    assert!(
        load(folder.path(), "open.obj", CUBE.replace("f 5 6 7 8", "").as_bytes()).unwrap().warnings()[0]
            .contains("close it")
    );
    assert!(
        load(folder.path(), "bad.obj", CUBE.replace("v 1 1 1", "v 1,0 1 1").as_bytes())
            .err()
            .unwrap()
            .to_string()
            .contains("bad.obj:8:")
    );
}

#[test]
fn a_gltf_hierarchy_is_scaled_mirrored_and_welded() {
    let folder = tempfile::tempdir().unwrap();
    let course = load(folder.path(), "scene.gltf", scene().to_string().as_bytes()).unwrap();
    assert_near(volume(&course), 8.0 * (8.0 + 1.0) / 6.0, 1e-9, "volume");
    let vertices = &course.bodies()[0].mesh().vertices;
    assert!(vertices.len() == 8 && vertices.contains(&(Vec3::NEG_X * 12.0)) && course.warnings().is_empty());

    let mut compressed = scene();
    compressed["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    assert!(
        load(folder.path(), "scene.gltf", compressed.to_string().as_bytes())
            .err()
            .unwrap()
            .to_string()
            .contains("KHR_draco_mesh_compression")
    );
    compressed = scene();
    compressed["accessors"][0]["count"] = json!(3_000_000_000_u64);
    assert!(
        load(folder.path(), "scene.gltf", compressed.to_string().as_bytes())
            .err()
            .unwrap()
            .to_string()
            .contains("the limit")
    );
}

#[test]
fn an_exported_level_reads_back_with_its_inputs() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(gravlab_in(folder.path(), "export cube-edges --out .").code, 0);
    let glb = fs::read(folder.path().join("level.glb")).unwrap();
    assert_near(volume(&load(folder.path(), "again.glb", &glb).unwrap()), 8000.0, 0.01, "volume");
    let inputs = fs::read_to_string(folder.path().join("inputs.csv")).unwrap();
    assert_eq!(
        (inputs.lines().count(), inputs.lines().nth(31)),
        (built_in("cube-edges", &[]).ticks() + 1, Some("30,0.5,0,1,0,0"))
    );
}

#[test]
fn what_explore_finds_replays() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("my cube.obj"), CUBE).unwrap();
    let found = gravlab_in(folder.path(), "explore 'my cube.obj' --scale 4 --walkers 2 --seconds 15 --out 'my finds' --set character.speed=6 --format json").json();
    let finds = found["finds"].as_array().unwrap();
    assert!(finds.iter().any(|find| find["controller"] == "down-ray" && find["kind"] == "fell-off"));
    assert!(
        finds.iter().all(|find| find["controller"] != "gravity-field")
            && found["area"] == 384.0
            && found["share_covered"].as_f64().unwrap() > 0.3
    );
    for find in finds {
        let replayed = gravlab_in(
            folder.path(),
            &(find["replay"].as_str().unwrap().replacen("gravlab", "", 1) + " --format json"),
        )
        .json();
        assert!(replayed["results"][0]["reasons"].as_array().unwrap().contains(&find["reason"]), "{find}");
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_damaged_model_is_refused_or_read_but_never_panics(which in 0_usize..3, edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(b"0129-e \n\xff".to_vec())), 1..4)) {
        let json = scene().to_string().into_bytes();
        let glb = || gltf::Glb { header: gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 }, json: json.clone().into(), bin: None }.to_vec().unwrap();
        let (file, mut bytes) = [("model.obj", CUBE.as_bytes().to_vec()), ("model.gltf", json.clone()), ("model.glb", glb())][which].clone();
        // Damage to a digit is what gets past the syntax.
        let digits: Vec<_> = (0..bytes.len()).filter(|&index| index < 20 || bytes[index].is_ascii_digit()).collect();
        for (place, damage) in edits {
            bytes[*place.get(&digits)] = damage;
        }
        match load(tempfile::tempdir().unwrap().path(), file, &bytes) {
            Ok(course) => prop_assert!(volume(&course).is_finite()),
            Err(error) => prop_assert!(error.to_string().contains("model.") || error.to_string().contains("course.toml"), "{}", error),
        }
    }
}
