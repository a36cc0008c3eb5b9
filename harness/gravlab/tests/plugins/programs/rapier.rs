// Written by `GRAVLAB_BLESS=1`.
[
{
use bevy::prelude::*;
use gravlab_rapier::{bevy_rapier3d::prelude::*, prelude::*};

/// A place on each world. The hero begins at the first.
const STARTS: [Transform; 2] = [
    Transform::from_xyz(0.0, 10.9, 0.0), // cubes
    Transform::from_xyz(80.0, 10.9, 0.0), // meshes
];

/// Everything that needs no window.
fn game(app: &mut App) {
    app.add_plugins((RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(), WalkerPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(50.0))
        .add_systems(Startup, (spawn_level, spawn_hero));
}

fn spawn_hero(mut commands: Commands) {
    let mut technique = gravlab_gravity_field::GravityField::default();
    technique.settings.max_slope = 47_f32.to_radians();
    let hero = Character::default();
    commands.spawn((Walker::new(technique).with_character(hero), STARTS[0]));
}

// Give stairs and ramps a fixed body, a collider and LevelBody.
fn spawn_level(mut commands: Commands) -> Result {
    commands.spawn((
        (Planet::SURFACE, LevelCollider(Solid::cuboid(Vec3::new(20.0, 20.0, 20.0)))),
        Transform::from_xyz(0.0, 0.0, 0.0),
        RigidBody::Fixed,
    ));
    commands.spawn((
        (Planet::SURFACE, LevelCollider(hills(10.0)?)),
        Transform::from_xyz(80.0, 0.0, 0.0),
        RigidBody::Fixed,
    ));
    Ok(())
}

/// Stands in for a model of your own: see `LevelCollider::from_mesh`.
fn hills(radius: f64) -> Result<Solid> {
    let height = |way: bevy::math::DVec3| radius * (1.0 + 0.05 * (5.0 * way.x).sin() * (5.0 * way.z).sin());
    Ok(Solid::from_mesh(gravlab_core::solid::tessellate::faceted(3, height))?)
}


(game, &STARTS)
},
{
use bevy::prelude::*;
use gravlab_rapier::{bevy_rapier3d::prelude::*, prelude::*};

/// A place on each world. The hero begins at the first.
const STARTS: [Transform; 2] = [
    Transform::from_xyz(0.0, 10.9, 0.0), // cubes
    Transform::from_xyz(80.0, 10.9, 0.0), // meshes
];

/// Everything that needs no window.
fn game(app: &mut App) {
    app.add_plugins((RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(), WalkerPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(50.0))
        .add_systems(Startup, (spawn_level, spawn_hero));
}

fn spawn_hero(mut commands: Commands) {
    let technique = OnMover::<gravlab_nearest_planet::NearestPlanet>::default();
    let hero = Character::default();
    commands.spawn((Walker::new(technique).with_character(hero), STARTS[0]));
}

// Give stairs and ramps a fixed body, a collider and LevelBody.
fn spawn_level(mut commands: Commands) -> Result {
    commands.spawn((
        (Planet::CENTRE, LevelCollider(Solid::cuboid(Vec3::new(20.0, 20.0, 20.0)))),
        Transform::from_xyz(0.0, 0.0, 0.0),
        RigidBody::Fixed,
    ));
    commands.spawn((
        (Planet::CENTRE, LevelCollider(hills(10.0)?)),
        Transform::from_xyz(80.0, 0.0, 0.0),
        RigidBody::Fixed,
    ));
    Ok(())
}

/// Stands in for a model of your own: see `LevelCollider::from_mesh`.
fn hills(radius: f64) -> Result<Solid> {
    let height = |way: bevy::math::DVec3| radius * (1.0 + 0.05 * (5.0 * way.x).sin() * (5.0 * way.z).sin());
    Ok(Solid::from_mesh(gravlab_core::solid::tessellate::faceted(3, height))?)
}


(game, &STARTS)
},
{
use bevy::prelude::*;
use gravlab_rapier::{bevy_rapier3d::prelude::*, prelude::*};
use gravlab_core::settings::Choice;

/// A place on each world. The hero begins at the first.
const STARTS: [Transform; 2] = [
    Transform::from_xyz(0.0, 10.9, 0.0), // cubes
    Transform::from_xyz(80.0, 10.9, 0.0), // meshes
];

/// Everything that needs no window.
fn game(app: &mut App) {
    app.add_plugins((RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(), WalkerPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(50.0))
        .add_systems(Startup, (spawn_level, spawn_hero));
}

fn spawn_hero(mut commands: Commands) {
    let mut technique = OnMover::<gravlab_down_ray::DownRay>::default();
    technique.settings.snap = 0.6;
    technique.rule_mut().settings.ground_mask.select("planets");
    let hero = Character::default();
    commands.spawn((Walker::new(technique).with_character(hero), STARTS[0]));
}

// Give stairs and ramps a fixed body, a collider and LevelBody.
fn spawn_level(mut commands: Commands) -> Result {
    commands.spawn((
        (Planet::SURFACE, LevelCollider(Solid::cuboid(Vec3::new(20.0, 20.0, 20.0)))),
        Transform::from_xyz(0.0, 0.0, 0.0),
        RigidBody::Fixed,
    ));
    commands.spawn((
        (Planet::SURFACE, LevelCollider(hills(10.0)?)),
        Transform::from_xyz(80.0, 0.0, 0.0),
        RigidBody::Fixed,
    ));
    Ok(())
}

/// Stands in for a model of your own: see `LevelCollider::from_mesh`.
fn hills(radius: f64) -> Result<Solid> {
    let height = |way: bevy::math::DVec3| radius * (1.0 + 0.05 * (5.0 * way.x).sin() * (5.0 * way.z).sin());
    Ok(Solid::from_mesh(gravlab_core::solid::tessellate::faceted(3, height))?)
}


(game, &STARTS)
},
{
use bevy::prelude::*;
use gravlab_rapier::{bevy_rapier3d::prelude::*, prelude::*};

/// A place on each world. The hero begins at the first.
const STARTS: [Transform; 2] = [
    Transform::from_xyz(0.0, 10.9, 0.0), // cubes
    Transform::from_xyz(80.0, 10.9, 0.0), // meshes
];

/// Everything that needs no window.
fn game(app: &mut App) {
    app.add_plugins((RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(), WalkerPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(50.0))
        .add_systems(Startup, (spawn_level, spawn_hero));
}

fn spawn_hero(mut commands: Commands) {
    let technique = gravlab_raycast_normal::RaycastNormal::default();
    let hero = Character::default();
    commands.spawn((Walker::new(technique).with_character(hero), STARTS[0]));
}

// Give stairs and ramps a fixed body, a collider and LevelBody.
fn spawn_level(mut commands: Commands) -> Result {
    commands.spawn((
        (Planet::SURFACE, LevelCollider(Solid::cuboid(Vec3::new(20.0, 20.0, 20.0)))),
        Transform::from_xyz(0.0, 0.0, 0.0),
        RigidBody::Fixed,
    ));
    commands.spawn((
        (Planet::SURFACE, LevelCollider(hills(10.0)?)),
        Transform::from_xyz(80.0, 0.0, 0.0),
        RigidBody::Fixed,
    ));
    Ok(())
}

/// Stands in for a model of your own: see `LevelCollider::from_mesh`.
fn hills(radius: f64) -> Result<Solid> {
    let height = |way: bevy::math::DVec3| radius * (1.0 + 0.05 * (5.0 * way.x).sin() * (5.0 * way.z).sin());
    Ok(Solid::from_mesh(gravlab_core::solid::tessellate::faceted(3, height))?)
}


(game, &STARTS)
},
{
use bevy::prelude::*;
use gravlab_rapier::{bevy_rapier3d::prelude::*, prelude::*};

/// A place on each world. The hero begins at the first.
const STARTS: [Transform; 2] = [
    Transform::from_xyz(0.0, 10.9, 0.0), // cubes
    Transform::from_xyz(80.0, 10.9, 0.0), // meshes
];

/// Everything that needs no window.
fn game(app: &mut App) {
    app.add_plugins((RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(), WalkerPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(50.0))
        .add_systems(Startup, (spawn_level, spawn_hero));
}

fn spawn_hero(mut commands: Commands) {
    let technique = gravlab_nearest_planet::NearestPlanet::default();
    let hero = Character::default();
    commands.spawn((Walker::new(technique).with_character(hero), STARTS[0]));
}

// Give stairs and ramps a fixed body, a collider and LevelBody.
fn spawn_level(mut commands: Commands) -> Result {
    commands.spawn((
        (Planet::CENTRE, LevelCollider(Solid::cuboid(Vec3::new(20.0, 20.0, 20.0)))),
        Transform::from_xyz(0.0, 0.0, 0.0),
        RigidBody::Fixed,
    ));
    commands.spawn((
        (Planet::CENTRE, LevelCollider(hills(10.0)?)),
        Transform::from_xyz(80.0, 0.0, 0.0),
        RigidBody::Fixed,
    ));
    Ok(())
}

/// Stands in for a model of your own: see `LevelCollider::from_mesh`.
fn hills(radius: f64) -> Result<Solid> {
    let height = |way: bevy::math::DVec3| radius * (1.0 + 0.05 * (5.0 * way.x).sin() * (5.0 * way.z).sin());
    Ok(Solid::from_mesh(gravlab_core::solid::tessellate::faceted(3, height))?)
}


(game, &STARTS)
},
{
use bevy::prelude::*;
use gravlab_rapier::{bevy_rapier3d::prelude::*, prelude::*};
use gravlab_core::settings::Choice;

/// A place on each world. The hero begins at the first.
const STARTS: [Transform; 2] = [
    Transform::from_xyz(0.0, 10.9, 0.0), // cubes
    Transform::from_xyz(80.0, 10.9, 0.0), // meshes
];

/// Everything that needs no window.
fn game(app: &mut App) {
    app.add_plugins((RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(), WalkerPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(50.0))
        .add_systems(Startup, (spawn_level, spawn_hero));
}

fn spawn_hero(mut commands: Commands) {
    let mut technique = gravlab_down_ray::DownRay::default();
    technique.settings.ground_mask.select("planets");
    technique.settings.max_turn_rate = 360_f32.to_radians();
    let hero = Character::default();
    commands.spawn((Walker::new(technique).with_character(hero), STARTS[0]));
}

// Give stairs and ramps a fixed body, a collider and LevelBody.
fn spawn_level(mut commands: Commands) -> Result {
    commands.spawn((
        (Planet::SURFACE, LevelCollider(Solid::cuboid(Vec3::new(20.0, 20.0, 20.0)))),
        Transform::from_xyz(0.0, 0.0, 0.0),
        RigidBody::Fixed,
    ));
    commands.spawn((
        (Planet::SURFACE, LevelCollider(hills(10.0)?)),
        Transform::from_xyz(80.0, 0.0, 0.0),
        RigidBody::Fixed,
    ));
    Ok(())
}

/// Stands in for a model of your own: see `LevelCollider::from_mesh`.
fn hills(radius: f64) -> Result<Solid> {
    let height = |way: bevy::math::DVec3| radius * (1.0 + 0.05 * (5.0 * way.x).sin() * (5.0 * way.z).sin());
    Ok(Solid::from_mesh(gravlab_core::solid::tessellate::faceted(3, height))?)
}


(game, &STARTS)
},
{
use bevy::prelude::*;
use gravlab_rapier::{bevy_rapier3d::prelude::*, prelude::*};

/// A place on each world. The hero begins at the first.
const STARTS: [Transform; 2] = [
    Transform::from_xyz(0.0, 10.9, 0.0), // cubes
    Transform::from_xyz(80.0, 10.9, 0.0), // meshes
];

/// Everything that needs no window.
fn game(app: &mut App) {
    app.add_plugins((RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(), WalkerPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(50.0))
        .add_systems(Startup, (spawn_level, spawn_hero));
}

fn spawn_hero(mut commands: Commands) {
    let mut technique = gravlab_pivot::Pivot::default();
    technique.settings.turn_with_ground = false;
    let hero = Character::default();
    commands.spawn((Walker::new(technique).with_character(hero), STARTS[0]));
}

// Give stairs and ramps a fixed body, a collider and LevelBody.
fn spawn_level(mut commands: Commands) -> Result {
    commands.spawn((
        (Planet::CENTRE, LevelCollider(Solid::cuboid(Vec3::new(20.0, 20.0, 20.0)))),
        Transform::from_xyz(0.0, 0.0, 0.0),
        RigidBody::Fixed,
    ));
    commands.spawn((
        (Planet::CENTRE, LevelCollider(hills(10.0)?)),
        Transform::from_xyz(80.0, 0.0, 0.0),
        RigidBody::Fixed,
    ));
    Ok(())
}

/// Stands in for a model of your own: see `LevelCollider::from_mesh`.
fn hills(radius: f64) -> Result<Solid> {
    let height = |way: bevy::math::DVec3| radius * (1.0 + 0.05 * (5.0 * way.x).sin() * (5.0 * way.z).sin());
    Ok(Solid::from_mesh(gravlab_core::solid::tessellate::faceted(3, height))?)
}


(game, &STARTS)
},
{
use bevy::prelude::*;
use gravlab_rapier::{bevy_rapier3d::prelude::*, prelude::*};

/// A place on each world. The hero begins at the first.
const STARTS: [Transform; 2] = [
    Transform::from_xyz(0.0, 10.9, 0.0), // cubes
    Transform::from_xyz(80.0, 10.9, 0.0), // meshes
];

/// Everything that needs no window.
fn game(app: &mut App) {
    app.add_plugins((RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(), WalkerPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(50.0))
        .add_systems(Startup, (spawn_level, spawn_hero));
}

fn spawn_hero(mut commands: Commands) {
    let technique = gravlab_centre_attractor::CentreAttractor::default();
    let hero = Character::default();
    commands.spawn((Walker::new(technique).with_character(hero), STARTS[0]));
}

// Give stairs and ramps a fixed body, a collider and LevelBody.
fn spawn_level(mut commands: Commands) -> Result {
    commands.spawn((
        (Planet::CENTRE, LevelCollider(Solid::cuboid(Vec3::new(20.0, 20.0, 20.0)))),
        Transform::from_xyz(0.0, 0.0, 0.0),
        RigidBody::Fixed,
    ));
    commands.spawn((
        (Planet::CENTRE, LevelCollider(hills(10.0)?)),
        Transform::from_xyz(80.0, 0.0, 0.0),
        RigidBody::Fixed,
    ));
    Ok(())
}

/// Stands in for a model of your own: see `LevelCollider::from_mesh`.
fn hills(radius: f64) -> Result<Solid> {
    let height = |way: bevy::math::DVec3| radius * (1.0 + 0.05 * (5.0 * way.x).sin() * (5.0 * way.z).sin());
    Ok(Solid::from_mesh(gravlab_core::solid::tessellate::faceted(3, height))?)
}


(game, &STARTS)
},
{
use bevy::prelude::*;
use gravlab_rapier::{bevy_rapier3d::prelude::*, prelude::*};

/// A place on each world. The hero begins at the first.
const STARTS: [Transform; 2] = [
    Transform::from_xyz(0.0, 10.9, 0.0), // cubes
    Transform::from_xyz(80.0, 10.9, 0.0), // meshes
];

/// Everything that needs no window.
fn game(app: &mut App) {
    app.add_plugins((RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(), WalkerPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(50.0))
        .add_systems(Startup, (spawn_level, spawn_hero));
}

fn spawn_hero(mut commands: Commands) {
    let technique = gravlab_summed_gravity::SummedGravity::default();
    let hero = Character::default();
    commands.spawn((Walker::new(technique).with_character(hero), STARTS[0]));
}

// Give stairs and ramps a fixed body, a collider and LevelBody.
fn spawn_level(mut commands: Commands) -> Result {
    commands.spawn((
        (Planet::CENTRE, LevelCollider(Solid::cuboid(Vec3::new(20.0, 20.0, 20.0)))),
        Transform::from_xyz(0.0, 0.0, 0.0),
        RigidBody::Fixed,
    ));
    commands.spawn((
        (Planet::CENTRE, LevelCollider(hills(10.0)?)),
        Transform::from_xyz(80.0, 0.0, 0.0),
        RigidBody::Fixed,
    ));
    Ok(())
}

/// Stands in for a model of your own: see `LevelCollider::from_mesh`.
fn hills(radius: f64) -> Result<Solid> {
    let height = |way: bevy::math::DVec3| radius * (1.0 + 0.05 * (5.0 * way.x).sin() * (5.0 * way.z).sin());
    Ok(Solid::from_mesh(gravlab_core::solid::tessellate::faceted(3, height))?)
}


(game, &STARTS)
},
{
use bevy::prelude::*;
use gravlab_rapier::{bevy_rapier3d::prelude::*, prelude::*};

/// A place on each world. The hero begins at the first.
const STARTS: [Transform; 2] = [
    Transform::from_xyz(0.0, 10.9, 0.0), // cubes
    Transform::from_xyz(80.0, 10.9, 0.0), // meshes
];

/// Everything that needs no window.
fn game(app: &mut App) {
    app.add_plugins((RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(), WalkerPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(50.0))
        .add_systems(Startup, (spawn_level, spawn_hero));
}

fn spawn_hero(mut commands: Commands) {
    let technique = gravlab_hybrid::Hybrid::default();
    let hero = Character::default();
    commands.spawn((Walker::new(technique).with_character(hero), STARTS[0]));
}

// Give stairs and ramps a fixed body, a collider and LevelBody.
fn spawn_level(mut commands: Commands) -> Result {
    commands.spawn((
        (Planet::CENTRE, LevelCollider(Solid::cuboid(Vec3::new(20.0, 20.0, 20.0)))),
        Transform::from_xyz(0.0, 0.0, 0.0),
        RigidBody::Fixed,
    ));
    commands.spawn((
        (Planet::CENTRE, LevelCollider(hills(10.0)?)),
        Transform::from_xyz(80.0, 0.0, 0.0),
        RigidBody::Fixed,
    ));
    Ok(())
}

/// Stands in for a model of your own: see `LevelCollider::from_mesh`.
fn hills(radius: f64) -> Result<Solid> {
    let height = |way: bevy::math::DVec3| radius * (1.0 + 0.05 * (5.0 * way.x).sin() * (5.0 * way.z).sin());
    Ok(Solid::from_mesh(gravlab_core::solid::tessellate::faceted(3, height))?)
}


(game, &STARTS)
},
{
use bevy::prelude::*;
use gravlab_rapier::{bevy_rapier3d::prelude::*, prelude::*};

/// A place on each world. The hero begins at the first.
const STARTS: [Transform; 2] = [
    Transform::from_xyz(0.0, 10.9, 0.0), // cubes
    Transform::from_xyz(80.0, 10.9, 0.0), // meshes
];

/// Everything that needs no window.
fn game(app: &mut App) {
    app.add_plugins((RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(), WalkerPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(50.0))
        .add_systems(Startup, (spawn_level, spawn_hero));
}

fn spawn_hero(mut commands: Commands) {
    let technique = gravlab_wall_jump::WallJump::default();
    let hero = Character::default();
    commands.spawn((Walker::new(technique).with_character(hero), STARTS[0]));
}

// Give stairs and ramps a fixed body, a collider and LevelBody.
fn spawn_level(mut commands: Commands) -> Result {
    commands.spawn((
        (Planet::SURFACE, LevelCollider(Solid::cuboid(Vec3::new(20.0, 20.0, 20.0)))),
        Transform::from_xyz(0.0, 0.0, 0.0),
        RigidBody::Fixed,
    ));
    commands.spawn((
        (Planet::SURFACE, LevelCollider(hills(10.0)?)),
        Transform::from_xyz(80.0, 0.0, 0.0),
        RigidBody::Fixed,
    ));
    Ok(())
}

/// Stands in for a model of your own: see `LevelCollider::from_mesh`.
fn hills(radius: f64) -> Result<Solid> {
    let height = |way: bevy::math::DVec3| radius * (1.0 + 0.05 * (5.0 * way.x).sin() * (5.0 * way.z).sin());
    Ok(Solid::from_mesh(gravlab_core::solid::tessellate::faceted(3, height))?)
}


(game, &STARTS)
},
]
