//! Four techniques in one Bevy world, all holding forward on a cube and jumping now and then.
//!
//! This is the plugin alone, as a game would use it. For panes, verdicts and scrubbing, run `gravlab-view`.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use gravlab_avian::avian3d::prelude::*;
use gravlab_avian::prelude::*;
use gravlab_gravity_field::GravityField;
use gravlab_nearest_planet::NearestPlanet;
use gravlab_pivot::Pivot;
use gravlab_raycast_normal::RaycastNormal;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugins::default(), WalkerPlugin::default()))
        .insert_resource(ClearColor(Color::srgb(0.03, 0.03, 0.08)))
        .insert_resource(GlobalAmbientLight { brightness: 400.0, ..default() })
        .add_systems(Startup, setup)
        .add_systems(Update, steer)
        .run()
}

fn setup(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mut look =
        |mesh: Mesh, colour: Color| (Mesh3d(meshes.add(mesh)), MeshMaterial3d(materials.add(colour)));
    let ground = look(Cuboid::from_length(8.0).into(), Color::srgb(0.3, 0.5, 0.4));
    commands.spawn((Planet::SURFACE, RigidBody::Static, Collider::cuboid(8.0, 8.0, 8.0), ground));

    let walkers = [
        ("orange: gravity-field", 30.0, Walker::new(GravityField::default())),
        ("yellow: raycast-normal", 60.0, Walker::new(RaycastNormal::default())),
        ("blue: nearest-planet", 210.0, Walker::new(NearestPlanet::default())),
        ("pink: pivot", 320.0, Walker::new(Pivot::default())),
    ];
    for (lane, (name, hue, walker)) in walkers.into_iter().enumerate() {
        println!("{name}");
        let body = look(Capsule3d::new(0.4, 1.0).into(), Color::hsl(hue, 0.9, 0.6));
        commands.spawn((walker, Transform::from_xyz(3.0 - lane as f32, 4.9, 0.0), body));
    }

    let view = Transform::from_xyz(22.0, 7.0, 5.0).looking_at(Vec3::ZERO, Vec3::Y);
    commands
        .spawn((Camera3d::default(), Tonemapping::None, view))
        .with_child(DirectionalLight { illuminance: 2500.0, ..default() });
}

fn steer(time: Res<Time>, mut walkers: Query<&mut Steering>) {
    for mut steering in &mut walkers {
        steering.set(Intent::new(Vec2::Y, 0.0, time.elapsed_secs() % 5.0 > 4.0));
    }
}
