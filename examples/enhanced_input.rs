//! Steering with `bevy_enhanced_input`, on Avian.
//!
//! W A S D or the left stick walk, Space or the south button jumps, and Shift or the west button dashes.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_enhanced_input::prelude::*;
use gravlab_avian::avian3d::prelude::*;
use gravlab_avian::prelude::*;
use gravlab_gravity_field::GravityField;

#[derive(Component)]
struct Player;

#[derive(InputAction)]
#[action_output(Vec2)]
struct Walk;

#[derive(InputAction)]
#[action_output(bool)]
struct Leap;

#[derive(InputAction)]
#[action_output(bool)]
struct Rush;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, game)).add_systems(PostStartup, dress).run()
}

fn game(app: &mut App) {
    app.add_plugins((EnhancedInputPlugin, PhysicsPlugins::default(), WalkerPlugin::default()))
        .add_input_context::<Player>()
        .add_systems(Startup, setup)
        .add_systems(PreUpdate, steer.after(EnhancedInputSystems::Apply))
        .add_observer(dash);
}

fn setup(mut commands: Commands) {
    commands.spawn((Planet::SURFACE, RigidBody::Static, Collider::cuboid(12.0, 12.0, 12.0)));
    let player = commands.spawn((
        Player,
        Walker::new(GravityField::default()).with_move(Dash::default()),
        Transform::from_xyz(0.0, 6.9, 0.0),
        actions!(Player[
            (Action::<Walk>::new(), DeadZone::default(), Bindings::spawn((Cardinal::wasd_keys(), Axial::left_stick()))),
            (Action::<Leap>::new(), bindings![KeyCode::Space, GamepadButton::South]),
            (Action::<Rush>::new(), bindings![KeyCode::ShiftLeft, GamepadButton::West]),
        ]),
    ));
    let player = player.id();
    commands.spawn(Follow::new(player));
}

fn steer(
    walk: Single<&Action<Walk>>,
    leap: Single<&Action<Leap>>,
    camera: Single<&Transform, With<Follow>>,
    mut steering: Single<&mut Steering>,
) {
    steering.set_stick(***walk, camera.rotation, ***leap);
}

fn dash(_: On<Start<Rush>>, mut walker: Single<&mut Walker>) {
    walker.special_mut::<Dash>().expect("it has the move").start(Vec3::ZERO);
}

fn dress(
    mut commands: Commands,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<StandardMaterial>>),
    planet: Single<Entity, With<Planet>>,
    camera: Single<(Entity, &Follow)>,
) {
    let mut look = |mesh: Mesh, hue| {
        (Mesh3d(meshes.add(mesh)), MeshMaterial3d(materials.add(Color::hsl(hue, 0.6, 0.5))))
    };
    commands.entity(*planet).insert(look(Cuboid::from_length(12.0).into(), 130.0));
    commands.entity(camera.1.target).insert(look(Capsule3d::new(0.4, 1.0).into(), 0.0));
    commands
        .entity(camera.0)
        .insert((Camera3d::default(), Tonemapping::None))
        .with_child(DirectionalLight { illuminance: 2500.0, ..default() });
}

#[test]
fn the_keys_walk_and_dash() {
    use bevy::time::TimeUpdateStrategy;

    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        AssetPlugin::default(),
        bevy::input::InputPlugin,
        game,
    ))
    .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
    .finish();
    let mut speed_with = |key| {
        app.world_mut().resource_mut::<ButtonInput<KeyCode>>().press(key);
        (0..8).for_each(|_| app.update());
        app.world_mut().query::<&Walker>().single(app.world()).unwrap().status().velocity.z
    };
    let speeds = [KeyCode::KeyZ, KeyCode::KeyW, KeyCode::ShiftLeft].map(&mut speed_with);
    assert!(Vec3::from(speeds).abs_diff_eq(Vec3::new(0.0, -5.0, -15.0), 0.01), "{speeds:?}");
}
