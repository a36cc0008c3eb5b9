//! A marked glTF scene as the level.

use std::time::Duration;

use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::VisibilityClass;
use bevy::gltf::{GltfMeshName, GltfPlugin, GltfSceneName};
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy::world_serialization::WorldSerializationPlugin;
use gravlab_bevy::LevelModel;
use gravlab_bevy::prelude::*;
use gravlab_core::field::Aim;
use gravlab_gravity_field::GravityField;

use crate::game::{ENGINES, game_with, position, run};
use crate::sculpt::marked_level;

fn named(app: &mut App, name: &str) -> Option<Entity> {
    let mut bodies = app.world_mut().query_filtered::<(Entity, &Name), With<LevelCollider>>();
    bodies.iter(app.world()).find(|(_, own)| own.as_str() == name).map(|(body, _)| body)
}

#[test]
fn the_marks_that_explore_reads_set_up_a_game() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("level.glb"), marked_level()).unwrap();
    for engine in ENGINES {
        let assets = AssetPlugin { file_path: folder.path().display().to_string(), ..default() };
        let mut app =
            game_with(engine, 60.0, (assets, MeshPlugin, WorldSerializationPlugin, GltfPlugin::default()));
        // Bevy's default features register all that a scene holds.
        macro_rules! register {
            ($($kind:ty),+) => { $(app.register_type::<$kind>();)+ };
        }
        register!(Transform, GlobalTransform, TransformTreeChanged, Name, ChildOf, Children, Mesh3d, Aabb);
        register!(Visibility, InheritedVisibility, ViewVisibility, VisibilityClass);
        register!(GltfExtras, GltfMeshName, GltfSceneName);
        let scene = app.world().resource::<AssetServer>().load("level.glb#Scene0");
        let level = app.world_mut().spawn((WorldAssetRoot(scene), LevelModel::default())).id();
        let loaded = (0..2000).find_map(|_| {
            std::thread::sleep(Duration::from_millis(5));
            app.update();
            named(&mut app, "Moon")
        });
        let moon = app.world().get::<Planet>(loaded.expect("the scene loads")).unwrap();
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
