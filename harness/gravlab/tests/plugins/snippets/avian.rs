// Written by `GRAVLAB_BLESS=1`.
[
|app, commands, steering, (walk, turn, jump_held)| {
use gravlab_avian::{avian3d::prelude::*, prelude::*};

app.add_plugins((PhysicsPlugins::default(), WalkerPlugin::default()));
app.insert_resource(Time::<Fixed>::from_hz(60.0));
commands.spawn((Planet::SURFACE, RigidBody::Static, Collider::sphere(10.0)));
let mut technique = gravlab_raycast_normal::RaycastNormal::default();
technique.settings.blend = 0.84;
let mut hero = Character::default();
hero.capsule.height = 1.2;
hero.capsule.radius = 0.2;
hero.speed = 9.0;
let start = Transform::from_xyz(0.0, 11.2, 0.0);
commands.spawn((Walker::new(technique).with_character(hero), start));
// Each frame, on the walker's Steering:
steering.set(Intent::new(walk, turn, jump_held));
},
|app, commands, steering, (walk, turn, jump_held)| {
use gravlab_avian::{avian3d::prelude::*, prelude::*};

app.add_plugins((PhysicsPlugins::default(), WalkerPlugin::default()));
app.insert_resource(Time::<Fixed>::from_hz(60.0));
commands.spawn((Planet::SURFACE, RigidBody::Static, Collider::sphere(10.0)));
let technique = gravlab_gravity_field::GravityField::default();
let mut hero = Character::default();
hero.capsule.height = 1.2;
hero.capsule.radius = 0.2;
hero.speed = 9.0;
let start = Transform::from_xyz(0.0, 11.2, 0.0);
commands.spawn((Walker::new(technique).with_character(hero), start));
// Each frame, on the walker's Steering:
steering.set(Intent::new(walk, turn, jump_held));
},
|app, commands, steering, (walk, turn, jump_held)| {
use gravlab_avian::{avian3d::prelude::*, prelude::*};

app.add_plugins((PhysicsPlugins::default(), WalkerPlugin::default()));
app.insert_resource(Time::<Fixed>::from_hz(60.0));
commands.spawn((Planet::CENTRE, RigidBody::Static, Collider::sphere(10.0)));
let mut technique = gravlab_nearest_planet::NearestPlanet::default();
technique.settings.dive_speed = 8.9;
let mut hero = Character::default();
hero.capsule.height = 1.2;
hero.capsule.radius = 0.2;
hero.speed = 9.0;
let start = Transform::from_xyz(0.0, 11.2, 0.0);
commands.spawn((Walker::new(technique).with_character(hero), start));
// Each frame, on the walker's Steering:
steering.set(Intent::new(walk, turn, jump_held));
},
|app, commands, steering, (walk, turn, jump_held)| {
use gravlab_avian::{avian3d::prelude::*, prelude::*};

app.add_plugins((PhysicsPlugins::default(), WalkerPlugin::default()));
app.insert_resource(Time::<Fixed>::from_hz(60.0));
commands.spawn((Planet::CENTRE, RigidBody::Static, Collider::sphere(10.0)));
let mut technique = gravlab_hybrid::Hybrid::default();
technique.settings.refresh_interval = 0.067;
technique.settings.righting = 1500_f32.to_radians();
let mut hero = Character::default();
hero.capsule.height = 1.2;
hero.capsule.radius = 0.2;
hero.speed = 9.0;
let start = Transform::from_xyz(0.0, 11.2, 0.0);
commands.spawn((Walker::new(technique).with_character(hero), start));
// Each frame, on the walker's Steering:
steering.set(Intent::new(walk, turn, jump_held));
},
|app, commands, steering, (walk, turn, jump_held)| {
use gravlab_avian::{avian3d::prelude::*, prelude::*};

app.add_plugins((PhysicsPlugins::default(), WalkerPlugin::default()));
app.insert_resource(Time::<Fixed>::from_hz(60.0));
commands.spawn((Planet::SURFACE, RigidBody::Static, Collider::sphere(10.0)));
let technique = gravlab_down_ray::DownRay::default();
let mut hero = Character::default();
hero.capsule.height = 1.2;
hero.capsule.radius = 0.2;
hero.speed = 9.0;
let start = Transform::from_xyz(0.0, 11.2, 0.0);
commands.spawn((Walker::new(technique).with_character(hero), start));
// Each frame, on the walker's Steering:
steering.set(Intent::new(walk, turn, jump_held));
},
|app, commands, steering, (walk, turn, jump_held)| {
use gravlab_avian::{avian3d::prelude::*, prelude::*};

app.add_plugins((PhysicsPlugins::default(), WalkerPlugin::default()));
app.insert_resource(Time::<Fixed>::from_hz(60.0));
commands.spawn((Planet::CENTRE, RigidBody::Static, Collider::sphere(10.0)));
let technique = gravlab_centre_attractor::CentreAttractor::default();
let mut hero = Character::default();
hero.capsule.height = 1.2;
hero.capsule.radius = 0.2;
hero.speed = 9.0;
let start = Transform::from_xyz(0.0, 11.2, 0.0);
commands.spawn((Walker::new(technique).with_character(hero), start));
// Each frame, on the walker's Steering:
steering.set(Intent::new(walk, turn, jump_held));
},
|app, commands, steering, (walk, turn, jump_held)| {
use gravlab_avian::{avian3d::prelude::*, prelude::*};

app.add_plugins((PhysicsPlugins::default(), WalkerPlugin::default()));
app.insert_resource(Time::<Fixed>::from_hz(60.0));
commands.spawn((Planet::CENTRE, RigidBody::Static, Collider::sphere(10.0)));
let technique = gravlab_pivot::Pivot::default();
let mut hero = Character::default();
hero.capsule.height = 1.2;
hero.capsule.radius = 0.2;
hero.speed = 9.0;
let start = Transform::from_xyz(0.0, 11.2, 0.0);
commands.spawn((Walker::new(technique).with_character(hero), start));
// Each frame, on the walker's Steering:
steering.set(Intent::new(walk, turn, jump_held));
},
|app, commands, steering, (walk, turn, jump_held)| {
use gravlab_avian::{avian3d::prelude::*, prelude::*};

app.add_plugins((PhysicsPlugins::default(), WalkerPlugin::default()));
app.insert_resource(Time::<Fixed>::from_hz(60.0));
commands.spawn((Planet::CENTRE, RigidBody::Static, Collider::sphere(10.0)));
let mut technique = gravlab_summed_gravity::SummedGravity::default();
technique.settings.acceleration = 51.0;
let mut hero = Character::default();
hero.capsule.height = 1.2;
hero.capsule.radius = 0.2;
hero.speed = 9.0;
let start = Transform::from_xyz(0.0, 11.2, 0.0);
commands.spawn((Walker::new(technique).with_character(hero), start));
// Each frame, on the walker's Steering:
steering.set(Intent::new(walk, turn, jump_held));
},
|app, commands, steering, (walk, turn, jump_held)| {
use gravlab_avian::{avian3d::prelude::*, prelude::*};

app.add_plugins((PhysicsPlugins::default(), WalkerPlugin::default()));
app.insert_resource(Time::<Fixed>::from_hz(60.0));
commands.spawn((Planet::SURFACE, RigidBody::Static, Collider::sphere(10.0)));
let technique = gravlab_wall_jump::WallJump::default();
let mut hero = Character::default();
hero.capsule.height = 1.2;
hero.capsule.radius = 0.2;
hero.speed = 9.0;
let start = Transform::from_xyz(0.0, 11.2, 0.0);
commands.spawn((Walker::new(technique).with_character(hero), start));
// Each frame, on the walker's Steering:
steering.set(Intent::new(walk, turn, jump_held));
},
]
