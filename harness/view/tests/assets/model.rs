//! A marked glTF scene as the level.

use std::path::Path;
use std::time::Duration;

use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::VisibilityClass;
use bevy::gltf::{GltfMeshName, GltfPlugin, GltfSceneName};
use bevy::mesh::MeshPlugin;
use bevy::mesh::morph::{MeshMorphWeights, MorphWeights};
use bevy::prelude::*;
use bevy::world_serialization::WorldSerializationPlugin;
use gravlab_bevy::LevelModel;
use gravlab_bevy::prelude::*;
use gravlab_core::field::Aim;
use gravlab_course::Course;
use gravlab_course::spec::Down;
use gravlab_gravity_field::GravityField;
use gravlab_sim::Engine;
use serde_json::json;

use crate::game::{ENGINES, game_with, position, run};
use crate::sculpt::{Sculpture, cuboid, marked_level};

fn named(app: &mut App, name: &str) -> Option<Entity> {
    let mut bodies = app.world_mut().query_filtered::<(Entity, &Name), With<LevelCollider>>();
    bodies.iter(app.world()).find(|(_, own)| own.as_str() == name).map(|(body, _)| body)
}

#[test]
fn the_marks_that_explore_reads_set_up_a_game() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("level.glb"), marked_level()).unwrap();
    for engine in ENGINES {
        let (mut app, level) = loaded(engine, folder.path(), "Moon");
        let moon = named(&mut app, "Moon").unwrap();
        let moon = app.world().get::<Planet>(moon).unwrap();
        assert_eq!((moon.down, moon.strength), (Aim::Centre, 0.5));

        let mut steering = Steering::default();
        steering.set(Intent::new(Vec2::Y, 0.0, false));
        let hero = (Walker::new(GravityField::default()), steering, Transform::from_xyz(0.0, 0.9, 0.0));
        let hero = app.world_mut().spawn(hero).id();
        run(&mut app, 180);
        // Through the cloud, and up to the rock, whose face is at z = -5.
        assert!(
            position(&app, hero).abs_diff_eq(Vec3::new(0.0, 0.9, -4.6), 0.03),
            "{engine}: {}",
            position(&app, hero)
        );
        let fallen = named(&mut app, "Crate-loose.001").unwrap();
        assert!(
            position(&app, fallen).abs_diff_eq(Vec3::new(6.0, 0.5, 0.0), 0.05),
            "{engine}: {}",
            position(&app, fallen)
        );

        app.world_mut().despawn(level);
        assert_eq!(named(&mut app, "Moon"), None, "the bodies go with the scene");
    }
}

/// A game in which `level.glb` has become a level with a body of this name, and the scene's entity.
fn loaded(engine: Engine, folder: &Path, name: &str) -> (App, Entity) {
    let assets = AssetPlugin { file_path: folder.display().to_string(), ..default() };
    let mut app =
        game_with(engine, 60.0, (assets, MeshPlugin, WorldSerializationPlugin, GltfPlugin::default()));
    // Bevy's default features register all that a scene holds.
    macro_rules! register {
            ($($kind:ty),+) => { $(app.register_type::<$kind>();)+ };
        }
    register!(Transform, GlobalTransform, TransformTreeChanged, Name, ChildOf, Children, Mesh3d, Aabb);
    register!(Visibility, InheritedVisibility, ViewVisibility, VisibilityClass);
    register!(GltfExtras, GltfMeshName, GltfSceneName, MorphWeights, MeshMorphWeights);
    let scene = app.world().resource::<AssetServer>().load("level.glb#Scene0");
    let level = app.world_mut().spawn((WorldAssetRoot(scene), LevelModel::default())).id();
    let loaded = (0..2000).find_map(|_| {
        std::thread::sleep(Duration::from_millis(5));
        app.update();
        named(&mut app, name)
    });
    assert!(loaded.is_some(), "the scene loads");
    (app, level)
}

#[test]
fn a_game_and_explore_make_the_same_level_of_instances_and_morphs() {
    let (folder, mut model) = (tempfile::tempdir().unwrap(), Sculpture::new());
    let (copies, corners) = (model.vectors(&[0.0, 5.0, 10.0].map(|x| Vec3::X * x)), cuboid([2.0; 3]));
    let instancing = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": copies } } });
    model.node(json!({ "name": "Posts", "extensions": instancing }), &corners);
    model.node(json!({ "name": "Moon-planet", "translation": [0, 20, 0], "weights": [0.5] }), &corners);
    let doubling = model.vectors(&corners);
    model.document["meshes"][1]["primitives"][0]["targets"] = json!([{ "POSITION": doubling }]);
    model.document["scenes"][0]["name"] = json!("Scene-planet");
    std::fs::write(folder.path().join("level.glb"), model.to_glb()).unwrap();

    let course = Course::from_model(folder.path().join("level.glb"), 1.0, Down::Surface).unwrap();
    let (mut app, _) = loaded(ENGINES[0], folder.path(), "Moon-planet");
    assert_eq!(app.world_mut().query::<&LevelCollider>().iter(app.world()).count(), 2);
    for (name, greatest) in [("Moon-planet", [1.5; 3]), ("model", [11.0, 1.0, 1.0])] {
        let (entity, body) = (
            named(&mut app, name).unwrap(),
            course.bodies().iter().find(|body| body.name() == name).unwrap(),
        );
        let solids = [&app.world().get::<LevelCollider>(entity).unwrap().0, body.solid()];
        assert_eq!(solids.map(|solid| solid.bounds().1.to_array()), [greatest; 2], "{name}");
        assert_eq!(app.world().get::<Planet>(entity).is_some(), body.is_planet(), "{name}");
    }
}
