// Written by `GRAVLAB_BLESS=1`.
[
{
use bevy::prelude::*;
use gravlab_rapier::{bevy_rapier3d::prelude::*, prelude::*};
use gravlab_course::Course;

/// Where the hero begins.
const STARTS: [Transform; 1] = [
    Transform::from_xyz(-6.6776, 13.746, -0.3246).with_rotation(Quat::from_array([-0.09194668, 0.24752252, 0.24752252, 0.9322076])),
];

/// Everything that needs no window.
fn game(app: &mut App) {
    app.add_plugins((RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(), WalkerPlugin::default()))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .add_systems(Startup, (spawn_level, spawn_hero));
}

fn spawn_hero(mut commands: Commands) {
    let technique = gravlab_gravity_field::GravityField::default();
    let hero = Character::default();
    commands.spawn((Walker::new(technique).with_character(hero), STARTS[0]));
}

/// Reads the level with the code that the tests read it with.
fn spawn_level(mut commands: Commands) -> Result {
    let level = Course::from_model("./../../examples/levels/three-planets.obj", 1.5, gravlab_course::spec::Down::Centre)?;
    let place = |pose: Pose| Transform::from_translation(pose.position).with_rotation(pose.rotation);
    for body in level.level() {
        let collider = LevelCollider(body.solid().clone());
        let mut entity = commands.spawn((RigidBody::Fixed, collider, place(body.place_at(0.0).to_pose())));
        if let Some(down) = body.down() {
            entity.insert(Planet::default().with_down(down).with_strength(body.strength() as f32));
        }
        if body.allows_wall_jump() {
            entity.insert(JumpWall);
        }
    }
    Ok(())
}


(game, &STARTS)
},
]
