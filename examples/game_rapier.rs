//! A small game on bevy_rapier: hop between three worlds and collect the coins.
//!
//! W A S D walk, Space jumps, Q and E turn the camera.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use gravlab_rapier::bevy_rapier3d::prelude::*;
use gravlab_rapier::prelude::*;
// To swap technique, change this line: `use gravlab_hybrid::Hybrid as Technique;`
use gravlab_gravity_field::GravityField as Technique;

#[derive(Component)]
struct Coin;

fn main() -> AppExit {
    App::new()
        .add_plugins((
            DefaultPlugins,
            RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(),
            WalkerPlugin::default(),
        ))
        .insert_resource(ClearColor(Color::srgb(0.03, 0.03, 0.08)))
        .insert_resource(GlobalAmbientLight { brightness: 400.0, ..default() })
        .add_systems(Startup, setup)
        .add_systems(Update, (steer, collect))
        .run()
}

fn setup(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mut look = |mesh: Mesh, hue: f32| {
        (Mesh3d(meshes.add(mesh)), MeshMaterial3d(materials.add(Color::hsl(hue, 0.6, 0.5))))
    };

    commands.spawn((
        Planet::SURFACE,
        RigidBody::Fixed,
        Collider::ball(6.0),
        look(Sphere::new(6.0).into(), 130.0),
    ));
    commands.spawn((
        (Planet::SURFACE, RigidBody::Fixed, Collider::cuboid(3.0, 3.0, 3.0)),
        (Transform::from_xyz(0.0, 0.0, -13.0), look(Cuboid::from_length(6.0).into(), 210.0)),
    ));
    commands.spawn((
        (
            Planet::SURFACE,
            RigidBody::KinematicVelocityBased,
            Collider::ball(3.0),
            Velocity::angular(Vec3::Z * 0.5),
        ),
        (Transform::from_xyz(11.0, 7.0, 0.0), look(Sphere::new(3.0).into(), 290.0)),
    ));

    for place in [[0.0, 6.1, -3.5], [0.0, -7.0, 0.0], [0.0, 4.0, -13.0], [0.0, 0.0, -17.0], [11.0, 11.0, 0.0]]
    {
        commands.spawn((
            Coin,
            Transform::from_translation(place.into()),
            look(Torus::new(0.2, 0.4).into(), 50.0),
        ));
    }
    // The fields pull ordinary bodies too.
    commands.spawn((
        (RigidBody::Dynamic, Collider::cuboid(0.5, 0.5, 0.5), Pulled(20.0)),
        (Transform::from_xyz(3.0, 8.0, -2.0), look(Cuboid::from_length(1.0).into(), 30.0)),
    ));

    let hero = Character::default().with_feel(Feel::GALAXY);
    let player = commands
        .spawn((Walker::new(Technique::default()).with_character(hero), Transform::from_xyz(0.0, 6.9, 0.0)))
        .insert(look(Capsule3d::new(0.4, 1.0).into(), 0.0))
        .with_child((Transform::from_xyz(0.0, 0.5, -0.35), look(Cuboid::new(0.5, 0.2, 0.3).into(), 220.0)))
        .id();
    commands
        .spawn((Camera3d::default(), Tonemapping::None, Follow::new(player)))
        .with_child(DirectionalLight { illuminance: 2500.0, ..default() });
}

fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    mut steering: Single<&mut Steering>,
    camera: Single<(&mut Follow, &Transform)>,
) {
    let (mut follow, view) = camera.into_inner();
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    follow.camera.orbit(Vec2::X * axis(KeyCode::KeyQ, KeyCode::KeyE) * 2.5 * time.delta_secs());
    let stick = Vec2::new(axis(KeyCode::KeyA, KeyCode::KeyD), axis(KeyCode::KeyS, KeyCode::KeyW));
    steering.set_stick(
        stick,
        view.rotation,
        keys.pressed(KeyCode::Space) || keys.just_pressed(KeyCode::Space),
    );
}

fn collect(
    mut commands: Commands,
    player: Single<&Transform, With<Walker>>,
    coins: Query<(Entity, &Transform), With<Coin>>,
    mut window: Single<&mut Window>,
) {
    for (coin, _) in coins.iter().filter(|(_, coin)| coin.translation.distance(player.translation) < 1.2) {
        commands.entity(coin).despawn();
    }
    let title = if coins.is_empty() {
        "You found them all".into()
    } else {
        format!("Coins left: {}. W A S D walk, Space jumps, Q and E look", coins.iter().len())
    };
    if window.title != title {
        window.title = title;
    }
}
