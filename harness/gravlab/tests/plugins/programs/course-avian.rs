// Written by `GRAVLAB_BLESS=1`.
[
{
use bevy::prelude::*;
use gravlab_avian::{avian3d::prelude::*, prelude::*};
use gravlab_course::Course;

/// Where the hero begins.
const STARTS: [Transform; 1] = [
    Transform::from_xyz(-0.45, 0.7794, 8.0).with_rotation(Quat::from_array([0.0, 0.0, 0.25881904, 0.9659258])),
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

/// Reads the level with the code that the tests read it with.
fn spawn_level(mut commands: Commands) -> Result {
    let level = Course::load("./../../examples/levels/ferry-deck.toml", &gravlab_course::Settings::new())?;
    let place = |pose: Pose| Transform::from_translation(pose.position).with_rotation(pose.rotation);
    for (index, body) in level.level().iter().enumerate() {
        let collider = LevelCollider(body.solid().clone());
        let mut entity = commands.spawn((RigidBody::Static, collider, place(body.place_at(0.0).to_pose())));
        if let Some(down) = body.down() {
            entity.insert(Planet::default().with_down(down).with_strength(body.strength() as f32));
        }
        if body.allows_wall_jump() {
            entity.insert(JumpWall);
        }
        if !body.is_still() && body.mass().is_none() {
            entity.insert((RigidBody::Kinematic, Moving(index)));
        }
        if let Some(mass) = body.mass() {
            let mass = ColliderDensity((mass / body.mesh().volume()) as f32);
            entity.insert((RigidBody::Dynamic, mass, Pulled(level.character().gravity)));
        }
        let fields = level.authored_fields(Some(index));
        if !fields.is_empty() || body.follows_fields() {
            entity.insert(FieldSource(fields));
        }
    }
    commands.spawn(FieldSource(level.authored_fields(None)));
    commands.insert_resource(Loaded(level));
    Ok(())
}

#[derive(Resource)]
struct Loaded(Course);

/// The index of one of the level's bodies.
#[derive(Component)]
struct Moving(usize);

fn move_level(
    level: Res<Loaded>,
    mut tick: Local<usize>,
    mut bodies: Query<(&Moving, &Transform, &mut LinearVelocity, &mut AngularVelocity)>,
) {
    for (&Moving(index), now, mut linear, mut angular) in &mut bodies {
        let now = Pose::new(now.translation, now.rotation);
        (linear.0, angular.0) = level.0.velocities(&level.0.level()[index], now, *tick);
    }
    *tick += 1;
}


(game, &STARTS)
},
]
