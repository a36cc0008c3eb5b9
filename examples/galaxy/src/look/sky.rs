//! The camera, its light and the sky.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use gravlab_avian::prelude::*;

use super::kit::{Kit, rgb, triangles};

/// Of the sky, m. The level is a speck in the middle of it.
const RADIUS: f32 = 3000.0;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(GlobalAmbientLight { color: rgb(0xc9ccff), brightness: 420.0, ..default() })
        .add_systems(Startup, sky)
        .add_observer(camera);
}

fn camera(added: On<Add, Follow>, mut commands: Commands) {
    let lens = PerspectiveProjection { fov: 55_f32.to_radians(), far: 2.0 * RADIUS, ..default() };
    // The light goes with the camera, since every side of a planet is somebody's top.
    let sun = DirectionalLight { color: rgb(0xfff2dc), illuminance: 2300.0, ..default() };
    commands
        .entity(added.entity)
        // The default tone mapping needs look-up tables, which are a large optional part of Bevy.
        .insert((Camera3d::default(), Projection::from(lens), Tonemapping::None))
        .with_child((sun, Transform::IDENTITY.looking_to(Vec3::new(0.45, -0.75, -0.5), Vec3::Y)));
}

fn sky(mut kit: Kit, mut commands: Commands) -> Result {
    let paint = kit.materials.add(StandardMaterial { unlit: true, cull_mode: None, ..default() });
    let dome = Sphere::new(RADIUS).mesh().ico(12)?;
    let corners =
        dome.attribute(Mesh::ATTRIBUTE_POSITION).and_then(|corners| corners.as_float3()).unwrap_or_default();
    let colours: Vec<_> = corners.iter().map(|&corner| nebula(Vec3::from(corner) / RADIUS)).collect();
    for mesh in [dome.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours), stars()] {
        commands.spawn((Mesh3d(kit.meshes.add(mesh)), MeshMaterial3d(paint.clone())));
    }
    Ok(())
}

fn nebula(toward: Vec3) -> Vec4 {
    let cloud =
        |axis: Vec3, ripple: Vec3| (-(3.2 * toward.dot(axis) + 0.9 * toward.dot(ripple).sin()).powi(2)).exp();
    let violet = cloud(Vec3::new(0.5, 0.85, 0.1), Vec3::new(4.0, -1.0, 3.0));
    let teal = cloud(Vec3::new(-0.8, 0.3, 0.5), Vec3::new(1.0, 5.0, -3.0));
    rgb(0x0a0e33).mix(&rgb(0x0f5a8a), 0.6 * teal).mix(&rgb(0x7a2f9c), 0.55 * violet).to_linear().to_vec4()
}

fn stars() -> Mesh {
    let mut random = fastrand::Rng::with_seed(3);
    let star = |_| {
        let toward = Vec3::from([(); 3].map(|()| random.f32() - 0.5)).normalize_or(Vec3::Y);
        let ((across, along), size) = (toward.any_orthonormal_pair(), 0.0008 + 0.003 * random.f32().powi(5));
        [across, along, -across, -across, -along, across]
            .map(|corner| (toward + corner * size) * 0.9 * RADIUS)
    };
    triangles((0..2500).flat_map(star).collect())
}
