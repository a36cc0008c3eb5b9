// Written by `GRAVLAB_BLESS=1`.
[
{
use bevy::prelude::*;
use gravlab_avian::{avian3d::prelude::*, prelude::*};

/// A place on each world. The hero begins at the first.
const STARTS: [Transform; 2] = [
    Transform::from_xyz(0.0, 10.6, 0.0), // spheres
    Transform::from_xyz(17.0, 3.6, 0.0), // spheres
];

/// Everything that needs no window.
fn game(app: &mut App) {
    app.add_plugins((PhysicsPlugins::default(), WalkerPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .add_systems(Startup, (spawn_level, spawn_hero));
}

fn spawn_hero(mut commands: Commands) {
    let mut technique = gravlab_raycast_normal::RaycastNormal::default();
    technique.settings.blend = 0.84;
    let mut hero = Character::default();
    hero.capsule.height = 1.2;
    hero.capsule.radius = 0.2;
    hero.speed = 9.0;
    commands.spawn((Walker::new(technique).with_character(hero), STARTS[0]));
}

fn spawn_level(mut commands: Commands) {
    commands.spawn((
        (Planet::SURFACE, LevelCollider(Solid::sphere(10.0))),
        Transform::from_xyz(0.0, 0.0, 0.0),
        RigidBody::Static,
    ));
    commands.spawn((
        (Planet::SURFACE, LevelCollider(Solid::sphere(3.0))),
        Transform::from_xyz(17.0, 0.0, 0.0),
        RigidBody::Static,
    ));
}


(game, &STARTS)
},
{
use bevy::prelude::*;
use gravlab_avian::{avian3d::prelude::*, prelude::*};

/// A place on each world. The hero begins at the first.
const STARTS: [Transform; 2] = [
    Transform::from_xyz(0.0, 10.6, 0.0), // spheres
    Transform::from_xyz(17.0, 3.6, 0.0), // spheres
];

/// Everything that needs no window.
fn game(app: &mut App) {
    app.add_plugins((PhysicsPlugins::default(), WalkerPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .add_systems(Startup, (spawn_level, spawn_hero));
}

fn spawn_hero(mut commands: Commands) {
    let technique = gravlab_gravity_field::GravityField::default();
    let mut hero = Character::default();
    hero.capsule.height = 1.2;
    hero.capsule.radius = 0.2;
    hero.speed = 9.0;
    commands.spawn((Walker::new(technique).with_character(hero), STARTS[0]));
}

fn spawn_level(mut commands: Commands) {
    commands.spawn((
        (Planet::SURFACE, LevelCollider(Solid::sphere(10.0))),
        Transform::from_xyz(0.0, 0.0, 0.0),
        RigidBody::Static,
    ));
    commands.spawn((
        (Planet::SURFACE, LevelCollider(Solid::sphere(3.0))),
        Transform::from_xyz(17.0, 0.0, 0.0),
        RigidBody::Static,
    ));
}


(game, &STARTS)
},
{
use bevy::prelude::*;
use gravlab_avian::{avian3d::prelude::*, prelude::*};

/// A place on each world. The hero begins at the first.
const STARTS: [Transform; 2] = [
    Transform::from_xyz(0.0, 10.6, 0.0), // spheres
    Transform::from_xyz(17.0, 3.6, 0.0), // spheres
];

/// Everything that needs no window.
fn game(app: &mut App) {
    app.add_plugins((PhysicsPlugins::default(), WalkerPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .add_systems(Startup, (spawn_level, spawn_hero));
}

fn spawn_hero(mut commands: Commands) {
    let mut technique = gravlab_nearest_planet::NearestPlanet::default();
    technique.settings.dive_speed = 8.9;
    let mut hero = Character::default();
    hero.capsule.height = 1.2;
    hero.capsule.radius = 0.2;
    hero.speed = 9.0;
    commands.spawn((Walker::new(technique).with_character(hero), STARTS[0]));
}

fn spawn_level(mut commands: Commands) {
    commands.spawn((
        (Planet::CENTRE, LevelCollider(Solid::sphere(10.0))),
        Transform::from_xyz(0.0, 0.0, 0.0),
        RigidBody::Static,
    ));
    commands.spawn((
        (Planet::CENTRE, LevelCollider(Solid::sphere(3.0))),
        Transform::from_xyz(17.0, 0.0, 0.0),
        RigidBody::Static,
    ));
}


(game, &STARTS)
},
{
use bevy::prelude::*;
use gravlab_avian::{avian3d::prelude::*, prelude::*};

/// A place on each world. The hero begins at the first.
const STARTS: [Transform; 2] = [
    Transform::from_xyz(0.0, 10.6, 0.0), // spheres
    Transform::from_xyz(17.0, 3.6, 0.0), // spheres
];

/// Everything that needs no window.
fn game(app: &mut App) {
    app.add_plugins((PhysicsPlugins::default(), WalkerPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .add_systems(Startup, (spawn_level, spawn_hero));
}

fn spawn_hero(mut commands: Commands) {
    let technique = OnMover::<gravlab_nearest_planet::NearestPlanet>::default();
    let mut hero = Character::default();
    hero.capsule.height = 1.2;
    hero.capsule.radius = 0.2;
    hero.speed = 9.0;
    commands.spawn((Walker::new(technique).with_character(hero), STARTS[0]));
}

fn spawn_level(mut commands: Commands) {
    commands.spawn((
        (Planet::CENTRE, LevelCollider(Solid::sphere(10.0))),
        Transform::from_xyz(0.0, 0.0, 0.0),
        RigidBody::Static,
    ));
    commands.spawn((
        (Planet::CENTRE, LevelCollider(Solid::sphere(3.0))),
        Transform::from_xyz(17.0, 0.0, 0.0),
        RigidBody::Static,
    ));
}


(game, &STARTS)
},
{
use bevy::prelude::*;
use gravlab_avian::{avian3d::prelude::*, prelude::*};

/// A place on each world. The hero begins at the first.
const STARTS: [Transform; 2] = [
    Transform::from_xyz(0.0, 10.6, 0.0), // spheres
    Transform::from_xyz(17.0, 3.6, 0.0), // spheres
];

/// Everything that needs no window.
fn game(app: &mut App) {
    app.add_plugins((PhysicsPlugins::default(), WalkerPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .add_systems(Startup, (spawn_level, spawn_hero));
}

fn spawn_hero(mut commands: Commands) {
    let mut technique = gravlab_hybrid::Hybrid::default();
    technique.settings.refresh_interval = 0.067;
    technique.settings.righting = 1500_f32.to_radians();
    let mut hero = Character::default();
    hero.capsule.height = 1.2;
    hero.capsule.radius = 0.2;
    hero.speed = 9.0;
    commands.spawn((Walker::new(technique).with_character(hero), STARTS[0]));
}

fn spawn_level(mut commands: Commands) {
    commands.spawn((
        (Planet::CENTRE, LevelCollider(Solid::sphere(10.0))),
        Transform::from_xyz(0.0, 0.0, 0.0),
        RigidBody::Static,
    ));
    commands.spawn((
        (Planet::CENTRE, LevelCollider(Solid::sphere(3.0))),
        Transform::from_xyz(17.0, 0.0, 0.0),
        RigidBody::Static,
    ));
}


(game, &STARTS)
},
{
use bevy::prelude::*;
use gravlab_avian::{avian3d::prelude::*, prelude::*};

/// A place on each world. The hero begins at the first.
const STARTS: [Transform; 2] = [
    Transform::from_xyz(0.0, 10.6, 0.0), // spheres
    Transform::from_xyz(17.0, 3.6, 0.0), // spheres
];

/// Everything that needs no window.
fn game(app: &mut App) {
    app.add_plugins((PhysicsPlugins::default(), WalkerPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .add_systems(Startup, (spawn_level, spawn_hero));
}

fn spawn_hero(mut commands: Commands) {
    let technique = gravlab_down_ray::DownRay::default();
    let mut hero = Character::default();
    hero.capsule.height = 1.2;
    hero.capsule.radius = 0.2;
    hero.speed = 9.0;
    commands.spawn((Walker::new(technique).with_character(hero), STARTS[0]));
}

fn spawn_level(mut commands: Commands) {
    commands.spawn((
        (Planet::SURFACE, LevelCollider(Solid::sphere(10.0))),
        Transform::from_xyz(0.0, 0.0, 0.0),
        RigidBody::Static,
    ));
    commands.spawn((
        (Planet::SURFACE, LevelCollider(Solid::sphere(3.0))),
        Transform::from_xyz(17.0, 0.0, 0.0),
        RigidBody::Static,
    ));
}


(game, &STARTS)
},
{
use bevy::prelude::*;
use gravlab_avian::{avian3d::prelude::*, prelude::*};

/// A place on each world. The hero begins at the first.
const STARTS: [Transform; 2] = [
    Transform::from_xyz(0.0, 10.6, 0.0), // spheres
    Transform::from_xyz(17.0, 3.6, 0.0), // spheres
];

/// Everything that needs no window.
fn game(app: &mut App) {
    app.add_plugins((PhysicsPlugins::default(), WalkerPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .add_systems(Startup, (spawn_level, spawn_hero));
}

fn spawn_hero(mut commands: Commands) {
    let technique = gravlab_centre_attractor::CentreAttractor::default();
    let mut hero = Character::default();
    hero.capsule.height = 1.2;
    hero.capsule.radius = 0.2;
    hero.speed = 9.0;
    commands.spawn((Walker::new(technique).with_character(hero), STARTS[0]));
}

fn spawn_level(mut commands: Commands) {
    commands.spawn((
        (Planet::CENTRE, LevelCollider(Solid::sphere(10.0))),
        Transform::from_xyz(0.0, 0.0, 0.0),
        RigidBody::Static,
    ));
    commands.spawn((
        (Planet::CENTRE, LevelCollider(Solid::sphere(3.0))),
        Transform::from_xyz(17.0, 0.0, 0.0),
        RigidBody::Static,
    ));
}


(game, &STARTS)
},
{
use bevy::prelude::*;
use gravlab_avian::{avian3d::prelude::*, prelude::*};

/// A place on each world. The hero begins at the first.
const STARTS: [Transform; 2] = [
    Transform::from_xyz(0.0, 10.6, 0.0), // spheres
    Transform::from_xyz(17.0, 3.6, 0.0), // spheres
];

/// Everything that needs no window.
fn game(app: &mut App) {
    app.add_plugins((PhysicsPlugins::default(), WalkerPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .add_systems(Startup, (spawn_level, spawn_hero));
}

fn spawn_hero(mut commands: Commands) {
    let technique = gravlab_pivot::Pivot::default();
    let mut hero = Character::default();
    hero.capsule.height = 1.2;
    hero.capsule.radius = 0.2;
    hero.speed = 9.0;
    commands.spawn((Walker::new(technique).with_character(hero), STARTS[0]));
}

fn spawn_level(mut commands: Commands) {
    commands.spawn((
        (Planet::CENTRE, LevelCollider(Solid::sphere(10.0))),
        Transform::from_xyz(0.0, 0.0, 0.0),
        RigidBody::Static,
    ));
    commands.spawn((
        (Planet::CENTRE, LevelCollider(Solid::sphere(3.0))),
        Transform::from_xyz(17.0, 0.0, 0.0),
        RigidBody::Static,
    ));
}


(game, &STARTS)
},
{
use bevy::prelude::*;
use gravlab_avian::{avian3d::prelude::*, prelude::*};

/// A place on each world. The hero begins at the first.
const STARTS: [Transform; 2] = [
    Transform::from_xyz(0.0, 10.6, 0.0), // spheres
    Transform::from_xyz(17.0, 3.6, 0.0), // spheres
];

/// Everything that needs no window.
fn game(app: &mut App) {
    app.add_plugins((PhysicsPlugins::default(), WalkerPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .add_systems(Startup, (spawn_level, spawn_hero));
}

fn spawn_hero(mut commands: Commands) {
    let technique = OnMover::<gravlab_down_ray::DownRay>::default();
    let mut hero = Character::default();
    hero.capsule.height = 1.2;
    hero.capsule.radius = 0.2;
    hero.speed = 9.0;
    commands.spawn((Walker::new(technique).with_character(hero), STARTS[0]));
}

fn spawn_level(mut commands: Commands) {
    commands.spawn((
        (Planet::SURFACE, LevelCollider(Solid::sphere(10.0))),
        Transform::from_xyz(0.0, 0.0, 0.0),
        RigidBody::Static,
    ));
    commands.spawn((
        (Planet::SURFACE, LevelCollider(Solid::sphere(3.0))),
        Transform::from_xyz(17.0, 0.0, 0.0),
        RigidBody::Static,
    ));
}


(game, &STARTS)
},
{
use bevy::prelude::*;
use gravlab_avian::{avian3d::prelude::*, prelude::*};

/// A place on each world. The hero begins at the first.
const STARTS: [Transform; 2] = [
    Transform::from_xyz(0.0, 10.6, 0.0), // spheres
    Transform::from_xyz(17.0, 3.6, 0.0), // spheres
];

/// Everything that needs no window.
fn game(app: &mut App) {
    app.add_plugins((PhysicsPlugins::default(), WalkerPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .add_systems(Startup, (spawn_level, spawn_hero));
}

fn spawn_hero(mut commands: Commands) {
    let mut technique = gravlab_summed_gravity::SummedGravity::default();
    technique.settings.acceleration = 51.0;
    let mut hero = Character::default();
    hero.capsule.height = 1.2;
    hero.capsule.radius = 0.2;
    hero.speed = 9.0;
    commands.spawn((Walker::new(technique).with_character(hero), STARTS[0]));
}

fn spawn_level(mut commands: Commands) {
    commands.spawn((
        (Planet::CENTRE, LevelCollider(Solid::sphere(10.0))),
        Transform::from_xyz(0.0, 0.0, 0.0),
        RigidBody::Static,
    ));
    commands.spawn((
        (Planet::CENTRE, LevelCollider(Solid::sphere(3.0))),
        Transform::from_xyz(17.0, 0.0, 0.0),
        RigidBody::Static,
    ));
}


(game, &STARTS)
},
{
use bevy::prelude::*;
use gravlab_avian::{avian3d::prelude::*, prelude::*};

/// A place on each world. The hero begins at the first.
const STARTS: [Transform; 2] = [
    Transform::from_xyz(0.0, 10.6, 0.0), // spheres
    Transform::from_xyz(17.0, 3.6, 0.0), // spheres
];

/// Everything that needs no window.
fn game(app: &mut App) {
    app.add_plugins((PhysicsPlugins::default(), WalkerPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .add_systems(Startup, (spawn_level, spawn_hero));
}

fn spawn_hero(mut commands: Commands) {
    let technique = gravlab_wall_jump::WallJump::default();
    let mut hero = Character::default();
    hero.capsule.height = 1.2;
    hero.capsule.radius = 0.2;
    hero.speed = 9.0;
    commands.spawn((Walker::new(technique).with_character(hero), STARTS[0]));
}

fn spawn_level(mut commands: Commands) {
    commands.spawn((
        (Planet::SURFACE, LevelCollider(Solid::sphere(10.0))),
        Transform::from_xyz(0.0, 0.0, 0.0),
        RigidBody::Static,
    ));
    commands.spawn((
        (Planet::SURFACE, LevelCollider(Solid::sphere(3.0))),
        Transform::from_xyz(17.0, 0.0, 0.0),
        RigidBody::Static,
    ));
}


(game, &STARTS)
},
]
