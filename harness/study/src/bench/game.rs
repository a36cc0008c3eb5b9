//! A crowd in a Bevy app that uses the plugins as a game does.

use std::time::{Duration, Instant};

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use gravlab_avian::avian3d::prelude::PhysicsPlugins;
use gravlab_bevy::prelude::*;
use gravlab_bevy::{backend::ModelBody, pose_of};
use gravlab_core::CharacterController;
use gravlab_course::{Body, Course, Place};
use gravlab_rapier::bevy_rapier3d::prelude::{NoUserData, RapierPhysicsPlugin};
use gravlab_sim::Engine;

use super::crowd::Timing;
use super::setting::{Ranges, SETTLING, Setting};

/// Many walkers in a Bevy app.
pub struct Game {
    app: App,
    pub(super) ranges: Ranges,
}

#[derive(Component)]
struct Number(usize);

/// Times `WalkerSystems::Think`.
#[derive(Resource)]
struct Stopwatch {
    began: Instant,
    total: Duration,
}

/// Gives every game that is timed from now on this many threads, and returns how many they really have.
///
/// Bevy has one pool for the whole process, so only a call before any world is made can change it.
pub fn use_threads(threads: usize) -> usize {
    let pool = || bevy::tasks::TaskPoolBuilder::new().num_threads(threads).build();
    bevy::tasks::ComputeTaskPool::get_or_init(pool).thread_num()
}

fn transform(place: Place) -> Transform {
    Transform::from_translation(place.position.as_vec3()).with_rotation(place.rotation.as_quat())
}

fn spawn_body(world: &mut World, course: &Course, body: &Body) {
    let mut entity = world.spawn((LevelCollider(body.solid().clone()), transform(body.place_at(0.0))));
    match body.mass() {
        Some(mass) => {
            entity.insert((ModelBody::Dynamic { mass: mass as f32 }, Pulled(course.character().gravity)))
        }
        None => entity.insert(ModelBody::Fixed),
    };
    if let Some(down) = body.down() {
        let mut planet = Planet::SURFACE;
        planet.down = course.given().mark(down);
        entity.insert(planet);
    }
}

/// Adds an engine and its plugin, and returns the schedule that they run in.
fn add_engine(app: &mut App, engine: Engine) -> InternedScheduleLabel {
    if engine == Engine::Avian {
        app.add_plugins((PhysicsPlugins::default(), gravlab_avian::WalkerPlugin::default()));
        FixedPostUpdate.intern()
    } else {
        let physics = RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule();
        app.add_plugins((physics, gravlab_rapier::WalkerPlugin::default()));
        FixedUpdate.intern()
    }
}

impl Game {
    pub(super) fn new(
        setting: &Setting,
        controller: &dyn CharacterController,
        engine: Engine,
        is_bodiless: bool,
    ) -> Self {
        let (course, scene, mut app) = (&setting.course, setting.scene, App::new());
        let (tick, threads) = (Duration::from_secs_f64(course.time_of(1)), use_threads(1));
        app.add_plugins((MinimalPlugins, TransformPlugin));
        let schedule = add_engine(&mut app, engine);
        let steer = move |time: Res<Time>, mut walkers: Query<(&Number, &mut Steering)>| {
            for (number, mut steering) in &mut walkers {
                steering.set(scene.input(number.0, time.elapsed_secs_f64()).to_intent());
            }
        };
        let start = |mut watch: ResMut<Stopwatch>| watch.began = Instant::now();
        let stop = |mut watch: ResMut<Stopwatch>| watch.total = watch.total + watch.began.elapsed();
        app.insert_resource(Time::<Fixed>::from_duration(tick))
            .insert_resource(Time::<Virtual>::from_max_delta(tick))
            .insert_resource(TimeUpdateStrategy::ManualDuration(tick))
            .insert_resource(Stopwatch { began: Instant::now(), total: Duration::ZERO })
            .add_systems(Update, steer)
            .add_systems(schedule, start.after(WalkerSystems::Mark).before(WalkerSystems::Think))
            .add_systems(schedule, stop.after(WalkerSystems::Think).before(WalkerSystems::Apply));
        app.finish();
        app.cleanup();

        let world = app.world_mut();
        // Or one thread would only hand each system to another.
        if threads == 1 {
            for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
                schedule.set_executor(SingleThreadedExecutor::new());
            }
        }
        course.level().iter().for_each(|body| spawn_body(world, course, body));
        for (number, &start) in setting.starts.iter().enumerate() {
            let walker = Walker::boxed(dyn_clone::clone_box(controller)).with_character(course.character());
            let walker = (walker, Number(number), transform(start));
            if is_bodiless {
                world.spawn((walker, Bodiless));
            } else {
                world.spawn(walker);
            }
        }
        let mut game = Self { app, ranges: Ranges::new(setting) };
        // No time passes in the first frame.
        game.run(SETTLING + 1);
        game
    }

    /// A crowd whose walkers have bodies, and stand until they are steered.
    pub fn unscripted(setting: &Setting, controller: &dyn CharacterController, engine: Engine) -> Self {
        let mut game = Self::new(setting, controller, engine, false);
        let world = game.app.world_mut();
        for walker in world.query_filtered::<Entity, With<Number>>().iter(world).collect::<Vec<_>>() {
            world.entity_mut(walker).remove::<Number>().insert(Steering::default());
        }
        game
    }

    /// Its app.
    pub fn app_mut(&mut self) -> &mut App {
        &mut self.app
    }

    /// Advances by some frames, each of which is one tick, and times them.
    pub fn run(&mut self, ticks: usize) -> Timing {
        let began = Instant::now();
        (0..ticks).for_each(|_| self.app.update());
        let (whole, world) = (began.elapsed(), self.app.world_mut());
        for (number, transform) in world.query::<(&Number, &Transform)>().iter(world) {
            self.ranges.see(number.0, pose_of(transform).into());
        }
        Timing { whole, controllers: std::mem::take(&mut world.resource_mut::<Stopwatch>().total) }
    }
}
