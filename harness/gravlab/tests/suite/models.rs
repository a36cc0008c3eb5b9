//! Models in, and levels out.

use std::fs;
use std::path::Path;

use base64::Engine;
use gravlab::gravlab_core::glam::Vec3;
use gravlab::{Course, Settings};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::fixture::*;
use crate::sculpt::{Sculpture, cuboid};

/// A cube of side 2, as quads with texture coordinates that are not there and a material that is missing.
pub const CUBE: &str = "mtllib missing.mtl\nv -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\nusemtl stone\n\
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
fn a_concave_face_keeps_its_notch_however_its_lines_are_broken() {
    // An L of three unit squares, 1 m thick. It begins at a corner from which a fan would cover the notch.
    let outline = [(2, 0), (2, 1), (1, 1), (1, 2), (0, 2), (0, 0)];
    let mut text = String::from("f 7 8 9 \\\r\n 10 11 12 # before its vertices\nf 6 5 4 3 2 1\n");
    for (z, (x, y)) in [0, 1].into_iter().flat_map(|z| outline.map(|corner| (z, corner))) {
        text += &format!("v {x} \\\n{y} {z}\n");
    }
    for (from, to) in (1..=6).map(|corner| (corner, corner % 6 + 1)) {
        text += &format!("f {from} {to} {} {}\n", to + 6, from + 6);
    }
    let course = load(tempfile::tempdir().unwrap().path(), "l.obj", text.as_bytes()).unwrap();
    let area = course.bodies()[0].mesh().corners().map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0);
    assert_eq!((volume(&course), area.sum::<f64>()), (8.0 * 3.0, 4.0 * (2.0 * 3.0 + 8.0)));
}

/// The volume of a unit cube's model, after a change.
fn volume_after(change: impl FnOnce(&mut Sculpture)) -> f64 {
    let mut model = Sculpture::new();
    change(model.node(json!({}), &cuboid([1.0; 3])));
    volume(&load(tempfile::tempdir().unwrap().path(), "cube.glb", &model.to_glb()).unwrap()) / 8.0
}

#[test]
fn whatever_moves_a_gltf_mesh_s_vertices_is_applied() {
    let instanced = volume_after(|model| {
        let shifts = model.vectors(&[Vec3::ZERO, Vec3::X * 5.0, Vec3::X * 10.0]);
        let scales = model.vectors(&[Vec3::ONE, Vec3::splat(2.0), Vec3::new(-1.0, 1.0, 3.0)]);
        model.document["nodes"][0]["extensions"] = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": shifts, "SCALE": scales } } });
    });
    assert_near(instanced, 1.0 + 8.0 + 3.0, 1e-6, "three instances");

    let morphed = volume_after(|model| {
        let zeros =
            json!({ "componentType": 5126, "type": "VEC3", "count": 36, "min": [0, 0, 0], "max": [0, 0, 0] });
        let (growth, no_view) = (model.vectors(&cuboid([4.0; 3])), model.push("accessors", zeros));
        let mesh = &mut model.document["meshes"][0];
        mesh["primitives"][0]["targets"] = json!([{ "POSITION": growth }, { "POSITION": no_view }]);
        mesh["primitives"].as_array_mut().unwrap().push(json!({ "attributes": { "NORMAL": growth } }));
        mesh["weights"] = json!([0.5, 1]);
    });
    assert_near(morphed, 27.0, 1e-6, "half a morph, beside a primitive with no positions");

    let skinned = volume_after(|model| {
        let bytes = |normalized| json!({ "componentType": 5121, "type": "VEC4", "count": 36, "normalized": normalized });
        let joints = model.accessor(bytes(false), [0; 144]);
        let weights = model.accessor(bytes(true), [255, 0, 0, 0].repeat(36));
        model.document["meshes"][0]["primitives"][0]["attributes"] =
            json!({ "POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights });
        model.document["nodes"] =
            json!([{ "mesh": 0, "skin": 0, "scale": [9, 9, 9] }, { "scale": [1, 2, 3] }]);
        (model.document["skins"], model.document["scenes"]) =
            (json!([{ "joints": [1] }]), json!([{ "nodes": [0, 1] }]));
    });
    assert_near(skinned, 6.0, 1e-6, "a skin, whose own node's scale does not count");

    let quantised = volume_after(|model| {
        let shorts = cuboid([2.0; 3]).into_iter().flat_map(|corner| corner.extend(0.0).to_array());
        let accessor = json!({ "componentType": 5122, "type": "VEC3", "count": 36, "normalized": true, "min": [-1, -1, -1], "max": [1, 1, 1] });
        let positions =
            model.accessor(accessor, shorts.flat_map(|along| (along as i16 * i16::MAX).to_le_bytes()));
        model.document["bufferViews"][1]["byteStride"] = 8.into();
        model.document["meshes"][0]["primitives"][0]["attributes"]["POSITION"] = positions.into();
        model.document["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    });
    assert_near(quantised, 8.0, 1e-6, "positions as shorts");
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
