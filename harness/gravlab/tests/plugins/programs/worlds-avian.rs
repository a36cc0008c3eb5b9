// Written by `GRAVLAB_BLESS=1`.
[
{
use bevy::prelude::*;
use gravlab_avian::{avian3d::prelude::*, prelude::*};

/// A place on each world. The hero begins at the first.
const STARTS: [Transform; 9] = [
    Transform::from_xyz(0.0, 10.9, 0.0), // spheres
    Transform::from_xyz(24.6, 10.9, 0.0), // cubes
    Transform::from_xyz(49.2, 10.9, 0.0), // meshes
    Transform::from_xyz(73.8, 10.9, 0.0), // spinning
    Transform::from_xyz(98.4, 10.9, 0.0), // moving
    Transform::from_xyz(123.0, 10.9, 0.0), // fields
    Transform::from_xyz(203.0, -9.1, 0.0), // interiors
    Transform::from_xyz(303.0, 1.4, 0.0), // flat
    Transform::from_xyz(403.0, -4.0, 0.0), // decks
];

/// Everything that needs no window.
fn game(app: &mut App) {
    app.add_plugins((PhysicsPlugins::default(), WalkerPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .add_systems(FixedPreUpdate, move_level)
        .add_systems(Startup, (spawn_level, spawn_hero));
}

fn spawn_hero(mut commands: Commands) {
    let technique = gravlab_gravity_field::GravityField::default();
    let hero = Character::default();
    commands.spawn((Walker::new(technique).with_character(hero), STARTS[0]));
}

fn spawn_level(mut commands: Commands) -> Result {
    commands.spawn((
        (Planet::SURFACE, LevelCollider(Solid::sphere(10.0))),
        Transform::from_xyz(0.0, 0.0, 0.0),
        RigidBody::Static,
    ));
    commands.spawn((
        (Planet::SURFACE, LevelCollider(Solid::cuboid(Vec3::new(20.0, 20.0, 20.0)))),
        Transform::from_xyz(24.6, 0.0, 0.0),
        RigidBody::Static,
    ));
    commands.spawn((
        (Planet::CENTRE, LevelCollider(hills(10.0)?)),
        Transform::from_xyz(49.2, 0.0, 0.0),
        RigidBody::Static,
    ));
    commands.spawn((
        (Planet::SURFACE, LevelCollider(Solid::sphere(10.0))),
        Transform::from_xyz(73.8, 0.0, 0.0),
        (RigidBody::Kinematic, AngularVelocity(Vec3::Z * 0.3)),
    ));
    commands.spawn((
        (Planet::SURFACE, LevelCollider(Solid::sphere(10.0))),
        Transform::from_xyz(98.4, 0.0, 0.0),
        (RigidBody::Kinematic, Moving),
    ));
    commands.spawn((
        (Planet::SURFACE.with_strength(0.3), LevelCollider(Solid::sphere(10.0))),
        Transform::from_xyz(123.0, 0.0, 0.0),
        RigidBody::Static,
    ));
    commands.spawn((
        (Planet::SURFACE, LevelCollider(Solid::sphere(10.0).hollow())),
        Transform::from_xyz(203.0, 0.0, 0.0),
        RigidBody::Static,
    ));
    commands.spawn((
        (Planet::FLAT, LevelCollider(Solid::cuboid(Vec3::new(60.0, 1.0, 60.0)))),
        Transform::from_xyz(303.0, 0.0, 0.0),
        RigidBody::Static,
    ));
    commands.spawn((
        (Planet::SURFACE, LevelCollider(Solid::cuboid(Vec3::new(20.0, 9.8, 20.0)).hollow())),
        Transform::from_xyz(403.0, 0.0, 0.0),
        RigidBody::Static,
        FieldSource(vec![Field::new(FieldShape::Parallel(Region::Box { half_size: Vec3::new(11.0, 5.9, 11.0) }))]),
    ));
    Ok(())
}

/// Stands in for a model of your own: see `LevelCollider::from_mesh`.
fn hills(radius: f64) -> Result<Solid> {
    let height = |way: bevy::math::DVec3| radius * (1.0 + 0.05 * (5.0 * way.x).sin() * (5.0 * way.z).sin());
    Ok(Solid::from_mesh(gravlab_core::solid::tessellate::faceted(3, height))?)
}

#[derive(Component)]
struct Moving;

/// Swings a world up and down, by its velocity.
fn move_level(time: Res<Time>, mut worlds: Query<&mut LinearVelocity, With<Moving>>) {
    for mut velocity in &mut worlds {
        velocity.0 = Vec3::Y * 2.0 * time.elapsed_secs().sin();
    }
}


(game, &STARTS)
},
]
