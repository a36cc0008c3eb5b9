// Written by `GRAVLAB_BLESS=1`.
[
|app, commands, steering, (walk, turn, jump_held)| {
use gravlab_rapier::{bevy_rapier3d::prelude::*, prelude::*};

app.add_plugins((RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(), WalkerPlugin::default()));
app.insert_resource(Time::<Fixed>::from_hz(50.0));
commands.spawn((Planet::SURFACE, RigidBody::Fixed, Collider::ball(10.0)));
let mut technique = gravlab_gravity_field::GravityField::default();
technique.settings.max_slope = 47_f32.to_radians();
let hero = Character::default();
let start = Transform::from_xyz(0.0, 11.8, 0.0);
commands.spawn((Walker::new(technique).with_character(hero), start));
// Each frame, on the walker's Steering:
steering.set(Intent::new(walk, turn, jump_held));
},
|app, commands, steering, (walk, turn, jump_held)| {
use gravlab_rapier::{bevy_rapier3d::prelude::*, prelude::*};

app.add_plugins((RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(), WalkerPlugin::default()));
app.insert_resource(Time::<Fixed>::from_hz(50.0));
commands.spawn((Planet::SURFACE, RigidBody::Fixed, Collider::ball(10.0)));
let technique = gravlab_raycast_normal::RaycastNormal::default();
let hero = Character::default();
let start = Transform::from_xyz(0.0, 11.8, 0.0);
commands.spawn((Walker::new(technique).with_character(hero), start));
// Each frame, on the walker's Steering:
steering.set(Intent::new(walk, turn, jump_held));
},
|app, commands, steering, (walk, turn, jump_held)| {
use gravlab_rapier::{bevy_rapier3d::prelude::*, prelude::*};
use gravlab_core::settings::Choice;

app.add_plugins((RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(), WalkerPlugin::default()));
app.insert_resource(Time::<Fixed>::from_hz(50.0));
commands.spawn((Planet::SURFACE, RigidBody::Fixed, Collider::ball(10.0)));
let mut technique = gravlab_down_ray::DownRay::default();
technique.settings.ground_mask.select("planets");
let hero = Character::default();
let start = Transform::from_xyz(0.0, 11.8, 0.0);
commands.spawn((Walker::new(technique).with_character(hero), start));
// Each frame, on the walker's Steering:
steering.set(Intent::new(walk, turn, jump_held));
},
|app, commands, steering, (walk, turn, jump_held)| {
use gravlab_rapier::{bevy_rapier3d::prelude::*, prelude::*};

app.add_plugins((RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(), WalkerPlugin::default()));
app.insert_resource(Time::<Fixed>::from_hz(50.0));
commands.spawn((Planet::CENTRE, RigidBody::Fixed, Collider::ball(10.0)));
let technique = gravlab_nearest_planet::NearestPlanet::default();
let hero = Character::default();
let start = Transform::from_xyz(0.0, 11.8, 0.0);
commands.spawn((Walker::new(technique).with_character(hero), start));
// Each frame, on the walker's Steering:
steering.set(Intent::new(walk, turn, jump_held));
},
|app, commands, steering, (walk, turn, jump_held)| {
use gravlab_rapier::{bevy_rapier3d::prelude::*, prelude::*};

app.add_plugins((RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(), WalkerPlugin::default()));
app.insert_resource(Time::<Fixed>::from_hz(50.0));
commands.spawn((Planet::CENTRE, RigidBody::Fixed, Collider::ball(10.0)));
let mut technique = gravlab_pivot::Pivot::default();
technique.settings.snap = 0.12;
technique.settings.turn_with_ground = false;
let hero = Character::default();
let start = Transform::from_xyz(0.0, 11.8, 0.0);
commands.spawn((Walker::new(technique).with_character(hero), start));
// Each frame, on the walker's Steering:
steering.set(Intent::new(walk, turn, jump_held));
},
|app, commands, steering, (walk, turn, jump_held)| {
use gravlab_rapier::{bevy_rapier3d::prelude::*, prelude::*};

app.add_plugins((RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(), WalkerPlugin::default()));
app.insert_resource(Time::<Fixed>::from_hz(50.0));
commands.spawn((Planet::CENTRE, RigidBody::Fixed, Collider::ball(10.0)));
let mut technique = gravlab_centre_attractor::CentreAttractor::default();
technique.settings.righting = 36.0;
let hero = Character::default();
let start = Transform::from_xyz(0.0, 11.8, 0.0);
commands.spawn((Walker::new(technique).with_character(hero), start));
// Each frame, on the walker's Steering:
steering.set(Intent::new(walk, turn, jump_held));
},
|app, commands, steering, (walk, turn, jump_held)| {
use gravlab_rapier::{bevy_rapier3d::prelude::*, prelude::*};

app.add_plugins((RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(), WalkerPlugin::default()));
app.insert_resource(Time::<Fixed>::from_hz(50.0));
commands.spawn((Planet::CENTRE, RigidBody::Fixed, Collider::ball(10.0)));
let technique = gravlab_summed_gravity::SummedGravity::default();
let hero = Character::default();
let start = Transform::from_xyz(0.0, 11.8, 0.0);
commands.spawn((Walker::new(technique).with_character(hero), start));
// Each frame, on the walker's Steering:
steering.set(Intent::new(walk, turn, jump_held));
},
|app, commands, steering, (walk, turn, jump_held)| {
use gravlab_rapier::{bevy_rapier3d::prelude::*, prelude::*};

app.add_plugins((RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(), WalkerPlugin::default()));
app.insert_resource(Time::<Fixed>::from_hz(50.0));
commands.spawn((Planet::CENTRE, RigidBody::Fixed, Collider::ball(10.0)));
let technique = gravlab_hybrid::Hybrid::default();
let hero = Character::default();
let start = Transform::from_xyz(0.0, 11.8, 0.0);
commands.spawn((Walker::new(technique).with_character(hero), start));
// Each frame, on the walker's Steering:
steering.set(Intent::new(walk, turn, jump_held));
},
|app, commands, steering, (walk, turn, jump_held)| {
use gravlab_rapier::{bevy_rapier3d::prelude::*, prelude::*};

app.add_plugins((RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(), WalkerPlugin::default()));
app.insert_resource(Time::<Fixed>::from_hz(50.0));
commands.spawn((Planet::SURFACE, RigidBody::Fixed, Collider::ball(10.0)));
let mut technique = gravlab_wall_jump::WallJump::default();
technique.settings.snap = 0.085;
let hero = Character::default();
let start = Transform::from_xyz(0.0, 11.8, 0.0);
commands.spawn((Walker::new(technique).with_character(hero), start));
// Each frame, on the walker's Steering:
steering.set(Intent::new(walk, turn, jump_held));
},
]
