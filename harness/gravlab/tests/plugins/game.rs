//! A game with no window, on either engine, set up as the manual says.

use std::time::Duration;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use gravlab_avian::avian3d::prelude as avian;
use gravlab_bevy::prelude::*;
use gravlab_core::Pose;
use gravlab_core::solid::{Primitive, Side};
use gravlab_rapier::bevy_rapier3d::prelude as rapier;
use gravlab_sim::Engine;

pub const ENGINES: [Engine; 2] = [Engine::Rapier, Engine::Avian];

/// Every walker's position after each tick.
#[derive(Resource, Default)]
pub struct Path(pub Vec<Vec3>);

/// A game that ticks at 60 Hz.
pub fn game(engine: Engine, frame_rate: f64) -> App {
    game_with(engine, frame_rate, ())
}

/// Likewise, with these plugins for its assets.
pub fn game_with<M>(engine: Engine, frame_rate: f64, assets: impl bevy::app::Plugins<M>) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin)).add_plugins(assets);
    match engine {
        Engine::Avian => {
            app.add_plugins((avian::PhysicsPlugins::default(), gravlab_avian::WalkerPlugin::default()))
        }
        _ => app.add_plugins((
            rapier::RapierPhysicsPlugin::<rapier::NoUserData>::default().in_fixed_schedule(),
            gravlab_rapier::WalkerPlugin::default(),
        )),
    };
    app.insert_resource(Time::<Fixed>::from_hz(60.0))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / frame_rate)))
        .init_resource::<Path>()
        .add_systems(FixedLast, |mut path: ResMut<Path>, walkers: Query<&Transform, With<Walker>>| {
            path.0.extend(walkers.iter().map(|walker| walker.translation))
        });
    app.finish();
    app
}

/// A game in which each update is one tick. It keeps to its own thread, so that many can run at once.
pub fn game_by_ticks(engine: Engine, tick_rate: f64) -> App {
    let mut app = game(engine, tick_rate);
    app.insert_resource(Time::<Fixed>::from_hz(tick_rate));
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    // No time passes in the first update.
    app.update();
    app
}

pub fn run(app: &mut App, frames: u32) {
    (0..frames).for_each(|_| app.update());
}

pub fn position(app: &App, entity: Entity) -> Vec3 {
    app.world().get::<Transform>(entity).unwrap().translation
}

pub fn transform(pose: Pose) -> Transform {
    Transform::from_translation(pose.position).with_rotation(pose.rotation)
}

/// Whether a body of the level moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Fixed,
    Kinematic,
}

pub fn rigid_body(body: &mut EntityWorldMut, engine: Engine, kind: Kind) {
    match (engine, kind) {
        (Engine::Avian, Kind::Fixed) => body.insert(avian::RigidBody::Static),
        (Engine::Avian, Kind::Kinematic) => body.insert(avian::RigidBody::Kinematic),
        (_, Kind::Fixed) => body.insert((rapier::RigidBody::Fixed, rapier::Velocity::zero())),
        (_, Kind::Kinematic) => {
            body.insert((rapier::RigidBody::KinematicVelocityBased, rapier::Velocity::zero()))
        }
    };
}

pub fn set_velocity(body: &mut EntityWorldMut, engine: Engine, linear: Vec3, angular: Vec3) {
    match engine {
        Engine::Avian => body.insert((avian::LinearVelocity(linear), avian::AngularVelocity(angular))),
        _ => body.insert(rapier::Velocity { linear, angular }),
    };
}

/// The engine's own collider where it has the shape, and otherwise a `LevelCollider`.
pub fn collider(body: &mut EntityWorldMut, engine: Engine, solid: &Solid) {
    match (solid.primitive(), solid.side(), engine) {
        (Some(Primitive::Sphere { radius }), Side::Outside, Engine::Avian) => {
            body.insert(avian::Collider::sphere(radius as f32))
        }
        (Some(Primitive::Sphere { radius }), Side::Outside, _) => {
            body.insert(rapier::Collider::ball(radius as f32))
        }
        (Some(Primitive::Box { half_size }), Side::Outside, _) => {
            let [x, y, z] = half_size.as_vec3().to_array();
            match engine {
                Engine::Avian => body.insert(avian::Collider::cuboid(2.0 * x, 2.0 * y, 2.0 * z)),
                _ => body.insert(rapier::Collider::cuboid(x, y, z)),
            }
        }
        (Some(_), ..) => body.insert(LevelCollider(solid.clone())),
        (None, side, _) => {
            let mesh = Solid::from_triangles(&solid.mesh().vertices, &solid.mesh().triangles).unwrap();
            body.insert(LevelCollider(if side == Side::Inside { mesh.hollow() } else { mesh }))
        }
    };
}
