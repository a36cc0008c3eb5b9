/// W A S D walk, and Space jumps.
fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, game))
        .insert_resource(GlobalAmbientLight { brightness: 400.0, ..default() })
        .add_systems(Update, (steer, show_hero, show_level))
        .run()
}

fn steer(keys: Res<ButtonInput<KeyCode>>, camera: Single<&Transform, With<Follow>>, mut hero: Single<&mut Steering>) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let stick = Vec2::new(axis(KeyCode::KeyA, KeyCode::KeyD), axis(KeyCode::KeyS, KeyCode::KeyW));
    hero.set_stick(stick, camera.rotation, keys.pressed(KeyCode::Space) || keys.just_pressed(KeyCode::Space));
}

fn show_hero(mut commands: Commands, assets: Res<AssetServer>, hero: Single<(Entity, &Walker), Added<Walker>>) {
    let (entity, capsule, plane) = (hero.0, hero.1.character.capsule, hero.1.character.plane);
    let mesh = assets.add(Capsule3d::new(capsule.radius, 2.0 * capsule.half_segment()).into());
    let paint: Handle<StandardMaterial> = assets.add(Color::srgb(0.9, 0.3, 0.2).into());
    commands.entity(entity).insert((Mesh3d(mesh), MeshMaterial3d(paint)));

    let mut view = CameraSettings::default();
    view.distance = 5.0 * capsule.height;
    if plane.is_some() {
        // A side-on hero faces along its plane, so the camera stands to its right.
        (view.pitch, view.bearing) = (0.0, std::f32::consts::FRAC_PI_2);
    }
    let camera = (Camera3d::default(), bevy::core_pipeline::tonemapping::Tonemapping::None);
    commands
        .spawn((camera, Follow::new(entity).with_settings(view)))
        .with_child(DirectionalLight { illuminance: 2500.0, ..default() });
}

/// Draws each collider, with its triangles in several shades so that movement shows.
fn show_level(mut commands: Commands, assets: Res<AssetServer>, new: Query<(Entity, &LevelCollider), Added<LevelCollider>>) {
    for (entity, LevelCollider(solid)) in &new {
        let corners: Vec<_> = solid.mesh().corners().flatten().map(|corner| corner.as_vec3()).collect();
        let shade = |corner: usize| [0.15, 0.4 + 0.03 * (corner / 3 % 7) as f32, 0.25, 1.0];
        let mesh = Mesh::new(bevy::mesh::PrimitiveTopology::TriangleList, default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, (0..corners.len()).map(shade).collect::<Vec<_>>())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
            .with_computed_flat_normals();
        let paint = StandardMaterial { cull_mode: None, double_sided: true, perceptual_roughness: 1.0, ..default() };
        commands.entity(entity).insert((Mesh3d(assets.add(mesh)), MeshMaterial3d(assets.add(paint))));
    }
}
